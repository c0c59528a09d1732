"""What a form for an action must know beyond the types of its fields."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from typing import Any

from attrs import Factory, evolve, frozen

TARGET = "target"


@frozen(kw_only=True)
class FormRules:
    """For one fighter at one moment. Options go by their keys, and "target" stands for the names after the action.

    It only describes, and `check` still does all the refusing. It may not depend on another fighter's secret.
    A ruling whose `form_rules` raises Refused is not offered.
    """

    choices: Mapping[str, Sequence[Any]] = Factory(dict)
    """All that an option, its items, its keys or its own `with` may be. An option with no choice is left out."""
    suggestions: Mapping[str, Sequence[Any]] = Factory(dict)
    """Likely values of an option that takes others too."""
    bounds: Mapping[str, tuple[int, int]] = Factory(dict)
    required: Collection[str] = ()
    without: Collection[str] = ()
    """Options that cannot be given now."""
    one_of: Sequence[Collection[str]] = ()
    """Exactly one of each group must be given."""
    any_of: Sequence[Collection[str]] = ()
    """At least one of each group."""
    apart: Sequence[Collection[str]] = ()
    """At most one of each group."""
    needs: Mapping[str, Collection[str]] = Factory(dict)
    """What must come along with an option."""
    only_with: Mapping[str, tuple[str, Sequence[Any]]] = Factory(dict)
    """An option that can be given only while another has one of these values. None stands for leaving that out."""
    third_parties: Collection[str] = ()
    """Options that name a fighter who is neither the one who acts nor a target."""
    most_targets: int | None = None
    least_options: int = 0
    reach: Fraction | int | None = None
    """How far from the fighter a position may be, in the map's unit."""
    targets: Sequence[str] | None = None
    """For a ruling whose targets are not simply the fighters."""
    rest: Mapping[str, Any] = Factory(dict)
    """The type of each option that a `Mark.REST` field takes."""

    def plus(self, **more: Any) -> "FormRules":
        """These rules and some more, as for a subclass with more options."""

        def joined(old: Any, new: Any) -> Any:
            return {**old, **new} if isinstance(old, Mapping) else (*old, *new) if isinstance(old, Collection) else new

        return evolve(self, **{name: joined(getattr(self, name), new) for name, new in more.items()})
