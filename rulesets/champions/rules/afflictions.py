"""What the dice of each kind of power do to whoever it reaches."""

from collections.abc import Callable, Mapping

from fightlog.engine.kit import Steps, Term, checked, gains, happened, loses, nonzero, tally
from fightlog.rulesets.champions.conditions import BLINDED, CONTROLLED, ENTANGLED
from fightlog.rulesets.champions.fighter import Character
from fightlog.rulesets.champions.powers.kinds import Kind
from fightlog.rulesets.champions.powers.power import Power
from fightlog.rulesets.champions.rules.adjustments import adjust, heal
from fightlog.rulesets.champions.rules.damage import Harm
from fightlog.rulesets.champions.rules.holds import HOLDS
from fightlog.rulesets.champions.rules.protection import special
from fightlog.rulesets.champions.rules.wounds import call_off
from fightlog.rulesets.champions.sheet import BODY, STUN

_MOST_MULTIPLES = 4
_SPARE_PER_PENALTY = 5


def _entangle(actor: Character, target: Character, power: Power, rolled: Harm) -> Steps[None]:
    body, earlier = tally(rolled.body), target.condition(ENTANGLED)
    if body <= 0:
        yield happened("no-effect", target, rule="entangle")
        return
    yield from target.change_gear(entangle_def=max(power.pd, target.gear.entangle_def if earlier else 0))
    yield gains(target, ENTANGLED, rule="entangle", value=max(body, earlier.value) + 1 if earlier else body)
    yield from call_off(target)
    yield from HOLDS.let_go(target)


def _flash(actor: Character, target: Character, power: Power, rolled: Harm) -> Steps[None]:
    terms = (*rolled.body, *(yield from special(target, Kind.FLASH_DEFENSE, power)))
    yield happened("flashed" if tally(terms) > 0 else "no-effect", target, actor, rule="flash", terms=terms)
    if tally(terms) > 0 and power.sense.lower() == "sight":
        last = target.scene.clock.tick + tally(terms) - 1
        yield from target.change_gear(blind_until=max(last, target.gear.blind_until))
        if not target.has(BLINDED):
            yield gains(target, BLINDED, rule="flash")


def _drain(actor: Character, target: Character, power: Power, rolled: Harm) -> Steps[None]:
    stat = power.stat or STUN
    terms = (*rolled.stun, *(yield from special(target, Kind.POWER_DEFENSE, power)))
    if stat in ("pd", "ed"):
        terms = (*terms, *nonzero(Term("against-a-defense", -(-max(tally(terms), 0) // -2))))
    yield happened("drained" if tally(terms) > 0 else "no-effect", target, actor, rule="adjustment", terms=terms)
    if tally(terms) > 0:
        yield from adjust(target, stat, -tally(terms), actor)
        if power.kind is Kind.TRANSFER:
            yield from _give(actor, power.into or stat, tally(terms), power)


def _give(target: Character, stat: str, points: int, power: Power) -> Steps[None]:
    """Never more, in all, than the dice could show."""
    most = power.dice.total([6] * power.dice.count)
    yield from adjust(target, stat, max(min(points, most - max(target.gear.adjusted.get(stat, 0), 0)), 0))


def _aid(actor: Character, target: Character, power: Power, rolled: Harm) -> Steps[None]:
    yield from _give(target, power.stat or STUN, tally(rolled.stun), power)


def _heal(actor: Character, target: Character, power: Power, rolled: Harm) -> Steps[None]:
    """With no characteristic named, it mends what normal dice would harm."""
    yield from heal(target, power.stat or STUN, tally(rolled.stun), actor)
    if not power.stat:
        yield from heal(target, BODY, 2 * tally(rolled.body), actor)


def _sway(actor: Character, target: Character, power: Power, rolled: Harm) -> Steps[None]:
    terms, ego = (*rolled.stun, *(yield from special(target, Kind.MENTAL_DEFENSE, power))), max(target.sheet.ego, 1)
    multiple = min(max(tally(terms), 0) // ego, _MOST_MULTIPLES)
    yield checked("mind", actor, f"times-{multiple}", terms, bar=[Term("ego", ego)], against=target, rule="mind")
    if multiple and power.kind is Kind.MIND_CONTROL:
        yield from loses(target, CONTROLLED)
        yield from target.change_gear(breakout=(tally(terms) - multiple * ego) // _SPARE_PER_PENALTY)
        yield gains(target, CONTROLLED, rule="mind", by=actor, value=multiple)


AFFLICTIONS: Mapping[Kind, Callable[[Character, Character, Power, Harm], Steps[None]]] = {
    Kind.ENTANGLE: _entangle,
    Kind.FLASH: _flash,
    Kind.DRAIN: _drain,
    Kind.TRANSFER: _drain,
    Kind.AID: _aid,
    Kind.HEALING: _heal,
    **dict.fromkeys((Kind.MIND_CONTROL, Kind.MENTAL_ILLUSIONS, Kind.TELEPATHY, Kind.MIND_SCAN), _sway),
}
"""Every other kind does damage."""
