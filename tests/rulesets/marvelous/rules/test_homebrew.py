import pytest

from fightlog.testing import skirmish
from tests.rulesets.helpers import check, conditions, events, of, waiting
from tests.rulesets.marvelous.cast import RANKS, duel, latest, lineup, lost, next_round, played, refused

HEX = {"name": "Hex", "attack": 1, "harm": 6, "range": 3}


@pytest.mark.parametrize(("die", "outcome"), [(11, "white"), (12, "green")])
def test_the_gm_calls_for_a_feat(die, outcome):
    assert latest(played(f"gm: check B with=psyche against=6 | check={die}")).outcome == outcome


def test_a_called_resistance_check_has_its_usual_result():
    assert conditions(played("gm: check B with=stun | stun=8"), "B") == {"stunned"}


def test_an_ability_only_hits_or_misses_and_its_harm_meets_armor():
    for die, damage in [(5, 0), (6, 4), (20, 4)]:
        fight = played(f"A: use B | attack={die}", a={"abilities": [HEX]}, b={"body_armor": 2})
        assert (lost(fight), refused(fight, "A: punch B")) == (damage, "no-action")


@pytest.mark.parametrize(("action", "codes"), [("free", [None, None]), ("full", ["no-action", "too-far"])])
def test_an_ability_may_be_free_or_take_the_round(action, codes):
    fight = played("A: use B | attack=1", a={"abilities": [{**HEX, "action": action}]})
    assert [refused(fight, line) for line in ("A: punch B", "A: move distance=1")] == codes


@pytest.mark.parametrize("state", ["dodging", "stunned", "unconscious"])
def test_effects_count_every_turn_lost_ones_too(state):
    fight = played(f"gm: set B +{state} reason=x", "gm: apply B effect=bleeding damage=2 turns=2")
    next_round(fight, 3)
    assert (lost(fight), "bleeding" in conditions(fight, "B")) == (4, False)


def test_the_name_of_an_effect_gives_its_element():
    fight = played("gm: apply B effect=on-fire harm=4 turns=1", "A: end", b={"powers": {"Resistance to Fire": 3}})
    assert lost(fight) == 1


@pytest.mark.parametrize(
    ("group", "lines"), [("move", ["move distance=1", "leap"]), ("attack", ["grapple B", "use B"])]
)
def test_an_effect_forbids_moving_or_attacking(group, lines):
    fight = played(f"gm: apply A effect=stuck cannot={group}", a={"abilities": [HEX]})
    assert {refused(fight, f"A: {line}") for line in (*lines, "charge B")} == {"forbidden-by-effect"}


def test_an_effect_on_endurance_reaches_feats_and_maximum_health():
    fight = played("gm: apply B effect=hale add.endurance=2 add.strength=1", "gm: check B with=endurance | check=2")
    assert (latest(fight).total, of(fight, "B").max_health, conditions(fight, "B")) == (2 + 7, 22 + 3, {"hale"})
    fight.do("gm: lift B effect=hale")
    assert (of(fight, "B").max_health, of(fight, "B").max_endurance, conditions(fight, "B")) == (22, 5, set())


def test_a_bonus_to_initiative_helps_only_its_bearer():
    fight = lineup({}, {"team": "t"}, {"team": "t"})
    fight.script("gm: apply B effect=quick bonus.initiative=1", "gm: apply C effect=quicker bonus.initiative=3")
    fight.do("gm: start | initiative@A=1 initiative@B=5")
    assert [each.total for each in events(fight, "happened", what="initiative-total")] == [1 + 4, 5 + 4 + 1, 5 + 4 + 3]


def test_numbered_copies_can_share_initiative():
    fighters = [{**RANKS, "name": "A", "side": "a"}, {**RANKS, "name": "Thug", "side": "b", "count": 3}]
    fight = skirmish("marvelous", *fighters, options={"group_initiative": True})
    fight.do("gm: start")
    assert len(events(fight, "rolled")) == 2


def test_a_turn_ends_by_itself_only_with_no_action_and_no_movement_left():
    fight = played("A: punch B | attack=1", options={"auto_end": True})
    assert waiting(fight) == [("A", "turn")]
    fight.do("A: move distance=1")
    assert waiting(fight) == [("B", "turn")]


def test_always_end_waits_for_the_last_action():
    fight = played("A: always end", "gm: set A actions=2 reason=x", "A: punch B | attack=1")
    assert waiting(fight) == [("A", "turn")]
    fight.script("A: punch B | attack=1")
    assert waiting(fight) == [("B", "turn")]


def test_with_standing_answers_an_action_takes_one_line():
    """Twenty actions, and four lines to set up."""
    fight = duel({"body_armor": 10}, {"body_armor": 10}, options={"auto_end": True})
    lines = [f"{name}: always {answer}" for name in "AB" for answer in ("pass", "end")]
    for line in lines:
        fight.do(line)
    for _ in range(20):
        ((name, prompt),) = waiting(fight)
        assert prompt == "turn"
        fight.do(f"{name}: punch {'B' if name == 'A' else 'A'}")
    assert fight.state().round == 11


def test_a_dodge_does_not_hinder_one_who_is_held_fast():
    fight = played("B: dodge", "A: grapple B | attack=20", "B: escape | escape=2")
    assert check(fight, "escape").total == 2 + 5
