"""Powers and weapons."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Annotated

import attrs

from fightlog.engine import kit
from fightlog.engine.kit import Title, frozen

Rank = Annotated[int, kit.Between(0, 100)]
Bonus = Annotated[int, kit.Between(-20, 100)]
MOST_FEET = 10_000_000
Feet = Annotated[int, kit.Between(0, MOST_FEET)]


class Effect(StrEnum):
    DAMAGE = "damage"
    STUN = "stun"
    NAUSEATE = "nauseate"
    DAZZLE = "dazzle"
    DRAIN = "drain"
    MOVE_OBJECT = "move-object"
    SUPER_STRENGTH = "super-strength"
    ELONGATION = "elongation"
    ADDITIONAL_LIMBS = "additional-limbs"
    INSUBSTANTIAL = "insubstantial"
    TELEPORT = "teleport"
    OTHER = "other"
    """The GM rules on it."""
    SNARE = "snare"
    PARALYZE = "paralyze"
    CONFUSE = "confuse"
    MIND_CONTROL = "mind-control"
    FEAR = "fear"
    FATIGUE = "fatigue"
    NULLIFY = "nullify"
    TRIP = "trip"
    HEALING = "healing"
    REGENERATION = "regeneration"
    IMMUNITY = "immunity"
    PROTECTION = "protection"
    SHIELD = "shield"
    MIND_SHIELD = "mind-shield"
    DEFLECT = "deflect"
    CONCEALMENT = "concealment"
    OBSCURE = "obscure"
    SUPER_SENSES = "super-senses"
    FLIGHT = "flight"
    SPEED = "speed"
    SUPER_SPEED = "super-speed"
    LEAPING = "leaping"
    ENHANCED = "enhanced"
    GROWTH = "growth"
    SHRINKING = "shrinking"
    DENSITY = "density"
    IMMOVABLE = "immovable"
    ARRAY = "array"
    DEVICE = "device"
    UTILITY = "utility"
    """It has no use in a fight."""


class Range(StrEnum):
    MELEE = "melee"
    TOUCH = "melee"
    RANGED = "ranged"
    THROWN = "thrown"
    PERCEPTION = "perception"


class Trait(StrEnum):
    """What Drain can lower."""

    STRENGTH = "strength"
    STR = "strength"
    DEXTERITY = "dexterity"
    DEX = "dexterity"
    CONSTITUTION = "constitution"
    CON = "constitution"
    ATTACK = "attack"
    DEFENSE = "defense"
    TOUGHNESS = "toughness"
    FORTITUDE = "fortitude"
    REFLEX = "reflex"
    WILL = "will"


ABILITIES = (Trait.STRENGTH, Trait.DEXTERITY, Trait.CONSTITUTION)


class Sense(StrEnum):
    SIGHT = "sight"
    VISUAL = "sight"
    HEARING = "hearing"
    AUDITORY = "hearing"


class Shape(StrEnum):
    BURST = "burst"
    CLOUD = "cloud"
    CONE = "cone"
    LINE = "line"
    CYLINDER = "cylinder"
    EXPLOSION = "explosion"
    SHAPEABLE = "shapeable"


class Duration(StrEnum):
    INSTANT = "instant"
    CONCENTRATION = "concentration"
    SUSTAINED = "sustained"
    CONTINUOUS = "continuous"
    PERMANENT = "permanent"


class Takes(StrEnum):
    FULL = "full"
    STANDARD = "standard"
    MOVE = "move"
    FREE = "free"


SAVING_THROWS = (Trait.TOUGHNESS, Trait.FORTITUDE, Trait.REFLEX, Trait.WILL)
SAVES = {
    Effect.DAMAGE: Trait.TOUGHNESS,
    Effect.STUN: Trait.FORTITUDE,
    Effect.NAUSEATE: Trait.FORTITUDE,
    Effect.DAZZLE: Trait.REFLEX,
    Effect.DRAIN: Trait.FORTITUDE,
    Effect.SNARE: Trait.REFLEX,
    Effect.PARALYZE: Trait.WILL,
    Effect.CONFUSE: Trait.WILL,
    Effect.FEAR: Trait.WILL,
    Effect.FATIGUE: Trait.FORTITUDE,
    Effect.MIND_CONTROL: Trait.WILL,
    Effect.NULLIFY: Trait.WILL,
    Effect.TRIP: Trait.REFLEX,
}
ATTACKS = tuple(SAVES)
BASIC_ATTACKS = (
    Effect.DAMAGE,
    Effect.STUN,
    Effect.NAUSEATE,
    Effect.DAZZLE,
    Effect.DRAIN,
)
"""All that rules version 1 has."""
OPPOSED = (Effect.MIND_CONTROL, Effect.NULLIFY, Effect.TRIP)
"""These have no DC: the user makes a power check."""
SUSTAINED = (Effect.SHIELD, Effect.CONCEALMENT, Effect.OBSCURE, Effect.FLIGHT, Effect.INSUBSTANTIAL)
STARTS_OFF = (Effect.CONCEALMENT, Effect.INSUBSTANTIAL, Effect.OBSCURE)
REGENERATES = {"bruised": 3, "unconscious": 3, "injured": 6, "staggered": 6, "disabled": 8, "recovery": 9}
"""What Regeneration's ranks can go to, and how many make it free each round; or, for the check, sure."""


@frozen(kw_only=True)
class Power:
    name: str
    effect: Effect
    rank: Rank
    range: Annotated[Range, kit.Mark.MAIN] = Range.MELEE
    attack: Annotated[Bonus, Title("Own attack bonus")] | None = None
    """The whole attack bonus with it, where that is not the sheet's."""
    increment: Annotated[int, kit.Between(1, MOST_FEET), Title("Range increment")] | None = None
    mighty: Annotated[bool, Title("Adds Strength")] = False
    penetrating: Rank = 0
    lethal: bool = False
    weapon: Annotated[bool, Title("Held weapon")] = False
    """It is held in the hand, and can be dropped."""
    mental: bool = False
    trait: Annotated[Trait, Title("Trait drained or enhanced")] = Trait.STRENGTH
    sense: Annotated[Sense, Title("Sense affected")] = Sense.SIGHT
    save: Annotated[Trait, kit.Alias("alternate_save"), Title("Alternate save")] | None = None
    area: Shape | None = None
    targeted: Annotated[bool, Title("Targeted area")] = False
    selective: bool = False
    progression: Rank = 0
    feet: Annotated[Feet, Title("Feet of area or move")] | None = None
    """The size of its area, or the length of its move, in place of what the rank gives."""
    autofire: Annotated[int, kit.Between(0, 3)] = 0
    accurate: Rank = 0
    """On a sense, any rank means that it can aim attacks."""
    improved_critical: Rank = 0
    improved_range: Rank = 0
    extended_reach: Rank = 0
    mighty_ranks: Annotated[Rank, Title("Most Strength added")] | None = None
    """The most Strength that it adds."""
    affects_insubstantial: Rank = 0
    action: Annotated[Takes, Title("Action to use")] | None = None
    duration: Duration | None = None
    active: Annotated[bool, Title("Starts on")] | None = None
    """Whether it is on as the fight starts."""
    distracting: bool = False
    tiring: bool = False
    unreliable: bool = False
    uses: Annotated[Rank, Title("Uses in a fight")] | None = None
    aura: bool = False
    rapid_attack: bool = True
    """Super-Speed has it unless the sheet says otherwise."""
    turnabout: bool = False
    impervious: Rank = 0
    """How much of the sheet's Impervious goes when it does."""
    against: Annotated[tuple[str, ...], Title("Works against")] = ()
    limited: Annotated[bool, Title("Half immunity")] = False
    allot: Annotated[Mapping[str, Rank], Title("Regeneration ranks by harm")] = attrs.field(factory=dict, hash=False)
    descriptors: Annotated[tuple[str, ...], kit.Alias("descriptor")] = ()
    array: Annotated[str, Title("In the array")] | None = None
    slot: Annotated[str, Title("Array slot")] | None = None
    device: Annotated[str, Title("In the device")] | None = None
    linked: Annotated[str, Title("Linked to")] | None = None
    """The attack that it goes off with."""
    manual: Annotated[tuple[str, ...], Title("Modifiers left to the GM")] = ()
    """Its modifiers that are left to the GM."""

    def __attrs_post_init__(self) -> None:
        if self.save not in (None, *SAVING_THROWS):
            raise ValueError(f"a save is {kit.listing(SAVING_THROWS)}")
        for name in self.allot:
            if name not in REGENERATES:
                raise ValueError(f"Regeneration has no ranks for {name!r:.40}{kit.suggest(name, REGENERATES)}")

    @property
    def resisted_by(self) -> Trait:
        return self.save or SAVES[self.effect]

    @property
    def needs_upkeep(self) -> bool:
        if self.duration is None:
            return self.effect in SUSTAINED
        return self.duration in (Duration.SUSTAINED, Duration.CONCENTRATION) and (self.aura or self.effect not in SAVES)

    @property
    def starts_on(self) -> bool:
        if self.active is None:
            return self.effect not in STARTS_OFF or self.duration is Duration.PERMANENT
        return self.active

    @property
    def slot_name(self) -> str:
        return self.slot or self.linked or self.name

    @property
    def physical(self) -> bool:
        """Without a descriptor that says, muscle and weapons are physical, and all else is energy."""
        if {"physical", "energy"} & set(self.descriptors):
            return "physical" in self.descriptors
        return self.resisted_by is not Trait.WILL and (self.mighty or (self.weapon and not self.device))

    @property
    def melee(self) -> bool:
        return self.range is Range.MELEE

    @property
    def needs_hands(self) -> bool:
        return self.weapon or self.range in (Range.MELEE, Range.THROWN)

    @property
    def unarmed(self) -> bool:
        return kit.fold(self.name) == "unarmed"

    def __str__(self) -> str:
        return self.name


UNARMED = Power(name="unarmed", effect=Effect.DAMAGE, rank=0, mighty=True)
IMPROVISED = Power(name="improvised", effect=Effect.DAMAGE, rank=0, mighty=True, range=Range.THROWN, increment=10)


def by_key(powers: Iterable[Power]) -> Mapping[str, Power]:
    """Of two with one name, the first counts."""
    named: dict[str, Power] = {}
    for power in powers:
        named.setdefault(kit.key(power.name), power)
    return named


def step(count: int) -> int:
    """That many steps along 1, 2, 5, 10, 25, 50, 100, 250..."""
    if count < 2:
        return count + 1
    tens, place = divmod(min(count, 20) - 2, 3)
    return int((5, 10, 25)[place] * 10**tens)


def grants(power: Power) -> Mapping[str, int]:
    """What the power has put into the sheet's totals."""
    rank = power.rank
    match power.effect:
        case Effect.PROTECTION:
            return {Trait.TOUGHNESS: rank, "impervious": power.impervious}
        case Effect.SHIELD:
            return {Trait.DEFENSE: rank, "dodge": rank}
        case Effect.ENHANCED:
            return {power.trait: rank, "impervious": power.impervious}
        case Effect.GROWTH:
            return {Trait.STRENGTH: 2 * rank, Trait.CONSTITUTION: rank}
        case Effect.SHRINKING:
            return {Trait.STRENGTH: -rank, Trait.TOUGHNESS: -(rank // 4)}
        case Effect.DENSITY:
            return {Trait.STRENGTH: 2 * rank, Trait.TOUGHNESS: rank // 2, "impervious": rank // 2}
    return {}
