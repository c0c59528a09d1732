import pytest

import fightlog
from fightlog.testing import skirmish
from tests.rulesets.helpers import check, conditions, of, refusal, rule, waiting
from tests.rulesets.mm2e.cast import BIND, PIN, checks, duel, next_round, scores, sheets


def holding(*given, line=PIN, **options):
    """Round 2, with A up and holding B."""
    fight = duel(*given, **options)
    fight.script(line)
    next_round(fight)
    return fight


def lifter(reach="ranged", **sheet):
    return {"powers": ["Blast 2", {"name": "Lift", "effect": "move object", "rank": 4, "range": reach}], **sheet}


LIFT = "A: grapple B with=Lift | attack=19 grapple@A=7 grapple@B=10"


def test_the_grapple_bonus_sums_attack_strength_size_and_powers():
    powers = "Super-Strength 4, Elongation 8, Additional Limbs 16"
    sheet = {"attack": 9, "melee_attack": 1, "strength": 14, "dexterity": 30, "size": "large", "powers": powers}
    assert of(duel(sheet), "A").grapple == 1 + 2 + 4 + 4 + 8 + 16


@pytest.mark.parametrize(
    ("feat", "dexterity", "bonus"),
    [("Grapple Finesse", 20, 5), ("Grappling Finesse", 20, 5), ("Grapple Finesse", 10, 2)],
)
def test_grapple_finesse_may_use_dexterity(feat, dexterity, bonus):
    assert of(duel({"strength": 14, "dexterity": dexterity, "feats": feat}), "A").grapple == bonus


@pytest.mark.parametrize(("face", "left"), [(9, set()), (11, {"pinned"}), (14, {"pinned"}), (15, {"bound"})])
def test_a_win_pins_and_a_win_by_5_binds(face, left):
    fight = duel()
    fight.script(f"A: grapple B | attack=10 grapple@A={face} grapple@B=10")
    assert (conditions(fight, "B"), of(fight, "B").held_by, refusal(fight, "A: block")) == (
        left,
        ["A"] * len(left),
        "no-action-left",
    )


def test_a_grapple_must_hit_first_and_a_critical_adds_5():
    fight = duel()
    fight.script("A: grapple B | attack=9", "A: surge")
    assert checks(fight, "grapple") == []
    fight.do("A: grapple B | attack=20 grapple@A=6 grapple@B=10")
    assert (scores(fight, "grapple"), waiting(fight)) == ((11, 10), [("A", "turn")])


@pytest.mark.parametrize(("sheet", "total"), [({"attack": 3, "reflex": 2}, 13), ({"attack": 3, "reflex": 4}, 14)])
def test_the_target_resists_with_grapple_or_reflex(sheet, total):
    fight = duel({}, sheet)
    fight.script(PIN)
    assert scores(fight, "grapple") == (11, total)


@pytest.mark.parametrize(
    ("attack", "dice", "left"),
    [
        (1, "grapple@A=9 grapple@B=10", {"pinned"}),
        (-1, "grapple@A=11 grapple@B=10", set()),
        (0, "grapple@A=10 grapple@B=10 grapple@A=12 grapple@B=2", {"bound"}),
    ],
)
def test_a_tie_goes_to_the_higher_bonus_and_then_to_a_reroll(attack, dice, left):
    fight = duel({"attack": attack})
    fight.script(f"A: grapple B | attack=15 {dice}")
    assert conditions(fight, "B") == left


@pytest.mark.parametrize(("face", "left"), [(11, {"bound"}), (2, {"pinned"})])
def test_a_second_win_binds_and_a_loss_leaves_the_pin(face, left):
    fight = holding({"attack": 2, "defense": 2}, {"attack": 2})
    assert refusal(fight, "A: grapple B all_out_attack=1") == "trade-off-no-roll"
    fight.script(f"A: grapple B | grapple@A={face} grapple@B=10", "A: surge")
    assert (conditions(fight, "B"), len(checks(fight, "attack"))) == (left, 1)
    assert refusal(fight, "A: grapple B") == ("already-held" if "bound" in left else None)


def test_the_pinned_lose_dodge_and_4_defense_and_may_attack_but_not_move():
    fight = holding({}, {"defense": 8})
    fight.do("A: end")
    assert of(fight, "B").current_defense == 10
    assert [refusal(fight, f"B: {line}") for line in ("attack A", "move", "charge A")] == [None, "held", "held"]


def test_the_bound_are_helpless_but_may_escape_or_use_the_mind():
    mind = {"Jolt": {"effect": "stun", "rank": 2, "range": "perception"}, "Blast": 2}
    fight = holding({}, {"defense": 8, "size": "small", "powers": mind}, line=BIND)
    fight.do("A: end")
    assert of(fight, "B").current_defense == 6
    assert {
        refusal(fight, f"B: {line}")
        for line in ("attack A", "attack A with=Blast", "grapple A", "block", "total-defense")
    } == {"bound"}
    assert refusal(fight, "B: escape") is refusal(fight, "B: attack A with=Jolt") is None


@pytest.mark.parametrize(
    ("how", "total"), [("", 6), ("with=Blast range=5", 6), ("with=Blast range=6", 2), ("with=Blast", 2)]
)
def test_others_adjacent_to_the_bound_get_4_and_a_coup_de_grace(how, total):
    fight = holding({}, {}, {"powers": "Blast 2"}, line=BIND)
    assert refusal(fight, "A: coup-de-grace B") == "not-helpless"
    fight.script("A: end", "B: end")
    assert refusal(fight, "C: coup-de-grace B") is None
    fight.script(f"C: attack B {how} | attack=2")
    assert scores(fight, "attack") == (total, 5)


@pytest.mark.parametrize(("finesse", "defense", "save"), [("", 14, 12), (", Grapple Finesse", 18, 15)])
def test_a_grappler_loses_dodge_and_defensive_roll_against_outsiders_only(finesse, defense, save):
    fight = holding({"defense": 8, "toughness": 3, "feats": f"Defensive Roll 3{finesse}"}, {}, {})
    fight.script("A: end", "B: attack A | attack=19 toughness=12", "C: attack A | attack=19 toughness=12")
    assert [each.needed for each in checks(fight, "attack")[1:]] == [18, defense]
    assert [each.total for each in checks(fight, "toughness")] == [15, save]


@pytest.mark.parametrize(
    ("sheet", "refused"),
    [({}, "hands-full"), ({"feats": "Improved Grapple"}, None), ({"powers": "Additional Limbs 1"}, None)],
)
def test_a_hold_is_free_to_maintain_but_takes_both_hands(sheet, refused):
    fight = holding(sheet, {}, {})
    assert of(fight, "A").holding == ["B"]
    assert {refusal(fight, f"A: {line}") for line in ("attack C", "trip C", "disarm C", "block")} == {refused}


def test_a_power_that_needs_no_hands_works_during_a_hold():
    fight = holding({"powers": ["Blast 2", {"name": "Gun", "effect": "blast", "rank": 2, "weapon": True}]}, {}, {})
    assert (refusal(fight, "A: attack C with=Blast"), refusal(fight, "A: attack C with=Gun")) == (None, "hands-full")


@pytest.mark.parametrize(
    ("sizes", "room"),
    [
        (["medium", "medium"], 1),
        (["huge", "tiny"], 1),
        (["small"] * 3, 2),
        (["tiny"] * 5, 4),
        (["small", "tiny", "tiny", "tiny"], 3),
        (["small", "medium"], 1),
    ],
)
def test_capacity_doubles_for_each_size_that_the_foes_are_smaller(sizes, room):
    fight = skirmish("mm2e", *sheets({"attack": 40}, *({"size": size} for size in sizes)))
    rule(fight, f"{', '.join('BCDEF'[: len(sizes)])} +dazed")
    fight.script("gm: start")
    for name in "BCDE"[:room]:
        fight.script(f"A: grapple {name} | attack=10", "A: end")
    assert (len(of(fight, "A").holding), refusal(fight, f"A: grapple {'BCDEF'[room]}")) == (room, "grip-full")


def test_a_refusal_does_not_tell_a_hidden_foes_size():
    fight = holding({}, {}, {"hidden": True})
    fight.script("A: grapple C | attack=19")
    assert (of(fight, "A").holding, len(checks(fight, "grapple"))) == (["B"], 1)


def test_a_held_foe_is_attacked_without_a_roll_or_a_trade_off():
    fight = holding({"attack": 2, "strength": 14}, {"attack": 4})
    assert refusal(fight, "A: attack B power_attack=1") == "trade-off-no-roll"
    fight.script("A: attack B | attack=20 toughness=16")
    assert (len(checks(fight, "attack")), scores(fight, "toughness"), of(fight, "B").bruises) == (1, (16, 17), 1)


def test_in_the_round_of_the_grab_that_attack_takes_a_surge():
    fight = duel()
    fight.script(PIN)
    assert refusal(fight, "A: attack B") == "no-action-left"
    fight.do("A: surge")
    assert refusal(fight, "A: attack B") is None
    fight = duel({}, {"feats": "Grappling Block"})
    fight.script(
        "A: end", "B: block", "A: attack B | attack=10 block=11", "B: grapple | grapple@B=11 grapple@A=10", "A: end"
    )
    assert refusal(fight, "B: attack A") == "just-grappled"


def test_move_object_grapples_with_ranged_attack_plus_rank():
    fight = duel(lifter(attack=1, ranged_attack=3, strength=30, size="large", at=[0, 0]), {"at": [50, 0]})
    fight.script(LIFT)
    assert (scores(fight, "attack"), scores(fight, "grapple")) == ((19 + 3 - 1 - 2, 10), (14, 10))


def test_move_object_at_perception_range_doubles_its_rank_and_needs_no_attack():
    fight = duel(lifter("perception", attack=3))
    fight.script(LIFT)
    assert (checks(fight, "attack"), scores(fight, "grapple")) == ([], (15, 10))


def test_a_foe_held_by_move_object_still_takes_an_attack_roll():
    fight = holding(lifter(attack=2), {"defense": 4, "reflex": 2}, {}, line=LIFT)
    assert [refusal(fight, f"A: {line}") for line in ("attack C", "grapple C with=Lift", "grapple B with=unarmed")] == [
        None,
        "grip-full",
        "already-held",
    ]
    fight.script("A: attack B with=Blast power_attack=2 | attack=20 toughness=20")
    assert (scores(fight, "attack"), check(fight, "toughness").needed) == ((20, 8), 24)


def test_move_object_does_not_drag_and_throws_as_a_move_action():
    fight = holding(lifter(at=[0, 0]), {"at": [20, 0]}, line=LIFT)
    fight.script("A: move to=[-10, 0]")
    assert (checks(fight, "drag"), of(fight, "B").at, conditions(fight, "B")) == ([], [20, 0], {"pinned"})
    next_round(fight)
    fight.script("A: grapple B | grapple@A=2 grapple@B=10", "A: throw B")
    assert (scores(fight, "grapple"), of(fight, "B").at) == ((6, 10), [30, 0])


@pytest.mark.parametrize(
    ("sheet", "total"),
    [
        ({"attack": 2}, 12),
        ({"attack": 2, "dexterity": 16}, 13),
        ({"attack": 2, "skills": {"Escape": 7}}, 17),
        ({"attack": 2, "skills": "Escape Artist 1"}, 12),
    ],
)
def test_escape_uses_the_best_of_grapple_escape_artist_and_dexterity(sheet, total):
    fight = holding({"attack": 4, "reflex": 9}, sheet)
    fight.script("A: end", "B: escape | grapple@B=10 grapple@A=10")
    assert (scores(fight, "escape"), conditions(fight, "B")) == ((total, 14), set() if total > 14 else {"pinned"})


def test_escape_is_a_move_action_and_success_moves_for_free():
    fight = holding({"at": [0, 0]}, {"at": [5, 0]}, line=BIND)
    assert refusal(fight, "A: escape") == "not-held"
    fight.script("A: end")
    assert (refusal(fight, "B: escape to=[36, 0]"), refusal(fight, "B: escape to=[9, 0] distance=4")) == (
        "too-far",
        "bad-option",
    )
    fight.script("B: escape to=[35, 0] | escape@B=9 escape@A=10")
    assert of(fight, "B").at == [5, 0]
    fight.script("B: escape distance=30 | escape@B=11 escape@A=10")
    assert (of(fight, "B").at, conditions(fight, "B"), refusal(fight, "B: move A")) == (
        [35, 0],
        set(),
        "no-action-left",
    )


def test_improved_pin_is_minus_4_on_escape_but_not_on_concentration():
    fight = holding({"feats": "Improved Pin"}, {"skills": "Escape Artist 6, Concentration 5", "powers": "Teleport 1"})
    fight.script("A: end", "B: escape | grapple@B=10 grapple@A=13", "B: escape with=Teleport | concentration=15")
    assert (scores(fight, "escape"), scores(fight, "concentration"), conditions(fight, "B")) == (
        (12, 13),
        (20, 20),
        set(),
    )


def test_escape_by_a_power_is_concentration_dc_20_and_the_powers_own_action():
    fight = holding({"at": [0, 0]}, {"at": [5, 0], "wisdom": 14, "powers": "Teleport 2, Insubstantial 1, Blast 1"})
    fight.script("A: end", "B: escape with=Insubstantial | concentration=17")
    lines = ("with=Insubstantial", "with=Blast", "with=Teleport to=[206, 0]")
    assert [refusal(fight, f"B: escape {line}") for line in lines] == ["once-a-round", "wrong-power", "too-far"]
    fight.script("B: escape with=Teleport to=[205, 0] | concentration=18", "B: total-defense")
    assert (checks(fight, "escape"), of(fight, "B").at, refusal(fight, "B: move A")) == ([], [205, 0], "no-action-left")


def test_each_of_two_holds_must_be_escaped():
    fight = holding({}, {}, {"side": "a"})
    fight.script(
        "A: end", "B: end", PIN.replace("A", "C"), "C: end", "A: end", "B: escape C | grapple@B=15 grapple@C=2"
    )
    assert (of(fight, "B").held_by, conditions(fight, "B"), refusal(fight, "B: escape C")) == (
        ["A"],
        {"pinned"},
        "not-held",
    )


@pytest.mark.parametrize(("face", "x"), [(9, 0), (11, -30)])
def test_dragging_takes_an_opposed_check_of_plain_strength(face, x):
    fight = holding({"at": [0, 0], "powers": "Super-Strength 3"}, {"at": [5, 0]})
    fight.script(f"A: move to=[-30, 0] | strength@A={face} strength@B=10")
    assert (scores(fight, "drag"), of(fight, "A").at, of(fight, "B").at) == ((face, 10), [x, 0], [x + 5, 0])
    assert conditions(fight, "B") == {"pinned"}


@pytest.mark.parametrize(("weight", "feet"), [(50, 30), (51, 20), (100, 20), (101, 15), (150, 15), (151, 5), (750, 5)])
def test_the_load_slows_a_drag(weight, feet):
    fight = holding({"at": [0, 0], "strength": 13}, {"at": [5, 0], "weight": weight})
    fight.script("A: move to=[0, 30] | strength@A=20 strength@B=1")
    assert of(fight, "A").at == [0, feet]


def test_a_foe_who_is_too_heavy_cannot_be_dragged():
    assert refusal(holding({}, {"weight": 501}), "A: move") == "too-heavy"
    fight = holding({}, {"weight": 501, "hidden": True})
    assert "too heavy" in fight.do("A: move").narration


def test_release_is_free():
    fight = holding()
    fight.script("A: release", "A: move all_out=true")
    assert (conditions(fight, "B"), refusal(fight, "A: release B")) == (set(), "not-holding")


@pytest.mark.parametrize(
    "line",
    [
        "gm: hazard A rank=0 | toughness=10",
        "gm: hazard A rank=0 effect=stun | fortitude=5",
        "gm: set A +unconscious reason=test",
        "gm: set A +bound reason=test",
        "gm: set A at=[50, 0] reason=test",
        "gm: set B -pinned reason=test",
        "gm: leave A",
    ],
)
def test_a_hold_that_cannot_be_maintained_ends(line):
    fight = holding({"at": [0, 0]}, {"at": [5, 0]}, {"at": [9, 9]})
    fight.script(line)
    assert (conditions(fight, "B"), of(fight, "B").held_by) == (set(), [])


def test_a_bruise_does_not_end_a_hold_but_the_foes_leaving_does():
    fight = holding({}, {}, {})
    fight.script("gm: hazard A rank=0 | toughness=11")
    assert of(fight, "A").holding == ["B"]
    fight.script("gm: leave B")
    assert of(fight, "A").holding == []


def test_a_throw_right_after_the_grab_costs_a_move_and_then_a_standard_one():
    fight = duel()
    assert refusal(fight, "A: throw B") == "not-holding"
    fight.script(PIN, "A: throw B")
    assert (conditions(fight, "B"), checks(fight, "toughness"), refusal(fight, "A: move")) == (
        set(),
        [],
        "no-action-left",
    )
    fight = holding()
    fight.script("A: throw")
    assert (refusal(fight, "A: block"), refusal(fight, "A: move")) == ("no-action-left", None)


@pytest.mark.parametrize(
    ("sheet", "how", "at"),
    [
        ({"strength": 14}, "", [5, 0]),
        ({"strength": 15}, "", [10, 0]),
        ({"strength": 19}, "", [10, 0]),
        ({"strength": 20}, "", [15, 0]),
        ({"strength": 20, "powers": "Super-Strength 2"}, "", [45, 0]),
        ({"strength": 20}, "distance=7", [12, 0]),
        ({"strength": 20}, "to=[5, 100]", [5, 10]),
    ],
)
def test_a_heavy_load_flies_5_feet_doubled_for_each_5_strength(sheet, how, at):
    fight = holding({**sheet, "at": [0, 0]}, {"at": [5, 0], "impervious": 20})
    fight.script(f"A: throw B {how}")
    assert (of(fight, "B").at, conditions(fight, "B")) == (at, set())


@pytest.mark.parametrize(("face", "total"), [(15, 11), (20, 16)])
def test_improved_grab_grapples_after_an_unarmed_hit(face, total):
    fight = duel({"feats": "Improved Grab"}, {}, {})
    fight.script(f"A: attack B | attack={face} toughness=20", *["A: pass"] * (face == 20), defaults=False)
    assert (waiting(fight), refusal(fight, "A: grapple C")) == ([("A", "improved-grab")], "bad-target")
    fight.do("A: grapple B | grapple@A=11 grapple@B=10")
    assert (scores(fight, "grapple"), len(checks(fight, "attack")), of(fight, "A").holding) == ((total, 10), 1, ["B"])


@pytest.mark.parametrize(
    ("feats", "line"),
    [("", "| attack=15"), ("Improved Grab", "| attack=9"), ("Improved Grab", "with=Strike | attack=15")],
)
def test_improved_grab_needs_the_feat_and_an_unarmed_hit(feats, line):
    fight = duel({"feats": feats, "powers": "Strike 1"})
    fight.do(f"A: attack B {line}")
    assert waiting(fight) == [("A", "turn")]


def test_a_block_becomes_a_grapple_across_a_restart_and_undoes_as_one(tmp_path):
    with fightlog.open(tmp_path / "fights.db") as store:
        fight = store.new_fight("f", ruleset="mm2e", fighters=sheets({"feats": "Grappling Block"}))
        fight.script("gm: start | initiative@A=9 initiative@B=2", "A: block", "A: end")
        before = fight.state().fighters
        fight.do("B: attack A | attack=12 block=13")
    with fightlog.open(tmp_path / "fights.db") as store:
        fight = store.fight("f")
        assert waiting(fight) == [("A", "grappling-block")]
        fight.do("A: grapple | grapple@A=11 grapple@B=10")
        assert conditions(fight, "B") == {"pinned"}
        fight.undo(reason="test")
        assert (fight.state().fighters, waiting(fight)) == (before, [("B", "turn")])
