"""When effects end. The turn order ends them, also at the place of a fighter who is passed over or has left."""

from fightlog.engine.authoring.scene import AnyActor, AnyScene
from fightlog.engine.d20.clock import D20Scene, Retimed
from fightlog.engine.d20.places import still_to_come
from fightlog.events.effects import ConditionLost
from fightlog.events.values import Condition, Edge, Until


def for_rounds(scene: AnyScene, rounds: int = 1, *, reacting: AnyActor | None = None) -> Until:
    """Until just before this point in the order comes round again, wherever the fighter who is up goes meanwhile.

    The effects of a readied action count from the new place of the fighter who is `reacting`.
    """
    if not scene.round:
        return Until(Edge.END, None, rounds)
    return Until(Edge.START, reacting.name if reacting else scene.clock.at, scene.round + rounds)


def next_turn(actor: AnyActor, edge: Edge = Edge.START) -> Until:
    """Until an edge of this fighter's next turn. A delay puts off the end of a turn, but not its start."""
    scene: D20Scene = actor.scene
    name, now = actor.name, scene.round
    due = name in scene.clock.delaying or any(p.fighter == name and p.is_held(now) for p in still_to_come(scene))
    return Until(edge, name, now if due else now + 1)


def retime(actor: AnyActor, condition: Condition, until: Until | None) -> Retimed:
    """Give a condition another end, without telling of it as new."""
    return Retimed(actor.name, condition.name, condition.by, until)


def ending(scene: D20Scene, edge: Edge, marks: tuple[str | None, ...], round: int) -> list[ConditionLost]:
    """The effects that were to last until this edge of any of these places, in that round or before."""
    return [
        ConditionLost(fighter.name, held.name, held.by)
        for fighter in scene.game.fighters.values()
        for held in fighter.conditions
        if (until := held.until) and until.edge is edge and until.fighter in marks and until.round <= round
    ]
