"""From a forum post to plain lines."""

import html
import re
import unicodedata

_TAGS = (
    "b|i|u|s|a|p|br|hr|h[1-6]|em|strong|strike|color|colour|size|font|url|img|quote|code|pre|spoiler|sblock|center|"
    "left|right|align|float[lr]?|indent|list|ul|ol|li|table|tbody|tr|td|th|sup|sub|div|span"
)
_TAG = re.compile(
    rf"(?i)\[/?({_TAGS}|\*)(?:[=:][^\[\]\n]{{0,300}}| [a-z]{{1,20}}=[^\[\]\n]{{0,300}})?\]"
    rf"|</?({_TAGS})(?:[ /][^<>\n]{{0,300}})?>"
)
_TERMINAL_COLOR = re.compile(r"\x1b\[[0-9;]{0,20}m")
_SPACING = {**dict.fromkeys(("br", "p", "hr", "tr", "li", "div", "*"), "\n"), "td": " ", "th": " "}
_PLAINER = str.maketrans(
    {
        **dict.fromkeys("‐‑‒–—―−", "-"),
        **dict.fromkeys("‘’", "'"),
        **dict.fromkeys("“”", '"'),
        "|": " ",
    }
)
_BULLET = re.compile(r"^(?:[•·*#>]|-(?![0-9])| )+")
_LOOSE_SIGN = re.compile(r"([:(,] ?[+-]|[a-z] \+) (?=[0-9])")


def plain_lines(text: str) -> list[str]:
    """Without BBCode, HTML, Markdown emphasis or bullets; with plain dashes and single spaces; none of them empty."""
    text = _TAG.sub(lambda tag: _SPACING.get((tag[1] or tag[2]).lower(), ""), _TERMINAL_COLOR.sub("", text))
    text = unicodedata.normalize("NFC", text)
    text = re.sub(r"&#?\w{1,10};", lambda entity: html.unescape(entity[0]), text).translate(_PLAINER)
    lines = ("".join(filter(str.isprintable, " ".join(line.split()))) for line in text.split("\n"))
    lines = (" ".join(line.replace("**", "").replace("__", "").split()) for line in lines)
    return [_LOOSE_SIGN.sub(r"\1", _BULLET.sub("", line)) for line in lines if any(map(str.isalnum, line))]
