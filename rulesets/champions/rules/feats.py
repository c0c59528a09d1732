"""Actions that rest on a skill, on the senses, or on sheer Presence."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Self

from fightlog.engine.kit import (
    Action,
    Between,
    Mark,
    Refused,
    Steps,
    Term,
    Title,
    checked,
    frozen,
    gains,
    loses,
    nonzero,
    tally,
)
from fightlog.rulesets.champions import errata
from fightlog.rulesets.champions.conditions import AWED, COWED, DYING, HESITANT, IMPRESSED, INVISIBLE, TUMBLING
from fightlog.rulesets.champions.fighter import REACH, SPACE, Character, Scene
from fightlog.rulesets.champions.powers.dice import Dice
from fightlog.rulesets.champions.powers.kinds import Kind
from fightlog.rulesets.champions.rules import skills
from fightlog.rulesets.champions.rules.actions import PhaseAction, need
from fightlog.rulesets.champions.rules.damage import Force, roll_effect
from fightlog.rulesets.champions.rules.senses import sees
from fightlog.rulesets.champions.sheet import BODY

SHAKEN = (IMPRESSED, HESITANT, AWED, COWED)
"""What a Presence Attack does at one, two, three and four times the witness's PRE."""
_PER_WEAKNESS_FOUND = -2


def _need_skill(actor: Character, kind: Kind) -> None:
    if not actor.skill(kind):
        raise Refused("no-skill", f"{actor} does not have {kind.replace('-', ' ').title()}.")


def has_tried(actor: Character, name: str) -> bool:
    """In this phase."""
    return actor.gear.tried.get(name) == actor.status.phase_tick


def _need_first_try(actor: Character, name: str) -> None:
    if has_tried(actor, name):
        raise Refused("once-a-phase", f"{actor} has already tried {name} in this phase.")


@frozen(kw_only=True)
class Acrobatics(Action[Character]):
    """Tumble to be harder to hit: roll for +2 DCV until the next phase. It takes no time."""

    def check(self, scene: Scene) -> None:
        _need_skill(self.actor, Kind.ACROBATICS)
        _need_first_try(self.actor, self.NAME)
        self.actor.require("maneuver", "move", action=self.NAME)

    def run(self, scene: Scene) -> Steps[None]:
        yield from self.actor.note("tried", self.NAME, self.actor.status.phase_tick)
        if (yield from skills.skill_roll(self.actor, Kind.ACROBATICS)):
            yield gains(self.actor, TUMBLING, rule="acrobatics")


@frozen(kw_only=True)
class PresenceAttack(Action[Character]):
    """Overawe those named, or else every foe, with a die per 5 PRE. It takes no time."""

    ALIASES: ClassVar[tuple[str, ...]] = ("presence",)

    targets: tuple[Character, ...] = ()
    surprise: Annotated[bool, Mark.MAIN, "A die more."] = False
    violence: Annotated[bool, Mark.MAIN, "A die more."] = False
    dice: Annotated[int, Between(-20, 20), Title("Extra dice"), "Any other dice that the GM allows or takes."] = 0

    @classmethod
    def candidates(cls, scene: Scene, actor: Any) -> Iterable[Self]:
        return (cls(actor=actor), *(cls(actor=actor, targets=(other,)) for other in scene.actors))

    def check(self, scene: Scene) -> None:
        need(scene, errata.NEW_ACTIONS, self.NAME)
        _need_first_try(self.actor, self.NAME)
        if self.actor in self.targets:
            raise Refused("bad-target", "A Presence Attack is made on others.")

    def run(self, scene: Scene) -> Steps[None]:
        actor = self.actor
        yield from actor.note("tried", self.NAME, actor.status.phase_tick)
        force = Force(Dice.of_points(max(actor.sheet.pre, 0))).plus("extra", self.surprise + self.violence + self.dice)
        terms = (yield from roll_effect(actor, force, name="presence")).stun
        for witness in [each for each in self.targets or actor.foes if each.standing]:
            pre = max(witness.sheet.pre, 1)
            multiple = min(max(tally(terms), 0) // pre, len(SHAKEN))
            outcome = "shaken" if multiple else "unmoved"
            yield checked("presence", actor, outcome, terms, bar=[Term("pre", pre)], against=witness, rule="presence")
            if multiple and not witness.has(*SHAKEN[multiple:]):
                yield from loses(witness, *SHAKEN)
                yield gains(witness, SHAKEN[multiple - 1], by=actor, rule="presence")


@frozen(kw_only=True)
class FindWeakness(PhaseAction):
    """Roll, with half a phase, to halve one foe's defenses for the rest of the fight."""

    target: Character

    def check(self, scene: Scene) -> None:
        _need_skill(self.actor, Kind.FIND_WEAKNESS)
        if self.target is self.actor or self.target.name in self.actor.gear.baffled_by:
            raise Refused("bad-target", f"{self.actor} can find no more weakness in {self.target}.")

    def run(self, scene: Scene) -> Steps[None]:
        actor, name = self.actor, self.target.name
        found = actor.gear.weaknesses.get(name, 0)
        yield from self.begin(actor.status.half_phases - 1)
        lack = Term("lack-of-weakness", -self.target.rating(Kind.LACK_OF_WEAKNESS))
        modifiers = nonzero(Term("weaknesses-found", _PER_WEAKNESS_FOUND * found), lack)
        if (yield from skills.skill_roll(actor, Kind.FIND_WEAKNESS, *modifiers, against=self.target)):
            yield from actor.note("weaknesses", name, found + 1)
        else:
            yield from actor.change_gear(baffled_by=(*actor.gear.baffled_by, name))


@frozen(kw_only=True)
class Paramedics(PhaseAction):
    """Roll, with a full phase, to stop someone in reach from dying."""

    ALIASES: ClassVar[tuple[str, ...]] = ("first-aid",)

    target: Character

    def check(self, scene: Scene) -> None:
        _need_skill(self.actor, Kind.PARAMEDICS)
        self.need_full_phase()
        self.need_freedom()
        if not (self.target.has(DYING) and SPACE.reaches(self.actor, self.target)):
            raise Refused("bad-target", "Paramedics helps someone who is dying, and in reach.")

    def run(self, scene: Scene) -> Steps[None]:
        yield from self.begin()
        wounds = Term("wounds", -(max(-self.target[BODY], 0) // 2))
        if (yield from skills.skill_roll(self.actor, Kind.PARAMEDICS, wounds, against=self.target)):
            yield from loses(self.target, DYING)


@frozen(kw_only=True)
class Perceive(PhaseAction):
    """Roll, with half a phase, to place one foe who cannot be seen."""

    target: Character

    def check(self, scene: Scene) -> None:
        if self.target is self.actor or sees(self.actor, self.target):
            raise Refused("bad-target", f"{self.actor} has no trouble placing {self.target}.")
        if self.target.has(INVISIBLE) and not SPACE.reaches(self.actor, self.target):
            raise Refused("out-of-reach", f'The fringe of someone invisible shows only within {REACH}".')

    def run(self, scene: Scene) -> Steps[None]:
        yield from self.begin(self.actor.status.half_phases - 1)
        if (yield from skills.check(self.actor, "perception", None)):
            yield from self.actor.change_gear(perceived=self.target.name)
