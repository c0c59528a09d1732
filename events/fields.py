"""What a field of a form may be annotated with, for whoever reads it from text."""

from attrs import frozen


@frozen
class Between:
    """Annotates a number with its bounds."""

    low: int
    high: int


@frozen
class Alias:
    """Annotates a field with another name that it answers to."""

    name: str


@frozen
class Title:
    """Annotates a field with what a form calls it, where its key would not do."""

    text: str


@frozen
class Example:
    """Annotates a field with a value that it takes, where its type does not say what that looks like."""

    value: object


@frozen
class Reads:
    """Annotates a field with the type that a schema gives it, where more is read than is stored."""

    kind: object


class Form:
    """The base of values that are stored by field name, so that a later field needs only a default."""

    __slots__ = ()
