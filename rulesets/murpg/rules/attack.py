"""What every attack has in common: whom it may be aimed at, and getting to grips with them when it resolves."""

from typing import Annotated

from fightlog.engine import kit
from fightlog.engine.kit import Between, Refused, Term, Title
from fightlog.rulesets.murpg.conditions import FIELD_DOWN, OFFENSE
from fightlog.rulesets.murpg.fighter import Character, Scene
from fightlog.rulesets.murpg.rules.damage import disturb
from fightlog.rulesets.murpg.rules.defenses import barriers, beyond_reach, unseen_by
from fightlog.rulesets.murpg.rules.gear import at_hand, gear_of
from fightlog.rulesets.murpg.rules.movement import close_in, head_start, is_close, reach_of, reaches, rush
from fightlog.rulesets.murpg.rules.stones import never_negative
from fightlog.rulesets.murpg.status import Plan

Range = Annotated[int | None, Between(0, 100), "Without positions: the range to the target, where 0 is next to them."]
Lethal = Annotated[bool, Title("Even if the target falls"), "Go through with it even if the target falls first."]


def fair_game(plan: Plan, target: Character) -> bool:
    return target.standing or (plan.lethal and target.present)


def any_down(actor: Character, names: tuple[str, ...]) -> bool:
    """An attack that is announced against the fallen is lethal without saying so."""
    return not all(actor.scene[name].standing for name in names)


def check_aim(actor: Character, plan: Plan, earlier: tuple[Plan, ...]) -> None:
    """`earlier` are the fighter's actions before this one, which may bring the target within reach."""
    targets = [actor.scene[name] for name in plan.targets]
    if actor in targets:
        raise Refused("bad-target", f"{actor} must aim at someone else.")
    for target in targets:
        if not fair_game(plan, target):
            raise Refused("target-down", f"{target} is down, and only an attack meant for the fallen goes on.")
    if plan.range is not None and actor.at is not None:
        raise Refused("bad-option", "This fight has positions, which give the range; leave range= out.")
    lead = head_start(actor, plan, earlier)
    for target in targets if plan.split else targets[:1]:
        if not reaches(actor, plan, target, lead):
            limit = (reach_of(actor, plan) or 0) + lead
            raise Refused("out-of-reach", f"{target} is too far off: this action of {actor} reaches to range {limit}.")


def ready(attacker: Character, plan: Plan) -> kit.Steps[bool]:
    """Whether there is an attack to make: it has stones in it, and its weapon is still there."""
    gear = gear_of(attacker, plan)
    if not plan.stones:
        yield kit.happened("feint", attacker, rule="feint")
    elif gear is None or not at_hand(attacker, gear):
        yield kit.happened("disarmed", attacker, rule="wasted")
    else:
        return True
    return False


def engage(scene: Scene, attacker: Character, plan: Plan, target: Character, rushed: int = 0) -> kit.Steps[bool]:
    """Whether the attack gets to its target. Only the first target of a bounced shot must be in range."""
    if not fair_game(plan, target):
        yield kit.happened("target-gone", attacker, target, rule="wasted")
        return False
    if why := beyond_reach(attacker, plan, target):
        yield kit.happened(why, attacker, target, rule=why)
        return False
    if is_close(plan):
        arrives = yield from close_in(scene, attacker, target, rush(attacker, plan) - rushed)
    else:
        arrives = (target.name != plan.targets[0] and not plan.split) or reaches(attacker, plan, target)
    if not arrives:
        yield kit.happened("falls-short", attacker, target, rule="wasted")
    return arrives


def contest(
    scene: Scene,
    name: str,
    attacker: Character,
    target: Character,
    attack: list[Term],
    defense: list[Term],
    rule: str,
    *,
    mental: bool = False,
) -> kit.Steps[int]:
    """Set an attack against a defense, and return the stones by which it wins. A tie does nothing."""
    shields = [] if mental else list(barriers(target))
    attack = [*attack, *unseen_by(attacker, target), *kit.modifiers_against(target, OFFENSE, other=attacker)]
    attack, defense = never_negative(attack), [*defense, *unseen_by(target, attacker), *(each.term for each in shields)]
    excess = max(0, kit.tally(attack) - kit.tally(defense))
    yield kit.checked(name, attacker, "hit" if excess else "miss", attack, against=target, bar=defense, rule=rule)
    if kit.tally(attack) > 0:
        yield from disturb(scene[target.name])
    for shield in shields:
        maker = scene[shield.maker.name]
        if shield.brittle and kit.tally(attack) > shield.term.value and not maker.has(FIELD_DOWN):
            yield kit.gains(maker, FIELD_DOWN, by=attacker, rule="force-field")
    return excess
