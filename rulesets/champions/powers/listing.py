"""Attack powers and weapons, as a sheet lists them."""

import re
from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import Annotated, Any, Self

from fightlog.engine.kit import (
    Alias,
    BadInput,
    Between,
    as_list,
    as_mapping,
    fold,
    frozen,
    key,
    limits,
    read,
    read_form,
)
from fightlog.rulesets.champions.powers.dice import MOST_DICE, POINTS_PER_DIE, Dice


class Defense(StrEnum):
    PD = "pd"
    ED = "ed"
    PHYSICAL = PD
    ENERGY = ED


class _Kind(StrEnum):
    NORMAL = "normal"
    KILLING = "killing"
    PHYSICAL = "physical"
    ENERGY = "energy"
    RANGED = "ranged"
    MELEE = "melee"
    BLAST = RANGED


@frozen(kw_only=True)
class _Written:
    """A power as someone writes it. `kind` says in words what `killing`, `defense` and `ranged` say by name."""

    name: str
    dice: Annotated[Dice | None, Alias("damage")] = None
    points: Annotated[int, Between(5, POINTS_PER_DIE * MOST_DICE)] | None = None
    kind: Annotated[str, Alias("type")] = ""
    killing: bool | None = None
    defense: Annotated[Defense | None, Alias("against"), Alias("vs")] = None
    ranged: bool | None = None
    add_str: bool = False
    area: bool = False
    radius: Annotated[int, Between(0, 999)] = 0
    end: Annotated[int, Between(0, 999)] | None = None


@frozen(kw_only=True)
class Power:
    name: str
    dice: Dice
    killing: bool
    defense: Defense
    ranged: bool
    add_str: bool
    area: bool
    radius: int
    end: int | None
    """The END it costs at full power, where that is not the usual."""

    @classmethod
    def parse(cls, value: Any) -> Self:
        given = read_form(_Written, value)
        if not 0 < len(given.name) <= limits.NAME:
            raise BadInput(f"a power needs a name of 1 to {limits.NAME} characters")
        if (given.dice is None) == (given.points is None):
            raise BadInput(f"give {given.name} either dice or points")
        kinds = read(tuple[_Kind, ...], given.kind.replace(" ", ","))
        killing = _either(given.killing, kinds, _Kind.KILLING, _Kind.NORMAL, default=False)
        ranged = _either(given.ranged, kinds, _Kind.RANGED, _Kind.MELEE, default=not given.add_str)
        named = None if given.defense is None else given.defense is Defense.ED
        energy = _either(named, kinds, _Kind.ENERGY, _Kind.PHYSICAL, default=ranged and not killing)
        return cls(
            name=given.name,
            dice=given.dice or Dice.of_points(given.points or 0, killing=killing),
            killing=killing,
            defense=Defense.ED if energy else Defense.PD,
            ranged=ranged,
            add_str=given.add_str,
            area=given.area or given.radius > 0,
            radius=given.radius,
            end=given.end,
        )

    def __str__(self) -> str:
        return self.name


def _either(named: bool | None, kinds: tuple[_Kind, ...], yes: _Kind, no: _Kind, *, default: bool) -> bool:
    said = {kind is yes for kind in kinds if kind in (yes, no)} | ({named} if named is not None else set())
    if len(said) > 1:
        raise BadInput(f"a power cannot be both {yes} and {no}")
    return said.pop() if said else default


@frozen
class Powers:
    """Written as a list of powers, or as a mapping by name: {Blast: 8d6, Claws: 2d6 killing melee}."""

    each: tuple[Power, ...] = ()

    @classmethod
    def parse(cls, value: Any) -> Self:
        powers = read(tuple[Power, ...], [power for item in as_list(value) for power in _listed(as_mapping(item))])
        if len({fold(power.name) for power in powers}) < len(powers):
            raise BadInput("two powers have the same name; give each its own")
        return cls(powers)

    def plain(self) -> tuple[Power, ...]:
        return self.each


def _listed(item: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    if "name" in map(key, item):
        yield item
        return
    for name, value in item.items():
        if isinstance(value, Mapping):
            yield {"name": name, **value}
        elif found := re.fullmatch(r"(?is)(.*d6[-+0-9 ]*)(.*)", str(value)[: limits.TEXT]):
            yield {"name": name, "dice": found[1], "kind": found[2]}
        else:
            raise BadInput("write a power as {name: Blast, dice: 8}, {Blast: 8d6} or {Blast: {points: 40}}", (name,))
