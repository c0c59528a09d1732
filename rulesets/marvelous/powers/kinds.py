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


MUSCLE_POWERED = (Kind.BLUNT, Kind.EDGED, Kind.THROWN_EDGED, Kind.THROWN_BLUNT)
ATTACKS = (*MUSCLE_POWERED, Kind.FIREARM, Kind.ARROW, Kind.ENERGY, Kind.FORCE)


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
}
CHECKS = {Result.SLAM: Check.SLAM, Result.STUN: Check.STUN, Result.KILL: Check.KILL}

CLOSE = (Kind.BLUNT, Kind.EDGED)
THROWN = (Kind.THROWN_BLUNT, Kind.THROWN_EDGED)
PROJECTILES = (*THROWN, Kind.ARROW, Kind.FIREARM)
BLOCKABLE = (Kind.BLUNT, Kind.THROWN_BLUNT, Kind.FORCE)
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
        if kind := Kind.__members__.get("_".join(words[start:])):
            return WHEN_THROWN.get(kind, kind) if "THROWING" in words else kind
    return None
