import pytest

from fightlog.testing import skirmish
from tests.rulesets.helpers import check, conditions, events, of, refusal, rule, story
from tests.rulesets.mm2e.cast import BIND, begin, checks, duel, next_round, scores, sheets


def test_a_feint_denies_the_dodge_bonus_and_opens_a_sneak_attack():
    fight = duel({"strength": 20, "skills": "Bluff 12", "feats": "Sneak Attack 2"}, {"defense": 10, "flat_footed": 4})
    fight.script("A: feint B quick=true | bluff=14 sense_motive=16", "A: attack B | attack=14 toughness=19")
    assert (scores(fight, "feint"), scores(fight, "attack")[1], scores(fight, "toughness")[1]) == ((21, 16), 14, 23)
    assert "feinted" not in conditions(fight, "B")


@pytest.mark.parametrize(
    ("feat", "skill", "action", "after"),
    [
        ("Acrobatic Bluff", "acrobatics", "feint B", "feinted"),
        ("Startle", "intimidate", "feint B", "feinted"),
        ("Set-Up", "bluff", "feint B for=C", "feinted"),
        ("Taunt", "bluff", "demoralize B", "shaken"),
        ("Distract", "bluff", "distract B", "dazed"),
    ],
)
def test_a_feat_allows_another_ruse(feat, skill, action, after):
    line = f"A: {action} with={skill} | {skill}=15 sense_motive=5"
    assert refusal(duel({}, {}, {}), line)
    fight = duel({"feats": feat}, {}, {})
    fight.do(line)
    assert conditions(fight, "B") == {after}


@pytest.mark.parametrize(("feats", "will"), [([], -2), (["Fearless"], 0)])
def test_the_demoralized_are_shaken_unless_fearless(feats, will):
    fight = duel({}, {"feats": feats})
    fight.do("A: demoralize B | intimidate=15 sense_motive=5")
    assert of(fight, "B").will == will


@pytest.mark.parametrize(("feats", "bonus"), [([], 2), (["Teamwork"], 3)])
def test_aid_adds_to_an_allys_attack(feats, bonus):
    fight = duel({"feats": feats}, {"side": "a"}, {})
    fight.script("A: aid C for=B | attack=10", "B: attack C | attack=3")
    assert check(fight, "attack").total == 3 + bonus


@pytest.mark.parametrize(
    ("feats", "power", "bonus"), [([], "unarmed", 5), ([], "Blast", 2), (["Improved Aim"], "unarmed", 10)]
)
def test_aim_adds_to_the_next_attack(feats, power, bonus):
    fight = duel({"feats": feats, "powers": "Blast 1"})
    fight.script("A: aim B", "A: end", "B: end", f"A: attack B with={power} | attack=3")
    assert check(fight, "attack").total == 3 + bonus


@pytest.mark.parametrize(
    ("mine", "theirs", "figures"),
    [
        ([], [], (6, 14)),
        ([], ["Elusive Target"], (2, 14)),
        (["Precise Shot"], [], (10, 14)),
        (["Precise Shot 2"], [], (10, 10)),
    ],
)
def test_cover_and_shooting_into_melee(mine, theirs, figures):
    fight = duel(
        {"at": [0, 0], "powers": "Blast 5", "feats": mine},
        {"at": [30, 0], "feats": theirs},
        {"at": [35, 0], "side": "a"},
    )
    rule(fight, "B +cover")
    fight.do("A: attack B with=Blast | attack=10")
    assert scores(fight, "attack") == figures


@pytest.mark.parametrize(("feats", "saves"), [([], 0), (["Blind-Fight"], 1)])
def test_partial_concealment_misses_on_1_to_4(feats, saves):
    fight = duel({"feats": feats})
    rule(fight, "B +partly-concealed")
    fight.do("A: attack B | attack=15 miss_chance=4 miss_chance=5")
    assert len(checks(fight, "toughness")) == saves


def test_hiding_is_stealth_against_notice():
    fight = duel({"skills": "Stealth 5"}, {"skills": "Notice 2", "defense": 8})
    rule(fight, "A +cover")
    fight.script("A: hide | stealth=10 notice=12", "A: attack B | attack=5")
    assert (scores(fight, "attack"), conditions(fight, "A")) == ((7, 14), {"cover"})


def test_uncanny_dodge_keeps_the_bonus_when_flat_footed():
    assert of(begin({}, {"defense": 8, "feats": "Uncanny Dodge (auditory)"}), "B").current_defense == 18


def test_takedown_attack_runs_through_minions():
    fight = duel({"feats": "Takedown Attack"}, *[{"minion": True}] * 3)
    fight.script(
        "A: attack B | attack=15 toughness=2", "A: takedown C | attack=15 toughness=2", "A: takedown D | attack=2"
    )
    assert [each.against for each in checks(fight, "attack")] == ["B", "C", "D"]


def test_a_stunning_attack_is_fortitude_against_10_plus_damage():
    fight = duel({"strength": 20, "feats": "Stunning Attack"})
    fight.do("A: attack B stunning=true | attack=15 fortitude=10")
    assert (scores(fight, "fortitude"), conditions(fight, "B")) == ((10, 15), {"stunned"})
    next_round(fight)
    assert conditions(fight, "B") == set()


def test_rage_lasts_5_rounds_and_then_fatigues_for_5():
    fight = duel({"feats": "Rage"})
    fight.do("A: rage")
    a, seen = of(fight, "A"), []
    assert (a.strength, a.fortitude, a.will, a.current_defense) == (14, 2, 2, 8)
    for _ in range(11):
        seen += conditions(fight, "A")
        next_round(fight)
    assert seen == ["raging"] * 5 + ["fatigued"] * 5


@pytest.mark.parametrize(
    ("sheet", "how", "left"),
    [({"feats": "Move-By Action"}, "", 10), ({"powers": "Teleport 1 (Turnabout)"}, "with=Teleport", 80)],
)
def test_a_move_is_split_around_the_standard_action(sheet, how, left):
    fight = duel(sheet, auto_end=True)
    fight.script(f"A: move distance=20 {how}", "A: attack B | attack=2")
    assert [refusal(fight, f"A: move distance={n} {how}") for n in (left, left + 1)] == [None, "too-far"]


def test_luck_seize_initiative_and_ultimate_effort():
    fight = begin({}, {"feats": "Luck 2, Seize Initiative, Ultimate Effort (Will save)"})
    fight.do("B: seize-initiative")
    assert (fight.state().round, fight.state().turn) == (1, "B")
    fight.script("gm: check B with=will against=20", "B: ultimate-effort")
    assert (scores(fight, "will"), of(fight, "B").hero_points) == ((20, 20), 0)


def test_interpose_takes_an_allys_place():
    fight = duel({}, {}, {"feats": "Interpose"})
    fight.script("A: attack B | attack=15", "C: interpose")
    assert check(fight, "toughness").by == "C"


def test_instant_up_and_prone_fighting():
    fight = duel({"feats": "Instant Up, Prone Fighting"})
    fight.script("A: drop-prone", "A: attack B | attack=9", "A: move distance=5", "A: stand")
    assert (check(fight, "attack").total, conditions(fight, "A")) == (9, set())


def test_improved_block_defense_and_trip():
    fight = duel({"feats": "Improved Block, Improved Defense"}, {"feats": "Improved Trip"})
    fight.script("A: block", "A: surge", "A: total-defense", "B: trip A | attack=19 block=5 trip@B=10 trip@A=2")
    assert (scores(fight, "attack")[1], scores(fight, "block")[0], scores(fight, "trip")[0]) == (16, 7, 14)


def test_inspire_leadership_and_master_plan():
    fight = duel({"feats": "Inspire 2, Leadership, Master Plan", "hero_points": 2}, {"side": "a"}, {})
    rule(fight, "B +dazed")
    fight.script(
        "A: master-plan | intelligence=15", "A: inspire", "A: surge", "A: leadership B", "B: attack C | attack=2"
    )
    assert check(fight, "attack").total == 2 + 2 + 2


def test_a_slam_deals_2_plus_the_movement_rank_and_half_comes_back():
    fight = duel({"powers": "Flight 4"})
    fight.do("A: charge B with=slam | attack=10")
    assert [(each.by, each.needed) for each in checks(fight, "toughness")] == [("B", 21), ("A", 18)]


def test_a_thrown_foe_takes_an_impact_and_so_does_what_is_hit():
    for throw, saves in (("distance=40", [("B", 19)]), ("into=C | attack=15", [("B", 25), ("C", 25)])):
        fight = duel({"strength": 30}, {"toughness": 20}, {"toughness": 20})
        fight.script(f"{BIND}", f"A: throw B {throw}")
        assert [(each.by, each.needed) for each in checks(fight, "toughness")] == saves


def test_knockback_ends_in_an_impact():
    fight = duel({"strength": 22}, knockback=True)
    fight.do("A: attack B | attack=15 toughness=15")
    assert [each.needed for each in checks(fight, "toughness")] == [21, 15 + 50 // 10]


def test_the_words_name_what_decided():
    fight = duel({}, {"defense": 13, "reflex": 7})
    fight.script(
        "A: attack B | attack=20 toughness=19", "gm: hazard B rank=5 effect=drain trait=dexterity | fortitude=11"
    )
    assert ("A natural 20 hits" in story(fight), of(fight, "B").reflex) == (True, 5)
    fight = duel()
    rule(fight, "B +helpless")
    fight.script("A: coup-de-grace B | toughness=19", "A: increased")
    assert events(fight, "condition-gained")[-1].rule == "coup-de-grace"
    assert skirmish("mm2e", *sheets({"object": True, "toughness": 8})).state().fighters["A"].vehicle


def test_a_rush_pushes_by_the_margin():
    fight = duel({"strength": 20, "powers": "Speed 2"}, {"powers": "Immovable 1"})
    fight.do("A: rush B | strength@A=10 strength@B=10")
    assert (scores(fight, "rush"), events(fight, "moved")[-1].distance) == ((17, 14), 5)
