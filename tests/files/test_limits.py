"""Past each limit comes a refusal, under a cap on memory and on processor time."""

import subprocess
import sys

import attrs
import pytest
from fightlog_brawl import RULESET, Duck

from fightlog.engine import kit
from fightlog.events import limits
from tests import cast
from tests.serving import with_brawl_installed

HEAD = "ruleset: brawl\nfighters: [{name: Ox, side: a}]\n"
LAUGHS = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12)
)
ENTITIES = '<!ENTITY e0 "x">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 9}">' for n in range(12))
CAPPED = """if True:
    import resource, sys, fightlog
    resource.setrlimit(resource.RLIMIT_AS, (400 << 20,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
    for path in sys.argv[1:]:
        try:
            store = fightlog.open(":memory:")
            readers = {"export": store.import_file, "hdc": lambda path: fightlog.read_sheet(path, "champions")}
            readers.get(path.split()[-1], store.play)(path)
            print("accepted")
        except fightlog.FightlogError as error:
            print(ascii(str(error)))
"""
CASES = {
    "size": ("#" * (limits.FILE_BYTES + 1), "larger than the limit"),
    "nesting": (HEAD + "title: " + "[" * 100_000, "nest at most 16"),
    "aliases": (LAUGHS, "aliases expanded"),
    "own alias": ("a: &a [*a]", "no earlier anchor"),
    "minions": ("ruleset: brawl\nfighters: [{name: Rat, side: a, count: 999999999}]", "count from 1 to 500"),
    "fighters": ("ruleset: brawl\nfighters: [{name: A, side: a, count: 500}, {name: B, side: a}]", "at most 500"),
    "dice": (HEAD + "script: ['gm: roll 999999999d6']", "at most 1,000 dice"),
    "sides": (HEAD + "script: ['gm: roll 1d999999999']", "2 to 10,000 sides"),
    "number": (HEAD + "script: ['gm: damage Ox amount=1000000001']", "at most 1,000,000,000"),
    "digits": (HEAD + f"script: ['gm: damage Ox amount={'9' * 1900}']", "expected a number"),
    "exponent": (HEAD + "script: ['gm: damage Ox amount=1e999999999']", "expected a number"),
    "name": (f"ruleset: brawl\nfighters: [{{name: {'x' * 81}, side: a}}]", "1 to 80 characters"),
    "text": (HEAD + f"script: ['gm: note {'x' * 2001}']", "at most 2,000 characters"),
    "line": (HEAD + f"script: ['gm: note {'x' * 100_000}']", "at most 10,000 characters"),
    "brackets": (HEAD + f"script: ['gm: set Ox grit={'[' * 900}{']' * 900} reason=x']", "expected a number"),
    "entities hdc": (
        f'<?xml version="1.0"?><!DOCTYPE CHARACTER [{ENTITIES}]><CHARACTER>&e12;</CHARACTER>',
        "DTD|entit",
    ),
    "nested hdc": ('<?xml version="1.0"?><CHARACTER version="6.0">' + "<POWER>" * 500_000, "deep|nest"),
    "array export": (b"fightlog export 1\n" + b"\xdd\xff\xff\xff\xff" * 100, "cannot be read|entry 0"),
    "bytes export": (b"fightlog export 1\n\xc6\xff\xff\xff\xff" + bytes(20_000_000), "cannot be read|entry 0"),
}


@pytest.fixture(scope="module")
def answers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits")
    for name, (content, _) in CASES.items():
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    command = [sys.executable, "-c", CAPPED, *(folder / name for name in CASES)]
    done = subprocess.run(command, env=with_brawl_installed(folder), capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr[-2000:]
    return dict(zip(CASES, done.stdout.splitlines(), strict=True))


@pytest.mark.parametrize("name", CASES)
def test_past_a_limit_comes_a_short_refusal(answers, name):
    assert any(advice in answers[name] for advice in CASES[name][1].split("|")), answers[name]
    assert len(answers[name]) < 500


def test_reactions_that_would_nest_for_ever_stop_at_the_limit(store):
    def taunt(scene, actor, ruling):
        if (yield from kit.ask(kit.Ask(actor, "defense", [Duck]))):
            yield from taunt(scene, actor, ruling)

    game = attrs.evolve(RULESET, rules=attrs.evolve(RULESET.rules, ruled=taunt))
    fight = store.new_fight("f", ruleset=game, fighters=[cast.OX])
    fight.do("Ox: always duck")
    assert len(cast.events(fight.do("gm: damage Ox 1"), "habit-followed")) == limits.REACTION_QUESTIONS


def test_the_limits_doc_states_every_limit():
    text = (cast.ROOT / "docs" / "limits.md").read_text()
    for name, value in vars(limits).items():
        if name.isupper():
            shown = f"{value >> 20} MiB" if name.endswith("_BYTES") else f"{value:,}"
            assert f"| `{name}` | {shown} |" in text
