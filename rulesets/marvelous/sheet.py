"""The character sheet, and what a fight can choose."""

from fractions import Fraction
from functools import cached_property
from typing import Annotated

import attrs

from fightlog.engine import kit
from fightlog.engine.kit import Mark, Title
from fightlog.rulesets.marvelous.powers.arms import Arm
from fightlog.rulesets.marvelous.powers.gear import Power, Powers, Weapon, Weapons, settled
from fightlog.rulesets.marvelous.powers.kinds import ATTACKS, GUARDS, UNERRING, Kind
from fightlog.rulesets.marvelous.powers.ranks import Rank
from fightlog.rulesets.marvelous.powers.talents import Talent, TalentName, talents_in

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
    size: Annotated[Fraction, kit.Between(0, kit.limits.NUMBER), kit.Alias("height"), Title("Height"), "In meters."] = (
        Fraction(9, 5)
    )
    team: Annotated[str | None, Title("Initiative team"), "Fighters of one side and team share an initiative die."] = (
        None
    )
    talents: tuple[TalentName, ...] = ()
    weapons: Annotated[Weapons, Mark.MAIN] = attrs.Factory(Weapons)
    powers: Annotated[Powers, Mark.MAIN] = attrs.Factory(Powers)

    def __attrs_post_init__(self) -> None:
        names = [each.name for each in self.weapons.items] + [each.name for each in self.powers.items]
        if len(set(map(kit.fold, names))) < len(names):
            raise ValueError("two weapons or powers have the same name; give each its own")

    @cached_property
    def arsenal(self) -> tuple[Weapon | Power, ...]:
        return (*self.weapons.items, *(power for power in self.powers.items if power.kind in ATTACKS))

    @cached_property
    def arsenal_by_name(self) -> dict[str, Weapon | Power]:
        return {gear.name: gear for gear in self.arsenal}

    @cached_property
    def guards(self) -> tuple[Power, ...]:
        """The powers that serve against an element."""
        kinds = (*GUARDS, Kind.HEAT_RESISTANCE, Kind.COLD_RESISTANCE)
        return tuple(power for power in self.powers.items if power.kind in kinds)

    @cached_property
    def arms(self) -> tuple[Arm, ...]:
        """Fists, and then what the arsenal has that takes an attack roll."""
        strength = int(self.strength)
        rolled = [gear for gear in self.arsenal if gear.kind not in UNERRING]
        return (Arm.of(Kind.BLUNT, None, strength), *(Arm.of(gear.kind, gear, strength) for gear in rolled))

    @cached_property
    def armor(self) -> int:
        return max(int(self.body_armor), self.power(Kind.BODY_ARMOR))

    @cached_property
    def field(self) -> int:
        return max(int(self.force_field), self.power(Kind.FORCE_FIELD))

    @cached_property
    def training(self) -> frozenset[Talent]:
        return frozenset(talent for name in self.talents for talent in talents_in(name))

    @cached_property
    def martial_arts_a(self) -> bool:
        return "martial_arts_a" in map(kit.key, self.talents)

    @cached_property
    def best(self) -> dict[Kind, Power]:
        """The highest-ranked power of each kind."""
        return {power.kind: power for power in sorted(self.powers.items, key=lambda power: power.rank)}

    def power(self, kind: Kind) -> int:
        """The best rank among the powers of this kind, or 0."""
        return int(self.best[kind].rank) if kind in self.best else 0


def settle_sheet(sheet: Sheet, version: int) -> Sheet:
    weapons = Weapons(tuple(settled(each, version) for each in sheet.weapons.items))
    powers = Powers(tuple(settled(each, version) for each in sheet.powers.items))
    return kit.evolve(sheet, weapons=weapons, powers=powers)


@kit.frozen(kw_only=True)
class Options(kit.Options):
    team_initiative: Annotated[bool, "Each side shares one initiative die."] = False
    cluttered: Annotated[bool, kit.Alias("crowded"), Title("Cluttered ground")] = False
    rain: bool = False
    fog: bool = False
    night: bool = False
    heat: Annotated[bool, Title("Extreme heat")] = False
    cold: Annotated[bool, Title("Extreme cold")] = False
    underwater: bool = False
    armor_by_type: Annotated[
        bool,
        Title("Armor by type of attack"),
        "Body Armor is 2 less against energy, and a field 1 less against the rest.",
    ] = False
    field_overload: Annotated[bool, "A force field fails when one round's damage passes its rank."] = False
    untrained_bows: Annotated[bool, Title("Bows need training"), "A bow is at -1 without a talent that covers it."] = (
        False
    )


def full_health(sheet: Sheet, endurance: int) -> int:
    return sheet.fighting + sheet.agility + sheet.strength + endurance


def starting_pools(sheet: Sheet, options: Options) -> list[kit.Pool]:
    """Endurance is a pool because the dying lose it. Karma has no maximum, so the GM can award more."""
    endurance = int(sheet.endurance)
    health = full_health(sheet, endurance)
    karma = sheet.reason + sheet.intuition + sheet.psyche if sheet.karma is None else sheet.karma
    return [kit.Pool("health", health, health), kit.Pool("endurance", endurance, endurance), kit.Pool("karma", karma)]
