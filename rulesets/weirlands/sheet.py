"""The character sheet, with its words and its armor table, and the fight's options."""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated, Any, NamedTuple, Self

import attrs

from fightlog.engine import kit
from fightlog.engine.d20 import Slot
from fightlog.engine.kit import Alias, Between, Handful, Notation, Term, evolve, frozen
from fightlog.rulesets.weirlands.conditions import Affliction

Score = Annotated[int, Between(0, 20)]
Squares = Annotated[int, Between(0, 1000)]
Rounds = Annotated[int, Between(1, 100_000)]
Difficulty = Annotated[int, Between(0, 1000)]
_Override = Annotated[int | None, Between(-1000, 1000), "In place of the figure that the rules work out."]

LIFE = "life"
POWER_POINTS = "power_points"


class Attribute(StrEnum):
    """Physical and Mental Potential, Aptitude and Durability."""

    PPOT = "ppot"
    PAPT = "papt"
    PDUR = "pdur"
    MPOT = "mpot"
    MAPT = "mapt"
    MDUR = "mdur"


class Save(StrEnum):
    """Aptitude saves where finesse matters, and Durability where endurance does."""

    PAPT = "papt"
    PDUR = "pdur"
    MAPT = "mapt"
    MDUR = "mdur"


class Defense(StrEnum):
    PHYSICAL = "physical"
    MENTAL = "mental"


class Medium(StrEnum):
    """What a fighter moves through. Each also answers to the name of its speed."""

    LAND = "land"
    AIR = "air"
    WATER = "water"
    UNDERGROUND = "underground"
    FLY = "air"
    SWIM = "water"
    UNDERWATER = "water"
    BURROW = "underground"


class Where(StrEnum):
    """Where a fighter's item is."""

    HAND = "hand"
    BELT = "belt"
    PACK = "pack"
    GROUND = "ground"


class Weight(StrEnum):
    LIGHT = "light"
    MEDIUM = "medium"
    HEAVY = "heavy"


class Bonus(NamedTuple):
    physical: int
    mental: int


# fmt: off
PIECES = {
    #               head         body          extremities  shield
    Weight.LIGHT:  (Bonus(0, 2), Bonus(-1, 3), Bonus(0, 2), Bonus(1, 2)),
    Weight.MEDIUM: (Bonus(1, 1), Bonus(2, 2),  Bonus(1, 1), Bonus(2, 2)),
    Weight.HEAVY:  (Bonus(2, 0), Bonus(3, -1), Bonus(2, 0), Bonus(2, 1)),
}
# fmt: on

_Plain = Annotated[int, kit.Between(-20, 40)]


def _is_word(value: Any) -> bool:
    return isinstance(value, str) and bool(re.match(r"\s*[a-zA-Z]", value))


def _is_mapping(value: Any) -> bool:
    return hasattr(value, "keys") or str(value).lstrip().startswith("{")


@frozen(kw_only=True)
class Armor:
    """Written as a number, as one weight for a whole suit, or piece by piece."""

    plus: _Plain = 0
    head: Weight | None = None
    body: Weight | None = None
    extremities: Weight | None = None

    @classmethod
    def parse(cls, value: Any) -> Self:
        if _is_mapping(value):
            return kit.read_form(cls, value)
        if _is_word(value):
            weight = kit.read(Weight, value)
            return cls(head=weight, body=weight, extremities=weight)
        return cls(plus=kit.read(_Plain, value))

    def plain(self) -> int | dict[str, Any]:
        given = {name: value for name, value in attrs.asdict(self).items() if value}
        return given if self.head or self.body or self.extremities else self.plus

    @property
    def bonus(self) -> Bonus:
        worn = [PIECES[weight][at] for at, weight in enumerate((self.head, self.body, self.extremities)) if weight]
        return Bonus(self.plus + sum(piece.physical for piece in worn), sum(piece.mental for piece in worn))


@frozen(kw_only=True)
class Shield:
    """Written as a number or as a weight."""

    plus: int = 0
    weight: Weight | None = None

    @classmethod
    def parse(cls, value: Any) -> Self:
        return cls(weight=kit.read(Weight, value)) if _is_word(value) else cls(plus=kit.read(_Plain, value))

    def plain(self) -> int | str:
        return self.weight.value if self.weight else self.plus

    @property
    def bonus(self) -> Bonus:
        return PIECES[self.weight][-1] if self.weight else Bonus(self.plus, 0)


BASE_DEFENSE = 10
BASE_POWER_POINTS = 25
DEFAULT_LIFE = 10
FIGHTER_LIFE = (12, 6, 7, 6, 7)
FIGHTER_POWER_POINTS = (2, 4, 7, 10, 13)


class Class(StrEnum):
    FIGHTER = "fighter"


class Bow(StrEnum):
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"


FEET_PER_SQUARE = 5
BOW_FEET = {Bow.SMALL: 30, Bow.MEDIUM: 60, Bow.LARGE: 120}


@frozen(kw_only=True)
class Weapon:
    name: str
    damage: Notation
    range: Annotated[Squares, "In squares. A weapon that reaches no farther than 1 is a melee weapon."] = 0
    bow: Annotated[Bow | None, "The size of a bow or crossbow, in place of a range."] = None
    magical: bool = False
    defense: Defense = Defense.PHYSICAL

    @property
    def is_melee(self) -> bool:
        return self.reach == 1

    @property
    def is_bare(self) -> bool:
        return kit.fold(self.name) == UNARMED.name

    @property
    def reach(self) -> int:
        return self.range or (BOW_FEET[self.bow] // FEET_PER_SQUARE if self.bow else 1)


UNARMED = Weapon(name="unarmed", damage=Notation((Handful(1, 4),)))


class Rider(StrEnum):
    """What one of the sample powers does, besides any damage."""

    FIRE = "fire"
    WATER = "water"
    EARTH = "earth"
    BRACE = "brace"


SAMPLE_DAMAGE = Notation((Handful(1, 8),))


@frozen(kw_only=True)
class Power:
    """One that is named for a sample power, and gives no damage of its own, is that sample."""

    name: str
    cost: Annotated[int, Between(0, 1000), Alias("points"), Alias("pp")] = 1
    action: Slot = Slot.STANDARD
    damage: Notation | None = None
    rider: Rider | None = None
    condition: Affliction | None = None
    range: Squares = 6
    targets: Annotated[int, Between(1, 100)] = 1
    rounds: Annotated[Rounds, Alias("duration")] = 1
    magical: bool = True
    defense: Annotated[Defense, Alias("against"), Alias("vs")] = Defense.PHYSICAL
    area: Annotated[Squares | None, Alias("radius"), "A radius in squares. Those inside it make a save."] = None
    save: Save = Save.PAPT
    dc: Difficulty | None = None
    maintained: Annotated[bool, Alias("maintain"), Alias("ongoing")] = False
    ritual: Annotated[Rounds | None, "How many rounds it takes, as an extended action."] = None

    @classmethod
    def parse(cls, value: Any) -> Self:
        power = kit.read_form(cls, value if _is_mapping(value) else {"name": value})
        sample = Rider.__members__.get(kit.key(power.name).upper())
        if sample is None or power.damage or power.rider:
            return power
        return evolve(power, rider=sample, damage=None if sample is Rider.BRACE else SAMPLE_DAMAGE)

    @property
    def is_harmful(self) -> bool:
        return self.rider is not Rider.BRACE and bool(self.damage or self.condition or self.rider)


@frozen(kw_only=True)
class Speed:
    """In squares. A number alone is the land speed."""

    land: Squares = 6
    fly: Squares = 0
    swim: Squares = 0
    burrow: Squares = 0

    @classmethod
    def parse(cls, value: Any) -> Self:
        return kit.read_form(cls, value) if _is_mapping(value) else cls(land=kit.read(Squares, value))

    def plain(self) -> int | dict[str, int]:
        return attrs.asdict(self) if self.fly or self.swim or self.burrow else self.land

    def through(self, medium: Medium) -> int:
        speeds = {Medium.LAND: self.land, Medium.AIR: self.fly, Medium.WATER: self.swim}
        return speeds.get(medium, self.burrow)


@frozen(kw_only=True)
class Mount:
    name: str = "mount"
    speed: Speed


@frozen(kw_only=True)
class Sheet(kit.Sheet):
    ppot: Score = 0
    papt: Score = 0
    pdur: Score = 0
    mpot: Score = 0
    mapt: Score = 0
    mdur: Score = 0
    armor: Armor = attrs.Factory(Armor)
    shield: Shield = attrs.Factory(Shield)
    life: Annotated[int, Between(1, 1_000_000)] | None = None
    speed: Speed = attrs.Factory(Speed)
    hit_dice: Annotated[int, Between(1, 100), Alias("level")] = 1
    class_: Class | None = None
    power_points: Annotated[int, Between(0, 1_000_000), Alias("pp")] | None = None
    weapons: tuple[Weapon, ...] = ()
    powers: tuple[Power, ...] = ()
    items: Annotated[tuple[str, ...], "What is in the pack."] = ()
    mount: Mount | None = None
    physical_defense: _Override = None
    mental_defense: _Override = None
    point_limit: _Override = None

    def __attrs_post_init__(self) -> None:
        _distinct("weapons and items", [*(weapon.name for weapon in self.weapons), *self.items])
        _distinct("powers", [power.name for power in self.powers])
        if self.class_ and self.hit_dice > len(FIGHTER_LIFE) and None in (self.life, self.power_points):
            raise ValueError(f"the Fighter's table ends at {len(FIGHTER_LIFE)} Hit Dice; give life and power_points")

    def score(self, attribute: Attribute | Save) -> Term:
        return Term(attribute.value, getattr(self, attribute))

    def defense(self, which: Defense, options: "Options") -> tuple[Term, ...]:
        physical = which is Defense.PHYSICAL
        if (given := self.physical_defense if physical else self.mental_defense) is not None:
            return (Term("given-defense", given),)
        pair = (Attribute.PAPT, Attribute.PDUR) if physical else (Attribute.MAPT, Attribute.MDUR)
        terms = [Term(f"{which}-defense", BASE_DEFENSE), max(map(self.score, pair), key=lambda score: score.value)]
        for name, bonus in (("armor", self.armor.bonus), ("shield", self.shield.bonus)):
            terms.append(Term(name, bonus.physical if physical else bonus.mental if options.mental_armor else 0))
        return kit.nonzero(*terms)

    @property
    def limit(self) -> tuple[Term, ...]:
        """The Point Limit."""
        if self.point_limit is not None:
            return (Term("given-limit", self.point_limit),)
        return (Term("hit-dice", self.hit_dice), Term("limit-base", 1))

    @property
    def arms(self) -> tuple[Weapon, ...]:
        """The weapons, and bare hands, which come last unless they are on the sheet."""
        return self.weapons if any(weapon.is_bare for weapon in self.weapons) else (*self.weapons, UNARMED)

    @property
    def stowage(self) -> dict[str, Where]:
        """The first weapon starts in hand, the others on the belt, and items in the pack."""
        arms = {each.name: Where.BELT if at else Where.HAND for at, each in enumerate(self.weapons) if not each.is_bare}
        return arms | dict.fromkeys(self.items, Where.PACK)


def _distinct(what: str, names: Sequence[str]) -> None:
    if not all(names) or len({kit.fold(name) for name in names}) < len(names):
        raise ValueError(f"{what} each need a name of their own")


@frozen(kw_only=True)
class Options(kit.Options):
    mental_armor: Annotated[bool, "Armor and shields from the table add to Mental Defense too."] = False


def starting_pools(sheet: Sheet, options: Options) -> list[kit.Pool]:
    levels = sheet.hit_dice if sheet.class_ else 0
    life = sheet.life or sum(FIGHTER_LIFE[:levels]) or DEFAULT_LIFE
    points = sheet.power_points
    if points is None:
        points = BASE_POWER_POINTS + sum(FIGHTER_POWER_POINTS[:levels])
    return [kit.Pool(LIFE, life, life), kit.Pool(POWER_POINTS, points, points)]
