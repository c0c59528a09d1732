"""A fighter as the rules see one: ranks, what they are able to do, and who is near."""

from fractions import Fraction

from fightlog.engine import kit
from fightlog.rulesets.marvelous import conditions as c
from fightlog.rulesets.marvelous.powers.ranks import Ability
from fightlog.rulesets.marvelous.sheet import Options, Sheet
from fightlog.rulesets.marvelous.status import Clock, Status

REACH = Fraction(1, 10)
"""Fighters this many areas apart (4 m), or fewer, are adjacent."""
SPACE = kit.Space(unit="areas", rounded=Fraction, reach=REACH, spacing=REACH / 2)


class Character(kit.Actor[Sheet, Status]):
    __slots__ = ()
    scene: "Scene"

    def rank(self, ability: Ability) -> int:
        return max(0, self[ability]) if ability is Ability.ENDURANCE else int(getattr(self.sheet, ability))

    def term(self, ability: Ability) -> kit.Term:
        return kit.Term(str(ability), self.rank(ability))

    @property
    def in_force(self) -> tuple[kit.Condition, ...]:
        return tuple([each for each in self.conditions if each.name not in c.DELAYED or each.value <= self.scene.round])

    def stance(self, name: str, toward: "Character") -> kit.Condition | None:
        """A stance that is held toward this fighter. One that the GM has set is held toward everyone."""
        return next((held for held in self.conditions if held.name == name and held.by in (None, toward.name)), None)

    @property
    def awake(self) -> bool:
        return not self.has(c.UNCONSCIOUS, c.DEAD)

    @property
    def able(self) -> bool:
        return self.present and self.may(kit.ACT)

    @property
    def free(self) -> bool:
        return self.able and self.may(c.HANDS)

    @property
    def dodging(self) -> bool:
        """Whether a declared dodge still protects the fighter."""
        return self.has(c.DODGING) and self.free

    @property
    def actions_left(self) -> int:
        return self.status.actions - self.status.actions_used

    @property
    def can_respond(self) -> bool:
        """Whether an action can be spent out of turn: before the fighter's turn, or after one that spent none."""
        unspent = self.actions_left > 0 and not (self.status.had_turn and self.status.actions_used)
        return unspent and self.scene.clock.up != self.name and self.free


Scene = kit.Scene[Character, Clock, Options]
