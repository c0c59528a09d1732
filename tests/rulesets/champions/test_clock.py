import pytest

from fightlog.testing import skirmish
from tests.rulesets.champions.cast import ACE, BULL, HIT, MISS, duel, faces, needed, skip_to, when
from tests.rulesets.helpers import events, of, refusal, rule, waiting

CHART = {
    1: "7",
    2: "6 12",
    3: "4 8 12",
    4: "3 6 9 12",
    5: "3 5 8 10 12",
    6: "2 4 6 8 10 12",
    7: "2 4 6 7 9 11 12",
    8: "2 3 5 6 8 9 11 12",
    9: "2 3 4 6 7 8 10 11 12",
    10: "2 3 4 5 6 8 9 10 11 12",
    11: "2 3 4 5 6 7 8 9 10 11 12",
    12: "1 2 3 4 5 6 7 8 9 10 11 12",
}
TIED = {"dex": 15}
CAT = {"name": "Cat", "side": "b", "dex": 6}


@pytest.mark.parametrize("spd", CHART)
def test_the_speed_chart(spd):
    fight, segments = skirmish("champions", ACE | {"spd": spd}), []
    fight.do("gm: start")
    while (state := fight.state()).round < 3:
        segments += [str(state.segment)] * (state.round == 2)
        fight.do("Ace: end")
    assert " ".join(segments) == CHART[spd]


def test_a_fight_opens_on_segment_12_with_the_higher_dex_first():
    fight = duel({"dex": 8})
    assert (when(fight), fight.state().order) == ((1, 12, "Bull"), ["Bull", "Ace", "Clock"])
    assert refusal(fight, "Ace: punch Bull") == "not-your-turn"
    fight.script("Bull: end", "Ace: end", "Clock: end")
    assert when(fight) == (2, 1, "Clock")


def test_tied_fighters_can_knock_each_other_out():
    fight = duel({"stun": 10}, TIED | {"stun": 10})
    assert waiting(fight) == [("Ace", "turn"), ("Bull", "turn")]
    fight.script(f"Bull: punch Ace | {HIT} damage={faces(4)}")
    assert (of(fight, "Ace").conditions, when(fight)) == (["unconscious"], (1, 12, "Ace"))
    assert refusal(fight, "Ace: recover") == "spoiled"
    fight.script(f"Ace: punch Bull | {HIT} damage={faces(4)}")
    assert (of(fight, "Bull").conditions, when(fight)) == (["unconscious"], (1, 12, "Clock"))


def test_tied_fighters_resolve_against_one_starting_state():
    fight = duel({"martial_arts": True}, TIED, CAT | {"con": 5})
    fight.script(f"Ace: martial-punch Cat | {HIT} damage={faces(6)}")
    assert of(fight, "Cat").conditions == ["stunned"]
    assert needed(fight.branch(name="ace").script(f"Bull: punch Ace | {MISS}")) == 11 + 5 - 5
    assert needed(fight.script(f"Bull: punch Cat | {MISS}")) == 11 + 5 - 2
    assert needed(fight.script(f"Clock: punch Ace | {MISS}")) == 11 + 0 - 7


def test_a_tied_dodge_and_a_tied_move_count_at_once():
    fight = duel({"at": [0, 0]}, TIED | {"at": [3, 0]})
    fight.script("Ace: move Bull", "Ace: dodge")
    assert needed(fight.script(f"Bull: punch Ace | {MISS}")) == 11 + 5 - 8


def test_a_tied_fighter_strikes_from_where_the_tie_began():
    fight = duel({"at": [0, 0]}, TIED | {"at": [1, 0]}, knockback=True)
    fight.script(f"Ace: punch Bull | {HIT} damage={faces(4, 6)} knockback=1,1 impact=1,1,1")
    assert of(fight, "Bull").at == [7, 0]
    assert needed(fight.branch(name="back").script(f"Bull: punch Ace | {MISS}")) == 11
    fight.script("Bull: move to=1,2")
    assert of(fight, "Bull").at == [7, 2]


def test_a_ruling_counts_at_once_in_a_tie():
    fight = duel(None, TIED)
    fight.script("gm: damage Bull stun=100")
    assert waiting(fight) == [("Ace", "turn")]
    assert needed(fight.script(f"Ace: punch Bull | {MISS}")) == 16


def test_being_stunned_in_a_tie_costs_a_haymaker_begun_in_it():
    fight = duel(None, TIED | {"con": 5})
    fight.script(f"Ace: punch Bull | {HIT} damage={faces(4)}", f"Bull: haymaker Ace | {HIT}")
    skip_to(fight, 2, 2, "Clock")
    assert of(fight, "Ace").stun == 100


def test_a_half_move_leaves_an_attack_and_an_attack_ends_the_phase():
    fight = duel({"running": 7})
    fight.script("Ace: move distance=4")
    assert (when(fight)[2], refusal(fight, "Ace: move distance=5"), refusal(fight, "Ace: recover")) == (
        "Ace",
        "too-far",
        "half-phase",
    )
    fight.script(f"Ace: punch Bull | {MISS}")
    assert when(fight)[2] == "Bull"


@pytest.mark.parametrize("lines", [["move distance=4"], ["move", "move"], ["recover"], ["dodge"]])
def test_what_uses_up_a_phase(lines):
    fight = duel()
    for line in lines:
        assert when(fight)[2] == "Ace"
        fight.do(f"Ace: {line}")
    assert when(fight)[2] == "Bull"


def test_a_script_ends_a_phase_after_a_half_move():
    fight = duel()
    fight.script("Ace: move", "Bull: dodge")
    assert when(fight)[2] == "Clock"


def test_a_held_phase_is_used_at_a_later_dex_or_segment():
    fight = duel()
    fight.script("Ace: hold")
    assert (when(fight)[2], of(fight, "Ace").holding, refusal(fight, "Ace: hold")) == ("Bull", True, "not-now")
    skip_to(fight, 2, 5, "Clock")
    fight.script("Ace: move", f"Ace: punch Bull | {HIT} damage={faces(4)}")
    assert (of(fight, "Bull").stun, when(fight), refusal(fight, "Ace: dodge")) == (
        88,
        (2, 5, "Clock"),
        "not-your-turn",
    )
    fight.do("Clock: end")
    assert when(fight) == (2, 6, "Ace")


def test_a_held_phase_is_lost_when_the_segment_of_the_next_one_begins():
    fight = duel()
    fight.script("Ace: end", "Bull: hold")
    skip_to(fight, 2, 6, "Ace")
    assert (of(fight, "Bull").holding, refusal(fight, "Bull: punch Ace")) == (False, "not-your-turn")


def test_a_holder_is_asked_before_the_segment_ends():
    fight = skirmish("champions", ACE, BULL)
    for line in ("gm: start", "Ace: hold", "Bull: end"):
        fight.do(line)
    assert (waiting(fight), fight.state().segment) == ([("Ace", "held")], 12)
    assert events(fight.branch(name="now").script(f"Ace: punch Bull | {MISS}"), "checked", name="attack")
    fight.do("Ace: wait")
    assert when(fight) == (2, 6, "Ace")


def test_the_last_to_act_is_not_asked_again_after_holding():
    fight = skirmish("champions", ACE)
    fight.script("gm: start", "Ace: hold", defaults=False)
    assert when(fight) == (2, 6, "Ace")


def test_being_stunned_costs_a_held_phase():
    fight = duel({"con": 5})
    fight.script("Ace: hold", f"Bull: punch Ace | {HIT} damage={faces(4)}")
    assert not of(fight, "Ace").holding
    rule(fight, "Ace -stunned")
    assert refusal(fight, "Ace: dodge") == "not-your-turn"


def test_a_maneuvers_dcv_lasts_until_its_owners_phase_not_the_start_of_the_segment():
    fight = duel()
    fight.script("Ace: end", "Bull: dodge")
    skip_to(fight, 2, 6, "Ace")
    assert needed(fight.script(f"Ace: punch Bull | {MISS}")) == 11 + 5 - (3 + 3)
    assert (when(fight), of(fight, "Bull").current_dcv) == ((2, 6, "Bull"), 3)


def test_the_recovery_after_segment_12_runs_once():
    fight = duel()
    fight.script("gm: damage Bull stun=50 end=40", f"Ace: haymaker Bull | {MISS}", "Bull: hold", "Clock: end")
    fight.undo(reason="once more")
    fight.script("Clock: end", "gm: join Late side=b spd=12", "gm: leave Late")
    skip_to(fight, 2, 12, "Clock")
    assert (of(fight, "Bull").stun, of(fight, "Bull").end) == (55, 15)
    fight.do("Clock: end")
    assert (of(fight, "Bull").stun, of(fight, "Bull").end) == (60, 20)


def test_the_recovery_after_segment_12_comes_even_if_nobody_has_a_phase_in_it():
    fight = skirmish("champions", ACE | {"spd": 1})
    fight.script("gm: damage Ace stun=50", "gm: start")
    assert (when(fight), of(fight, "Ace").stun) == ((2, 7, "Ace"), 55)


def test_newcomers_and_changes_of_dex_take_their_place_in_the_order():
    fight = duel()
    fight.script("gm: join Cat side=b dex=12")
    assert (fight.state().order, when(fight)[2]) == (["Ace", "Cat", "Bull", "Clock"], "Ace")
    rule(fight, "Bull dex=30")
    assert (fight.state().order, when(fight)[2]) == (["Bull", "Ace", "Cat", "Clock"], "Ace")
    fight.script("gm: leave Ace", "Bull: end")
    assert when(fight) == (1, 12, "Cat")


def test_a_grabber_stunned_in_a_tie_lets_go_when_it_ends():
    fight = duel({"con": 5}, TIED)
    fight.script(f"Ace: grab Bull | {HIT}", f"Bull: punch Ace | {HIT} damage={faces(4)}")
    assert (of(fight, "Ace").conditions, of(fight, "Bull").conditions) == (["stunned"], [])


def test_the_free_recovery_is_announced_and_gives_nothing_to_the_unhurt():
    entries = duel().script("Ace: end", "Bull: end", "Clock: end")
    assert (len(events(entries, "champions.turn-ended")), events(entries, "recovered")) == (1, [])


@pytest.mark.parametrize(("flight", "conditions"), [(6, []), (7, ["flying"])])
def test_a_fighter_flies_by_default_only_if_that_is_faster(flight, conditions):
    fight = duel({"flight": flight})
    fight.do("Ace: move")
    assert of(fight, "Ace").conditions == conditions


@pytest.mark.parametrize(("fly", "at"), [("false", [5, 0]), ("true", [3, 0, 4])])
def test_a_runner_stays_on_the_ground_below_a_flier(fly, at):
    fight = duel({"at": [0, 0], "flight": 6}, {"at": [6, 0, 8]})
    fight.do(f"Ace: move Bull distance=5 fly={fly}")
    assert of(fight, "Ace").at == at
