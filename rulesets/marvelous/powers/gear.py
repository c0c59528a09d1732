"""Weapons and powers, as a sheet lists them."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, TypeVar, get_type_hints

import attrs

from fightlog.engine import kit
from fightlog.engine.kit import Title
from fightlog.rulesets.marvelous import errata
from fightlog.rulesets.marvelous.powers import catalog, kinds
from fightlog.rulesets.marvelous.powers.elements import AILMENTS, Element, elements_in
from fightlog.rulesets.marvelous.powers.kinds import ATTACKS, COLUMNS, MUSCLE_POWERED, Check, Column, Kind
from fightlog.rulesets.marvelous.powers.ranks import Rank

T = TypeVar("T")


Areas = Annotated[Fraction, kit.Between(0, kit.limits.NUMBER)]
Deadly = Annotated[
    bool | None, kit.Alias("lethal"), kit.Alias("sharp"), kit.Alias("firearm"), "A Threat from it is mortal."
]
Forces = Annotated[Check | None, Title("Forces a check"), "On any hit."]

_KIND_KEYS = ("kind", "type", "column")
# What a column alone stands for: in a power, in a weapon with a damage rank, and in a weapon that deals Strength.
_USUAL_KINDS = {
    "blunt": (Kind.BLUNT, Kind.BLUNT, Kind.BLUNT),
    "edged": (Kind.EDGED, Kind.EDGED, Kind.EDGED),
    "shooting": (Kind.ENERGY, Kind.FIREARM, Kind.THROWN_EDGED),
    "force": (Kind.FORCE, Kind.FORCE, Kind.THROWN_BLUNT),
}


_RANKLESS = (Kind.MANUAL, Kind.INVULNERABILITY, Kind.INVISIBILITY, Kind.SENSE)
_LATER_FIELDS = ("element", "area", "burst", "piercing", "cost", "modifier", "size", "notes")


@kit.frozen(kw_only=True)
class _Gear:
    name: str
    kind: Kind
    element: Annotated[Element | None, kit.Alias("against"), "By default, what the name says."] = None
    area: Annotated[
        Areas | None, Title("Area of effect"), "It takes in everyone in a circle this many areas across."
    ] = None
    burst: Annotated[bool, "It takes up to three targets who stand together."] = False
    piercing: Annotated[
        bool, kit.Alias("armor_piercing"), Title("Armor-piercing"), "Body Armor is 2 less against it."
    ] = False
    cost: Annotated[int | None, kit.Between(0, kit.limits.NUMBER), Title("Karma cost"), "For each attack."] = None
    notes: str = ""
    implied_element: Element | None = None
    """What `kind: fire` says, until the sheet is settled under a rules version."""

    @property
    def later_fields(self) -> list[str]:
        """Those that are given, of the fields that came with rules version 2."""
        defaults = attrs.fields_dict(type(self))
        return [name for name in _LATER_FIELDS if name in defaults and getattr(self, name) != defaults[name].default]

    def plain(self) -> dict[str, Any]:
        """Stored rulings hold this mapping, so a later field is in it only when it is given."""
        first = [name for name in attrs.fields_dict(type(self)) if name not in (*_LATER_FIELDS, "implied_element")]
        return {name: getattr(self, name) for name in (*first, *self.later_fields)}

    @cached_property
    def elements(self) -> frozenset[Element]:
        """What it is made of, or guards against. A `Fire Axe` is only an axe, but an `Incendiary Grenade` burns."""
        if stated := self.element or self.implied_element or _OWN_ELEMENTS.get(self.kind):
            return frozenset([stated])
        named = elements_in(self.name)
        solid = self.kind in (*kinds.MUSCLE_POWERED, *kinds.PROJECTILES) and not catalog.is_grenade(self.name)
        return named & AILMENTS if solid else named


_OWN_ELEMENTS = {Kind.HEAT_RESISTANCE: Element.FIRE, Kind.COLD_RESISTANCE: Element.COLD, Kind.CORROSIVE: Element.ACID}


@kit.frozen(kw_only=True)
class Weapon(_Gear):
    damage: Annotated[Rank | None, kit.Alias("rank"), kit.Mark.MAIN, "By default, the wielder's Strength."] = None
    durability: Rank | None = None
    range: Annotated[Areas | None, "The farthest it carries, in areas."] = None
    forces: Forces = None
    deadly: Deadly = None

    def __attrs_post_init__(self) -> None:
        if self.kind not in ATTACKS:
            raise ValueError(f"a weapon's kind is {kit.listing(ATTACKS)}; list {self.name} under powers")
        if self.damage is None and (self.forces or self.area or self.kind not in MUSCLE_POWERED):
            raise ValueError(f"{self.name} needs a damage rank, as in damage: Good")


@kit.frozen(kw_only=True)
class Power(_Gear):
    rank: Annotated[Rank, kit.Mark.MAIN]
    damage: Annotated[Rank | None, "By default, the power's rank."] = None
    range: Annotated[Areas | None, "The farthest it carries, in areas."] = None
    forces: Forces = None
    deadly: Deadly = None
    modifier: Annotated[int | None, kit.Between(-20, 0), "For Invisibility: to attacks on its user."] = None
    size: Annotated[Areas | None, "For Growth: the full height, in meters."] = None

    def __attrs_post_init__(self) -> None:
        if self.kind is Kind.MANUAL:
            return
        reach = None if self.kind is Kind.ELONGATION else self.range
        of_attacks = {self.damage, reach, self.forces, self.deadly, self.area, self.cost, self.burst or None}
        if self.kind not in ATTACKS and (of_attacks != {None} or self.piercing):
            raise ValueError(f"{self.name} is not an attack, so it has no damage, range, forces, deadly, area or cost")
        for field, kind in (("modifier", Kind.INVISIBILITY), ("size", Kind.GROWTH)):
            if getattr(self, field) is not None and self.kind is not kind:
                raise ValueError(f"only {kind} has a {field}")


GearT = TypeVar("GearT", Weapon, Power)


def settled(gear: GearT, version: int) -> GearT:
    """As this rules version takes it. The first read `Resistance to Fire` as a blast of fire."""
    if not errata.POWERS_BY_NAME.is_in(version):
        if gear.kind not in kinds.FIRST_KINDS or gear.later_fields:
            what = kit.listing(gear.later_fields, "and") or f"kind {gear.kind}"
            raise kit.BadInput(f"say what kind of thing {gear.name!r:.80} is; rules version 1 has no {what}")
        return kit.evolve(gear, implied_element=None)
    gear = kit.evolve(gear, element=gear.element or gear.implied_element, implied_element=None)
    if gear.kind is Kind.FIREARM and catalog.kind_called(gear.name) is Kind.ENSNARING:  # a Net Gun fires no bullets
        return kit.evolve(gear, kind=Kind.ENSNARING)
    if isinstance(gear, Power) and gear.kind in ATTACKS and gear.kind is kinds.kind_in(gear.name):
        with suppress(ValueError):  # it has the fields of an attack, so it is one
            return kit.evolve(gear, kind=catalog.guard_in(gear.name) or gear.kind)
    return gear


def _as_written(cls: type, offered: tuple[Kind, ...]) -> Any:
    """What a sheet may hold for a list of these. An entry can leave out a kind or a rank that its name implies."""
    kind = Annotated[Literal[offered] | str, kit.Mark.MAIN, "By default, what the name says."]  # type: ignore[valid-type]
    hints: dict[str, Any] = get_type_hints(cls, include_extras=True) | {"kind": kind}
    defaults = {each.name: each.default for each in attrs.fields(cls) if each.name != "implied_element"}
    fields = {
        name: attrs.field(type=hints[name], default=None if name in ("kind", "rank") else default)
        for name, default in defaults.items()
    }
    entry = attrs.make_class(cls.__name__, fields, kw_only=True)
    return tuple[entry | str | Mapping[str, Any], ...] | Mapping[str, Rank | Mapping[str, Any]]  # type: ignore[valid-type]


@kit.frozen
class Weapons:
    READS: ClassVar[Any] = _as_written(Weapon, ATTACKS)

    items: tuple[Weapon, ...] = ()

    @classmethod
    def parse(cls, value: Any) -> "Weapons":
        return cls(_read_all(Weapon, value))

    def plain(self) -> tuple[Weapon, ...]:
        return self.items


@kit.frozen
class Powers:
    READS: ClassVar[Any] = _as_written(Power, tuple(Kind))

    items: tuple[Power, ...] = ()

    @classmethod
    def parse(cls, value: Any) -> "Powers":
        return cls(_read_all(Power, value))

    def plain(self) -> tuple[Power, ...]:
        return self.items


def _read_all(cls: type[T], value: Any) -> tuple[T, ...]:
    found = []
    for index, item in enumerate(kit.as_list(value)):
        try:
            found += [kit.read_form(cls, _with_kind(cls, entry)) for entry in _entries(item)]
        except kit.BadInput as error:
            raise error.within(index) from None
    return tuple(found)


def _entries(item: Any) -> Iterator[Mapping[str, Any]]:
    """An item is a bare name, one entry with a `name`, or names that each lead to a rank or to an entry."""
    if not isinstance(item, Mapping):
        yield {"name": item}
    elif "name" in map(kit.key, kit.as_mapping(item)):
        yield item
    else:
        for name, rest in item.items():
            yield {"name": name, **(rest if isinstance(rest, Mapping) else {"rank": rest})}


def _with_kind(cls: type, entry: Mapping[str, Any]) -> Mapping[str, Any]:
    """The entry with one `kind`, worked out from what it gives of a kind, a column and a name."""
    given = {kit.key(field): value for field, value in kit.as_mapping(entry).items()}
    name = kit.read(str, given["name"])
    said = [kit.key(kit.read(str, given[field])) for field in _KIND_KEYS if field in given]
    column = said[-1] if said and said[-1] in _USUAL_KINDS else None
    stated = [_stated_kind(word) for word in said if word != column]
    kind = stated[0] if stated else kinds.kind_in(name)
    if column:
        usual = _USUAL_KINDS[column][0 if cls is Power else 1 if given.keys() & {"damage", "rank"} else 2]
        kind = _on_column(kind, COLUMNS[usual]) or (None if stated else usual)
    elif kind is None:
        kind = catalog.kind_called(name) or (Kind.MANUAL if cls is Power else None)
    if kind is None and not stated:
        raise kit.BadInput(f"say what kind of thing {name!r:.80} is; kind is one of {kit.listing(ATTACKS)}")
    if kind is None or len(set(stated)) > 1:
        raise kit.BadInput(f"{name!r:.80} cannot be both {kit.listing(said, 'and')}; give only its kind")
    fields = {field: value for field, value in entry.items() if kit.key(field) not in _KIND_KEYS}
    if cls is Power and not said and "rank" not in given:
        kind = catalog.guard_in(name) or kind
    if cls is Power and kind in _RANKLESS and "rank" not in given:
        fields["rank"] = Rank.NIL
    if entry.get("area") is True or (not said and "area" not in given and catalog.is_grenade(name)):
        fields["area"] = 1
    if implied := sorted(elements_in(" ".join(said)) - {Element.ENERGY}):
        fields["implied_element"] = implied[0]
    return {**fields, "kind": kind}


def _stated_kind(word: str) -> Kind:
    named = None if word.upper() in Kind.__members__ else catalog.kind_called(word)
    kind: Kind = named or kit.read(Kind, word)
    return kind


def _on_column(kind: Kind | None, column: Column) -> Kind | None:
    """That kind if it reads this column, or its thrown form if that does."""
    forms = (kind, kinds.WHEN_THROWN.get(kind, kind)) if kind else ()
    return next((form for form in forms if COLUMNS.get(form) is column), None)


def rank_of(gear: Weapon | Power) -> int:
    return int(gear.rank if isinstance(gear, Power) else gear.damage or 0)
