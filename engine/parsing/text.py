"""Text from the bytes of a file."""

import re

from fightlog.events.errors import BadInput, BadSyntax

_USUAL = "cp1252"


def decode(data: bytes, code_page: str = _USUAL) -> str:
    """Text by its BOM, or else from UTF-8, or else from the code page; with plain line ends."""
    text = re.sub(r"\r\n?", "\n", _read(data, ["utf-8", code_page])[0]).lstrip("\ufeff").rstrip("\x1a")
    fenced = re.fullmatch(r"(\s*)```\w*(\n.*\n)```\s*", text, re.DOTALL)  # as copied from a chat
    return fenced[1] + fenced[2] if fenced else text


def as_utf8(data: bytes, encoding: str | None) -> tuple[bytes, list[str]]:
    """A file in the encoding that its user names, if any, and a remark if that had to be assumed."""
    try:
        "".encode(encoding or _USUAL)
    except (LookupError, ValueError):
        raise BadInput(f"there is no encoding called {encoding!r:.40}; try one such as cp1251") from None
    text, used = _read(data, [encoding] if encoding else ["utf-8", _USUAL])
    remark = f"it is not UTF-8, so it was read as {_USUAL}; if names look wrong, save it as UTF-8 or give its encoding"
    return text.encode(), [remark] if used == _USUAL and not encoding else []


def _read(data: bytes, encodings: list[str]) -> tuple[str, str | None]:
    from bs4.dammit import UnicodeDammit  # slow to import

    read = UnicodeDammit(data, user_encodings=encodings)
    expected = [*map(str.lower, encodings), read.detector.sniffed_encoding]
    text = read.unicode_markup or ""
    if data and (read.original_encoding not in expected or read.contains_replacement_characters or "\0" in text):
        line = data.decode(errors="replace").partition("\ufffd")[0].partition("\0")[0].count("\n") + 1
        raise BadSyntax(f"this is not valid {encodings[0]} text; save the file as UTF-8, or give its encoding", line)
    return text, read.original_encoding
