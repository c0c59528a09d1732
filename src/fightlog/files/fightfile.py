"""Fight files. Every error names the file and the line."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from attrs import frozen

from fightlog.engine.authoring.ruleset import Ruleset
from fightlog.engine.parsing.names import fold, key, suggest
from fightlog.engine.parsing.text import decode
from fightlog.engine.parsing.values import as_list, as_mapping, at, read, spellings
from fightlog.engine.parsing.yaml import Document, parse_document
from fightlog.events import errors, limits
from fightlog.events.base import Sheet
from fightlog.events.errors import BadInput, CheckFailed, NotFound, Refused
from fightlog.files.disk import FilePath, read_bytes
from fightlog.files.sheets import Characters, read_sheet
from fightlog.registry import Registry
from fightlog.replay.log.draft import Draft, Lineup
from fightlog.replay.scripts import script

Source = FilePath | Mapping[str, Any]
"""A fight file's path, or its content as a mapping."""

_KEYS = ("ruleset", "title", "options", "players", "fighters", "script")
_FILE_KEYS = ("sheet", "file")


@frozen
class _Places:
    name: str
    document: Document | None = None

    @contextmanager
    def at(self, *path: str | int) -> Iterator[None]:
        """Say where in the file an error inside the block comes from."""
        try:
            yield
        except BadInput as error:
            where = (*path, *error.path)
            if self.document is None:
                raise BadInput(error.cause, where) from None
            what = (
                f"{where[-1]}: " if error.path and isinstance(where[-1], str) and where[-1] not in error.cause else ""
            )
            raise BadInput(f"{self._place(where)}: {what}{error.cause}") from None
        except Refused as error:
            raise Refused(error.code, f"{self._place(path)}: {error}") from None
        except (CheckFailed, NotFound) as error:
            raise type(error)(f"{self._place(path)}: {error}") from None

    def _place(self, path: errors.Path) -> str:
        if self.document is None:
            return str(BadInput("", path)).rstrip(": ")
        top = {key(name): name for name in self.document.value} if isinstance(self.document.value, dict) else {}
        spelled = (top.get(str(path[0]), path[0]), *path[1:]) if path else ()
        return f"{self.name}, line {self.document.line_of(spelled)}"


@frozen
class FightFile:
    lineup: Lineup
    steps: Sequence[script.Step]
    remarks: Sequence[str]
    """What the character files that it names could not carry over."""
    _places: _Places

    def run(self, draft: Draft, fight: str) -> None:
        for index, step in enumerate(self.steps):
            with self._places.at("script", index):
                script.run(draft, step, fight)
        script.take_defaults(draft)


def load(source: Source, registry: Registry, roster: Mapping[str, Any] | None = None) -> FightFile:
    """Only a file on disk may name character files. A fighter given by name alone is looked for in `roster` first."""
    if isinstance(source, Mapping):
        return _read(source, _Places(""), registry, None, roster or {})
    path = Path(source)
    data = read_bytes(path, limits.FILE_BYTES)
    try:
        document = parse_document(decode(data))
    except BadInput as error:
        raise BadInput(f"{path}, {error}") from None
    return _read(document.value, _Places(str(path), document), registry, path.parent, roster or {})


def read_characters(path: FilePath, ruleset: str) -> tuple[Sequence[Any], dict[str, str], Sequence[str]]:
    """The sheets in a fight file or a character file, each one's player, and what could not be carried over."""
    if Path(path).suffix.lower() not in (".yaml", ".yml", ".json"):
        found = read_sheet(path, ruleset)
        return found.fighters, {}, _remarks(str(path), found)
    file = load(path, Registry())
    if file.lineup.ruleset.name != ruleset:
        raise BadInput(f"{path} is a file of {file.lineup.ruleset.name}, not of {ruleset}")
    players = {name: player for player, own in file.lineup.players.items() for name in own}
    return file.lineup.sheets, players, file.remarks


def _remarks(file: str, found: Characters) -> list[str]:
    return [*(f"{file}: not carried over: {each}" for each in found.ignored), *(f"{file}: {n}" for n in found.notes)]


def _read(value: Any, places: _Places, registry: Registry, folder: Path | None, roster: Mapping[str, Any]) -> FightFile:
    with places.at():
        top = _top_level(value)
    with places.at("ruleset"):
        named = top["ruleset"]
        ruleset = registry.require(named if isinstance(named, Ruleset) else read(str, named))
    fighters, origins, remarks = [], [], []
    with places.at("fighters"):
        for index, given in enumerate(as_list(top["fighters"])):
            sheets, ignored = at(index, _sheets, given, ruleset, folder, roster)
            fighters += sheets
            origins += [index] * len(sheets)
            remarks += ignored
    with places.at():
        try:
            lineup = Lineup.read(ruleset, fighters, top.get("players"), top.get("options"), top.get("title"))
        except BadInput as error:
            match error.path:
                case ("fighters", int(index), *rest):
                    raise BadInput(error.cause, ("fighters", origins[index], *rest)) from None
            raise
    with places.at("script"):
        given = top.get("script") or []
        if not isinstance(given, list | tuple):
            raise BadInput("a script is a list; start each step with '- '")
        steps = [at(index, script.read_step, step) for index, step in enumerate(given)]
    return FightFile(lineup, steps, remarks, places)


def _top_level(value: Any) -> dict[str, Any]:
    if not isinstance(value, Mapping):
        raise BadInput("a fight file has the keys ruleset and fighters; `fightlog new RULESET` prints one")
    top: dict[str, Any] = {}
    for name, item in as_mapping(value).items():
        if key(name) not in _KEYS:
            raise BadInput(f"unknown key {name!r:.80}{suggest(name, _KEYS)}", (name,))
        if key(name) in top:
            raise BadInput(f"{name} is given twice; keep one", (name,))
        top[key(name)] = item
    for name in ("ruleset", "fighters"):
        if not top.get(name):
            raise BadInput(f"{name} is missing or empty; add it")
    return top


def _over_the_roster(given: Mapping[str, Any], roster: Mapping[str, Any]) -> Mapping[str, Any]:
    """A campaign's character with the fields that the file overrides; any other sheet as it is."""
    fields = {key(str(name)): value for name, value in given.items()}
    known = next((name for name in roster if fold(name) == fold(str(fields.get("name")))), None)
    return given if known is None else {**roster[known], **fields, "name": known}


def _sheets(
    given: Any, ruleset: Ruleset, folder: Path | None, roster: Mapping[str, Any]
) -> tuple[list[Any], list[str]]:
    """The sheets that one item of `fighters` stands for, and what was left out of them."""
    if isinstance(given, str) and not given.lstrip().startswith("{"):
        given = {"name" if fold(given) in map(fold, roster) else "sheet": given}
    if not isinstance(given, Mapping):
        return [given], []
    fields = {key(str(name)): name for name in given}
    pointer = next(
        (fields[n] for n in _FILE_KEYS if n in fields and n not in spellings(ruleset.books.sheet or Sheet)), None
    )
    if pointer is None:
        return [_over_the_roster(given, roster)], []
    if folder is None:
        raise BadInput("only a fight file on disk may name a character file; give the sheet itself")
    file = read(str, given[pointer])
    found = read_sheet(folder / file, ruleset, {name: value for name, value in given.items() if name != pointer})
    return list(found.fighters), _remarks(file, found)
