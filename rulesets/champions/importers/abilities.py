"""Powers, equipment, skills and talents: each is carried over or listed."""

from collections.abc import Iterator

from fightlog.engine.kit import frozen
from fightlog.rulesets.champions.importers.attacks import ATTACKS, add_attack
from fightlog.rulesets.champions.importers.conversion import Conversion
from fightlog.rulesets.champions.importers.document import Element

PRIMARIES = ("STR", "DEX", "CON", "BODY", "INT", "EGO", "PRE", "COM")
_CHARACTERISTICS = (*PRIMARIES, "PD", "ED", "SPD", "REC", "END", "STUN", "RUNNING")
_COMBAT_VALUES = ("OCV", "DCV")
_SHARED_POOLS = ("MULTIPOWER", "VPP")
_ARMOR = ("ARMOR", "FORCEFIELD")
_BROAD_LEVELS = ("ALL", "HTH", "RANGED", "HTHRANGED")
_ARMOR_PER_COMBAT_LUCK = 3


@frozen
class _Ability:
    element: Element
    name: str
    worn: bool
    """It is equipment."""
    carried: bool
    slot: bool
    """It shares its points with others, so it is not always on."""


def add_characteristics(conversion: Conversion, root: Element) -> None:
    for element in root.within("CHARACTERISTICS"):
        if _is_characteristic(conversion, element):
            _add_characteristic(conversion, element)
        elif element.number():
            conversion.ignored.append(f"{element.label} {element.number():+}")


def _is_characteristic(conversion: Conversion, element: Element) -> bool:
    return element.kind in _CHARACTERISTICS or (conversion.sixth and element.kind in _COMBAT_VALUES)


def _add_characteristic(conversion: Conversion, element: Element) -> None:
    kind, levels, extras = element.kind, element.number(), [extra.kind for extra in element.extras()]
    conversion.bought[kind] += levels
    if "NOFIGURED" in extras:
        conversion.unfigured[kind] += levels
    if "RESISTANT" in extras and kind in ("PD", "ED"):
        conversion.fields[f"resistant_{kind.lower()}"] += levels
    conversion.leave_extras(element, element.label, ("NOFIGURED", "RESISTANT"))


def add_abilities(conversion: Conversion, root: Element) -> None:
    abilities = list(_abilities(root))
    suits = [each for each in abilities if each.worn and each.element.kind in _ARMOR and not _switched_off(each)]
    best = max(suits, key=_bulk, default=None)
    if best and len(suits) > 1:
        conversion.notes.append(f"pieces of worn armor do not add up; the main one, {best.name}, counts for all hits")
    for ability in abilities:
        element = ability.element
        if not ability.carried:
            conversion.ignored.append(f"{element.label}, which is not carried")
        elif element.kind in ATTACKS:
            add_attack(conversion, element, ability.name)
        elif element.kind == "FLIGHT":
            _add_flight(conversion, element)
        elif ability.worn and element.kind in _ARMOR and not _switched_off(ability) and ability is not best:
            conversion.ignored.append(f"{element.label}, which is not the main piece of armor")
        elif _switched_off(ability) and (_is_characteristic(conversion, element) or element.kind in _ARMOR):
            conversion.ignored.append(f"{element.label}, which is not always on")
        elif _switched_off(ability) or not _add_constant(conversion, element):
            conversion.ignored.append(element.label)


def _bulk(armor: _Ability) -> tuple[int, int]:
    """The heaviest piece covers the most. Among equals, the strongest counts."""
    element = armor.element
    pounds = element.text("WEIGHT").partition(".")[0]
    return int(pounds) if pounds.isdecimal() else 0, element.number("PDLEVELS") + element.number("EDLEVELS")


def _abilities(root: Element) -> Iterator[_Ability]:
    for section in ("SKILLS", "PERKS", "TALENTS", "POWERS", "EQUIPMENT", "DISADVANTAGES"):
        pools = {element.text("ID") for element in root.within(section) if element.tag in _SHARED_POOLS} - {""}
        for element in root.within(section):
            slot, carried = element.text("PARENTID") in pools, not element.denies("CARRIED")
            for part in _parts(element):
                name = part.text("NAME") or element.text("NAME") or part.text("ALIAS") or part.kind.capitalize()
                yield _Ability(part, name, section == "EQUIPMENT", carried, slot)


def _parts(element: Element) -> list[Element]:
    if element.kind != "COMPOUNDPOWER":
        return [element]
    return [part for child in element.children if child.tag != "NOTES" for part in _parts(child)]


def _switched_off(ability: _Ability) -> bool:
    return ability.slot or not ability.carried or ability.element.denies("AFFECTS_TOTAL")


def _add_flight(conversion: Conversion, element: Element) -> None:
    if "flight" in conversion.fields:
        conversion.notes.append("of several kinds of Flight, the fastest counts")
    conversion.fields["flight"] = max(conversion.fields["flight"], conversion.inches(element.number()))
    conversion.leave_extras(element, element.label)


def _add_constant(conversion: Conversion, element: Element) -> bool:
    """Something that is always on. False if the sheet has no place for it."""
    kind, label, fields = element.kind, element.label, conversion.fields
    if _is_characteristic(conversion, element):
        conversion.notes.append(f"{label} adds {element.number()} to {kind}, and is taken to be always on")
        _add_characteristic(conversion, element)
        return True
    if kind in _ARMOR or kind == "DAMAGERESISTANCE":
        field = "armor" if kind in _ARMOR else "resistant"
        fields.update({f"{field}_pd": element.number("PDLEVELS"), f"{field}_ed": element.number("EDLEVELS")})
        conversion.notes.append(f"{label} goes into {field}_pd and {field}_ed, always on and at no END")
        if any(element.number(name) for name in ("MDLEVELS", "FDLEVELS", "POWDLEVELS")):
            conversion.ignored.append(f"on {label}: Mental, Flash and Power Defense")
    elif kind == "COMBAT_LUCK":
        fields.update(dict.fromkeys(("armor_pd", "armor_ed"), _ARMOR_PER_COMBAT_LUCK * element.number()))
        conversion.notes.append(f"{label} goes into armor_pd and armor_ed, and counts even against surprise")
    elif (kind, element.option) == ("SKILL_LEVELS", "OVERALL") or (
        kind == "COMBAT_LEVELS" and element.option in _BROAD_LEVELS
    ):
        fields["levels"] += element.number()
        conversion.notes.append(f"{label} gives {element.number()} levels, which here count for every attack")
    else:
        return False
    conversion.leave_extras(element, label)
    return True
