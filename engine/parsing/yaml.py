"""YAML and JSON as people write them, read into lists, mappings and text, with the line of every value.

Every scalar stays text, so No and 007 keep their spelling; `reading` gives values their types afterwards.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from attrs import frozen

from fightlog.engine.parsing.names import DASHES, fold
from fightlog.events import limits
from fightlog.events.errors import BadInput, BadSyntax, Path


@frozen
class Document:
    value: Any
    lines: Mapping[Path, int]

    def line_of(self, path: Path) -> int:
        """The line of the value at `path`, or of the nearest one that encloses it."""
        while path and path not in self.lines:
            path = path[:-1]
        return self.lines.get(path, 1)


def _untypeset(line: str) -> str:
    """Undo what phones and forums do to a line, except to quotation marks inside straight ones."""
    line = re.sub("[\xa0\u2007\u2009\u202f]", " ", line).replace("\u200b", "")
    line = re.sub(rf"^(\s*)[{DASHES}•](?=\s)", r"\1-", line)
    if '"' not in line:
        line = re.sub("[“”„]", '"', line)
    return line if "'" in line else re.sub("[‘’]", "'", line)


def parse_document(text: str) -> Document:
    from ruamel.yaml import YAML
    from ruamel.yaml.error import MarkedYAMLError, YAMLError

    if len(text) > limits.FILE_BYTES:
        raise BadInput(f"a file may be at most {limits.FILE_BYTES:,} bytes long")
    if not text.isascii():
        text = "\n".join(map(_untypeset, text.split("\n")))
    if text.lstrip()[:1] in ("{", "["):  # JSON may be indented with tabs, which YAML forbids
        text = re.sub(r"(?m)^\t+", " ", text)
    if re.match(r'[\s\[{]*(//|/\*)|\s*[\[{][\s\[{]*"', text):
        _refuse_comments(text)
    builder = _Builder(YAML(typ="base", pure=True).parse(text), text)
    try:
        return Document(builder.document(), builder.lines)
    except MarkedYAMLError as error:
        mark = error.context_mark if re.search("end of stream|stream end", str(error.problem)) else error.problem_mark
        raise BadSyntax(_advice(str(error.problem)), mark.line + 1 if mark else 1) from None
    except YAMLError as error:
        line = text.count("\n", 0, getattr(error, "position", 0)) + 1
        raise BadSyntax("there is a control character here; delete it", line) from None
    except (ValueError, OverflowError, AssertionError) as error:  # ruamel's, for a bad escape or directive
        raise BadSyntax(f"this is not valid YAML ({error})", builder.line) from None


def _refuse_comments(json: str) -> None:
    """YAML would read a comment as the start of a value, and stumble only on some later line."""
    for found in re.finditer(r'"(?:\\.|[^"\\])*"|(?<![^\s,\[\]{}"\d])(//|/\*)', json):
        if found[1]:
            raise BadSyntax("JSON has no comments; delete this one", json.count("\n", 0, found.start()) + 1)


def _overlaid(under: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    overridden = {fold(name) for name in over}
    return {**{name: value for name, value in under.items() if fold(name) not in overridden}, **over}


def _advice(problem: str) -> str:
    if "mapping values are not allowed" in problem:
        return "a second ': ' on one line confuses YAML; put the text in quotes, or check the indentation"
    if "\\t" in problem:
        return "YAML does not allow a tab here; use spaces"
    return f"this is not valid YAML ({problem}); check the indentation, brackets and quotes"


class _Builder:
    """Builds values from the parser's events, so that every limit holds before anything large exists."""

    def __init__(self, stream: Iterator[Any], text: str) -> None:
        from ruamel.yaml import events

        self._events = events
        self._stream = stream
        self._text = text
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._count = 0
        self.line = 1
        self.lines: dict[Path, int] = {}

    def document(self) -> Any:
        next(self._stream)
        if isinstance(next(self._stream), self._events.StreamEndEvent):
            return None
        value = self._value(next(self._stream), ())
        next(self._stream)
        if not isinstance(after := next(self._stream), self._events.StreamEndEvent):
            raise BadSyntax("a second document starts here; keep one to a file", after.start_mark.line + 1)
        return value

    def _value(self, event: Any, path: Path) -> Any:
        self.line = event.start_mark.line + 1
        self.lines.setdefault(path, self.line)
        if len(path) > limits.NESTING:
            raise BadSyntax(f"values may nest at most {limits.NESTING} deep", self.line)
        if isinstance(event, self._events.AliasEvent):
            if event.anchor not in self._anchors:
                raise BadSyntax(f"*{event.anchor} names no earlier anchor; put the text in quotes", self.line)
            value, size = self._anchors[event.anchor]
            self._grow(size)
            return value
        if event.tag:
            raise BadSyntax("YAML reads a leading ! as a tag; put the text in quotes", self.line)
        before = self._count
        self._grow(1)
        if isinstance(event, self._events.ScalarEvent):
            value = self._scalar(event)
        elif isinstance(event, self._events.SequenceStartEvent):
            value = [self._value(item, (*path, at)) for at, item in enumerate(self._children())]
        else:
            value = self._mapping(path)
        if event.anchor:
            self._anchors[event.anchor] = (value, self._count - before)
        return value

    def _grow(self, size: int) -> None:
        self._count += size
        if self._count > limits.FILE_VALUES:
            raise BadSyntax(f"a file may hold at most {limits.FILE_VALUES:,} values, aliases expanded", self.line)

    def _children(self) -> Iterator[Any]:
        while not isinstance(event := next(self._stream), self._events.CollectionEndEvent):
            yield event

    def _mapping(self, path: Path) -> dict[str, Any]:
        own: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for event in self._children():
            line = event.start_mark.line + 1
            if not isinstance(event, self._events.ScalarEvent):
                raise BadSyntax("a key must be plain text", line)
            name = event.value
            if name in own:
                raise BadSyntax(f"the key {name!r:.80} is repeated; keep one, or start a new item with '- '", line)
            self.lines[(*path, name)] = line
            value = self._value(next(self._stream), (*path, name))
            sources = value if isinstance(value, list) else [value]
            if name == "<<" and all(isinstance(each, dict) for each in sources):
                for source in reversed(sources):  # of a list, the earlier wins
                    merged = _overlaid(merged, source)
            else:
                own[name] = value
        return _overlaid(merged, own)

    def _scalar(self, event: Any) -> str | None:
        value: str = event.value
        if event.style:  # JSON writes a character beyond U+FFFF as two escapes
            return value.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
        end = event.end_mark.index
        comment = re.match(r"( +)#(\S?)", self._text[end : end + 200])
        if comment and (comment[2] or value.count('"') % 2 or (comment[1] == " " and _FREE_TEXT.search(value))):
            cause = "YAML cuts this line short at ' #'; put the text in quotes, or two spaces and '# ' before a comment"
            raise BadSyntax(cause, event.end_mark.line + 1)
        return None if value in ("", "~", "null") else value


_FREE_TEXT = re.compile(r"(?i)^(note|entropy)\b|reason=[^\"]*$")
