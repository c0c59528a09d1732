"""The character sheet, with its words, and the fight's options."""

import re
from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Any, ClassVar, Self

import attrs

from fightlog.engine import kit
from fightlog.engine.kit import Alias, Between, Handful, Mark, Notation, Term, Title, evolve, frozen
from fightlog.rulesets.weirlands import errata
from fightlog.rulesets.weirlands.powers.armor import Armor, Shield
from fightlog.rulesets.weirlands.powers.power import DamageType, Defense, Power, Save, Squares, is_mapping, written
from fightlog.rulesets.weirlands.powers.techniques import Technique, technique_named
from fightlog.rulesets.weirlands.powers.upgrades import Readings

Score = Annotated[int, Between(0, 20)]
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
_TYPES = {
    DamageType.SLASHING: "sword|axe|blade|scimitar|saber|sabre|scythe|sickle|glaive|halberd|claw|"
    "katana|cutlass|falchion|claymore|machete|hatchet|cleaver",
    DamageType.BLUDGEONING: "unarmed|fist|club|cudgel|mace|maul|hammer|staff|flail|sling|"
    "morning ?star|mallet|baton|bare hand|punch",
}
_HANDS = "unarmed (strike|attack)s?|(bare )?(fist|hand)s?|punch"


@frozen(kw_only=True)
class Weapon:
    name: str
    damage: Annotated[Notation, "Such as 1d8."]
    range: Annotated[Squares, "In squares. A weapon that reaches no farther than 1 is a melee weapon."] = 0
    bow: Annotated[Bow | None, "The size of a bow or crossbow, in place of a range."] = None
    magical: bool = False
    defense: Annotated[Defense, Title("Defense attacked")] = Defense.PHYSICAL
    type: Annotated[
        DamageType | None, Alias("damage_type"), Title("Damage type"), "By default, what its name suggests."
    ] = None

    def plain(self) -> dict[str, Any]:
        return written(self, unless_empty="type")

    @cached_property
    def damage_type(self) -> DamageType | None:
        name = kit.fold(self.name)
        return self.type or next((kind for kind, words in _TYPES.items() if re.search(rf"({words})s?\b", name)), None)

    @property
    def is_melee(self) -> bool:
        return self.reach == 1

    @cached_property
    def is_bare(self) -> bool:
        return kit.fold(self.name) == UNARMED.name

    @cached_property
    def reach(self) -> int:
        return self.range or (BOW_FEET[self.bow] // FEET_PER_SQUARE if self.bow else 1)


UNARMED = Weapon(name="unarmed", damage=Notation((Handful(1, 4),)))


@frozen(kw_only=True)
class _Speeds:
    land: Squares = 6
    fly: Squares = 0
    swim: Squares = 0
    burrow: Squares = 0


@frozen(kw_only=True)
class Speed(_Speeds):
    """In squares. A number alone is the land speed."""

    READS: ClassVar[Any] = Squares | _Speeds

    @classmethod
    def parse(cls, value: Any) -> Self:
        return kit.read_form(cls, value) if is_mapping(value) else cls(land=kit.read(Squares, value))

    def plain(self) -> int | dict[str, int]:
        return attrs.asdict(self) if self.fly or self.swim or self.burrow else self.land

    def __add__(self, change: int) -> Self:
        """To the land speed, and to each other speed that there is."""
        speeds = {name: speed for name, speed in attrs.asdict(self).items() if speed or name == "land"}
        return evolve(self, **{name: max(0, speed + change) for name, speed in speeds.items()})

    def through(self, medium: Medium) -> int:
        speeds = {Medium.LAND: self.land, Medium.AIR: self.fly, Medium.WATER: self.swim}
        return speeds.get(medium, self.burrow)


@frozen(kw_only=True)
class Mount:
    name: str = "mount"
    speed: Speed


@frozen(kw_only=True)
class Sheet(kit.Sheet):
    ppot: Annotated[Score, Title("Physical Potential"), Mark.MAIN] = 0
    papt: Annotated[Score, Title("Physical Aptitude"), Mark.MAIN] = 0
    pdur: Annotated[Score, Title("Physical Durability"), Mark.MAIN] = 0
    mpot: Annotated[Score, Title("Mental Potential"), Mark.MAIN] = 0
    mapt: Annotated[Score, Title("Mental Aptitude"), Mark.MAIN] = 0
    mdur: Annotated[Score, Title("Mental Durability"), Mark.MAIN] = 0
    armor: Armor = attrs.Factory(Armor)
    shield: Shield = attrs.Factory(Shield)
    life: Annotated[int | None, Between(1, 1_000_000), Mark.MAIN, "By default, by class, or else 10."] = None
    speed: Speed = attrs.Factory(Speed)
    hit_dice: Annotated[int, Between(1, 100), Alias("level")] = 1
    class_: Class | None = None
    power_points: Annotated[int, Between(0, 1_000_000), Alias("pp")] | None = None
    weapons: Annotated[tuple[Weapon, ...], Mark.MAIN, "The first is in hand."] = ()
    powers: Annotated[tuple[Power, ...], Mark.MAIN, "Fire, Water, Earth and Brace need only their names."] = ()
    items: Annotated[tuple[str, ...], "What is in the pack."] = ()
    mount: Mount | None = None
    physical_defense: _Override = None
    mental_defense: _Override = None
    point_limit: _Override = None
    techniques: Annotated[tuple[str, ...], Alias("feats"), "Such as Tidal Forces or Slashing Focus."] = ()
    readings: Annotated[Readings, Title("House numbers"), "Those that no source confirms."] = attrs.Factory(Readings)

    def __attrs_post_init__(self) -> None:
        _distinct("weapons and items", [*(weapon.name for weapon in self.weapons), *self.items])
        _distinct("powers", [power.name for power in self.powers])
        if self.class_ and self.hit_dice > len(FIGHTER_LIFE) and None in (self.life, self.power_points):
            raise ValueError(f"the Fighter's table ends at {len(FIGHTER_LIFE)} Hit Dice; give life and power_points")

    def knows(self, technique: Technique) -> bool:
        return technique in self._known

    @cached_property
    def _known(self) -> frozenset[Technique | None]:
        return frozenset(map(technique_named, self.techniques))

    def score(self, attribute: Attribute | Save) -> Term:
        return self._scores[attribute]

    @cached_property
    def _scores(self) -> Mapping[str, Term]:
        return {each.value: Term(each.value, getattr(self, each)) for each in Attribute}

    def defense(self, which: Defense, options: "Options") -> tuple[Term, ...]:
        return self._defenses[which, options.mental_armor]

    @cached_property
    def _defenses(self) -> Mapping[tuple[Defense, bool], tuple[Term, ...]]:
        return {(which, on): self._defense(which, mental_armor=on) for which in Defense for on in (False, True)}

    def _defense(self, which: Defense, *, mental_armor: bool) -> tuple[Term, ...]:
        physical = which is Defense.PHYSICAL
        if (given := self.physical_defense if physical else self.mental_defense) is not None:
            return (Term("given-defense", given),)
        pair = (Attribute.PAPT, Attribute.PDUR) if physical else (Attribute.MAPT, Attribute.MDUR)
        terms = [Term(f"{which}-defense", BASE_DEFENSE), max(map(self.score, pair), key=lambda score: score.value)]
        for name, bonus in (("armor", self.armor.bonus), ("shield", self.shield.bonus)):
            terms.append(Term(name, bonus.physical if physical else bonus.mental if mental_armor else 0))
        return kit.nonzero(*terms)

    @cached_property
    def limit(self) -> tuple[Term, ...]:
        """The Point Limit."""
        if self.point_limit is not None:
            return (Term("given-limit", self.point_limit),)
        return (Term("hit-dice", self.hit_dice), Term("limit-base", 1))

    @cached_property
    def arms(self) -> tuple[Weapon, ...]:
        """The weapons, and bare hands, which come last unless they are on the sheet."""
        return self.weapons if any(weapon.is_bare for weapon in self.weapons) else (*self.weapons, UNARMED)

    @cached_property
    def powers_by_name(self) -> Mapping[str, Power]:
        return {power.name: power for power in self.powers}

    @cached_property
    def attack_powers(self) -> tuple[Power, ...]:
        """Those that do harm and are no rituals."""
        return tuple(power for power in self.powers if power.is_harmful and not power.ritual)

    @cached_property
    def bare_hands(self) -> Weapon:
        """What Unarmed Focus strikes with. A sheet may also call it "fists" or "unarmed strike"."""
        named = [weapon for weapon in self.weapons if weapon.is_bare or re.fullmatch(_HANDS, kit.fold(weapon.name))]
        return max(named, key=lambda weapon: weapon.is_bare, default=UNARMED)

    @cached_property
    def stowage(self) -> Mapping[str, Where]:
        """The first weapon starts in hand, the others on the belt, and items in the pack."""
        arms = {each.name: Where.BELT if at else Where.HAND for at, each in enumerate(self.weapons) if not each.is_bare}
        return arms | dict.fromkeys(self.items, Where.PACK)


def settled(sheet: Sheet, version: int) -> Sheet:
    """A technique that is listed among the powers, by its name alone, is that technique."""
    strays = [each for each in sheet.powers if technique_named(each.name) and each == Power(name=each.name)]
    if not errata.TECHNIQUES_AMONG_POWERS.is_in(version) or not strays:
        return sheet
    powers = tuple(each for each in sheet.powers if each not in strays)
    return evolve(sheet, powers=powers, techniques=(*sheet.techniques, *(each.name for each in strays)))


def _distinct(what: str, names: Sequence[str]) -> None:
    if not all(names) or len({kit.fold(name) for name in names}) < len(names):
        raise ValueError(f"{what} each need a name of their own")


@frozen(kw_only=True)
class Options(kit.Options):
    mental_armor: Annotated[
        bool, Title("Armor guards the mind"), "Armor and shields from the table add to Mental Defense too."
    ] = False


def starting_pools(sheet: Sheet, options: Options) -> list[kit.Pool]:
    levels = sheet.hit_dice if sheet.class_ else 0
    life = sheet.life or sum(FIGHTER_LIFE[:levels]) or DEFAULT_LIFE
    points = sheet.power_points
    if points is None:
        points = BASE_POWER_POINTS + sum(FIGHTER_POWER_POINTS[:levels])
    return [kit.Pool(LIFE, life, life), kit.Pool(POWER_POINTS, points, points)]
