import pytest

from tests.rulesets.champions.cast import MISS, duel, needed, when
from tests.rulesets.helpers import of, refusal, rule


def test_a_maximum_set_along_with_its_characteristic_stands():
    fight = duel({"con": 10, "end": None})
    rule(fight, "Ace con=30 max_end=20")
    assert of(fight, "Ace").max_end == 20


def test_figured_stun_and_death_follow_max_body():
    fight = duel(None, {"str": 10, "con": 10, "body": 10, "stun": None})
    rule(fight, "Bull body=-8 max_body=9")
    assert (of(fight, "Bull").max_stun, list(of(fight, "Bull").conditions)) == (19, ["dying"])
    rule(fight, "Bull max_body=8")
    assert list(of(fight, "Bull").conditions) == ["dead"]
    rule(fight, "Bull max_body=9")
    assert list(of(fight, "Bull").conditions) == ["dying"]


def test_initiative_stands_for_dex_in_the_order_only():
    fight = duel()
    rule(fight, "Clock initiative=10")
    assert fight.state().order == ["Ace", "Clock", "Bull"]
    assert [of(fight, name).initiative for name in ("Ace", "Clock")] == [15, 10]
    fight.do("Ace: end")
    assert (when(fight), of(fight, "Clock").ocv) == ((1, 12, "Clock"), 0)


@pytest.mark.parametrize(
    ("lines", "ruling", "half_phases", "holding", "up"),
    [
        ([], "half_phases=1", 1, False, "Ace"),
        ([], "half_phases=3", 2, False, "Ace"),
        ([], "half_phases=-1", 0, False, "Bull"),
        ([], "holding=true", 2, True, "Bull"),
        ([], "holding=false", 2, False, "Ace"),
        (["Ace: move"], "holding=true", 1, True, "Bull"),
        (["Ace: end"], "half_phases=1", 1, True, "Bull"),
        (["Ace: end"], "holding=true", 2, True, "Bull"),
        (["Ace: hold"], "holding=false", 0, False, "Bull"),
        (["Ace: hold"], "half_phases=0", 0, False, "Bull"),
    ],
)
def test_the_gm_gives_and_takes_phases(lines, ruling, half_phases, holding, up):
    fight = duel()
    for line in lines:
        fight.do(line)
    rule(fight, f"Ace {ruling}")
    ace = of(fight, "Ace")
    assert (ace.half_phases, ace.holding, when(fight)[2]) == (half_phases, holding, up)
    assert fight.accepts("Ace: punch Bull") == (half_phases > 0)
    assert fight.audit().ok


def test_a_phase_given_to_a_fighter_ends_a_slow_blow():
    fight = duel()
    fight.do("Ace: haymaker Bull")
    assert "comes to nothing" not in rule(fight, "Ace half_phases=0")[0].narration
    assert "comes to nothing" in rule(fight, "Ace half_phases=2")[0].narration


def test_the_gm_spends_or_returns_the_next_phase():
    fight = duel()
    rule(fight, "Bull aborted=true")
    rule(fight, "Clock aborted=true")
    rule(fight, "Clock aborted=false")
    fight.do("Ace: end")
    assert when(fight) == (1, 12, "Clock")


def test_figured_values_that_the_gm_sets_count_in_the_next_roll():
    fight = duel()
    rule(fight, "Ace ocv=-2")
    rule(fight, "Bull dcv=-4")
    assert refusal(fight, "gm: set Bull current_dcv=1 reason=test") == "bad-option"
    assert needed(fight.script(f"Ace: punch Bull | {MISS}")) == 11 - 2 + 4


@pytest.mark.parametrize(("stun", "conditions"), [(0, ["unconscious"]), (1, [])])
def test_a_ruling_wakes_a_fighter_only_above_0_stun(stun, conditions):
    fight = duel()
    rule(fight, "Bull stun=-5")
    rule(fight, f"Bull stun={stun}")
    assert of(fight, "Bull").conditions == conditions
