"""Standing answers: what `always` sets, and what it comes to when a prompt would open."""

from collections.abc import Mapping, Sequence
from typing import Any

from fightlog.engine.authoring.actions import Deed, option_fields
from fightlog.engine.authoring.building import build, check, guard_gm_options, named
from fightlog.engine.authoring.scene import AnyActor, AnyScene
from fightlog.engine.parsing.names import key, suggest
from fightlog.engine.parsing.values import Mark, at, read
from fightlog.events import engine_errata as errata
from fightlog.events.builtin import PASS
from fightlog.events.errors import Refused
from fightlog.events.prompts import Seat
from fightlog.events.table import HabitSet

ASK, TURN = "ask", "turn"


def read_habit(scene: AnyScene, seat: Seat, fighter: str, answer: str, options: Mapping[str, Any]) -> HabitSet:
    rest = {name: value for name, value in options.items() if key(name) != "on"}
    on = next((key(read(str, value)) for name, value in options.items() if key(name) == "on"), None)
    prompts = [key(name) for name in scene.ruleset.books.phrasebook.prompts]
    if scene.follows(errata.TURNS_END_THEMSELVES) and on is None and key(answer) == "end":
        on = TURN
    if (
        on is not None
        and prompts
        and on not in prompts
        and (on != TURN or not scene.follows(errata.TURNS_END_THEMSELVES))
    ):
        raise Refused("bad-option", f"There is no prompt called {on!r}{suggest(on, prompts)}")
    on = on.replace("_", "-") if on else None
    if cls := named(answer, scene.ruleset.rules.actions):
        return HabitSet(fighter, on, cls.NAME, tuple(_options(cls, scene, seat, rest).items()))
    if key(answer) not in (PASS, ASK) or rest:
        known = [PASS, ASK, *(cls.NAME for cls in scene.ruleset.rules.actions)]
        raise Refused("unknown-action", f"There is no such standing answer as {answer!r:.80}{suggest(answer, known)}")
    return HabitSet(fighter, on, PASS if key(answer) == PASS else None)


def _options(cls: type[Deed], scene: AnyScene, seat: Seat, options: Mapping[str, Any]) -> dict[str, Any]:
    """A standing answer is public, so it takes no secret option."""
    fields = {name: field for name, field in option_fields(cls).items() if Mark.SECRET not in field.notes}
    for name, value in options.items():
        if key(name) not in fields:
            raise Refused("bad-option", f"always {cls.NAME} cannot take {name!r:.80}{suggest(name, fields)}")
        at(name, fields[key(name)].read, value, scene)
    given = {key(name): read(Any, value) for name, value in options.items()}
    if not seat.is_gm:
        guard_gm_options(cls, given)
    return given


def habit_for(scene: AnyScene, actor: AnyActor | None, prompt: str, answers: Sequence[type[Deed]]) -> HabitSet | None:
    """The fighter's standing answer to a prompt of this name: one set for it comes before one set for all."""
    own = [habit for habit in scene.game.setup.habits if actor and habit.fighter == actor.name]
    for habit in sorted(own, key=lambda habit: habit.on is None):
        if habit.on in (None, prompt.replace("_", "-")):
            return habit if habit.action and (habit.action == PASS or named(habit.action, answers)) else None
    return None


def turn_habit(scene: AnyScene, actor: AnyActor) -> HabitSet | None:
    """What the fighter has said about ending turns: `always end`, or `always ask on=turn`."""
    return next((habit for habit in scene.game.setup.habits if (habit.fighter, habit.on) == (actor.name, TURN)), None)


def habitual_deed(scene: AnyScene, habit: HabitSet, answers: Sequence[type[Deed]]) -> Deed | None:
    """The first way to give the standing answer that is legal now."""
    actor, cls = scene[habit.fighter], named(habit.action or PASS, answers)
    for candidate in cls.candidates(scene, actor) if cls else ():
        options = {**candidate.command.options, **dict(habit.options)}
        try:
            deed, _ = build(type(candidate), scene, actor, candidate.target_names, options)
            check(deed, scene)
        except Refused:
            continue
        return deed
    return None
