"""One power, weapon, maneuver or skill, and how it is read."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Any, ClassVar, Self

import attrs

from fightlog.engine.kit import (
    Alias,
    BadInput,
    Between,
    Mark,
    Title,
    as_mapping,
    fold,
    frozen,
    key,
    limits,
    read,
    read_form,
    suggest,
)
from fightlog.rulesets.champions.powers.dice import MOST_DICE, POINTS_PER_DIE, Dice
from fightlog.rulesets.champions.powers.kinds import BY_WORD, KINDS, SHIELDS, STAT_COSTS, Kind, Row, Use, kind_named
from fightlog.rulesets.champions.powers.traits import WHEN_TRUE, Focus, Rating, Shape, Traits

_NO_DICE = Dice(0)
_HALF_POINTS_OF_DEFENSE = {Kind.FORCE_FIELD: 2, Kind.ARMOR: 3, Kind.FORCE_WALL: 5}


class Defense(StrEnum):
    PD = "pd"
    ED = "ed"
    MENTAL = "mental"
    EGO = MENTAL
    PHYSICAL = PD
    ENERGY = ED


class _Word(StrEnum):
    NORMAL = "normal"
    KILLING = "killing"
    PHYSICAL = "physical"
    ENERGY = "energy"
    RANGED = "ranged"
    MELEE = "melee"
    BLAST = RANGED


@frozen(kw_only=True)
class _Written(Traits):
    """A power as someone writes it. `kind` says in words what `killing`, `defense` and `ranged` say by name."""

    name: str
    dice: Annotated[Dice | None, Alias("damage"), Mark.MAIN, "Such as 8d6, 2½d6 or 2d6+1."] = None
    effect: Annotated[str, Alias("power")] = ""
    kind: Annotated[str, Alias("type"), Title("In words"), "Such as: killing physical melee."] = ""
    killing: Annotated[bool | None, Mark.MAIN] = None
    defense: Annotated[Defense | None, Alias("against"), Alias("vs"), Title("Works against"), Mark.MAIN] = None
    ranged: bool | None = None
    add_str: Annotated[bool, Title("Adds STR")] = False
    area: bool = False
    radius: Annotated[int, Between(0, 999)] = 0
    end: Annotated[Rating | None, Title("END cost")] = None


@frozen(kw_only=True)
class PowerForm(_Written):
    """The same for a character form, which lists the effects and spells out two aliases."""

    effect: Annotated[Kind | None, Mark.MAIN] = None  # type: ignore[assignment]
    def_: Annotated[Rating | None, Title("DEF of an Entangle")] = None
    reserve: Annotated[Rating | None, Title("Reserve of a Multipower")] = None


@frozen(kw_only=True)
class Power(Traits):
    READS: ClassVar[Any] = PowerForm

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
    effect: Kind | None = None
    """None for an attack whose sheet does not say. From rules version 2 on, its name may."""

    @classmethod
    def parse(cls, value: Any) -> Self:
        given = read_form(_Written, _spelled_out(as_mapping(value)))
        if not 0 < len(given.name) <= limits.NAME:
            raise BadInput(f"a power needs a name of 1 to {limits.NAME} characters")
        words = read(tuple[_Word, ...], given.kind.replace(" ", ","))
        effect = _effect(given)
        row = KINDS[effect or Kind.BLAST]
        killing = _either(given.killing, words, _Word.KILLING, _Word.NORMAL, default=False)
        ranged = _either(given.ranged, words, _Word.RANGED, _Word.MELEE, default=row.ranged and not given.add_str)
        named = None if given.defense is None else given.defense is Defense.ED
        usually_energy = ranged and not killing and effect is not Kind.TELEKINESIS
        energy = _either(named, words, _Word.ENERGY, _Word.PHYSICAL, default=usually_energy)
        mental = row.mental or given.defense is Defense.MENTAL
        dice = _dice(given, row, killing)
        return cls(
            **{field.name: getattr(given, field.name) for field in attrs.fields(Traits)} | _ratings(given, effect),
            name=given.name,
            dice=dice,
            killing=killing,
            defense=Defense.MENTAL if mental else Defense.ED if energy else Defense.PD,
            ranged=ranged,
            add_str=given.add_str,
            area=given.area or given.radius > 0 or given.explosion or given.shape is not Shape.RADIUS,
            radius=given.radius,
            end=given.end,
            effect=effect,
        )

    def plain(self) -> dict[str, Any]:
        """Stored rulings hold a plain attack with exactly these nine keys, so others are left out unless set.

        Rules version 1 stored `points` as the dice that they buy, whatever the power was called.
        """
        names = ["name", "dice", "killing", "defense", "ranged", "add_str", "area", "radius", "end"]
        if self.dice == _NO_DICE:
            names.remove("dice")
        names += [f.name for f in attrs.fields(Power) if f.default not in (attrs.NOTHING, getattr(self, f.name))]
        return {name: getattr(self, name) for name in names if name != "points"}

    def by_its_name(self) -> "Power":
        """An attack that is called Entangle, say, is one."""
        kind, stat = kind_named(self.name)
        if not self.effect and key(self.name) == "damage_shield":
            return attrs.evolve(self, effect=Kind.MANUAL)
        if self.effect or kind in (None, Kind.BLAST) or KINDS[kind].use is Use.MANEUVER:
            return self
        if not KINDS[kind].dice and not (self.points and (KINDS[kind].points or kind in SHIELDS)):
            return Power.parse({"name": self.name, "effect": Kind.MANUAL, "notes": "its dice do not rate it"})
        written = self.plain() | {"effect": kind, "stat": self.stat or stat, "killing": False}
        if self.points:
            written |= {"dice": None, "points": self.points}
        return Power.parse(written | {"defense": None, "ranged": self.ranged and KINDS[kind].ranged})

    @cached_property
    def is_plain(self) -> bool:
        """Whether it says no more than rules version 1 could."""
        traits = [field for field in attrs.fields(Traits) if field.name != "points"]
        return self.effect is None and all(getattr(self, field.name) == field.default for field in traits)

    @cached_property
    def kind(self) -> Kind:
        return self.effect or Kind.BLAST

    @cached_property
    def row(self) -> Row:
        return KINDS[self.kind]

    @property
    def accessible(self) -> bool:
        return self.focus in (Focus.OAF, Focus.IAF)

    @property
    def uses_str(self) -> bool:
        return self.add_str or self.row.use is Use.MANEUVER

    def base_points(self, dice: Dice | None = None) -> int:
        """Its points before Advantages, when it is used with so many dice."""
        if self.row.dice:
            return (dice or self.dice).points(killing=self.killing) * self.row.points // POINTS_PER_DIE
        if self.kind in SHIELDS:
            return (self.pd + self.ed) * _HALF_POINTS_OF_DEFENSE[self.kind] // 2
        if self.kind is Kind.TELEKINESIS:
            return 3 * self.amount // 2
        if self.kind is Kind.BOOST:
            return self.amount * STAT_COSTS[self.stat] // 2
        return self.row.points * (self.amount or 1)

    def __str__(self) -> str:
        return self.name


def _spelled_out(written: Mapping[str, Any]) -> dict[str, Any]:
    words = {name: fold(str(value)) for name, value in written.items() if key(name) in WHEN_TRUE}
    flags = {name: word in ("true", "yes") for name, word in words.items() if word in ("true", "yes", "false", "no")}
    others = {name: value for name, value in written.items() if name not in flags}
    return others | {name: WHEN_TRUE[key(name)] for name, value in flags.items() if value}


def _effect(given: _Written) -> Kind | None:
    if given.effect:
        advice = suggest(given.effect, list(Kind))
        if key(given.effect) not in BY_WORD and "did you mean" in advice:
            raise BadInput(f"{given.effect!r:.60} is not known here{advice}", ("effect",))
        return BY_WORD.get(key(given.effect), Kind.MANUAL)
    if given.dice or given.points:
        return Kind.EGO_ATTACK if given.defense is Defense.MENTAL and not kind_named(given.name)[0] else None
    kind = kind_named(given.name)[0]
    if kind is None and (given.ocv or given.dcv or given.dc):
        last = BY_WORD.get(key(given.name).rpartition("_")[2], Kind.STRIKE)
        return last if KINDS[last].use is Use.MANEUVER else Kind.STRIKE
    if kind is None:
        return Kind.BLAST if given.killing or given.kind or given.add_str else Kind.MANUAL
    row = KINDS[kind]
    unrated = not (given.amount or given.pd or given.ed) and (row.needs_amount or row.dice or kind in SHIELDS)
    return Kind.MANUAL if unrated and kind is not Kind.BLAST else kind


def _dice(given: _Written, row: Row, killing: bool) -> Dice:
    if not row.dice:
        if given.dice and row.use is not Use.OTHER:
            raise BadInput(f"{given.name} is not rated in dice; give it an amount, or a maneuver its dc")
        return given.dice or _NO_DICE
    if (given.dice is None) == (given.points is None):
        raise BadInput(f"give {given.name} either dice or points")
    if given.points and given.points < row.points:
        raise BadInput(f"{given.points} is out of range; use {row.points} to {POINTS_PER_DIE * MOST_DICE}", ("points",))
    return given.dice or Dice.of_points((given.points or 0) * POINTS_PER_DIE // row.points, killing=killing)


def _ratings(given: _Written, effect: Kind | None) -> dict[str, Any]:
    """`points` become a rating. They are kept only where a name has yet to say what they buy."""
    if effect is None:
        return {"points": given.points if kind_named(given.name)[0] not in (None, Kind.BLAST) else None}
    row, amount, points = KINDS[effect], given.amount, given.points or 0
    stats = {"stat": key(given.stat) or kind_named(given.name)[1], "into": key(given.into)}
    for field, stat in stats.items():
        if stat not in STAT_COSTS and (stat or (field == "stat" and effect is Kind.BOOST)):
            raise BadInput(f"{given.name} needs a characteristic{suggest(stat, STAT_COSTS)}", (field,))
    if effect is Kind.BOOST and stats["stat"] in ("stun", "body", "end"):
        raise BadInput("a boost cannot raise STUN, BODY or END; add those to the sheet's totals", ("stat",))
    found: dict[str, Any] = {"points": None, **stats}
    if effect in SHIELDS:
        each = amount or points // _HALF_POINTS_OF_DEFENSE[effect]
        if not (each or given.pd or given.ed):
            raise BadInput(f"give {given.name} its pd and ed")
        return found | ({"amount": 0} if given.pd or given.ed else {"amount": 0, "pd": each, "ed": each})
    if points and not row.dice and not amount:
        amount = 2 * points // 3 if effect is Kind.TELEKINESIS else points // row.points if row.points else 0
    if row.needs_amount and not amount:
        raise BadInput(f"give {given.name} an amount")
    if effect is Kind.DAMAGE_REDUCTION and amount > 100:
        raise BadInput("Damage Reduction is a percentage: 25, 50 or 75")
    return found | {"amount": min(amount, 999)}


def _either(named: bool | None, kinds: tuple[_Word, ...], yes: _Word, no: _Word, *, default: bool) -> bool:
    said = {kind is yes for kind in kinds if kind in (yes, no)} | ({named} if named is not None else set())
    if len(said) > 1:
        raise BadInput(f"a power cannot be both {yes} and {no}")
    return said.pop() if said else default
