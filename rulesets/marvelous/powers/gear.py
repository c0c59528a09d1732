"""Weapons and powers, as a sheet lists them, and what each does for someone of a given Strength."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Annotated, Any, TypeVar

from fightlog.engine import kit
from fightlog.engine.kit import Op, Term
from fightlog.rulesets.marvelous.powers import kinds
from fightlog.rulesets.marvelous.powers.kinds import ATTACKS, COLUMNS, MUSCLE_POWERED, Check, Column, Kind
from fightlog.rulesets.marvelous.powers.ranks import Rank

T = TypeVar("T")


Areas = Annotated[Fraction, kit.Between(0, kit.limits.NUMBER)]
Deadly = Annotated[
    bool | None, kit.Alias("lethal"), kit.Alias("sharp"), kit.Alias("firearm"), "A Threat from it is mortal."
]

_KIND_KEYS = ("kind", "type", "column")
# What a column alone stands for: in a power, in a weapon with a damage rank, and in a weapon that deals Strength.
_USUAL_KINDS = {
    "blunt": (Kind.BLUNT, Kind.BLUNT, Kind.BLUNT),
    "edged": (Kind.EDGED, Kind.EDGED, Kind.EDGED),
    "shooting": (Kind.ENERGY, Kind.FIREARM, Kind.THROWN_EDGED),
    "force": (Kind.FORCE, Kind.FORCE, Kind.THROWN_BLUNT),
}


@kit.frozen(kw_only=True)
class Weapon:
    name: str
    kind: Kind
    damage: Annotated[Rank | None, kit.Alias("rank"), "By default, the wielder's Strength."] = None
    durability: Rank | None = None
    range: Annotated[Areas | None, "The farthest it carries, in areas."] = None
    forces: Check | None = None
    deadly: Deadly = None

    def __attrs_post_init__(self) -> None:
        if self.kind not in ATTACKS:
            raise ValueError(f"a weapon's kind is {kit.listing(ATTACKS)}; list {self.name} under powers")
        if self.damage is None and (self.forces or self.kind not in MUSCLE_POWERED):
            raise ValueError(f"{self.name} needs a damage rank, as in damage: Good")


@kit.frozen(kw_only=True)
class Power:
    name: str
    kind: Kind
    rank: Rank
    damage: Annotated[Rank | None, "By default, the power's rank."] = None
    range: Areas | None = None
    forces: Check | None = None
    deadly: Deadly = None

    def __attrs_post_init__(self) -> None:
        if self.kind not in ATTACKS and {self.damage, self.range, self.forces, self.deadly} != {None}:
            raise ValueError(f"{self.name} is not an attack, so it has no damage, range, forces or deadly")


@kit.frozen
class Weapons:
    items: tuple[Weapon, ...] = ()

    @classmethod
    def parse(cls, value: Any) -> "Weapons":
        return cls(_read_all(Weapon, value))

    def plain(self) -> tuple[Weapon, ...]:
        return self.items


@kit.frozen
class Powers:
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
    stated = [kit.read(Kind, word) for word in said if word != column]
    kind = stated[0] if stated else kinds.kind_in(name)
    if column:
        usual = _USUAL_KINDS[column][0 if cls is Power else 1 if given.keys() & {"damage", "rank"} else 2]
        kind = _on_column(kind, COLUMNS[usual]) or (None if stated else usual)
    if kind is None and not stated:
        raise kit.BadInput(f"say what kind of thing {name!r:.80} is; kind is one of {kit.listing(Kind)}")
    if kind is None or len(set(stated)) > 1:
        raise kit.BadInput(f"{name!r:.80} cannot be both {kit.listing(said, 'and')}; give only its kind")
    return {**{field: value for field, value in entry.items() if kit.key(field) not in _KIND_KEYS}, "kind": kind}


def _on_column(kind: Kind | None, column: Column) -> Kind | None:
    """That kind if it reads this column, or its thrown form if that does."""
    forms = (kind, kinds.WHEN_THROWN.get(kind, kind)) if kind else ()
    return next((form for form in forms if COLUMNS.get(form) is column), None)


@kit.frozen
class Arm:
    """One way to attack. With no gear it is unarmed."""

    kind: Kind
    gear: Weapon | Power | None
    close: bool
    damage: tuple[Term, ...]
    """The damage rank, before any doubling."""
    potency: int
    """The damage rank; or, if it forces a check, the challenge of that check."""
    farthest: Fraction | None
    """How many areas it carries, if there is a limit."""

    @classmethod
    def of(cls, kind: Kind, gear: Weapon | Power | None, strength: int) -> "Arm":
        damage = _damage(kind, gear, strength)
        potency = int(gear.rank) if isinstance(gear, Power) and gear.forces else kit.tally(damage)
        limits = [throwing_range(strength)] if kind in kinds.THROWN else []
        if gear and gear.range is not None:
            limits.append(gear.range)
        return cls(kind, gear, kind in kinds.CLOSE, damage, potency, min(limits, default=None))


def throwing_range(strength: int) -> Fraction:
    return max(Fraction(1, 2), Fraction(strength - 2))


def _damage(kind: Kind, gear: Weapon | Power | None, strength: int) -> tuple[Term, ...]:
    if gear and gear.damage is not None:
        return (Term("damage-rank", int(gear.damage)),)
    if isinstance(gear, Power):
        return (Term("power-rank", int(gear.rank)),)
    muscle = Term("strength", strength)
    if gear is None or kind is not Kind.BLUNT:
        return (muscle,)
    if gear.durability is None or gear.durability > strength:
        return (muscle, Term("blunt-weapon", 1))
    return (muscle, Term("blunt-weapon", 1), Term("durability", strength, Op.AT_MOST))
