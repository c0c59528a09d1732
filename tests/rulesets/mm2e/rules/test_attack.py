import pytest

from tests.rulesets.helpers import check, conditions, of, refusal, rule, waiting
from tests.rulesets.mm2e.cast import begin, checks, duel, next_round, scores

BLAST = {"powers": "Blast 4"}
SIZE_TABLE = [
    ("awesome", -12, 20),
    ("colossal", -8, 16),
    ("gargantuan", -4, 12),
    ("huge", -2, 8),
    ("large", -1, 4),
    ("medium", 0, 0),
    ("small", 1, -4),
    ("tiny", 2, -8),
    ("diminutive", 4, -12),
    ("fine", 8, -16),
    ("miniscule", 12, -20),
]


@pytest.mark.parametrize(("face", "outcome"), [(10, "miss"), (11, "hit")])
def test_an_attack_that_meets_defense_hits(face, outcome):
    fight = duel({"attack": 5, "strength": 30, "dexterity": 30}, {"defense": 6, "dexterity": 30})
    fight.script(f"A: attack B | attack={face}")
    assert (check(fight, "attack").outcome, *scores(fight, "attack")) == (outcome, face + 5, 16)
    assert len(checks(fight, "toughness")) == (outcome == "hit")


def test_a_natural_1_misses_and_a_natural_20_hits():
    fight = duel({"attack": 30}, {"attack": -20})
    fight.script("A: attack B | attack=1", "B: attack A | attack=20 toughness=15")
    assert [each.outcome for each in checks(fight, "attack")] == ["miss", "hit"]
    assert scores(fight, "toughness") == (15, 15)


def test_melee_ranged_and_a_powers_own_attack_bonus():
    powers = ["Blast 1", {"name": "Ray", "effect": "blast", "rank": 1, "attack": 7}]
    for name, bonus in (("unarmed", 3), ("Blast", 5), ("ray", 7)):
        fight = duel({"attack": 1, "melee_attack": 3, "ranged_attack": 5, "powers": powers})
        fight.script(f"A: attack B with={name} | attack=2")
        assert scores(fight, "attack") == (2 + bonus, 10)


def test_an_attack_needs_another_fighter_and_an_attack_power():
    fight = duel({"powers": "Flight 3"}, {}, {})
    rule(fight, "C +dead")
    assert refusal(fight, "A: attack A") == refusal(fight, "A: attack C") == "bad-target"
    assert (refusal(fight, "A: attack B with=Flight"), refusal(fight, "A: attack B with=Zap")) == (
        "wrong-power",
        "unknown-name",
    )


@pytest.mark.parametrize(
    ("sheet", "flat_footed"),
    [
        ({"defense": 9}, 5),
        ({"defense": 11}, 6),
        ({"defense": 11, "feats": "Dodge Focus 2"}, 5),
        ({"defense": 9, "flat_footed": 4}, 4),
        ({"defense": -2}, -2),
    ],
)
def test_the_dodge_bonus_is_half_of_bought_defense_plus_dodge_focus(sheet, flat_footed):
    assert of(begin({}, sheet), "B").current_defense == 10 + flat_footed


def test_defensive_roll_goes_with_the_dodge_bonus():
    for start, total in ((begin, 13), (duel, 16)):
        fight = start({}, {"toughness": 6, "feats": "Defensive Roll 3"})
        fight.script("A: attack B | attack=15 toughness=10")
        assert scores(fight, "toughness") == (total, 15)


@pytest.mark.parametrize(("size", "combat", "grapple"), SIZE_TABLE)
def test_size_modifies_attack_defense_and_grapple(size, combat, grapple):
    fight = duel({"size": size, "attack": 2})
    fight.script("A: attack B | attack=1")
    assert (check(fight, "attack").total, of(fight, "A").current_defense) == (3 + combat, 10 + combat)
    assert of(fight, "A").grapple == 2 + grapple


@pytest.mark.parametrize(("feet", "penalty"), [(0, 0), (40, 0), (41, -2), (80, -2), (81, -4), (400, -18)])
def test_each_range_increment_past_the_first_costs_2(feet, penalty):
    for fight, option in ((duel(BLAST), f"range={feet}"), (duel({**BLAST, "at": [0, 0]}, {"at": [0, feet]}), "")):
        fight.script(f"A: attack B with=Blast {option} | attack=2")
        assert scores(fight, "attack") == (2 + penalty, 10)


@pytest.mark.parametrize(("power", "limit"), [("Blast", 400), ("Knife", 100), ("improvised", 50), ("unarmed", 5)])
def test_range_ends_at_ten_increments_or_five_if_thrown(power, limit):
    fight = duel(
        {"strength": 30, "powers": ["Blast 4", {"name": "Knife", "effect": "damage", "rank": 2, "range": "thrown"}]}
    )
    assert [refusal(fight, f"A: attack B with={power} range={limit + more}") for more in (0, 1)] == [
        None,
        "out-of-range",
    ]


def test_melee_needs_reach():
    fight = duel({"at": [0, 0], "reach": 10}, {"at": [10, 0]}, {"at": [11, 0]})
    assert [refusal(fight, f"A: attack {how}") for how in ("B", "C", "B range=5")] == [
        None,
        "out-of-range",
        "has-positions",
    ]


def test_perception_range_needs_no_roll():
    fight = duel(
        {"attack": 5, "powers": {"Jolt": {"effect": "damage", "rank": 3, "range": "perception"}}}, {"defense": 50}
    )
    assert refusal(fight, "A: attack B with=Jolt power_attack=1") == "trade-off-no-roll"
    fight.script("A: attack B with=Jolt range=9000 | toughness=18")
    assert (checks(fight, "attack"), scores(fight, "toughness")) == ([], (18, 18))
    rule(fight, "A +blinded")
    fight.do("A: surge")
    assert refusal(fight, "A: attack B with=Jolt") == "blinded"


@pytest.mark.parametrize(
    ("prone", "power", "total"), [("A", "unarmed", 1), ("A", "Blast", 5), ("B", "unarmed", 9), ("B", "Blast", 1)]
)
def test_prone_helps_melee_attackers_and_hinders_the_rest(prone, power, total):
    fight = duel(BLAST)
    rule(fight, f"{prone} +prone")
    fight.script(f"A: attack B with={power} | attack=5")
    assert scores(fight, "attack") == (total, 10)


def test_standing_up_is_a_move_action():
    fight = duel()
    assert refusal(fight, "A: stand") == "not-prone"
    fight.do("A: drop-prone")
    assert [refusal(fight, f"A: {line}") for line in ("drop-prone", "move distance=5", "move distance=6")] == [
        "already-prone",
        None,
        "too-far",
    ]
    fight.script("A: stand", "A: move")
    assert (conditions(fight, "A"), refusal(fight, "A: move")) == (set(), "no-action-left")


@pytest.mark.parametrize(("face", "saves"), [(10, 0), (11, 1)])
def test_the_blinded_miss_half_the_time(face, saves):
    fight = duel({"defense": 8})
    rule(fight, "A +blinded")
    assert (
        of(fight, "A").current_defense,
        refusal(fight, "A: move distance=15"),
        refusal(fight, "A: move distance=16"),
    ) == (
        12,
        None,
        "too-far",
    )
    fight.script(f"A: attack B | attack=15 miss_chance={face}")
    assert len(checks(fight, "toughness")) == saves


BRAWLER = {"attack": 6, "defense": 6, "strength": 22}
TRADE_OFFS = ("power_attack", "accurate_attack", "all_out_attack", "defensive_attack")


@pytest.mark.parametrize(
    ("option", "attack", "dc", "defense"),
    [
        ("power_attack", 14, 23, 16),
        ("accurate_attack", 18, 19, 16),
        ("all_out_attack", 18, 21, 14),
        ("defensive_attack", 14, 21, 18),
    ],
)
def test_each_trade_off_shifts_two_values_until_the_next_turn(option, attack, dc, defense):
    fight = duel(BRAWLER)
    fight.script(f"A: attack B {option}=2 | attack=10 toughness=20", "A: end")
    assert (check(fight, "attack").total, check(fight, "toughness").needed, of(fight, "A").current_defense) == (
        attack,
        dc,
        defense,
    )
    fight.script("B: end")
    assert conditions(fight, "A") == set()


@pytest.mark.parametrize("option", TRADE_OFFS)
def test_a_trade_off_stops_at_2_or_at_5_with_the_feat(option):
    plain, trained = duel(BRAWLER), duel({**BRAWLER, "feats": [option]})
    assert [refusal(plain, f"A: attack B {option}={n}") for n in (-1, 2, 3)] == [
        "trade-off-limit",
        None,
        "trade-off-limit",
    ]
    assert [refusal(trained, f"A: attack B {option}={n}") for n in (5, 6)] == [None, "trade-off-limit"]
    assert {refusal(trained, f"A: attack B {other}=3") for other in TRADE_OFFS if other != option} == {
        "trade-off-limit"
    }


@pytest.mark.parametrize(
    ("option", "low"),
    [
        *((option, {"attack": 1}) for option in TRADE_OFFS),
        *((option, {"strength": 12}) for option in TRADE_OFFS[:2]),
        *((option, {"defense": 1}) for option in TRADE_OFFS[2:]),
    ],
)
def test_a_trade_off_neither_goes_below_0_nor_more_than_doubles(option, low):
    fight = duel({**BRAWLER, **low})
    assert [refusal(fight, f"A: attack B {option}={n}") for n in (1, 2)] == [None, "trade-off-bound"]


def test_one_shift_of_each_kind_holds_for_the_round():
    fight = duel(BRAWLER)
    fight.script("A: attack B power_attack=2 all_out_attack=1 | attack=1", "A: surge")
    assert refusal(fight, "A: attack B power_attack=1") == "trade-off-set"
    assert refusal(fight, "A: attack B power_attack=2") is None
    fight.script("A: attack B | attack=10 toughness=20")
    assert (check(fight, "attack").total, check(fight, "toughness").needed) == (15, 23)


def test_power_attack_needs_a_save_and_defensive_attack_is_a_dodge_bonus():
    fight = duel(BRAWLER)
    assert (
        refusal(fight, "A: trip B power_attack=1")
        == refusal(fight, "A: grapple B accurate_attack=1")
        == "trade-off-no-save"
    )
    fight.script("A: grapple B defensive_attack=2 | attack=1")
    rule(fight, "A +flat-footed")
    assert of(fight, "A").current_defense == 13


def test_a_charge_is_a_standard_action_at_plus_2_and_minus_2_defense():
    fight = duel({"at": [0, 0]}, {"at": [30, 55]})
    fight.script("A: move to=[30, 0]", "A: surge for=move", "A: move to=[30, 20]", "A: charge B | attack=7")
    assert (of(fight, "A").at, scores(fight, "attack"), of(fight, "A").current_defense) == ([30, 50], (9, 10), 8)


def test_a_charges_penalty_outlasts_a_surge_and_ends_with_the_next_turn():
    fight = duel()
    fight.script("A: charge B | attack=2", "A: surge", "A: attack B | attack=2", "A: end")
    assert (scores(fight, "attack"), of(fight, "A").current_defense) == ((2, 10), 8)
    fight.script("B: end")
    assert "charging" not in conditions(fight, "A")


@pytest.mark.parametrize(("feet", "refused"), [(9, "charge-distance"), (10, None), (30, None), (31, "charge-distance")])
def test_a_charge_runs_from_10_feet_up_to_the_speed(feet, refused):
    assert refusal(duel(), f"A: charge B distance={feet}") == refused
    assert refusal(duel({"at": [0, 0]}, {"at": [feet + 5, 0]}), "A: charge B") == refused


def test_a_charge_is_a_melee_attack_by_someone_who_can_run():
    assert refusal(duel({"speed": 9}), "A: charge B") == "charge-distance"
    fight = duel(BLAST)
    assert refusal(fight, "A: charge B with=Blast") == "wrong-power"
    rule(fight, "A +prone")
    assert refusal(fight, "A: charge B") == "cannot-charge"


CRITICAL = "A: attack B | attack=20 toughness=20"


def test_a_critical_hit_asks_for_its_effect_and_is_increased_by_default():
    for answer in ("pass", "increased"):
        fight = duel()
        fight.do(CRITICAL)
        assert (waiting(fight), fight.state().waiting[0].default) == ([("A", "critical")], "increased")
        fight.do(f"A: {answer}")
        assert scores(fight, "toughness") == (20, 20)


@pytest.mark.parametrize(
    ("feat", "face", "defense", "outcome"),
    [
        ("", 19, 0, "hit"),
        ("", 20, 10, "critical"),
        ("", 20, 11, "hit"),
        ("Improved Critical 2", 18, 8, "critical"),
        ("Improved Critical 2", 17, 0, "hit"),
        ("Improved Critical 2", 19, 10, "miss"),
        ("Improved Critical (unarmed)", 19, 0, "critical"),
        ("Improved Critical (Blast)", 19, 0, "hit"),
    ],
)
def test_a_critical_hit_must_also_meet_defense(feat, face, defense, outcome):
    fight = duel({**BLAST, "feats": feat}, {"defense": defense})
    fight.script(f"A: attack B | attack={face}")
    assert check(fight, "attack").outcome == outcome


def test_an_added_effect_is_saved_against_separately_at_rank_0():
    fight = duel({"strength": 16})
    fight.script(CRITICAL, "A: added effect=stun | fortitude=9")
    assert (scores(fight, "toughness"), scores(fight, "fortitude"), conditions(fight, "B")) == (
        (20, 18),
        (9, 10),
        {"dazed"},
    )
    fight = duel({"strength": 16})
    fight.script(CRITICAL + " toughness=14", "A: added effect=damage")
    assert [(each.total, each.needed) for each in checks(fight, "toughness")] == [(20, 18), (14, 15)]


def test_an_added_drain_has_no_cap_and_any_impervious_stops_added_damage():
    fight = duel()
    fight.script(CRITICAL, "A: added effect=drain trait=con | fortitude=3")
    assert of(fight, "B").constitution == 3
    fight = duel({"powers": {"Unarmed": {"rank": 2, "penetrating": 2}}}, {"impervious": 1})
    fight.script(CRITICAL, "A: added effect=damage")
    assert (len(checks(fight, "toughness")), check(fight, "impervious").outcome) == (1, "stopped")


def test_an_alternate_effect_has_the_attacks_rank_and_costs_no_fatigue():
    fight = duel({"strength": 16})
    fight.do(CRITICAL)
    assert refusal(fight, "A: alternate effect=teleport") == "not-an-attack"
    fight.script("A: alternate effect=dazzle | reflex=12")
    assert (checks(fight, "toughness"), scores(fight, "reflex"), conditions(fight, "B")) == ([], (12, 13), {"blinded"})
    next_round(fight)
    assert conditions(fight, "A") == set()


@pytest.mark.parametrize(("answer", "dc", "stun_saves"), [("veto", 20, 0), ("pass", 15, 1)])
def test_the_gm_may_be_asked_whether_the_effect_suits(answer, dc, stun_saves):
    fight = duel(vet_criticals=True)
    fight.do(CRITICAL)
    fight.do("A: added effect=stun")
    assert waiting(fight) == [(None, "suits")]
    fight.do(f"gm: {answer}")
    assert (check(fight, "toughness").needed, len(checks(fight, "fortitude"))) == (dc, stun_saves)


@pytest.mark.parametrize(("minion", "outcome"), [(False, "hit"), (True, "critical")])
def test_minions_score_critical_hits_only_on_minions(minion, outcome):
    fight = duel({"minion": True}, {"minion": minion})
    fight.script(CRITICAL)
    assert check(fight, "attack").outcome == outcome


def test_others_may_take_10_against_minions():
    fight = duel({"attack": 2, "feats": "Improved Critical 20"}, {"minion": True}, {"minion": True}, {})
    assert refusal(fight, "A: attack D take_10=true") == "no-take-10"
    fight.script("A: attack B take_10=true | toughness=20", "A: end")
    assert (scores(fight, "attack"), check(fight, "attack").outcome) == ((12, 10), "hit")
    assert refusal(fight, "B: attack C take_10=true") == "no-take-10"


def test_taking_10_does_not_give_away_whether_a_hidden_foe_is_a_minion():
    fight = duel({}, {"hidden": True})
    fight.script("A: attack B take_10=true | attack=3")
    assert scores(fight, "attack") == (3, 10)


def team(*ranks, **target):
    """A, B and C with a Blast each, against D."""
    return duel(*({"side": "a", "powers": f"Blast {rank}"} for rank in ranks), target)


@pytest.mark.parametrize(
    ("faces", "dc"), [((15, 15, 15), 27), ((2, 15, 15), 23), ((2, 2, 15), 18), ((15, 2, 2), 23), ((2, 2, 20), 23)]
)
def test_a_combined_attack_is_the_best_hit_plus_2_for_each_other(faces, dc):
    fight = team(8, 6, 3)
    dice = "attack@A={} attack@B={} attack@C={}".format(*faces)
    fight.script("A: combine D with=Blast", "B: combine D with=Blast", f"C: combined-attack D with=Blast | {dice}")
    assert [each.needed for each in checks(fight, "toughness")] == [dc]


def test_those_who_combine_move_to_the_leaders_count():
    fight = team(8, 6, 3)
    fight.script(
        "A: combine D with=Blast", "A: end", "B: end", "C: combined-attack D with=Blast | attack@A=2 attack@C=2"
    )
    next_round(fight)
    assert (checks(fight, "toughness"), fight.state().order) == ([], ["B", "C", "A", "D"])


@pytest.mark.parametrize(
    ("power", "refused"), [("Blast 3", None), ("Blast 2", "nobody-to-combine"), ("Stun 8", "nobody-to-combine")]
)
def test_a_combined_attack_needs_the_same_save_and_ranks_within_5(power, refused):
    fight = duel({"powers": "Blast 8"}, {"side": "a", "powers": power}, {})
    assert refusal(fight, "A: combined-attack C with=Blast") == "nobody-to-combine"
    fight.script("A: combine C with=Blast", "A: end")
    assert refusal(fight, f"B: combined-attack C with={power.split()[0]}") == refused


@pytest.mark.parametrize(("impervious", "dcs"), [(8, [25]), (9, [])])
def test_the_combined_bonus_does_not_count_against_impervious(impervious, dcs):
    fight = team(8, 8, impervious=impervious)
    fight.script("A: combine C with=Blast", "B: combined-attack C with=Blast | attack@A=15 attack@B=15")
    assert [each.needed for each in checks(fight, "toughness")] == dcs


def test_a_disabled_fighter_who_joins_a_combined_attack_is_dying_afterwards():
    fight = team(8, 8)
    rule(fight, "A +disabled")
    fight.script("A: combine C with=Blast")
    assert conditions(fight, "A") == {"disabled"}
    fight.script("B: combined-attack C with=Blast | attack@A=2 attack@B=2 fortitude=10")
    assert "dying" in conditions(fight, "A")


def test_taking_10_is_narrated():
    entry = duel({}, {"minion": True}).do("A: attack B take_10=true | toughness=20")
    assert "A takes 10." in str(entry.narration)


def test_a_refusal_says_whether_reach_or_range_falls_short():
    fight = duel({"powers": "Blast 1"})
    assert "A's reach is 5 feet" in str(fight.refusal("A: attack B range=6"))
    assert "range of Blast is 100 feet" in str(fight.refusal("A: attack B with=Blast range=101"))
