"""The GM's `set`: from keys and values to the events that change a fighter."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from attrs import evolve

from fightlog.engine.authoring.outcomes import gains, loses
from fightlog.engine.authoring.scene import AnyActor
from fightlog.engine.gm.roster import on_a_known_side, seat_name
from fightlog.engine.parsing.names import fold, key, suggest
from fightlog.engine.parsing.values import Field, at, fields_of, read, read_fields, spellings
from fightlog.events.base import Event
from fightlog.events.effects import Change, Moved, Overruled
from fightlog.events.errors import BadInput
from fightlog.events.plain import plain
from fightlog.events.values import Point, Pool

_FIXED = ("name", "count")


def settable(actor: AnyActor) -> list[str]:
    """The keys that `set` takes for this fighter."""
    pools = [name for pool in actor.fighter.pools for name in (key(pool), f"max_{key(pool)}")]
    sheet = [name for name in spellings(type(actor.sheet)) if name not in _FIXED]
    return list(dict.fromkeys([*pools, *sheet, *_status_kinds(actor), "player"]))


def _status_kinds(actor: AnyActor) -> dict[str, type]:
    """A fraction is set to a whole number."""
    kinds = {
        name: int if field.kind is Fraction else field.kind for name, field in fields_of(type(actor.status)).items()
    }
    return {name: kind for name, kind in kinds.items() if kind in (int, bool)}


def overrule(actor: AnyActor, values: Mapping[str, Any]) -> list[Event]:
    known = settable(actor)
    plain_values = {name: value for name, value in values.items() if name[0] not in "+-"}
    for name in plain_values:
        if name not in known:
            raise BadInput(_why_not(actor, name, known))
    events: list[Event] = []
    if "at" in plain_values:
        if actor.at is None:
            raise BadInput("this fight has no positions", ("at",))
        events.append(Moved(actor.name, "placed", None, at("at", read, Point, plain_values.pop("at")), "ruling"))
    if plain_values:
        events.append(_overruled(actor, plain_values))
    return [*events, *_conditions(actor, [name for name in values if name[0] in "+-"])]


def _why_not(actor: AnyActor, name: str, known: list[str]) -> str:
    derive = actor.scene.ruleset.books.fighter_values
    if derive and name in derive(actor.scene.game, actor.fighter):
        return f"{name} follows from other values; set the one that it comes from{suggest('', known)}"
    return f"{actor} has no value called {name!r} that can be set{suggest(name, known)}"


def _conditions(actor: AnyActor, flags: list[str]) -> Iterator[Event]:
    known = {key(name): name for name in actor.scene.ruleset.rules.conditions}
    for flag in flags:
        name = known.get(flag[1:])
        if name is None:
            raise BadInput(f"there is no condition called {flag[1:]!r}{suggest(flag[1:], known.values())}")
        if flag[0] == "+":
            yield gains(actor, name, rule="ruling")
        else:
            yield from loses(actor, name)


def _overruled(actor: AnyActor, values: Mapping[str, Any]) -> Overruled:
    """Each key goes to the first that has it: a pool, the player, the sheet, the status."""
    rest = dict(values)
    changes: list[Change] = []
    pools = tuple(
        _pool(pool, spellings(type(actor.sheet)).get(key(pool.name)), rest, changes)
        for pool in actor.fighter.all_pools()
    )
    players = actor.fighter.role.players
    if "player" in rest:
        known = {fold(name): name for name in actor.scene.game.setup.players}
        typed = [at("player", seat_name, name) for name in at("player", read, tuple[str, ...], rest.pop("player"))]
        before, players = players, tuple(known.get(fold(name), name) for name in typed)
        changes.append(Change("player", before, players))
    sheet = actor.sheet
    fields = _sheet_fields(type(sheet), rest)
    changes += (Change(key(name), plain(getattr(sheet, name)), plain(value)) for name, value in fields.items())
    try:
        sheet = on_a_known_side(evolve(sheet, **fields), (each.side for each in actor.scene.actors))
    except ValueError as error:
        raise BadInput(str(error)) from None
    status = tuple((name, at(name, read, _status_kinds(actor)[name], value)) for name, value in rest.items())
    changes += (Change(name, plain(getattr(actor.status, name)), value) for name, value in status)
    role = evolve(actor.fighter.role, side=sheet.side, hidden=sheet.hidden, players=players)
    return Overruled(actor.name, tuple(changes), role, sheet, pools, status)


def _sheet_fields(sheet: type, rest: dict[str, Any]) -> dict[str, Any]:
    """`none` empties a field that may be empty, such as one that overrides a derived figure."""
    known = spellings(sheet)
    given = {name: rest.pop(name) for name in list(rest) if name in known}
    emptied = [
        name for name, value in given.items() if known[name].default is None and key(str(value)) in ("none", "null")
    ]
    return read_fields(sheet, given | dict.fromkeys(emptied))


def _pool(pool: Pool, field: Field | None, rest: dict[str, Any], changes: list[Change]) -> Pool:
    """A pool that the sheet also has takes the words that the sheet does, such as a rank's name."""

    def number(value: Any) -> Any:
        return read(int, plain(field.read(value, None)) if field and str(value)[:1].isalpha() else value)

    def take(name: str, before: Any) -> Any:
        if name not in rest:
            return before
        changes.append(Change(name, before, at(name, number, rest.pop(name))))
        return changes[-1].after

    return Pool(pool.name, take(key(pool.name), pool.current), take(f"max_{key(pool.name)}", pool.maximum))
