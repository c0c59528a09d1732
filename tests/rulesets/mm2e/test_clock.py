import pytest

from fightlog.testing import skirmish
from tests.rulesets.helpers import conditions, of, refusal, rule, waiting
from tests.rulesets.mm2e.cast import begin, checks, duel, next_round, now, scores, sheets


def test_initiative_adds_dexterity_and_improved_initiative():
    fight = skirmish("mm2e", *sheets({"dexterity": 15}, {"feats": "Improved Initiative 2"}, {"initiative": 5}))
    entry = fight.do("gm: start | initiative@A=10 initiative@B=3 initiative@C=8")
    assert fight.state().order == ["C", "A", "B"]
    assert [event.total for event in entry.events if event.TYPE == "d20.counted"] == [12, 11, 13]


def test_an_initiative_tie_goes_to_dexterity_and_then_to_a_roll():
    fight = skirmish("mm2e", *sheets({"dexterity": 10}, {"dexterity": 11}))
    fight.do("gm: start | initiative@A=10 initiative@B=10")
    assert fight.state().order == ["B", "A"]
    fight = skirmish("mm2e", *sheets())
    fight.do("gm: start | initiative@A=10 initiative@B=10 initiative@A=3 initiative@B=4")
    assert fight.state().order == ["B", "A"]


def test_all_are_flat_footed_until_they_first_act():
    fight = begin({"defense": 8}, {"defense": 8})
    assert (of(fight, "A").current_defense, of(fight, "B").current_defense) == (18, 14)
    fight.script("A: attack B | attack=14 toughness=10", "A: end")
    assert (now(fight), conditions(fight, "B")) == ((2, "A"), {"flat-footed"})
    fight.script("A: end")
    assert of(fight, "B").current_defense == 18


def test_a_newcomer_rolls_initiative_and_is_flat_footed():
    fight = duel()
    fight.do("gm: join C side=b | initiative=18")
    assert (fight.state().order, conditions(fight, "C")) == (["A", "C", "B"], {"flat-footed"})


def test_in_a_surprise_round_only_the_aware_act_and_once():
    fight = begin({}, {"surprised": True})
    fight.script("A: move")
    assert refusal(fight, "A: attack B") == "no-action-left"
    fight.script("A: end")
    assert (now(fight), conditions(fight, "B")) == ((2, "A"), {"flat-footed"})
    fight.script("A: move", "A: attack B | attack=2", "A: end")
    assert now(fight) == (2, "B")


def test_there_is_no_surprise_round_if_all_are_surprised():
    fight = skirmish("mm2e", *sheets({"surprised": True}))
    rule(fight, "B +surprised")
    fight.script("gm: start | initiative@A=9 initiative@B=2", "A: move", "A: move", "A: end")
    assert now(fight) == (1, "B")


@pytest.mark.parametrize(
    ("first", "second", "refused"),
    [
        ("move", "total-defense", None),
        ("total-defense", "move", None),
        ("move", "move", None),
        ("block", "total-defense", "no-action-left"),
        ("move", "move all_out=true", "no-action-left"),
        ("move all_out=true", "move", "no-action-left"),
    ],
)
def test_a_turn_is_a_standard_and_a_move_action(first, second, refused):
    fight = duel()
    fight.do(f"A: {first}")
    assert refusal(fight, f"A: {second}") == refused


def test_a_move_covers_the_speed():
    fight = duel({"at": [0, 0]}, {"at": [60, 0]})
    assert refusal(fight, "A: move to=[31, 0]") == "too-far"
    assert refusal(fight, "A: move to=[120, 0] all_out=true") is None
    assert refusal(fight, "A: move to=[121, 0] all_out=true") == "too-far"
    assert refusal(fight, "A: move") == "no-goal"
    assert refusal(fight, "A: move distance=5") == "has-positions"
    fight.do("A: move B")
    assert of(fight, "A").at == [30, 0]
    fight.do("A: move B")
    assert of(fight, "A").at == [55, 0]
    fight.do("A: end")
    assert refusal(fight, "B: move A") == "no-way"
    fight.do("B: move to=[78, 24]")
    assert of(fight, "B").at == [78, 24]


def test_without_positions_a_line_gives_the_distance():
    fight = duel({"speed": 40})
    assert [refusal(fight, f"A: move {how}") for how in ("distance=40", "distance=41", "to=[1, 1]")] == [
        None,
        "too-far",
        "no-positions",
    ]


def test_a_slanting_move_ends_in_reach():
    fight = duel({"at": [0, 0]}, {"at": [13, 17]})
    fight.do("A: move B")
    assert refusal(fight, "A: attack B") is None


def test_there_are_no_stances():
    fight = duel()
    assert refusal(fight, "A: aggressive-stance") == refusal(fight, "A: defensive-stance") == "unknown-action"


DAZE = "A: attack B | attack=15 toughness=10"


def test_a_daze_ends_just_before_the_same_count_next_round():
    fight = duel({}, {}, {})
    fight.script("A: end", "B: end", "C: attack B | attack=15 toughness=10", "C: end")
    assert (now(fight), conditions(fight, "B")) == ((2, "A"), {"dazed"})
    fight.script("A: end")
    assert (now(fight), conditions(fight, "B")) == ((2, "C"), set())


@pytest.mark.parametrize(
    "meanwhile",
    [
        ["A: end", "gm: leave A"],
        ["A: end", "C: attack A | attack=15 toughness=10"],
        ["A: end", "C: attack A | attack=15 toughness=1", "gm: set A +unconscious reason=test"],
        ["A: end", "gm: join D side=b | initiative=1"],
    ],
    ids=["leaves", "is dazed", "falls", "another joins"],
)
def test_a_daze_ends_on_time_whatever_becomes_of_its_cause(meanwhile):
    fight = duel({}, {}, {})
    fight.script(DAZE, *meanwhile)
    assert (now(fight), conditions(fight, "B")) == ((1, "C"), {"dazed"})
    next_round(fight)
    assert conditions(fight, "B") == set()


def test_a_daze_does_not_follow_a_cause_who_delays():
    fight = duel({}, {}, {})
    fight.script(DAZE, "A: end", "C: end", "A: delay")
    assert (now(fight), conditions(fight, "B")) == ((2, "B"), set())
    fight.script("B: end", "A: resume")
    assert (now(fight), fight.state().order) == ((2, "A"), ["B", "A", "C"])


def test_a_daze_does_not_follow_a_cause_who_readies():
    fight = duel({}, {}, {})
    fight.script(DAZE, "A: surge", "A: ready C", "C: attack A | attack=2", "A: fire | attack=2", "C: end")
    assert (now(fight), conditions(fight, "B"), fight.state().order) == ((2, "B"), set(), ["B", "C", "A"])


def test_a_readied_attack_cuts_in_and_can_foil_its_trigger():
    fight = duel()
    fight.script("A: ready B", "A: end")
    fight.do("B: attack A | attack=19")
    assert waiting(fight) == [("A", "readied")]
    fight.do("A: fire | attack=15 toughness=10")
    assert [each.by for each in checks(fight, "attack")] == ["A"]
    assert of(fight, "B").bruises == 1


def test_a_readied_attack_can_wait_for_a_move_and_lapses_at_the_next_turn():
    fight = duel({"at": [0, 0]}, {"at": [30, 0]})
    fight.script("A: ready B when=moves", "A: end")
    fight.do("B: charge A | attack=19")
    assert waiting(fight) == [("A", "readied")]
    fight.do("A: fire | attack=15 toughness=10")
    assert [each.by for each in checks(fight, "attack")] == ["A"]
    fight = duel()
    fight.script("A: ready B when=moves", "A: surge")
    assert refusal(fight, "A: ready B") == "cannot-wait"
    fight.script("A: end", "B: end", "A: end")
    fight.do("B: move")
    assert waiting(fight) == [("B", "turn")]


def test_a_readied_attack_can_set_off_another():
    fight = duel({}, {}, {})
    fight.script("A: ready B", "B: ready C", "B: end")
    before = fight.state()
    fight.do("C: attack A | attack=2")
    fight.do("B: fire | attack=3")
    assert waiting(fight) == [("A", "readied")]
    fight.do("A: fire | attack=4")
    assert [(each.by, each.total) for each in checks(fight, "attack")] == [("A", 4), ("B", 3), ("C", 2)]
    fight.undo(reason="test")
    assert (fight.state().fighters, waiting(fight)) == (before.fighters, [("C", "turn")])


def test_a_costume_change_is_a_full_action_without_the_dodge_bonus():
    fight = duel({"defense": 6})
    fight.do("A: costume-change")
    assert (refusal(fight, "A: move"), of(fight, "A").current_defense) == ("no-action-left", 13)
    next_round(fight)
    assert (conditions(fight, "A"), refusal(fight, "A: costume-change")) == ({"costumed"}, "already-costumed")


@pytest.mark.parametrize("quick", [{"feats": "Quick Change"}, {"quickness": True}])
def test_the_quick_change_costume_for_free(quick):
    fight = duel(quick)
    fight.script("A: costume-change", "A: move all_out=true")
    assert conditions(fight, "A") == {"costumed"}


def test_a_slow_costume_change_takes_ten_rounds():
    fight = duel({"defense": 6})
    fight.script("A: costume-change slowly=true", *["B: end"] * 8)
    assert (now(fight), conditions(fight, "A"), of(fight, "A").current_defense) == ((9, "B"), {"changing"}, 16)
    fight.script("B: end")
    assert (now(fight), conditions(fight, "A")) == ((10, "B"), {"costumed"})
    fight.script("B: move")
    assert refusal(fight, "B: costume-change slowly=true") == "already-acted"


def test_a_delayer_is_asked_while_the_next_fighter_is_still_flat_footed():
    fight = begin({}, {}, {"defense": 8})
    fight.script("A: delay")
    fight.do("B: end")
    assert waiting(fight) == [("A", "delay")]
    fight.script("A: resume", "A: attack C | attack=2")
    assert scores(fight, "attack") == (2, 14)
