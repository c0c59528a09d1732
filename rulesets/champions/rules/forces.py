"""The dice of a power, a weapon or a maneuver from the sheet."""

from fightlog.engine.kit import Op, Term, evolve, nonzero
from fightlog.rulesets.champions.powers.dice import POINTS_PER_DIE, Dice
from fightlog.rulesets.champions.powers.kinds import Kind
from fightlog.rulesets.champions.powers.power import Power
from fightlog.rulesets.champions.rules.damage import Force


def short_of_strength(power: Power, strength: int) -> int:
    """The OCV, and the Damage Classes, lost to a STR Minimum."""
    return -(-max(power.str_min - strength, 0) // POINTS_PER_DIE)


def power_force(power: Power, dice: Dice, strength: int, classes: int = 0, pushed: int = 0) -> tuple[Force, int]:
    """A power used with so many of its dice, so much STR and extra Damage Classes; and the STR that goes into it."""
    if power.kind is Kind.TELEKINESIS:
        dice = Dice.of_points(power.amount)
    points = dice.points(killing=power.killing)
    spare = max(strength - power.str_min, 0)
    spare -= spare % POINTS_PER_DIE if power.str_min else 0
    added = 0 if not power.add_str else min(spare, points) if power.killing else spare
    per_die = power.row.points or POINTS_PER_DIE
    extra = (POINTS_PER_DIE * (classes - short_of_strength(power, strength)) + pushed) * POINTS_PER_DIE // per_die
    if not power.killing:
        total = Dice.of_halves(dice.halves + Dice.of_points(added).halves + 2 * extra // POINTS_PER_DIE, dice.pips)
    elif 0 <= added + extra < POINTS_PER_DIE:
        total = dice
    else:
        total = Dice.of_points(max(points + added + extra, 0), killing=True)
    terms = (Term("power", dice.whole), *nonzero(Term("added" if extra else "added-str", total.whole - dice.whole)))
    used = min(added + power.str_min, strength) if power.add_str else 0
    return Force(total, terms, power.killing, power.defense, power), used


def maneuver_force(maneuver: Power, strength: int, classes: int) -> Force:
    """`classes` are those beyond the maneuver's own."""
    classes += maneuver.dc
    if maneuver.nnd:
        return Force(Dice.of_halves(classes), power=maneuver)
    points = strength + POINTS_PER_DIE * classes
    per_die = Term("points-per-die", POINTS_PER_DIE * (3 if maneuver.killing else 1), Op.DIVIDE_DOWN)
    terms = (Term("str", strength), *nonzero(Term("damage-classes", points - strength)), per_die)
    return Force(Dice.of_points(points, killing=maneuver.killing), terms, maneuver.killing, maneuver.defense, maneuver)


def with_velocity(force: Force, classes: int) -> Force:
    """It takes three Damage Classes to make a killing die."""
    if not (force.killing and classes):
        return force.plus("velocity", classes)
    dice = Dice.of_points(force.dice.points(killing=True) + POINTS_PER_DIE * classes, killing=True)
    return evolve(force, dice=dice, terms=(*force.terms, *nonzero(Term("velocity", dice.whole - force.dice.whole))))


def weapon_classes(maneuver: Power, weapon: Power, extra_dc: int) -> int:
    return maneuver.killing_dc if weapon.killing and maneuver.killing_dc is not None else maneuver.dc + extra_dc
