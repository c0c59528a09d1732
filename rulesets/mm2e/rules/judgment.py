"""For the policy: when a power or a feat other than a plain attack is worth using."""

from collections.abc import Iterator
from random import Random

from fightlog.engine import kit
from fightlog.rulesets.mm2e import conditions as cond
from fightlog.rulesets.mm2e.fighter import Character
from fightlog.rulesets.mm2e.powers.feats import Feat
from fightlog.rulesets.mm2e.powers.power import Effect, Power
from fightlog.rulesets.mm2e.rules.areas import caught
from fightlog.rulesets.mm2e.rules.control import can_be_switched, thralls
from fightlog.rulesets.mm2e.rules.damage import knockback_modifier
from fightlog.rulesets.mm2e.rules.immunity import immune, marks_of
from fightlog.rulesets.mm2e.rules.lasting import STAGES
from fightlog.rulesets.mm2e.rules.mending import Heal, Regenerate
from fightlog.rulesets.mm2e.rules.morale import Inspire, Leadership, MasterPlan, Rage
from fightlog.rulesets.mm2e.rules.strikes import Attack
from fightlog.rulesets.mm2e.rules.switching import Activate, Command, Concentrate, Deactivate
from fightlog.rulesets.mm2e.rules.tactics import Feint
from fightlog.rulesets.mm2e.rules.upkeep import require_within_reach, sustained

_GOOD_ODDS, _NOW_AND_THEN = 10, 0.3
_SAFE_EXCESS = 7
"""Knockback by this much is 100 feet, which one all-out move makes up."""
_USUAL_KNOCKBACK = -2
"""What is assumed of a hidden foe."""


def opponents(actor: Character) -> list[Character]:
    """Whom the fighter goes for, willingly or not. A thrall is left for last."""
    scene = actor.scene
    if (compelled := actor.condition(cond.COMPELLED)) and compelled.by:
        return [scene[compelled.by]]
    if (control := actor.condition(cond.CONTROLLED)) and control.by:
        return [each for each in scene[control.by].foes if each.standing and each is not actor]
    foes = [foe for foe in actor.foes if foe.standing]
    return [foe for foe in foes if not foe.has(cond.CONTROLLED)] or foes


def at_hand(actor: Character, power: Power) -> bool:
    try:
        require_within_reach(actor, power)
    except kit.Refused:
        return False
    return True


def safe_force(foe: Character) -> int | None:
    """The most damage that leaves the foe near enough to be finished. None without knockback."""
    if not foe.scene.options.knockback:
        return None
    return _SAFE_EXCESS - (knockback_modifier(foe) if foe.known else _USUAL_KNOCKBACK)


def promise(actor: Character, foe: Character, power: Power) -> int:
    """How many times its usual worth an attack has here: none if it is wasted, and more if it catches several."""
    if power.effect in STAGES and foe.has(*STAGES[power.effect][-2 if power.effect is Effect.FEAR else -1 :]):
        return 0
    if power.effect is not Effect.DAMAGE and not foe.may(cond.DEFEND):
        return 0
    if power.effect is Effect.MIND_CONTROL and (thralls(actor) or len(opponents(actor)) < 2):
        return 0
    if foe.known and (
        immune(foe, *marks_of(power), power.resisted_by) or (foe.insubstantial >= 4 and not power.mental)
    ):
        return 0
    if not power.area:
        return 1
    hit = [each for each in caught(actor, power, [foe]).fighters if each.standing]
    return (
        0 if any(each.side == actor.side for each in hit) else len(hit) if actor.at else min(3, len(opponents(actor)))
    )


def preparations(actor: Character) -> Iterator[kit.Deed]:
    """What is free, or keeps a thrall."""
    for power in actor.sheet.powers.each:
        wanted = can_be_switched(power) and power.effect not in (Effect.INSUBSTANTIAL, Effect.OBSCURE)
        if wanted and actor.is_live(power) and not actor.is_on(power):
            yield Activate(actor=actor, with_=power.name)
    for power in actor.working(Effect.INSUBSTANTIAL):
        yield Deactivate(actor=actor, with_=power.name)
    if actor.feat(Feat.MASTER_PLAN):
        yield MasterPlan(actor=actor)
    if actor.feat(Feat.RAGE) and not sustained(actor) and any(map(actor.reaches, opponents(actor))):
        yield Rage(actor=actor)
    held = thralls(actor) if Effect.MIND_CONTROL in actor.sheet.powers.by_effect else []
    if held and any(foe.standing and foe not in held for foe in actor.foes):
        yield Concentrate(actor=actor)
        yield from (Command(actor=actor, target=each) for each in held if not each.has(cond.COMMANDED))


def support(actor: Character, foe: Character, random: Random) -> Iterator[kit.Deed]:
    """What may be better than attacking the nearest foe."""
    own = actor.sheet.powers.by_effect
    if actor.has(cond.CONTROLLED, cond.COMPELLED):
        return
    for friend in actor.allies if Effect.HEALING in own else ():
        if friend.has(cond.UNCONSCIOUS, cond.DYING, cond.STAGGERED):
            yield Heal(actor=actor, target=friend)
    if Effect.REGENERATION in own and actor.has(cond.STAGGERED, cond.DISABLED):
        yield Regenerate(actor=actor)
    if actor.feat(Feat.LEADERSHIP):
        yield from (Leadership(actor=actor, target=each) for each in actor.allies if each.has(cond.DAZED, cond.STUNNED))
    if (ranks := actor.feat(Feat.INSPIRE)) and ranks * sum(each.standing for each in actor.allies) >= _GOOD_ODDS // 2:
        yield Inspire(actor=actor)
    if Effect.NULLIFY in own and foe.known and sustained(foe) and random.random() < _NOW_AND_THEN:
        yield Attack(actor=actor, target=foe, with_=own[Effect.NULLIFY][0].name)
    fresh = not (actor.scene.clock.spent or foe.has(cond.FEINTED, cond.FLAT_FOOTED))
    if fresh and _is_slick(actor) and actor.reaches(foe) and actor.may(cond.SECOND_ACTION):
        yield Feint(actor=actor, target=foe, quick=True)


def _is_slick(actor: Character) -> bool:
    bonuses = actor.sheet.skills.bonuses
    return bool(bonuses) and any(bonuses.get(skill, 0) >= _GOOD_ODDS for skill in Feint.skills_of(actor))
