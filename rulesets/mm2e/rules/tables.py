"""The tables for grips, loads, throws and knockback."""

from fractions import Fraction

from fightlog.rulesets.mm2e.sheet import Size

_HEAVY_LOADS = (100, 115, 130, 150, 175)
"""In pounds, for Strength 10 to 14. Every 5 more doubles them."""

_PROGRESSION = (1, 2, 5, 10, 25, 50, 100, 250, 500, 1_000, 2_500, 5_000, 10_000, 25_000, 50_000, 100_000)
_MOST_DOUBLINGS = 20


def share_of_a_grip(holder: Size, foe: Size) -> Fraction:
    """How much of a grappler's capacity one foe takes up: half as much for each size that the foe is smaller."""
    sizes = list(Size)
    return Fraction(1, 1 << max(0, sizes.index(foe) - sizes.index(holder)))


def heavy_load(strength: int) -> Fraction:
    doublings, step = divmod(strength - 10, 5)
    return _HEAVY_LOADS[step] * Fraction(2) ** doublings


def throwing_distance(strength: int, pounds: int) -> int:
    """A heavy load flies 5 feet, and twice as far for every 5 Strength to spare."""
    loads = heavy_load(strength) // pounds
    return 5 << min(loads.bit_length() - 1, _MOST_DOUBLINGS) if loads else 0


def encumbered_speed(speed: int, strength: int, pounds: int) -> int:
    """How far one move goes with this load. At 0 it cannot even be dragged."""
    load = pounds / heavy_load(strength)
    if load <= Fraction(1, 3):
        return speed
    if load <= Fraction(2, 3):
        return speed * 2 // 3
    if load <= 1:
        return speed // 2
    return min(speed // 2, 5) if load <= 5 else 0


def knockback_distance(excess: int) -> int:
    """In feet, for a damage bonus that beats the knockback modifier by 1 or more."""
    return _PROGRESSION[min(excess, len(_PROGRESSION)) - 1]
