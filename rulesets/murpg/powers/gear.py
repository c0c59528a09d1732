"""What an attack is made with: a weapon, a power, an improvised weapon, a bare ability or bare hands."""

from typing import NamedTuple

from fightlog.engine import kit
from fightlog.engine.kit import Term
from fightlog.rulesets.murpg.fighter import Character
from fightlog.rulesets.murpg.sheet import Ability, Gear, Material, Power, Sheet, Trait, Weapon
from fightlog.rulesets.murpg.status import Kind, Makeshift, Plan

IMPROVISED_WEAPONS = "improvised weapons"
HARDNESS = {Material.STEEL: 6, Material.ADAMANTIUM: 10}
BARE_HANDS = Gear(name="")


class Cap(NamedTuple):
    """The most stones that an action takes, and where that comes from, for a refusal."""

    stones: int
    source: str


def at_hand(actor: Character, gear: Gear) -> bool:
    status = actor.status
    return kit.fold(gear.name) not in map(kit.fold, status.dropped + status.wrecked)


def usable(actor: Character) -> list[Gear]:
    return [gear for gear in actor.sheet.arsenal if at_hand(actor, gear)]


def gear_of(actor: Character, plan: Plan) -> Gear | None:
    """What the plan uses; None if it is no longer on the sheet. A shot that names nothing takes what shoots best."""
    if plan.gear is not None:
        return actor.sheet.gear(plan.gear)
    if plan.makeshift or not plan.ranged:
        return BARE_HANDS
    # A wrecked weapon stays the default, or wrecking it would not stop the shot announced with it.
    return actor.sheet.default_shot or BARE_HANDS


def close_combat_cap(sheet: Sheet, *, armed: bool = False) -> Cap:
    bonus = None if armed and not sheet.bonus_with_weapons else sheet.close_combat_bonus
    source = f"Close Combat plus {bonus.title()}" if bonus else "Close Combat"
    return Cap(sheet.close_combat + sheet.score(bonus), source)


def ability_cap(sheet: Sheet, ability: Ability) -> Cap:
    return Cap(sheet.score(ability), ability.title())


def attack_cap(actor: Character, plan: Plan) -> Cap:
    sheet, gear = actor.sheet, gear_of(actor, plan)
    if isinstance(gear, Power):
        return Cap(gear.rank + sheet.score(gear.ability), gear.name)
    if plan.using:
        return ability_cap(sheet, Ability(plan.using))
    if plan.ranged:
        return Cap(sheet.ranged_combat, "Ranged Combat")
    return close_combat_cap(sheet, armed=isinstance(gear, Weapon) or plan.makeshift is not None)


def uses_an_item(actor: Character, plan: Plan) -> bool:
    if plan.kind is Kind.TASK:
        return plan.gear is not None
    return bool(plan.missile or plan.makeshift) or isinstance(gear_of(actor, plan), Weapon)


def hardness(weapon: Weapon) -> Term:
    if weapon.hardness is not None:
        return Term("hardness", weapon.hardness)
    if weapon.material:
        return Term(weapon.material.value, HARDNESS[weapon.material])
    return Term("hardness-by-modifier", weapon.bonus)


def improvised_bonus(thing: Makeshift) -> tuple[Term, ...]:
    return kit.nonzero(
        Term("improvised", 1),
        Term("hefty", int(thing.pounds is not None and 2 <= thing.pounds < 5)),
        Term("hard", int(thing.hardness > 3)),
        Term("edged", int(thing.edged)),
        Term("aerodynamic", int(thing.aerodynamic)),
    )


def _own_bonus(sheet: Sheet, weapon: Weapon) -> tuple[Term, ...]:
    listed = kit.nonzero(Term("weapon", weapon.bonus))
    if not (weapon.strikes and sheet.specializes_in(IMPROVISED_WEAPONS)):
        return listed
    material = hardness(weapon).value if weapon.material or weapon.hardness else 0
    improvised = improvised_bonus(Makeshift(weapon.name, weapon.pounds, material, weapon.edged, weapon.aerodynamic))
    return max(listed, improvised, key=kit.tally)


def weapon_bonus(actor: Character, plan: Plan) -> tuple[Term, ...]:
    """The free stones that the weapon adds."""
    gear = gear_of(actor, plan)
    terms: tuple[Term, ...] = ()
    if plan.makeshift:
        terms = improvised_bonus(plan.makeshift)
    elif isinstance(gear, Weapon):
        terms = _own_bonus(actor.sheet, gear)
    if terms and plan.ranged and actor.sheet.trait(Trait.TARGETING):
        return (*terms, Term("targeting", kit.tally(terms)))
    return terms
