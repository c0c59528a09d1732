"""A character on its way from a later edition, and the record of what became of each part."""

from collections import Counter
from collections.abc import Container
from typing import Any

import attrs

from fightlog.engine.kit import Item
from fightlog.rulesets.champions.importers.document import Element

METERS_PER_INCH = 2


@attrs.define
class Conversion:
    sixth: bool
    """Whether the file is of the 6th edition, and not the 5th."""
    bought: Counter[str] = attrs.Factory(Counter)
    """Levels above the base, by characteristic, in the file's own units."""
    unfigured: Counter[str] = attrs.Factory(Counter)
    """Those of the levels that add nothing to figured characteristics."""
    fields: Counter[str] = attrs.Factory(Counter)
    """Numbers for the sheet that are no characteristic, such as armor."""
    powers: list[dict[str, Any]] = attrs.Factory(list)
    items: list[Item] = attrs.Factory(list)
    taken: set[str] = attrs.Factory(set)
    """The names of the powers so far, folded."""
    made: dict[Element, str] = attrs.Factory(dict)
    """The name on the sheet of each framework, and of a compound power's first attack."""
    reserve: str = ""
    """The first END Reserve."""
    rolls: dict[str, int] = attrs.Factory(dict)
    """Skill and characteristic rolls, by name."""
    names: list[str] = attrs.Factory(list)
    """Whatever skill levels could be meant for."""
    siblings: list[str] = attrs.Factory(list)
    """The attack that the element being read is compounded with."""
    ignored: list[str] = attrs.Factory(list)
    notes: list[str] = attrs.Factory(list)

    def inches(self, distance: int) -> int:
        return -(-distance // METERS_PER_INCH) if self.sixth else distance

    def leave_extras(self, element: Element, name: str, understood: Container[str] = ()) -> None:
        """List the modifiers and adders of something that is carried over without them."""
        if left := [extra.label for extra in element.extras() if extra.kind not in understood]:
            self.ignored.append(f"on {name}: {'; '.join(left)}")
