"""The witness verdict: each roll's command was fixed before the witness gave its key, and no key is missing."""

from hashlib import sha256

from fightlog.events import signing
from fightlog.events.entries import Entry, correction_of, replayed
from fightlog.events.errors import BadInput, Corrupt
from fightlog.events.table import Branched, KeyRevealed, Rolled, Source
from fightlog.events.witness import Requested, WitnessDropped, Witnessed, WitnessJoined
from fightlog.projections.state import Witness
from fightlog.replay.audit.verdicts import Status, Verdict
from fightlog.replay.log.carried import plain
from fightlog.replay.witness.client import Client, WitnessError


def _carries_as_offered(entry: Entry, request: Requested) -> bool:
    """A roll takes the first offered one that fits, so the host has no choice left once it knows the key."""
    offered = list(map(plain, request.carried))
    for roll in (event for event in entry.events if isinstance(event, Rolled) and event.source is not Source.TABLE):
        fitting = [
            each for each in offered if each.but(faces=roll.faces) == plain(roll) and len(each.faces) == len(roll.faces)
        ]
        if fitting[:1] != ([roll] if roll.source is Source.CARRIED else []):
            return False
        if fitting:
            offered.remove(roll)
    return True


class WitnessCheck:
    """`see` each entry in turn, then ask for the `verdict`. `url` and `key` come from whoever audits."""

    def __init__(self, url: str | None, key: str | None) -> None:
        self._client = Client(url) if url is not None else None
        try:
            self._expected = bytes.fromhex(key) if key is not None else None
        except ValueError:
            raise BadInput("a witness's key is 64 hex digits; `fightlog witness` prints it") from None
        self._id, self._parent = "", ("", b"")
        self._witness: Witness | None = None
        self._all: dict[str, Witness] = {}
        self._previous: Entry | None = None
        self._hashes: set[bytes] = set()
        self._unwitnessed = 0
        self._correcting = False
        """A correction is under way whose request was witnessed, which serves for all of it."""
        self._doubts: list[str] = []
        self._fault: Corrupt | None = None

    def see(self, entry: Entry) -> None:
        self._id = entry.origin.id if entry.origin else self._id
        try:
            self._check(entry)
        except Corrupt as fault:
            self._fault = self._fault or fault
        self._previous = entry
        if self._client:
            self._hashes.add(entry.hash)

    def _check(self, entry: Entry) -> None:
        witnessed = self._correcting and replayed(entry) is not None
        for event in entry.events:
            if isinstance(event, WitnessJoined):
                self._join(event, entry.number)
            elif isinstance(event, Witnessed):
                witnessed = self._take(event, entry)
            elif isinstance(event, Branched):
                self._witness, self._parent = None, (event.parent, event.parent_hash)
            elif isinstance(event, WitnessDropped):
                self._witness = None
                self._doubts.append(f"the GM went on without the witness in entry {entry.number}: “{event.reason}”")
            elif isinstance(event, KeyRevealed) and not witnessed:
                if self._witness:
                    raise Corrupt("it rolls without the witness", entry.number)
                self._unwitnessed += 1
        self._correcting = witnessed and correction_of(entry) is not None
        if not witnessed and (request := self._request()):
            line = request.declared.command.line if request.declared else "a sealed command"
            self._doubts.append(
                f"the key for “{line}” in entry {entry.number - 1} is void, and the host may have seen it"
            )

    def _request(self) -> Requested | None:
        last = self._previous and self._previous.events[-1]
        return last if isinstance(last, Requested) else None

    def _join(self, joined: WitnessJoined, number: int) -> None:
        ours = (joined.id, (joined.parent, joined.parent_hash)) == (
            self._id,
            self._parent,
        ) and joined.id not in self._all
        if not (ours and signing.holds(joined.key, joined.statement(), joined.signature)):
            raise Corrupt("the witness's commitment is not signed for this fight", number)
        if self._expected is not None and joined.key != self._expected:
            raise Corrupt(
                "it has another witness than the expected one", number, self._expected.hex(), joined.key.hex()
            )
        self._witness = self._all[joined.id] = Witness(joined.id, joined.key, joined.commitment)

    def _take(self, got: Witnessed, entry: Entry) -> bool:
        witness, request, previous = self._witness, self._request(), self._previous
        if not (witness and request and previous):
            raise Corrupt("it has a witness's key that was not asked for", entry.number)
        if got.number != witness.used + 1 or sha256(got.key).digest() != witness.link:
            raise Corrupt("a key of the witness is missing before this one, so a roll was discarded", entry.number)
        if not signing.holds(witness.key, got.statement(witness.id, previous.hash), got.signature):
            raise Corrupt("the witness gave its key for another history", entry.number)
        if request.order and not (request.sealed and entry.withheld):
            asked = (request.order.seat, request.declared) == (entry.seat, entry.events[0])
            if not (asked and _carries_as_offered(entry, request)):
                raise Corrupt("its command is not the one that the witness gave its key for", entry.number)
        elif not request.order and not previous.withheld:
            raise Corrupt("its request names no command", entry.number)
        else:
            self._doubts.append(f"the command that the key of entry {entry.number} was given for is sealed")
        self._witness = self._all[witness.id] = Witness(witness.id, witness.key, got.key, got.number)
        return True

    def verdict(self) -> Verdict | None:
        """None for a fight without a witness, unless one was expected."""
        if self._fault:
            return Verdict.failure(self._fault)
        if not self._all:
            expected = self._client or self._expected is not None
            return Verdict(Status.FAILED, "a witness was expected, and the log has none", 0) if expected else None
        doubts = self._doubts + [f"{self._unwitnessed} entries roll without it"] * bool(self._unwitnessed)
        keys = ", ".join(dict.fromkeys(each.key.hex() for each in self._all.values()))
        told = [f"{sum(each.used for each in self._all.values())} keys from the witness {keys}"]
        if self._expected is None:
            told.append("the host chose it, so compare that key with --witness-key")
        try:
            told += (
                self._ask(self._client) if self._client else ["with --witness URL, it would say if the log is whole"]
            )
        except Corrupt as fault:
            return Verdict.failure(fault)
        except WitnessError as error:
            doubts.append(str(error))
        return Verdict(Status.UNCHECKED, "; ".join(doubts)) if doubts else Verdict(Status.OK, "; ".join(told))

    def _ask(self, client: Client) -> list[str]:
        told = []
        for id, witness in self._all.items():
            memory = client.memory(id)
            if memory.key != witness.key:
                raise Corrupt("the log has another witness than the one asked", 0, memory.key.hex(), witness.key.hex())
            if id != self._id:
                told.append(f"a parent went on for {memory.keys - witness.used} more keys")
            elif memory.keys > witness.used + 1 or not self._hashes.issuperset(memory.hashes):
                raise Corrupt(
                    "the witness has seen entries that this log lacks: it was cut short, rewritten or exported early"
                )
            if others := [branch for branch in memory.branches if branch not in self._all]:
                told.append(f"it knows of {len(others)} other branches ({', '.join(each[:8] for each in others[:20])})")
        return told or ["it knows of nothing that this log lacks"]
