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


class Log:
    def __init__(self, name):
        self.name, self.size, self.hash, self.rolls = name, 0, bytes(32), 0
        self.links, self.entropy, self.branched = {}, bytes(32), False

    def add(self, recorded, public, sealed):
        digests = b"".join(digest for digest, _ in sealed)
        self.hash = sha256(self.hash + len(sealed).to_bytes(4, "big") + digests + public).digest()
        require(self.hash == recorded, "its hash is wrong")
        require(
            all(data is None or sha256(data).digest() == digest for digest, data in sealed), "a sealed part changed"
        )
        self.check_dice(msgpack.unpackb(public)[4])
        self.size += 1

    def check_dice(self, events):
        committed, key, purpose, position = dict(self.links), None, None, 0
        witness = None
        for tag, *fields in events:
            if tag == "chain-started/1":
                self.links[fields[0]] = fields[1]
                self.entropy = bytes(32) if fields[0] == "play" else self.entropy
            elif tag == "entropy-added/1":
                self.entropy = sha256(self.entropy + fields[1].encode()).digest()
            elif tag == "witnessed/1":  # only its part in the dice; fightlog audit checks its signature
                witness = sha256(self.entropy + fields[1]).digest()
            elif tag == "branched/1":
                self.branched = True
            elif tag in (4, "key-revealed/1"):
                require(key is None and sha256(fields[1]).digest() == committed[fields[0]], "its key is not the next")
                purpose, key = fields
                self.links[purpose] = key
            elif tag in (5, "rolled/1"):
                name, _, sides, faces, source = fields
                require(source != "carried" or self.branched, "a roll is carried over outside a branch")
                if source == "engine":
                    require(key and (purpose == "free") == (name == "roll"), "a roll has no key")
                    expected = [face(key, witness or self.entropy, position + at, sides) for at in range(len(faces))]
                    require(faces == expected, f"{name} should be {expected}, not {faces}")
                    position, self.rolls = position + len(faces), self.rolls + 1
        require(key is None or position, "a key is skipped")


def check(data):
    require(data.startswith(FIRST_LINE), "this is not an export of format 1")
    unpacker, logs = msgpack.Unpacker(max_buffer_size=len(data)), []
    unpacker.feed(data[len(FIRST_LINE) : -34])
    for value in unpacker:
        if isinstance(value, dict):
            logs.append(Log(value["name"]))
            continue
        try:
            logs[-1].add(*value)
        except (ValueError, LookupError, TypeError) as fault:
            raise ValueError(f"entry {logs[-1].size}: {fault}") from None
    require(data[-34:] == msgpack.packb(sha256(data[:-34]).digest()), "the file's checksum is wrong")
    return logs


if __name__ == "__main__":
    try:
        for log in check(Path(sys.argv[1]).read_bytes()):
            receipt = f"{log.size - 1}-{log.hash[:16].hex()}"
            print(f"{log.name!r}: {log.size} entries and {log.rolls} engine rolls hold; the last receipt is {receipt}")
    except (ValueError, LookupError, TypeError) as fault:
        sys.exit(f"FAILED: {fault}")
