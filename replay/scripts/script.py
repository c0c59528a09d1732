"""Scripts: lines that need not spell out the obvious, and the checks `expect` and `refuse`."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import takewhile
from typing import Any

from attrs import evolve, frozen

from fightlog.engine.authoring.building import aim, named
from fightlog.engine.authoring.scene import AnyScene
from fightlog.engine.commands.admit import acting, find_opening
from fightlog.engine.commands.builtin import decider
from fightlog.engine.commands.resuming import resume
from fightlog.engine.gm.commands import rulings_of
from fightlog.engine.parsing.names import key, suggest
from fightlog.engine.runtime import clock
from fightlog.engine.runtime.referee import Referee
from fightlog.engine.seats import speaker
from fightlog.events import limits
from fightlog.events.builtin import ALWAYS, DICE, PASS, TYPED, UNDO
from fightlog.events.commands import Command, Order
from fightlog.events.errors import BadInput, CheckFailed, Refused
from fightlog.events.prompts import GM, GM_SEAT, PromptKind
from fightlog.replay.log.draft import Draft
from fightlog.replay.log.followups import issue, shares
from fightlog.replay.log.viewing import view
from fightlog.replay.scripts.expect import mismatches


@frozen
class Expect:
    wanted: Any


@frozen
class Refuse:
    order: Order


Step = Order | Expect | Refuse


def read_step(given: Any) -> Step:
    """A step as a fight file has it. YAML reads an unquoted line as a mapping from the speaker to the rest."""
    if isinstance(given, str | Command | Expect | Refuse):
        return given
    if isinstance(given, Mapping) and {"who", "action"} <= {key(str(name)) for name in given}:
        return given
    if not isinstance(given, Mapping) or len(given) != 1:
        raise BadInput("a step is one line, such as 'Vesper: end', or one check; start each with '- '")
    ((name, value),) = given.items()
    if key(str(name)) == "expect":
        return Expect(value)
    if key(str(name)) == "refuse":
        inner = read_step(value)
        if isinstance(inner, Expect | Refuse):
            raise BadInput("refuse takes a line, not another check")
        return Refuse(inner)
    if not isinstance(value, str):
        raise BadInput(f"say what {name} does, as in '{name}: end'; the checks are 'expect' and 'refuse'")
    return f"{name}: {value}"


def run(draft: Draft, step: Step, fight: str, *, live: bool = False) -> None:
    """A script speaks with the GM's rights. At a `live` table, what may be said at any time passes nothing."""
    if isinstance(step, Expect):
        take_defaults(draft)
        if found := list(mismatches(step.wanted, view(draft.ruleset, fight, draft.state, GM).to_json())):
            raise CheckFailed(f"expected {'; '.join(found)}")
    elif isinstance(step, Refuse):
        try:
            run(draft.rehearsal(), step.order, fight)
        except Refused:
            return
        raise CheckFailed(f"expected a refusal, but the rules accept {draft.command(step.order).line!r}")
    else:
        _line(draft, draft.command(step), live)


def _line(draft: Draft, command: Command, live: bool) -> None:
    length, before = len(draft.added), draft.state
    try:
        _lead_up_to(draft, command, live)
        issue(draft, GM, command)
    except Refused as refusal:
        if len(draft.added) == length or draft.has_rolled(length):
            raise
        draft.cut(length, before)
        if refusal.code in ("not-your-turn", "not-now"):  # it must tell of the fight as it stands, without those steps
            draft.check(GM, shares(draft, GM, command)[0])
        raise


def misspelled(draft: Draft, step: Step) -> None:
    """Raise Refused for what is wrong with a line whatever the state: its form, or its action's name."""
    if not isinstance(step, Expect | Refuse):
        command = draft.command(step)
        known = [*draft.ruleset.rules.actions, *rulings_of(draft.ruleset)]
        if key(command.action) not in map(key, TYPED) and not named(command.action, known):
            advice = suggest(command.action, list(dict.fromkeys(cls.NAME for cls in known)))
            raise Refused("unknown-action", f"There is no action called {command.action!r:.80}{advice}")


def take_defaults(draft: Draft) -> None:
    """Pass every open reaction and choice."""
    for _ in _patience(draft):
        if not _take_a_default(draft):
            return


def _patience(draft: Draft) -> Iterator[object]:
    """Choices could follow choices for ever, where nobody has a turn."""
    last = draft.state.game.round + limits.IDLE_ROUNDS
    return takewhile(lambda _: draft.state.game.round <= last, range(limits.CLOCK_STEPS))


def _take_a_default(draft: Draft) -> bool:
    for prompt in draft.state.game.waiting:
        if prompt.kind in (PromptKind.CHOICE, PromptKind.REACTION):
            issue(draft, GM, Command(prompt.fighter or GM, PASS, prompt=prompt.id), implied=True)
            return True
    return False


def _lead_up_to(draft: Draft, command: Command, live: bool) -> None:
    action = key(command.action)
    if action == UNDO:
        return
    for _ in _patience(draft):
        referee = resume(draft.ruleset, draft.state)
        who = speaker(referee.scene, GM_SEAT, shares(draft, GM, evolve(command, faces=()))[0].who)
        anytime = decider(action) or action == ALWAYS or (who == GM and named(action, rulings_of(draft.ruleset)))
        if anytime and live:
            return
        if not decider(action):
            who = acting(draft.state.game, who)
            opening = find_opening(referee, who, command)
            # Passing a prompt that is the GM's alone could only close the moment for acting out of turn.
            gm_alone = not any(prompt.fighter for prompt in draft.state.game.waiting)
            if (opening and (opening.prompt or gm_alone)) or not (
                anytime or _could_be_meant(referee.scene, action, command)
            ):
                return
        if not _take_a_default(draft) and (anytime or not _end_a_turn(draft, referee, who)):
            return


def _could_be_meant(scene: AnyScene, action: str, command: Command) -> bool:
    """A typo must not cost anyone a reaction or a turn."""
    cls = named(action, scene.ruleset.rules.actions)
    if cls and command.targets:
        with suppress(BadInput):
            aim(cls, scene, command.targets)
    return cls is not None or action in (PASS, DICE)


def _end_a_turn(draft: Draft, referee: Referee, spared: str) -> bool:
    for turn in () if draft.state.game.questions else clock.turns(referee.scene):
        if turn.acted and turn.actor and turn.actor.name != spared:
            issue(draft, GM, Command(turn.actor.name, turn.default.NAME), implied=True)
            return True
    return False
