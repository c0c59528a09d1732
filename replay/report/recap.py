"""A fight or a campaign, summed up in a few lines."""

from collections import Counter
from collections.abc import Iterator

from fightlog.engine.commands import undo
from fightlog.events.effects import Damaged
from fightlog.events.prompts import SPECTATOR
from fightlog.events.running import EffectActed
from fightlog.projections.phrases import Line, Tone, term, together
from fightlog.projections.state import Stage
from fightlog.projections.views import View
from fightlog.replay.campaign.ledger import noted_fights, present
from fightlog.replay.log.falls import blows, falls
from fightlog.replay.log.history import History
from fightlog.replay.log.succession import of_record
from fightlog.replay.log.viewing import view
from fightlog.replay.report.posting import Style


def _course(history: History, seat: str) -> Iterator[Line]:
    """Who fell when and to whom, who did the most harm, and how it came out."""
    standing, word = undo.standing_numbers(history.entry, history.last), term(history.books.phrasebook, "round")
    dealt, last_hit, before = Counter[str](), dict[str, str](), None
    for entry, state in history.states():
        events = entry.seen_by(seat) if entry.number in standing else ()
        for event in events:
            if isinstance(event, Damaged) and event.by and event.by != event.fighter:
                dealt[event.by] += event.amount or 0 if event.pool == history.books.health else 0
        last_hit |= {name: _source(*blow) for name, blow in blows(events).items()}
        if before and events:
            for name in sorted(falls(history.ruleset, before, entry.events, state)):
                yield Line(
                    f"{word.capitalize()} {before.game.round}: {name} falls{last_hit.get(name, '')}.", Tone.RESULT
                )
        before, last_hit = state, last_hit if state.game.questions else {}
    for name, amount in (+dealt).most_common(1):
        yield Line(
            f"{name} dealt the most: {amount} {term(history.books.phrasebook, history.books.health)}.", Tone.RESULT
        )


def _source(harm: Damaged, effect: EffectActed | None) -> str:
    by = harm.by if harm.by != harm.fighter else None
    if effect:
        return f" to {effect.name}{f', from {by}' if by else ''}"
    return f" to {by}" if by else ""


def _outcome(shown: View) -> Line:
    length = f"{shown.word('round')} {shown.round}"
    if shown.winner:
        return Line(f"The {shown.winner} side has won, in {length}.", Tone.ACTION)
    ended = shown.stage == Stage.FINISHED
    return Line(f"It ended undecided in {length}." if ended else f"It stands in {length}.", Tone.ACTION)


def _standings(shown: View) -> Iterator[Line]:
    for card in shown.cards:
        pools = [
            f"{shown.word(p.name)} {p.current}" + (f"/{p.maximum}" if p.maximum is not None else "") for p in card.pools
        ]
        yield Line(f"{card.name}: {', '.join([*pools, *map(shown.word, card.conditions)]) or 'hidden'}.", Tone.RESULT)


def _fight(history: History, seat: str) -> tuple[View, list[Line]]:
    state = history.state(history.last)
    shown = view(history.ruleset, history.info.name, state, seat)
    sides = dict.fromkeys(card.side for card in shown.cards)
    teams = [f"{together([card.name for card in shown.cards if card.side == side])} ({side})" for side in sides]
    lines = [Line(shown.title or shown.fight, Tone.HEADING), Line(f"{' against '.join(teams)}.", Tone.RESULT)]
    return shown, [*lines, *_course(history, seat), _outcome(shown)]


def of_fight(history: History, seat: str, style: Style) -> str:
    shown, lines = _fight(history, seat)
    return style.render([*lines, *_standings(shown)])


def of_campaign(campaign: History, style: Style) -> str:
    """It is for posting, so it has only what a spectator may see."""
    roster = view(campaign.ruleset, campaign.info.name, campaign.state(campaign.last), SPECTATOR)
    lines = [Line(roster.title or roster.fight, Tone.HEADING)]
    for log in present(campaign, [noted.fight for noted in noted_fights(campaign.entry, campaign.last)]):
        lines += _fight(of_record(log), SPECTATOR)[1]
    return style.render([*lines, Line("The roster now", Tone.HEADING), *_standings(roster)])
