"""What can be checked with no rules and no secrets: each breakdown adds up, and each pool follows from the last."""

from collections.abc import Mapping, Sequence

from fightlog.engine.authoring.ruleset import PoolRule
from fightlog.events.effects import Checked, Damaged, Happened, PoolChanged, Spent
from fightlog.events.entries import Entry
from fightlog.events.errors import Corrupt
from fightlog.events.values import WITHHELD, Term, tally
from fightlog.projections.books import Books
from fightlog.projections.state import AnyGame


def check_sums(books: Books, pools: Mapping[str, PoolRule], game: AnyGame, entry: Entry) -> None:
    """`game` is the one before the entry. `pools` is empty where the game's rules are not at hand."""
    for event in entry.events:
        if isinstance(event, Checked):
            _adds_up(entry, event.name, event.terms, event.total)
            _adds_up(entry, event.name, event.bar, event.needed)
        elif isinstance(event, Happened):
            _adds_up(entry, event.what, event.terms, event.total)
        elif isinstance(event, PoolChanged):
            _adds_up(entry, f"{event.fighter}'s {event.pool}", event.terms, event.amount)
            _follows(entry, game, event, pools.get(event.pool))
        if reducer := books.all_reducers.get(type(event)):
            game = reducer(game, event)


def _adds_up(entry: Entry, what: str, terms: Sequence[Term], total: int | None) -> None:
    try:
        worked = tally(terms)
    except ZeroDivisionError:
        raise Corrupt(f"the breakdown of {what} divides by 0", entry.number) from None
    in_part = entry.withheld and Term(WITHHELD, 0) in terms
    if terms and total is not None and worked != total and not in_part:
        raise Corrupt(f"the breakdown of {what} does not add up", entry.number, str(worked), str(total))


def _follows(entry: Entry, game: AnyGame, change: PoolChanged, rule: PoolRule | None) -> None:
    fighter = game.fighters[change.fighter]
    before = None if fighter.role.hidden else fighter.pools.get(change.pool)  # some of a hidden one's are withheld
    if before is None or change.amount is None or change.after is None:
        return
    moved = abs(change.after - before)
    may_stop_short = rule is None or (rule.floor is not None and change.after <= rule.floor)
    if moved != change.amount and not (
        moved < change.amount and isinstance(change, Damaged | Spent) and may_stop_short
    ):
        cause = f"{change.fighter}'s {change.pool} goes from {before} to {change.after} on a change of {change.amount}"
        raise Corrupt(cause, entry.number)
