"""The character sheet, its figured characteristics, and the fight's options."""

from enum import StrEnum
from functools import cached_property
from typing import Annotated

import attrs

from fightlog.engine import kit
from fightlog.engine.kit import Alias, Between, Pool, frozen
from fightlog.rulesets.champions.powers.dice import nearest
from fightlog.rulesets.champions.powers.listing import Defense, Powers

STUN, BODY, END = "stun", "body", "end"

Characteristic = Annotated[int, Between(-999, 999)]
Amount = Annotated[int, Between(0, 999)]
Reserve = Annotated[int, Between(0, 9999)]

SPEED_CHART: tuple[tuple[int, ...], ...] = (
    (),
    (7,),
    (6, 12),
    (4, 8, 12),
    (3, 6, 9, 12),
    (3, 5, 8, 10, 12),
    (2, 4, 6, 8, 10, 12),
    (2, 4, 6, 7, 9, 11, 12),
    (2, 3, 5, 6, 8, 9, 11, 12),
    (2, 3, 4, 6, 7, 8, 10, 11, 12),
    (2, 3, 4, 5, 6, 8, 9, 10, 11, 12),
    (2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12),
    (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12),
)
"""The segments in which each SPD has a phase."""

MOST_MARTIAL_EXTRA = 4
_NO_POWERS = Powers()


def _share(characteristic: int, per: int) -> int:
    """Each share of a figured characteristic is rounded on its own, and a half goes up."""
    return -nearest(-max(characteristic, 0), per)


@frozen(kw_only=True, cache_hash=True)
class Sheet(kit.Sheet):
    """A figured characteristic is a total, and None where it is left to be figured."""

    str_: Annotated[Characteristic, Alias("strength")] = 10
    dex: Annotated[Characteristic, Alias("dexterity")] = 10
    con: Annotated[Characteristic, Alias("constitution")] = 10
    body: Annotated[int, Between(1, 999)] = 10
    int_: Annotated[Characteristic, Alias("intelligence")] = 10
    ego: Characteristic = 10
    pre: Annotated[Characteristic, Alias("presence")] = 10
    com: Annotated[Characteristic, Alias("comeliness")] = 10
    pd: Characteristic | None = None
    ed: Characteristic | None = None
    spd: Annotated[int, Between(-12, 12), Alias("speed")] | None = None
    rec: Characteristic | None = None
    end: Reserve | None = None
    stun: Annotated[int, Between(1, 9999)] | None = None
    ocv: Characteristic | None = None
    dcv: Characteristic | None = None
    initiative: Annotated[Characteristic | None, "Stands for DEX in the order of a segment."] = None
    resistant_pd: Annotated[Amount, Alias("rpd")] = 0
    resistant_ed: Annotated[Amount, Alias("red")] = 0
    armor_pd: Amount = 0
    armor_ed: Amount = 0
    running: Amount = 6
    flight: Amount = 0
    martial_arts: bool = False
    martial_extra: Annotated[int, Between(0, MOST_MARTIAL_EXTRA)] = 0
    levels: Annotated[int, Between(0, 99), Alias("skill_levels")] = 0
    powers: Annotated[Powers, Alias("weapons")] = _NO_POWERS

    @cached_property
    def speed(self) -> int:
        return min(max(1 + self.dex // 10 if self.spd is None else self.spd, 0), 12)

    @cached_property
    def phases(self) -> tuple[int, ...]:
        return SPEED_CHART[self.speed]

    @cached_property
    def acts_at(self) -> int:
        return self.dex if self.initiative is None else self.initiative

    @cached_property
    def recovery(self) -> int:
        return _share(self.str_, 5) + _share(self.con, 5) if self.rec is None else self.rec

    @cached_property
    def base_ocv(self) -> int:
        return _share(self.dex, 3) if self.ocv is None else self.ocv

    @cached_property
    def base_dcv(self) -> int:
        return _share(self.dex, 3) if self.dcv is None else self.dcv

    @cached_property
    def full_end(self) -> int:
        return 2 * max(self.con, 0) if self.end is None else self.end

    @cached_property
    def full_stun(self) -> int:
        return self.body + _share(self.str_, 2) + _share(self.con, 2) if self.stun is None else self.stun

    def natural(self, defense: Defense) -> int:
        """PD or ED without armor. It is never less than the part of it that is resistant."""
        if defense is Defense.PD:
            return max(_share(self.str_, 5) if self.pd is None else self.pd, self.resistant_pd)
        return max(_share(self.con, 5) if self.ed is None else self.ed, self.resistant_ed)

    def armor(self, defense: Defense) -> int:
        return self.armor_pd if defense is Defense.PD else self.armor_ed

    def resistant(self, defense: Defense) -> int:
        return (self.resistant_pd if defense is Defense.PD else self.resistant_ed) + self.armor(defense)

    def pools(self) -> list[Pool]:
        full = {STUN: self.full_stun, BODY: self.body, END: self.full_end}
        return [Pool(name, value, value) for name, value in full.items()]


class Recoil(StrEnum):
    HALF_DAMAGE = "half-damage"
    HALF_DICE = "half-dice"


@frozen(kw_only=True)
class Options(kit.Options):
    move_through_divisor: int = attrs.field(default=3)
    recoil: Recoil = Recoil.HALF_DAMAGE
    knockback: bool = True
    critical_dice: Annotated[int, Between(0, 20)] = 0
    fumble_dcv: Annotated[int, Between(0, 20)] = 0
    ask_extras: bool = False

    @move_through_divisor.validator
    def _rule_or_example(self, _: object, divisor: int) -> None:
        if divisor not in (3, 5):
            raise ValueError("move_through_divisor is 3, as the rule says, or 5, as its example does")
