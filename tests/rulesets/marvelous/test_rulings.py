import pytest

from tests.rulesets.helpers import check, conditions, of, waiting
from tests.rulesets.marvelous.cast import HEALTH, duel, latest, lineup, lost, next_round, played, refused, shifts


@pytest.mark.parametrize(
    ("ruling", "order"),
    [
        ("C initiative=15", "CAB"),
        ("C initiative=14", "ACB"),
        ("C initiative=14 intuition=5", "CAB"),
        ("C initiative=10", "ABC"),
        ("A initiative=11", "ABC"),
        ("A initiative=10", "BAC"),
        ("A initiative=-1", "BCA"),
        ("A initiative=0", "BCA"),
    ],
)
def test_a_ruling_on_initiative_reorders_the_round(ruling, order):
    """The totals are 14, 11 and 8."""
    fight = duel({}, {}, {})
    fight.do(f"gm: set {ruling} reason=x")
    fight.script()
    assert (fight.state().order, waiting(fight)) == (list(order), [(order[0], "turn")])
    next_round(fight)
    assert fight.state().order == ["A", "B", "C"]


def test_a_ruling_on_initiative_gives_no_second_turn_and_places_a_newcomer():
    fight = played("A: end", "gm: join N side=x fighting=1 agility=1 strength=1 endurance=1")
    fight.do("gm: set A initiative=-1 reason=x")
    assert fight.state().order == ["B", "A", "N"]
    fight.script("gm: set N initiative=12 reason=x", "B: end")
    assert (fight.state().order, waiting(fight)) == (["N", "B", "A"], [("N", "turn")])
    fight.do("N: end")
    assert fight.state().round == 2


def test_initiative_set_before_the_start_is_rolled_over():
    fight = lineup()
    fight.script("gm: set B initiative=30 reason=x", "gm: start | initiative@A=2 initiative@B=1")
    assert fight.state().order == ["A", "B"]


def test_a_hidden_fighters_initiative_is_sealed():
    fight = duel({}, {"hidden": True})
    seen = [event for entry in fight.seat("A").log() for event in entry.events if event.TYPE == "marvelous.ranked"]
    assert [event.totals for event in seen] == [(("A", 14),)]


def test_endurance_is_set_by_name_or_number_and_its_maximum_apart():
    fight = played("gm: set B endurance=Good reason=x")
    assert (of(fight, "B").endurance, of(fight, "B").max_endurance) == (4, 5)
    assert (of(fight, "B").max_health, conditions(fight, "B")) == (HEALTH, {"impaired"})
    fight.do("gm: set B max_endurance=Good reason=x")
    assert (of(fight, "B").max_health, conditions(fight, "B")) == (HEALTH - 1, set())


def test_pools_may_be_set_below_zero_but_a_rank_stops_at_nil():
    fight = duel({}, {}, {})
    fight.script("gm: set A karma=-2 reason=x", "gm: set B health=-3 reason=x", "gm: set C endurance=-1 reason=x")
    assert (of(fight, "B").health, conditions(fight, "B")) == (-3, {"unconscious"})
    assert conditions(fight, "C") == {"dead", "unconscious"}
    assert refused(fight, "A: punch B karma=1") == "no-karma"
    assert refused(fight, "gm: set A strength=-1 reason=x") == "bad-option"


def test_a_ruling_on_actions_gives_and_takes_them():
    fight = played("gm: set A actions=2 action_shift=-1 reason=x", "A: punch B | attack=1", "A: punch B | attack=1")
    assert (shifts(latest(fight)), refused(fight, "A: punch B")) == ({"extra-actions-won": -1}, "no-action")
    fight.do("gm: set A actions_used=1 reason=x")
    assert refused(fight, "A: punch B") is None


@pytest.mark.parametrize(("ruling", "damage"), [("A strength=7", 8), ("B body_armor=2", 4), ("A weapons=Sword", 6)])
def test_a_blow_follows_a_ruling_made_while_it_is_in_the_air(ruling, damage):
    fight = played(a={"weapons": ["Club"]})
    for line in ["A: attack B | attack=7", f"gm: set {ruling} reason=x", "B: pass"]:
        fight.do(line)
    assert lost(fight) == damage


@pytest.mark.parametrize("ruling", ["+unconscious", "+dying", "+dead"])
def test_one_who_is_ruled_out_cold_drops_every_stance_and_hold(ruling):
    fight = played("gm: set A actions=2 reason=x", "A: grapple B | attack=20", "A: block | block=20")
    assert (conditions(fight, "A"), conditions(fight, "B")) == ({"blocking"}, {"full-hold"})
    fight.do(f"gm: set A {ruling} reason=x")
    assert ("blocking" in conditions(fight, "A"), conditions(fight, "B")) == (False, set())


def test_endurance_below_zero_counts_as_nil():
    fight = played("gm: set B endurance=-2 reason=x", "gm: set B -dead -unconscious reason=x")
    fight.script("A: punch B | attack=13 slam=20")
    assert check(fight, "slam").total == 20


@pytest.mark.parametrize(("speed", "shift"), [(-3, {}), (1, {}), (4, {"target-speed": -1}), (5, {"target-speed": -2})])
def test_a_ruling_on_speed_makes_a_target_harder_to_hit(speed, shift):
    fight = played(f"gm: set B speed={speed} reason=x", "A: punch B | attack=1")
    assert (of(fight, "B").speed, shifts(latest(fight))) == (speed, shift)


@pytest.mark.parametrize(("speed", "shift"), [(-3, {}), (2, {"run-up": 2})])
def test_a_ruling_on_speed_is_a_charges_run_up(speed, shift):
    fight = played(f"gm: set A speed={speed} reason=x", "A: charge B distance=0 | attack=1")
    assert shifts(latest(fight)) == shift
