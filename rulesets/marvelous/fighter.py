"""A fighter as the rules see one: ranks, what they are able to do, and who is near."""

from fractions import Fraction

from fightlog.engine import kit
from fightlog.rulesets.marvelous import conditions as c
from fightlog.rulesets.marvelous import errata
from fightlog.rulesets.marvelous.powers.kinds import Kind
from fightlog.rulesets.marvelous.powers.ranks import Ability
from fightlog.rulesets.marvelous.powers.talents import Talent, bonuses
from fightlog.rulesets.marvelous.sheet import Options, Sheet
from fightlog.rulesets.marvelous.status import Clock, Status

REACH = Fraction(1, 10)
"""Fighters this many areas apart (4 m), or fewer, are adjacent."""
METERS_PER_RANK = Fraction(3, 5)
"""What Growth adds to a fighter's height."""
SPACE = kit.Space(unit="areas", rounded=Fraction, reach=REACH, spacing=REACH / 2)


class Character(kit.Actor[Sheet, Status]):
    __slots__ = ()
    scene: "Scene"

    def rank(self, ability: Ability) -> int:
        if ability is Ability.ENDURANCE:
            return max(0, self[ability] + self._lent_endurance)
        if ability is Ability.STRENGTH and self.has(c.GROWN):
            return max(int(self.sheet.strength), self.sheet.power(Kind.GROWTH))
        return int(getattr(self.sheet, ability))

    @property
    def bare_sheet(self) -> Sheet:
        """The sheet under any effects."""
        bare = self.scene.game.marks(self.name).bare
        return bare if isinstance(bare, Sheet) else self.sheet

    @property
    def _lent_endurance(self) -> int:
        """What effects add. They leave the pool alone, so that it counts only what wounds have taken."""
        return self.sheet.endurance - self.bare_sheet.endurance if self.active_effects else 0

    @property
    def full_endurance(self) -> int:
        """What the pool holds when no Endurance is lost."""
        return self.maximum("endurance") - self._lent_endurance

    @property
    def size(self) -> Fraction:
        growth = self.sheet.best.get(Kind.GROWTH) if self.has(c.GROWN) else None
        return (growth.size or self.sheet.size + METERS_PER_RANK * growth.rank) if growth else self.sheet.size

    @property
    def talents(self) -> frozenset[Talent]:
        if not self.scene.follows(errata.TALENTS_COUNT):
            return frozenset([Talent.MARTIAL_ARTS_A] if self.sheet.martial_arts_a else [])
        return self.sheet.training

    def trained(self, to: str) -> tuple[kit.Term, ...]:
        """What talents add to this roll or figure."""
        return bonuses(self.talents, to) if self.sheet.talents else ()

    def sensed(self, ability: Ability) -> kit.Term | None:
        """A Combat Sense, if it is higher than this ability. It is never below Intuition."""
        sheet = self.sheet
        sense = max(sheet.power(Kind.COMBAT_SENSE), int(sheet.intuition)) if Kind.COMBAT_SENSE in sheet.best else 0
        return kit.Term("combat-sense", sense) if sense > self.rank(ability) else None

    def term(self, ability: Ability) -> kit.Term:
        return kit.Term(str(ability), self.rank(ability))

    @property
    def in_force(self) -> tuple[kit.Condition, ...]:
        conditions = self.conditions
        for held in conditions:
            if held.name in c.DELAYED:
                now = self.scene.round
                return tuple([each for each in conditions if each.name not in c.DELAYED or each.value <= now])
        return conditions

    def stance(self, name: str, toward: "Character") -> kit.Condition | None:
        """A stance that is held toward this fighter. One that the GM has set is held toward everyone."""
        return next((held for held in self.conditions if held.name == name and held.by in (None, toward.name)), None)

    @property
    def awake(self) -> bool:
        return not self.has(c.UNCONSCIOUS, c.DEAD)

    @property
    def able(self) -> bool:
        fighter = self.fighter
        return fighter.role.present and (not fighter.conditions or self.may(kit.ACT))

    @property
    def free(self) -> bool:
        return self.able and self.may(c.HANDS)

    @property
    def dodging(self) -> bool:
        """Whether a declared dodge still protects the fighter."""
        return self.has(c.DODGING) and self.free

    @property
    def actions_left(self) -> int:
        status = self.status
        return status.actions - status.actions_used

    @property
    def can_respond(self) -> bool:
        """Whether an action can be spent out of turn: before the fighter's turn, or after one that spent none."""
        status = self.status
        unspent = status.actions_used < status.actions and not (status.had_turn and status.actions_used)
        return unspent and self.scene.clock.up != self.name and self.free


Scene = kit.Scene[Character, Clock, Options]
