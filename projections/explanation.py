"""Why an action came out as it did: what happened to whom, then the rolls, then each rule once.

It words the breakdowns that the events carry. `working` has them in full.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from attrs import evolve, frozen

from fightlog.events import effects
from fightlog.events.base import Event
from fightlog.events.plain import jsonable
from fightlog.events.running import Automatic, EffectCounted
from fightlog.events.table import Called, Declared, Rolled
from fightlog.events.values import WITHHELD, Term, tally
from fightlog.projections.attribution import Aside
from fightlog.projections.books import Books, Phrasebook
from fightlog.projections.homebrew import counted
from fightlog.projections.narration import tell, worth_telling
from fightlog.projections.phrases import Line, Tone, printable, term
from fightlog.projections.sums import in_words, signed
from fightlog.projections.working import heading, rule_of

_BAR = "Measured against"


@frozen
class Sum:
    """`total` is None where some of the terms are withheld."""

    label: str
    total: int | None
    terms: tuple[Term, ...]


@frozen
class Finding:
    """A line of an explanation, with the fighter whom it is about and the numbers that it gives."""

    text: str
    tone: Tone
    fighter: str | None = None
    sums: tuple[Sum, ...] = ()


@frozen
class Explanation:
    results: tuple[Finding, ...]
    rolls: tuple[Finding, ...]
    """With the checks that they decided, and the figures that those used."""
    afterward: tuple[Finding, ...]
    """What came with the next round."""
    rules: tuple[str, ...]

    @property
    def lines(self) -> list[Line]:
        findings = [*self.results, *(evolve(each, tone=Tone.DICE) for each in self.rolls), *self.afterward]
        return [*(Line(each.text, each.tone) for each in findings), *(Line(each, Tone.ASIDE) for each in self.rules)]

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)

    def to_json(self) -> dict[str, Any]:
        return dict(jsonable(self))


def explain(books: Books, events: Sequence[Event]) -> Explanation:
    """Of one entry's events, or of those of an action's entries together."""
    told, notes = [each for each in _that_mattered(events) if type(each) is not Automatic], _Notes(books)
    later, taking = _Notes(books), notes
    for event, following in zip(told, [*told[1:], None], strict=True):
        taking = later if isinstance(event, effects.RoundStarted) and notes.rolls else taking
        taking.add(event, following)
    rules = dict.fromkeys(filter(None, (rule_of(books.phrasebook, event) for event in notes.ruled + later.ruled)))
    afterward = (*later.results, *later.costs, *later.rolls)
    return Explanation((*notes.results, *notes.costs), tuple(notes.rolls), afterward, tuple(rules))


def _that_mattered(events: Sequence[Event]) -> Iterator[Event]:
    """That a blow did nothing at all is worth saying, but not that it spared one pool."""
    for harmed, run in groupby(worth_telling(events), lambda each: isinstance(each, effects.Damaged) and each.fighter):
        blow = list(run)
        yield from ([each for each in blow if getattr(each, "amount", 0)] or blow[:1]) if harmed else blow


class _Notes:
    def __init__(self, books: Books) -> None:
        self.results: list[Finding] = []
        self.costs: list[Finding] = []
        self.rolls: list[Finding] = []
        self.ruled: list[Event] = []
        """The events whose rules are worth quoting."""
        self._books, self._words = books, books.phrasebook
        self._rolled: dict[str, int] = {}
        """The place of each fighter's roll of which nothing has been said yet."""
        self._figured: dict[str, int] = {}
        """The same for a figure, such as a number of dice, that a roll may follow."""
        self._ground: effects.Checked | None = None
        """A check without dice or words, which is the reason for the condition that follows it."""
        self._actor: str | None = None

    def add(self, event: Event, following: Event | None) -> None:
        lines = [line for line in tell(self._books, event) if line.text]
        text, who = " ".join(line.text for line in lines), getattr(event, "fighter", None) or getattr(event, "by", None)
        if isinstance(event, Rolled | Called):
            self._roll(event.by, text)
        elif isinstance(event, effects.Checked):
            self._check(event, text, following)
        elif isinstance(event, effects.PoolChanged):
            self._pool(event, text)
        elif isinstance(event, EffectCounted):
            self.rolls.append(Finding(printable(counted(self._words, event)), Tone.DICE, who))
        elif self._is_working(event, who):
            self._figure(event, text, who)
        elif isinstance(event, Aside) and len(lines) > 1:
            self.results += (Finding(line.text, line.tone) for line in lines)
        elif lines:
            self._result(event, Finding(text, lines[0].tone, who))

    def _is_working(self, event: Event, who: str | None) -> bool:
        """Whether it gives a figure, or reads the dice that have just been rolled."""
        reads_dice = self._rolled.get(who or "") == len(self.rolls) - 1 and not event.TYPE.startswith(_OF_THE_FIGHTER)
        return bool(getattr(event, "terms", ())) or (reads_dice and hasattr(event, "rule"))

    def _roll(self, by: str, text: str) -> None:
        if len(self.rolls) - 1 in (self._rolled.get(by), self._figured.pop(by, None)):
            self.rolls[-1] = _joined(self.rolls[-1], Finding(text, Tone.DICE))
        else:
            self.rolls.append(Finding(text, Tone.DICE, by))
        self._rolled[by] = len(self.rolls) - 1

    def _beside_the_dice(self, finding: Finding) -> None:
        """What is decided without dice is a result."""
        if (at := self._rolled.pop(finding.fighter or "", None)) is None:
            self.results.append(evolve(finding, tone=Tone.RESULT))
        else:
            self.rolls[at] = _joined(self.rolls[at], finding)

    def _check(self, check: effects.Checked, text: str, following: Event | None) -> None:
        if not text and check.by not in self._rolled:
            if isinstance(following, effects.ConditionGained) and following.rule == check.rule:
                self._ground = check
            return
        sums = _sums_of(check)
        parts = [text or heading(self._words, check), *(self._spelled(each) for each in sums if _says_more(each))]
        if check.thresholds:
            parts.append(f"({', '.join(f'{term(self._words, t.code)} {t.value}' for t in check.thresholds)})")
        if check.total is None:
            parts.append("Its other numbers are hidden.")
        self._beside_the_dice(Finding(printable(" ".join(parts)), Tone.DICE, check.by, sums))
        self.ruled.append(check)

    def _spelled(self, each: Sum) -> str:
        words = in_words(self._words, each.terms)
        if each.total is None:
            return f"{'The total' if each.label != _BAR else 'What it is measured against'} includes {words}."
        is_one_term = sum(bool(part.value) for part in each.terms) <= 1
        return f"{each.label} {words}." if is_one_term else f"{each.label} {signed(each.total)}: {words}."

    def _figure(self, event: Event, text: str, who: str | None) -> None:
        terms: tuple[Term, ...] = getattr(event, "terms", ())
        total = tally(terms)
        if not text and len(terms) < 2:
            return None
        words, sums = in_words(self._words, terms), (Sum("Total", total, terms),) * bool(terms)
        if text:
            self.ruled.append(event)
            text += f" That is {words}." * (len(terms) > 1 and words != "0")
            return self._beside_the_dice(Finding(printable(text), Tone.DICE, who, sums))
        what = term(self._words, getattr(event, "what", event.TYPE))
        finding = Finding(printable(f"{who}'s {what}: {signed(total)}, from {words}."), Tone.DICE, who, sums)
        if who in self._rolled:
            return self._beside_the_dice(finding)
        self._figured[who or ""] = len(self.rolls)
        return self.rolls.append(finding)

    def _pool(self, event: effects.PoolChanged, text: str) -> None:
        if not text:
            return
        finding = pool_finding(self._books, event, self._actor)
        if not isinstance(event, effects.Spent):
            self.results.append(finding)
            self.ruled.append(event)
        elif self.costs and len(self.costs[-1].sums) == 1:
            self.costs[-1] = _joined(self.costs[-1], finding)
        else:
            self.costs.append(finding)

    def _result(self, event: Event, finding: Finding) -> None:
        if isinstance(event, Declared):
            self._actor, finding = self._actor or event.who, evolve(finding, fighter=event.who)
        if ground := self._ground:
            own, bar = (in_words(self._words, terms) for terms in (ground.terms, ground.bar))
            why = f": {own}, against {bar}" if own and bar else ""
            finding = evolve(finding, text=printable(f"{finding.text.removesuffix('.')}{why}."), sums=_sums_of(ground))
            self._ground = None
        last = self.results[-1] if self.results else None
        if last and not (last.sums or finding.sums) and _belong_together(last, finding):
            self.results[-1] = _joined(last, finding)
        else:
            self.results.append(finding)
        self.ruled.append(event)


_OF_THE_FIGHTER = ("condition-", "moved", "effect-")


def _belong_together(one: Finding, other: Finding) -> bool:
    """An action and the answers to it, or two things that happen to one fighter."""
    if Tone.ACTION in (one.tone, other.tone):
        return one.tone is other.tone or (one.fighter == other.fighter and other.tone is Tone.RESULT)
    return other.tone is not Tone.HEADING and one.fighter is not None and one.fighter == other.fighter


def _joined(one: Finding, other: Finding) -> Finding:
    return evolve(
        one, text=f"{one.text} {other.text}", fighter=other.fighter or one.fighter, sums=one.sums + other.sums
    )


def _sums_of(check: effects.Checked) -> tuple[Sum, ...]:
    both = (Sum("Total", check.total, check.terms), Sum(_BAR, check.needed, check.bar))
    return tuple(each for each in both if each.terms)


def _says_more(each: Sum) -> bool:
    return each.label == _BAR or [part.code for part in each.terms] != ["roll"]


def pool_finding(books: Books, event: effects.PoolChanged, actor: str | None = None) -> Finding:
    """One sentence with its sum. It names whoever caused the change, unless that is the `actor`."""
    words, pool = books.phrasebook, term(books.phrasebook, event.pool)
    (short,) = tell(books, event.but(after=None))
    if event.amount is None:
        return Finding(short.text, short.tone, event.fighter)
    sum = in_words(words, event.terms, pool) if _is_a_breakdown(words, event) else ""
    notes = [f"from {event.by}"] * (event.by not in (None, actor, event.fighter))
    notes += [f"{pool} now {signed(event.after)}"] if event.after is not None and event.amount else []
    text = short.text.removesuffix(".") + (f": {sum}." if sum else ".") + (f" ({', '.join(notes)})" if notes else "")
    total = None if Term(WITHHELD, 0) in event.terms else event.amount
    return Finding(printable(text), short.tone, event.fighter, (Sum(pool, total, event.terms),))


def _is_a_breakdown(words: Phrasebook, event: effects.PoolChanged) -> bool:
    return [term(words, each.code) for each in event.terms] not in ([], [term(words, event.pool)])
