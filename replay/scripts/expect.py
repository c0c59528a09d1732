"""A script's `expect`: what someone wrote, against the state as JSON."""

import json
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from fightlog.engine.parsing.names import fold, key, suggest
from fightlog.engine.parsing.values import as_list, as_mapping, read
from fightlog.events.errors import BadInput, Path


def mismatches(wanted: Any, state: Mapping[str, Any]) -> Iterator[str]:
    """A phrase for each difference. Written values are read as the type of the value they are compared with."""
    if not as_mapping(wanted):
        raise BadInput("expect needs something to compare, as in {turn: Vesper}")
    return _compare(wanted, state, ())


def _compare(wanted: Any, actual: Any, path: Path) -> Iterator[str]:
    if isinstance(actual, Mapping) and isinstance(wanted, Mapping):
        for name, value in wanted.items():
            known = _key_in(actual, name, path)
            yield from _compare(value, actual[known], (*path, known))
    elif path[-1] == "conditions":
        missing = [str(name) for name in as_list(wanted) if key(str(name)) not in map(key, actual)]
        if missing:
            yield f"{_place(path)} to include {', '.join(missing)}, but found {_shown(actual)}"
    elif not _same(wanted, actual):
        yield f"{_place(path)} to be {_shown(wanted)}, but found {_shown(actual)}"


def _key_in(actual: Mapping[str, Any], name: str, path: Path) -> str:
    for spelling in (str, fold, key):
        for known in actual:
            if spelling(known) == spelling(str(name)):
                return known
    raise BadInput(f"the state has no {_place((*path, name))}{suggest(str(name), actual)}")


def _same(wanted: Any, actual: Any) -> bool:
    if wanted is None or actual is None:
        return wanted is actual
    try:
        if isinstance(actual, list):
            items = as_list(wanted)
            return len(items) == len(actual) and all(map(_same, items, actual))
        if isinstance(actual, Mapping):
            return not any(_compare(as_mapping(wanted), actual, ()))
        if isinstance(actual, bool):
            return bool(read(bool, wanted) is actual)
        if isinstance(actual, int | float):
            return float(read(Fraction, wanted)) == actual
        return fold(read(str, wanted)) == fold(actual)
    except BadInput:
        return False


def _place(path: Path) -> str:
    return ".".join(map(str, path))


def _shown(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str).replace('"', "")
