"""A fighter's numbers as they stand now: the sheet, less fatigue and whatever is drained."""

from collections.abc import Mapping
from fractions import Fraction

import attrs

from fightlog.engine import d20, kit
from fightlog.engine.kit import Term, evolve
from fightlog.rulesets.mm2e import conditions as cond
from fightlog.rulesets.mm2e.powers.feats import WISDOM_SKILLS, Feat, Skill
from fightlog.rulesets.mm2e.powers.power import ATTACKS, IMPROVISED, UNARMED, Effect, Power, Trait, by_key
from fightlog.rulesets.mm2e.sheet import SIZES, Options, Sheet, ability_bonus
from fightlog.rulesets.mm2e.status import Benefit, Hold, Status

Terms = tuple[Term, ...]

_SAVE_ABILITIES = {
    Trait.TOUGHNESS: Trait.CONSTITUTION,
    Trait.FORTITUDE: Trait.CONSTITUTION,
    Trait.REFLEX: Trait.DEXTERITY,
}
STUNT = "stunt"


class Character(kit.Actor[Sheet, Status]):
    __slots__ = ()

    @property
    def open_book(self) -> bool:
        """Whether every seat may see the sheet, so that a refusal may depend on it."""
        return not self.fighter.role.hidden

    @property
    def is_vehicle(self) -> bool:
        """As far as is known."""
        sheet = self.fighter.sheet
        return sheet is not None and sheet.vehicle

    @property
    def standing(self) -> bool:
        return not (self.has(*cond.OUT) or self.is_vehicle)

    @property
    def can_act(self) -> bool:
        return self.present and self.may(kit.ACT) and not self.is_vehicle

    def amount(self, condition: str) -> int:
        """The value of a condition, or 0 without it."""
        held = self.condition(condition)
        return held.value if held else 0

    def feat(self, feat: Feat) -> int:
        return self.sheet.feats.ranks.get(feat, 0) + (self.status.borrowed is feat)

    def pushes(self, benefit: Benefit) -> bool:
        return any(effort.benefit is benefit for effort in self.status.efforts)

    def score(self, trait: Trait) -> int:
        return kit.tally((Term(trait.value, getattr(self.sheet, trait)), *kit.modifiers(self, trait)))

    def ability(self, ability: Trait) -> Term:
        return Term(ability.value, ability_bonus(self.score(ability)))

    def lowered(self, ability: Trait) -> Term:
        """What a bonus that is built on this ability has lost since the sheet was written."""
        return Term(f"lowered-{ability}", self.ability(ability).value - self.sheet.bonus(ability))

    def save(self, save: Trait) -> Terms:
        bonus = Term(save.value, self.sheet.bonus(save))
        return (bonus, *kit.modifiers(self, save, cond.SAVE), self.lowered(_SAVE_ABILITIES[save]))

    @property
    def dodge_bonus(self) -> int:
        """Half of the bought defense, rounded down, plus Dodge Focus; but a printed figure wins."""
        sheet, focus = self.sheet, self.feat(Feat.DODGE_FOCUS)
        if sheet.dodge_bonus is not None:
            return sheet.dodge_bonus
        if sheet.flat_footed is not None:
            return sheet.defense - sheet.flat_footed
        return max(0, sheet.defense - focus) // 2 + focus

    def skill(self, skill: Skill) -> Terms:
        """Without the skill, the ability alone."""
        bonus = self.sheet.skills.bonuses.get(skill)
        if skill in WISDOM_SKILLS:
            return (Term("wisdom", ability_bonus(self.sheet.wisdom)) if bonus is None else Term(skill.value, bonus),)
        if bonus is None:
            return (self.ability(Trait.DEXTERITY),)
        return (Term(skill.value, bonus), self.lowered(Trait.DEXTERITY))

    def attack_bonus(self, power: Power) -> int:
        """As bought: before size, trade-offs and conditions."""
        sheet = self.sheet
        by_range = sheet.melee_attack if power.melee else sheet.ranged_attack
        return power.attack if power.attack is not None else sheet.attack if by_range is None else by_range

    def attack_terms(self, power: Power) -> Terms:
        bonus = Term("attack-bonus", self.attack_bonus(power))
        return (bonus, *kit.modifiers(self, Trait.ATTACK), *kit.modifiers(self, cond.ATTACK_BONUS))

    def _boost(self, power: Power) -> int:
        return sum(2 for each in self.status.efforts if each.benefit is Benefit.POWER and each.power == power.name)

    def rank(self, power: Power) -> Terms:
        """The damage bonus, or the rank of another effect."""
        might = (self.ability(Trait.STRENGTH),) if power.mighty else ()
        return kit.nonzero(Term("rank", power.rank), Term("extra-effort", self._boost(power)), *might)

    def ranks_in(self, effect: Effect) -> Term:
        own = (power for power in self.sheet.powers.each if power.effect is effect)
        return Term(effect.value, sum(power.rank + self._boost(power) for power in own))

    @property
    def might(self) -> Terms:
        """Strength with Super-Strength."""
        return (self.ability(Trait.STRENGTH), self.ranks_in(Effect.SUPER_STRENGTH))

    @property
    def carrying_strength(self) -> int:
        lifts = self.ranks_in(Effect.SUPER_STRENGTH).value + self.pushes(Benefit.STRENGTH)
        return self.score(Trait.STRENGTH) + 5 * lifts

    @property
    def weight(self) -> int:
        return self.sheet.weight or SIZES[self.sheet.size].pounds

    @property
    def speed(self) -> int:
        speed = self.sheet.speed * (2 if self.pushes(Benefit.SPEED) else 1)
        return max(0, kit.tally((Term("speed", speed), *kit.modifiers(self, cond.SPEED))))

    @property
    def vehicle(self) -> "Character | None":
        """The vehicle that this fighter operates."""
        wanted = self.sheet.operates
        if not wanted:
            return None
        vehicles: list[Character] = [other for other in self.scene.actors if other.is_vehicle]
        return next((each for each in vehicles if kit.fold(each.name) == kit.fold(wanted)), None)

    @property
    def mounted_weapons(self) -> tuple[Power, ...]:
        vehicle = self.vehicle
        return vehicle.sheet.powers.each if vehicle else ()

    def has_mounted(self, power: Power) -> bool:
        return any(power is each for each in self.mounted_weapons)

    @property
    def _usable(self) -> Mapping[str, Power]:
        stunts = [
            evolve(power, name=STUNT, **attrs.asdict(effort.stunt))
            for effort in self.status.efforts
            for power in self.sheet.powers.each
            if effort.stunt and power.name == effort.power
        ]
        return by_key((*stunts, *self.sheet.powers.each, UNARMED, IMPROVISED, *self.mounted_weapons))

    @property
    def powers(self) -> list[Power]:
        """All that `with=` can name."""
        return list(self._usable.values())

    @property
    def attacks(self) -> list[Power]:
        return [power for power in self.powers if power.effect in ATTACKS]

    def power(self, name: str | None) -> Power:
        """By a name as someone typed it; by default, the unarmed attack."""
        wanted, usable = kit.key(name or UNARMED.name), self._usable
        return usable.get(wanted) or usable[kit.pick(wanted, usable, "power")]

    def power_called(self, name: str) -> Power | None:
        """By its exact name, unless a ruling has taken it away."""
        return next((power for power in self.powers if power.name == name), None)

    def hold_on(self, foe: "Character") -> Hold | None:
        return next((hold for hold in self.status.holds if hold.foe == foe.name), None)

    def grips(self, foe: "Character") -> bool:
        """Whether this fighter holds the foe with limbs."""
        hold = self.hold_on(foe)
        return hold is not None and hold.power is None

    @property
    def gripped(self) -> list["Character"]:
        return [self.scene[hold.foe] for hold in self.status.holds if hold.power is None]

    @property
    def hands_full(self) -> bool:
        spare_hand = self.feat(Feat.IMPROVED_GRAPPLE) or self.ranks_in(Effect.ADDITIONAL_LIMBS).value
        return bool(self.gripped) and not spare_hand

    def reaches(self, other: "Character") -> bool:
        return SPACE.reaches(self, other, self.sheet.reach)

    def feet_to(self, other: "Character", given: int | None = None) -> Fraction | None:
        """Without positions, it is what the line has `given`."""
        return SPACE.gap(self, other, None if given is None else Fraction(given))


Scene = kit.Scene[Character, d20.Clock, Options]

SPACE = kit.Space(unit="feet", rounded=Fraction, reach=Fraction(5), slack=Fraction(2, 100), spacing=Fraction(5))
