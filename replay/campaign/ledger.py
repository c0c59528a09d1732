"""The fights that a campaign has noted, and the entries that note them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from attrs import frozen

from fightlog.engine.commands import undo
from fightlog.engine.parsing.names import listing
from fightlog.events.builtin import NOTE_FIGHT
from fightlog.events.chain import Receipt
from fightlog.events.effects import CarriedOver, Joined
from fightlog.events.entries import Entry, declaration
from fightlog.events.errors import NotFound, Refused
from fightlog.events.prompts import GM
from fightlog.events.stores.directory import DELETED
from fightlog.events.table import Branched, Declared, FightNoted
from fightlog.projections.state import Stage
from fightlog.replay.campaign.carrying import bring_back, lasting_effects, put_on_effects, roster, take_off_effects
from fightlog.replay.log.draft import Draft
from fightlog.replay.log.history import FIGHT, History
from fightlog.replay.log.succession import of_record


@frozen
class Noted:
    """A fight, as the campaign's entry number `entry` last noted it."""

    entry: int
    fight: FightNoted
    carried: tuple[CarriedOver, ...]


def _notes(entries: Iterable[Entry]) -> Iterator[Noted]:
    """Each fight's latest note, from entries that come latest first."""
    superseded: set[str | None] = set()
    for entry in entries:
        match entry.events:
            case (_, FightNoted() as fight, *rest):
                if fight.id not in superseded:
                    yield Noted(entry.number, fight, tuple(e for e in rest if isinstance(e, CarriedOver)))
                superseded |= {fight.id, fight.replaces}


def noted_fights(entry_at: undo.EntryAt, last: int) -> list[Noted]:
    """In the order that they were last noted, without what was taken back."""
    return list(_notes(undo.standing(entry_at, last)))[::-1]


def find_log(campaign: History, id: str, name: str) -> History | None:
    """The fight with this id. If it was deleted, only an import under the same name restores it."""
    named = campaign.backend.log(name)
    found = campaign.sibling(named) if named and named.id == id else campaign.relative(id, name)
    return found if found and found.info.kind == FIGHT else None


def is_gone(campaign: History, fight: FightNoted) -> bool:
    """Whether it was deleted, whatever copies of it others may hold."""
    deleted = any(each.kind == DELETED and each.parent == fight.id for each in campaign.directory.kin([fight.id]))
    return deleted and find_log(campaign, fight.id, fight.name) is None


def present(campaign: History, fights: Iterable[FightNoted]) -> Iterator[History]:
    """The fights' logs, without those that were deleted, which the audit reports."""
    for fight in fights:
        if found := find_log(campaign, fight.id, fight.name):
            yield found
        elif not is_gone(campaign, fight):
            raise NotFound(f"the campaign's fight {fight.name} is not in this store; import it")


def vet_free(draft: Draft, characters: Sequence[str]) -> None:
    """Wounds come back only when a fight is recorded, so until then its characters cannot do anything else."""
    for noted in _notes(_since_free(draft, characters)):
        if not noted.fight.over and (busy := [name for name in characters if name in noted.fight.characters]):
            if draft.past and is_gone(draft.past, noted.fight):
                continue
            raise Refused("in-a-fight", f"Finish and record {noted.fight.name} first: {listing(busy, 'and')} is in it.")


def _since_free(draft: Draft, characters: Sequence[str]) -> Iterator[Entry]:
    """The standing entries, latest first, back to where each character last began a fight or else enlisted."""
    unsettled = {name for name in characters if name in draft.state.game.fighters}
    for entry in undo.standing(draft.entry_at, draft.state.entry):
        if not unsettled:
            return
        yield entry
        for event in entry.events:
            if isinstance(event, FightNoted) and not event.over:
                unsettled -= set(event.characters)
            elif isinstance(event, Joined):
                unsettled.discard(event.fighter)


def note(draft: Draft, fight: FightNoted, carried: Sequence[CarriedOver] = ()) -> None:
    if draft.state.game.questions:
        raise Refused("waiting", "The campaign waits for dice; give them first.")
    draft.record(GM, [Declared(GM, NOTE_FIGHT), fight, *carried])


def record(draft: Draft, fight: History) -> int:
    """Note a fight's last receipt, bring its characters back, and return the entry that says so.

    Recording the same end again changes nothing. Another end spares the characters who have moved on.
    """
    fight, game = of_record(fight), draft.state.game
    end, name = fight.state(fight.last), fight.info.name
    if end.game.setup.ruleset != game.setup.ruleset or end.ledger.partial:
        raise Refused("other-game", f"{name} is not a whole fight of {game.setup.ruleset}, which this campaign plays.")
    if end.game.setup.stage is not Stage.FINISHED:
        raise Refused("unfinished", f"{name} is not over; end it with 'gm: finish' first.")
    lineage = {fight.info.id, *(e.parent for entry in fight.entries() for e in entry.events if isinstance(e, Branched))}
    notes = _notes(undo.standing(draft.entry_at, draft.state.entry))
    earlier = next((each for each in notes if each.fight.id in lineage), None)
    if earlier is None:
        characters = tuple(name for name in roster(game) if name in end.game.fighters)
        vet_free(draft, characters)
        _vet_same_start(draft, fight, characters)
    else:
        characters = earlier.fight.characters
        if of_record(find_log(fight, earlier.fight.id, earlier.fight.name) or fight).info.id != fight.info.id:
            raise Refused("not-adopted", f"{name} is only a branch of {earlier.fight.name}; adopt it first.")
    receipt = str(Receipt.of(end.entry, end.hash))
    if earlier and earlier.fight.over and earlier.fight.receipt == receipt:
        return earlier.entry
    unchanged = _not_moved_on(draft, earlier) if earlier and earlier.fight.over else characters
    for character in unchanged:
        take_off_effects(draft, character)
    game = draft.state.game
    carried = [bring_back(draft.ruleset, game.fighters[name], end.game.fighters[name]) for name in unchanged]
    replaces = earlier.fight.id if earlier and earlier.fight.id != fight.info.id else None
    note(draft, FightNoted(fight.info.id, name, receipt, characters, True, replaces), carried)
    noted = draft.state.entry
    for character in unchanged:
        put_on_effects(draft, character, lasting_effects(draft.ruleset, end.game, character))
    return noted


def _not_moved_on(draft: Draft, noted: Noted) -> list[str]:
    """Those who came back with that record, are as it left them, and have been in no fight since."""
    now, then = draft.state.game, draft.state_at(_with_its_effects(draft, noted.entry)).game
    since = takewhile(lambda entry: entry.number > noted.entry, undo.standing(draft.entry_at, draft.state.entry))
    fought = {name for later in _notes(since) for name in later.fight.characters}
    came_back = [each.fighter for each in noted.carried]
    return [name for name in came_back if name not in fought and now.fighters[name] == then.fighters[name]]


def _with_its_effects(draft: Draft, number: int) -> int:
    """The last of the entries that put on what a fight's characters brought back."""
    while number < draft.state.entry and declaration(draft.entry_at(number + 1)).follows:
        number += 1
    return number


def _vet_same_start(draft: Draft, fight: History, characters: Sequence[str]) -> None:
    """A fight from outside the campaign must not heal anyone by having started them fresh."""
    start, ruleset = fight.state(0).game, draft.ruleset
    for name in characters:
        own, then = draft.state.game.fighters[name], start.fighters.get(name)
        if then is None or bring_back(ruleset, own, then) != bring_back(ruleset, own, own):
            cause = f"{name} did not start {fight.info.name} as the campaign has them"
            raise Refused("other-wounds", f"{cause}; begin fights through the campaign, so that wounds carry over.")
