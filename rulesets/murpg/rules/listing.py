"""What becomes of each thing on a sheet."""

from collections.abc import Iterator

from fightlog.engine import kit
from fightlog.engine.kit import Item, ItemStatus
from fightlog.rulesets.murpg.powers import catalog
from fightlog.rulesets.murpg.powers.entries import TRAITS, Gear, Power, Trait, Weapon
from fightlog.rulesets.murpg.powers.kinds import Option, PowerKind, option_named
from fightlog.rulesets.murpg.rules.gear import IMPROVISED_WEAPONS, THROWN_OBJECTS
from fightlog.rulesets.murpg.sheet import GRAPPLING_ART, Sheet

_NEED_NO_RANK = (
    *(PowerKind.TRAIT, PowerKind.PRESCIENCE, PowerKind.SENSES, PowerKind.IMMUNITY, PowerKind.PHASE_SHIFT),
    *(PowerKind.INVISIBILITY, PowerKind.TELEPORTATION, PowerKind.HEALING_FACTOR, PowerKind.ACCELERATED_HEALING),
    *(PowerKind.INSTANT_HEALING, PowerKind.CLOSE_COMBAT, PowerKind.RANGED_COMBAT),
)
_COMBAT_ACTIONS = (PowerKind.CLOSE_COMBAT, PowerKind.RANGED_COMBAT)


def items(sheet: Sheet) -> Iterator[Item]:
    for weapon in sheet.weapons:
        yield Item(weapon.name, ItemStatus.WORKS)
        yield from _idle_options(weapon)
    written = {kit.key(name): name for name in sheet.actions}
    for power in sheet.repertoire:
        status, note = _standing(power)
        yield Item(written.pop(kit.key(power.name), power.name), status, note)
        yield from _idle_options(power)
    yield from (Item(name, ItemStatus.MANUAL, "it serves in a task") for name in written.values())
    for name in sheet.specialties:
        known = kit.key(name) in map(kit.key, (IMPROVISED_WEAPONS, THROWN_OBJECTS))
        bounces = isinstance(gear := sheet.gear(name), Weapon) and gear.shoots
        if known or bounces or GRAPPLING_ART.search(kit.key(name)):
            yield Item(name, ItemStatus.WORKS)
        else:
            yield Item(name, ItemStatus.MANUAL, "the GM may give a situational stone for it")


def _standing(power: Power) -> tuple[ItemStatus, str]:
    trait = TRAITS.get(kit.key(power.name))
    if power.kind is PowerKind.NONCOMBAT:
        return ItemStatus.NONCOMBAT, ""
    if power.kind is PowerKind.MANUAL or (power.kind is PowerKind.TRAIT and not trait):
        return ItemStatus.MANUAL, "it serves in a task"
    if power.kind is PowerKind.IMMUNITY and not power.element:
        return ItemStatus.MANUAL, "it names no element"
    if not (power.rank or power.ability) and (trait is Trait.STRETCHING or not (trait or power.is_a(*_NEED_NO_RANK))):
        return ItemStatus.MANUAL, "it has no rank"
    if power.kind is None and not (trait or power.offensive):
        return ItemStatus.MANUAL, "it serves in a task, or as a plain attack"
    return ItemStatus.WORKS, ""


def _applies(option: Option | None, gear: Gear) -> bool:
    match option:
        case None:
            return False
        case Option.BOLT | Option.CONTROL | Option.WOUNDS:
            return gear.is_a(PowerKind.TELEPATHY)
        case Option.IMMUNITY | Option.ABSORB:
            return isinstance(gear, Power) and bool(gear.element)
        case Option.EFFICIENT if gear.is_a(PowerKind.FORCE_FIELD, PowerKind.FLIGHT):
            return True
        case Option.ACCUMULATE:
            return isinstance(gear, Power) and catalog.attacks(gear)
        case Option.SHARED:
            return gear.is_a(PowerKind.FORCE_FIELD)
        case Option.CREATE | Option.COMBINE | Option.FREE_FIELD | Option.MAGNETISM:
            return isinstance(gear, Power) and not gear.is_a(*catalog.FIGURES)
    return not isinstance(gear, Power) or catalog.attacks(gear) or gear.is_a(*_COMBAT_ACTIONS)


def _idle_options(gear: Gear) -> Iterator[Item]:
    for text in gear.options:
        if not _applies(option_named(text), gear):
            yield Item(f"{gear.name}: {text}", ItemStatus.MANUAL)
