"""What the actions have in common that only a power allows."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Self

from fightlog.engine import kit
from fightlog.engine.kit import Alias, Title, frozen
from fightlog.rulesets.murpg.fighter import Character, Scene
from fightlog.rulesets.murpg.powers.entries import Power
from fightlog.rulesets.murpg.powers.kinds import PowerKind
from fightlog.rulesets.murpg.rules import gear as arms
from fightlog.rulesets.murpg.rules.actions import Announcement, Defense, Stones, splits
from fightlog.rulesets.murpg.rules.attack import Range, check_aim
from fightlog.rulesets.murpg.status import Kind, Plan


@frozen(kw_only=True)
class Powered(Announcement):
    """An action that takes a power of one of its `KINDS`."""

    KINDS: ClassVar[tuple[PowerKind, ...]] = ()

    stones: Stones
    defense: Defense = 0
    with_: Annotated[str | None, Alias("power"), Title("Power"), "The power, if there are several."] = None

    @classmethod
    def powers(cls, actor: Character) -> list[Power]:
        return [power for power in actor.sheet.repertoire if power.is_a(*cls.KINDS)]

    @classmethod
    def needs(cls) -> str:
        return f"{cls.KINDS[0].replace('-', ' ')} power"

    def draft(self, kind: Kind, **details: Any) -> Plan:
        power = arms.chosen_power(self.actor, self.with_, self.powers(self.actor), self.needs())
        return Plan(kind, self.target_names, self.stones, self.defense, gear=power.name, **details)

    def cap(self, plan: Plan) -> arms.Cap:
        return arms.attack_cap(self.actor, plan)

    @classmethod
    def caps(cls, actor: Character) -> list[arms.Cap]:
        return [arms.power_cap(actor.sheet, power) for power in cls.powers(actor)]

    @classmethod
    def form_rules(cls, scene: Scene, actor: Character) -> kit.FormRules:
        return super().form_rules(scene, actor).plus(choices={"with": [power.name for power in cls.powers(actor)]})


@frozen(kw_only=True)
class PoweredAttack(Powered):
    """One that is aimed at a fighter."""

    ACTIVITIES: ClassVar[tuple[str, ...]] = (kit.ATTACK,)

    target: Character
    range: Range = None

    def check(self, scene: Scene) -> None:
        plan = self.plan()
        check_aim(self.actor, plan, self.actor.status.plans)
        self.check_stones(plan)

    @classmethod
    def candidates(cls, scene: Scene, actor: Character) -> Iterator[Self]:
        for power in cls.powers(actor):
            for stones, _ in splits(actor, arms.power_cap(actor.sheet, power))[:1]:
                yield from (
                    cls(actor=actor, target=foe, stones=stones, with_=power.name) for foe in actor.standing_foes
                )
