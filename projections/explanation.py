"""Why an entry came out as it did. It words the breakdowns that the events carry, and computes nothing."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from fightlog.events import effects
from fightlog.events.base import Event
from fightlog.events.running import EffectCounted
from fightlog.events.table import Called, Rolled
from fightlog.events.values import Op, Term
from fightlog.projections.attribution import Aside
from fightlog.projections.books import Books, Phrasebook
from fightlog.projections.narration import tell, worth_telling
from fightlog.projections.phrases import Line, Tone, printable, term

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
            lines.append(Line(f"    {_counted(event)}", Tone.DICE))
        told = [line for line in tell(books, event) if line.text]
        details = [Line(f"    {text}", Tone.DICE) for text in _details(books.phrasebook, event)]
        if not told and len(details) > 1:
            told = [Line(_heading(books.phrasebook, event), Tone.RESULT)]
        lines += (*told, *details) if told else ()
    return lines


@frozen
class Reckoning:
    """One result with the sums behind it, each on a line, and the rule that it follows."""

    text: str
    sums: tuple[str, ...]
    rule: str | None


def reckonings(books: Books, events: Sequence[Event]) -> Iterator[Reckoning]:
    """What `explain` says, in less room: only the dice, and what has a breakdown or a rule."""
    phrasebook = books.phrasebook
    for event in worth_telling(events):
        if isinstance(event, EffectCounted):
            yield Reckoning(printable(_counted(event)), (), None)
        sums = [_on_one_line(phrasebook, *each) for each in _sums(phrasebook, event) if each[0]]
        sums += _remarks(phrasebook, event)
        text = " ".join(line.text for line in tell(books, event)).strip()
        rule = _rule(phrasebook, event)
        if sums or (text and (rule or isinstance(event, Rolled | Called | Aside))):
            yield Reckoning(text or printable(_heading(phrasebook, event)), tuple(map(printable, sums)), rule)


def _counted(event: EffectCounted) -> str:
    return f"{event.fighter}'s figures count {event.name}: {event.changes}"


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


def _rule(phrasebook: Phrasebook, event: Event) -> str | None:
    rule: str | None = getattr(event, "rule", None)
    return (phrasebook.rules.get(rule) or _SHARED_RULES.get(rule, rule)) if rule else None


def _details(phrasebook: Phrasebook, event: Event) -> Iterator[str]:
    for terms, total, label in _sums(phrasebook, event):
        for operation, name in _operations(phrasebook, terms):
            yield f"{operation:>11}  {name}"
        if terms and total is not None:
            yield f"{f'= {total}':>11}  {label}"
    yield from _remarks(phrasebook, event)
    if rule := _rule(phrasebook, event):
        yield f"rule: {rule}"


def _on_one_line(phrasebook: Phrasebook, terms: Sequence[Term], total: int | None, label: str) -> str:
    parts = ", ".join(f"{operation} {name}" for operation, name in _operations(phrasebook, terms))
    return parts if total is None else f"{label} {total} = {parts}"


def _operations(phrasebook: Phrasebook, terms: Sequence[Term]) -> Iterator[tuple[str, str]]:
    for at, each in enumerate(terms):
        operation = _OPERATIONS[each.op].format(each.value)
        yield operation if at else operation.lstrip("+"), term(phrasebook, each.code)
