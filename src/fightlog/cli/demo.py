"""`fightlog demo`: a fight, and a dispute about it."""

from importlib.resources import as_file, files

from fightlog.api.fight import Fight
from fightlog.cli.console import Console, command
from fightlog.cli.disputes import say_correction
from fightlog.cli.looking import say_changes, say_explanation
from fightlog.cli.output import say, say_entries, say_state
from fightlog.cli.verdicts import say_audit
from fightlog.projections.phrases import Tone
from fightlog.replay.log.accounts import Correction

_SEED = "demo 62"
_RULING = "gm: set Lantern body_armor=Poor"


def _chapter(title: str, typed: str) -> None:
    say()
    say(f"== {title} ==", Tone.RULING)
    say(f"$ fightlog {typed}", Tone.PROMPT)
    say()


def _tell(fight: Fight, blow: int, made: Correction) -> None:
    name, receipt = fight.name, fight.entry(made.first - 1).receipt
    _chapter("Play", f"log {name}")
    say_entries(fight.log(0, made.first))
    _chapter("Rewind: Lantern's player says that her armor was forgotten in round 2", f"state {name} --at {blow - 1}")
    say_state(fight.state(blow - 1))
    _chapter("Explain: she is right, no armor was counted", f"explain {name} {blow}")
    say_explanation(fight.action(blow))
    plan = f"--at {blow - 1} --do '{_RULING}' --reason '{made.reason}'"
    _chapter("Correct: the same commands and dice, with her armor on", f"correct {name} {plan}")
    say_correction(made)
    _chapter("Why: how her Health came to be as it is", f"why {name} Lantern health")
    say_changes(fight.why("Lantern", "health"))
    _chapter("Audit: her receipt still holds, and no roll was fudged", f"audit {name} --receipt {receipt}")
    audit = fight.audit([receipt])
    say_audit(audit, audit.verdicts)
    say()
    say("Your turn: fightlog new marvelous > fight.yaml && fightlog play fight.yaml")


@command("demo")
def demo(console: Console) -> None:
    """Play, rewind, correct and audit a bundled fight. It is kept only if you name a store."""
    store = console.store(None if console.chosen else ":memory:", create=True)
    with as_file(files(__package__) / "demo.yaml") as path:
        fight = store.play(path, seed=_SEED)
    rewound, receipt = fight.state("round:2"), fight.state().receipt
    blow = next(entry.number for entry in fight.log(rewound.entry) if entry.line.startswith("Grist: punch"))
    made = fight.correct(at=blow - 1, do=[_RULING], reason="Lantern was wearing her vest")

    def data() -> dict[str, object]:
        results = {"correction": made.to_json(), "audit": fight.audit([receipt]).to_json()}
        return {"state": fight.state().to_json(), "rewound": rewound.to_json(), **results}

    console.show(data, lambda: _tell(fight, blow, made))
