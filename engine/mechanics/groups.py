"""Numbered copies who act together."""

from collections.abc import Sequence

from fightlog.engine.authoring.scene import ActorT
from fightlog.engine.parsing.names import group_of
from fightlog.events.base import shared_field


def teams(actors: Sequence[ActorT]) -> list[list[ActorT]]:
    """Those who share a roll: with the option `group_initiative`, numbered copies on one side."""
    found: dict[object, list[ActorT]] = {}
    for actor in actors:
        group = shared_field(actor.scene.options, "group_initiative") and group_of(actor.name)
        found.setdefault((actor.side, group) if group else actor.name, []).append(actor)
    return list(found.values())
