import pytest

from tests.rulesets.champions.cast import HIT, MISS, dice_of, duel, faces, needed, skip_to, when
from tests.rulesets.helpers import events, of, refusal, rule, waiting

ARTIST = {"martial_arts": True}
RUNNER = {"str": 15, "running": 25}


def throughout(fight, line):
    """Everything from this line to segment 2, by when a slow blow has landed."""
    start = fight.script(line)[0].number
    skip_to(fight, 2, 2, "Clock")
    return list(fight.log(start))


@pytest.mark.parametrize(
    ("line", "ocv", "dcv", "dice"),
    [
        ("punch Bull", 0, 0, "4d6"),
        ("haymaker Bull", 0, -5, "6d6"),
        ("kick Bull", -2, -2, "6d6"),
        ("grab Bull then=squeeze", -1, -2, "4d6"),
        ("move-by Bull velocity=14", -2, -2, "4d6"),
        ("move-through Bull velocity=14", -2, -3, "8d6"),
        ("martial-punch Bull", 0, +2, "6d6"),
        ("martial-kick Bull", -2, +1, "8d6"),
        ("martial-throw Bull", 0, +1, "4d6"),
        ("martial-throw Bull velocity=14", +2, +1, "6d6"),
    ],
)
def test_the_chart_of_attacks_at_str_20(line, ocv, dcv, dice):
    fight = duel(ARTIST | {"running": 14})
    entries = throughout(fight, f"Ace: {line} | {HIT}")
    assert (needed(entries), of(fight, "Ace").current_dcv, dice_of(entries)) == (13 + ocv, 5 + dcv, dice)


@pytest.mark.parametrize(("line", "dcv"), [("dodge", 3), ("martial-dodge", 5), ("block", 0), ("martial-block", 2)])
def test_the_chart_of_defenses(line, dcv):
    fight = duel(ARTIST, {"powers": {"Ray": "4d6"}})
    fight.script(f"Ace: {line}")
    assert needed(fight.script(f"Bull: attack Ace | {MISS}")) == 9 - dcv


@pytest.mark.parametrize("line", ["punch Bull", "kick Bull", "block", "dodge", "throw Bull"])
def test_martial_maneuvers_take_martial_arts(line):
    assert refusal(duel(), f"Ace: martial-{line}") == "no-martial-arts"


@pytest.mark.parametrize(("line", "dice"), [("martial-punch", "8d6"), ("martial-kick", "10d6"), ("punch", "4d6")])
def test_martial_extra_adds_a_half_to_the_multiplier(line, dice):
    assert dice_of(duel(ARTIST | {"martial_extra": 1}).script(f"Ace: {line} Bull | {HIT}")) == dice


@pytest.mark.parametrize(
    ("line", "strength", "dice"),
    [
        ("punch", 12, "2d6"),
        ("punch", 13, "2½d6"),
        ("punch", 14, "2½d6"),
        ("punch", 40, "8d6"),
        ("martial-punch", 15, "4½d6"),
        ("martial-punch", 18, "5d6"),
        ("move-by", 15, "2½d6"),
    ],
)
def test_a_remainder_of_two_and_a_half_gives_a_half_die(line, strength, dice):
    assert dice_of(duel(ARTIST | {"str": strength}).script(f"Ace: {line} Bull | {HIT}")) == dice


@pytest.mark.parametrize(("line", "ocv"), [("haymaker", 0), ("kick", -2)])
def test_a_slow_blow_begun_in_segment_3_lands_at_the_end_of_4(line, ocv):
    fight = duel({"str": 60, "spd": 4})
    skip_to(fight, 2, 3, "Ace")
    fight.script(f"Ace: {line} Bull | {HIT} damage={faces(18, 2)}", "Clock: end")
    assert (when(fight), of(fight, "Bull").stun, of(fight, "Ace").end) == ((2, 4, "Clock"), 100, 38)
    fight.do("Clock: end")
    assert waiting(fight) == [("Bull", "abort")]
    assert needed([fight.do("Bull: pass")]) == 13 + ocv
    assert (when(fight), of(fight, "Bull").stun) == ((2, 5, "Clock"), 64)


def test_a_haymaker_lands_in_a_segment_where_nobody_has_a_phase():
    fight = duel(clock={"spd": 0})
    fight.script(f"Ace: haymaker Bull str=10 | {HIT} damage={faces(3)}", "Bull: end", defaults=False)
    assert (fight.state().segment, waiting(fight)) == (1, [("Bull", "abort")])
    fight.do("Bull: pass")
    assert of(fight, "Bull").stun == 91


def test_a_phase_in_the_segment_of_the_landing_is_lost():
    fight = duel({"spd": 12})
    fight.script(f"Ace: haymaker Bull | {MISS}", "Bull: end", "Clock: end")
    assert (when(fight), of(fight, "Ace").current_dcv) == ((2, 1, "Clock"), 0)


@pytest.mark.parametrize(
    "lines",
    [
        ["Bull: move to=2,0"],
        ["gm: leave Bull"],
        ["gm: set Ace +prone reason=x"],
        [f"Bull: punch Ace | {HIT} damage=5,5,5,5 knockback=6,6"],
        [f"Bull: punch Ace | {HIT} damage=2,2,2,2 knockback=2,2"],
        [f"Bull: grab Ace | {HIT}"],
        ["Bull: end", "Clock: end", f"Clock: attack Ace | {MISS}", "Ace: dodge"],
    ],
)
def test_what_spoils_a_slow_blow(lines):
    fight = duel(
        {"at": [0, 0], "con": 19}, {"at": [1, 0]}, clock={"powers": {"Ray": {"dice": 1, "range": 99}}}, knockback=True
    )
    fight.script(f"Ace: haymaker Bull | {HIT}", *lines)
    skip_to(fight, 2, 3, "Clock")
    assert not events(fight.log(), "checked", name="attack", by="Ace")


def test_tied_haymakers_both_land():
    fight = duel({"con": 5}, {"dex": 15, "con": 5}, knockback=True)
    dice = f"{HIT} damage={faces(6)} knockback=3,3"
    fight.script(f"Ace: haymaker Bull | {dice}", f"Bull: haymaker Ace | {dice}")
    skip_to(fight, 2, 2, "Clock")
    assert [(of(fight, name).stun, of(fight, name).conditions) for name in ("Ace", "Bull")] == [
        (82, ["stunned", "prone"])
    ] * 2


def test_move_through_adds_a_die_per_3_inches_and_the_runner_takes_half():
    fight = duel(RUNNER | {"pd": 2})
    entries = fight.script(f"Ace: move-through Bull velocity=25 | {HIT} damage={faces(11)}")
    assert (needed(entries), of(fight, "Bull").stun, of(fight, "Bull").body) == (13 - 5, 67, 19)
    assert (of(fight, "Ace").stun, of(fight, "Ace").body) == (100 - (16 - 2), 30 - (5 - 2))


def test_two_options_reproduce_the_printed_move_through():
    fight = duel(RUNNER, move_through_divisor=5, recoil="half-dice")
    fight.script(f"Ace: move-through Bull velocity=25 | {HIT} damage={faces(8)} recoil={faces(4, 5)}")
    assert (of(fight, "Bull").stun, of(fight, "Ace").stun, of(fight, "Ace").body) == (76, 80, 26)


@pytest.mark.parametrize(("surprise", "dcv"), [("in-combat", 2), ("out-of-combat", 0)])
def test_either_surprise_waives_the_move_through_penalty(surprise, dcv):
    assert needed(duel(RUNNER).script(f"Ace: move-through Bull surprise={surprise} | {MISS}")) == 16 - dcv


@pytest.mark.parametrize(("attack", "hurt"), [(HIT, True), (MISS, False)])
def test_move_through_ends_in_the_targets_hex_hit_or_miss(attack, hurt):
    fight = duel(RUNNER | {"at": [0, 0]}, {"at": [6, 8]})
    assert needed(fight.script(f"Ace: move-through Bull | {attack}")) == 13 - 2
    assert (of(fight, "Ace").at, of(fight, "Ace").stun < 100, of(fight, "Bull").stun < 100) == ([6, 8], hurt, hurt)


@pytest.mark.parametrize(("how", "end", "dice"), [("", [25, 0], 6), ("velocity=10", [10, 0], 3), ("to=4,5", [4, 5], 2)])
def test_move_by_runs_on_and_the_runner_takes_a_third(how, end, dice):
    fight = duel({"str": 10, "running": 25, "at": [0, 0]}, {"at": [4, 0]})
    fight.script(f"Ace: move-by Bull {how} | {HIT} damage={faces(dice, 4)}")
    assert (of(fight, "Ace").at, of(fight, "Bull").stun) == (end, 100 - 4 * dice)
    assert (of(fight, "Ace").stun, of(fight, "Ace").body) == (100 - 4 * dice // 3, 30 - dice // 3)


@pytest.mark.parametrize("charge", ["move-by", "move-through"])
def test_a_charge_takes_a_full_move(charge):
    fight = duel({"at": [0, 0]}, {"at": [6, 0]}, clock={"at": [7, 0]})
    lines = ["Bull", "Clock", "Bull velocity=7", "Bull velocity=5"]
    assert [refusal(fight, f"Ace: {charge} {line}") for line in lines] == [None, "too-far", "too-far", "too-slow"]
    fight.script("Ace: move to=1,0")
    assert refusal(fight, f"Ace: {charge} Bull") == "half-phase"


def test_moving_toward_away_and_to_a_place():
    fight = duel({"at": [0, 0]}, {"at": [3, 0]})
    lines = ["move", "move to=7,0", "move to=0,0", "move to=1,0,1", "move Bull to=1,0", "move fly=true", "move Ace"]
    codes = ["missing-target", "too-far", "no-move", "cannot-climb", "bad-option", "cannot-move", "missing-target"]
    assert [refusal(fight, f"Ace: {line}") for line in lines] == codes
    fight.script("Ace: move Bull", "Bull: move Ace away=true")
    assert (of(fight, "Ace").at, of(fight, "Bull").at, when(fight)[2]) == ([2, 0], [9, 0], "Clock")
    assert refusal(duel(), "Ace: move to=1,0") == "no-positions"


def test_a_flier_is_flying_until_running_again():
    fight = duel({"at": [0, 0], "flight": 10}, {"at": [3, 0]})
    fight.script("Ace: move to=0,3,4")
    assert (of(fight, "Ace").conditions, of(fight, "Ace").half_phases) == (["flying"], 1)
    fight.script("Ace: move to=0,3,2 fly=false")
    assert of(fight, "Ace").conditions == []


def test_prone_halves_dcv_until_half_a_phase_is_spent_to_stand():
    fight = duel()
    assert refusal(fight, "Ace: stand") == "not-prone"
    rule(fight, "Ace +prone")
    assert (of(fight, "Ace").current_dcv, refusal(fight, "Ace: move"), refusal(fight, "Ace: punch Bull")) == (
        3,
        "prone",
        None,
    )
    fight.script("Ace: stand")
    assert (of(fight, "Ace").current_dcv, of(fight, "Ace").half_phases) == (5, 1)


def grabbed(ace=None, bull=None):
    fight = duel(ace, bull)
    fight.script(f"Ace: grab Bull | {HIT}")
    return fight


def test_a_grabbed_fighter_can_only_escape_or_attack_the_grabber():
    fight = grabbed()
    assert (of(fight, "Bull").conditions, of(fight, "Bull").stun) == (["grabbed"], 100)
    lines = ["move", "dodge", "block", "punch Clock", "haymaker Ace", "grab Ace", "move-by Ace"]
    assert {refusal(fight, f"Bull: {line}") for line in lines} == {"grabbed"}
    assert refusal(fight, "Bull: punch Ace") is None


def test_a_grabber_squeezes_or_throws_with_no_attack_roll():
    fight = grabbed({"at": [0, 0]}, {"at": [1, 0]})
    skip_to(fight, 2, 6, "Ace")
    lines = ["squeeze Clock", "grab Bull", "throw Bull to=2,0", "escape", "squeeze Bull str=21"]
    assert [refusal(fight, f"Ace: {line}") for line in lines] == [
        "not-held",
        "already-held",
        "not-adjacent",
        "not-grabbed",
        "too-strong",
    ]
    fight.do(f"Ace: squeeze Bull | damage={faces(4)}")
    assert (of(fight, "Bull").stun, of(fight, "Bull").conditions, of(fight, "Ace").end) == (88, ["grabbed"], 46)
    skip_to(fight, 2, 12, "Ace")
    fight.do(f"Ace: throw Bull to=0,1 str=10 | damage={faces(2)}")
    assert (of(fight, "Bull").stun, of(fight, "Bull").conditions, of(fight, "Bull").at) == (82, ["prone"], [0, 1])


def test_a_grab_can_throw_at_once():
    fight = duel()
    fight.script(f"Ace: grab Bull then=throw | {HIT} damage={faces(4)}")
    assert (of(fight, "Bull").stun, of(fight, "Bull").conditions, of(fight, "Ace").end) == (88, ["prone"], 46)


@pytest.mark.parametrize(("own", "conditions"), [("3,3,3,3", []), ("5,5,5,1", ["grabbed"]), ("body:5", [])])
def test_the_victim_escapes_on_a_tie_in_body_or_better(own, conditions):
    fight = grabbed()
    fight.script(f"Bull: escape | strength={own} strength@Ace=5,5,6,1")
    assert (of(fight, "Bull").conditions, of(fight, "Bull").end, when(fight)[2]) == (conditions, 46, "Clock")


@pytest.mark.parametrize("line", ["Ace: release", "Ace: move", "gm: leave Ace", "gm: set Ace +stunned reason=x"])
def test_what_ends_a_grab(line):
    fight = grabbed()
    skip_to(fight, 2, 6, "Ace")
    fight.script(line)
    assert of(fight, "Bull").conditions == []


@pytest.mark.parametrize(
    ("line", "conditions"), [("Bull at=0,1", ["grabbed"]), ("Bull at=2,0", []), ("Ace at=3,0", [])]
)
def test_a_ruling_that_parts_the_two_ends_a_grab(line, conditions):
    fight = duel({"at": [0, 0]}, {"at": [1, 0]})
    fight.script(f"Ace: grab Bull | {HIT}")
    rule(fight, line)
    assert of(fight, "Bull").conditions == conditions


def test_knockback_in_a_tie_tears_the_victim_from_a_grab():
    fight = duel({"at": [0, 0]}, {"at": [1, 0]}, {"name": "Cat", "side": "a", "dex": 15, "at": [1, 1]}, knockback=True)
    fight.script(f"Ace: punch Bull | {HIT} damage={faces(4, 6)} knockback=2,2", f"Cat: grab Bull | {HIT}")
    assert (of(fight, "Bull").at, of(fight, "Bull").conditions) == ([5, 0], ["prone"])


def test_a_grab_set_by_the_gm_is_escaped_unopposed():
    fight = duel()
    assert refusal(fight, "Ace: release") == "not-held"
    rule(fight, "Ace +grabbed")
    fight.script("Ace: escape")
    assert of(fight, "Ace").conditions == []


def test_both_sides_of_an_escape_may_roll_at_the_table_in_any_order():
    fight = grabbed()
    rule(fight, "Ace, Bull dice=table")
    for line in ("Bull: escape", "Ace: dice | strength=3,3,3,1", "Bull: dice | strength=2,2,2,1"):
        assert of(fight, "Bull").conditions == ["grabbed"]
        fight.do(line)
    assert of(fight, "Bull").conditions == []


@pytest.mark.parametrize("charge", ["move-through", "move-by"])
def test_a_charge_is_checked_like_any_attack(charge):
    fight = duel()
    lines = ["Ace", "Bull str=21", "Bull ocv=1", "Bull concealment=10"]
    codes = [refusal(fight, f"Ace: {charge} {line}") for line in lines]
    assert codes == ["bad-target", "too-strong", "too-many-levels", "bad-option"]


@pytest.mark.parametrize(
    ("lines", "what"),
    [
        (["Bull: move to=2,0", "Clock: end", "Clock: end"], "finds-nobody"),
        (["Bull: end", "Clock: end", f"Clock: attack Ace | {MISS}", "Ace: dodge"], "called-off"),
    ],
)
def test_the_log_says_why_a_slow_blow_did_not_land(lines, what):
    fight = duel({"at": [0, 0]}, {"at": [1, 0]}, clock={"powers": {"Ray": {"dice": 1, "range": 99}}})
    assert events(fight.script("Ace: haymaker Bull", *lines), "happened", what=what, fighter="Ace")


def test_only_the_grabber_holds_a_captive():
    fight = duel()
    fight.script(f"Ace: grab Bull | {HIT}", "Bull: end")
    assert refusal(fight, "Clock: release") == "not-held"


def test_a_grabber_who_bleeds_to_death_lets_go():
    fight = duel()
    fight.script("gm: set Ace body=-29 reason=x", f"Ace: grab Bull | {HIT}", "Bull: end", "Clock: end")
    assert (of(fight, "Ace").conditions, of(fight, "Bull").conditions) == (["dead"], [])
