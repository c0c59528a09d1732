"""Who can see whom."""

from fractions import Fraction

from fightlog.engine.kit import Point
from fightlog.rulesets.champions import errata
from fightlog.rulesets.champions.conditions import BLINDED, INVISIBLE
from fightlog.rulesets.champions.fighter import SPACE, Character


def sees(actor: Character, other: Character | None) -> bool:
    if actor.was(BLINDED):
        return False
    return other is None or not (other.has(INVISIBLE) or _darkness_between(actor, other))


def _darkness_between(actor: Character, other: Character) -> bool:
    if not actor.scene.follows(errata.POWERS_BY_NAME):
        return False
    for maker in [each for each in actor.scene.game.fighters.values() if each.status.gear.zones and each.role.present]:
        for power in actor.scene[maker.name].sheet.switchable:
            zone, here, there = maker.status.gear.zones.get(power.name), actor.stood, other.stood
            if zone and zone.at and here and there:
                if SPACE.between(zone.at, nearest_on_line(here, there, zone.at)) <= power.amount:
                    return True
            elif zone and {actor.name, other.name} & set(zone.caught):
                return True
    return False


def nearest_on_line(start: Point, end: Point, spot: Point) -> Point:
    along = (end.x - start.x, end.y - start.y, end.z - start.z)
    offset = (spot.x - start.x, spot.y - start.y, spot.z - start.z)
    square = sum(each * each for each in along)
    reached = Fraction(sum(a * b for a, b in zip(along, offset, strict=True)), square or 1)
    part = min(max(reached, Fraction(0)), Fraction(1))
    return Point(start.x + part * along[0], start.y + part * along[1], start.z + part * along[2])
