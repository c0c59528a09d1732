"""Sheets become fighters: at the opening of a fight, and when the GM adds one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from attrs import evolve

from fightlog.engine.authoring.ruleset import Ruleset
from fightlog.engine.parsing.names import clean_name, fold, pick
from fightlog.engine.parsing.values import as_list, as_mapping, at, read, read_form
from fightlog.events import limits
from fightlog.events.base import Options, Sheet
from fightlog.events.effects import Joined
from fightlog.events.errors import BadInput, Refused
from fightlog.events.prompts import GM, SPECTATOR
from fightlog.events.values import Role

RESERVED = (GM, SPECTATOR)
_SCRIPT_WORDS = ("expect", "refuse")


def seat_name(text: str) -> str:
    name = clean_name(text)
    if fold(name) in (*RESERVED, *_SCRIPT_WORDS):
        raise BadInput(f"{name!r} is a reserved word; choose another name")
    return name


def read_sheets(ruleset: Ruleset, given: Any) -> list[Sheet]:
    """One sheet, or one for each of its `count` numbered copies."""
    sheet = read_form(ruleset.books.sheet or Sheet, given)
    name, side = at("name", seat_name, sheet.name), at("side", clean_name, sheet.side)
    if sheet.count is None:
        return [evolve(sheet, name=name, side=side)]
    if not 1 <= sheet.count <= limits.FIGHTERS:
        raise BadInput(f"use a count from 1 to {limits.FIGHTERS}", ("count",))
    names = [at("name", seat_name, f"{name} {number}") for number in range(1, sheet.count + 1)]
    return [evolve(sheet, name=numbered, side=side, count=None) for numbered in names]


def on_a_known_side(sheet: Sheet, sides: Iterable[str]) -> Sheet:
    """Heroes and heroes are one side, spelled as it first was."""
    side = next((known for known in sides if fold(known) == fold(sheet.side)), None)
    return evolve(sheet, side=side or clean_name(sheet.side))


def vet_newcomer(sheet: Sheet, others: Mapping[str, bool]) -> None:
    """`others` has the folded name of each fighter so far, and whether they have a position."""
    if fold(sheet.name) in others:
        raise BadInput(f"there already is a fighter called {sheet.name}; give each a name of their own", ("name",))
    if len(others) >= limits.FIGHTERS:
        raise BadInput(f"a fight may have at most {limits.FIGHTERS} fighters")
    if others and next(iter(others.values())) != (sheet.at is not None):
        raise BadInput(f"give `at` to every fighter or to none; {sheet.name} differs from the first")


def read_roster(ruleset: Ruleset, fighters: Any) -> list[Sheet]:
    sheets: list[Sheet] = []
    placed: dict[str, bool] = {}
    for index, given in enumerate(as_list(fighters)):
        for sheet in at(index, read_sheets, ruleset, given):
            at(index, vet_newcomer, sheet, placed)
            placed[fold(sheet.name)] = sheet.at is not None
            sheets.append(on_a_known_side(sheet, (each.side for each in sheets)))
    return sheets


def read_players(players: Any, sheets: Sequence[Sheet]) -> dict[str, tuple[str, ...]]:
    """Each player's fighters. The name that minions share stands for all of them."""
    names = [sheet.name for sheet in sheets]
    found: dict[str, tuple[str, ...]] = {}
    for given, fighters in as_mapping(players).items():
        player = at(given, seat_name, at(given, read, str, given))
        if fold(player) in map(fold, found):
            raise BadInput(f"the player {player} is listed twice", (given,))
        typed = at(given, read, tuple[str, ...], fighters)
        found[player] = tuple(name for each in typed for name in at(given, _fighters_called, each, names))
    return found


def _fighters_called(typed: str, names: Sequence[str]) -> list[str]:
    minions = [name for name in names if fold(name).rpartition(" ")[0] == fold(typed) and name.split()[-1].isdigit()]
    try:
        return minions if minions and fold(typed) not in map(fold, names) else [pick(typed, names, "fighter")]
    except Refused as error:
        raise BadInput(error.message) from None


def joining(
    ruleset: Ruleset, options: Options, sheets: Sequence[Sheet], players: Mapping[str, Sequence[str]]
) -> Iterator[Joined]:
    for sheet in sheets:
        role = Role(sheet.side, sheet.hidden, tuple(name for name, own in players.items() if sheet.name in own))
        yield Joined(sheet.name, role, sheet.at, sheet, tuple(ruleset.rules.starting_pools(sheet, options)))
