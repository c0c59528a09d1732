"""The game's own books on a fighter: holds, lasting effects, extra effort, hero points and a waiting attack."""

from collections.abc import Callable, Container, Mapping
from enum import StrEnum
from typing import Any

import attrs

from fightlog.engine import d20, kit
from fightlog.engine.kit import evolve, frozen
from fightlog.rulesets.mm2e.feats import Feat
from fightlog.rulesets.mm2e.powers import Effect, Sense, Trait
from fightlog.rulesets.mm2e.sheet import Sheet


class Benefit(StrEnum):
    """What extra effort can buy."""

    STANDARD = "standard"
    MOVE = "move"
    CHECK = "check"
    POWER = "power"
    SPEED = "speed"
    STRENGTH = "strength"
    STUNT = "stunt"
    SAVE = "save"


class HeroUse(StrEnum):
    REROLL = "reroll"
    DODGE = "dodge"
    CANCEL_FATIGUE = "cancel-fatigue"
    SHAKE_OFF = "shake-off"
    STABILIZE = "stabilize"
    BORROW_FEAT = "borrow-feat"


class Trigger(StrEnum):
    ATTACKS = "attacks"
    MOVES = "moves"
    COMBINED = "combined"


@frozen
class Hold:
    foe: str
    round: int
    power: str | None
    """The Move Object power that holds the foe, or None for limbs."""


@frozen
class Lasting:
    """An effect that is saved against each round. `dc` is None for a seat that may not know it."""

    effect: Effect
    by: str
    dc: int | None
    bonus: int


@frozen
class Twist:
    """Another effect for an attack, from a power stunt or a critical hit."""

    effect: Effect
    trait: Trait
    sense: Sense


@frozen
class Effort:
    benefit: Benefit
    power: str | None = None
    stunt: Twist | None = None


@frozen
class Waiting:
    """An attack that is paid for and waits for its trigger."""

    trigger: Trigger
    target: str
    power: str
    range: int | None
    lethal: bool
    spare: bool


@frozen
class Status(kit.Status):
    holds: tuple[Hold, ...] = ()
    lasting: tuple[Lasting, ...] = ()
    efforts: tuple[Effort, ...] = ()
    fatigue_due: int = 0
    hero_uses: Mapping[str, int] = attrs.Factory(dict)
    """The last round in which a hero point bought each benefit."""
    borrowed: Feat | None = None
    waiting: Waiting | None = None
    phased_in: int = 0
    """The last round with an attempt to escape by turning insubstantial."""


Game = kit.Game[Sheet, Status, d20.Clock]


@kit.event("mm2e.status-changed")
class StatusChanged(kit.Event):
    """The base of the events below. Each is its own reducer."""

    fighter: str

    def applied(self, status: Status) -> Status:
        raise NotImplementedError


@kit.event("mm2e.held")
class Held(StatusChanged):
    hold: Hold

    def applied(self, status: Status) -> Status:
        return evolve(status, holds=(*status.holds, self.hold))


@kit.event("mm2e.released")
class Released(StatusChanged):
    foe: str

    def applied(self, status: Status) -> Status:
        return evolve(status, holds=tuple(hold for hold in status.holds if hold.foe != self.foe))


@kit.event("mm2e.phased")
class Phased(StatusChanged):
    round: int

    def applied(self, status: Status) -> Status:
        return evolve(status, phased_in=self.round)


@kit.event("mm2e.relieved")
class Relieved(StatusChanged):
    effect: Effect

    def applied(self, status: Status) -> Status:
        return evolve(status, lasting=tuple(each for each in status.lasting if each.effect is not self.effect))


@kit.event("mm2e.afflicted")
class Afflicted(StatusChanged):
    """It replaces any lasting effect of the same kind."""

    lasting: Lasting

    def applied(self, status: Status) -> Status:
        others = (each for each in status.lasting if each.effect is not self.lasting.effect)
        return evolve(status, lasting=(*others, self.lasting))

    def concerns(self) -> tuple[str | None, ...]:
        return (self.lasting.by,)

    def cover(self, hidden: Container[str]) -> "Afflicted":
        return Afflicted(self.fighter, evolve(self.lasting, dc=None))


@kit.event("mm2e.pushed")
class Pushed(StatusChanged):
    effort: Effort

    def applied(self, status: Status) -> Status:
        return evolve(status, efforts=(*status.efforts, self.effort), fatigue_due=status.fatigue_due + 1)


@kit.event("mm2e.hero-point-used")
class HeroPointUsed(StatusChanged):
    use: HeroUse
    round: int

    def applied(self, status: Status) -> Status:
        return evolve(status, hero_uses={**status.hero_uses, self.use.value: self.round})


@kit.event("mm2e.fatigue-canceled")
class FatigueCanceled(StatusChanged):
    def applied(self, status: Status) -> Status:
        return evolve(status, fatigue_due=status.fatigue_due - 1)


@kit.event("mm2e.borrowed")
class Borrowed(StatusChanged):
    feat: Feat

    def applied(self, status: Status) -> Status:
        return evolve(status, borrowed=self.feat)


@kit.event("mm2e.readied")
class Readied(StatusChanged):
    """With None, the attack waits no longer."""

    waiting: Waiting | None

    def applied(self, status: Status) -> Status:
        return evolve(status, waiting=self.waiting)


@kit.event("mm2e.lapsed")
class Lapsed(StatusChanged):
    """What was to last until the fighter's next turn is over."""

    def applied(self, status: Status) -> Status:
        return evolve(status, efforts=(), fatigue_due=0, borrowed=None, waiting=None)


def _status_changed(game: Game, event: StatusChanged) -> Game:
    return game.with_status(event.fighter, event.applied(game.fighters[event.fighter].status))


REDUCERS: Mapping[type[kit.Event], Callable[[Game, Any], Game]] = dict.fromkeys(
    (Held, Released, Phased, Relieved, Afflicted, Pushed, HeroPointUsed, FatigueCanceled, Borrowed, Readied, Lapsed),
    _status_changed,
)


def mask(game: Game, owns: Callable[[str], bool]) -> Game:
    """The DC of a lasting effect tells the rank of whoever caused it."""
    for fighter in game.fighters.values():
        for each in fighter.status.lasting:
            if game.fighters[each.by].role.hidden and not owns(each.by):
                game = _status_changed(game, Afflicted(fighter.name, each).cover((each.by,)))
    return d20.mask(game, owns)
