"""What the game's actions have in common: skill levels, a maneuver, and an attack's circumstances."""

from typing import Annotated, ClassVar

from fightlog.engine.kit import (
    ATTACK,
    Alias,
    Between,
    Mark,
    Point,
    Refused,
    Steps,
    Term,
    TurnAction,
    frozen,
    listing,
    toward,
    turn_ends,
)
from fightlog.rulesets.champions.conditions import DEAD, GRABBED, MANEUVER
from fightlog.rulesets.champions.fighter import REACH, SPACE, Character, Scene
from fightlog.rulesets.champions.powers.maneuvers import CHART, Maneuver
from fightlog.rulesets.champions.rules.attack import CONCEALMENT, Blow
from fightlog.rulesets.champions.rules.damage import muscle
from fightlog.rulesets.champions.rules.endurance import end_for
from fightlog.rulesets.champions.sheet import Amount
from fightlog.rulesets.champions.status import FULL_PHASE, Aim, Stance, Surprise

Levels = Annotated[int, Between(0, 99)]
Strength = Annotated[Amount | None, Alias("strength"), "Use only this much STR, and pay END for no more."]


@frozen(kw_only=True)
class PhaseAction(TurnAction[Character]):
    """Something done with a phase, open or held."""

    MANEUVER: ClassVar[Maneuver] = Maneuver.NONE
    WHEN: ClassVar[str] = "It takes a phase of the fighter's own, or one that is held."

    ocv_levels: Annotated[Levels | None, Alias("ocv"), Alias("levels"), "Skill levels on OCV; the rest, on DCV."] = None
    dcv_levels: Annotated[Levels | None, Alias("dcv"), "Skill levels on DCV; the rest, on OCV."] = None

    @property
    def stance(self) -> Stance:
        """Levels stay as they were placed earlier in the phase, unless this line places them."""
        status = self.actor.status
        placed = status.stance if status.half_phases and self.ocv_levels is None and self.dcv_levels is None else self
        return Stance(self.MANEUVER, placed.ocv_levels, placed.dcv_levels)

    def check_cost(self, scene: Scene) -> None:
        actor = self.actor
        if CHART[self.MANEUVER].martial and not actor.sheet.martial_arts:
            raise Refused("no-martial-arts", f"{actor} cannot use {self.NAME}: it takes the Martial Arts skill.")
        if (self.ocv_levels or 0) + (self.dcv_levels or 0) > actor.sheet.levels:
            raise Refused("too-many-levels", f"{actor} cannot place more skill levels than {actor.sheet.levels}.")

    def take(self, scene: Scene) -> Steps[object]:
        yield from self.run(scene)
        if not self.actor.status.half_phases:
            yield from turn_ends(self.actor)
        return None

    def need_full_phase(self) -> None:
        if self.actor.status.half_phases < FULL_PHASE:
            raise Refused("half-phase", f"{self.NAME} takes a full phase, and {self.actor} has only half of one left.")

    def need_freedom(self) -> None:
        self.actor.require(MANEUVER, action=self.NAME)


def check_strength(actor: Character, reduced: int | None) -> None:
    if reduced is not None and reduced > actor.strength():
        raise Refused("too-strong", f"{actor} can use less STR than {actor.sheet.str_}, but not more.")


def check_landing(thrower: Character, to: Point | None) -> None:
    """For a fighter who is thrown."""
    if to and thrower.stood is None:
        raise Refused("no-positions", "This fight has no positions; leave out to=.")
    if to and thrower.stood and SPACE.between(thrower.stood, to) != REACH:
        raise Refused("not-adjacent", f"A throw ends in a hex next to the thrower, who is at {thrower.stood}.")


def landing(thrower: Character, thrown: Character, to: Point | None) -> Point | None:
    """The hex that was picked, or else the one on the side that the thrown fighter came from."""
    here, there = thrower.stood, thrown.stood
    if to or here is None or there is None:
        return to
    return there if SPACE.between(here, there) == REACH else toward(here, there, REACH)


@frozen(kw_only=True)
class AttackAction(PhaseAction):
    """Something that needs an attack roll. It ends the phase."""

    ACTIVITIES: ClassVar[tuple[str, ...]] = (ATTACK,)

    str_: Strength = None
    surprise: Annotated[Surprise | None, "The target does not see it coming."] = None
    surprise_maneuver: Annotated[Levels, Mark.GM_ONLY, "The GM's bonus to OCV, usually up to 3."] = 0
    concealment: Annotated[int, Alias("cover"), "How much of the target is hidden: 50 or 75 percent."] = 0
    wall: Annotated[Amount | None, "Clear inches between the target and a wall behind, for knockback."] = None
    into: Annotated[Character | None, "Who is right behind the target, for knockback without positions."] = None

    @property
    def aim(self) -> Aim:
        into = self.into and self.into.name
        return Aim(self.str_, self.surprise, self.surprise_maneuver, self.concealment, self.wall, into)

    @property
    def effort(self) -> Term:
        return end_for("end-for-str", self.actor.strength(self.str_))

    def blow(self, target: Character) -> Blow:
        """The maneuver's blow, with nothing but STR behind it."""
        force = muscle(self.actor.sheet, self.MANEUVER, self.actor.strength(self.str_))
        return Blow(self.actor, target, self.MANEUVER, force, self.aim)

    def check_attack(self, scene: Scene, target: Character, *, melee: bool) -> None:
        actor = self.actor
        check_strength(actor, self.str_)
        if target is actor or target.was(DEAD):
            raise Refused("bad-target", "An attack needs a target who is someone else, and alive.")
        if melee and not SPACE.reaches(actor, target):
            raise Refused("out-of-reach", f'{target} is {SPACE.gap(actor, target)}" away, and reach is {REACH}".')
        if actor.pinned and not actor.condition(GRABBED, by=target):
            raise Refused("grabbed", f"{actor} is grabbed, and can attack only the grabber.")
        if self.concealment not in CONCEALMENT:
            raise Refused("bad-option", f"Concealment is {listing(map(str, CONCEALMENT))} percent.")
        if self.into and (self.into in (actor, target) or actor.at is not None):
            raise Refused("bad-option", "into= names a third fighter, and only in a fight without positions.")
