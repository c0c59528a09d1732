"""Text from the bytes of a file, whatever saved it."""

import re

from fightlog.events.errors import BadSyntax

_UNICODE = ("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be")


def decode(data: bytes, code_page: str = "cp1252") -> str:
    """Text from UTF-8, UTF-16 or UTF-32, with or without a BOM, or else from the code page; with plain line ends."""
    from charset_normalizer import from_bytes

    # Its own ranking is for prose, and misreads about one short file in fifty. Ours are known by their layout.
    readings = from_bytes(data, cp_isolation=[*_UNICODE, code_page], threshold=100, preemptive_behaviour=False)
    text = max(map(str, readings), key=_layout_share, default=None)
    if text is None or text.startswith("ï»¿") or (b"\n" in data and not _layout_share(text)):
        line = data.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
        raise BadSyntax("this is not valid utf-8 text; save the file as UTF-8", line)
    text = re.sub(r"\r\n?", "\n", text).lstrip("\ufeff").rstrip("\x1a")
    fenced = re.fullmatch(r"(\s*)```\w*(\n.*\n)```\s*", text, re.DOTALL)  # as copied from a chat
    return fenced[1] + fenced[2] if fenced else text


def _layout_share(text: str) -> float:
    return (sum(map(text.count, " \t\r\n:,;<=")) - text.count("\0") / 2) / (len(text) or 1)
