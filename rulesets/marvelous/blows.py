"""One attack: its damage rank, its reach, and what it forces."""

from fractions import Fraction

from fightlog.engine import kit
from fightlog.engine.kit import Term
from fightlog.rulesets.marvelous.arms import Arm
from fightlog.rulesets.marvelous.character import Character
from fightlog.rulesets.marvelous.gear import Power, Weapon
from fightlog.rulesets.marvelous.kinds import CLOSE, DEADLY, Check, Kind


@kit.frozen
class Blow:
    """One attack. With no gear it is unarmed, and `speed` is that of a charge."""

    by: Character
    kind: Kind = Kind.BLUNT
    gear: Weapon | Power | None = None
    speed: Fraction | int = 0

    @property
    def close(self) -> bool:
        return self.kind in CLOSE

    @property
    def deadly(self) -> bool:
        """Whether a Threat from it is as bad as a Mortal."""
        return self.kind in DEADLY if self.gear is None or self.gear.deadly is None else self.gear.deadly

    @property
    def arm(self) -> Arm:
        """Looked up afresh, since the GM may change the attacker's Strength in mid-action."""
        sheet = self.by.sheet
        for arm in sheet.arms:
            if arm.gear is self.gear and arm.kind is self.kind:
                return arm
        return Arm.of(self.kind, self.gear, int(sheet.strength))

    @property
    def damage(self) -> tuple[Term, ...]:
        """The damage rank, before any doubling."""
        return (*self.arm.damage, *momentum(self.speed))

    @property
    def forces(self) -> Check | None:
        return self.gear.forces if self.gear else None


def momentum(speed: Fraction | int) -> tuple[Term, ...]:
    """What speed adds to the damage of a charge or a fall."""
    return (Term("charge-speed", 1 + (speed - 3) // 5),) if speed >= 3 else ()
