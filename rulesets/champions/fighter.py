"""A fighter as the rules see one.

Fighters of equal DEX act at the same moment. Their attacks are resolved one by one, but each against the footing
that everyone had when the tie began: so rules ask what a fighter `was`, and where the fighter `stood`.
"""

from collections.abc import Iterable, Iterator
from typing import cast

from fightlog.engine import kit
from fightlog.engine.kit import Point
from fightlog.rulesets.champions.conditions import DEAD, GRABBED, MANEUVER, UNCONSCIOUS
from fightlog.rulesets.champions.events import FootingChanged
from fightlog.rulesets.champions.powers.dice import nearest
from fightlog.rulesets.champions.powers.maneuvers import BLOCKS
from fightlog.rulesets.champions.sheet import Options, Sheet
from fightlog.rulesets.champions.status import Clock, Footing, Status

REACH = 1


class Character(kit.Actor[Sheet, Status]):
    __slots__ = ()
    scene: "Scene"

    @property
    def footing(self) -> Footing | None:
        clock: Clock = self.scene.game.clock
        return clock.tie.get(self.name)

    def was(self, *conditions: str) -> bool:
        footing = self.footing
        return self.has(*conditions) if footing is None else not set(conditions).isdisjoint(footing.conditions)

    @property
    def stood(self) -> Point | None:
        footing = self.footing
        return self.at if footing is None else footing.at

    def change_footing(
        self, *, at: Point | None = None, gained: Iterable[str] = (), lost: Iterable[str] = ()
    ) -> Iterator[FootingChanged]:
        """Make a change count at once, even in a tie."""
        if old := self.footing:
            new = Footing(at or old.at, tuple(sorted({*old.conditions, *gained} - {*lost})))
            if new != old:
                yield FootingChanged(self.name, new)

    @property
    def standing(self) -> bool:
        return not self.has(UNCONSCIOUS, DEAD)

    @property
    def in_force(self) -> tuple[kit.Condition, ...]:
        """In a tie, those of the footing. A hold that has been broken meanwhile holds no longer."""
        footing = self.footing
        if footing is None:
            return self.conditions
        names = [name for name in footing.conditions if name != GRABBED or self.has(GRABBED)]
        return tuple([self.condition(name) or kit.Condition(name) for name in names])

    @property
    def able(self) -> bool:
        return self.present and self.may(kit.ACT)

    @property
    def pinned(self) -> bool:
        return not self.may(MANEUVER)

    @property
    def may_abort(self) -> bool:
        status = self.status
        spare = status.half_phases > 0 or (not status.aborted and status.acted_tick != self.scene.clock.tick)
        return spare and self.able and not self.pinned

    @property
    def blocking(self) -> bool:
        return self.status.stance.maneuver in BLOCKS and not self.status.block_failed and self.able and not self.pinned

    def strength(self, reduced: int | None = None) -> int:
        """The STR that the fighter uses: all of it, unless the line asked for less."""
        full = max(self.sheet.str_, 0)
        return full if reduced is None else min(reduced, full)


Scene = kit.Scene[Character, Clock, Options]

SPACE = kit.Space(
    unit="inches",
    rounded=lambda exact: nearest(*exact.as_integer_ratio()),  # to whole hexes, so that a diagonal neighbor is adjacent
    reach=REACH,
    place=lambda actor: cast(Character, actor).stood,
)
