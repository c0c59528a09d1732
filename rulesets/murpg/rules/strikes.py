"""Close combat and ranged combat."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Self

from fightlog.engine import kit
from fightlog.engine.kit import Alias, Between, Mark, Op, Refused, Term, frozen
from fightlog.rulesets.murpg.events import WeaponsChanged
from fightlog.rulesets.murpg.fighter import Character, Scene
from fightlog.rulesets.murpg.powers import gear as arms
from fightlog.rulesets.murpg.rules.actions import Announcement, Defense, Level, Stones, splits
from fightlog.rulesets.murpg.rules.attack import Lethal, Range, any_down, check_aim, contest, engage, ready
from fightlog.rulesets.murpg.rules.damage import drain, wound
from fightlog.rulesets.murpg.rules.holds import HOLDS
from fightlog.rulesets.murpg.rules.stones import evasion, hindrance, never_negative, placed
from fightlog.rulesets.murpg.sheet import Ability, Cancels, Gear, Pounds, Power, Weapon
from fightlog.rulesets.murpg.status import Kind, Makeshift, Plan

With = Annotated[str | None, Alias("weapon"), Alias("power"), "A weapon or a power on the sheet."]
Using = Annotated[Ability | None, Alias("ability"), "A bare ability, in place of Close Combat."]


@frozen(kw_only=True)
class Armed(Announcement):
    """An action that is made with bare hands, a weapon or a power."""

    ACTIVITIES: ClassVar[tuple[str, ...]] = (kit.ATTACK,)

    stones: Stones
    defense: Defense = 0
    with_: With = None
    range: Range = None

    def chosen(self) -> Gear | None:
        what = f"weapon or attack power of {self.actor}"
        return None if self.with_ is None else kit.pick(self.with_, self.actor.sheet.arsenal, what, lambda g: g.name)

    def draft(self, kind: Kind, **details: Any) -> Plan:
        name = gear.name if (gear := self.chosen()) else None
        return Plan(kind, self.target_names, self.stones, self.defense, gear=name, range=self.range, **details)

    def cap(self, plan: Plan) -> arms.Cap:
        return arms.attack_cap(self.actor, plan)

    def check(self, scene: Scene) -> None:
        plan = self.plan()
        self.check_means(plan)
        self.check_stones(plan)

    def check_means(self, plan: Plan) -> None:
        actor, gear = self.actor, arms.gear_of(self.actor, plan)
        assert gear is not None, "the plan has just been made from the sheet"
        if not arms.at_hand(actor, gear):
            raise Refused("disarmed", f"{actor} has lost the use of {gear.name}; name something else in with=.")
        if not (gear.shoots if plan.ranged else gear.strikes):
            raise Refused("wrong-weapon", f"{gear.name} is not for {'ranged' if plan.ranged else 'close'} combat.")
        if plan.using and (plan.ranged or plan.gear or plan.makeshift):
            raise Refused("bare-ability", "A bare ability is used in close combat, with no weapon or power.")
        check_aim(actor, plan, actor.status.plans)


@frozen(kw_only=True)
class Attack(Armed):
    """An attack on fighters, which may also be made with whatever lies around."""

    lethal: Lethal = False
    improvised: Annotated[str | None, Alias("object"), "An everyday object to use as a weapon."] = None
    pounds: Pounds = None
    hardness: Level = 0
    edged: Annotated[bool, Alias("pointed")] = False
    aerodynamic: Annotated[bool, Alias("balanced")] = False

    def makeshift(self) -> Makeshift | None:
        if self.improvised is None and self.pounds is None and not (self.hardness or self.edged or self.aerodynamic):
            return None
        return Makeshift(self.improvised or "an object", self.pounds, self.hardness, self.edged, self.aerodynamic)

    def draft(self, kind: Kind, **details: Any) -> Plan:
        lethal = self.lethal or any_down(self.actor, self.target_names)
        return super().draft(kind, lethal=lethal, makeshift=self.makeshift(), **details)

    def check_means(self, plan: Plan) -> None:
        if plan.makeshift and plan.gear:
            raise Refused("bad-option", "Use a weapon from the sheet or an improvised one, not both.")
        if plan.makeshift and not self.actor.sheet.specializes_in(arms.IMPROVISED_WEAPONS):
            cause = f"Only the specialty {arms.IMPROVISED_WEAPONS} makes a weapon of an everyday object"
            raise Refused("no-specialty", f"{cause}; {self.actor} can still 'throw' it.")
        super().check_means(plan)


def choices(actor: Character, *, ranged: bool) -> Iterator[tuple[str | None, int]]:
    """What the fighter could name in `with=`, and the cap of each."""
    names = [gear.name for gear in arms.usable(actor) if (gear.shoots if ranged else gear.strikes)]
    for name in names if ranged and names else (None, *names):
        yield name, arms.attack_cap(actor, Plan(Kind.STRIKE, gear=name, ranged=ranged)).stones


@frozen(kw_only=True)
class Strike(Attack):
    """Attack in close combat."""

    ALIASES: ClassVar[tuple[str, ...]] = ("attack", "punch", "close-combat")

    target: Character
    using: Using = None

    def plan(self) -> Plan:
        return self.draft(Kind.STRIKE, using=self.using.value if self.using else None)

    @classmethod
    def candidates(cls, scene: Scene, actor: Character) -> Iterator[Self]:
        foes = list(actor.standing_foes)
        for name, cap in choices(actor, ranged=False):
            using = None if cap or name else Ability.STRENGTH
            for stones, defense in splits(actor, actor.sheet.score(using) or cap):
                for foe in foes:
                    yield cls(actor=actor, target=foe, stones=stones, defense=defense, with_=name, using=using)


@frozen(kw_only=True)
class Shoot(Attack):
    """Attack at range with a weapon or a power; with several targets, it bounces from each to the next."""

    ALIASES: ClassVar[tuple[str, ...]] = ("fire", "blast", "bounce", "ranged-combat")

    targets: tuple[Character, ...]
    bounces: Annotated[int | None, Between(0, 20), "Every deflection before the last target, off walls too."] = None
    return_: Annotated[bool, Mark.SECRET, Alias("returns"), "Pay 1 more stone to be sure that it comes back."] = False

    def plan(self) -> Plan:
        bounces = len(self.targets) - 1 if self.bounces is None else self.bounces
        return self.draft(Kind.SHOOT, ranged=True, bounces=bounces, returns=self.return_)

    def check_means(self, plan: Plan) -> None:
        super().check_means(plan)
        actor, sheet, gear = self.actor, self.actor.sheet, arms.gear_of(self.actor, plan)
        if plan.bounces < len(plan.targets) - 1:
            raise Refused("bounces", f"It takes {len(plan.targets) - 1} bounces to reach {len(plan.targets)} targets.")
        if not plan.bounces:
            if plan.returns:
                raise Refused("bounces", "Only a bounced attack can be made to return.")
            return
        practiced = plan.makeshift or (isinstance(gear, Weapon) and sheet.specializes_in(gear.name))
        if not (practiced or isinstance(gear, Power)):
            cause = f"Only a power, or a weapon that is among the specialties of {actor}, bounces."
            raise Refused("no-specialty", cause)
        rank = gear.rank if isinstance(gear, Power) else sheet.ranged_combat
        if plan.bounces > rank:
            cause = f"An attack bounces once for each rank in it, so at most {rank} times for {actor}."
            raise Refused("bounces", cause)

    @classmethod
    def candidates(cls, scene: Scene, actor: Character) -> Iterator[Self]:
        foes = list(actor.standing_foes)
        aims = [*((foe,) for foe in foes), *([tuple(foes[:2])] if len(foes) > 1 else [])]
        for name, cap in choices(actor, ranged=True):
            for stones, defense in splits(actor, cap):
                for aim in aims:
                    yield cls(actor=actor, targets=aim, stones=stones, defense=defense, with_=name)


def attack_total(attacker: Character, action: int) -> list[Term]:
    plan = attacker.exposed[action]
    bounces = kit.nonzero(Term("bounces", -plan.bounces))
    terms = [*placed(attacker, action), *arms.weapon_bonus(attacker, plan), *bounces, *hindrance(attacker, plan)]
    return never_negative(terms)


def pierces(gear: Gear, target: Character) -> bool:
    return gear.armor_penetration and Cancels.ARMOR_PENETRATION not in target.sheet.toughness_cancels


def multiplier(gear: Gear, target: Character) -> int:
    cancelled = gear.multiplier == 2 and Cancels.DOUBLE_DAMAGE in target.sheet.toughness_cancels
    return 1 if cancelled else gear.multiplier


def _land(scene: Scene, attacker: Character, action: int, gear: Gear, target: Character) -> kit.Steps[bool]:
    plan, pierced = attacker.exposed[action], pierces(gear, target)
    defense = [*evasion(target), *([Term("penetrated", 0)] if pierced else target.sheet.protection)]
    rule = "bounce" if plan.bounces else "attack"
    excess = yield from contest(scene, "attack", attacker, target, attack_total(attacker, action), defense, rule)
    if excess:
        times = multiplier(gear, target)
        damage = [Term("excess", excess), *([Term("multiplier", times, Op.TIMES)] if times > 1 else [])]
        if gear.stun:
            yield from drain(scene, target, attacker, damage)
        else:
            yield from wound(scene, target, attacker, damage, "damage")
    return excess > 0


def attack(scene: Scene, attacker: Character, action: int) -> kit.Steps[None]:
    plan = attacker.exposed[action]
    gear = arms.gear_of(attacker, plan)
    if not (yield from ready(attacker, plan)) or gear is None:
        return
    hits = 0
    for target in [attacker.scene[name] for name in plan.targets]:
        if (yield from engage(scene, attacker, plan, target)):
            hits += yield from _land(scene, attacker, action, gear, target)
        elif target.standing:
            break
    if plan.bounces and isinstance(gear, Weapon) and (gear.thrown or plan.returns):
        yield from _come_back(scene[attacker.name], gear, sure=plan.returns or hits == len(plan.targets))


def _come_back(actor: Character, weapon: Weapon, *, sure: bool) -> kit.Steps[None]:
    yield kit.happened("returns" if sure else "strays", actor, rule="return")
    if not sure and arms.at_hand(actor, weapon):
        yield WeaponsChanged(actor.name, (*actor.status.dropped, weapon.name), actor.status.wrecked)


@frozen(kw_only=True)
class Retrieve(Announcement):
    """Fetch the weapons that you bounced and that did not come back."""

    ALIASES: ClassVar[tuple[str, ...]] = ("pick-up",)

    def plan(self) -> Plan:
        return Plan(Kind.RETRIEVE)

    def check(self, scene: Scene) -> None:
        if not self.actor.status.dropped:
            raise Refused("nothing-dropped", f"{self.actor} has no stray weapon to fetch.")


def retrieve(scene: Scene, fetcher: Character, action: int) -> kit.Steps[None]:
    if HOLDS.involve(fetcher):
        yield kit.happened("pinned", fetcher, rule="wasted")
    else:
        yield kit.happened("retrieves", fetcher, rule="return")
        yield WeaponsChanged(fetcher.name, (), scene[fetcher.name].status.wrecked)
