"""The list of legal actions. It comes from the same checks that admit commands."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import attrs
from attrs import frozen

from fightlog.engine.authoring.actions import Deed
from fightlog.engine.authoring.building import legal
from fightlog.engine.authoring.requests import Roll
from fightlog.engine.authoring.ruleset import Ruleset
from fightlog.engine.commands.crowds import Crowd
from fightlog.engine.commands.openings import Opening, openings_of
from fightlog.engine.commands.resuming import resume
from fightlog.engine.commands.schema import command_schema
from fightlog.engine.dice.tray import may_give
from fightlog.engine.gm.rulings import Start
from fightlog.engine.runtime.referee import Referee
from fightlog.events import limits
from fightlog.events.builtin import DICE, PASS
from fightlog.events.commands import Command, Faces
from fightlog.events.prompts import GM, Prompt, Seat
from fightlog.projections.state import State


@frozen
class Offer:
    """An action that `fighter` (None: the GM) may take now. Each of its `commands` would be accepted as it stands."""

    fighter: str | None
    action: str
    summary: str
    prompt: str | None
    commands: tuple[Command, ...]
    _deed: type[Deed] | None = attrs.field(default=None, repr=False)
    _for_gm: bool = attrs.field(default=False, repr=False)
    shortlisted: bool = False
    """So many act at once that only the nearest targets are listed. Ask for one fighter's actions to get them all."""

    @property
    def targets(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for command in self.commands for name in command.targets))

    @property
    def lines(self) -> tuple[str, ...]:
        return tuple(command.line for command in self.commands)

    @property
    def schema(self) -> dict[str, Any]:
        """JSON Schema for the structured form of this action, with its targets and every option."""
        return command_schema(self.commands, self._deed, for_gm=self._for_gm, any_target=self.shortlisted)

    def to_json(self) -> dict[str, Any]:
        names = {"fighter": self.fighter, "action": self.action, "summary": self.summary, "prompt": self.prompt}
        lines = {"line": self.lines[0], "lines": list(self.lines)}
        return {**names, "targets": list(self.targets), **lines, "shortlisted": self.shortlisted, "schema": self.schema}


def offers(
    ruleset: Ruleset, state: State, seat: Seat, *, only: Prompt | None = None, fighter: str | None = None
) -> list[Offer]:
    """What this seat may do now, or one `fighter` of its own, or its answers to `only` one prompt.

    What is allowed at any time is not listed.
    """
    if state.ledger.partial:
        return []
    referee = resume(ruleset, state)
    one = (only.fighter or GM) if only else fighter and referee.scene.find(fighter).name
    speakers = [one] if one else [*(actor.name for actor in referee.scene.actors), GM]
    found: dict[tuple[str | None, str], Offer] = {}
    for who, own, among in _chances(referee, filter(seat.owns, speakers)):
        taken: set[str] = set()
        for opening in own:
            if only is None or opening.prompt == only:
                for offer in _offers(referee, seat, who, opening, among):
                    if offer.action not in taken:
                        found[offer.fighter, offer.action] = offer
            taken.update([PASS, DICE, *(cls.NAME for cls in opening.actions)])
    if seat.is_gm and not one:
        found |= {(None, o.action): o for o in _offers(referee, seat, GM, Opening(None, [Start]))}
    return list(found.values())


def answers(ruleset: Ruleset, state: State, seat: Seat) -> dict[str, tuple[str, ...]]:
    """By the id of each of the seat's prompts, the names of the actions that `offers` would list for it."""
    if state.ledger.partial:
        return {}
    referee = resume(ruleset, state)
    found = {}
    for who, own, among in _chances(referee, (p.fighter or GM for p in state.game.waiting if seat.owns(p.fighter))):
        taken: set[str] = set()
        for opening in own:
            if opening.prompt:
                listed = dict.fromkeys(offer.action for offer in _offers(referee, seat, who, opening, among, most=1))
                found[opening.prompt.id] = tuple(name for name in listed if name not in taken)
            taken.update([PASS, DICE, *(cls.NAME for cls in opening.actions)])
    return found


def _chances(referee: Referee, speakers: Iterable[str]) -> Iterator[tuple[str, list[Opening], list[str] | None]]:
    """Each speaker who has openings, with those and, in a crowd, with a shortlist of targets."""
    able = {who: own for who, own in openings_of(referee, speakers).items() if own}
    crowd = Crowd(referee.scene) if len(able) * len(referee.scene.actors) > limits.PAIRINGS else None
    for who, own in able.items():
        yield who, own, crowd.shortlist(who) if crowd and who != GM else None


def _offers(
    referee: Referee, seat: Seat, who: str, opening: Opening, among: list[str] | None = None, most: int | None = None
) -> Iterator[Offer]:
    scene, prompt = referee.scene, opening.prompt
    fighter, prompt_id = None if who == GM else who, prompt and prompt.id
    for cls in opening.actions:
        with referee.asking(opening.question):
            deeds = legal(cls, scene, scene[fighter] if fighter else None, among)
            commands = tuple(deed.command for deed in islice(deeds, most))
        if commands:
            shortlisted = among is not None and any(command.targets for command in commands)
            yield Offer(fighter, cls.NAME, summary(cls), prompt_id, commands, cls, seat.is_gm, shortlisted)
    if prompt is None:
        return
    if opening.turn or opening.question:
        if prompt.default not in [cls.NAME for cls in opening.actions if opening.turn]:
            yield Offer(fighter, PASS, "Take the default.", prompt_id, (Command(who, PASS),))
        return
    roll, allowed = referee.request(prompt), may_give(scene, seat)
    if isinstance(roll, Roll) and (allowed is None or who in allowed):
        example = Command(who, DICE, faces=[Faces(roll.name, (1,) * roll.count)])
        yield Offer(fighter, DICE, f"Give the faces of {prompt.about} for {roll.name}.", prompt_id, (example,))
    if seat.is_gm:
        yield Offer(fighter, PASS, "Let the engine roll.", prompt_id, (Command(who, PASS),))


def summary(cls: type[Deed]) -> str:
    return (cls.__doc__ or "").strip().partition("\n")[0]
