"""JSON Schema for the structured form of an action."""

from collections.abc import Mapping, Sequence
from enum import Enum
from fractions import Fraction
from typing import Annotated, Any, get_args, get_origin

import attrs

from fightlog.engine.authoring.actions import Deed, option_fields
from fightlog.engine.parsing.values import Field, Mark, fields_of, is_union
from fightlog.events.commands import Command
from fightlog.events.fields import Between
from fightlog.events.plain import jsonable
from fightlog.events.values import Point

_NUMBER = {"type": ["number", "string"]}
_LEAVES: dict[Any, dict[str, Any]] = {
    int: {"type": "integer"},
    bool: {"type": "boolean"},
    str: {"type": "string"},
    Fraction: _NUMBER,
    Point: {"type": "array", "items": _NUMBER, "minItems": 1, "maxItems": 3},
}
_FACES = {
    "type": "object",
    "properties": {
        "roll": {"type": "string"},
        "faces": {"type": "array", "items": {"type": "integer", "minimum": 1}},
        "fighter": {"type": ["string", "null"]},
        "totals": {"type": "object", "additionalProperties": {"type": "integer"}},
    },
    "required": ["roll"],
}


def command_schema(
    examples: Sequence[Command], cls: type[Deed] | None, *, for_gm: bool, any_target: bool
) -> dict[str, Any]:
    fields = [f for f in (option_fields(cls).values() if cls else ()) if for_gm or Mark.GM_ONLY not in f.notes]
    names = list(dict.fromkeys(name for command in examples for name in command.targets))
    targets: dict[str, Any] = {"type": "array", "minItems": min(len(command.targets) for command in examples)}
    if names:
        targets |= {"items": {"type": "string"} if any_target else {"enum": names}, "uniqueItems": True}
    if not names or (cls and "target" in fields_of(cls)):
        targets["maxItems"] = 1 if names else 0
    options = {
        "type": "object",
        "properties": {"bonus": {"type": "integer"}, "reason": {"type": "string"}} | {f.key: _field(f) for f in fields},
        "required": [field.key for field in fields if field.required],
        "additionalProperties": False,
    }
    needed = {"targets": targets["minItems"], "options": options["required"], "faces": examples[0].faces}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "type": "object",
        "properties": {
            "who": {"const": examples[0].who},
            "action": {"const": examples[0].action},
            "targets": targets,
            "options": options,
            "faces": {"type": "array", "items": _FACES},
            "prompt": {"type": ["string", "null"]},
        },
        "required": ["who", "action", *(name for name, wanted in needed.items() if wanted)],
        "additionalProperties": False,
    }


def _field(field: Field) -> dict[str, Any]:
    schema = _kind(field.kind)
    if field.doc:
        schema["description"] = field.doc
    if not field.required and field.default is not None and not hasattr(field.default, "factory"):
        schema["default"] = jsonable(field.default)
    return schema


def _kind(kind: Any) -> dict[str, Any]:
    origin, args = get_origin(kind), get_args(kind)
    if origin is Annotated:
        bounds = [{"minimum": note.low, "maximum": note.high} for note in args[1:] if isinstance(note, Between)]
        return _kind(args[0]) | (bounds[0] if bounds else {})
    if is_union(kind):
        return _kind(args[0])
    if origin is tuple:
        return {"type": "array", "items": _kind(args[0])}
    if origin in (Mapping, dict):
        return {"type": "object"}
    cls = origin or kind
    if cls in _LEAVES:
        return dict(_LEAVES[cls])
    if hasattr(cls, "parse") or cls is Any:
        return {}
    if issubclass(cls, Enum):
        return {"enum": [member.value for member in cls]}
    return {"type": "object" if attrs.has(cls) else "string"}
