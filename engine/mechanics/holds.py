"""Holds: who has hold of whom, and letting go."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Generic

from fightlog.engine.authoring.outcomes import loses
from fightlog.engine.authoring.scene import ActorT
from fightlog.events.base import Event


class Holds(Generic[ActorT]):
    """A hold is one of these conditions on the captive, caused by the holder.

    A game overrides what it does otherwise. Its rules call `upkeep` where its book looks at holds again: the audit
    compares events in order, so the engine cannot choose that moment for it.
    """

    def __init__(self, *conditions: str, brings: Sequence[str] = ()) -> None:
        """`brings` are further conditions that end with the hold."""
        self.conditions = conditions
        self._brings = brings

    def holders(self, actor: ActorT) -> list[ActorT]:
        return [actor.scene[held.by] for held in actor.conditions if held.name in self.conditions and held.by]

    def captives(self, actor: ActorT) -> list[ActorT]:
        return actor.victims(*self.conditions)

    def holds(self, holder: ActorT, captive: ActorT) -> bool:
        return holder in self.holders(captive)

    def release(self, holder: ActorT, captive: ActorT) -> Iterator[Event]:
        return loses(captive, *self.conditions, *self._brings, by=holder)

    def let_go(self, holder: ActorT) -> Iterator[Event]:
        for captive in self.captives(holder):
            yield from self.release(holder, captive)

    def free(self, captive: ActorT) -> Iterator[Event]:
        for holder in self.holders(captive):
            yield from self.release(holder, captive)

    def break_apart(self, actor: ActorT) -> Iterator[Event]:
        """End every hold by or on this fighter."""
        yield from self.let_go(actor)
        yield from self.free(actor)

    def pairs(self, actors: Iterable[ActorT]) -> Iterator[tuple[ActorT, ActorT]]:
        """Each holder with a captive, in the order in which `upkeep` looks at them."""
        return ((holder, captive) for captive in actors for holder in self.holders(captive))

    def lasts(self, holder: ActorT, captive: ActorT) -> bool:
        return holder.scene.ruleset.rules.space.reaches(holder, captive)

    def lapse(self, holder: ActorT, captive: ActorT) -> Iterator[Event]:
        return self.release(holder, captive)

    def upkeep(self, actors: Iterable[ActorT]) -> Iterator[Event]:
        """End those of these fighters' holds that no longer last."""
        for holder, captive in self.pairs(actors):
            if not self.lasts(holder, captive):
                yield from self.lapse(holder, captive)
