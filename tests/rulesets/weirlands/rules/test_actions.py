import pytest

from fightlog.engine.kit import BadInput
from tests.rulesets.helpers import of, refusal
from tests.rulesets.weirlands.cast import BOW, SWORD, do, duel, left

KIT = {"weapons": [SWORD, BOW], "items": ["rope"], "mount": {"speed": 10}, "powers": ["Fire"]}
FREE, MINOR, MOVE, STANDARD, FULL = "standard move minor", "standard move", "standard minor", "move minor", ""


@pytest.mark.parametrize(
    ("line", "remains"),
    [
        ("attack Bru", STANDARD),
        ("power Bru", STANDARD),
        ("withdraw", STANDARD),
        ("check", STANDARD),
        ("move", MOVE),
        ("check kind=movement", MOVE),
        ("fetch rope", MOVE),
        ("stow sword", MOVE),
        ("manipulate the winch", MOVE),
        ("mount", MOVE),
        ("draw bow", MINOR),
        ("interact the lever", MINOR),
        ("check kind=knowledge", MINOR),
        ("check kind=spot", MINOR),
        ("minor", MINOR),
        ("standard bar the door", STANDARD),
        ("full round", FULL),
        ("free wave", FREE),
        ("run", FULL),
        ("power Bru full=true", FULL),
        ("ritual rounds=3", FULL),
        ("talk Hold the door", FREE),
        ("drop sword", FREE),
        ("fall prone", FREE),
    ],
)
def test_each_action_has_its_cost(line, remains):
    fight = duel(KIT, {})
    fight.do(f"Ash: {line}")
    assert left(fight) == remains


@pytest.mark.parametrize(
    "lines",
    [("attack Bru", "move", "interact"), ("move", "move", "interact"), ("interact",) * 3, ("interact", "move", "move")],
)
def test_a_turn_holds_three_actions_which_devolve_downward(lines):
    fight = duel({}, {})
    do(fight, *(f"Ash: {line}" for line in lines))
    assert (left(fight), refusal(fight, "Ash: interact")) == ("", "no-action-left")
    fight.do("Ash: end")
    assert left(fight) == FREE


def test_nothing_devolves_upward():
    fight = duel({}, {})
    fight.do("Ash: attack Bru")
    assert refusal(fight, "Ash: attack Bru") == "no-action-left"
    fight.do("Ash: move")
    assert (left(fight), refusal(fight, "Ash: move")) == ("minor", "no-action-left")


def test_a_full_round_action_needs_all_three_slots_and_allows_free_actions():
    fight = duel({}, {})
    do(fight, "Ash: talk", "Ash: run", *["Ash: talk"] * 5, "Ash: drop", "Ash: prone", "Ash: end", "Bru: interact")
    assert refusal(fight, "Bru: run") == "no-action-left"


def test_items_go_from_place_to_place():
    fight = duel(KIT)
    steps = [
        ("drop", "drops the sword", []),
        ("draw", "draws the bow", ["bow"]),
        ("fetch item=rope", "fetches the rope from the pack", ["bow", "rope"]),
        ("pick up sw", "picks up the sword", ["sword", "bow", "rope"]),
        ("stow rope", "packs the rope", ["sword", "bow"]),
        ("stow bow", "puts away the bow", ["sword"]),
    ]
    for line, told, held in steps:
        assert fight.do(f"Ash: {line}").narration.startswith(f"Ash {told}.")
        assert of(fight, "Ash").in_hand == held
        fight.do("Ash: end")
    assert [refusal(fight, f"Ash: {line}") for line in ("draw sword", "draw rope", "pick up")] == ["not-there"] * 3


@pytest.mark.parametrize("line", ["draw", "draw sword"])
def test_the_first_weapon_may_be_drawn_once(line):
    fight = duel({})
    fight.do(f"Ash: {line}")
    assert (left(fight), of(fight, "Ash").in_hand, refusal(fight, f"Ash: {line}")) == (MINOR, ["sword"], "not-there")


def test_a_pack_that_the_sheet_does_not_list_may_hold_anything():
    fight = duel({}, KIT)
    assert fight.do("Ash: fetch torch").narration.startswith("Ash fetches the torch from the pack.")
    assert left(fight) == MOVE
    assert "the sword is in hand" in str(fight.refusal("Ash: fetch sword"))
    fight.do("Ash: end")
    assert refusal(fight, "Bru: fetch torch") == "unknown-name"


def test_a_dropped_weapon_cannot_be_used():
    fight = duel({}, {})
    fight.do("Ash: drop sword")
    assert refusal(fight, "Ash: attack Bru with=sword") == "not-in-hand"
    assert refusal(fight, "Ash: attack Bru | attack=10 damage=5") == "bad-dice"


def test_standing_is_a_move_and_being_prone_changes_no_number():
    fight = duel({}, {})
    assert refusal(fight, "Ash: stand") == "wrong-posture"
    do(fight, "Ash: prone", "Ash: attack Bru | attack=10 damage=1")
    assert (of(fight, "Ash").conditions, of(fight, "Ash").physical_defense, of(fight, "Bru").life) == (
        ["prone"],
        10,
        29,
    )
    fight.do("Ash: stand")
    assert (of(fight, "Ash").conditions, left(fight)) == ([], "minor")


def test_a_mount_is_directed_as_a_move_at_its_own_speed():
    fight = duel(KIT, {})
    assert refusal(fight, "Ash: ride") == "not-mounted"
    do(fight, "Ash: mount", "Ash: end")
    assert refusal(fight, "Bru: mount") == "no-mount"
    fight.do("Bru: end")
    assert [refusal(fight, f"Ash: {line}") for line in ("ride distance=11", "mount")] == ["too-far", "wrong-posture"]
    fight.do("Ash: direct mount distance=10")
    assert left(fight) == MOVE
    fight.do("Ash: dismount")
    assert (left(fight), of(fight, "Ash").conditions) == ("minor", [])


@pytest.mark.parametrize(
    ("options", "bonus"),
    [("", 1), ("kind=movement", 1), ("kind=spot", 2), ("kind=knowledge", 2), ("attribute=ppot", 3)],
)
def test_a_check_succeeds_when_it_meets_the_dc(options, bonus):
    for face, told in [(15 - bonus, "Ash succeeds"), (14 - bonus, "Ash fails")]:
        fight = duel({"papt": 1, "mapt": 2, "ppot": 3})
        assert told in fight.do(f"Ash: check dc=15 {options} | check={face}").narration


def test_a_check_may_be_opposed_or_left_to_the_gm():
    fight = duel({"ppot": 2}, {"ppot": 4, "mapt": 1})
    assert refusal(fight, "Ash: check Bru dc=3") == "bad-option"
    told = fight.do("Ash: check Bru attribute=ppot | check@Ash=12 check@Bru=10").narration
    assert "Bru gets the better of Ash, 14 to 14." in told
    assert "comes to 8" in do(fight, "Ash: end", "Bru: check kind=spot | check=7").narration


@pytest.mark.parametrize(("save", "bonus"), [("papt", 1), ("pdur", 2), ("mapt", 3), ("mdur", 4)])
def test_a_save_against_a_hazard_succeeds_when_it_meets_the_dc(save, bonus):
    scores = {"papt": 1, "pdur": 2, "mapt": 3, "mdur": 4, "armor": 9}
    fight = duel(scores, scores)
    fight.do(
        f"gm: hazard Ash, Bru dc=15 save={save} damage=2d6 | damage=3,4 save@Ash={15 - bonus} save@Bru={14 - bonus}"
    )
    assert (of(fight, "Ash").life, of(fight, "Bru").life) == (27, 23)


def test_a_hazard_may_spare_those_who_save_and_afflict_the_others():
    fight = duel({}, {}, {})
    fight.do("gm: hazard Bru, Cyr dc=10 damage=5 half=false condition=dazed | save@Bru=9 save@Cyr=10")
    assert [(of(fight, name).life, of(fight, name).conditions) for name in ("Bru", "Cyr")] == [
        (25, ["dazed"]),
        (30, []),
    ]
    do(fight, "Ash: end", "Cyr: end")
    assert of(fight, "Bru").conditions == []


def test_a_hazard_does_not_cut_short_the_gms_condition():
    fight = duel({}, {})
    do(fight, "gm: set Bru +slowed reason=x", "gm: hazard Bru dc=10 condition=slowed | save=1", "Ash: end", "Bru: end")
    assert of(fight, "Bru").conditions == ["slowed"]


def test_potential_makes_no_saves():
    assert refusal(duel({}), "gm: hazard Ash dc=10 save=ppot") == "bad-option"
    with pytest.raises(BadInput, match="ppot"):
        duel({"powers": [{"name": "Hail", "area": 1, "save": "ppot"}]})


def test_being_knocked_prone_throws_a_rider():
    fight = duel(KIT)
    do(fight, "Ash: mount", "gm: hazard Ash dc=10 condition=prone | save=1", "Ash: end", "Ash: end")
    assert of(fight, "Ash").conditions == ["prone"]
