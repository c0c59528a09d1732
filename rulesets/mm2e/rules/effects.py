"""Stun, Nauseate, Dazzle and Drain, and recovering from them."""

from collections.abc import Iterator

from fightlog.engine import d20, kit
from fightlog.engine.kit import Term, evolve
from fightlog.rulesets.mm2e import conditions as cond
from fightlog.rulesets.mm2e.events import Afflicted, Relieved
from fightlog.rulesets.mm2e.fighter import Character
from fightlog.rulesets.mm2e.powers.power import SAVES, Effect, Sense, Trait
from fightlog.rulesets.mm2e.rules.checks import against_dc
from fightlog.rulesets.mm2e.rules.damage import Blow, suffers, take_damage
from fightlog.rulesets.mm2e.rules.holds import loosen_holds
from fightlog.rulesets.mm2e.status import Lasting

STAGES = {
    # Fails, fails by 5, fails by 10.
    Effect.STUN: (cond.DAZED, cond.STUNNED, cond.UNCONSCIOUS),
    Effect.NAUSEATE: (cond.SICKENED, cond.NAUSEATED, cond.HELPLESS),
}
SENSE_LOST = {Sense.SIGHT: cond.BLINDED, Sense.HEARING: cond.DEAFENED}
_SYMPTOMS: dict[Effect, tuple[str, ...]] = {**STAGES, Effect.DAZZLE: tuple(SENSE_LOST.values())}


def suffer(target: Character, blow: Blow) -> kit.Steps[None]:
    """Save against a blow of any effect, and take what comes of it."""
    effect = blow.power.effect
    if effect is Effect.DAMAGE:
        yield from take_damage(target, blow)
        return
    if target.sheet.vehicle:
        yield kit.happened("unaffected", target, rule="vehicle-damage")
        return
    save, bar = SAVES[effect], blow.dc(10)
    dc = kit.tally(bar)
    thrown = yield from against_dc(save.value, target, target.save(save), dc)
    missed = dc - thrown.total
    outcome, rule = "failed" if missed > 0 else "saved", "minion" if missed > 0 and blow.routs(target) else effect.value
    yield kit.checked(save.value, target, outcome, thrown.terms, bar=bar, against=blow.by, rule=rule)
    if missed <= 0:
        return
    if effect is Effect.DRAIN:
        yield from _drain(target, blow, missed)
    else:
        yield from _afflict(target, blow, dc, 2 if blow.routs(target) else min(missed // 5, 2))
        yield from loosen_holds(target.scene)


def _drain(target: Character, blow: Blow, missed: int) -> Iterator[kit.Event]:
    """An added effect has no rank to cap it."""
    rank, name = max(0, kit.tally(blow.rank)), cond.DRAINED[blow.power.trait]
    lost = missed if blow.added else rank if blow.routs(target) else min(missed, rank)
    if lost:
        yield kit.gains(target, name, value=target.amount(name) + lost, rule="drain")


def _afflict(target: Character, blow: Blow, dc: int, stage: int) -> Iterator[kit.Event]:
    """The conditions of a lasting effect name its cause, which for a hazard is the victim. The higher DC stays."""
    effect, cause = blow.power.effect, blow.by or target
    before = _symptoms(target, effect)
    for earlier in afflictions(target):
        if earlier.effect is effect and earlier.dc is not None and earlier.dc > dc:
            cause, dc = target.scene[earlier.by], earlier.dc
    if effect is Effect.DAZZLE:
        after = list(dict.fromkeys([*before, SENSE_LOST[blow.power.sense]]))
    else:
        steps_up = effect is Effect.NAUSEATE
        after = [STAGES[effect][min(2, max([stage, *(STAGES[effect].index(each) + steps_up for each in before)]))]]
    yield from _cure(target, effect)
    if after == [cond.UNCONSCIOUS]:
        yield from suffers(target, cond.UNCONSCIOUS, effect.value)
        return
    yield from (kit.gains(target, condition, by=cause, rule=effect.value) for condition in after)
    yield Afflicted(target.name, Lasting(effect, cause.name, dc, 0 if effect is Effect.DAZZLE else 1))
    yield from drop_weapons(target)


def drop_weapons(actor: Character) -> Iterator[kit.Event]:
    """The stunned drop what they hold."""
    if actor.has(cond.STUNNED) and any(power.weapon for power in actor.sheet.powers.each):
        yield from suffers(actor, cond.DISARMED, "stunned")


def _symptoms(actor: Character, effect: Effect) -> list[str]:
    causes = [actor.scene[each.by] for each in actor.status.lasting if each.effect is effect]
    return [name for cause in causes for name in _SYMPTOMS[effect] if actor.condition(name, cause)]


def _cure(actor: Character, effect: Effect) -> Iterator[kit.Event]:
    for each in actor.status.lasting:
        if each.effect is effect:
            yield from kit.loses(actor, *_SYMPTOMS[effect], by=actor.scene[each.by])
            yield Relieved(actor.name, effect)


def cure_all(actor: Character) -> Iterator[kit.Event]:
    for each in actor.status.lasting:
        yield from _cure(actor, each.effect)


def afflictions(actor: Character) -> list[Lasting]:
    """The lasting effects whose conditions no ruling or hero point has lifted."""
    return [each for each in actor.status.lasting if _symptoms(actor, each.effect)]


def save_again(actor: Character, lasting: Lasting) -> kit.Steps[None]:
    assert lasting.dc is not None
    terms = (*actor.save(Trait.FORTITUDE), Term("earlier-saves", lasting.bonus))
    thrown = yield from against_dc("fortitude", actor, terms, lasting.dc)
    recovers, bar, cause = thrown.total >= lasting.dc, [Term("dc", lasting.dc)], actor.scene[lasting.by]
    outcome = "success" if recovers else "failure"
    yield kit.checked("recovery", actor, outcome, thrown.terms, bar=bar, against=cause, rule=lasting.effect.value)
    if not recovers:
        yield Afflicted(actor.name, evolve(lasting, bonus=lasting.bonus + 1))
        return
    was_blind = cond.BLINDED in _symptoms(actor, lasting.effect)
    yield from _cure(actor, lasting.effect)
    if was_blind:
        yield kit.gains(actor, cond.DAZZLED, rule="dazzle", until=d20.next_turn(actor, kit.Edge.END))


def recover(actor: Character) -> kit.Steps[None]:
    """At the end of each of a fighter's turns: a save against each lasting effect, and a drained point back."""
    for lasting in afflictions(actor) if actor.standing else ():
        yield from save_again(actor, lasting)
    yield from regain_drained(actor, 1)


def regain_drained(actor: Character, points: int) -> Iterator[kit.Event]:
    for held in actor.conditions:
        if held.name in cond.DRAINED.values():
            if held.value > points:
                yield kit.gains(actor, held.name, value=held.value - points, rule="drain")
            else:
                yield from kit.loses(actor, held.name)
