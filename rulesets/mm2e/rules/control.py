"""Powers that are opposed by a check: Mind Control, Nullify and Trip. And what Confuse makes of a turn."""

from collections.abc import Iterator

from fightlog.engine import kit
from fightlog.engine.kit import Term, evolve
from fightlog.rulesets.mm2e import conditions as cond
from fightlog.rulesets.mm2e.events import Afflicted, Switched, Tallied
from fightlog.rulesets.mm2e.fighter import Character, Terms
from fightlog.rulesets.mm2e.powers.feats import Skill
from fightlog.rulesets.mm2e.powers.power import ATTACKS, Duration, Effect, Power, Trait
from fightlog.rulesets.mm2e.rules.checks import best, concentrates, power_check
from fightlog.rulesets.mm2e.rules.damage import Blow, save_terms, suffers
from fightlog.rulesets.mm2e.rules.holds import loosen_holds
from fightlog.rulesets.mm2e.rules.immunity import covers, marks_of
from fightlog.rulesets.mm2e.rules.lasting import cure
from fightlog.rulesets.mm2e.sheet import SIZES
from fightlog.rulesets.mm2e.status import Lasting

CONCENTRATED, ENTANGLED_DC, HELD_DC = "concentrated", 15, 20
_NEVER_ON = {
    *ATTACKS,
    *(Effect.OTHER, Effect.UTILITY, Effect.ARRAY, Effect.DEVICE),
    *(Effect.MOVE_OBJECT, Effect.HEALING, Effect.TELEPORT, Effect.DEFLECT),
}
_SINCE = "controlled-since"
_STRUGGLES_AFTER = (10, 50, 200, 600)
"""In rounds: 1, 5, 20 and 60 minutes."""


def failures(what: str, target: Character) -> str:
    """The name of a tally."""
    return f"failed {what} on {target}"


def _control(user: Character, target: Character, blow: Blow) -> kit.Steps[None]:
    tally, rank = failures(Effect.MIND_CONTROL, target), (*blow.rank, *blow.shifts)
    will = (*save_terms(target, blow), Term("earlier-tries", user.tally(tally)))
    if (yield from power_check("mind-control", user, rank, target, blow.power.resisted_by.value, will)) is None:
        yield Tallied(user.name, tally, user.tally(tally) + 1)
        return
    yield from cure(target, Effect.MIND_CONTROL)
    yield kit.gains(target, cond.CONTROLLED, by=user, rule="mind-control")
    yield Afflicted(target.name, Lasting(Effect.MIND_CONTROL, user.name, 10 + kit.tally(rank), 1))
    yield Tallied(target.name, _SINCE, user.scene.round)
    yield Tallied(user.name, CONCENTRATED, user.scene.round)
    yield from loosen_holds(user.scene)


def struggle_due(thrall: Character) -> bool:
    return thrall.scene.round - thrall.tally(_SINCE) in _STRUGGLES_AFTER


def struggle(thrall: Character, lasting: Lasting, outrage: int = 0) -> kit.Steps[None]:
    """A new contest, at +1 for each earlier one."""
    assert lasting.dc is not None
    will = (*thrall.save(Trait.WILL), Term("earlier-saves", lasting.bonus), Term("against-its-nature", outrage))
    will += (Term("mind-shield", thrall.ranks(Effect.MIND_SHIELD)),)
    user, rank = thrall.scene[lasting.by], (Term("rank", lasting.dc - 10),)
    if (yield from power_check("mind-control", user, rank, thrall, "will", will)) is None:
        yield from cure(thrall, Effect.MIND_CONTROL)
    elif thrall.has(cond.CONTROLLED):
        yield Afflicted(thrall.name, evolve(lasting, bonus=lasting.bonus + 1))


def thralls(user: Character) -> list[Character]:
    return user.victims(cond.CONTROLLED)


def control_of(user: Character) -> Power | None:
    return next(iter(user.working(Effect.MIND_CONTROL)), None)


def must_concentrate(user: Character) -> bool:
    if not thralls(user):
        return False
    power = control_of(user)
    return power is None or power.duration in (None, Duration.CONCENTRATION)


def let_go(user: Character) -> Iterator[kit.Event]:
    for thrall in thralls(user):
        yield from cure(thrall, Effect.MIND_CONTROL)
        yield from kit.loses(thrall, cond.CONTROLLED, cond.COMMANDED, by=user)


def jolt(user: Character, dc: int) -> kit.Steps[None]:
    """Something that may break the user's concentration."""
    if user.standing and must_concentrate(user) and not (yield from concentrates(user, dc)):
        yield from let_go(user)


def _nullify(user: Character, target: Character, blow: Blow) -> kit.Steps[None]:
    """Of the powers that it is against, the highest. An attack has nothing to turn off, unless it is an aura."""
    lasting = [each for each in target.sheet.powers.each if can_be_switched(each) and target.is_on(each)]
    aims = blow.power.against
    fitting = [
        each
        for each in lasting
        if not aims or any(covers(aim, marks_of(each)) or aim.startswith("all") for aim in aims)
    ]
    if not fitting:
        yield kit.happened("unaffected", target, rule="nullify")
        return
    power = max(fitting, key=lambda each: each.rank)
    resists = best((Term("rank", power.rank),), target.save(Trait.WILL))
    if (yield from power_check("nullify", user, (*blow.rank, *blow.shifts), target, "will", resists)) is not None:
        yield Switched(target.name, power.name, on=False)


def can_be_switched(power: Power) -> bool:
    return power.aura or power.effect not in _NEVER_ON


def footing(foe: Character) -> Terms:
    """What resists a trip. A size step is worth 4, as it is in a grapple."""
    balance = best(foe.might, (foe.ability(Trait.DEXTERITY),), foe.skill(Skill.ACROBATICS))
    size, stable = Term("size", SIZES[foe.size].grapple), Term("stable", 4 * foe.sheet.stable)
    return (*balance, size, stable, Term("immovable", 4 * foe.immovable))


def _trip(user: Character, target: Character, blow: Blow) -> kit.Steps[None]:
    if (yield from power_check("trip", user, (*blow.rank, *blow.shifts), target, "trip", footing(target))) is not None:
        yield from suffers(target, cond.PRONE, "prone")


CONTESTS = {Effect.MIND_CONTROL: _control, Effect.NULLIFY: _nullify, Effect.TRIP: _trip}


def muddle(actor: Character) -> kit.Steps[None]:
    """As the turn of someone confused begins. One who has been attacked hits back, without a roll."""
    if not actor.has(cond.CONFUSED, cond.PROVOKED):
        return
    scene, confused, provoked = actor.scene, actor.condition(cond.CONFUSED), actor.condition(cond.PROVOKED)
    yield from kit.loses(actor, cond.PROVOKED)
    if not (confused and actor.can_act):
        return
    if provoked and provoked.by and scene[provoked.by].present:
        yield kit.gains(actor, cond.COMPELLED, by=scene[provoked.by], rule="confuse")
        return
    face = (yield from kit.roll("confusion", actor, 1, 20)).total
    others = [each for each in scene.actors if each is not actor and each.standing]
    nearest = min(others, key=lambda each: actor.feet_to(each) or 0, default=None)
    foe = next((each for each in others if each.name == confused.by), None) if face <= 2 else nearest
    if 6 <= face <= 14:
        yield kit.gains(actor, cond.BABBLING if face <= 10 else cond.FLEEING, rule="confuse")
    elif foe and not 3 <= face <= 5:
        yield kit.gains(actor, cond.COMPELLED, by=foe, rule="confuse")
