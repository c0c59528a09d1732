"""Attack powers, weapons and martial arts."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from fightlog.engine.kit import fold, frozen, limits
from fightlog.rulesets.champions.importers.conversion import Conversion
from fightlog.rulesets.champions.importers.document import Element
from fightlog.rulesets.champions.powers.dice import MOST_DICE, Dice, nearest
from fightlog.rulesets.champions.powers.maneuvers import Maneuver
from fightlog.rulesets.champions.powers.power import Defense
from fightlog.rulesets.champions.rules.endurance import POINTS_PER_END
from fightlog.rulesets.champions.sheet import MOST_MARTIAL_EXTRA


@frozen
class _Kind:
    killing: bool
    ranged: bool
    defense: Defense


ATTACKS = {
    "ENERGYBLAST": _Kind(killing=False, ranged=True, defense=Defense.ED),
    "RKA": _Kind(killing=True, ranged=True, defense=Defense.PD),
    "HKA": _Kind(killing=True, ranged=False, defense=Defense.PD),
    "HANDTOHANDATTACK": _Kind(killing=False, ranged=False, defense=Defense.PD),
}
_UNDERSTOOD = ("PLUSONEHALFDIE", "PLUSONEPIP", "MINUSONEPIP", "REDUCEDEND", "NORANGE", "NOSTRBONUS", "HANDTOHANDATTACK")
_POINTS_PER_INCH_OF_RADIUS = 10


def add_attack(conversion: Conversion, element: Element, name: str) -> None:
    kind, extras = ATTACKS[element.kind], {extra.kind: extra for extra in element.extras()}
    short = "MINUSONEPIP" in extras  # written as "+1d6 -1"
    dice = Dice(element.number() + short, "PLUSONEHALFDIE" in extras, ("PLUSONEPIP" in extras) - short)
    if not 0 <= dice.whole <= MOST_DICE or not (dice.count or dice.pips > 0):
        conversion.ignored.append(f"{element.label}, which has no usable number of dice")
        return
    if len(conversion.powers) >= limits.ITEMS:
        conversion.ignored.append(f"{element.label}, as a sheet holds at most {limits.ITEMS:,} powers")
        return
    name, points = _unused(conversion, name), dice.points(killing=kind.killing)
    defense = {"PD": Defense.PD, "ED": Defense.ED}.get(element.text("INPUT").upper())
    if defense is None and element.kind != "HANDTOHANDATTACK":
        conversion.notes.append(f"{name} names neither PD nor ED, so it is taken to go against {kind.defense.upper()}")
    power: dict[str, Any] = {"name": name, "dice": str(dice), "killing": kind.killing}
    power |= {"defense": (defense or kind.defense).value, "ranged": kind.ranged and "NORANGE" not in extras}
    if not kind.ranged and "NOSTRBONUS" not in extras:
        power["add_str"] = True
    area = _area(conversion, extras.get("AOE"), points)
    conversion.powers.append(power | area | _end(conversion, name, extras, points))
    conversion.leave_extras(element, name, (*_UNDERSTOOD, "AOE") if area else _UNDERSTOOD)


def _unused(conversion: Conversion, name: str) -> str:
    taken = {fold(power["name"]) for power in conversion.powers}
    if fold(name) not in taken:
        return name
    numbered = (f"{name[: limits.NAME - 10].strip()} {number}" for number in count(2))
    unused = next(each for each in numbered if fold(each) not in taken)
    conversion.notes.append(f"another power called {name} is renamed {unused}")
    return unused


def _area(conversion: Conversion, area: Element | None, points: int) -> dict[str, Any]:
    if area and area.option == "HEX":
        return {"area": True}
    if area and area.option == "RADIUS":
        radius = conversion.inches(area.number()) if conversion.sixth else points // _POINTS_PER_INCH_OF_RADIUS
        return {"area": True, "radius": radius}
    return {}


def _end(conversion: Conversion, name: str, extras: Mapping[str, Element], points: int) -> dict[str, int]:
    if reduced := extras.get("REDUCEDEND"):
        return {"end": 0 if reduced.option == "ZERO" else nearest(points, 2 * POINTS_PER_END)}
    if "CHARGES" in extras and "COSTSEND" not in extras:
        conversion.notes.append(f"{name} runs on Charges, so it costs no END; count its uses yourself")
        return {"end": 0}
    return {}


def add_martial_arts(conversion: Conversion, elements: Sequence[Element], strength: int) -> bool:
    """Whether the character is a martial artist. The 1st edition gives each the same five maneuvers."""
    maneuvers = [element for element in elements if element.tag == "MANEUVER"]
    if maneuvers:
        conversion.notes.append("any martial maneuver brings all five of the 1st edition, with that edition's numbers")
    for element in elements:
        if element.tag == "MANEUVER" and (counterpart := _counterpart(element)):
            conversion.notes.append(f"{element.label} is played as {counterpart}")
        elif element.kind == "EXTRADC" and maneuvers and (extra := _extra(conversion, element.number(), strength)):
            conversion.fields["martial_extra"] += extra
            conversion.notes.append(f"{element.label} becomes {extra} of martial_extra, each half of STR")
        else:
            conversion.ignored.append(element.label)
    return bool(maneuvers)


def _counterpart(maneuver: Element) -> Maneuver | None:
    effect = maneuver.text("EFFECT").lower()
    if "block" in effect:
        return Maneuver.MARTIAL_BLOCK
    if "dodge" in effect:
        return Maneuver.MARTIAL_DODGE
    if "falls" in effect or "throw" in effect:
        return Maneuver.MARTIAL_THROW
    if "strike" in effect and "killing" not in effect:
        return Maneuver.MARTIAL_KICK if maneuver.number("DC") >= 4 else Maneuver.MARTIAL_PUNCH
    return None


def _extra(conversion: Conversion, classes: int, strength: int) -> int:
    """A Damage Class is 5 points, and each step of the multiplier is half of STR."""
    room = MOST_MARTIAL_EXTRA - conversion.fields["martial_extra"]
    return max(min(10 * classes // max(strength, 1), room), 0)
