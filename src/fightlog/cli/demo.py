"""`fightlog demo`: a fight, and a dispute about it."""

from importlib.resources import as_file, files

from fightlog.api.fight import Fight
from fightlog.cli.console import Console, command
from fightlog.cli.disputes import say_diff, say_replay
from fightlog.cli.looking import say_explanation
from fightlog.cli.output import say, say_entries, say_state
from fightlog.cli.verdicts import say_audit
from fightlog.projections.phrases import Tone

_SEED = "demo 62"
_CORRECTION = 'gm: set Lantern body_armor=Poor reason="forgot her armor"'


def _chapter(title: str, typed: str) -> None:
    say()
    say(f"== {title} ==", Tone.RULING)
    say(f"$ fightlog {typed}", Tone.PROMPT)
    say()


def _tell(fight: Fight, branch: Fight, blow: int) -> None:
    name, receipt = fight.name, fight.state().receipt
    _chapter("Play", f"log {name}")
    say_entries(fight.log())
    _chapter("Rewind: Lantern's player says that her armor was forgotten in round 2", f"state {name} --at round:2")
    say_state(fight.state("round:2"))
    _chapter("Explain: she is right, no armor was counted", f"explain {name} {blow}")
    say_explanation(fight.action(blow))
    what_if = f"--at {blow - 1} --name {branch.name} --do '{_CORRECTION}' --replay-from {blow}"
    _chapter("Branch: the same commands and dice, with her armor on", f"branch {name} {what_if}")
    say_entries(branch.log(blow))
    if branch.replayed:
        say_replay(branch.name, branch.replayed)
    _chapter("Compare", f"diff {name} {branch.name}")
    say_diff(fight.diff(branch))
    _chapter("Audit: and no roll was fudged", f"audit {name} --receipt {receipt}")
    audit = fight.audit([receipt])
    say_audit(audit, audit.verdicts)
    say()
    say("Your turn: fightlog new marvelous > fight.yaml && fightlog play fight.yaml")


@command("demo")
def demo(console: Console) -> None:
    """Play, rewind, branch and audit a bundled fight. It is kept only if you name a store."""
    store = console.store(None if console.chosen else ":memory:", create=True)
    with as_file(files(__package__) / "demo.yaml") as path:
        fight = store.play(path, seed=_SEED)
    blow = next(
        entry.number for entry in fight.log(fight.state("round:2").entry) if entry.line.startswith("Grist: punch")
    )
    branch = fight.branch(at=blow - 1, name=f"{fight.name}-armor", do=[_CORRECTION], replay_from=blow)

    def data() -> dict[str, object]:
        states = {"state": fight.state(), "rewound": fight.state("round:2"), "branch": branch.state()}
        results = {"diff": fight.diff(branch).to_json(), "audit": fight.audit([fight.state().receipt]).to_json()}
        return {**{name: view.to_json() for name, view in states.items()}, **results}

    console.show(data, lambda: _tell(fight, branch, blow))
