"""A power as a sheet gives it, and the words that it shares with weapons."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Any, Self

import attrs

from fightlog.engine import kit
from fightlog.engine.d20 import Slot
from fightlog.engine.kit import Alias, Between, Handful, Mark, Notation, Title, evolve, frozen
from fightlog.rulesets.weirlands.conditions import Affliction

MOST_SQUARES = 1000
Squares = Annotated[int, Between(0, MOST_SQUARES)]
Rounds = Annotated[int, Between(1, 100_000)]
Difficulty = Annotated[int, Between(0, 1000)]


def is_mapping(value: Any) -> bool:
    return hasattr(value, "keys") or str(value).lstrip().startswith("{")


def written(form: Any, *, unless_empty: str) -> dict[str, Any]:
    """Its fields. Stored rulings quote weapons and powers, so a field that those lack appears only where it is used."""
    return {name: value for name, value in attrs.asdict(form, recurse=False).items() if value or name != unless_empty}


class Save(StrEnum):
    """Aptitude saves where finesse matters, and Durability where endurance does."""

    PAPT = "papt"
    PDUR = "pdur"
    MAPT = "mapt"
    MDUR = "mdur"


class Defense(StrEnum):
    PHYSICAL = "physical"
    MENTAL = "mental"


class DamageType(StrEnum):
    BLUDGEONING = "bludgeoning"
    PIERCING = "piercing"
    SLASHING = "slashing"


class Rider(StrEnum):
    """What one of the sample powers does, besides any damage."""

    FIRE = "fire"
    WATER = "water"
    EARTH = "earth"
    BRACE = "brace"


SAMPLE_DAMAGE = Notation((Handful(1, 8),))


@frozen(kw_only=True)
class Power:
    """One that is named for a sample power, and gives no damage of its own, is that sample."""

    name: str
    cost: Annotated[int, Between(0, 1000), Alias("points"), Alias("pp"), Mark.MAIN, "In Power Points."] = 1
    action: Slot = Slot.STANDARD
    damage: Annotated[Notation | None, Mark.MAIN, "Such as 1d8. Fire, Water and Earth need none."] = None
    rider: Annotated[Rider | None, Title("Primary effect")] = None
    condition: Affliction | None = None
    range: Annotated[Squares, "In squares."] = 6
    targets: Annotated[int, Between(1, 100)] = 1
    rounds: Annotated[Rounds, Alias("duration"), "How long its effects last."] = 1
    magical: bool = True
    defense: Annotated[Defense, Alias("against"), Alias("vs"), Title("Defense attacked")] = Defense.PHYSICAL
    area: Annotated[Squares | None, Alias("radius"), "A radius in squares. Those inside it make a save."] = None
    save: Annotated[Save, Title("Save with")] = Save.PAPT
    dc: Annotated[Difficulty | None, Title("Save DC"), "By default, 10 + Aptitude."] = None
    maintained: Annotated[bool, Alias("maintain"), Alias("ongoing")] = False
    ritual: Annotated[Rounds | None, Title("Ritual rounds"), "How many rounds it takes, as an extended action."] = None
    secondary: Annotated[
        tuple[Rider, ...], Alias("secondaries"), Title("Secondary effects"), "Paid for at each use, on top of the cost."
    ] = ()

    @classmethod
    def parse(cls, value: Any) -> Self:
        power = kit.read_form(cls, value if is_mapping(value) else {"name": value})
        sample = Rider.__members__.get(kit.key(power.name).upper())
        if sample and not (power.damage or power.rider):
            power = evolve(power, rider=sample, damage=None if sample is Rider.BRACE else SAMPLE_DAMAGE)
        if objection := power.objection_to(power.secondary):
            raise kit.BadInput(objection, ("secondary",))
        return power

    def plain(self) -> dict[str, Any]:
        return written(self, unless_empty="secondary")

    def objection_to(self, secondary: Sequence[Rider]) -> str | None:
        """Why it cannot have these secondary effects, if it cannot."""
        if secondary and not self.is_harmful:
            return f"a secondary effect needs a hit, and {self.name} attacks nobody"
        for rider in (Rider.EARTH, Rider.BRACE):
            if [self.rider, *secondary].count(rider) > 1:
                return f"{rider} does not stack"
        if Rider.EARTH in secondary and not self.dice:
            return f"earth splashes for each damage die, and {self.name} has none"
        return None

    @cached_property
    def dice(self) -> int:
        """How many it has of the dice that an upgrade adds to."""
        return self.damage.dice[0].count if self.damage and self.damage.dice else 0

    @cached_property
    def is_harmful(self) -> bool:
        return self.rider is not Rider.BRACE and bool(self.damage or self.condition or self.rider)
