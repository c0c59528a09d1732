"""What powers add to a defense: fields and walls, the mind, and being out of reach or out of sight."""

from collections.abc import Iterator
from typing import NamedTuple

from fightlog.engine import kit
from fightlog.engine.kit import Term
from fightlog.rulesets.murpg import errata
from fightlog.rulesets.murpg.conditions import FIELD_DOWN, GRAPPLED, MENTAL
from fightlog.rulesets.murpg.fighter import Character
from fightlog.rulesets.murpg.powers.entries import BARE_HANDS, Ability, Power
from fightlog.rulesets.murpg.powers.kinds import Option, PowerKind
from fightlog.rulesets.murpg.rules import gear as arms
from fightlog.rulesets.murpg.rules.allowance import action_of
from fightlog.rulesets.murpg.rules.movement import is_close
from fightlog.rulesets.murpg.rules.stones import never_negative, placed, situational
from fightlog.rulesets.murpg.status import Kind, Plan

FIELD_PER_STONE = 2
UNSEEN_STONES = 2


class Barrier(NamedTuple):
    """One that is `brittle` drops when an attack exceeds it."""

    maker: Character
    term: Term
    brittle: bool


def barriers(target: Character) -> Iterator[Barrier]:
    """The fields and walls that are up around the fighter."""
    for maker in target.scene.actors if target.scene.follows(errata.POWERS_BY_NAME) else ():
        for action, plan in enumerate(maker.exposed):
            power = maker.sheet.gear(plan.gear) if plan.gear and plan.stones and maker.standing else None
            if not isinstance(power, Power):
                continue
            if plan.kind is Kind.FIELD and target.name in (maker.name, *plan.targets):
                brittle = power.is_a(PowerKind.FORCE_FIELD)
                each = (FIELD_PER_STONE if brittle else 1) if power.per_stone is None else power.per_stone
                value = each * max(0, kit.tally(placed(maker, action)))
                if not (brittle and maker.has(FIELD_DOWN)):
                    yield Barrier(maker, Term(kit.verbatim(power.name), value), brittle)
            if maker.name == target.name and power.has(Option.FREE_FIELD) and not maker.has(FIELD_DOWN):
                yield Barrier(maker, Term("free-field", plan.stones), True)


def mental_defense(target: Character) -> list[Term]:
    sheet = target.sheet
    minds = {kit.key(power.name) for power in sheet.repertoire if power.is_a(PowerKind.TELEPATHY)}
    paid = sum(plan.defense for plan in target.exposed if action_of(target, plan) in minds) if target.standing else 0
    more = kit.nonzero(Term("mental-defense", sheet.mental_defense), Term("telepathic-defense", paid))
    terms = [Term("intelligence", sheet.score(Ability.INTELLIGENCE)), *more]
    return never_negative([*terms, *situational(target, None, paid), *target.modifiers(MENTAL)])


def unseen_by(actor: Character, other: Character) -> list[Term]:
    """What the fighter's invisibility is worth against the other, in attack and in defense."""
    if not actor.doing(Kind.VANISH) or other.sheet.power(PowerKind.SENSES, PowerKind.TELEPATHY):
        return []
    power = actor.sheet.power(PowerKind.INVISIBILITY)
    return [Term("invisible", UNSEEN_STONES if power is None or power.per_stone is None else power.per_stone)]


def aloft(actor: Character) -> bool:
    powers = [actor.sheet.gear(plan.gear) for plan in actor.exposed if plan.gear and plan.stones]
    if not powers or not actor.scene.follows(errata.POWERS_BY_NAME) or not actor.standing:
        return False
    flying = actor.doing(Kind.FLY) or any(power and power.is_a(PowerKind.BLASTING) for power in powers)
    return flying and actor.free_to(kit.MOVE) and not actor.has(GRAPPLED)


def beyond_reach(attacker: Character, plan: Plan, target: Character) -> str | None:
    """Why the attack cannot touch its target on this page, whatever the distance."""
    if attacker.doing(Kind.PHASE) or target.doing(Kind.PHASE):
        gear = arms.gear_of(attacker, plan) or BARE_HANDS
        if not (gear.is_a(PowerKind.TELEPATHY) or gear.has(Option.MAGIC)):
            return "intangible"
    if is_close(plan) and aloft(target) and not aloft(attacker) and not any(map(is_close, target.exposed)):
        return "overhead"
    return None
