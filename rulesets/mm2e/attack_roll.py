"""The attack roll, and all that can still stop a hit: blindness and a block."""

from enum import StrEnum

from fightlog.engine import d20, kit
from fightlog.engine.kit import Term, frozen
from fightlog.rulesets.mm2e import trade_offs
from fightlog.rulesets.mm2e.character import Character, Terms
from fightlog.rulesets.mm2e.checks import opposed, sickened
from fightlog.rulesets.mm2e.conditions import HELPLESS, Cond
from fightlog.rulesets.mm2e.defense import defense
from fightlog.rulesets.mm2e.feats import Feat
from fightlog.rulesets.mm2e.hero_points import Dodge, natural, second_chance
from fightlog.rulesets.mm2e.holds import offer_grab
from fightlog.rulesets.mm2e.powers import UNARMED, Power, Range
from fightlog.rulesets.mm2e.reach import ADJACENT, fits, gap, range_penalty

_HAMPERED = (Cond.PRONE, Cond.DAZZLED, Cond.SICKENED)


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


def own_modifiers(actor: Character, power: Power) -> Terms:
    """What goes into an attack roll whoever the target is."""
    terms = actor.attack_terms(power) + actor.sheet.size_modifier + trade_offs.to_attack(actor)
    if actor.has(*_HAMPERED):
        prone = Term("prone", -4 * (power.melee and actor.has(Cond.PRONE)))
        terms += (prone, Term("dazzled", -actor.has(Cond.DAZZLED)), sickened(actor))
    return terms


def modifiers(swing: Swing) -> Terms:
    actor, target, power = swing.actor, swing.target, swing.power
    terms = own_modifiers(actor, power) + swing.extra
    if not power.melee:
        terms += (range_penalty(actor, power, gap(actor, target, swing.range)),)
    if target.has(Cond.PRONE):
        terms += (Term("prone-target", 4 if power.melee else -4),)
    if target.has(*HELPLESS) and not actor.hold_on(target):
        feet = gap(actor, target, swing.range)
        terms += (Term("helpless-target", 4 * (power.melee if feet is None else fits(feet, ADJACENT))),)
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
        if actor["hero_points"] > 0 and _judge(swing, thrown, defense(target, actor))[0] is Hit.MISS:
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
    if not actor.has(Cond.BLINDED):
        return False
    return (yield from d20.check("miss_chance", actor, (), [Term("even-odds", 11)], rule="blinded")) < 0


def _blocked(swing: Swing, thrown: d20.Throw) -> kit.Steps[bool]:
    """The condition's value counts the blocks made so far."""
    attacker, blocker = swing.actor, swing.target
    guard = blocker.condition(Cond.BLOCKING)
    if not (guard and swing.power.melee and blocker.can_act) or blocker.has(Cond.BOUND) or blocker.hands_full:
        return False
    yield kit.gains(blocker, Cond.BLOCKING, value=guard.value + 1, until=guard.until, rule="block")
    skill = (*own_modifiers(blocker, UNARMED), Term("earlier-blocks", -2 * guard.value))
    parry = d20.Contender(blocker, "block", skill, also="attack")
    blow = d20.Contender(attacker, "attack", thrown.terms[1:], made=thrown)
    if (yield from opposed("block", parry, blow, rule="block")) is None:
        return False
    yield from offer_grab(blocker, attacker, Feat.GRAPPLING_BLOCK)
    return True
