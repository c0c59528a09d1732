"""What a client that knows no game needs."""

import subprocess
import sys
from random import Random
from typing import Annotated, Literal

import attrs
import pytest
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML

import fightlog
from fightlog.engine import kit
from fightlog.testing import skirmish
from tests import cast, forms
from tests.cast import MARA, OX, RULESET, TOBIN

GAMES = ["champions", "marvelous", "mm2e", "murpg", "weirlands"]


def test_cards_and_the_winner(store):
    fight = cast.started(store, fighters=[MARA, TOBIN, {**OX, "hidden": True}])
    fight.script("gm: apply Mara effect=cursed turns=2", "gm: damage Mara 4", "gm: damage Tobin 10")
    state = fight.seat("alice").state().to_json()
    mara, tobin, ox = state["cards"]
    assert mara["health"] == {"name": "grit", "label": "grit", "current": 6, "maximum": 10, "counts_up": False}
    assert [(each["name"], each["left"]) for each in mara["effects"]] == [("cursed", "2 more turns")]
    assert (tobin["standing"], ox["standing"], ox["health"], ox["pools"], state["winner"]) == (
        False,
        True,
        None,
        [],
        None,
    )
    assert [(each["kind"], each["text"]) for each in state["waiting"]] == [("turn", "Mara is up.")]
    fight.do("gm: damage Ox 14")
    assert fight.seat("alice").state().winner == "regulars"
    fight.do("gm: damage Mara 6")
    assert fight.state().winner is None


def test_cards_go_by_turn_order_in_json_and_by_arrival_in_python():
    sheets = [{"name": name, "side": name, "ppot": 1} for name in "AB"]
    fight = skirmish("weirlands", *sheets)
    fight.do("gm: start | initiative@A=2 initiative@B=19")
    state = fight.state()
    assert ([each["name"] for each in state.to_json()["cards"]], [each.name for each in state.cards]) == (
        ["B", "A"],
        ["A", "B"],
    )


def test_a_button_of_an_earlier_round_is_refused(fight):
    offer = fight.actions()[-1]
    fight.do(offer.lines[0], prompt=offer.prompt)
    fight.script("Tobin: end", "Ox: end")
    assert (fight.state().turn, fight.state().round) == ("Mara", 2)
    assert fight.refusal(offer.to_json()["commands"][0]).code == "prompt-closed"
    for line in ("Mara: end", "Mara: note x"):
        with pytest.raises(fightlog.Refused, match="has closed"):
            fight.do(line, prompt=offer.prompt)


def test_why_not(fight):
    assert [(each.action, each.code) for each in fight.seat("alice").why_not()] == [("duck", "not-now")]
    assert {each.code for each in fight.seat("bob").why_not()} == {"not-your-turn"}
    assert fight.seat("bob").why_not("Mara") == []
    fight.do("gm: damage Tobin, Ox 20")
    assert "still standing" in fight.why_not()[0].reason


def test_a_bonus_needs_its_reason_in_the_schema(fight):
    valid = Draft202012Validator(fight.actions()[0].schema).is_valid
    swing = {"who": "Mara", "action": "swing", "targets": ["Ox"]}
    assert [valid({**swing, "options": each}) for each in ({"bonus": 1}, {"bonus": 1, "reason": "x"})] == [False, True]


def starter(store, game):
    return store.play({**YAML(typ="safe").load(store.ruleset(game).starter), "script": ["gm: start"]}, seed="x")


@pytest.mark.parametrize("game", GAMES)
def test_the_gms_rulings_come_as_forms(store, game):
    fight, random = starter(store, game), Random(1)
    fight.do(
        {
            "who": "gm",
            "action": "apply",
            "targets": [fight.state().cards[0].name],
            "options": {"effect": "x", "turns": 1},
        }
    )
    rulings = {each.action: each for each in fight.actions("gm", rulings=True)}
    assert "ruling" not in {each.kind for each in fight.seat(fight.state().cards[0].name).actions(rulings=True)}
    for action in ("damage", "heal", "auto", "leave", "note", "finish", "reveal", "rest"):
        for _ in range(5):
            assert fight.refusal(command := forms.filled(rulings[action].schema, random)) is None, command
    assert "x" in rulings["lift"].schema["properties"]["options"]["properties"]["effect"]["enum"]
    for _ in range(25):
        effect = forms.filled(rulings["apply"].schema, random)
        assert "there is no" not in str(fight.refusal(effect)), effect
    for offer in rulings.values():
        Draft202012Validator.check_schema(offer.to_json()["schema"])


@pytest.mark.parametrize("game", GAMES)
def test_a_games_description_fits_what_it_logs_and_reads(store, game):
    about, fight = store.ruleset(game).to_json(), store.play(cast.ROOT / f"examples/fights/{game}.yaml", seed="x")
    validators = {name: Draft202012Validator(schema) for name, schema in about["events"].items()}
    for event in (event for entry in fight.log() for event in entry.to_json()["events"]):
        validators[event["type"]].validate(event)
        if event["type"] == "joined":
            Draft202012Validator(about["sheet"]).validate(event["sheet"])
    assert about["health"] in [pool["name"] for pool in about["pools"]]
    assert about["map"]["metric"] == ("chebyshev" if game == "weirlands" else "euclidean")


def test_a_plug_in_may_have_literals_unions_and_required_options():
    @attrs.frozen(kw_only=True)
    class Sheet(RULESET.books.sheet):
        stance: Literal["high", "low"] = "high"
        rank: int | str = 0

    @attrs.frozen(kw_only=True)
    class Taunt(kit.Action):
        tone: Literal["sly", "loud"]
        volume: Annotated[int, kit.Between(3, 5)]
        about: int | str | None = None

    rules = attrs.evolve(RULESET.rules, actions=[Taunt], turns=lambda s: [kit.Turn(s.actors[0], [Taunt], kit.Action)])
    game = attrs.evolve(RULESET, name="taunts", books=attrs.evolve(RULESET.books, sheet=Sheet), rules=rules)
    fight = skirmish(game, {**MARA, "stance": "Low", "rank": "captain"}, {**OX, "rank": "3"})
    fight.do("gm: start")
    assert fight.actions()[0].lines == ("Mara: taunt tone=sly volume=3", "Mara: taunt tone=loud volume=3")
    assert dict(fight.do("Mara: taunt tone=loud volume=4 about=hair").events[0].options)["about"] == "hair"
    assert "sly or loud" in cast.refused(fight, "Mara: taunt tone=meek volume=4", "bad-option")
    assert [(each.stance, each.rank) for each in fight.rebuild().fighters.values()] == [("low", "captain"), ("high", 3)]
    assert fight.audit().complete


def test_a_type_checker_catches_a_misspelling_and_narrows_events(tmp_path):
    program = """
import fightlog
from fightlog.events import Damaged

fight = fightlog.open().fight("f")
fight.state().roundd
match fight.entry().events[0]:
    case Damaged() as event:
        reveal_type(event.amount)
"""
    pytest.importorskip("mypy")
    command = [sys.executable, "-m", "mypy", "-c", program, "--config-file", "", "--no-pretty"]
    said = subprocess.run(command, capture_output=True, text=True, check=False, cwd=cast.ROOT / "tests").stdout
    assert '"View" has no attribute "roundd"' in said
    assert "int | None" in said


@pytest.mark.parametrize(
    ("kind", "line"),
    [
        (kit.Actor | Literal["all"], "x=Mara"),
        (Annotated[int, kit.Between(3, 5)] | Literal["max"], "x=3"),
        (tuple[Literal["a", "b"], ...], "x=a"),
        (bool, "x=true"),
    ],
)
def test_a_required_option_of_any_kind_is_offered(kind, line):
    pick = attrs.frozen(type("Pick", (kit.Action,), {"__annotations__": {"x": kind}}), kw_only=True)
    rules = attrs.evolve(RULESET.rules, actions=[pick], turns=lambda s: [kit.Turn(s.actors[0], [pick], kit.Action)])
    fight = skirmish(attrs.evolve(RULESET, name="picks", rules=rules), MARA)
    fight.do("gm: start")
    assert fight.actions()[0].lines[0] == f"Mara: pick {line}"


@pytest.mark.parametrize("game", GAMES)
def test_an_uploaded_file_fits_the_sheet_schema(store, game):
    about = store.ruleset(game)
    for sheet in store.read_fight_file(about.starter.encode())["fighters"]:
        Draft202012Validator(about.sheet).validate(sheet)
