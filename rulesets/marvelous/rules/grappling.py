"""Taking hold of a foe, hurting one who is held, and getting free."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, ClassVar, Self

from fightlog.engine import kit
from fightlog.engine.kit import Op, Term
from fightlog.rulesets.marvelous import conditions as c
from fightlog.rulesets.marvelous.fighter import SPACE, Character, Scene
from fightlog.rulesets.marvelous.powers.kinds import Kind
from fightlog.rulesets.marvelous.powers.ranks import Ability, Color, Rank
from fightlog.rulesets.marvelous.rules import actions, feats
from fightlog.rulesets.marvelous.rules.attack import Strike, sweep_shift
from fightlog.rulesets.marvelous.rules.damage import Blow, collapse, hurt
from fightlog.rulesets.marvelous.rules.holds import HOLDS

#          white green yellow          red
GRAPPLE = (None, None, c.PARTIAL_HOLD, c.FULL_HOLD)
ESCAPE, REVERSE = Color.YELLOW, Color.RED


def _strength_of(foe: Character) -> tuple[Term, ...]:
    return (Term("opposing-strength", foe.rank(Ability.STRENGTH)),)


@kit.frozen(kw_only=True)
class Grapple(Strike):
    """Try for a hold, with Strength: yellow is a partial hold, red a full one."""

    ALIASES: ClassVar[tuple[str, ...]] = ("grab", "wrestle")

    target: Character

    def check(self, scene: Scene) -> None:
        self.need_reach()
        if self.target.condition(c.FULL_HOLD, self.actor):
            raise kit.Refused("already-held", f"{self.actor} has {self.target} in a full hold already.")

    @classmethod
    def candidates(cls, scene: Scene, actor: Any) -> Iterable[Self]:
        return [cls(actor=actor, target=foe) for foe in actor.foes]

    def ability(self, blow: Blow) -> Ability:
        return Ability.STRENGTH

    def challenge(self, blow: Blow, target: Character) -> Sequence[Term]:
        return max(feats.opposition(target, Ability.FIGHTING), _strength_of(target), key=kit.tally)

    def column(self, blow: Blow) -> str:
        return "grapple"

    def outcome(self, blow: Blow, target: Character, color: Color) -> kit.Steps[None]:
        actor, hold = self.actor, GRAPPLE[color]
        if hold is None or not (actor.able and target.present and SPACE.reaches(actor, target)):
            return
        if hold == c.FULL_HOLD:
            yield from kit.loses(target, c.PARTIAL_HOLD, by=actor)
        yield kit.gains(target, hold, by=actor, rule="hold")
        yield from HOLDS.match_strength(actor, target)
        if hold == c.FULL_HOLD:
            yield from HOLDS.let_go(target)


@kit.frozen(kw_only=True)
class Squeeze(actions.RoundAction):
    """Hurt a foe who is in one's full hold, with no roll."""

    ALIASES: ClassVar[tuple[str, ...]] = ("crush",)
    ACTIVITIES: ClassVar[tuple[str, ...]] = (kit.ATTACK,)

    target: Character
    damage: Annotated[Rank | None, "Use no more Strength than this."] = None

    def check_line(self, scene: Scene) -> None:
        super().check_line(scene)
        if not self.target.condition(c.FULL_HOLD, self.actor):
            raise kit.Refused("no-hold", f"Only a full hold does damage, and {self.actor} has none on {self.target}.")

    def run(self, scene: Scene) -> kit.Steps[None]:
        actor, blow = self.actor, Blow(self.actor)
        restraint = () if self.damage is None else (Term("held-back", int(self.damage), Op.AT_MOST),)
        if (yield from hurt(self.target, (*blow.damage, *restraint), Kind.BLUNT, actor)):
            yield from collapse(self.target, blow)


@kit.frozen(kw_only=True)
class Release(kit.Action[Character]):
    """Let go of a foe. It takes no action."""

    target: Character

    def check(self, scene: Scene) -> None:
        if not HOLDS.holds(self.actor, self.target):
            raise kit.Refused("no-hold", f"{self.actor} has no hold on {self.target}.")

    def run(self, scene: Scene) -> kit.Steps[None]:
        yield from HOLDS.release(self.actor, self.target)


@kit.frozen(kw_only=True)
class Escape(actions.FeatAction):
    """Break a hold, with Strength: the named holders' or else everyone's, at -4 for more than one."""

    NEEDS: ClassVar[tuple[str, ...]] = ()

    targets: tuple[Character, ...] = ()

    def check_line(self, scene: Scene) -> None:
        actor = self.actor
        if not actor.has(*c.HELD):
            raise kit.Refused("no-hold", f"Nobody is holding {actor}.")
        for target in self.targets:
            if not HOLDS.holds(target, actor):
                raise kit.Refused("no-hold", f"{target} has no hold on {actor}.")

    def run(self, scene: Scene) -> kit.Steps[None]:
        actor = self.actor
        causes = dict.fromkeys(held.by for held in actor.conditions if held.name in c.HELD)
        holders = self.targets or [scene[name] if name else None for name in causes]
        attempt = yield from feats.attempt("escape", actor, Ability.STRENGTH, self.karma, also="attack")
        shifts = (*feats.action_shifts(actor), *sweep_shift(len(holders)))
        for holder in holders:
            # A hold that the GM has set has no holder: a net, say.
            challenge = _strength_of(holder) if holder else feats.TYPICAL
            color = yield from attempt.against("escape", challenge, shifts, holder)
            if color >= ESCAPE:
                yield from _slip(actor, holder)
            if color is REVERSE and holder:
                yield kit.gains(actor, c.COUNTERING, by=holder, rule="escape", until=actions.end_of_round(actor))


def _slip(actor: Character, holder: Character | None) -> kit.Steps[None]:
    for held in actor.conditions:
        if held.name in (*c.HELD, c.RESTRAINED) and held.by == (holder and holder.name):
            yield kit.ConditionLost(actor.name, held.name, held.by)
