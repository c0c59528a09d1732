import pytest
from hypothesis import given
from hypothesis import strategies as st

import fightlog
from fightlog import Command, Faces
from fightlog.engine.parsing.grammar import Vocabulary, parse
from fightlog.engine.parsing.names import fold
from fightlog.engine.parsing.notation import Notation
from tests import cast

WORDS = Vocabulary(
    {"punch": (), "attack": ("with", "lethal", "power_attack", "reason"), "martial_kick": (), "set": ("max_health",)},
    ("attack", "damage", "initiative", "stun_multiplier"),
    {fold(name) for name in ("Vesper", "Anvil", "Iron Mask", "Dr. X: Reborn", "雷")},
)


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("Vesper: punch Anvil", Command("Vesper", "punch", ["Anvil"])),
        ("  Vesper :  punch  Iron   Mask ,Anvil ", Command("Vesper", "punch", ["Iron Mask", "Anvil"])),
        ("Vesper: martial kick 雷", Command("Vesper", "martial kick", ["雷"])),
        ("Dr. X: Reborn: punch Anvil", Command("Dr. X: Reborn", "punch", ["Anvil"])),
        ('Vesper: punch "A, B"', Command("Vesper", "punch", ["A, B"])),
        (
            "Vesper: attack Iron Mask with=Heat Ray power attack=2",
            Command("Vesper", "attack", ["Iron Mask"], {"with": "Heat Ray", "power attack": "2"}),
        ),
        ("Vesper: attack reason=“a | b=c”", Command("Vesper", "attack", [], {"reason": "a | b=c"})),
        ("gm: set Anvil max health=-2 +prone", Command("gm", "set", ["Anvil"], {"max health": "-2", "+prone": True})),
        ("gm: note 3 | 4 = x: y", Command("gm", "note", [], {"text": "3 | 4 = x: y"})),
        (
            "Vesper: punch | attack=4,5, 5 stun multiplier=2",
            Command("Vesper", "punch", faces=[Faces("attack", (4, 5, 5)), Faces("stun multiplier", (2,))]),
        ),
        (
            'gm: start | initiative@Vesper=7 initiative@"Iron Mask"=4',
            Command("gm", "start", faces=[Faces("initiative", (7,), "Vesper"), Faces("initiative", (4,), "Iron Mask")]),
        ),
        (
            "Vesper: | damage=42 STUN, 12 BODY",
            Command("Vesper", "dice", faces=[Faces("damage", totals=(("stun", 42), ("body", 12)))]),
        ),
        (
            "Vesper: | damage=stun:42,body:12",
            Command("Vesper", "dice", faces=[Faces("damage", totals=(("stun", 42), ("body", 12)))]),
        ),
    ],
)
def test_a_line_reads_as_its_structured_form(line, command):
    assert parse(line, WORDS) == command


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("punch Anvil", "starts with who speaks"),
        ("Vesper:", "Say what Vesper does"),
        ('Vesper: punch "Anvil', "not closed"),
        ("Vesper: attack with=", "needs a value"),
        ("Vesper: attack with=a with=b", "given twice"),
        ("Vesper: punch | 14", "dice by name"),
        ("Vesper: punch | attack=x", "expected a number"),
    ],
)
def test_a_bad_line_says_what_is_wrong(line, advice):
    with pytest.raises(fightlog.Refused, match=advice):
        parse(line, WORDS)


def test_case_and_unique_prefixes_resolve_to_full_names(fight):
    assert fight.do("mara:  SWING  tob").line == "Mara: swing Tobin"


def test_an_exact_name_beats_a_prefix_and_an_ambiguous_one_lists_the_candidates(store):
    sheets = [cast.MARA, cast.TOBIN, {"name": "Tobin II", "side": "x"}]
    fight = cast.started(store, fighters=sheets)
    assert "Tobin or Tobin II" in cast.refused(fight, "Mara: swing Tob", "ambiguous-name")
    assert fight.do("Mara: swing tobin").line == "Mara: swing Tobin"


def test_a_typo_gets_a_suggestion(fight):
    assert "did you mean swing?" in cast.refused(fight, "Mara: swnig Tobin", "unknown-action")
    assert "did you mean Tobin?" in cast.refused(fight, "Mara: swing Tobni", "unknown-name")
    assert "did you mean attack?" in cast.refused(fight, "Mara: swing Tobin | atack=1,1", "unknown-roll")


def test_json_and_a_typed_command_do_what_the_line_does(store):
    forms = [
        "Mara: swing Tobin | attack=1,2",
        {"who": "Mara", "action": "swing", "targets": ["Tobin"], "faces": [{"roll": "attack", "faces": [1, 2]}]},
        Command("Mara", "swing", ["Tobin"], faces=[Faces("attack", (1, 2))]),
    ]
    first, *others = [cast.started(store, str(number)).do(form).events for number, form in enumerate(forms)]
    assert others == [first, first]


@given(st.text(st.characters(categories=["L", "N", "P", "S"]) | st.just(" "), min_size=1, max_size=12).map(str.strip))
def test_any_name_survives_the_trip_through_a_line(name):
    name = " ".join(name.split()) or "x"
    command = Command(name, "attack", [name], {"with": name}, [Faces("attack", (1,), name)])
    assert parse(command.line, Vocabulary(WORDS.actions, WORDS.rolls, {fold(name)})) == command


@pytest.mark.parametrize(
    ("text", "faces", "total"), [("2d20kh1+3", [4, 17], 20), ("2d20kl1", [4, 17], 4), ("d% - 1", [100], 99)]
)
def test_dice_notation(text, faces, total):
    notation = Notation.parse(text)
    assert notation.dice[0].total(faces) + notation.plus == total


@pytest.mark.parametrize("text", ["", "d", "0d6", "1d1", "2d6kh3", "1001d6", "1d10001", "2d6*2"])
def test_bad_dice_notation(text):
    with pytest.raises(fightlog.BadInput):
        Notation.parse(text)
