import pytest

import fightlog
from fightlog.projections.phrases import fill
from tests import cast, forgery


def test_an_attack_is_told_and_explained(fight):
    assert fight.do("Mara: swing Tobin | attack=4,5 damage=3").narration.splitlines() == [
        "Mara swings at Tobin.",
        "Tobin, Mara is swinging at you. (duck / pass)",
    ]
    result = fight.do("Tobin: duck")
    assert "It lands, 11 against 11.\n" in result.narration
    assert "Tobin loses 3 grit and has 7 left.\nTobin is up." in result.narration
    lines = [" ".join(line.text.split()) for line in result.workings]
    at = lines.index("9 the dice")
    assert lines[at + 1 : at + 7] == [
        "+2 might",
        "= 11 total",
        "7 base",
        "+1 guard",
        "+3 duck",
        "= 11 to measure against",
    ]
    assert lines[at + 7].startswith("rule: Swing:")
    assert [entry.number for entry in fight.action(2)] == [2, 3]


@pytest.mark.parametrize(
    ("values", "sentence"), [({"a": 0, "b": (1, 2)}, "0 and 1, 2."), ({"a": 1, "b": None}, "1."), ({"b": 1}, None)]
)
def test_a_template_leaves_out_what_it_cannot_fill(values, sentence):
    assert fill("{a}[ and {b}].", values) == sentence


def test_a_name_is_never_read_as_a_template(store):
    fight = cast.started(store, fighters=[{**cast.MARA, "name": "{targets} [x]"}, cast.TOBIN], players={})
    assert fight.do('"{targets} [x]": swing Tobin').narration.startswith("{targets} [x] swings at Tobin.")


@pytest.mark.parametrize("control", ["\x1b[2J", "\n  9  Ox is down.", "\r", "\x9b", "\u202e", "\u2028", "\x07"])
def test_control_characters_cannot_drive_a_terminal_or_forge_a_line(store, fight, control):
    note = fight.do(fightlog.Command("Mara", "note", options={"text": f"a{control}b"}))
    foreign = forgery.with_event(fight, 0, "joined", fighter=f"a{control}b").entry(0)
    assert [line.text.isprintable() for line in note.story] == [True, True]
    assert all(line.text.isprintable() for line in foreign.story)
    with pytest.raises(fightlog.BadInput, match="control character"):
        cast.started(store, "other", fighters=[{**cast.MARA, "name": f"a{control}b"}], players={})
