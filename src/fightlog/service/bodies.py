"""The shapes of requests and replies. The API reads and checks what is inside them."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from fightlog.events import limits

Name = Annotated[str, Field(min_length=1, max_length=limits.NAME)]
Text = Annotated[str, Field(max_length=limits.TEXT)]
Number = Annotated[int, Field(ge=0, le=limits.NUMBER)]
Line = Annotated[str, Field(max_length=limits.LINE, examples=["Vesper: end"])]
Definitions = dict[str, dict[str, Any]] | list[dict[str, Any]]
Sheets = Annotated[list[dict[str, Any] | str], Field(max_length=limits.FIGHTERS)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class LineCommand(Body):
    line: Line

    def order(self) -> str:
        return self.line


class StructuredCommand(Body):
    """`GET /fights/{name}/actions` gives the exact schema of each legal action."""

    who: str
    action: str
    targets: list[str] = []
    options: dict[str, Any] = {}
    faces: list[dict[str, Any]] = []
    prompt: str | None = None

    def order(self) -> dict[str, Any]:
        return dict(self)


AnyCommand = LineCommand | StructuredCommand


class NewFight(Body):
    """A fight file as JSON, with a name for the fight."""

    name: Name | None = None
    seed: Text | None = None
    ruleset: str
    fighters: Sheets
    title: Text = ""
    options: dict[str, Any] = {}
    players: dict[str, list[str]] = {}
    rules_version: Number | None = None
    effects: Definitions = {}
    abilities: Definitions = {}
    bestiary: Definitions = {}
    script: Annotated[list[dict[str, Any] | str], Field(max_length=limits.REQUEST_LINES)] = []

    def content(self) -> dict[str, Any]:
        return {name: value for name, value in self if name not in ("name", "seed")}

    def weight(self) -> int:
        return len(self.fighters) + 2 * len(self.script)


class Undo(Body):
    to: Number | None = None
    reason: Text = ""


class NewBranch(Body):
    name: Name
    at: Number | None = None
    do: Annotated[list[Line], Field(max_length=limits.REQUEST_LINES)] = []
    replay_from: Number | None = None
    skip: bool = False


class ReplayFrom(Body):
    start: Number
    skip: bool = False


class Adoption(Body):
    reason: Text = ""


class NewToken(Body):
    seat: Name


class NewCampaign(Body):
    name: Name
    ruleset: str
    title: Text = ""
    options: dict[str, Any] = {}


class NewCharacters(Body):
    sheets: Annotated[list[dict[str, Any]], Field(max_length=limits.FIGHTERS)]
    player: Name | None = None


class FightName(Body):
    fight: Name


class Reply(BaseModel):
    """A game adds values of its own."""

    model_config = ConfigDict(extra="allow")


class Prompt(Reply):
    id: str
    fighter: str | None
    answers: list[str]
    default: str | None


class State(Reply):
    fight: str
    entry: int
    receipt: str
    round: int
    turn: str | None
    order: list[str]
    waiting: list[Prompt]
    fighters: dict[str, dict[str, Any]]


class Entry(Reply):
    entry: int
    time: str
    seat: str
    line: str
    receipt: str
    events: list[dict[str, Any]]
    narration: str


class Result(Entry):
    """A command's entry, those that followed from it unasked, and the state just after them."""

    then: list[Entry]
    state: State


class Verdict(Reply):
    status: str
    detail: str
    entry: int | None


class Audit(Reply):
    ok: bool
    complete: bool
    verdicts: dict[str, Verdict]
