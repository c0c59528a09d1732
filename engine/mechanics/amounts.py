"""The damage, harm and healing of an effect or an ability."""

from collections.abc import Sequence

from fightlog.engine.authoring.outcomes import damaged, healed, nonzero
from fightlog.engine.authoring.requests import Steps, roll
from fightlog.engine.authoring.ruleset import EFFECT_ROLL, Harm, Ruling
from fightlog.engine.authoring.scene import AnyActor
from fightlog.engine.parsing.notation import Notation
from fightlog.events.homebrew import Ability, Effect
from fightlog.events.values import Term
from fightlog.projections.phrases import verbatim

KINDS = ("damage", "harm", "heal")
Amounts = dict[str, tuple[Term, ...]]


def roll_amounts(source: Effect | Ability, roller: AnyActor) -> Steps[Amounts]:
    amounts = {}
    for kind in [kind for kind in KINDS if getattr(source, kind)]:
        notation, terms = Notation.parse(getattr(source, kind)), []
        for handful in notation.dice:
            dice = yield from roll(EFFECT_ROLL, roller, handful.count, handful.sides)
            terms.append(Term(verbatim(source.name), handful.total(dice.faces)))
        amounts[kind] = (*terms, *nonzero(Term(verbatim(source.name), notation.plus)))
    return amounts


def inflict(target: AnyActor, kind: str, terms: Sequence[Term], by: AnyActor | None, source: str) -> Steps[None]:
    """`damage` and `heal` act as the GM's do. `harm` meets the game's defenses."""
    scene, before = target.scene, target.fighter
    rules = scene.ruleset.rules
    if kind == "harm" and rules.hooks.harm:
        yield from rules.hooks.harm(Harm(target, tuple(terms), by, source))
    else:
        yield (healed if kind == "heal" else damaged)(target, scene.ruleset.books.health, terms, rule="homebrew", by=by)
        yield from rules.ruled(scene, target, Ruling(kind, before))
