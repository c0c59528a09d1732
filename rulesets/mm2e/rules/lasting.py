"""The books on effects that last: their stages, and who is under which."""

from collections.abc import Iterator, Mapping

from fightlog.engine import kit
from fightlog.rulesets.mm2e import conditions as cond
from fightlog.rulesets.mm2e.events import Relieved
from fightlog.rulesets.mm2e.fighter import Character
from fightlog.rulesets.mm2e.powers.power import Effect, Sense
from fightlog.rulesets.mm2e.status import Lasting

STAGES: Mapping[Effect, tuple[str, ...]] = {
    # Fails, fails by 5, fails by 10.
    Effect.STUN: (cond.DAZED, cond.STUNNED, cond.UNCONSCIOUS),
    Effect.NAUSEATE: (cond.SICKENED, cond.NAUSEATED, cond.HELPLESS),
    Effect.SNARE: (cond.ENTANGLED, cond.ENSNARED),
    Effect.PARALYZE: (cond.SLOWED, cond.PARALYZED),
    Effect.CONFUSE: (cond.CONFUSED,),
    Effect.FEAR: (cond.AFRAID, cond.FRIGHTENED, cond.PANICKED),
    Effect.MIND_CONTROL: (cond.CONTROLLED,),
}
CUMULATIVE = (Effect.NAUSEATE, Effect.SNARE, Effect.PARALYZE)
"""A second dose is a stage more."""
SENSE_LOST = {Sense.SIGHT: cond.BLINDED, Sense.HEARING: cond.DEAFENED}
_SYMPTOMS = {**STAGES, Effect.DAZZLE: tuple(SENSE_LOST.values())}


def symptoms(actor: Character, effect: Effect) -> list[str]:
    causes = [actor.scene[each.by] for each in actor.status.lasting if each.effect is effect]
    return [name for cause in causes for name in _SYMPTOMS[effect] if actor.condition(name, cause)]


def cure(actor: Character, effect: Effect) -> Iterator[kit.Event]:
    for each in actor.status.lasting:
        if each.effect is effect:
            yield from kit.loses(actor, *_SYMPTOMS[effect], by=actor.scene[each.by])
            yield Relieved(actor.name, effect)


def cure_all(actor: Character) -> Iterator[kit.Event]:
    for each in actor.status.lasting:
        yield from cure(actor, each.effect)


def afflictions(actor: Character) -> list[Lasting]:
    """The lasting effects whose conditions no ruling or hero point has lifted."""
    return [each for each in actor.status.lasting if symptoms(actor, each.effect)]


def affliction(actor: Character, effect: Effect) -> Lasting | None:
    return next((each for each in afflictions(actor) if each.effect is effect), None)
