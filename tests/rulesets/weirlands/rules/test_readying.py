import pytest

import fightlog
from tests.rulesets.helpers import of, refusal, waiting
from tests.rulesets.weirlands.cast import BOW, DAZE, MIRE, SWORD, do, duel, left, sheet, turns

READIED = [("Ash", "readied")]
MISS, HIT = "attack=1", "attack=20"
CASTER = {"powers": ["Water", {"name": "Light", "action": "minor"}]}


def readied(line, *sheets):
    fight = duel(*(sheets or [CASTER] * 4))
    do(fight, f"Ash: ready {line}", "Ash: end")
    return fight


@pytest.mark.parametrize(
    ("options", "remains"),
    [
        ("action=attack", "move minor"),
        ("action=move", "standard minor"),
        ("action=draw", "standard move"),
        ("action=run", ""),
        ("action=power", "move minor"),
        ("action=power with=Light", "standard move"),
        ("action=power full=true", ""),
        ("action=check cost=minor", "standard move"),
        ("action=minor", "standard move"),
        ("action=standard", "move minor"),
        ("action=full", ""),
        ("cost=full-round", ""),
        ("cost=move", "standard minor"),
        ("move", "standard minor"),
    ],
)
def test_readying_gives_up_the_action(options, remains):
    fight = duel(CASTER, {})
    fight.do(f"Ash: ready {options} trigger=attack")
    assert left(fight) == remains


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ("action=ritual trigger=attack", "cannot-ready"),
        ("action=dance trigger=attack", "cannot-ready"),
        ("action=talk trigger=attack", "cannot-ready"),
        ("action=attack cost=move trigger=attack", "cannot-ready"),
        ("action=move with=sword trigger=attack", "bad-option"),
        ("with=axe trigger=attack", "unknown-name"),
        ("Bru action=attack trigger=attack", "bad-target"),
        ("action=attack", "missing-option"),
        ("trigger=attack by=Ash", "bad-trigger"),
        ("trigger=attack by=Nobody", "unknown-name"),
        ("action=run trigger=attack", "no-action-left"),
    ],
)
def test_what_cannot_be_readied_is_refused(options, code):
    fight = duel({}, {})
    fight.do("Ash: interact")
    assert refusal(fight, f"Ash: ready {options}") == code


def test_a_readied_action_follows_its_trigger_and_cannot_cancel_it():
    fight = readied("action=attack trigger=attack by=Bru", {}, {"life": 1}, {})
    fight.do("Bru: attack Cyr | attack=10 damage=4")
    assert (waiting(fight), of(fight, "Cyr").life) == (READIED, 26)
    fight.do("Ash: attack Bru | attack=10 damage=4")
    assert (of(fight, "Bru").conditions, of(fight, "Ash").readied, fight.state().turn) == (["out"], [], "Cyr")


def test_a_readier_whom_the_trigger_fells_does_not_react():
    fight = readied("trigger=attack", {"life": 1}, {})
    fight.do("Bru: attack Ash | attack=10 damage=4")
    assert (waiting(fight), of(fight, "Ash").readied) == ([("Bru", "turn")], [])


@pytest.mark.parametrize(
    ("trigger", "line", "met"),
    [
        ("attack", "attack Cyr", True),
        ("attack", "power Cyr", True),
        ("attack", "power with=Light", False),
        ("attack", "move", False),
        ("power", "power with=Light", True),
        ("power", "attack Cyr", False),
        ("move", "run", True),
        ("move", "withdraw", True),
        ("run", "move", False),
        ("say", "talk", True),
        ("moves", "move", True),
        ("move", "stow", False),
        ("standard", "attack Cyr", True),
        ("standard", "run", False),
        ("full-round", "run", True),
        ("attacked on=ally", "attack Cyr", True),
        ("attack by=Bru", "attack Cyr", True),
        ("attack by=Dax", "attack Cyr", False),
        ("attack by=foe", "attack Cyr", True),
        ("attack by=ally", "attack Cyr", False),
        ("attack by=anyone", "attack Cyr", True),
        ("attack against=ally", "attack Cyr", True),
        ("attack against=ally", "attack Ash", False),
        ("attack against=ally", "attack Dax", False),
        ("attack against=Ash", "attack Ash", True),
        ("attack against=Ash", "attack Cyr", False),
        ('"an attack begins"', "attack Cyr", False),
    ],
)
def test_a_structured_trigger_watches_an_action_its_doer_and_its_target(trigger, line, met):
    fight = readied(f"trigger={trigger}")
    fight.do(f"Bru: {line} | {MISS}")
    assert (waiting(fight) == READIED) == met


def test_ones_own_action_is_no_trigger():
    fight = duel({}, {})
    do(fight, "Ash: ready trigger=move", "Ash: move")
    assert waiting(fight) == [("Ash", "turn")]


def test_the_reaction_is_the_action_that_was_readied():
    fight = readied("action=power trigger=move")
    fight.do("Bru: move")
    assert [refusal(fight, f"Ash: {line}") for line in ("attack Bru", "power Bru full=true")] == [
        "not-now",
        "not-readied",
    ]
    fight.do(f"Ash: power Bru points=2 | {HIT} damage=1,2")
    assert (of(fight, "Bru").life, of(fight, "Ash").power_points, left(fight)) == (27, 23, "standard minor")


def test_a_readied_slot_pays_for_any_action_that_fits():
    fight = readied("action=standard trigger=move")
    fight.do("Bru: move")
    assert [refusal(fight, f"Ash: {line}") for line in ("attack Bru", "move", "run")] == [None, None, "not-readied"]


def test_a_readied_move_slot_pays_for_more_than_moving():
    fight = readied("cost=move trigger=move")
    fight.do("Bru: move")
    assert [refusal(fight, f"Ash: {line}") for line in ("stow", "minor", "attack Bru")] == [None, None, "not-readied"]


def test_the_reaction_uses_the_power_that_was_readied():
    fight = readied("action=power with=Daze trigger=move", {"powers": ["Fire", DAZE]}, {}, {})
    assert of(fight, "Ash").readied == ["a standard action (power, Daze) for any move"]
    do(fight, "Bru: move", f"Ash: power Bru | {HIT}")
    assert (of(fight, "Bru").life, of(fight, "Bru").conditions) == (30, ["dazed"])


def test_readying_a_weapon_draws_it():
    fight = duel({"weapons": [SWORD, BOW]}, {})
    assert refusal(fight, "Ash: ready with=bow full=true trigger=move") == "not-in-hand"
    fight.do("Ash: ready with=bow trigger=move")
    assert (left(fight), of(fight, "Ash").in_hand) == ("move", ["sword", "bow"])
    fight.script("Bru: move", f"Ash: attack Bru range=10 | {HIT} damage=6")
    assert of(fight, "Bru").life == 24


@pytest.mark.parametrize("again", ["", "full=true"])
def test_a_full_round_power_can_be_readied(again):
    fight = readied("action=power full=true trigger=move")
    do(fight, "Bru: move", f"Ash: power Bru {again} points=4 | {HIT} damage=1,1,1,1")
    assert of(fight, "Bru").life == 26


@pytest.mark.parametrize(
    ("by", "order"), [("", ["Bru", "Ash", "Cyr", "Dax"]), ("by=Dax", ["Bru", "Cyr", "Dax", "Ash"])]
)
def test_the_gm_fires_a_trigger_in_free_text(by, order):
    fight = readied('trigger="the door opens"')
    assert of(fight, "Ash").readied == ["a standard action (attack) for “the door opens”"]
    assert [refusal(fight, f"gm: trigger {who}") for who in ("Cyr", "Ash, Cyr", "text=window")] == [
        "nothing-readied"
    ] * 3
    fight.do(f"gm: trigger text=door {by}")
    assert (waiting(fight), refusal(fight, "gm: trigger Ash")) == (READIED, "not-now")
    fight.do("Ash: attack Bru")
    turns(fight, 3)
    assert fight.state().order == order


def test_the_gm_may_fire_a_structured_trigger_by_name():
    fight = readied("trigger=attack")
    assert refusal(fight, "gm: trigger") == "nothing-readied"
    fight.do("gm: fire Ash")
    assert waiting(fight) == READIED


def test_the_readier_follows_the_trigger_from_the_next_round():
    fight = readied("trigger=move by=Cyr")
    do(fight, "Bru: end", "Cyr: move", "Ash: attack Bru")
    assert turns(fight, 6) == "1Cyr 1Dax 2Bru 2Cyr 2Ash 2Dax"


def test_a_readier_who_moves_up_gets_no_second_turn_at_once():
    fight = duel({}, {}, {})
    fight.script("Ash: end", "Bru: end", "Cyr: ready trigger=move", "Ash: move", "Cyr: attack Bru")
    assert turns(fight, 6) == "2Ash 2Bru 2Cyr 3Ash 3Cyr 3Bru"


def test_declining_keeps_the_action_and_the_place():
    fight = readied("trigger=move", {}, {})
    do(fight, "Bru: move", "Ash: pass", "Bru: move")
    assert waiting(fight) == READIED
    assert turns(fight, 3) == "1Bru 2Ash 2Bru"


def test_an_unmet_trigger_lapses_as_the_owners_turn_starts():
    fight = readied("trigger=attack", {}, {})
    assert len(of(fight, "Ash").readied) == 1
    assert "Ash's readied action is lost." in fight.do("Bru: end").narration
    assert (of(fight, "Ash").readied, fight.state().order, left(fight)) == ([], ["Ash", "Bru"], "standard move minor")


def test_a_dazed_fighter_takes_no_reaction():
    fight = readied("trigger=move", {}, {})
    do(fight, "gm: set Ash +dazed reason=x", "Bru: move from=Ash")
    assert waiting(fight) == [("Bru", "turn")]


def test_several_actions_may_wait_for_one_trigger():
    fight = duel({}, {})
    fight.script(
        "Ash: ready trigger=move", "Ash: ready action=move trigger=move", "Bru: move", "Ash: attack Bru", "Ash: move"
    )
    assert (of(fight, "Ash").readied, turns(fight, 3)) == ([], "1Bru 2Bru 2Ash")


def test_reactions_nest_survive_a_restart_and_undo_as_one_action(tmp_path):
    with fightlog.open(tmp_path / "store.db") as store:
        fight = store.new_fight(
            "f", ruleset="weirlands", fighters=[sheet(name) for name in ("Ash", "Bru", "Cyr", "Dax")]
        )
        fight.script(
            "gm: start | initiative@Ash=20 initiative@Bru=15 initiative@Cyr=10 initiative@Dax=5",
            "Ash: ready trigger=attack by=Dax",
            "Bru: ready trigger=attack by=Ash",
            "Cyr: ready trigger=attack by=Dax",
            "Cyr: end",
        )
        before = fight.state()
        do(fight, "Dax: attack Cyr | attack=10 damage=1", "Ash: attack Dax | attack=10 damage=2")
    with fightlog.open(tmp_path / "store.db") as store:
        fight = store.fight("f")
        assert waiting(fight) == [("Bru", "readied")]
        do(fight, "Bru: attack Ash | attack=10 damage=3", "Cyr: attack Bru | attack=10 damage=4")
        assert [each.life for each in fight.state().fighters.values()] == [27, 26, 29, 28]
        fight.do("Dax: end")
        assert fight.state().order == ["Dax", "Ash", "Bru", "Cyr"]
        fight.undo()
        fight.undo(reason="a test")
        after = fight.state()
        assert (after.fighters, after.turn, after.order, left(fight)) == (
            before.fighters,
            "Dax",
            before.order,
            "standard move minor",
        )
        assert fight.audit().ok


@pytest.mark.parametrize("action", ["attack", "power"])
def test_dice_left_over_from_one_reaction_do_not_serve_the_next(action):
    fight = duel(CASTER, {"dice": "table"}, {})
    fight.script(f"Ash: ready {action} trigger=move", "Bru: ready trigger=attack", "Bru: end")
    do(fight, "Cyr: move", f"Ash: {action} Bru | {MISS} damage=8", f"Bru: attack Ash | {HIT}")
    assert waiting(fight) == [("Bru", "damage")]


def test_a_readied_move_provokes_and_an_opportunity_attack_triggers():
    fight = duel({}, {}, {})
    fight.script("Ash: ready action=move trigger=talk", "Bru: end", "Cyr: ready trigger=attack against=ally")
    do(fight, "Cyr: talk", "Ash: move from=Bru", f"Bru: attack Ash | {MISS}")
    assert waiting(fight) == [("Cyr", "readied")]
    assert "Ash moves." in fight.do("Cyr: attack Bru").narration


def test_a_delayer_resumes_between_turns_and_keeps_the_new_place():
    fight = duel({}, {}, {})
    do(fight, "Ash: delay", f"Bru: attack Cyr | {MISS}")
    assert (fight.state().delaying, refusal(fight, "Ash: resume")) == (["Ash"], "not-your-turn")
    do(fight, "Bru: end", "Ash: resume")
    assert (left(fight), turns(fight, 5)) == ("standard move minor", "1Ash 1Cyr 2Bru 2Ash 2Cyr")


def test_a_delayer_gets_in_before_the_next_fighters_readied_action_lapses():
    fight = duel({}, {}, {})
    fight.script("Ash: end", "Bru: end", "Cyr: ready trigger=attack", "Ash: delay")
    do(fight, "Bru: end", "Ash: resume", f"Ash: attack Cyr | {MISS}")
    assert waiting(fight) == [("Cyr", "readied")]


def test_a_delayer_is_asked_before_the_next_fighter_burns():
    fight = duel({}, {}, {})
    do(fight, "gm: set Cyr +burning reason=x", "Ash: delay", "Bru: end")
    assert (waiting(fight), of(fight, "Cyr").life) == ([("Ash", "delay")], 30)


def test_delaying_needs_a_turn_with_nothing_spent():
    fight = duel({}, {})
    fight.do("Ash: talk")
    assert refusal(fight, "Ash: delay") is None
    fight.do("Ash: interact")
    assert refusal(fight, "Ash: delay") == "already-acted"


def test_a_turn_is_delayed_only_once():
    fight = duel({}, {}, {})
    do(fight, "Ash: delay", "Bru: end", "Ash: resume")
    assert refusal(fight, "Ash: delay") == "already-delayed"


def test_a_turn_that_ends_by_leaving_lets_a_delayer_in():
    fight = duel({}, {}, {})
    do(fight, "Ash: delay", "gm: leave Bru", "Ash: resume")
    assert turns(fight, 3) == "1Ash 1Cyr 2Ash"


def test_a_delayed_turn_is_lost_at_the_next_regular_one():
    fight = duel({}, {})
    fight.do("Ash: delay")
    assert turns(fight, 3) == "1Bru 2Ash 2Bru"


def test_competing_delayers_go_in_their_former_order():
    fight = duel({}, {}, {}, {})
    do(fight, "Ash: delay", "Bru: delay", "Cyr: end")
    assert (waiting(fight), refusal(fight, "Bru: resume")) == ([("Ash", "delay")], "not-your-turn")
    do(fight, "Ash: resume", "Ash: end", "Bru: resume")
    assert fight.state().order == ["Cyr", "Ash", "Bru", "Dax"]


@pytest.mark.parametrize(
    ("lines", "order"),
    [
        (["Ash: end"], "1Cyr 2Ash 2Bru 2Cyr"),
        (["Ash: ready action=move trigger=talk", "Cyr: talk", "Ash: move"], "1Cyr 2Bru 2Cyr 2Ash"),
        (["Ash: end", "Cyr: end", "Ash: delay"], "2Bru 2Cyr 3Ash 3Bru"),
        (["gm: set Ash +dazed reason=x"], "1Cyr 2Bru 2Cyr 3Bru"),
        (["gm: damage Ash amount=30"], "1Cyr 2Bru 2Cyr 3Bru"),
        (["gm: leave Ash"], "1Cyr 2Bru 2Cyr 3Bru"),
        (["gm: join Eve side=heroes | initiative=17"], "1Ash 1Eve 1Cyr 2Ash 2Eve 2Bru"),
    ],
)
def test_a_daze_costs_one_turn_whatever_its_cause_does(lines, order):
    fight = duel({"powers": [DAZE]}, {}, {})
    fight.script(f"Ash: power Bru | {HIT}", *lines)
    assert turns(fight, len(order.split())) == order


@pytest.mark.parametrize(
    "lines", [["Bru: delay", "Cyr: end", "Bru: resume"], ["Bru: ready trigger=talk", "Cyr: talk", "Bru: attack Cyr"]]
)
def test_an_effect_ends_on_time_when_its_owner_delays_or_readies(lines):
    fight = duel(CASTER, {}, {})
    fight.script(f"Ash: power Bru | {HIT} damage=1", *lines)
    assert of(fight, "Bru").conditions == ["slowed"]
    turns(fight, 1)
    assert (fight.state().turn, of(fight, "Bru").conditions) == ("Ash", [])


@pytest.mark.parametrize(
    ("first", "second"), [("Mire", "Water"), ("Water rounds=3", "Water"), ("Water rounds=3", "Mire")]
)
def test_a_shorter_effect_does_not_cut_short_a_longer_one(first, second):
    swift = [{"name": "Water", "action": "move"}, {**MIRE, "action": "move"}]
    fight = duel({"hit_dice": 2, "powers": swift}, {})
    do(fight, *(f"Ash: power Bru with={power} | {HIT}" for power in (first, second)), "Ash: end", "Bru: end")
    assert of(fight, "Bru").conditions == ["slowed"]
    if first != "Mire":
        turns(fight, 2)
        assert of(fight, "Bru").conditions == ["slowed"]


def test_maintaining_does_not_cut_short_a_longer_effect():
    fight = duel({"hit_dice": 4, "powers": ["Water", {**MIRE, "action": "move"}]}, {})
    do(fight, f"Ash: power Bru with=Mire | {HIT}", f"Ash: power Bru rounds=4 | {HIT}", "Ash: end", "Bru: end")
    fight.do("Ash: maintain")
    assert (turns(fight, 4), of(fight, "Bru").conditions) == ("2Ash 2Bru 3Ash 3Bru", ["slowed"])


def test_a_readied_daze_costs_the_trigger_its_next_turn():
    fight = readied("action=power trigger=move", {"powers": [DAZE]}, {}, {})
    do(fight, "Bru: move", f"Ash: power Bru | {HIT}")
    assert turns(fight, 4) == "1Cyr 2Ash 2Cyr 3Bru"


@pytest.mark.parametrize("ruling", ["set Bru +dazed reason=x", "damage Bru amount=30", "leave Bru"])
def test_a_maintained_effect_ends_at_the_place_of_an_owner_who_cannot_act(ruling):
    fight = duel({}, {"powers": [MIRE]}, {})
    fight.script("Ash: end", f"Bru: power Cyr | {HIT}", f"gm: {ruling}", "Cyr: end")
    assert (fight.state().turn, of(fight, "Cyr").conditions) == ("Ash", ["slowed"])
    fight.do("Ash: end")
    assert of(fight, "Cyr").conditions == []


@pytest.mark.parametrize(
    ("lines", "conditions"),
    [
        (["Ash: resume", "Ash: maintain", "Ash: end"], ["slowed"]),
        (["Ash: resume", "Ash: end"], []),
        (["Ash: pass"], []),
    ],
)
def test_a_maintained_effect_waits_for_a_delayed_turn(lines, conditions):
    fight = duel({"powers": [MIRE]}, {})
    do(fight, f"Ash: power Bru | {HIT}", "Ash: end", "Bru: end", "Ash: delay", "Bru: end")
    assert of(fight, "Bru").conditions == ["slowed"]
    do(fight, *lines)
    assert (of(fight, "Bru").conditions, len(of(fight, "Ash").maintaining)) == (conditions, len(conditions))


@pytest.mark.parametrize(("target", "met"), [("Cyr", True), ("Dax", False)])
def test_a_move_is_aimed_at_the_fighter_it_heads_for(target, met):
    fight = duel({}, {}, {}, {})
    do(fight, "Ash: ready trigger=move against=ally", "Ash: end", f"Bru: move {target}")
    assert (waiting(fight)[:1] == READIED) == met


def test_a_readied_action_is_taken_only_once_though_two_things_set_it_off():
    fight = duel({}, {}, {})
    fight.script("Ash: ready trigger=attack by=Bru", "Bru: end", "Cyr: ready trigger=attack")
    do(fight, "gm: trigger Ash, Cyr", f"Ash: attack Bru | {MISS}", f"Cyr: attack Bru | {MISS}")
    assert waiting(fight) == [("Cyr", "turn")]
