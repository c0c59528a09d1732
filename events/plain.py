"""Typed values as plain data: for a command in the log, and for JSON."""

from collections.abc import Callable, Mapping
from enum import Enum
from fractions import Fraction
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

import attrs

from fightlog.events.base import Event, Opaque

T = TypeVar("T")
Convert = Callable[[Any], Any]
_AS_THEY_ARE = frozenset([str, int, bool, float, type(None)])


def per_class(function: Callable[[type], T]) -> Callable[[type], T]:
    """`cache`, with a signature that type checkers accept classes for."""
    return cache(function)


def plain(value: Any) -> Any:
    """`value` as a command holds it: exact, and readable back into its type. A class may define its own `plain`."""
    return _PLAIN(value)


def jsonable(value: Any) -> Any:
    """`value` as JSON holds it. An event gains its `type`."""
    return value if type(value) in _AS_THEY_ARE else _JSON(value)


def _converter(fraction: Convert, sequence: Convert) -> Convert:
    """How each class is converted is worked out once."""

    def convert(value: Any) -> Any:
        return value if type(value) in _AS_THEY_ARE else way(type(value))(value)

    @per_class
    def way(cls: type) -> Convert:
        if hasattr(cls, "plain"):
            return lambda value: convert(value.plain())
        if issubclass(cls, tuple | list):
            return lambda value: sequence(map(convert, value))
        if issubclass(cls, Enum):
            return attrgetter("value")
        if attrs.has(cls):
            return _by_fields(cls, convert)
        if issubclass(cls, Mapping):
            return lambda value: {str(key): convert(item) for key, item in value.items()}
        if issubclass(cls, Fraction):
            return lambda value: int(value) if value.denominator == 1 else fraction(value)
        return bytes.hex if issubclass(cls, bytes) else str

    return convert


def _by_fields(cls: Any, convert: Convert) -> Convert:
    names = [(field.name.rstrip("_"), field.name) for field in attrs.fields(cls)]

    def fields(value: Any) -> dict[str, Any]:
        return {key: convert(getattr(value, name)) for key, name in names}

    if issubclass(cls, Opaque):
        return lambda event: {"type": event.tag.rpartition("/")[0], **fields(event)}
    return (lambda event: {"type": cls.TYPE, **fields(event)}) if issubclass(cls, Event) else fields


_PLAIN, _JSON = _converter(str, tuple), _converter(float, list)
