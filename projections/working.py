"""The full working of an entry: every event in order, with each step of its breakdown on a line."""

from collections.abc import Iterator, Sequence

from fightlog.events import effects
from fightlog.events.base import Event
from fightlog.events.running import EffectCounted
from fightlog.events.values import WITHHELD, Op, Term
from fightlog.projections.books import Books, Phrasebook
from fightlog.projections.homebrew import counted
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


def working(books: Books, events: Sequence[Event]) -> list[Line]:
    lines: list[Line] = []
    for event in worth_telling(events):
        if isinstance(event, EffectCounted):
            lines.append(Line(f"    {counted(books.phrasebook, event)}", Tone.DICE))
        told = [line for line in tell(books, event) if line.text]
        details = [Line(f"    {text}", Tone.DICE) for text in _details(books.phrasebook, event)]
        if not told and len(details) > 1:
            told = [Line(heading(books.phrasebook, event), Tone.RESULT)]
        lines += (*told, *details) if told else ()
    return lines


def heading(phrasebook: Phrasebook, event: Event) -> str:
    """For an event that narration passes over."""
    match event:
        case effects.Checked():
            return f"{event.by}, {term(phrasebook, event.name)}: {term(phrasebook, event.outcome)}."
        case effects.PoolChanged():
            return f"{event.fighter}, {term(phrasebook, event.pool)} {event.TYPE}: {event.amount}."
        case effects.Happened():
            return f"{event.fighter}: {term(phrasebook, event.what)}."
    return f"{term(phrasebook, event.TYPE).capitalize()}."


def _sums(phrasebook: Phrasebook, event: Event) -> list[tuple[Sequence[Term], int | None, str]]:
    """Each breakdown with its total and what that is."""
    if isinstance(event, effects.Checked):
        return [(event.terms, event.total, "total"), (event.bar, event.needed, "to measure against")]
    if isinstance(event, effects.PoolChanged):
        own = phrasebook.terms.get(f"{event.pool}-{event.TYPE}")
        return [(event.terms, event.amount, own or f"{term(phrasebook, event.pool)} {event.TYPE}")]
    return [(getattr(event, "terms", ()), getattr(event, "total", None), "total")]


def _remarks(phrasebook: Phrasebook, event: Event) -> Iterator[str]:
    if isinstance(event, effects.Checked):
        if event.total is None:
            yield "Other numbers and the totals are withheld, since they would give a hidden fighter away."
        if event.thresholds:
            yield "thresholds: " + ", ".join(f"{term(phrasebook, t.code)} {t.value}" for t in event.thresholds)


def rule_of(phrasebook: Phrasebook, event: Event) -> str | None:
    rule: str | None = getattr(event, "rule", None)
    return (phrasebook.rules.get(rule) or _SHARED_RULES.get(rule, rule)) if rule else None


def _details(phrasebook: Phrasebook, event: Event) -> Iterator[str]:
    for terms, total, label in _sums(phrasebook, event):
        for operation, name in _operations(phrasebook, terms):
            yield f"{operation:>11}  {name}"
        if terms and total is not None and Term(WITHHELD, 0) not in terms:
            yield f"{f'= {total}':>11}  {label}"
    yield from _remarks(phrasebook, event)
    if rule := rule_of(phrasebook, event):
        yield f"rule: {rule}"


def _operations(phrasebook: Phrasebook, terms: Sequence[Term]) -> Iterator[tuple[str, str]]:
    for at, each in enumerate(terms):
        operation = "?" if each == Term(WITHHELD, 0) else _OPERATIONS[each.op].format(each.value)
        yield operation if at else operation.lstrip("+"), term(phrasebook, each.code)
