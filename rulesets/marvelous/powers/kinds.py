"""The kinds of weapon and power, the attack columns, and what each kind of attack is like."""

from enum import Enum, StrEnum

from fightlog.engine import kit


class Kind(StrEnum):
    """What a weapon or a power does. The further names let `club` or `Service Pistol` speak for themselves."""

    BLUNT = CLUB = HAMMER = STAFF = "blunt"
    EDGED = SHARP = KNIFE = SWORD = AXE = CLAWS = "edged"
    FIREARM = GUN = PISTOL = REVOLVER = RIFLE = "firearm"
    ARROW = BOW = CROSSBOW = "arrow"
    THROWN_EDGED = THROWN_SHARP = "thrown-edged"
    THROWN_BLUNT = "thrown-blunt"
    ENERGY = LASER = FIRE = ELECTRICITY = STUNGUN = STUN_GUN = "energy"
    FORCE = CONCUSSIVE = "force"

    RUNNING = "running"
    SWIMMING = "swimming"
    CLIMBING = "climbing"
    FLIGHT = FLYING = "flight"
    TELEPORTATION = TELEPORT = "teleportation"
    LEAPING = "leaping"

    BODY_ARMOR = "body-armor"
    FORCE_FIELD = "force-field"
    HEAT_RESISTANCE = "heat-resistance"
    COLD_RESISTANCE = "cold-resistance"
    WATER_BREATHING = "water-breathing"
    OTHER = "other"

    # These came with rules version 2.
    ENSNARING = "ensnaring"
    CORROSIVE = "corrosive"
    TELEKINESIS = "telekinesis"
    ENERGY_TOUCH = "energy-touch"
    HEALTH_DRAIN = "health-drain"
    BLINDING = "blinding"
    PARALYZING = "paralyzing"
    PSIONIC = MENTAL = "psionic"
    MIND_CONTROL = "mind-control"
    NULLIFYING = "nullifying"

    RESISTANCE = "resistance"
    INVULNERABILITY = "invulnerability"
    ABSORPTION = "absorption"
    REFLECTION = "reflection"
    MENTAL_DEFENSE = "mental-defense"
    REGENERATION = "regeneration"
    COMBAT_SENSE = "combat-sense"
    SENSE = "sense"
    EXTRA_ATTACKS = "extra-attacks"
    ELONGATION = "elongation"

    INVISIBILITY = "invisibility"
    PHASING = "phasing"
    GROWTH = "growth"
    HEALING = "healing"
    MANUAL = "manual"


FIRST_KINDS = (
    Kind.BLUNT,
    Kind.EDGED,
    Kind.FIREARM,
    Kind.ARROW,
    Kind.THROWN_EDGED,
    Kind.THROWN_BLUNT,
    Kind.ENERGY,
    Kind.FORCE,
    Kind.RUNNING,
    Kind.SWIMMING,
    Kind.CLIMBING,
    Kind.FLIGHT,
    Kind.TELEPORTATION,
    Kind.LEAPING,
    Kind.BODY_ARMOR,
    Kind.FORCE_FIELD,
    Kind.HEAT_RESISTANCE,
    Kind.COLD_RESISTANCE,
    Kind.WATER_BREATHING,
    Kind.OTHER,
)
"""Those of rules version 1."""

MUSCLE_POWERED = (Kind.BLUNT, Kind.EDGED, Kind.THROWN_EDGED, Kind.THROWN_BLUNT)
TOUCHES = (Kind.ENERGY_TOUCH, Kind.HEALTH_DRAIN, Kind.BLINDING, Kind.PARALYZING)
UNERRING = (Kind.PSIONIC, Kind.MIND_CONTROL, Kind.NULLIFYING)
"""These have no attack roll: the target resists."""
MISSILES = (Kind.FIREARM, Kind.ARROW, Kind.ENERGY, Kind.FORCE, Kind.ENSNARING, Kind.CORROSIVE, Kind.TELEKINESIS)
ATTACKS = (*MUSCLE_POWERED, *MISSILES, *TOUCHES, *UNERRING)
HARMLESS = (Kind.ENSNARING, Kind.BLINDING, Kind.PARALYZING, *UNERRING)
"""These attacks take no Health."""
ENERGETIC = (Kind.ENERGY, Kind.ENERGY_TOUCH)
GUARDS = (Kind.RESISTANCE, Kind.INVULNERABILITY, Kind.ABSORPTION, Kind.REFLECTION)
"""These serve against an element."""


class Check(StrEnum):
    """The resistance checks."""

    SLAM = "slam"
    STUN = "stun"
    KILL = "kill"


class Result(StrEnum):
    MISS = "miss"
    HIT = "hit"
    BULLSEYE = "bullseye"
    SLAM = "slam"
    STUN = "stun"
    KILL = "kill"


# fmt: off
class Column(Enum):
    #           white        green       yellow           red
    BLUNT =    (Result.MISS, Result.HIT, Result.SLAM,     Result.STUN)
    EDGED =    (Result.MISS, Result.HIT, Result.STUN,     Result.KILL)
    SHOOTING = (Result.MISS, Result.HIT, Result.BULLSEYE, Result.KILL)
    FORCE =    (Result.MISS, Result.HIT, Result.BULLSEYE, Result.STUN)
# fmt: on


COLUMNS = {
    Kind.BLUNT: Column.BLUNT,
    Kind.EDGED: Column.EDGED,
    Kind.FIREARM: Column.SHOOTING,
    Kind.ARROW: Column.SHOOTING,
    Kind.THROWN_EDGED: Column.SHOOTING,
    Kind.ENERGY: Column.SHOOTING,
    Kind.THROWN_BLUNT: Column.FORCE,
    Kind.FORCE: Column.FORCE,
    Kind.TELEKINESIS: Column.FORCE,
    Kind.CORROSIVE: Column.SHOOTING,
    Kind.ENERGY_TOUCH: Column.SHOOTING,
}
CHECKS = {Result.SLAM: Check.SLAM, Result.STUN: Check.STUN, Result.KILL: Check.KILL}

CLOSE = (Kind.BLUNT, Kind.EDGED, *TOUCHES)
THROWN = (Kind.THROWN_BLUNT, Kind.THROWN_EDGED)
PROJECTILES = (*THROWN, Kind.ARROW, Kind.FIREARM)
BLOCKABLE = (Kind.BLUNT, Kind.THROWN_BLUNT, Kind.FORCE, Kind.TELEKINESIS)
SWEEPING = (*BLOCKABLE, Kind.ENERGY)
"""These can be made on several foes at once."""
BLUDGEONS = (Kind.BLUNT, Kind.THROWN_BLUNT)
"""These need Strength to match the target's Endurance before they slam or stun."""
DEADLY = (Kind.EDGED, Kind.THROWN_EDGED, Kind.ARROW, Kind.FIREARM)
"""From these a Threat is as bad as a Mortal, unless the sheet says otherwise."""

WHEN_THROWN = {Kind.BLUNT: Kind.THROWN_BLUNT, Kind.EDGED: Kind.THROWN_EDGED}


_EMITTERS = ("BLAST", "BOLT", "BEAM", "RAY", "GUN", "PISTOL", "RIFLE", "CANNON")


def kind_in(name: str) -> Kind | None:
    """What the end of a name says. A `Laser Pistol` is no firearm, and a `Throwing Axe` is thrown."""
    words = kit.key(name).upper().split("_")
    source = Kind.__members__.get(words[-2]) if len(words) > 1 else None
    if words[-1] in _EMITTERS and source in (Kind.ENERGY, Kind.FORCE):
        return source
    for start in range(len(words)):
        if (kind := Kind.__members__.get("_".join(words[start:]))) and kind in FIRST_KINDS:
            return WHEN_THROWN.get(kind, kind) if "THROWING" in words else kind
    return None
