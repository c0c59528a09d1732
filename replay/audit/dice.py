"""The dice verdict. It needs nothing of the game."""

from hashlib import sha256

from fightlog.engine.dice.keys import CHAIN_LENGTH, face
from fightlog.events import limits
from fightlog.events.base import Event
from fightlog.events.builtin import BRANCH, NEW_CHAIN, OPEN, ROLL
from fightlog.events.entries import Entry, replayed
from fightlog.events.errors import Corrupt
from fightlog.events.prompts import GM
from fightlog.events.table import (
    Branched,
    Called,
    ChainStarted,
    Declared,
    EntropyAdded,
    KeyRevealed,
    Purpose,
    Rolled,
    Source,
)
from fightlog.events.witness import Witnessed
from fightlog.projections.reducers import FREE_ROLL, LEDGER_REDUCERS
from fightlog.projections.state import Ledger
from fightlog.replay.audit.corrections import CopyCheck
from fightlog.replay.log.history import History

_OF_THE_DICE = (ChainStarted, EntropyAdded, KeyRevealed, Rolled, Witnessed)


_FOLLOWED = frozenset({*_OF_THE_DICE, Branched, Called})
_NEW_DICE = (OPEN, BRANCH, NEW_CHAIN)


def _purpose(said: Event) -> Purpose:
    """The one chain whose key may serve an entry."""
    if not isinstance(said, Declared) or said.action != ROLL:
        return Purpose.PLAY
    return Purpose.SECRET if said.who == GM and ("secret", True) in said.options else Purpose.FREE


def _vet_seals(entry: Entry, purpose: Purpose) -> None:
    """A secret roll is sealed whole and announced as one, so that it can never pass for a public roll."""
    secret, sealed = purpose is Purpose.SECRET, {seal.index for seal in entry.seals}
    for index, event in enumerate(entry.events):
        if isinstance(event, _OF_THE_DICE) and (index in sealed) != (
            secret and isinstance(event, KeyRevealed | Rolled)
        ):
            cause = (
                "is sealed, which only the GM's secret rolls are" if index in sealed else "of a secret roll is public"
            )
            raise Corrupt(f"a roll or a key {cause}", entry.number)
    if any(isinstance(seal.cover, _OF_THE_DICE) for seal in entry.seals):
        raise Corrupt("a roll or a key is shown in place of something else", entry.number)
    if any(_purpose(said) is not purpose for said in entry.seen_by(None)[:1]):
        raise Corrupt("it shows another kind of roll than it makes", entry.number)


class DiceCheck:
    """`see` each entry in turn; it raises Corrupt at the first whose dice do not follow from the commitment."""

    def __init__(self, log: History) -> None:
        self.rolls = 0
        self.copies = CopyCheck(log)
        self._ledger = Ledger()
        self._commitments: set[bytes] = set()
        self._branched = False
        self._key: KeyRevealed | None = None
        self._position = 0
        self._witnessed: Witnessed | None = None
        self._purpose = Purpose.PLAY

    def see(self, entry: Entry) -> None:
        mark = replayed(entry)  # a witness's one key for a correction stirs all of its rolls
        self._key, self._position, self._witnessed = None, 0, self._witnessed if mark else None
        self.copies.see(entry)
        self._purpose = _purpose(entry.events[0])
        if entry.seals or self._purpose is Purpose.SECRET:
            _vet_seals(entry, self._purpose)
        events = [event for event in entry.events if type(event) in _FOLLOWED]
        if chains := [event for event in events if type(event) is ChainStarted]:
            self._vet_chains(entry, chains)
        for event in events:
            self._check(event, entry)
            if reducer := LEDGER_REDUCERS.get(type(event)):
                self._ledger = reducer(self._ledger, event, entry.number)
        if self._key and not self._position:
            raise Corrupt("a key is revealed and not rolled with, which skips it", entry.number)

    def _vet_chains(self, entry: Entry, chains: list[ChainStarted]) -> None:
        """A host who could start a chain at will could choose its first key, and so the next roll."""
        purposes, said = [each.purpose for each in chains], entry.seen_by(None)[0]
        if isinstance(said, Declared) and said.action in _NEW_DICE:
            lawful = purposes in (list(Purpose), [Purpose.PLAY, Purpose.FREE])  # the first release had no secret rolls
        else:
            chain, rolls = self._ledger.chain(self._purpose), any(type(e) is KeyRevealed for e in entry.events)
            out_of_sight = self._purpose is Purpose.SECRET and entry.withheld
            lawful = purposes == [self._purpose] and (out_of_sight or (rolls and chain.used + 1 == chain.length))
        if not lawful:
            raise Corrupt("it starts a chain of keys, though no chain has run out and it declares none", entry.number)
        if any(each.length != CHAIN_LENGTH and not each.seeded for each in chains):
            raise Corrupt(f"it starts a chain that does not have {CHAIN_LENGTH} keys", entry.number)

    def _check(self, event: Event, entry: Entry) -> None:
        if isinstance(event, Rolled):
            self._roll(event, entry)
        elif isinstance(event, KeyRevealed):
            self._reveal(event, entry.number)
        elif isinstance(event, ChainStarted):
            self._commit(event, entry.number)
        elif isinstance(event, Witnessed):
            self._witnessed = event
        elif isinstance(event, Branched):
            self._branched = True
        elif isinstance(event, EntropyAdded):
            self._stir(event, entry)

    def _stir(self, event: EntropyAdded, entry: Entry) -> None:
        if entry.seat == GM or not self._ledger.takes_entropy or event.player in self._ledger.contributors:
            raise Corrupt("entropy comes from the GM, a second time, or after the first roll", entry.number)

    def _commit(self, event: ChainStarted, number: int) -> None:
        link = event.commitment
        for _ in range(CHAIN_LENGTH + 1):
            if link in self._commitments:
                raise Corrupt("a new chain runs into an earlier one, so its keys are not new", number)
            link = sha256(link).digest()
        self._commitments.add(event.commitment)

    def _reveal(self, event: KeyRevealed, number: int) -> None:
        chain, hashed = self._ledger.chain(event.purpose), sha256(event.key).digest()
        if self._key or chain.began == number or chain.used >= chain.length or event.key in self._commitments:
            raise Corrupt("it reveals a key that no earlier entry committed to for it", number)
        if hashed != chain.link:
            raise Corrupt("its key does not hash to the one before", number, chain.link.hex(), hashed.hex())
        self._key = event

    def _roll(self, roll: Rolled, entry: Entry) -> None:
        number, what = entry.number, f"the {roll.name} roll of {roll.by}"
        if not (0 < roll.sides <= limits.SIDES and roll.faces and all(0 < each <= roll.sides for each in roll.faces)):
            raise Corrupt(f"{what} shows a face that its dice do not have", number)
        if roll.source is Source.CARRIED and not (self._branched or replayed(entry)):
            raise Corrupt(f"{what} claims to come from a parent, but this is no branch", number)
        if roll.source is not Source.ENGINE:
            return
        in_play = self._purpose is Purpose.PLAY
        if self._key is None or self._key.purpose is not self._purpose or in_play == (roll.name == FREE_ROLL):
            raise Corrupt(f"{what} has no key of its chain", number)
        places = range(self._position, self._position + len(roll.faces))
        entropy = self._witnessed.stirred(self._ledger.entropy) if self._witnessed else self._ledger.entropy
        expected = tuple([face(self._key.key, entropy, place, roll.sides) for place in places])
        if expected != roll.faces:
            raise Corrupt(f"{what} does not follow from its key", number, str(list(expected)), str(list(roll.faces)))
        self._position, self.rolls = places.stop, self.rolls + 1
