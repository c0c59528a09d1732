"""Resolving a strike, a shot, a snare or a bid for control: whom it meets, with what, and what a hit does."""

from fightlog.engine import kit
from fightlog.engine.kit import Op, Term, evolve
from fightlog.rulesets.murpg.conditions import CONTROLLED, OVERPOWERED, SNARED
from fightlog.rulesets.murpg.events import WeaponsChanged
from fightlog.rulesets.murpg.fighter import ENERGY, SPACE, Character, Scene
from fightlog.rulesets.murpg.powers import catalog
from fightlog.rulesets.murpg.powers.entries import BARE_HANDS, Gear, Weapon
from fightlog.rulesets.murpg.powers.kinds import Option, PowerKind
from fightlog.rulesets.murpg.rules import gear as arms
from fightlog.rulesets.murpg.rules.accumulating import discharge, released
from fightlog.rulesets.murpg.rules.attack import contest, engage, fair_game, ready
from fightlog.rulesets.murpg.rules.damage import drain, knock_out, wound
from fightlog.rulesets.murpg.rules.defenses import beyond_reach, mental_defense
from fightlog.rulesets.murpg.rules.elements import absorbed, feed, is_energy, lessened
from fightlog.rulesets.murpg.rules.movement import close_in, is_close, reaches, rush
from fightlog.rulesets.murpg.rules.stones import evasion, hindrance, never_negative, placed
from fightlog.rulesets.murpg.sheet import Cancels
from fightlog.rulesets.murpg.status import Kind, Plan


def _combined(attacker: Character, action: int) -> list[tuple[int, Plan]]:
    """The later actions whose stones are pooled with this one."""
    return [(at, plan) for at, plan in enumerate(attacker.exposed) if at > action and plan.kind is Kind.COMBINE]


def attack_total(attacker: Character, action: int) -> list[Term]:
    plan = attacker.exposed[action]
    pooled = [
        Term(kit.verbatim(each.gear or ""), kit.tally(placed(attacker, at))) for at, each in _combined(attacker, action)
    ]
    bounces = kit.nonzero(Term("bounces", -plan.bounces))
    free = [*arms.weapon_bonus(attacker, plan), *bounces, *hindrance(attacker, plan)]
    return never_negative([*placed(attacker, action), *released(attacker, plan), *pooled, *free])


def _share(attacker: Character, action: int, position: int) -> list[Term]:
    """What a split attack has against one target. An odd stone goes to the earlier ones."""
    plan = attacker.exposed[action]
    count = len(plan.targets)

    def part(stones: int) -> int:
        return stones // count + (position < stones % count)

    shares = attacker.manner(action).shares
    paid = shares[position] if len(shares) == count and sum(shares) == plan.stones else part(plan.stones)
    free = part(kit.tally(attack_total(attacker, action)) - plan.stones)
    return [Term("share", paid), *kit.nonzero(Term("shared-out", free))]


def _as_wielded(attacker: Character, action: int, gear: Gear) -> Gear:
    """The weapon or power with what this use of it has chosen, and the element of a power that is pooled with it."""
    plan, stun = attacker.exposed[action], attacker.manner(action).stun
    if stun is None and gear.is_a(PowerKind.TELEPATHY):
        stun = not gear.has(Option.WOUNDS)
    if stun is not None:
        gear = evolve(gear, stun=stun)
    if plan.kind is Kind.AREA and gear.has(Option.AREA_OR_DOUBLE):
        gear = evolve(gear, multiplier=1)
    for _, pooled in _combined(attacker, action):
        if (power := arms.gear_of(attacker, pooled)) and not gear.element:
            gear = evolve(gear, element=power.element, energy=gear.energy or power.energy)
    return gear


def pierces(gear: Gear, target: Character) -> bool:
    return gear.armor_penetration and Cancels.ARMOR_PENETRATION not in target.sheet.toughness_cancels


def multiplier(gear: Gear, target: Character) -> int:
    cancelled = gear.multiplier == 2 and Cancels.DOUBLE_DAMAGE in target.sheet.toughness_cancels
    return 1 if cancelled else gear.multiplier


def binds(plan: Plan, gear: Gear) -> bool:
    return plan.kind is Kind.SNARE or gear.is_a(PowerKind.SNARE)


def _defense(plan: Plan, gear: Gear, target: Character) -> list[Term]:
    sheet = target.sheet
    if gear.is_a(PowerKind.TELEPATHY):
        return mental_defense(target)
    ability = [Term(gear.against.value, sheet.score(gear.against))] if gear.against else []
    if ability and not gear.has(Option.AND_DEFENSE):
        return ability
    if binds(plan, gear):
        return [*evasion(target), *ability]
    protection = [Term("penetrated", 0)] if pierces(gear, target) else sheet.protection
    warded = kit.nonzero(Term("energy-defense", sheet.energy_defense if is_energy(gear) else 0))
    return [*evasion(target), *protection, *warded, *ability]


def _rule(plan: Plan, gear: Gear) -> str:
    if gear.is_a(PowerKind.TELEPATHY):
        return "telepathy"
    if binds(plan, gear):
        return "snare"
    return "area" if plan.kind is Kind.AREA else "bounce" if plan.bounces else "split" if plan.split else "attack"


def _land(scene: Scene, attacker: Character, action: int, gear: Gear, target: Character) -> kit.Steps[bool]:
    plan = attacker.exposed[action]
    attack = _share(attacker, action, plan.targets.index(target.name)) if plan.split else attack_total(attacker, action)
    inward = gear.is_a(PowerKind.TELEPATHY) or bool(gear.against and not gear.has(Option.AND_DEFENSE))
    defense, rule = _defense(plan, gear, target), _rule(plan, gear)
    excess = yield from contest(scene, "attack", attacker, target, attack, defense, rule, mental=inward)
    if plan.kind is Kind.CONTROL:
        yield from _take_over(attacker, scene[target.name]) if excess else ()
    elif binds(plan, gear):
        yield from _bind(attacker, scene[target.name], _paid(attacker, action, attack)) if excess else ()
    else:
        fed = absorbed(scene[target.name], gear, kit.tally(attack), excess)
        if excess:
            yield from _hurt(scene, attacker, gear, target, [Term("excess", excess), *lessened(target, gear, fed)])
        yield from feed(scene[target.name], gear, fed)
    return excess > 0


def _hurt(scene: Scene, attacker: Character, gear: Gear, target: Character, damage: list[Term]) -> kit.Steps[None]:
    if (times := multiplier(gear, target)) > 1:
        damage.append(Term("multiplier", times, Op.TIMES))
    taken = min(kit.tally(damage), scene[target.name][ENERGY])
    if gear.stun:
        yield from drain(scene, target, attacker, damage)
    else:
        yield from wound(scene, target, attacker, damage, "damage")
    if gear.is_a(PowerKind.DRAIN_ENERGY) and gear.stun:
        yield kit.recovered(scene[attacker.name], ENERGY, [Term("drained", taken)], rule="drain")
    if kit.tally(damage) > 0 and gear.has(Option.DISABLING, Option.AND_DEFENSE):
        yield from knock_out(scene[target.name], "disabling")


def _paid(attacker: Character, action: int, attack: list[Term]) -> int:
    """The paid stones that meet one target, with those that were accumulated or pooled."""
    plan = attacker.exposed[action]
    more = kit.tally(released(attacker, plan)) + sum(each.stones for _, each in _combined(attacker, action))
    return attack[0].value + (more // len(plan.targets) if plan.split else more)


def _bind(attacker: Character, target: Character, stones: int) -> kit.Steps[None]:
    """Its strength is the paid stones, which everyone has seen."""
    earlier = target.condition(SNARED, attacker)
    yield kit.gains(target, SNARED, by=attacker, value=max(stones, earlier.value if earlier else 0), rule="snare")


def _take_over(telepath: Character, target: Character) -> kit.Steps[None]:
    """What the same telepath has announced for the target stands."""
    if not target.condition(CONTROLLED, telepath):
        yield from kit.loses(target, CONTROLLED)
        yield kit.gains(target, OVERPOWERED, rule="control")
    until = kit.Until(kit.Edge.END, round=target.scene.round + 1)
    yield kit.gains(target, CONTROLLED, by=telepath, until=until, rule="control")


def caught(attacker: Character, plan: Plan) -> list[Character]:
    """Those in an area around its first target, friends too. Without positions, they are those named."""
    scene = attacker.scene
    named, radius = (
        [scene[name] for name in plan.targets],
        catalog.radius(arms.gear_of(attacker, plan) or BARE_HANDS),
    )
    if center := named[0].at:
        named = SPACE.within(scene.actors, center, radius or 0)
    return [each for each in named if each.name != attacker.name and fair_game(plan, each)]


def _burst(scene: Scene, attacker: Character, action: int, gear: Gear) -> kit.Steps[None]:
    """It goes off even if the one at its center has fallen, or cannot be touched."""
    plan = attacker.exposed[action]
    center = attacker.scene[plan.targets[0]]
    if is_close(plan):
        arrives = yield from close_in(scene, attacker, center, rush(attacker, plan))
    else:
        arrives = reaches(attacker, plan, center)
    if not arrives:
        yield kit.happened("falls-short", attacker, center, rule="wasted")
    for target in caught(attacker, plan) if arrives else ():
        if why := beyond_reach(attacker, plan, target):
            yield kit.happened(why, attacker, target, rule=why)
        else:
            yield from _land(scene, attacker, action, gear, target)


def attack(scene: Scene, attacker: Character, action: int) -> kit.Steps[None]:
    plan, live = attacker.exposed[action], scene[attacker.name]
    gear = arms.gear_of(attacker, plan)
    if not (yield from ready(attacker, plan)) or gear is None:
        return
    gear = _as_wielded(attacker, action, gear)
    yield from discharge(scene, attacker, plan)
    if plan.kind is Kind.AREA:
        yield from _burst(scene, attacker, action, gear)
        return
    hits = rushed = 0
    for target in [attacker.scene[name] for name in plan.targets]:
        start = live.at
        arrives = yield from engage(scene, attacker, plan, target, rushed)
        rushed += int(SPACE.gap(live, start) or 0) if start and plan.split else 0
        if arrives:
            hits += yield from _land(scene, attacker, action, gear, target)
        elif target.standing and not plan.split:
            break
    if plan.bounces and isinstance(gear, Weapon) and (gear.thrown or plan.returns):
        yield from _come_back(live, gear, sure=plan.returns or hits == len(plan.targets))


def _come_back(actor: Character, weapon: Weapon, *, sure: bool) -> kit.Steps[None]:
    yield kit.happened("returns" if sure else "strays", actor, rule="return")
    if not sure and arms.at_hand(actor, weapon):
        yield WeaponsChanged(actor.name, (*actor.status.dropped, weapon.name), actor.status.wrecked)
