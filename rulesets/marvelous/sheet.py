"""The character sheet, and what a fight can choose."""

from fractions import Fraction
from functools import cached_property
from typing import Annotated

import attrs

from fightlog.engine import kit
from fightlog.rulesets.marvelous.powers.gear import Arm, Power, Powers, Weapon, Weapons
from fightlog.rulesets.marvelous.powers.kinds import ATTACKS, Kind
from fightlog.rulesets.marvelous.powers.ranks import Rank

Count = Annotated[int, kit.Between(0, kit.limits.NUMBER)]


@kit.frozen(kw_only=True)
class Sheet(kit.Sheet):
    fighting: Rank
    agility: Rank
    strength: Rank
    endurance: Rank
    reason: Annotated[Rank, kit.Alias("reason_rank")] = Rank.TYPICAL  # in `set`, reason= is the GM's own
    intuition: Rank = Rank.TYPICAL
    psyche: Rank = Rank.TYPICAL
    karma: Annotated[Count | None, "By default, Reason + Intuition + Psyche."] = None
    body_armor: Annotated[Rank, kit.Alias("armor")] = Rank.NIL
    force_field: Rank = Rank.NIL
    size: Annotated[Fraction, kit.Between(0, kit.limits.NUMBER), kit.Alias("height"), "In meters."] = Fraction(9, 5)
    team: Annotated[str | None, "Fighters of one side and team share an initiative die."] = None
    talents: tuple[str, ...] = ()
    weapons: Weapons = attrs.Factory(Weapons)
    powers: Powers = attrs.Factory(Powers)

    def __attrs_post_init__(self) -> None:
        names = [each.name for each in self.weapons.items] + [each.name for each in self.powers.items]
        if len(set(map(kit.fold, names))) < len(names):
            raise ValueError("two weapons or powers have the same name; give each its own")

    @cached_property
    def arsenal(self) -> tuple[Weapon | Power, ...]:
        return (*self.weapons.items, *(power for power in self.powers.items if power.kind in ATTACKS))

    @cached_property
    def arms(self) -> tuple[Arm, ...]:
        """Fists, and then the arsenal."""
        strength = int(self.strength)
        return (Arm.of(Kind.BLUNT, None, strength), *(Arm.of(gear.kind, gear, strength) for gear in self.arsenal))

    @cached_property
    def protection(self) -> kit.Term:
        """The better of Body Armor and Force Field."""
        armor = max(int(self.body_armor), self.power(Kind.BODY_ARMOR))
        field = max(int(self.force_field), self.power(Kind.FORCE_FIELD))
        return kit.Term("force-field", field) if field > armor else kit.Term("body-armor", armor)

    @cached_property
    def martial_arts_a(self) -> bool:
        return "martial_arts_a" in map(kit.key, self.talents)

    def power(self, kind: Kind) -> int:
        """The best rank among the powers of this kind, or 0."""
        return max([int(power.rank) for power in self.powers.items if power.kind is kind], default=0)


@kit.frozen(kw_only=True)
class Options(kit.Options):
    team_initiative: Annotated[bool, "Each side shares one initiative die."] = False
    cluttered: Annotated[bool, kit.Alias("crowded")] = False
    rain: bool = False
    fog: bool = False
    night: bool = False
    heat: bool = False
    cold: bool = False
    underwater: bool = False


def full_health(sheet: Sheet, endurance: int) -> int:
    return sheet.fighting + sheet.agility + sheet.strength + endurance


def starting_pools(sheet: Sheet, options: Options) -> list[kit.Pool]:
    """Endurance is a pool because the dying lose it. Karma has no maximum, so the GM can award more."""
    endurance = int(sheet.endurance)
    health = full_health(sheet, endurance)
    karma = sheet.reason + sheet.intuition + sheet.psyche if sheet.karma is None else sheet.karma
    return [kit.Pool("health", health, health), kit.Pool("endurance", endurance, endurance), kit.Pool("karma", karma)]
