"""Whatever goes into a reader, only FightlogError may come out. FIGHTLOG_FUZZ=deep runs far more cases."""

from contextlib import suppress

import pytest
from fightlog_brawl import RULESET
from hypothesis import example, given
from hypothesis import strategies as st

import fightlog
from fightlog.events.chain import GENESIS, Record, link
from fightlog.events.codec import pack, unpack
from fightlog.events.stores.export import export_bytes
from tests import cast
from tests.files.test_fightfile import CLEAN

WORDS = [
    *("Mara", "Tobin", "gm", "alice", "swing", "set", "join", "roll", "undo", "always", "pass", "dice", "damage"),
    *("heal", "leave", "note", "entropy", "rest", "grit", "max_grit", "attack", "bonus", "reason", "to", "on", "at"),
    *("total", "side", "count", "player", "hidden", "name", "winded", "2d6", "kh", "0", "6", "-1", "1/0", "½", "²"),
    *":|=@,\"'[]{}+-\\ _",
    *("\ud800", "\0", "\n", "“", "："),
]
junk = st.lists(st.sampled_from(WORDS) | st.just(" ") | st.text(max_size=2), max_size=12).map("".join)
pairs = st.lists(st.tuples(st.sampled_from(WORDS), junk).map("=".join), max_size=3).map(" ".join)
lines = st.tuples(
    st.sampled_from(["Mara:", "gm:", "alice:", ""]),
    st.sampled_from(WORDS[4:18]),
    st.sampled_from(["Tobin", "", "Rat"]),
    junk | pairs,
).map(" ".join)
scalars = (
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**63)
    | st.floats()
    | st.sampled_from(WORDS)
    | st.text(max_size=3)
)
data = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(WORDS), inner, max_size=3),
    max_leaves=6,
)


def use(fight):
    fight.audit()
    fight.state().to_json()
    fight.actions()
    fight.timeline()
    return [entry.to_json() for entry in fight.log()]


def try_command(command):
    """What is accepted must also be stored so that it reads back and audits."""
    with cast.opened(":memory:") as store:
        fight = cast.started(store)
        with suppress(fightlog.Refused):
            fight.do(command)
            assert use(fight)
            assert cast.statuses(fight.audit())["rules"] == "ok"


@given(lines)
@example("gm: join Rat side=a count=2 player=gm")
@example("gm: set Tobin _=1 reason=x")
@example("Mara: always pass on=\ud800")
def test_lines(line):
    try_command(line)


@given(st.text("0123456789dkhl%+- ", max_size=12))
def test_dice(notation):
    try_command(f"gm: roll {notation}")


@given(
    st.fixed_dictionaries(
        {"who": st.sampled_from(["gm", "Mara"]), "action": st.sampled_from(WORDS[4:18])},
        optional={"targets": st.just(["Tobin"]) | data, "options": data, "faces": data, "prompt": data},
    )
)
def test_structured_commands(command):
    try_command(command)


@pytest.mark.parametrize("ruleset", fightlog.installed_rulesets())
@given(choice=st.data())
def test_sheets(ruleset, choice):
    from fightlog.engine.parsing.values import fields_of
    from fightlog.engine.parsing.yaml import parse_document

    rules = fightlog.load_ruleset(ruleset)
    sheet = parse_document(rules.starter()).value["fighters"][0]
    field = choice.draw(st.sampled_from(list(fields_of(rules.books.sheet))))
    with fightlog.open(":memory:") as store, suppress(fightlog.BadInput):
        fight = store.new_fight("f", ruleset=ruleset, fighters=[{**sheet, field: choice.draw(data)}])
        assert fight.state().to_json()["fighters"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz")


@given(at=st.integers(0, len(CLEAN)), cut=st.integers(0, 8), insert=junk | st.text("&*!%?-:#\n\t>|", max_size=4))
def test_fight_files_and_rosters(folder, at, cut, insert):
    for text, read in [(CLEAN, cast.opened(":memory:").play), ("name,side,at\nOx,a,1\n" * 9, None)]:
        (folder / "file").write_bytes((text[:at] + insert + text[at + cut :]).encode(errors="surrogatepass"))
        with suppress(fightlog.FightlogError):
            assert read(folder / "file") if read else fightlog.read_sheet(folder / "file", RULESET).fighters


@pytest.fixture(scope="module")
def honest():
    fight = cast.started(cast.opened(":memory:"), fighters=[cast.MARA, cast.TOBIN, {**cast.OX, "hidden": True}])
    fight.script("Mara: swing Tobin | attack=6,6", "gm: set Mara might=1 +winded reason=x", "gm: undo", "gm: roll 1d6")
    return fight._history.info, list(fight._history.records())


def mutated(value, choice):
    if not (isinstance(value, tuple) and value) or not choice.draw(st.integers(0, 7)):
        return choice.draw(data.filter(lambda each: "\\ud800" not in ascii(each)))
    at = choice.draw(st.integers(0, len(value) - 1).map(lambda n: len(value) - 1 - n))
    return (*value[:at], mutated(value[at], choice), *value[at + 1 :])


@given(choice=st.data())
def test_exports_forged_with_good_hashes(folder, honest, choice):
    info, records = honest
    spoiled, forged = choice.draw(st.integers(0, len(records) - 1)), []
    for number, _, public, sealed in records:
        public = pack(mutated(unpack(public), choice)) if number == spoiled else public
        forged.append(Record(number, link(forged[-1].hash if forged else GENESIS, public, sealed), public, sealed))
    (folder / "export").write_bytes(b"".join(export_bytes([(info, forged)])))
    with cast.opened(folder / "export") as export:
        assert export.fight("pub").audit().verdicts["chain"].status == "ok"
        with suppress(fightlog.FightlogError):
            use(export.fight("pub"))
    with cast.opened(":memory:") as store, suppress(fightlog.FightlogError):
        store.import_file(folder / "export")
        cast.play_on(store.fight("pub"), bool(store.fight("pub").actions()))
