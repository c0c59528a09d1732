import pytest

from tests.rulesets.champions.cast import HIT, MISS, dice_of, duel, faces, needed, skip_to, three_dice, when
from tests.rulesets.helpers import events, of, refusal, rule, waiting

ARTIST = {"martial_arts": True}
RUNNER = {"str": 15, "running": 25}
CAT = {"name": "Cat", "side": "b", "dex": 6}
PUNCH = f"Ace: punch Bull | {HIT} damage={faces(4)}"


def test_the_target_is_asked_to_abort_before_the_roll_and_by_default_does_not():
    fight = duel()
    assert not events([fight.do(PUNCH)], "rolled")
    (prompt,) = fight.state().waiting
    assert (prompt.fighter, prompt.about, prompt.answers) == ("Bull", "Ace", ("dodge", "block", "pass"))
    fight.do("Bull: pass")
    assert (of(fight, "Bull").stun, when(fight)[2]) == (88, "Bull")


def test_an_abort_spends_the_next_phase_and_its_defense_lasts_through_it():
    fight = duel({"spd": 3})
    skip_to(fight, 2, 4, "Ace")
    assert needed(fight.script(f"Ace: punch Bull | {MISS}", "Bull: dodge")) == 13 - 3
    fight.script("Clock: end", "Clock: end")
    assert (when(fight), of(fight, "Bull").current_dcv) == ((2, 6, "Clock"), 6)
    skip_to(fight, 2, 12, "Bull")
    assert of(fight, "Bull").current_dcv == 3


def test_nobody_aborts_again_before_the_spent_phase_has_passed():
    fight = duel()
    skip_to(fight, 2, 4, "Clock")
    fight.script(f"Clock: punch Bull | {MISS}", "Bull: dodge")
    fight.do(f"Clock: punch Bull | {MISS}")
    fight.do("Ace: end")
    fight.do(f"Clock: punch Bull | {MISS}")
    assert when(fight) == (2, 7, "Clock")
    fight.do(f"Clock: punch Bull | {MISS}")
    assert waiting(fight) == [("Bull", "abort")]


@pytest.mark.parametrize(
    ("lines", "how", "may"),
    [
        (["Ace: end"], "", True),
        (["Ace: move", "Ace: end"], "", False),
        (["Ace: end", "gm: set Ace +stunned reason=x"], "", False),
        (["Ace: end", "gm: set Ace +grabbed reason=x"], "", False),
        (["Ace: end"], "surprise=in-combat", False),
        (["Ace: end"], "surprise=out-of-combat", False),
        (["Ace: move", "Ace: hold"], "", True),
    ],
)
def test_who_may_abort(lines, how, may):
    fight = duel()
    fight.script(*lines, f"Bull: punch Ace {how} | {MISS}", defaults=False)
    assert (waiting(fight) == [("Ace", "abort")]) == may


def test_a_holder_defends_with_the_held_phase_and_keeps_the_next():
    fight = duel()
    fight.script("Ace: hold", f"Bull: punch Ace | {MISS}", "Ace: dodge")
    assert (of(fight, "Ace").holding, of(fight, "Ace").aborted, of(fight, "Ace").current_dcv) == (False, False, 8)


def test_only_a_dodge_answers_a_ranged_attack():
    fight = duel({"powers": {"Ray": "4d6"}}, ARTIST)
    fight.do("Ace: attack Bull")
    assert fight.state().waiting[0].answers == ("dodge", "martial-dodge", "pass")
    assert refusal(fight, "Bull: block") == "ranged-attack"


@pytest.mark.parametrize("ruling", ["gm: leave Ace", "gm: leave Bull", "gm: set Ace +unconscious reason=x"])
def test_a_ruling_can_call_off_an_attack_that_waits(ruling):
    fight = duel()
    fight.do(PUNCH)
    entry = fight.do(ruling)
    assert ("comes to nothing" in entry.narration, events([entry], "damaged")) == (True, [])


@pytest.mark.parametrize(
    ("line", "total", "stun"),
    [("block", 9, 100), ("block", 10, 88), ("martial-block", 11, 100), ("martial-block Ace", 12, 88)],
)
def test_a_block_rolls_against_the_attackers_ocv_and_does_no_damage(line, total, stun):
    fight = duel(None, ARTIST)
    fight.script(PUNCH, f"Bull: {line} | block={three_dice(total)}")
    assert (of(fight, "Bull").stun, of(fight, "Ace").stun, of(fight, "Bull").end) == (stun, 100, 50)


def test_a_blocks_dice_may_be_called_attack():
    fight = duel()
    fight.script(PUNCH, "Bull: block | attack=3,3,2")
    assert [check.total for check in events(fight.log(), "checked")] == [8]


def test_each_further_block_is_at_minus_2_and_a_failure_ends_the_run():
    fight = duel(ARTIST, ARTIST)
    fight.script("Ace: block | block=3,3,3")
    entries = fight.script("Bull: martial-kick Ace")
    assert (needed(entries, "block"), events(entries, "checked")[0].total) == (11 + 5 - (3 - 2), 9)
    assert needed(fight.script("Clock: punch Ace | block=3,3,3"), "block") == 11 + 5 - 2
    assert needed(fight.script(f"Clock: punch Ace | block=5,4,4 {MISS}"), "block") == 11 + 5 - 4
    assert not events(fight.script(f"Clock: punch Ace | {MISS}"), "checked", name="block")


def test_a_block_is_no_use_against_surprise():
    fight = duel()
    fight.script("Ace: block")
    assert not events(fight.script("Bull: punch Ace surprise=in-combat"), "checked", name="block")


@pytest.mark.parametrize(("block", "first"), [("1,1,2", "Bull"), ("6,6,5", "Ace")])
def test_a_blocker_goes_first_if_both_next_act_in_the_same_segment(block, first):
    fight = duel()
    fight.script("Ace: hold", "Bull: block", f"Ace: punch Bull | block={block} {MISS}")
    skip_to(fight, 2, 5, "Clock")
    fight.do("Clock: end")
    assert waiting(fight) == [(first, "turn")]
    skip_to(fight, 2, 11, "Clock")
    fight.do("Clock: end")
    assert waiting(fight) == [("Ace", "turn")]


def test_aborting_to_a_martial_throw_stops_a_charge():
    fight = duel(RUNNER | {"at": [0, 0]}, ARTIST | {"at": [25, 0]}, knockback=True)
    fight.do("Ace: move-through Bull")
    lines = ["Clock", "Ace velocity=20", "Ace to=27,0"]
    assert [refusal(fight, f"Bull: martial-throw {line}") for line in lines] == [
        "bad-target",
        "bad-option",
        "not-adjacent",
    ]
    entry = fight.do(f"Bull: martial-throw Ace to=25,1 | {HIT} damage={faces(9, 6)}")
    assert needed([entry]) == 11 + 3 + 5 - (5 - 3)
    ace = of(fight, "Ace")
    assert (ace.stun, ace.conditions, ace.at, of(fight, "Bull").stun) == (46, ["prone"], [25, 1], 100)
    assert (events([entry], "rolled", name="knockback"), when(fight)[2]) == ([], "Clock")


def test_a_thrown_runner_lands_on_the_near_side_by_default():
    fight = duel(RUNNER | {"at": [0, 0]}, ARTIST | {"at": [10, 0]})
    fight.script("Ace: move-by Bull", f"Bull: martial-throw | {HIT}")
    assert of(fight, "Ace").at == [9, 0]


def test_a_missed_martial_throw_lets_the_charge_go_on():
    fight = duel(RUNNER, ARTIST)
    entries = fight.script(f"Ace: move-through Bull | {HIT} damage={faces(11)}", "Bull: martial-throw | attack=6,6,6")
    assert events(entries, "checked", name="attack", by="Ace")[0].needed == 11 + 5 - 5 - (3 + 1)
    assert of(fight, "Bull").stun == 67


def test_velocity_counts_only_when_aimed_at_the_thrower():
    fight = duel(RUNNER, ARTIST, CAT)
    fight.script(f"Ace: move-through Cat | {MISS}")
    assert refusal(fight, "Bull: martial-throw") == "missing-target"
    assert refusal(fight, "Bull: martial-throw Ace to=1,0") == "no-positions"
    entries = fight.script(f"Bull: martial-throw Ace | {HIT}")
    assert (needed(entries), dice_of(entries)) == (11 + 3 - 2, "4d6")


def test_a_throw_sees_the_dcv_of_a_tied_runners_maneuver():
    fight = duel(RUNNER, ARTIST | {"dex": 15})
    assert needed(fight.script("Ace: move-through Bull", f"Bull: martial-throw | {HIT}")) == 11 + 5 + 5 - 2


def test_a_ruling_that_stuns_the_target_closes_the_question():
    fight = duel()
    fight.do(PUNCH)
    fight.do("gm: set Bull +stunned reason=x")
    assert of(fight, "Bull").stun == 88


def test_a_stunned_blocker_blocks_nothing():
    fight = duel()
    fight.script("Ace: block")
    rule(fight, "Ace +stunned")
    assert not events(fight.script(f"Bull: punch Ace | {MISS}"), "checked", name="block")


@pytest.mark.parametrize("defense", ["block", "martial-throw | attack=1,1,2"])
def test_the_dice_of_an_abandoned_haymaker_do_not_serve_the_abort(defense):
    fight = duel({"martial_arts": True})
    fight.script(f"Ace: haymaker Bull | attack=1,1,1 damage={faces(6)}", "Bull: end", "Clock: end")
    entries = fight.script(f"Clock: punch Ace | {MISS}", f"Ace: {defense}")
    own = [roll for roll in events(entries, "rolled", by="Ace") if roll.name != "attack"]
    assert ([roll.source for roll in own], waiting(fight)) == (["engine"], [("Clock", "turn")])


def test_the_dice_of_an_abandoned_block_do_not_serve_a_later_haymaker():
    fight = duel()
    fight.script("Ace: block | attack=1,1,1", "Bull: end", "Clock: end", f"Clock: punch Ace | {MISS}", "Ace: dodge")
    skip_to(fight, 2, 12, "Ace")
    fight.script("Ace: haymaker Bull")
    skip_to(fight, 3, 2, "Clock")
    assert [roll.source for roll in events(fight.log(), "rolled", name="attack", by="Ace")] == ["engine"]


def test_a_failed_blocks_line_can_carry_the_attackers_dice():
    fight = duel()
    fight.script("Ace: punch Bull", f"Bull: block | attack=6,6,6 attack@Ace=1,1,2 damage={faces(4)}")
    assert (of(fight, "Bull").stun, events(fight.log(), "rolled", source="engine")) == (88, [])
