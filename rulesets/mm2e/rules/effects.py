"""Saving against an attack of any effect, what failure does, and recovering."""

from collections.abc import Iterator

from fightlog.engine import d20, kit
from fightlog.engine.kit import Term, evolve
from fightlog.rulesets.mm2e import conditions as cond
from fightlog.rulesets.mm2e import errata
from fightlog.rulesets.mm2e.events import Afflicted
from fightlog.rulesets.mm2e.fighter import Character
from fightlog.rulesets.mm2e.powers.power import OPPOSED, SAVES, Effect, Trait
from fightlog.rulesets.mm2e.rules.checks import against_dc
from fightlog.rulesets.mm2e.rules.control import CONTESTS, ENTANGLED_DC, jolt, struggle, struggle_due
from fightlog.rulesets.mm2e.rules.damage import Blow, save_terms, saving_throw, suffers, take_damage
from fightlog.rulesets.mm2e.rules.holds import loosen_holds
from fightlog.rulesets.mm2e.rules.immunity import what_is_left
from fightlog.rulesets.mm2e.rules.lasting import CUMULATIVE, SENSE_LOST, STAGES, affliction, afflictions, cure, symptoms
from fightlog.rulesets.mm2e.status import Lasting


def suffer(target: Character, blow: Blow) -> kit.Steps[None]:
    """Save against a blow of any effect, and take what comes of it."""
    left = yield from what_is_left(target, blow)
    effect = blow.power.effect
    if left is None:
        return
    if effect is Effect.DAMAGE:
        if (yield from take_damage(target, left)) and target.scene.follows(errata.POWERS_WORK):
            yield from jolt(target, 10 + kit.tally((*left.rank, *left.shifts)))
    elif target.sheet.vehicle:
        yield kit.happened("unaffected", target, rule="vehicle-damage")
    elif effect in OPPOSED and blow.by:
        yield from CONTESTS[effect](blow.by, target, left)
    elif (missed := (yield from _missed_by(target, left))) > 0:
        yield from _succumb(target, left, missed)


def _missed_by(target: Character, blow: Blow) -> kit.Steps[int]:
    save, bar = blow.power.resisted_by, blow.dc(10)
    dc = kit.tally(bar)
    if save is Trait.REFLEX and target.scene.follows(errata.THE_HELPLESS_FAIL) and not target.may(cond.DEFEND):
        yield kit.happened("no-reflex", target, rule="no-reflex")
        return max(1, dc)
    thrown = yield from saving_throw(target, blow, save_terms(target, blow), dc)
    missed = dc - thrown.total
    rule = (
        "minion" if missed > 0 and blow.routs(target) else "stunning-attack" if blow.brief else blow.power.effect.value
    )
    outcome = "failed" if missed > 0 else "saved"
    yield kit.checked(save.value, target, outcome, thrown.terms, bar=bar, against=blow.by, rule=rule)
    return missed


def _succumb(target: Character, blow: Blow, missed: int) -> kit.Steps[None]:
    effect, stage = blow.power.effect, 2 if blow.routs(target) else min(missed // 5, 2)
    if effect is Effect.DRAIN:
        yield from _drain(target, blow, missed)
        return
    if effect is Effect.FATIGUE:
        yield from weary(target, stage + 1)
    elif blow.brief and stage < 2:
        yield kit.gains(target, STAGES[effect][stage], rule="stunning-attack", until=d20.for_rounds(target.scene))
        yield from drop_weapons(target)
    else:
        yield from _afflict(target, blow, kit.tally(blow.dc(10)), stage)
    yield from loosen_holds(target.scene)
    if effect is Effect.SNARE:
        yield from jolt(target, ENTANGLED_DC)


def weary(actor: Character, steps: int) -> Iterator[kit.Event]:
    for _ in range(min(steps, 3)):
        if actor.has(cond.EXHAUSTED):
            yield from suffers(actor, cond.UNCONSCIOUS, "fatigue")
        elif actor.has(cond.FATIGUED):
            yield from kit.loses(actor, cond.FATIGUED)
            yield kit.gains(actor, cond.EXHAUSTED, rule="fatigue")
        else:
            yield kit.gains(actor, cond.FATIGUED, rule="fatigue")


def _drain(target: Character, blow: Blow, missed: int) -> Iterator[kit.Event]:
    """An added effect has no rank to cap it."""
    rank, name = max(0, kit.tally(blow.rank)), cond.DRAINED[blow.power.trait]
    lost = missed if blow.added else rank if blow.routs(target) else min(missed, rank)
    if lost:
        yield kit.gains(target, name, value=target.amount(name) + lost, rule="drain")


def _afflict(target: Character, blow: Blow, dc: int, stage: int) -> Iterator[kit.Event]:
    """The conditions of a lasting effect name its cause, which for a hazard is the victim. The higher DC stays."""
    effect, cause = blow.power.effect, blow.by or target
    before = symptoms(target, effect)
    for earlier in afflictions(target):
        if earlier.effect is effect and earlier.dc is not None and earlier.dc > dc:
            cause, dc = target.scene[earlier.by], earlier.dc
    if effect is Effect.DAZZLE:
        after = list(dict.fromkeys([*before, SENSE_LOST[blow.power.sense]]))
    else:
        stages, steps_up = STAGES[effect], effect in CUMULATIVE
        after = [stages[min(len(stages) - 1, max([stage, *(stages.index(each) + steps_up for each in before)]))]]
    bonus = 0 if effect in (Effect.DAZZLE, Effect.SNARE) else 1
    if effect is Effect.SNARE and (layers := affliction(target, effect)):  # for a snare, Toughness beyond its rank
        bonus = min(layers.bonus + (cond.ENSNARED in before), dc - 10)
    yield from cure(target, effect)
    if after == [cond.UNCONSCIOUS]:
        yield from suffers(target, cond.UNCONSCIOUS, effect.value)
        return
    yield from (kit.gains(target, condition, by=cause, rule=effect.value) for condition in after)
    yield Afflicted(target.name, Lasting(effect, cause.name, dc, bonus))
    yield from drop_weapons(target)


def drop_weapons(actor: Character) -> Iterator[kit.Event]:
    """The stunned drop what they hold."""
    if actor.has(cond.STUNNED) and any(power.weapon for power in actor.sheet.powers.each):
        yield from suffers(actor, cond.DISARMED, "stunned")


def _saved_again_with(actor: Character, lasting: Lasting) -> Trait:
    if lasting.effect is Effect.DAZZLE:
        return Trait.FORTITUDE
    causes = actor.scene[lasting.by].sheet.powers.by_effect.get(lasting.effect) if lasting.by != actor.name else None
    return causes[0].resisted_by if causes else SAVES[lasting.effect]


def save_again(actor: Character, lasting: Lasting) -> kit.Steps[None]:
    assert lasting.dc is not None
    if lasting.effect is Effect.MIND_CONTROL:
        yield from struggle(actor, lasting)
        return
    save = _saved_again_with(actor, lasting)
    terms = (*actor.save(save), Term("earlier-saves", lasting.bonus))
    thrown = yield from against_dc(save.value, actor, terms, lasting.dc)
    recovers, bar, cause = thrown.total >= lasting.dc, [Term("dc", lasting.dc)], actor.scene[lasting.by]
    outcome = "success" if recovers else "failure"
    yield kit.checked("recovery", actor, outcome, thrown.terms, bar=bar, against=cause, rule=lasting.effect.value)
    if not recovers:
        yield Afflicted(actor.name, evolve(lasting, bonus=lasting.bonus + 1))
        return
    was_blind = cond.BLINDED in symptoms(actor, lasting.effect)
    yield from cure(actor, lasting.effect)
    if was_blind:
        yield kit.gains(actor, cond.DAZZLED, rule="dazzle", until=d20.next_turn(actor, kit.Edge.END))


def recover(actor: Character) -> kit.Steps[None]:
    """At the end of each of a fighter's turns: a save against each lasting effect, and a drained point back."""
    for lasting in afflictions(actor) if actor.status.lasting and actor.standing else ():
        if lasting.effect is not Effect.SNARE and (lasting.effect is not Effect.MIND_CONTROL or struggle_due(actor)):
            yield from save_again(actor, lasting)
    yield from regain_drained(actor, 1)


def regain_drained(actor: Character, points: int) -> Iterator[kit.Event]:
    for held in actor.conditions:
        if held.name in cond.DRAINED.values():
            if held.value > points:
                yield kit.gains(actor, held.name, value=held.value - points, rule="drain")
            else:
                yield from kit.loses(actor, held.name)
