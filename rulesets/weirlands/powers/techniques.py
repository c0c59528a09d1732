"""The techniques that a sheet may list, and their figures."""

from enum import StrEnum

from fightlog.engine import kit
from fightlog.engine.kit import evolve
from fightlog.rulesets.weirlands.powers.power import Power


class Technique(StrEnum):
    LINGERING_FLAMES = "lingering_flames"
    UNCONTROLLED_BURN = "uncontrolled_burn"
    TIDAL_FORCES = "tidal_forces"
    MALLEABILITY = "malleability"
    CLINGING_SOD = "clinging_sod"
    BLUDGEONING_FOCUS = "bludgeoning_focus"
    SLASHING_FOCUS = "slashing_focus"
    UNARMED_FOCUS = "unarmed_focus"


DICE_PER_STEP = 3
FOCUS_POINTS = 2
NEXT_DIE = {2: 3, 3: 4, 4: 6, 6: 8, 8: 10, 10: 12}


def technique_named(name: str) -> Technique | None:
    return Technique.__members__.get(kit.key(name).upper())


def steps(added_dice: int) -> int:
    """The squares of Tidal Forces, or the turns of Clinging Sod."""
    return 1 + added_dice // DICE_PER_STEP


def with_larger_dice(power: Power) -> Power:
    if power.damage is None:
        return power
    dice = [evolve(d, sides=NEXT_DIE.get(d.sides, d.sides)) if d.sign > 0 else d for d in power.damage.dice]
    return evolve(power, damage=evolve(power.damage, dice=tuple(dice)))
