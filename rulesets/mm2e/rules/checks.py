"""Saves, checks and opposed checks, with what conditions, extra effort and hero points do to them."""

from collections.abc import Iterable

from fightlog.engine import d20, kit
from fightlog.engine.kit import Term
from fightlog.rulesets.mm2e import conditions as cond
from fightlog.rulesets.mm2e.fighter import Character, Terms
from fightlog.rulesets.mm2e.rules.hero_points import second_chance


def best(*choices: Terms) -> Terms:
    return max(choices, key=kit.tally)


def against_dc(roll: str, actor: Character, terms: Iterable[Term], dc: int) -> kit.Steps[d20.Throw]:
    """Roll, with a second chance if it falls short."""
    thrown = yield from d20.throw(roll, actor, terms)
    return thrown if thrown.total >= dc else (yield from second_chance(roll, actor, thrown))


def for_a_check(actor: Character, terms: Terms) -> kit.Steps[Terms]:
    """The modifiers of a check that is neither an attack nor a save. It uses up extra effort's +2."""
    terms += kit.modifiers(actor, cond.CHECK)
    yield from kit.ended_by(actor, cond.CHECK_MADE)
    return terms


def skill_check(roll: str, actor: Character, terms: Terms, dc: int, *, rule: str) -> kit.Steps[int]:
    """The margin, which is negative for a failure."""
    terms = yield from for_a_check(actor, terms)
    thrown = yield from against_dc(roll, actor, terms, dc)
    outcome = "success" if thrown.total >= dc else "failure"
    yield kit.checked(roll, actor, outcome, thrown.terms, bar=[Term("dc", dc)], rule=rule)
    return thrown.total - dc


def opposed(name: str, first: d20.Contender, second: d20.Contender, *, rule: str) -> kit.Steps[int | None]:
    """The margin by which `first` won, or None."""
    scene = first.actor.scene

    def again(side: d20.Contender, thrown: d20.Throw) -> kit.Steps[d20.Throw]:
        return second_chance(side.roll, scene[side.actor.name], thrown)

    return d20.opposed(name, first, second, rule=rule, second_chance=again)


def contest(
    name: str,
    roll: str,
    first: tuple[Character, Terms],
    second: tuple[Character, Terms],
    *,
    rule: str,
    also: str | None = None,
) -> kit.Steps[int | None]:
    """An opposed check in which both make the same roll. The second's die may `also` go by what it resists with."""
    mine = d20.Contender(first[0], roll, (yield from for_a_check(*first)))
    theirs = d20.Contender(second[0], roll, (yield from for_a_check(*second)), also=also)
    return (yield from opposed(name, mine, theirs, rule=rule))
