"""What the game keeps on each fighter, and the events that change it."""

from collections.abc import Callable, Container, Mapping
from enum import StrEnum
from typing import Any

from fightlog.engine import d20, kit
from fightlog.engine.d20 import Slot
from fightlog.engine.kit import evolve, frozen
from fightlog.rulesets.weirlands.sheet import Sheet
from fightlog.rulesets.weirlands.vocabulary import Where


class Camp(StrEnum):
    ALLY = "ally"
    FOE = "foe"


@frozen
class Party:
    """Whom a trigger watches: one fighter, anyone of a camp, or with neither, anyone."""

    fighter: str | None = None
    camp: Camp | None = None


@frozen
class ReadiedAction:
    slot: Slot
    action: str | None
    """None for any action that fits the slot."""
    means: str | None
    """The weapon or power that the reaction uses, unless it names another."""
    trigger: str
    structured: bool
    """Whether the trigger names an action. If not, it is free text that the GM fires."""
    by: Party
    against: Party


@frozen
class Effect:
    """A maintained power. It ends with its owner's turn in round `due`."""

    power: str
    targets: tuple[str, ...]
    conditions: tuple[str, ...]
    due: int


@frozen
class Ritual:
    name: str
    targets: tuple[str, ...]
    needs: int
    done: int = 0
    last_round: int = 0


_NONE_MOVED: Mapping[str, Where] = {}


@frozen
class Status(kit.Status):
    opportunity_in: int = 0
    """The last round in which the fighter made an opportunity attack."""
    readied: tuple[ReadiedAction, ...] = ()
    effects: tuple[Effect, ...] = ()
    ritual: Ritual | None = None
    moved_items: Mapping[str, Where] = _NONE_MOVED
    initiative: int = 0
    """The turn order's count, kept here too so that the GM can set it. It is 0 until it is rolled or set."""


Game = kit.Game[Sheet, Status, d20.Clock]
Fighter = kit.Fighter[Sheet, Status]


@kit.event("weirlands.readied")
class Readied(kit.Event):
    fighter: str
    readied: ReadiedAction
    rule: str = "ready"


@kit.event("weirlands.unreadied")
class Unreadied(kit.Event):
    fighter: str
    readied: ReadiedAction
    used: bool
    rule: str = "ready"


@kit.event("weirlands.opportunity-taken")
class OpportunityTaken(kit.Event):
    fighter: str
    on: str
    round: int
    rule: str = "opportunity"


@kit.event("weirlands.power-used")
class PowerUsed(kit.Event):
    fighter: str
    power: str
    targets: tuple[str, ...]
    at: kit.Point | None
    full: bool


@kit.event("weirlands.item-moved")
class ItemMoved(kit.Event):
    fighter: str
    item: str
    source: Where
    to: Where
    rule: str = "items"


@kit.event("weirlands.effect-kept")
class EffectKept(kit.Event):
    """A maintained effect begins, or takes the place of what it was `before`."""

    fighter: str
    effect: Effect
    before: Effect | None
    rule: str = "maintain"


@kit.event("weirlands.effect-ended")
class EffectEnded(kit.Event):
    fighter: str
    effect: Effect
    rule: str = "maintain"


@kit.event("weirlands.ritual-advanced")
class RitualAdvanced(kit.Event):
    fighter: str
    ritual: Ritual
    rule: str = "extended"

    def concerns(self) -> tuple[str | None, ...]:
        return (self.fighter,)

    def cover(self, hidden: Container[str]) -> kit.Event:
        return RitualAdvanced(self.fighter, evolve(self.ritual, needs=0))


@kit.event("weirlands.ritual-ended")
class RitualEnded(kit.Event):
    fighter: str
    name: str
    complete: bool
    rule: str = "extended"


def _without(items: tuple[Any, ...], item: Any) -> tuple[Any, ...]:
    """Less the first such item, if there is one."""
    at = items.index(item) if item in items else len(items)
    return items[:at] + items[at + 1 :]


def _on_status(change: Callable[[Status, Any], Status]) -> Callable[[Game, Any], Game]:
    return lambda game, event: game.with_status(event.fighter, change(game.fighters[event.fighter].status, event))


_CHANGES: Mapping[type[kit.Event], Callable[[Status, Any], Status]] = {
    Readied: lambda status, event: evolve(status, readied=(*status.readied, event.readied)),
    Unreadied: lambda status, event: evolve(status, readied=_without(status.readied, event.readied)),
    OpportunityTaken: lambda status, event: evolve(status, opportunity_in=event.round),
    ItemMoved: lambda status, event: evolve(status, moved_items={**status.moved_items, event.item: event.to}),
    EffectKept: lambda status, event: evolve(status, effects=(*_without(status.effects, event.before), event.effect)),
    EffectEnded: lambda status, event: evolve(status, effects=_without(status.effects, event.effect)),
    RitualAdvanced: lambda status, event: evolve(status, ritual=event.ritual),
    RitualEnded: lambda status, _: evolve(status, ritual=None),
}


def _counted(game: Game, event: d20.Counted) -> Game:
    return d20.REDUCERS[d20.Counted](game, event).amend(event.fighter, initiative=event.total)


REDUCERS = {**d20.REDUCERS, d20.Counted: _counted, **{cls: _on_status(change) for cls, change in _CHANGES.items()}}


def mask(game: Game, owns: Callable[[str], bool]) -> Game:
    """A hidden fighter's initiative and the length of a ritual both tell of the sheet."""
    veiled = {name: _veiled(each.status) for name, each in game.fighters.items() if each.role.hidden and not owns(name)}
    return d20.mask(game.with_statuses(veiled), owns) if veiled else game


def _veiled(status: Status) -> Status:
    return evolve(status, ritual=status.ritual and evolve(status.ritual, needs=0), initiative=0)
