"""What the rules make of each thing on a sheet."""

from collections.abc import Iterator

from fightlog.engine import kit
from fightlog.engine.kit import Item, ItemStatus
from fightlog.rulesets.weirlands.powers.power import DamageType, Rider
from fightlog.rulesets.weirlands.powers.techniques import Technique, technique_named
from fightlog.rulesets.weirlands.sheet import Sheet

_CAMP_GEAR = {"bedroll", "blanket", "coins", "map", "rations", "rope", "tent", "tinderbox", "waterskin"}


def items(sheet: Sheet) -> Iterator[Item]:
    for weapon in sheet.weapons:
        yield Item(weapon.name, ItemStatus.WORKS)
    for power in sheet.powers:
        known = power.is_harmful or power.rider is Rider.BRACE
        yield _item(power.name, None if known else "It costs its action and its points, and the GM tells the rest.")
    for name in sheet.techniques:
        yield _item(name, _hindrance(sheet, technique_named(name)))
    for name in sheet.items:
        yield Item(name, ItemStatus.NONCOMBAT) if kit.fold(name) in _CAMP_GEAR else _item(name, "The GM tells its use.")
    if sheet.mount:
        yield Item(sheet.mount.name, ItemStatus.WORKS)


def _item(name: str, reminder: str | None) -> Item:
    return Item(name, ItemStatus.MANUAL, reminder) if reminder else Item(name, ItemStatus.WORKS)


def _hindrance(sheet: Sheet, technique: Technique | None) -> str | None:
    """Why a technique can do nothing on this sheet, if that is so."""
    shapes_water = sheet.knows(Technique.MALLEABILITY) and any(each.rider is Rider.WATER for each in sheet.powers)
    match technique:
        case None:
            return "The rules do not know this technique."
        case Technique.UNARMED_FOCUS:
            return None
        case Technique.MALLEABILITY:
            return None if shapes_water else "It needs a Water power."
        case Technique.BLUDGEONING_FOCUS | Technique.SLASHING_FOCUS:
            wanted = DamageType.SLASHING if technique is Technique.SLASHING_FOCUS else DamageType.BLUDGEONING
            armed = any(weapon.damage_type is wanted for weapon in sheet.weapons or sheet.arms)
            fists = wanted is DamageType.BLUDGEONING and sheet.knows(Technique.UNARMED_FOCUS)
            return None if armed or fists or shapes_water else f"It needs a weapon with type: {wanted}."
        case _:
            attacks = sheet.knows(Technique.UNARMED_FOCUS) or any(each.is_harmful for each in sheet.powers)
            return None if attacks else "It needs a power that attacks."
