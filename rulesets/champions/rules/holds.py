"""Who has hold of whom."""

from collections.abc import Iterator

from fightlog.engine import kit
from fightlog.rulesets.champions.conditions import GRABBED
from fightlog.rulesets.champions.fighter import SPACE, Character


class _Grabs(kit.Holds[Character]):
    def break_apart(self, actor: Character) -> Iterator[kit.Event]:
        """A fighter who leaves the spot neither is held, even by the GM's word, nor holds."""
        yield from kit.loses(actor, GRABBED)
        yield from self.let_go(actor)

    def lasts(self, holder: Character, captive: Character) -> bool:
        return SPACE.reaches(holder, captive, holder.reach)


HOLDS = _Grabs(GRABBED)
