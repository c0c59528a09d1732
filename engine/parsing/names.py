"""Names as people type them: in any case, with any spacing, dash or apostrophe."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable
from difflib import get_close_matches
from functools import lru_cache
from typing import TypeVar

from fightlog.events import limits
from fightlog.events.errors import BadInput, Refused
from fightlog.projections.phrases import printable, together

T = TypeVar("T")

DASHES = "‐‑‒–—―−"
_PLAINER = str.maketrans({**dict.fromkeys(DASHES, "-"), **dict.fromkeys("‘’", "'"), **dict.fromkeys("“”„", '"')})
_SHOWN = 20
_CLOSE = 0.72


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    return " ".join(unicodedata.normalize("NFKC", name).translate(_PLAINER).casefold().split())


@lru_cache(maxsize=4096)
def key(word: str) -> str:
    """An action's or a field's name, with `_` between its words and in American spelling."""
    joined = re.sub(r"[-_ ]+", "_", fold(word)).strip("_")
    return joined.replace("defence", "defense").replace("armour", "armor")


def clean_name(text: str) -> str:
    """A new name for a fighter, a player or a log, or BadInput."""
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if printable(text) != text:
        raise BadInput(f"the name {text!r:.100} holds a control character")
    if not 0 < len(name) <= limits.NAME:
        raise BadInput(f"a name needs 1 to {limits.NAME} characters")
    return name


def listing(names: Iterable[str], last: str = "or") -> str:
    """Names for a sentence: "a, b or c"."""
    shown = list(names)
    if len(shown) > _SHOWN:
        shown[_SHOWN:] = [f"{len(shown) - _SHOWN} more"]
    return together(shown, last)


def suggest(word: str, known: Collection[str]) -> str:
    """The end of a message about an unknown word: the likely fix if one is close, or else all the choices."""
    typed, spellings = key(word[: limits.NAME]), {key(name): name for name in known}
    close = get_close_matches(typed, spellings, n=1, cutoff=_CLOSE) or [
        each for each in spellings if sorted(each) == sorted(typed) or (len(typed) > 2 and each.startswith(typed))
    ]
    if close:
        return f"; did you mean {spellings[close[0]]}?"
    return f"; choose from {together(list(known), 'or')}" if known else ""


def group_of(name: str) -> str | None:
    """What numbered copies are called together: Thug for Thug 2."""
    stem, _, number = name.rpartition(" ")
    return stem if stem and number.isascii() and number.isdigit() else None


def members(typed: str, names: Collection[str]) -> list[str]:
    """The numbered copies that a name, or its plural, stands for; none if someone has just that name."""
    wanted = fold(typed)
    if wanted in map(fold, names):
        return []
    return [n for n in names if (stem := group_of(n)) and wanted in (fold(stem), fold(f"{stem}s"), fold(f"{stem}es"))]


def pick(word: str, things: Iterable[T], what: str, name: Callable[[T], str] = str) -> T:
    """The thing with this name, or else the only one whose name starts so. Refuses with the candidates."""
    wanted = fold(word)
    named = {name(thing): thing for thing in things}
    found = [n for n in named if fold(n) == wanted] or [n for n in named if wanted and fold(n).startswith(wanted)]
    if len(found) == 1:
        return named[found[0]]
    if found:
        raise Refused("ambiguous-name", f"{word!r:.100} could be {together(found, 'or')}; type more of the name.")
    raise Refused("unknown-name", f"There is no {what} called {word!r:.100}{suggest(word, named)}")
