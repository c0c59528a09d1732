"""Why an entry came out as it did. It words the breakdowns that the events carry, and computes nothing."""

from collections.abc import Iterator, Sequence

from fightlog.events import effects
from fightlog.events.base import Event
from fightlog.events.running import EffectCounted
from fightlog.events.values import Op, Term
from fightlog.projections.books import Books, Phrasebook
from fightlog.projections.narration import tell, worth_telling
from fightlog.projections.phrases import Line, Tone, term

_OPERATIONS = {
    Op.ADD: "{:+}",
    Op.TIMES: "× {}",
    Op.DIVIDE_DOWN: "÷ {}, down",
    Op.DIVIDE_UP: "÷ {}, up",
    Op.AT_LEAST: "at least {}",
    Op.AT_MOST: "at most {}",
}
_SHARED_RULES = {
    "ruling": "The GM may overrule anything.",
    "homebrew": "A house rule, as its definition in this log has it.",
}


def explain(books: Books, events: Sequence[Event]) -> list[Line]:
    lines: list[Line] = []
    for event in worth_telling(events):
        if isinstance(event, EffectCounted):
            lines.append(Line(f"    {event.fighter}'s figures count {event.name}: {event.changes}", Tone.DICE))
        told = [line for line in tell(books, event) if line.text]
        details = [Line(f"    {text}", Tone.DICE) for text in _details(books.phrasebook, event)]
        if not told and len(details) > 1:
            told = [Line(_heading(books.phrasebook, event), Tone.RESULT)]
        lines += (*told, *details) if told else ()
    return lines


def _heading(phrasebook: Phrasebook, event: Event) -> str:
    """For an event that narration passes over."""
    match event:
        case effects.Checked():
            return f"{event.by}, {term(phrasebook, event.name)}: {term(phrasebook, event.outcome)}."
        case effects.PoolChanged():
            return f"{event.fighter}, {term(phrasebook, event.pool)} {event.TYPE}: {event.amount}."
        case effects.Happened():
            return f"{event.fighter}: {term(phrasebook, event.what)}."
    return f"{term(phrasebook, event.TYPE).capitalize()}."


def _details(phrasebook: Phrasebook, event: Event) -> Iterator[str]:
    if isinstance(event, effects.Checked):
        yield from _breakdown(phrasebook, event.terms, event.total, "total")
        yield from _breakdown(phrasebook, event.bar, event.needed, "to measure against")
        if event.total is None:
            yield "Other numbers and the totals are withheld, since they would give a hidden fighter away."
        if event.thresholds:
            yield "thresholds: " + ", ".join(f"{term(phrasebook, t.code)} {t.value}" for t in event.thresholds)
    elif isinstance(event, effects.PoolChanged):
        own = phrasebook.terms.get(f"{event.pool}-{event.TYPE}")
        yield from _breakdown(
            phrasebook, event.terms, event.amount, own or f"{term(phrasebook, event.pool)} {event.TYPE}"
        )
    else:
        yield from _breakdown(phrasebook, getattr(event, "terms", ()), getattr(event, "total", None), "total")
    if rule := getattr(event, "rule", None):
        yield f"rule: {phrasebook.rules.get(rule) or _SHARED_RULES.get(rule, rule)}"


def _breakdown(phrasebook: Phrasebook, terms: Sequence[Term], total: int | None, label: str) -> Iterator[str]:
    for at, each in enumerate(terms):
        operation = _OPERATIONS[each.op].format(each.value)
        yield f"{operation if at else operation.lstrip('+'):>11}  {term(phrasebook, each.code)}"
    if terms and total is not None:
        yield f"{f'= {total}':>11}  {label}"
