"""Check an export's chain, engine dice and corrections by docs/format.md alone: python check_export.py FILE"""

import hmac
import sys
from hashlib import sha256
from pathlib import Path

import msgpack

FIRST_LINE = b"fightlog export 1\n"


def require(holds, fault):
    if not holds:
        raise ValueError(fault)


def face(key, entropy, position, sides):
    for attempt in range(2**32):
        message = entropy + position.to_bytes(4, "big") + attempt.to_bytes(4, "big")
        draw = int.from_bytes(hmac.digest(key, message, "sha256")[:8], "big")
        if draw < 2**64 - 2**64 % sides:
            return draw % sides + 1
    raise AssertionError


def purpose_of(who, action, options):
    """The one chain whose key may serve an entry."""
    return "play" if action != "roll" else "secret" if who == "gm" and ["secret", True] in options else "free"


def fields_of(events, tag):
    return next((event[1:] for event in events if event[0] == tag), None)


def rolls_of(events):
    """The shape of each, its faces (None where only totals were called), and its source."""
    for tag, *fields in events:
        if tag in (5, "rolled/1"):
            yield (*fields[:3], len(fields[3])), fields[3], fields[4]
        elif tag == "called/1":
            yield tuple(fields[:4]), None, "table"


def continued(number, events):
    """The earlier entry whose question this one answers."""
    askers = (int(event[1][1:].split(".")[0]) for event in events if event[0] in (3, "answered/1"))
    return next((asker for asker in askers if asker != number), None)


def agree(original, copy):
    """It reads no sealed part, so it compares what may be covers only as far as they must be alike."""
    (seat, (one, *_), sealed), (its_seat, (other, *_), also_sealed) = original, copy
    if (seat, one[1]) != (its_seat, other[1]):
        return False
    plain = any(not (said[3] or said[4] or said[2] in ("pass", "end")) for said in (one, other))
    if (sealed or also_sealed) and (one[1] == "gm" or plain):
        return True
    compared = (2, 4, 7) if one[1:3] == ["gm", "reveal"] else (2, 3, 4, 7)
    return all(one[field] == other[field] for field in compared) and other[5] in (one[5], [])


class Correction:
    def __init__(self, entries, at, replay_from, _reason):
        """Each of the `entries` so far is a seat, its public events, and whether it has a sealed part."""
        self.number, self.at, self.replay_from = len(entries), at, replay_from
        standing, number = {}, len(entries) - 1
        while number > at:
            if back := fields_of(entries[number][1], "retracted/1"):
                number = min(back[0], number - 1)
            else:
                standing[number], number = entries[number], number - 1
        self.originals = {number: entry for number, entry in standing.items() if number >= replay_from}
        self.actions, self.unused, self.own = {}, {}, {}
        for number, (_, events, _) in reversed(standing.items()):
            earlier = continued(number, events)
            action = self.actions[number] = number if earlier is None else self.actions.get(earlier, at)
            for index, (shape, faces, _) in enumerate(rolls_of(events)):
                self.unused.setdefault(action, {})[number, index] = shape, faces

    def actions_of(self, number, entry, original, typed):
        if original is not None:
            require(agree(self.originals.pop(original), entry), f"it is not the command of entry {original}")
            return [self.actions[original]]
        require(entry[0] == "gm", "a line that a correction puts in is under a player's name")
        if typed:
            return sorted(action for action in self.unused if action < self.replay_from)
        asker = continued(number, entry[1])
        return [] if asker is None else self.own.get(asker, [self.at])

    def see(self, number, entry, mark):
        _, original, _, typed, taken = mark
        own = self.own[number] = self.actions_of(number, entry, original, typed)
        for shape, faces, source in rolls_of(entry[1]):
            fits = (place for action in own for place, old in self.unused.get(action, {}).items() if old[0] == shape)
            due = next(fits, None)
            place = tuple(taken.pop(0)) if source == "carried" else due
            old = self.unused[self.actions[place[0]]].pop(place, None) if place else None
            require(source != "carried" or (old == (shape, faces) and due in (None, place)), "it takes the wrong roll")
            require(source != "engine" or not (old and old[1]), "a roll is fresh, though an old one fits")


class Log:
    def __init__(self, header):
        self.header, self.name, self.size, self.hash, self.rolls = header, header["name"], 0, bytes(32), 0
        self.links, self.left, self.entropy, self.id, self.parent = {}, {}, bytes(32), None, None
        self.entries, self.correction, self.witness = [], None, None

    def add(self, recorded, public, sealed):
        digests = b"".join(digest for digest, _ in sealed)
        self.hash = sha256(self.hash + len(sealed).to_bytes(4, "big") + digests + public).digest()
        require(self.hash == recorded, "its hash is wrong")
        require(
            all(data is None or sha256(data).digest() == digest for digest, data in sealed), "a sealed part changed"
        )
        _, seat, _, origin, events = msgpack.unpackb(public)
        parents = [event[1] for event in events if event[0] == "branched/1"]
        if origin and (parents or not self.size):
            self.id, self.parent = origin[0], parents[0] if parents else None
        _, who, action, _, options, *_ = events[0]
        purpose = purpose_of(who, action, options)
        self.check_correction((seat, events, bool(sealed)), branched=bool(parents))
        self.check_dice(events, purpose)
        self.check_chains(events, action, purpose)
        self.size += 1

    def check_correction(self, entry, branched):
        events = entry[1]
        began, mark = fields_of(events, "correction-began/1"), fields_of(events, "replayed/1")
        part_of = mark or fields_of(events, "correction-ended/1") or [None]
        require(branched or part_of[0] == (self.correction and self.correction.number), "a correction is not whole")
        if mark:
            self.correction.see(self.size, entry, mark)
        else:
            require(not began or (entry[0], fields_of(events, "retracted/1")[0]) == ("gm", began[0]), "no correction")
            self.correction, self.witness = began and Correction(self.entries, *began), None
        self.entries.append(entry)

    def check_dice(self, events, purpose):
        """The public ones. A secret roll and its key are sealed."""
        key, position = None, 0
        for tag, *fields in events:
            if tag == "entropy-added/1":
                self.entropy = sha256(self.entropy + fields[1].encode()).digest()
            elif tag == "witnessed/1":  # only its part in the dice; fightlog audit checks its signature
                self.witness = sha256(self.entropy + fields[1]).digest()
            elif tag in (4, "key-revealed/1"):
                require(key is None and fields[0] == purpose != "secret", "its key is of the wrong chain")
                key = fields[1]
                require(self.left[purpose] and sha256(key).digest() == self.links[purpose], "its key is not the next")
                self.links[purpose], self.left[purpose] = key, self.left[purpose] - 1
            elif tag in (5, "rolled/1"):
                name, _, sides, faces, source = fields
                require(source != "carried" or self.parent or self.correction, "a roll is carried from nowhere")
                if source == "engine":
                    require(key and (purpose == "free") == (name == "roll"), "a roll has no key")
                    entropy = self.witness or self.entropy
                    expected = [face(key, entropy, position + at, sides) for at in range(len(faces))]
                    require(faces == expected, f"{name} should be {expected}, not {faces}")
                    position, self.rolls = position + len(faces), self.rolls + 1
        require(key is None or position, "a key is skipped")

    def check_chains(self, events, action, purpose):
        started = [event[1:] for event in events if event[0] == "chain-started/1"]
        purposes = [each[0] for each in started]
        if action in ("open", "branch", "new-chain"):
            require(purposes in (["play", "free", "secret"], ["play", "free"]), "it does not start every chain")
        elif started:
            require(purposes == [purpose] and (purpose == "secret" or not self.left[purpose]), "no chain has run out")
        for each, commitment, length, seeded in started:
            require(length == 1024 or seeded, "a chain has another length")
            self.links[each], self.left[each] = commitment, length
            self.entropy = bytes(32) if each == "play" else self.entropy


def check(data):
    require(data.startswith(FIRST_LINE), "this is not an export of format 1")
    unpacker, logs = msgpack.Unpacker(max_buffer_size=len(data)), []
    unpacker.feed(data[len(FIRST_LINE) : -34])
    for value in unpacker:
        if isinstance(value, dict):
            logs.append(Log(value))
            continue
        try:
            logs[-1].add(*value)
        except (ValueError, LookupError, TypeError) as fault:
            raise ValueError(f"entry {logs[-1].size}: {fault}") from None
    require(data[-34:] == msgpack.packb(sha256(data[:-34]).digest()), "the file's checksum is wrong")
    for log in logs:
        agrees = (log.header["id"], log.header["parent"]) == (log.id, log.parent)
        require(not log.correction or log.header["kind"] == "proof", "a log ends in the middle of a correction")
        require(agrees or log.header["kind"] == "proof", "a header has another id or parent than its log")
    return logs


if __name__ == "__main__":
    try:
        for log in check(Path(sys.argv[1]).read_bytes()):
            receipt = f"{log.size - 1}-{log.hash[:16].hex()}"
            print(f"{log.name!r}: {log.size} entries and {log.rolls} engine rolls hold; the last receipt is {receipt}")
    except (ValueError, LookupError, TypeError) as fault:
        sys.exit(f"FAILED: {fault}")
