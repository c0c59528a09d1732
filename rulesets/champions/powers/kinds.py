"""What a power can be: each kind, how it is used, and what it costs."""

from enum import Enum, StrEnum, auto

from fightlog.engine.kit import frozen, key


class Kind(StrEnum):
    BLAST = "blast"
    ENTANGLE = "entangle"
    FLASH = "flash"
    EGO_ATTACK = "ego-attack"
    DRAIN = "drain"
    TRANSFER = "transfer"
    MIND_CONTROL = "mind-control"
    MENTAL_ILLUSIONS = "mental-illusions"
    TELEPATHY = "telepathy"
    MIND_SCAN = "mind-scan"
    TELEKINESIS = "telekinesis"
    DARKNESS = "darkness"
    HEALING = "healing"
    AID = "aid"
    STRIKE = "strike"
    GRAB = "grab"
    DISARM = "disarm"
    BLOCK = "block"
    DODGE = "dodge"
    ESCAPE = "escape"
    FORCE_FIELD = "force-field"
    FORCE_WALL = "force-wall"
    DESOLIDIFICATION = "desolidification"
    INVISIBILITY = "invisibility"
    BOOST = "boost"
    ARMOR = "armor"
    COMBAT_LUCK = "combat-luck"
    DAMAGE_REDUCTION = "damage-reduction"
    MENTAL_DEFENSE = "mental-defense"
    POWER_DEFENSE = "power-defense"
    FLASH_DEFENSE = "flash-defense"
    KNOCKBACK_RESISTANCE = "knockback-resistance"
    LACK_OF_WEAKNESS = "lack-of-weakness"
    REGENERATION = "regeneration"
    STRETCHING = "stretching"
    MISSILE_DEFLECTION = "missile-deflection"
    COMBAT_LEVELS = "combat-levels"
    VULNERABILITY = "vulnerability"
    RUNNING = "running"
    FLIGHT = "flight"
    LEAPING = "leaping"
    SWINGING = "swinging"
    GLIDING = "gliding"
    TELEPORTATION = "teleportation"
    ACROBATICS = "acrobatics"
    BREAKFALL = "breakfall"
    CONTORTIONIST = "contortionist"
    TEAMWORK = "teamwork"
    PARAMEDICS = "paramedics"
    DANGER_SENSE = "danger-sense"
    FIND_WEAKNESS = "find-weakness"
    MULTIPOWER = "multipower"
    DEVICE = "device"
    END_RESERVE = "end-reserve"
    MANUAL = "manual"
    NONCOMBAT = "noncombat"


class Use(Enum):
    ATTACK = auto()
    HELP = auto()
    MANEUVER = auto()
    CONSTANT = auto()
    """It is kept up, and drops when its user cannot."""
    PASSIVE = auto()
    MOVEMENT = auto()
    SKILL = auto()
    OTHER = auto()


@frozen
class Row:
    use: Use
    points: int = 0
    """For each die, or else each unit of `amount`."""
    dice: bool = False
    ranged: bool = False
    mental: bool = False
    needs_amount: bool = False
    based_on: str = ""
    """The characteristic of a skill. Without one, its roll is 11 or less."""
    aliases: str = ""


_MIND = Row(Use.ATTACK, 5, dice=True, ranged=True, mental=True)
_RATED = Row(Use.PASSIVE, 1, needs_amount=True)
_MANEUVER, _OTHER, _AGILE = Row(Use.MANEUVER), Row(Use.OTHER), Row(Use.SKILL, based_on="dex")

KINDS = {
    Kind.BLAST: Row(Use.ATTACK, 5, dice=True, ranged=True, aliases="energy_blast attack damage"),
    Kind.ENTANGLE: Row(Use.ATTACK, 5, dice=True, ranged=True),
    Kind.FLASH: Row(Use.ATTACK, 5, dice=True, ranged=True),
    Kind.EGO_ATTACK: Row(Use.ATTACK, 10, dice=True, ranged=True, mental=True, aliases="mental_blast ego_blast"),
    Kind.DRAIN: Row(Use.ATTACK, 10, dice=True, aliases="power_drain"),
    Kind.TRANSFER: Row(Use.ATTACK, 15, dice=True, aliases="power_transfer"),
    Kind.MIND_CONTROL: _MIND,
    Kind.MENTAL_ILLUSIONS: _MIND,
    Kind.TELEPATHY: _MIND,
    Kind.MIND_SCAN: _MIND,
    Kind.TELEKINESIS: Row(Use.ATTACK, ranged=True, needs_amount=True),
    Kind.DARKNESS: Row(Use.ATTACK, 10, ranged=True, needs_amount=True),
    Kind.HEALING: Row(Use.HELP, 10, dice=True, aliases="heal"),
    Kind.AID: Row(Use.HELP, 10, dice=True),
    **dict.fromkeys((Kind.STRIKE, Kind.GRAB, Kind.DISARM, Kind.BLOCK, Kind.DODGE, Kind.ESCAPE), _MANEUVER),
    Kind.FORCE_FIELD: Row(Use.CONSTANT, 1, aliases="forcefield"),
    Kind.FORCE_WALL: Row(Use.CONSTANT, aliases="barrier"),
    Kind.DESOLIDIFICATION: Row(Use.CONSTANT, 40, aliases="desolid"),
    Kind.INVISIBILITY: Row(Use.CONSTANT, 20),
    Kind.BOOST: Row(Use.PASSIVE, needs_amount=True),
    Kind.ARMOR: Row(Use.PASSIVE, aliases="resistant_protection"),
    Kind.COMBAT_LUCK: Row(Use.PASSIVE, 6),
    Kind.DAMAGE_REDUCTION: Row(Use.PASSIVE, needs_amount=True),
    Kind.MENTAL_DEFENSE: Row(Use.PASSIVE, 1, needs_amount=True, aliases="ego_defense"),
    Kind.POWER_DEFENSE: _RATED,
    Kind.FLASH_DEFENSE: _RATED,
    Kind.KNOCKBACK_RESISTANCE: Row(Use.PASSIVE, 2, needs_amount=True),
    Kind.LACK_OF_WEAKNESS: _RATED,
    Kind.REGENERATION: Row(Use.PASSIVE, 10, needs_amount=True),
    Kind.STRETCHING: Row(Use.PASSIVE, 5, needs_amount=True, aliases="elongation"),
    Kind.MISSILE_DEFLECTION: Row(Use.PASSIVE, aliases="deflection"),
    Kind.COMBAT_LEVELS: Row(Use.PASSIVE, needs_amount=True, aliases="levels skill_levels"),
    Kind.VULNERABILITY: Row(Use.PASSIVE, needs_amount=True),
    Kind.RUNNING: Row(Use.MOVEMENT, 2, needs_amount=True),
    Kind.FLIGHT: Row(Use.MOVEMENT, 2, needs_amount=True),
    Kind.LEAPING: Row(Use.MOVEMENT, 1, aliases="superleap leap"),
    Kind.SWINGING: Row(Use.MOVEMENT, 1, needs_amount=True),
    Kind.GLIDING: Row(Use.MOVEMENT, 1, needs_amount=True),
    Kind.TELEPORTATION: Row(Use.MOVEMENT, 2, needs_amount=True, aliases="teleport"),
    **dict.fromkeys((Kind.ACROBATICS, Kind.BREAKFALL, Kind.CONTORTIONIST, Kind.TEAMWORK), _AGILE),
    Kind.PARAMEDICS: Row(Use.SKILL, based_on="int", aliases="paramedic"),
    Kind.DANGER_SENSE: Row(Use.SKILL),
    Kind.FIND_WEAKNESS: Row(Use.SKILL),
    Kind.MULTIPOWER: Row(Use.OTHER, 1, needs_amount=True),
    Kind.DEVICE: Row(Use.OTHER, aliases="elemental_control"),
    Kind.END_RESERVE: Row(Use.OTHER, needs_amount=True, aliases="endurance_reserve"),
    Kind.MANUAL: _OTHER,
    Kind.NONCOMBAT: _OTHER,
}
BY_WORD = {word: kind for kind, row in KINDS.items() for word in (key(kind), *row.aliases.split())}

SHIELDS = (Kind.FORCE_FIELD, Kind.FORCE_WALL, Kind.ARMOR)
"""Those that are rated in PD and ED."""

STAT_COSTS = {
    **dict.fromkeys(("str", "int", "pre", "pd", "ed", "stun"), 2),
    **dict.fromkeys(("con", "body", "ego", "rec", "running", "flight"), 4),
    "dex": 6,
    "spd": 20,
    "end": 1,
    "com": 1,
    "ocv": 10,
    "dcv": 10,
}
"""What a point of each costs, in half points."""


def kind_named(name: str) -> tuple[Kind | None, str]:
    """The kind that a name such as Entangle or DEX Drain stands for, and the characteristic in it."""
    if kind := BY_WORD.get(key(name)):
        return kind, ""
    words = key(name).split("_")
    stat = next((word for word in words if word in STAT_COSTS), "")
    kind = BY_WORD.get("_".join(word for word in words if word != stat))
    return (kind, stat) if kind in (Kind.DRAIN, Kind.TRANSFER, Kind.AID, Kind.HEALING) else (None, "")
