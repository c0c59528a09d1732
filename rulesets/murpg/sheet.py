"""The character sheet and the fight's options."""

import re
from collections.abc import Mapping
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any, Self

import attrs

from fightlog.engine import kit
from fightlog.engine.kit import Alias, Between, Op, Term, frozen

Rank = Annotated[int, Between(0, 20)]
Score = Annotated[int, Between(-20, 20)]
"""An ability. The GM may drain one below zero."""
Pounds = Annotated[Fraction | None, Between(0, 10_000), Alias("lbs"), Alias("weight")]

GRAPPLING_ART = re.compile(r"aikido|grappl|j[iu]+_?j[iu]tsu|judo|sambo|sumo|wrestl")
"""Found anywhere in a specialty, so that Greco-Roman wrestling is one too."""


class Ability(StrEnum):
    INTELLIGENCE = "intelligence"
    STRENGTH = "strength"
    AGILITY = "agility"
    SPEED = "speed"
    DURABILITY = "durability"


class EnergySource(StrEnum):
    DURABILITY = "durability"
    INTELLIGENCE = "intelligence"


class OrderBy(StrEnum):
    AGILITY = "agility"
    SPEED = "speed"


class Cancels(StrEnum):
    """What Toughness can be bought to cancel."""

    ARMOR_PENETRATION = "armor-penetration"
    AP = ARMOR_PENETRATION
    DOUBLE_DAMAGE = "double-damage"


class Material(StrEnum):
    STEEL = "steel"
    ADAMANTIUM = "adamantium"


class Trait(StrEnum):
    """Powers that the rules know by name. They work by themselves, and are no attack."""

    STRETCHING = "stretching"
    ADAMANTIUM_SKELETON = "adamantium_skeleton"
    NON_BREATHING = "non_breathing"
    NO_BREATHING = DOES_NOT_BREATHE = SELF_CONTAINED_LIFEFORM = NON_BREATHING
    TARGETING = "targeting"


_TRAITS = {kit.key(name): trait for name, trait in Trait.__members__.items()}


@frozen(kw_only=True)
class Gear:
    """What weapons and powers have in common."""

    name: str
    multiplier: Annotated[int, Between(1, 3), Alias("damage_multiplier")] = 1
    armor_penetration: Annotated[bool, Alias("ap"), Alias("armor_piercing")] = False
    stun: bool = False
    ranged: bool | None = None
    """Left out, it serves both in close combat and at range."""
    range: Annotated[int | None, Between(0, 1000)] = None

    @property
    def strikes(self) -> bool:
        return self.ranged is not True

    @property
    def shoots(self) -> bool:
        return self.ranged is not False


def _spelled_out(value: Any, number: str) -> Any:
    """A sheet may list "Sai +2" or "Stretching 6" in place of a mapping."""
    if not isinstance(value, str) or value.lstrip().startswith("{"):
        return value
    found = re.fullmatch(r"(.*\S) \+?([0-9]+)", value.strip())
    return {"name": found[1], number: found[2]} if found else {"name": value}


@frozen(kw_only=True)
class Weapon(Gear):
    bonus: Annotated[Rank, Alias("modifier")] = 0
    thrown: bool = False
    material: Material | None = None
    hardness: Annotated[int | None, Between(0, 20)] = None
    resistance: Annotated[int, Between(1, 100)] = 2
    mechanism: bool | None = None
    """Whether mere damage stops it. Left out, that holds of whatever shoots and is not thrown."""
    pounds: Pounds = None
    edged: Annotated[bool, Alias("pointed")] = False
    aerodynamic: Annotated[bool, Alias("balanced")] = False

    @classmethod
    def parse(cls, value: Any) -> Self:
        return kit.read_form(cls, _spelled_out(value, "bonus"))

    @property
    def strikes(self) -> bool:
        return self.thrown or self.ranged is not True

    @property
    def shoots(self) -> bool:
        return self.thrown or self.ranged is not False


@frozen(kw_only=True)
class Power(Gear):
    rank: Annotated[Rank, Alias("action_number")] = 0
    ability: Annotated[Ability | None, Alias("ability_bonus")] = None

    @classmethod
    def parse(cls, value: Any) -> Self:
        return kit.read_form(cls, _spelled_out(value, "rank"))

    @property
    def offensive(self) -> bool:
        """Whether the sheet says anything of it that only an attack has."""
        return bool(self.ranged or self.range or self.multiplier > 1 or self.armor_penetration or self.stun)


@frozen(kw_only=True)
class Sheet(kit.Sheet):
    intelligence: Score = 2
    strength: Score = 2
    agility: Score = 2
    speed: Score = 2
    durability: Score = 2
    close_combat: Rank = 0
    close_combat_bonus: Ability | None = None
    bonus_with_weapons: bool = False
    ranged_combat: Rank = 0
    actions: Mapping[str, Rank] = attrs.Factory(dict)
    toughness: Rank = 0
    toughness_cancels: tuple[Cancels, ...] = ()
    armor: Rank = 0
    reflexive_dodge: Rank = 0
    order_by: Annotated[OrderBy, Alias("orders_by"), Alias("action_order")] = OrderBy.AGILITY
    initiative: Annotated[int | None, Between(-100, 100), "Stands for Agility or Speed in the order."] = None
    energy_from: Annotated[EnergySource, Alias("energy_source")] = EnergySource.DURABILITY
    regeneration: Annotated[int | None, Between(0, 100), Alias("recovery")] = None
    healing_factor: Annotated[int, Between(1, 1000)] = 1
    specialties: tuple[str, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    powers: tuple[Power, ...] = ()

    def __attrs_post_init__(self) -> None:
        names = [kit.fold(gear.name) for gear in (*self.weapons, *self.powers)]
        if not all(names) or len(set(names)) < len(names):
            raise ValueError("give each weapon and power a name of its own")

    def score(self, ability: Ability | None) -> int:
        return max(0, getattr(self, ability)) if ability else 0

    @cached_property
    def quickness(self) -> int:
        """What sets the fighter's place in the order."""
        if self.initiative is not None:
            return self.initiative
        return self.speed if self.order_by is OrderBy.SPEED else self.agility

    @cached_property
    def grappler(self) -> bool:
        return any(GRAPPLING_ART.search(kit.key(name)) for name in self.specialties)

    @cached_property
    def attack_powers(self) -> tuple[Power, ...]:
        return tuple(power for power in self.powers if kit.key(power.name) not in _TRAITS)

    @cached_property
    def arsenal(self) -> tuple[Gear, ...]:
        """What can be named in an attack."""
        return (*self.weapons, *self.attack_powers)

    @cached_property
    def default_shot(self) -> Gear | None:
        """What shoots best. Flight 3 is a power too, so a plain one must do as well as Ranged Combat would."""
        powers = [power for power in self.attack_powers if power.offensive or power.rank >= max(1, self.ranged_combat)]
        choices = [gear for gear in (*(self.weapons if self.ranged_combat else ()), *powers) if gear.shoots]
        return next((gear for gear in choices if gear.ranged), choices[0] if choices else None)

    @cached_property
    def protection(self) -> tuple[Term, ...]:
        """The defense that only lessens damage."""
        return kit.nonzero(Term("toughness", self.toughness), Term("armor", self.armor))

    def gear(self, name: str) -> Gear | None:
        return next((gear for gear in (*self.weapons, *self.powers) if kit.fold(gear.name) == kit.fold(name)), None)

    def specializes_in(self, name: str) -> bool:
        return kit.key(name) in map(kit.key, self.specialties)

    def trait(self, trait: Trait) -> Power | None:
        return next((power for power in self.powers if _TRAITS.get(kit.key(power.name)) is trait), None)

    def energy_cap(self, health: int) -> tuple[Term, ...]:
        if self.energy_from is EnergySource.INTELLIGENCE:
            return (Term("intelligence", self.score(Ability.INTELLIGENCE)), Term("per-intelligence", 2, Op.TIMES))
        return (Term("white-stones", max(0, health)), Term("per-white", 3, Op.TIMES))

    def recovery(self, health: int) -> Term:
        if health <= 0:
            return Term("white-stones", 0)
        if self.regeneration is not None:
            return Term("regeneration", self.regeneration)
        return self.energy_cap(health)[0]


class Changes(StrEnum):
    """When a fighter is asked whether to change an action that is about to resolve."""

    NEVER = "never"
    SPOILED = "spoiled"
    ALWAYS = "always"


@frozen(kw_only=True)
class Options(kit.Options):
    stones_per_white: Annotated[int, Between(1, 10), Alias("damage_divisor"), Alias("divisor")] = 3
    modifiers: bool = True
    changes: Changes = Changes.SPOILED
    knockouts: bool = False
