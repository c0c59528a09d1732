"""The clock of a d20 game: it goes from place to place, and passes over those who cannot act."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Generic, cast

from attrs import frozen

from fightlog.engine.authoring.actions import Action, Deed, Turn
from fightlog.engine.authoring.outcomes import happened
from fightlog.engine.authoring.requests import Steps
from fightlog.engine.authoring.scene import ActorT, SceneT
from fightlog.engine.d20.clock import D20Scene, Paused, Phase, Place, Reached, TurnEnded
from fightlog.engine.d20.delaying import KeepWaiting, Resume, may_cut_in, to_ask
from fightlog.engine.d20.initiative import Initiative, roll_for_all, roll_for_newcomer
from fightlog.engine.d20.places import following, tidy
from fightlog.engine.d20.timing import ending
from fightlog.engine.mechanics.effects import turn_begins, turn_ends
from fightlog.events import engine_errata as errata
from fightlog.events.effects import RoundStarted
from fightlog.events.prompts import PromptKind
from fightlog.events.values import Edge

Hook = Callable[[SceneT, ActorT], Steps[None]]


@frozen(kw_only=True)
class End(Action[Any]):
    """End the turn."""

    ALIASES: ClassVar[tuple[str, ...]] = ("end-turn",)

    def run(self, scene: D20Scene) -> Steps[None]:
        yield TurnEnded()


@frozen(kw_only=True)
class TurnOrder(Generic[SceneT, ActorT]):
    """Give `turns`, `advance`, `joined` and `out_of_turn` to the game's `Rules`. Leaving needs no hook."""

    actions: Sequence[type[Deed]]
    """What a fighter may do in a turn, `End` and perhaps `Delay` among them."""
    initiative: Callable[[ActorT], Initiative | None]
    can_act: Callable[[ActorT], bool]
    """A fighter who cannot is passed over, or loses the rest of the turn."""
    begins: Hook[SceneT, ActorT] | None = None
    """With the scene and an actor, once a round, after effects have ended. It also runs for one who is passed over."""
    ends: Hook[SceneT, ActorT] | None = None
    """Likewise, before effects end. For a delayed turn it runs when that is over, or lost."""
    lost: Hook[SceneT, ActorT] | None = None
    """In place of `ends`, for a delayed turn that is lost. `clock.put_off` has the round that it belonged to."""
    eventful: Callable[[ActorT], bool] = lambda actor: False
    """Whether `begins` would change anything for this actor, so that a delayer must be asked before it runs."""
    spent: Callable[[ActorT], bool] = lambda actor: False
    """Whether the fighter who is up has no slot left."""
    rolled: Callable[[SceneT], Steps[None]] | None = None
    """With the scene, between the first roll for initiative and the first round."""
    new_round: Callable[[SceneT], Steps[None]] | None = None
    """With the scene, before the first turn of each round."""

    def turns(self, scene: SceneT) -> list[Turn]:
        clock = scene.clock
        if clock.phase is Phase.TURN and clock.turn and self._able(actor := scene[clock.turn]):
            acted = bool(clock.spent) if scene.follows(errata.ONLY_COSTS_USE_A_TURN) else clock.acted
            return [Turn(actor, self.actions, End, acted, spent=acted and self.spent(actor))]
        for name in clock.asking:
            if self._able(scene[name]):
                return [Turn(scene[name], (Resume, KeepWaiting), KeepWaiting, kind=PromptKind.CHOICE, name="delay")]
        return []

    def out_of_turn(self, scene: SceneT, actor: ActorT) -> Sequence[type[Deed]]:
        return (Resume,) if may_cut_in(scene, actor.name) and self._able(actor) else ()

    def joined(self, scene: SceneT, actor: ActorT) -> Steps[None]:
        if scene.clock.places:
            yield from roll_for_newcomer(scene, actor, self.initiative)

    def advance(self, scene: SceneT) -> Steps[None]:
        clock = scene.clock
        if not clock.places:
            yield from roll_for_all(scene, self.initiative)
            yield from self.rolled(scene) if self.rolled else ()
        elif clock.phase is not Phase.GAP:
            if clock.turn and clock.turn not in clock.delaying:
                yield from self._end(scene[clock.turn], self.ends, scene.round)
            if scene.clock.delaying and (asking := to_ask(scene, self._eventful)):
                yield Paused(asking)
                return
        yield from self._move_on(scene)

    def _eventful(self, actor: ActorT) -> bool:
        return bool(actor.active_effects) or self.eventful(actor)

    def _able(self, actor: ActorT) -> bool:
        return actor.present and self.can_act(actor)

    def _move_on(self, scene: SceneT) -> Steps[None]:
        index = following(scene, scene.clock.at)
        if index == len(scene.clock.places):
            yield from ending(scene, Edge.END, (None,), scene.round)
            yield RoundStarted(scene.round + 1)
            yield from ending(scene, Edge.START, (None,), scene.round)
            yield from tidy(scene)
            if self.new_round:
                yield from self.new_round(scene)
            index = 0
        if scene.clock.places:
            yield from self._begin(scene, scene.clock.places[index])

    def _begin(self, scene: SceneT, place: Place) -> Steps[None]:
        if not place.is_held(scene.round):
            yield Reached(place.mark, None)
            yield from ending(scene, Edge.START, (place.mark,), scene.round)
            return
        actor, clock = scene[place.fighter], scene.clock
        yield Reached(place.mark, actor.name)
        if actor.name in clock.delaying and actor.name != clock.resumed:
            yield happened("delay-lost", actor, rule="delay")
            yield from self._end(actor, self.lost or self.ends, clock.put_off[actor.name])
        yield from ending(scene, Edge.START, (place.mark, actor.name), scene.round)
        if actor.present and clock.put_off.get(actor.name) != scene.round:
            yield from turn_begins(actor)
            yield from self.begins(scene, actor) if self.begins and actor.present else ()
        if actor.present and not self.can_act(actor) and scene.ruleset.rules.standing(actor):
            yield happened("passed-over", actor, rule="passed-over")

    def _end(self, actor: ActorT, hook: Hook[SceneT, ActorT] | None, round: int) -> Steps[None]:
        if hook and actor.present:
            yield from hook(cast(SceneT, actor.scene), actor)
        yield from turn_ends(actor)
        yield from ending(actor.scene, Edge.END, (actor.name,), round)
