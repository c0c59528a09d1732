"""The game's own books on a fighter: holds, lasting effects, extra effort, hero points and a waiting attack."""

from collections.abc import Mapping
from enum import StrEnum

import attrs

from fightlog.engine import kit
from fightlog.engine.kit import frozen
from fightlog.rulesets.mm2e.powers.feats import Feat
from fightlog.rulesets.mm2e.powers.power import Effect, Sense, Trait


class Benefit(StrEnum):
    """What extra effort can buy."""

    STANDARD = "standard"
    MOVE = "move"
    CHECK = "check"
    POWER = "power"
    SPEED = "speed"
    STRENGTH = "strength"
    STUNT = "stunt"
    SAVE = "save"
    RETRY = "retry"
    TIRING = "tiring"
    """Not a benefit: the fatigue of a Tiring power, which arrives in the same way."""


class HeroUse(StrEnum):
    REROLL = "reroll"
    DODGE = "dodge"
    CANCEL_FATIGUE = "cancel-fatigue"
    SHAKE_OFF = "shake-off"
    STABILIZE = "stabilize"
    BORROW_FEAT = "borrow-feat"
    ULTIMATE_EFFORT = "ultimate-effort"
    SEIZE_INITIATIVE = "seize-initiative"
    INSPIRE = "inspire"
    LEADERSHIP = "leadership"


class Trigger(StrEnum):
    ATTACKS = "attacks"
    MOVES = "moves"
    COMBINED = "combined"


@frozen
class Hold:
    foe: str
    round: int
    power: str | None
    """The Move Object power that holds the foe, or None for limbs."""


@frozen
class Lasting:
    """An effect that is saved against each round. `dc` is None for a seat that may not know it."""

    effect: Effect
    by: str
    dc: int | None
    bonus: int


@frozen
class Twist:
    """Another effect for an attack, from a power stunt or a critical hit."""

    effect: Effect
    trait: Trait
    sense: Sense


@frozen
class Effort:
    benefit: Benefit
    power: str | None = None
    stunt: Twist | None = None


@frozen
class Waiting:
    """An attack that is paid for and waits for its trigger."""

    trigger: Trigger
    target: str
    power: str
    range: int | None
    lethal: bool
    spare: bool


@frozen
class Fog:
    """Where an Obscure lies: around a point or, without positions, on the fighters who are named."""

    power: str
    center: kit.Point | None
    radius: int
    names: tuple[str, ...]


@frozen
class Status(kit.Status):
    holds: tuple[Hold, ...] = ()
    lasting: tuple[Lasting, ...] = ()
    efforts: tuple[Effort, ...] = ()
    fatigue_due: int = 0
    hero_uses: Mapping[str, int] = attrs.Factory(dict)
    """The last round in which a hero point bought each benefit."""
    borrowed: Feat | None = None
    waiting: Waiting | None = None
    phased_in: int = 0
    """The last round with an attempt to escape by turning insubstantial."""
    switched: Mapping[str, bool] = attrs.Factory(dict)
    """The powers that have been turned on or off."""
    live: Mapping[str, str] = attrs.Factory(dict)
    """The slot that each array has been set to."""
    tallies: Mapping[str, int] = attrs.Factory(dict)
    """Counts, and the rounds in which things were last done, under names that the rules choose."""
    fog: Fog | None = None
