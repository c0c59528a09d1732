"""Throwing things that are not weapons, and breaking objects and weapons."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, ClassVar, Self

from fightlog.engine import kit
from fightlog.engine.kit import Alias, Between, Mark, Op, Refused, Term, Threshold, Title, evolve, frozen
from fightlog.rulesets.murpg.events import WeaponsChanged
from fightlog.rulesets.murpg.fighter import Character, Scene
from fightlog.rulesets.murpg.powers.entries import BARE_HANDS, Material, Weapon
from fightlog.rulesets.murpg.powers.kinds import Option, PowerKind
from fightlog.rulesets.murpg.rules import gear as arms
from fightlog.rulesets.murpg.rules.accumulating import discharge
from fightlog.rulesets.murpg.rules.actions import Announcement, Defense, Level, splits
from fightlog.rulesets.murpg.rules.allowance import room
from fightlog.rulesets.murpg.rules.attack import Lethal, any_down, check_aim, contest, engage, ready
from fightlog.rulesets.murpg.rules.damage import wound
from fightlog.rulesets.murpg.rules.gear import Cap
from fightlog.rulesets.murpg.rules.hits import attack_total
from fightlog.rulesets.murpg.rules.movement import range_to
from fightlog.rulesets.murpg.rules.stones import evasion, hindrance, less, placed
from fightlog.rulesets.murpg.rules.strikes import Armed, Using
from fightlog.rulesets.murpg.status import Kind, Missile, Obstacle, Plan

USUAL_RESISTANCE = 2
METALS = (Material.IRON, Material.STEEL, Material.TITANIUM, Material.VIBRANIUM, Material.ADAMANTIUM)
_HARMLESS = (PowerKind.TELEPATHY, PowerKind.SNARE)
SIZE_MULTIPLIERS = ((6, 3), (3, 2), (0, 1))
"""The least size for each multiplier."""

Sealed = Annotated[int | None, Between(0, 100), Mark.SECRET]


def _hardness(level: int | None, material: Material | None) -> int | None:
    return arms.HARDNESS[material] if level is None and material else level


@frozen(kw_only=True)
class Throw(Announcement):
    """Hurl an object. It costs its weight plus the range, out of Strength."""

    ALIASES: ClassVar[tuple[str, ...]] = ("hurl",)
    ACTIVITIES: ClassVar[tuple[str, ...]] = (kit.ATTACK,)

    target: Annotated[str, "A fighter, or an object that target_hardness= or target_material= describes."]
    weight: Annotated[Level, "Its level on the chart. A weapon on the sheet is thrown with 'shoot'."]
    hardness: Annotated[int | None, Between(0, 100), "Its level on the chart; by default, its weight."] = None
    size: Level = 1
    object: Annotated[str, Alias("with"), Title("What is thrown"), Mark.MAIN] = ""
    range: Annotated[Sealed, "Without positions: the range to the target."] = None
    stones: Annotated[Sealed, "By default, the weight plus the range."] = None
    defense: Defense = 0
    lethal: Lethal = False
    material: Annotated[Material | None, "In place of `hardness`."] = None
    target_hardness: Annotated[int | None, Between(0, 100), Alias("difficulty"), "Of an object to throw it at."] = None
    target_material: Material | None = None
    resistance: Annotated[int | None, Between(1, 100), Title("Target resistance"), "Of an object to throw it at."] = (
        None
    )

    @property
    def obstacle(self) -> Obstacle | None:
        hardness = _hardness(self.target_hardness, self.target_material)
        if hardness is None and self.resistance:
            raise Refused("missing-option", "Give target_hardness= or target_material= of the object to throw it at.")
        return None if hardness is None else Obstacle(self.target, hardness, self.resistance or USUAL_RESISTANCE)

    @property
    def victim(self) -> Character | None:
        return None if self.obstacle else self.actor.scene.find(self.target)

    @property
    def magnet(self) -> str | None:
        """The power that lifts it, if it is of metal and that does better than Strength."""
        sheet = self.actor.sheet
        powers = [power for power in sheet.repertoire if power.has(Option.MAGNETISM) and self.material in METALS]
        return next((p.name for p in powers if arms.power_cap(sheet, p).stones > arms.lifting_cap(sheet).stones), None)

    @property
    def target_names(self) -> tuple[str, ...]:
        return (str(self.victim or self.target),)

    def plan(self) -> Plan:
        hardness, victim = _hardness(self.hardness, self.material), self.victim
        missile = Missile(
            self.object or "something", self.weight, self.weight if hardness is None else hardness, self.size
        )
        needed = self.weight + ((range_to(self.actor, victim) if victim else None) or self.range or 0)
        stones = needed if self.stones is None else self.stones
        aim = (victim.name,) if victim else ()
        lethal = self.lethal or any_down(self.actor, aim)
        return Plan(
            Kind.THROW,
            aim,
            stones,
            self.defense,
            range=self.range,
            lethal=lethal,
            missile=missile,
            obstacle=self.obstacle,
            gear=self.magnet,
        )

    def cap(self, plan: Plan) -> Cap:
        return arms.attack_cap(self.actor, plan) if plan.gear else arms.lifting_cap(self.actor.sheet)

    def check(self, scene: Scene) -> None:
        actor, plan = self.actor, self.plan()
        strength = self.cap(plan).stones or actor.sheet.strength  # one that is drained below zero lifts nothing at all
        if strength < self.weight:
            raise Refused("too-heavy", f"Lifting takes a Strength that matches the weight, and {actor} has {strength}.")
        if plan.stones < max(self.weight, 1):
            raise Refused("too-few-stones", "A throw takes the object's weight in stones, and at least 1.")
        if plan.targets:
            check_aim(actor, plan, ())
        elif plan.stones < self.weight + (self.range or 0):
            raise Refused("out-of-reach", "A throw takes the object's weight plus the range in stones.")
        self.check_stones(plan)

    @classmethod
    def candidates(cls, scene: Scene, actor: Character) -> Iterator[Self]:
        stones = room(actor, arms.lifting_cap(actor.sheet))
        for foe in actor.standing_foes if stones > 0 else ():
            yield cls(actor=actor, target=foe.name, weight=(stones + 1) // 2, stones=stones)

    @classmethod
    def caps(cls, actor: Character) -> list[Cap]:
        magnets = [power for power in actor.sheet.repertoire if power.has(Option.MAGNETISM)]
        return [arms.lifting_cap(actor.sheet), *(arms.power_cap(actor.sheet, power) for power in magnets)]

    @classmethod
    def form_rules(cls, scene: Scene, actor: Character) -> kit.FormRules:
        most = cls.most_stones(actor)
        return kit.FormRules(
            bounds={"stones": (1, most), "defense": (0, most), "weight": (0, most), "range": (0, most)},
            needs={name: ["target_hardness"] for name in (["resistance", "range"] if actor.at else ["resistance"])},
        )


def impact(missile: Missile) -> list[Term]:
    """The damage is the object's own, whatever the strength or the range."""
    times = next(times for least, times in SIZE_MULTIPLIERS if missile.size >= least)
    hardness = Term("hardness", missile.hardness, Op.AT_MOST)
    return [Term("weight", missile.weight), hardness, Term("size", times, Op.TIMES)]


def throw(scene: Scene, thrower: Character, action: int) -> kit.Steps[None]:
    plan = thrower.exposed[action]
    assert plan.missile is not None, "a throw names its object"
    if plan.stones < plan.missile.weight:
        yield kit.happened("feint", thrower, rule="feint")
        return
    if thing := plan.obstacle:
        yield from _smash(thrower, impact(plan.missile), Term("hardness", thing.difficulty), thing.resistance, None)
        return
    target = thrower.scene[plan.targets[0]]
    if not (yield from engage(scene, thrower, plan, target)):
        return
    unfamiliar = [] if thrower.sheet.specializes_in(arms.THROWN_OBJECTS) else [Term("unfamiliar", -2)]
    attack = [*placed(thrower, action), *unfamiliar, *arms.targeting(thrower, plan), *hindrance(thrower, plan)]
    if (yield from contest(scene, "throw", thrower, target, attack, evasion(target), "throw")):
        damage = [*impact(plan.missile), *less(target.sheet.protection)]
        yield from wound(scene, target, thrower, damage, "thrown-damage")


class Effect(StrEnum):
    OBLITERATED = "obliterated"
    BROKEN = "broken"
    DAMAGED = "damaged"
    INTACT = "intact"


@frozen(kw_only=True)
class Break(Armed):
    """Attack an object, or a fighter's weapon.

    As in: break the wall hardness=5 resistance=3 stones=6.
    """

    ALIASES: ClassVar[tuple[str, ...]] = ("smash",)

    target: str | None = None
    object: Annotated[
        str,
        Alias("item"),
        Title("Object or weapon to break"),
        "Its name: after a fighter's name, that of one of their weapons.",
    ] = ""
    hardness: Annotated[int | None, Between(0, 100), Alias("difficulty")] = None
    resistance: Annotated[int | None, Between(1, 100)] = None
    ranged: Annotated[
        bool, Title("At range"), "Shoot at it. A weapon or power that only works at range always does."
    ] = False
    using: Using = None
    material: Annotated[Material | None, "In place of `hardness`; `resistance` is then 2, unless it is given."] = None

    @property
    def levels(self) -> tuple[int | None, int | None]:
        return _hardness(self.hardness, self.material), self.resistance or (USUAL_RESISTANCE if self.material else None)

    @property
    def carrier(self) -> Character | None:
        """The name after the action is the object's own, if the line describes an object and names it nowhere else."""
        loose = not self.object and self.levels != (None, None)
        return None if self.target is None or loose else self.actor.scene.find(self.target)

    def plan(self) -> Plan:
        gear, using = self.chosen(), self.using.value if self.using else None
        ranged = self.ranged or (gear is not None and not gear.strikes)
        thing = Obstacle(self.object or self.target or "an object", self.levels[0] or 0, self.levels[1] or 0)
        plan = self.draft(Kind.BREAK, using=using, ranged=ranged, obstacle=thing)
        return evolve(plan, targets=(self.carrier.name,) if self.carrier else ())

    def check_means(self, plan: Plan) -> None:
        target, levels = self.carrier, self.levels
        if (gear := arms.gear_of(self.actor, plan)) and gear.is_a(*_HARMLESS):
            raise Refused("wrong-weapon", f"{gear.name} breaks nothing.")
        if target is None and None in levels:
            raise Refused("missing-option", "Give the object's hardness= and resistance=, or name whose weapon it is.")
        if target and (not self.object or levels != (None, None)):
            raise Refused("bad-option", "Name the weapon in object=; its hardness and resistance are on the sheet.")
        # Refusing would tell what a hidden fighter carries.
        if target and not target.fighter.role.hidden and _weapon(target, self.object) is None:
            carried = [weapon.name for weapon in target.sheet.weapons if _weapon(target, weapon.name)]
            hint = kit.suggest(self.object, carried)
            raise Refused("no-such-weapon", f"{target} carries no {self.object!r:.80}{hint}")
        super().check_means(plan)

    @classmethod
    def candidates(cls, scene: Scene, actor: Character) -> Iterator[Self]:
        for stones, _ in splits(actor, arms.close_combat_cap(actor.sheet))[:1]:
            yield cls(actor=actor, object="a door", hardness=2, resistance=2, stones=stones)
            for foe, weapon in _in_sight(actor):
                yield cls(actor=actor, target=foe.name, object=weapon.name, stones=stones)

    @classmethod
    def ways(cls, actor: Character) -> list[Plan]:
        harmless = [gear.name for gear in actor.sheet.arsenal if gear.is_a(*_HARMLESS)]
        return [plan for plan in super().ways(actor) if plan.gear not in harmless]

    @classmethod
    def form_rules(cls, scene: Scene, actor: Character) -> kit.FormRules:
        rules = super().form_rules(scene, actor)
        return rules.plus(
            suggestions={"object": [weapon.name for _, weapon in _in_sight(actor)]},
            one_of=[("target", "hardness", "material")],
            needs={"target": ["object"], "hardness": ["resistance"]},
            apart=[("target", "resistance"), ("using", "ranged")],
        )


def _in_sight(actor: Character) -> list[tuple[Character, Weapon]]:
    """The foes' weapons that everyone knows of."""
    return [(foe, weapon) for foe in actor.standing_foes if not foe.fighter.role.hidden for weapon in foe.sheet.weapons]


def _weapon(carrier: Character, name: str) -> Weapon | None:
    gear = carrier.sheet.gear(name)
    return gear if isinstance(gear, Weapon) and arms.at_hand(carrier, gear) else None


def _batter(
    attacker: Character, action: int, hardness: Term, resistance: int, carrier: Character | None
) -> kit.Steps[Effect]:
    """Against an object, damage is multiplied first, and hardness comes off afterwards."""
    gear = arms.gear_of(attacker, attacker.exposed[action]) or BARE_HANDS
    damage = attack_total(attacker, action)
    if gear.multiplier > 1:
        damage.append(Term("multiplier", gear.multiplier, Op.TIMES))
    return _smash(attacker, damage, hardness, resistance, carrier)


def _smash(
    attacker: Character, damage: list[Term], hardness: Term, resistance: int, carrier: Character | None
) -> kit.Steps[Effect]:
    ladder = (
        Threshold(Effect.OBLITERATED.value, hardness.value + 2 * resistance),
        Threshold(Effect.BROKEN.value, hardness.value + resistance),
        Threshold(Effect.DAMAGED.value, hardness.value + 1),
    )
    effect = next((Effect(rung.code) for rung in ladder if kit.tally(damage) >= rung.value), Effect.INTACT)
    yield kit.checked(
        "break", attacker, effect, damage, against=carrier, bar=[hardness], thresholds=ladder, rule="break"
    )
    return effect


def break_thing(scene: Scene, attacker: Character, action: int) -> kit.Steps[None]:
    plan = attacker.exposed[action]
    thing = plan.obstacle
    assert thing is not None, "a break names its object"
    if not (yield from ready(attacker, plan)):
        return
    yield from discharge(scene, attacker, plan)
    if not plan.targets:
        yield from _batter(attacker, action, Term("hardness", thing.difficulty), thing.resistance, None)
    elif (yield from engage(scene, attacker, plan, carrier := attacker.scene[plan.targets[0]])):
        yield from _break_weapon(scene, attacker, action, carrier, thing.name)


def _break_weapon(scene: Scene, attacker: Character, action: int, carrier: Character, name: str) -> kit.Steps[None]:
    weapon = _weapon(carrier, name)
    if weapon is None:
        yield kit.happened("no-such-weapon", attacker, carrier, rule="wasted")
        return
    attack = attack_total(attacker, action)
    if not (yield from contest(scene, "weapon", attacker, carrier, attack, evasion(carrier), "break-weapon")):
        return
    effect = yield from _batter(attacker, action, arms.hardness(weapon), weapon.resistance, carrier)
    mechanism = weapon.shoots and not weapon.thrown if weapon.mechanism is None else weapon.mechanism
    if effect in (Effect.OBLITERATED, Effect.BROKEN) or (effect is Effect.DAMAGED and mechanism):
        status = scene[carrier.name].status
        yield kit.happened("wrecked", carrier, rule="break-weapon")
        yield WeaponsChanged(carrier.name, status.dropped, tuple(dict.fromkeys([*status.wrecked, weapon.name])))
