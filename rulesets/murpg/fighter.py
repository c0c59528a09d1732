"""A fighter as the rules see one."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil
from typing import Self

from fightlog.engine import kit
from fightlog.engine.kit import Term
from fightlog.rulesets.murpg.conditions import SPEED, STAND
from fightlog.rulesets.murpg.sheet import Options, Sheet
from fightlog.rulesets.murpg.status import Clock, Plan, Secrecy, Status

HEALTH, ENERGY = "health", "energy"


class Character(kit.Actor[Sheet, Status]):
    __slots__ = ()

    @property
    def standing(self) -> bool:
        return self.present and self.may(STAND)

    @property
    def exposed(self) -> tuple[Plan, ...]:
        """This page's actions, once they are paid for. One who was down at the exposing has none."""
        plans = self.status.plans
        return plans if plans and plans[0].secrecy is Secrecy.EXPOSED else ()

    @property
    def unspent(self) -> int:
        """The energy that this page's announcements leave."""
        return self[ENERGY] - sum([plan.cost for plan in self.status.plans])

    @property
    def speed(self) -> int:
        """For covering ground."""
        return max(0, kit.tally([Term("speed", self.sheet.speed), *kit.modifiers(self, SPEED)]))

    @property
    def standing_foes(self) -> Iterator[Self]:
        return (foe for foe in self.foes if foe.standing)


Scene = kit.Scene[Character, Clock, Options]

SPACE = kit.Space(unit="steps", rounded=lambda exact: Fraction(ceil(exact)), reach=Fraction(1), spacing=Fraction(1))
