"""A roster from a spreadsheet: one fighter to a row, under a header row of sheet fields."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from fightlog.engine.authoring.ruleset import Imported
from fightlog.engine.parsing.names import key, suggest
from fightlog.engine.parsing.values import fields_of, spellings
from fightlog.events import limits
from fightlog.events.errors import BadSyntax

_DELIMITERS = ",;\t"
_TITLE_ROWS = 20


def read_roster(text: str, sheet: type) -> list[tuple[int, Imported]] | None:
    """Each fighter with the line of its row, or None if no early row is a header with a `name` column."""
    hint = re.match(r'"?sep=(.)"?\n', text)
    for delimiter in hint[1] if hint else _DELIMITERS:
        for at, (line, header) in enumerate(
            _rows("\n".join(text.split("\n")[: _TITLE_ROWS * 5]), delimiter, strict=False)
        ):
            if (
                at < _TITLE_ROWS
                and "name" in map(key, header)
                and sum(key(cell) in spellings(sheet) for cell in header) > 1
            ):
                return _fighters(list(_rows(text, delimiter, strict=True, first=line)), sheet, delimiter)
    return None


def _rows(text: str, delimiter: str, *, strict: bool, first: int = 1) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not empty, from line `first` on."""
    body = text.split("\n", first - 1)[-1]
    reader = csv.reader(io.StringIO(body), delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = first
    try:
        for row in reader:
            if any(cell.strip() for cell in row):
                yield line, [cell.strip() for cell in row]
            line = first + reader.line_num
    except (csv.Error, TypeError, ValueError) as error:
        if strict:
            raise BadSyntax(f"this row is not valid CSV ({error}); check its quotation marks", line) from None


def _fighters(rows: list[tuple[int, list[str]]], sheet: type, delimiter: str) -> list[tuple[int, Imported]]:
    (first, header), *body = rows
    known = spellings(sheet)
    names = [known[key(cell)].key if key(cell) in known else None for cell in header]
    for name in filter(None, names):
        if names.count(name) > 1:
            raise BadSyntax(f"two columns give {name}; keep one", first)
    body = [(line, row) for line, row in body if row != header]
    for line, row in body[-1:]:
        if any(key(cell) in ("total", "totals", "sum") for cell in row[:1]):
            raise BadSyntax("this looks like a row of totals, not a fighter; delete it", line)
    if not 0 < len(body) <= limits.FIGHTERS:
        raise BadSyntax(f"a roster needs 1 to {limits.FIGHTERS} fighters under its header row", first)
    for line, row in body:
        if any(row[len(header) :]):
            raise BadSyntax(f"this row has more cells than the header; quote any that holds {delimiter!r}", line)
    return [(line, _fighter(header, names, row, sheet)) for line, row in body]


def _fighter(header: Sequence[str], names: Sequence[str | None], row: Sequence[str], sheet: type) -> Imported:
    cells = [(title, name, cell) for title, name, cell in zip(header, names, row, strict=False) if cell]
    ignored = [f"column {title!r}: {cell}{_hint(title, sheet)}" for title, name, cell in cells if not name]
    return Imported({name: cell for _, name, cell in cells if name}, ignored)


def _hint(title: str, sheet: type) -> str:
    advice = suggest(title, fields_of(sheet))
    return advice if advice.endswith("?") else ""
