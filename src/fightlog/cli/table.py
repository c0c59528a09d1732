"""`fightlog table`: a live fight in the terminal."""

import json
import re
import sys
from collections.abc import Iterable, Iterator

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from fightlog.api.fight import Fight
from fightlog.api.seat import Seat
from fightlog.cli.console import Console, as_option, command
from fightlog.cli.looking import say_actions, say_explanation
from fightlog.cli.output import say, say_entries, say_state, warn
from fightlog.engine.parsing.names import fold
from fightlog.events.commands import Command
from fightlog.events.errors import FightlogError
from fightlog.events.prompts import GM, Prompt, PromptKind
from fightlog.projections.phrases import Tone, printable

HELP = """Type a line such as `Vesper: punch Anvil`, or just `punch Anvil` for whoever is up. Tab completes.
When dice are asked for, type their faces. Moving on passes open reactions and ends a turn that was used.
Also: state, actions, explain [N], undo [REASON], help, quit."""
_WORDS = ("state", "actions", "explain", "undo", "help", "quit")
_OF_THE_GM = (
    "start",
    "finish",
    "join",
    "leave",
    "damage",
    "heal",
    "set",
    "new-chain",
    "apply",
    "lift",
    "define",
    "check",
    "enter",
    "auto",
)


class Table:
    """What the table does with each typed line, apart from the terminal."""

    def __init__(self, seat: Seat, *, as_json: bool = False) -> None:
        self._seat = seat
        self._as_json = as_json
        self._told = seat.state().entry
        self.catch_up()

    def catch_up(self) -> None:
        """Tell what has happened since last time, here or through another program."""
        self.view, self.offers = self._seat.state(), self._seat.actions()
        entries = list(self._seat.log(self._told + 1, self.view.entry + 1))
        self._told = self.view.entry
        if self._as_json:
            for entry in entries:
                click.echo(json.dumps(entry.to_json()))
        else:
            say_entries(entries)

    @property
    def awaited(self) -> Prompt | None:
        """The first open prompt that this seat can answer."""
        own = {offer.prompt_id for offer in self.offers}
        return next((prompt for prompt in self.view.waiting if prompt.id in own), None)

    @property
    def question(self) -> str:
        prompt = self.awaited
        if prompt and prompt.kind is PromptKind.DICE:
            return printable(f"{prompt.fighter}, {prompt.about} for {prompt.name}> ")
        return printable(f"{(prompt.fighter or GM) if prompt else self._seat.seat_name}> ")

    @property
    def status(self) -> str:
        cues = " ".join(line.text for line in self.view.cues) or {"ready": "Type start."}.get(self.view.stage, "Over.")
        return f" {self.view.word('round').capitalize()} {self.view.round} | {cues}"

    def take(self, typed: str) -> bool:
        """Act on one line. False means that the user is done."""
        word, _, rest = typed.strip().partition(" ")
        if word in ("quit", "exit") and not rest:
            return False
        try:
            try:
                self._act(typed.strip(), word, rest.strip())
            finally:
                self.catch_up()
        except FightlogError as error:
            warn(f"refused: {error}")
        return True

    def _act(self, typed: str, word: str, rest: str) -> None:
        if word in ("help", "?"):
            click.echo(HELP)
        elif typed == "state":
            say_state(self._seat.state())
        elif typed == "actions":
            say_actions(self._seat)
        elif word == "explain":
            say_explanation(self._seat.action(rest or None))
        elif word == "undo":
            self._seat.undo(reason=rest)
        elif typed and isinstance(self._seat, Fight):
            self._seat.script(self._in_full(typed, word), defaults=False, live=True)
        elif typed:
            self._seat.do(self._in_full(typed, word))

    def _in_full(self, typed: str, word: str) -> str:
        prompt = self.awaited
        if re.match(r"[^|=]*[:：](?!\d)", typed) and word not in ("note", "entropy"):
            return typed
        if prompt and prompt.kind is PromptKind.DICE and re.fullmatch(r"(\w+:)?\d[\w:, ]*", typed):
            return f"{Command(prompt.fighter or GM, 'dice').line} | {prompt.name}={typed}"
        own = not prompt or word in ("note", "roll", "entropy") or (word in _OF_THE_GM and word not in prompt.answers)
        return Command(self._seat.seat_name if own or not prompt else prompt.fighter or GM, typed).line

    def completions(self, typed: str) -> Iterator[tuple[str, int]]:
        """Each way to go on, with how many typed characters it replaces."""
        prompt = self.awaited
        lines = [command for offer in self.offers for command in offer.commands if not command.faces]
        short = [c.line.partition(": ")[2] for c in lines if c.who == ((prompt and prompt.fighter) or GM)]
        whole = [*short, *(command.line for command in lines), *_WORDS]
        found = [line for line in dict.fromkeys(whole) if fold(line).startswith(fold(typed)) and line != typed.strip()]
        yield from ((line, len(typed)) for line in found)
        last = re.split(r"[ ,=@|]", typed)[-1]
        for word in () if found else dict.fromkeys([*self.view.fighters, *self._options(typed)]):
            if fold(word).startswith(fold(last)):
                yield word, len(last)

    def _options(self, typed: str) -> Iterator[str]:
        for offer in self.offers:
            if offer.action in typed.split():
                yield from (f"{name}=" for name in offer.schema["properties"]["options"]["properties"])


class _Completer(Completer):
    def __init__(self, table: Table) -> None:
        self._table = table

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        return [
            Completion(printable(text), -size) for text, size in self._table.completions(document.text_before_cursor)
        ]


def typed_at_a_terminal(table: Table) -> Iterator[str]:
    terminal: PromptSession[str] = PromptSession(
        completer=_Completer(table), complete_while_typing=False, bottom_toolbar=lambda: table.status
    )
    while True:
        try:
            yield terminal.prompt(table.question)
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


@command("table")
@click.argument("fight")
@as_option
def table(console: Console, fight: str, seat: str | None) -> None:
    """Run a fight live in the terminal, with completion. Every line is stored as it is typed."""
    live = Table(console.seat(fight, seat), as_json=console.as_json)
    if not console.as_json:
        say_state(live.view)
        say("Type help for help.", Tone.DICE)
    for typed in typed_at_a_terminal(live) if sys.stdin.isatty() else sys.stdin:
        if not live.take(typed):
            return
