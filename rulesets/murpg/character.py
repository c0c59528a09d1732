"""A fighter as the rules see one."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Self

from fightlog.engine import kit
from fightlog.rulesets.murpg.plans import Clock, Plan, Secrecy, Status
from fightlog.rulesets.murpg.sheet import Options, Sheet

HEALTH, ENERGY = "health", "energy"


class Condition(StrEnum):
    STUNNED = "stunned"
    UNCONSCIOUS = "unconscious"
    COMA = "coma"
    DEAD = "dead"
    GRAPPLED = "grappled"
    BREATHER = "breather"


DOWN = frozenset([Condition.STUNNED, Condition.UNCONSCIOUS, Condition.COMA, Condition.DEAD])


def stands(fighter: kit.Fighter[Sheet, Status]) -> bool:
    for condition in fighter.conditions:
        if condition.name in DOWN:
            return False
    return fighter.role.present


class Character(kit.Actor[Sheet, Status]):
    __slots__ = ()

    @property
    def standing(self) -> bool:
        return stands(self.scene.game.fighters[self.name])

    @property
    def exposed(self) -> tuple[Plan, ...]:
        """This page's actions, once they are paid for. One who was down at the exposing has none."""
        plans: tuple[Plan, ...] = self.scene.game.fighters[self.name].status.plans
        return plans if plans and plans[0].secrecy is Secrecy.EXPOSED else ()

    @property
    def unspent(self) -> int:
        """The energy that this page's announcements leave."""
        return self[ENERGY] - sum([plan.cost for plan in self.status.plans])

    @property
    def held(self) -> bool:
        return self.has(Condition.GRAPPLED)

    @property
    def holders(self) -> list[Self]:
        return [self.scene[held.by] for held in self.conditions if held.name == Condition.GRAPPLED and held.by]

    @property
    def captives(self) -> list[Self]:
        return self.victims(Condition.GRAPPLED)

    @property
    def in_a_hold(self) -> bool:
        return self.held or bool(self.captives)

    @property
    def standing_foes(self) -> Iterator[Self]:
        return (foe for foe in self.foes if foe.standing)

    def holds(self, other: "Character") -> bool:
        return other.condition(Condition.GRAPPLED, by=self) is not None


Scene = kit.Scene[Character, Clock, Options]


def on_their_feet(scene: Scene) -> list[Character]:
    return [scene[name] for name, fighter in scene.game.fighters.items() if stands(fighter)]
