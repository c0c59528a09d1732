"""An attack from the roll to the save, with all that can stop it: blindness, a block or a readied attack."""

from enum import StrEnum
from typing import ClassVar

from fightlog.engine import d20, kit
from fightlog.engine.kit import Term, frozen
from fightlog.rulesets.mm2e import conditions as cond
from fightlog.rulesets.mm2e.events import Readied
from fightlog.rulesets.mm2e.fighter import SPACE, Character, Scene, Terms
from fightlog.rulesets.mm2e.powers.feats import Feat
from fightlog.rulesets.mm2e.powers.power import UNARMED, Power, Range
from fightlog.rulesets.mm2e.rules import trade_offs
from fightlog.rulesets.mm2e.rules.actions import exerting, range_penalty, require_other, require_range, require_usable
from fightlog.rulesets.mm2e.rules.checks import opposed
from fightlog.rulesets.mm2e.rules.criticals import critical_blows
from fightlog.rulesets.mm2e.rules.damage import Blow
from fightlog.rulesets.mm2e.rules.defense import defense
from fightlog.rulesets.mm2e.rules.effects import suffer
from fightlog.rulesets.mm2e.rules.hero_points import Dodge, natural, second_chance
from fightlog.rulesets.mm2e.rules.holds import offer_grab
from fightlog.rulesets.mm2e.status import Trigger


class Hit(StrEnum):
    MISS = "miss"
    HIT = "hit"
    CRITICAL = "critical"


@frozen
class Swing:
    """One attack, on its way to the target."""

    actor: Character
    target: Character
    power: Power
    range: int | None = None
    lethal: bool = False
    spare: bool = False
    take_10: bool = False
    extra: Terms = ()

    @property
    def needs_roll(self) -> bool:
        return self.power.range is not Range.PERCEPTION and not self.actor.grips(self.target)

    @property
    def may_be_critical(self) -> bool:
        return not self.actor.sheet.minion or self.target.sheet.minion


def _kinds(power: Power) -> tuple[str, str]:
    return cond.ATTACK_ROLL, cond.MELEE_ATTACK if power.melee else cond.RANGED_ATTACK


def own_modifiers(actor: Character, power: Power, target: Character) -> Terms:
    shifts, hindrances = trade_offs.terms(actor, cond.SHIFTS_ATTACK), kit.modifiers(actor, *_kinds(power), other=target)
    return actor.attack_terms(power) + actor.sheet.size_modifier + shifts + hindrances


def modifiers(swing: Swing) -> Terms:
    actor, target, power = swing.actor, swing.target, swing.power
    terms, feet = own_modifiers(actor, power, target) + swing.extra, actor.feet_to(target, swing.range)
    if not power.melee:
        terms += (range_penalty(actor, power, feet),)
    terms += kit.modifiers_against(target, *_kinds(power), other=actor)
    if not (target.may(cond.DEFEND) or actor.hold_on(target)):
        terms += (Term("helpless-target", 4 * (power.melee if feet is None else SPACE.fits(feet, SPACE.reach))),)
    return terms


def threat_range(actor: Character, power: Power) -> int:
    """The lowest face that can be a critical hit."""
    own = actor.sheet.feats.ranks.get(f"{Feat.IMPROVED_CRITICAL} ({kit.fold(power.name)})", 0)
    return 20 - actor.feat(Feat.IMPROVED_CRITICAL) - own


def attack_roll(swing: Swing) -> kit.Steps[Hit]:
    actor, target = swing.actor, swing.target
    if not swing.needs_roll:
        why = "held-foe" if actor.grips(target) else "perception"
        yield kit.happened(why, actor, target, rule=why)
        return Hit.HIT
    yield from Dodge.offer(target, actor)
    if swing.take_10 and target.sheet.minion:
        yield kit.happened("takes-10", actor, rule="take-10")
        thrown = d20.Throw(10, (Term("take-10", 10), *kit.nonzero(*modifiers(swing))))
    else:
        thrown = yield from d20.throw("attack", actor, modifiers(swing))
        if _judge(swing, thrown, defense(target, actor))[0] is Hit.MISS:
            thrown = yield from second_chance("attack", actor, thrown)
    bar = defense(target, actor)
    hit, rule = _judge(swing, thrown, bar)
    yield kit.checked("attack", actor, hit, thrown.terms, bar=bar, against=target, rule=rule)
    if hit is Hit.MISS or (yield from _swings_blind(actor)) or (yield from _blocked(swing, thrown)):
        return Hit.MISS
    return hit


def _judge(swing: Swing, thrown: d20.Throw, bar: Terms) -> tuple[Hit, str]:
    """The result, and the rule that decides it."""
    face = natural(thrown)
    if face == 1:
        return Hit.MISS, "natural-1"
    if thrown.total < kit.tally(bar):
        return (Hit.HIT, "natural-20") if face == 20 else (Hit.MISS, "attack")
    if not face or face < threat_range(swing.actor, swing.power):
        return Hit.HIT, "attack"
    return (Hit.CRITICAL, "critical") if swing.may_be_critical else (Hit.HIT, "minion-critical")


def _swings_blind(actor: Character) -> kit.Steps[bool]:
    if actor.may(cond.SIGHT):
        return False
    return (yield from d20.check("miss_chance", actor, (), [Term("even-odds", 11)], rule="blinded")) < 0


def _blocked(swing: Swing, thrown: d20.Throw) -> kit.Steps[bool]:
    attacker, blocker = swing.actor, swing.target
    guard = blocker.condition(cond.BLOCKING)
    if not (guard and swing.power.melee and blocker.can_act and blocker.may(cond.BODY)) or blocker.hands_full:
        return False
    yield kit.gains(blocker, cond.BLOCKING, value=guard.value + 1, until=guard.until, rule="block")
    skill = (*own_modifiers(blocker, UNARMED, attacker), Term("earlier-blocks", -2 * guard.value))
    parry = d20.Contender(blocker, "block", skill, also="attack")
    blow = d20.Contender(attacker, "attack", thrown.terms[1:], made=thrown)
    if (yield from opposed("block", parry, blow, rule="block")) is None:
        return False
    yield from offer_grab(blocker, attacker, Feat.GRAPPLING_BLOCK)
    return True


def require_possible(swing: Swing) -> None:
    require_other(swing.actor, swing.target)
    require_usable(swing.actor, swing.power, swing.target)
    require_range(swing.actor, swing.target, swing.power, swing.range)


def still_possible(swing: Swing) -> bool:
    """For an attack that was declared before something else happened."""
    try:
        require_possible(swing)
    except kit.Refused:
        return False
    return swing.actor.can_act and swing.actor.may(kit.ATTACK) and swing.target.present


def blow_of(swing: Swing) -> Blow:
    actor, power = swing.actor, swing.power
    shifts = trade_offs.terms(actor, cond.SHIFTS_EFFECT) if swing.needs_roll else ()
    return Blow(power=power, by=actor, rank=actor.rank(power), shifts=shifts, lethal=swing.lethal, spare=swing.spare)


def land(swing: Swing, hit: Hit, blow: Blow) -> kit.Steps[None]:
    blows = (yield from critical_blows(swing.actor, swing.target, blow)) if hit is Hit.CRITICAL else [blow]
    for each in blows:
        yield from suffer(swing.target, each)


def goes_ahead(swing: Swing, trigger: Trigger = Trigger.ATTACKS) -> kit.Steps[bool]:
    """Let readied attacks cut in. True if the swing can still be made after them."""
    interrupted = yield from set_off(swing.actor, trigger)
    if interrupted and not still_possible(swing):
        yield kit.happened("foiled", swing.actor, rule="ready")
        return False
    return True


def connects(swing: Swing) -> kit.Steps[Hit]:
    return (yield from attack_roll(swing)) if (yield from goes_ahead(swing)) else Hit.MISS


def assault(swing: Swing) -> kit.Steps[None]:
    hit = yield from connects(swing)
    if hit is not Hit.MISS:
        yield from land(swing, hit, blow_of(swing))
        if swing.power.unarmed:
            yield from offer_grab(swing.actor, swing.target, Feat.IMPROVED_GRAB, critical=hit is Hit.CRITICAL)


def waiting_swing(actor: Character) -> Swing | None:
    """The attack that a fighter holds ready, if it could be made now."""
    waiting = actor.status.waiting
    power = waiting and actor.power_called(waiting.power)
    if not (waiting and power):
        return None
    swing = Swing(actor, actor.scene[waiting.target], power, waiting.range, waiting.lethal, waiting.spare)
    return swing if still_possible(swing) else None


def waiting_for(target: Character, trigger: Trigger) -> list[Character]:
    actors = (target.scene[name] for name in target.scene.order)
    return [
        each for each in actors if (it := each.status.waiting) and (it.trigger, it.target) == (trigger, target.name)
    ]


@frozen(kw_only=True)
class Fire(kit.Action[Character]):
    """Make the readied attack now."""

    WHEN: ClassVar[str] = "A readied attack is offered when its trigger comes."
    ACTIVITIES: ClassVar[tuple[str, ...]] = (kit.ATTACK,)
    ROLLS: ClassVar[bool] = True

    def check(self, scene: Scene) -> None:
        if waiting_swing(self.actor) is None:
            raise kit.Refused("nothing-readied", f"{self.actor} has no readied attack that can be made now.")


def set_off(cause: Character, trigger: Trigger) -> kit.Steps[bool]:
    """Offer each attack that waits for this. True if any was there."""
    watchers = waiting_for(cause, trigger)
    for watcher in watchers:
        fires = yield from kit.ask(kit.Ask(watcher, "readied", [Fire], about=cause))
        if fires and (swing := waiting_swing(watcher)):
            yield Readied(watcher.name, None)
            yield from d20.move_after(watcher, cause.scene[cause.scene.clock.turn or cause.name])
            yield from exerting(watcher, assault(swing))
    return bool(watchers)
