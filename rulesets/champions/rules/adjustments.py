"""Drain, Transfer, Aid and Healing: points taken from a characteristic, or given to it."""

from fightlog.engine import kit
from fightlog.engine.kit import Op, Steps, Term, damaged, healed, loses, recovered, tally
from fightlog.rulesets.champions.conditions import DEAD, DYING, UNCONSCIOUS
from fightlog.rulesets.champions.fighter import Character
from fightlog.rulesets.champions.powers.kinds import STAT_COSTS, Kind
from fightlog.rulesets.champions.rules.wounds import check_body, check_stun, let_go
from fightlog.rulesets.champions.sheet import BODY, END, STUN

RETURNS_EACH_TURN = 5
_POOLS = (STUN, BODY, END)
_FIGURED_FROM = ("str", "dex", "con")


def _bought(points: int, stat: str) -> int:
    """What so many points buy or take. A fraction counts for nothing."""
    whole = 2 * abs(points) // STAT_COSTS[stat]
    return whole if points >= 0 else -whole


def adjust(actor: Character, stat: str, points: int, by: Character | None = None) -> Steps[None]:
    before = actor.gear.adjusted.get(stat, 0)
    if stat not in _POOLS:
        yield from actor.note("adjusted", stat, before + points or None)
        yield from restate(actor, stat)
        return
    # Points given to a pool only refill it, so there is nothing of them to fade.
    yield from actor.note("adjusted", stat, min(before + points, 0) or None)
    change = _bought(before + points, stat) - _bought(before, stat)
    if points > 0:
        yield recovered(actor, stat, [Term("adjustment", change)], rule="adjustment")
        yield from _revive(actor)
        return
    yield damaged(actor, stat, [Term("adjustment", -change)], rule="adjustment", by=by)
    yield from check_stun(actor)
    yield from check_body(actor) if stat == BODY else ()
    yield from let_go(actor)


def restate(actor: Character, stat: str) -> Steps[None]:
    """Lay over the sheet what adjustments and boosts now come to. Figured characteristics do not follow."""
    boosts = sum(power.amount for power in actor.working(Kind.BOOST) if power.stat == stat)
    change = _bought(actor.gear.adjusted.get(stat, 0), stat) + boosts
    lowered, raised = f"{stat.upper()} lowered", f"{stat.upper()} raised"
    name = raised if change > 0 else lowered if change else None
    for other in (lowered, raised):
        yield from kit.lift(actor, other, "over") if other != name else ()
    add = {stat: change} | ({f"unfigured_{stat}": change} if stat in _FIGURED_FROM else {})
    if name and not ((laid := kit.effect_on(actor, name)) and laid.effect.add == add):
        yield from kit.lay(actor, kit.Effect(name=name, add=add))


def fade(actor: Character) -> Steps[None]:
    for stat, points in actor.gear.adjusted.items():
        lifted = not any(kit.effect_on(actor, f"{stat.upper()} {way}") for way in ("lowered", "raised"))
        step = abs(points) if lifted and stat not in _POOLS and _bought(points, stat) else RETURNS_EACH_TURN
        yield from adjust(actor, stat, max(min(-points, step), -step))


def heal(actor: Character, stat: str, points: int, by: Character) -> Steps[None]:
    """Only what beats the day's best roll counts."""
    best = actor.gear.best_healing.get(stat, 0)
    yield from actor.note("best_healing", stat, max(best, points))
    if stat not in _POOLS:
        yield from adjust(actor, stat, max(min(points - best, -actor.gear.adjusted.get(stat, 0)), 0))
        return
    terms = [Term("points-rolled", points)]
    if stat != STUN:
        terms.append(Term("cost-in-points", 2, Op.DIVIDE_DOWN if stat == BODY else Op.TIMES))
    terms += kit.nonzero(Term("best-healing", -_bought(best, stat)))
    yield healed(actor, stat, terms, rule="healing", by=by)
    yield from _revive(actor) if tally(terms) > 0 else ()


def regenerate(actor: Character) -> Steps[None]:
    if (body := actor.rating(Kind.REGENERATION)) and actor[BODY] < actor.maximum(BODY) and not actor.has(DEAD):
        yield healed(actor, BODY, [Term("regeneration", body)], rule="regeneration")
        yield from loses(actor, DYING) if actor[BODY] > 0 else ()


def _revive(actor: Character) -> Steps[None]:
    over = [*([DYING] if actor[BODY] > 0 else []), *([UNCONSCIOUS] if actor[STUN] > 0 else [])]
    yield from loses(actor, *over)
