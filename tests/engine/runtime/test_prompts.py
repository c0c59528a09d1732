import attrs
import fightlog_brawl
import jsonschema
import pytest

import fightlog
from fightlog import Command
from tests import cast
from tests.cast import refused


def waiting(seat):
    return [(prompt.fighter, prompt.name, prompt.answers, prompt.default) for prompt in seat.state().waiting]


def test_nothing_is_played_before_the_start_or_after_the_finish(store):
    fight = store.new_fight("f", ruleset="brawl", fighters=[cast.MARA, cast.TOBIN])
    assert "gm: start" in refused(fight, "Mara: end", "not-your-turn")
    fight.script("gm: start", "gm: finish", "gm: note still allowed")
    assert "over" in refused(fight, "Mara: end", "not-your-turn")
    refused(fight, "gm: start", "already-started")
    assert (fight.state().stage, fight.state().turn, fight.actions()) == ("finished", None, [])


def test_a_refusal_names_whose_turn_it_is(fight):
    assert "It is Mara's turn" in refused(fight, "Ox: swing Mara", "not-your-turn")


def test_a_prompt_shows_its_answers_to_its_owner(fight):
    assert waiting(fight) == [("Mara", "turn", ("swing", "end"), "end")]
    fight.do("Mara: swing Tobin")
    assert waiting(fight.seat("bob")) == [("Tobin", "defense", ("duck", "pass"), "pass")]
    assert waiting(fight.seat("alice")) == [("Tobin", "defense", (), "pass")]


def test_an_action_goes_on_in_another_store_handle_and_sees_a_ruling_made_meanwhile(address):
    with cast.opened(address) as store:
        cast.started(store).do("Mara: swing Tobin | attack=3,3 damage=4")
    with cast.opened(address) as store:
        store.fight("pub").do("gm: set Tobin guard=2 reason=cover")
    with cast.opened(address) as store:
        assert "goes wide, 8 against 9" in store.fight("pub").do("Tobin: pass").narration


def test_an_action_that_no_longer_matches_its_record_says_so_and_can_be_undone(tmp_path):
    with cast.opened(tmp_path / "s") as store:
        cast.started(store).do("Mara: swing Tobin")
    changed = attrs.evolve(fightlog_brawl.RULESET.rules, turns=lambda scene: [])
    with fightlog.open(tmp_path / "s", rulesets=[attrs.evolve(fightlog_brawl.RULESET, rules=changed)]) as store:
        assert "undo" in refused(store.fight("pub"), "Tobin: pass", "out-of-step")
        assert store.fight("pub").undo().number == 3


def test_only_those_who_could_answer_are_asked(fight):
    fight.do("gm: set Tobin +winded reason=x")
    assert cast.events(fight.do("Mara: swing Tobin"), "rolled")


def test_a_standing_answer_is_followed_until_it_is_withdrawn(fight):
    fight.seat("bob").do("Tobin: always duck")
    assert "Tobin ducks. (A standing answer.)" in fight.do("Mara: swing Tobin | attack=1,1").narration
    fight.script("Tobin: always ask", "Tobin: end", "Ox: end")
    fight.do("Mara: swing Tobin")
    assert waiting(fight)[0][:2] == ("Tobin", "defense")


def test_the_gm_passes_for_a_fighter(fight):
    fight.do("gm: pass Mara")
    assert fight.state().turn == "Tobin"


def test_a_command_pinned_to_a_closed_prompt_is_refused(fight):
    first = fight.state().waiting[0].id
    fight.script("Mara: end", "Tobin: end", "Ox: end")
    refused(fight, Command("Mara", "end", prompt=first), "prompt-closed")


def test_a_fighter_who_leaves_in_mid_action_is_not_waited_for(fight):
    fight.do("Mara: swing Tobin | attack=1,1")
    fight.do("gm: leave Tobin")
    assert (fight.state().turn, list(fight.state().fighters)) == ("Ox", ["Mara", "Ox"])


def test_when_nobody_can_act_the_clock_waits_for_the_gm(fight):
    fight.do("gm: damage Mara, Tobin, Ox amount=99")
    assert [prompt.fighter for prompt in fight.state().waiting] == [None]
    fight.do("gm: heal Ox 1")
    assert fight.state().turn == "Ox"


def test_an_offers_schema_admits_its_commands_and_no_others(fight):
    swing = fight.seat("alice").actions()[0]
    assert (swing.action, swing.targets) == ("swing", ("Tobin", "Ox"))
    validator = jsonschema.Draft202012Validator(swing.schema)
    validator.check_schema(swing.schema)
    good = {"who": "Mara", "action": "swing", "targets": ["Ox"]}
    assert validator.is_valid(good)
    assert fight.accepts(good)
    for change in ({"targets": ["Mara"]}, {"targets": []}, {"targets": ["Ox", "Tobin"]}, {"options": {"x": 1}}):
        assert not validator.is_valid(good | change)
        assert not fight.accepts(good | change)


class TestRulings:
    def test_damage_healing_and_a_correction_are_different_events(self, fight):
        lines = ["gm: damage Ox 5", "gm: heal Ox grit=9", "gm: set Ox grit=3 max_grit=20 reason=x"]
        assert [[event.TYPE for event in fight.do(line).events][1:] for line in lines] == [
            ["ruled", "damaged"],
            ["ruled", "healed"],
            ["ruled", "overruled"],
        ]
        assert [fight.state(number).fighters["Ox"].grit for number in (2, 3, 4)] == [9, 14, 3]
        assert fight.state().fighters["Ox"].max_grit == 20

    def test_set_changes_sheets_conditions_sides_and_players(self, fight):
        fight.do("gm: set Ox might=1 side=regulars player=cy +winded reason=x")
        ox = fight.state().fighters["Ox"]
        assert (ox.might, ox.side, ox.conditions) == (1, "regulars", ["winded"])
        assert fight.seat("cy").accepts("Ox: note mine now")
        fight.do("gm: set Ox -winded reason=x")
        assert fight.state().fighters["Ox"].conditions == []

    @pytest.mark.parametrize(
        ("line", "code", "advice"),
        [
            ("gm: set Ox grit=3", "needs-reason", "reason="),
            ("gm: set Ox girt=3 reason=x", "bad-option", "did you mean grit?"),
            ("gm: set Ox +windy reason=x", "bad-option", "did you mean winded?"),
            ("gm: set Ox might=9 reason=x", "bad-option", "0 to 5"),
            ("gm: set Ox at=1,1 reason=x", "bad-option", "no positions"),
            ("gm: damage Ox", "bad-option", "say how much"),
            ("gm: damage Ox amount=-1", "bad-option", "out of range"),
            ("gm: join ox side=x", "bad-option", "already is a fighter"),
            ("gm: rest days=1", "no-healing", "use 'heal'"),
        ],
    )
    def test_a_bad_ruling_is_refused(self, fight, line, code, advice):
        assert advice in refused(fight, line, code)

    def test_none_empties_an_optional_field(self, fight):
        fight.do("gm: set Mara dice=table reason=x")
        assert "dice is no longer set" in fight.do("gm: set Mara dice=none reason=x").narration

    def test_minions_join_numbered(self, fight):
        fight.do("gm: join Deck Hand side=sailors count=2 player=bob")
        assert fight.state().order[3:] == ["Deck Hand 1", "Deck Hand 2"]
        assert fight.seat("bob").accepts("Deck Hand 2: note hello")
