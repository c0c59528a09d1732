"""Check an export's chain and engine dice by docs/format.md alone: python check_export.py FILE"""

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


class Log:
    def __init__(self, header):
        self.header, self.name, self.size, self.hash, self.rolls = header, header["name"], 0, bytes(32), 0
        self.links, self.left, self.entropy, self.id, self.parent = {}, {}, bytes(32), None, None

    def add(self, recorded, public, sealed):
        digests = b"".join(digest for digest, _ in sealed)
        self.hash = sha256(self.hash + len(sealed).to_bytes(4, "big") + digests + public).digest()
        require(self.hash == recorded, "its hash is wrong")
        require(
            all(data is None or sha256(data).digest() == digest for digest, data in sealed), "a sealed part changed"
        )
        _, _, _, origin, events = msgpack.unpackb(public)
        parents = [event[1] for event in events if event[0] == "branched/1"]
        if origin and (parents or not self.size):
            self.id, self.parent = origin[0], parents[0] if parents else None
        _, who, action, _, options, *_ = events[0]
        purpose = purpose_of(who, action, options)
        self.check_dice(events, purpose)
        self.check_chains(events, action, purpose)
        self.size += 1

    def check_dice(self, events, purpose):
        """The public ones. A secret roll and its key are sealed."""
        key, position, witness = None, 0, None
        for tag, *fields in events:
            if tag == "entropy-added/1":
                self.entropy = sha256(self.entropy + fields[1].encode()).digest()
            elif tag == "witnessed/1":  # only its part in the dice; fightlog audit checks its signature
                witness = sha256(self.entropy + fields[1]).digest()
            elif tag in (4, "key-revealed/1"):
                require(key is None and fields[0] == purpose != "secret", "its key is of the wrong chain")
                key = fields[1]
                require(self.left[purpose] and sha256(key).digest() == self.links[purpose], "its key is not the next")
                self.links[purpose], self.left[purpose] = key, self.left[purpose] - 1
            elif tag in (5, "rolled/1"):
                name, _, sides, faces, source = fields
                require(source != "carried" or self.parent, "a roll is carried over outside a branch")
                if source == "engine":
                    require(key and (purpose == "free") == (name == "roll"), "a roll has no key")
                    expected = [face(key, witness or self.entropy, position + at, sides) for at in range(len(faces))]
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
        require(agrees or log.header["kind"] == "proof", "a header has another id or parent than its log")
    return logs


if __name__ == "__main__":
    try:
        for log in check(Path(sys.argv[1]).read_bytes()):
            receipt = f"{log.size - 1}-{log.hash[:16].hex()}"
            print(f"{log.name!r}: {log.size} entries and {log.rolls} engine rolls hold; the last receipt is {receipt}")
    except (ValueError, LookupError, TypeError) as fault:
        sys.exit(f"FAILED: {fault}")
