import pytest

from tests.rulesets.helpers import check, conditions, of, refusal, waiting
from tests.rulesets.mm2e.cast import PIN, checks, duel, next_round, now, scores

HERO = {"hero_points": 2}


def test_a_surge_gives_one_more_standard_or_move_action():
    fight = duel()
    fight.script("A: block", "A: surge", "A: total-defense", "A: move")
    assert (refusal(fight, "A: move"), refusal(fight, "A: surge for=move")) == ("no-action-left", "no-more-effort")
    fight = duel()
    assert refusal(fight, "A: surge for=speed") == "bad-option"
    fight.script("A: block", "A: surge action=move", "A: move")
    assert (refusal(fight, "A: block"), refusal(fight, "A: move")) == ("no-action-left", None)


def test_each_extra_effort_is_a_step_of_fatigue_at_the_next_turn():
    fight = duel({"strength": 20, "dexterity": 20})
    for left, score, penalty in (("fatigued", 18, -1), ("exhausted", 14, -3)):
        fight.script("A: surge", "A: end")
        assert left not in conditions(fight, "A")
        fight.script("B: end", "A: attack B | attack=5")
        a = of(fight, "A")
        assert (a.conditions, a.strength, a.dexterity, a.current_defense) == ([left], score, score, 10 + penalty)
        assert check(fight, "attack").total == 5 + penalty
    fight.script("A: surge", "B: end")
    assert (conditions(fight, "A"), now(fight)) == ({"exhausted", "unconscious"}, (4, "B"))


def test_two_different_benefits_cost_two_steps():
    fight = duel()
    fight.script("A: extra-effort benefit=speed")
    assert refusal(fight, "A: extra-effort benefit=speed") == "no-more-effort"
    assert (refusal(fight, "A: move distance=60"), refusal(fight, "A: move distance=61")) == (None, "too-far")
    fight.script("A: surge")
    assert refusal(fight, "A: extra-effort benefit=check") == "no-more-effort"
    next_round(fight)
    assert (conditions(fight, "A"), refusal(fight, "A: move distance=31")) == ({"exhausted"}, "too-far")


def test_extra_effort_adds_2_to_one_check_but_not_to_an_attack():
    fight = duel()
    fight.script(
        "A: extra-effort benefit=check", "A: surge", *["A: grapple B | attack=15 grapple@A=2 grapple@B=10"] * 2
    )
    assert [each.total for name in ("attack", "grapple") for each in checks(fight, name)] == [15, 15, 4, 2]


def test_extra_effort_adds_2_ranks_to_a_power():
    fight = duel({"powers": "Blast 4, Strike 4"})
    lines = (
        "benefit=power",
        "benefit=speed with=Blast",
        "benefit=power with=Blast effect=stun",
        "benefit=power with=unarmed",
    )
    assert [refusal(fight, f"A: extra-effort {line}") for line in lines] == ["bad-option"] * 3 + ["wrong-power"]
    fight.script("A: extra-effort benefit=power with=blast", "A: surge")
    fight.script(*(f"A: attack B with={name} | attack=15 toughness=20" for name in ("Blast", "Strike")))
    assert [each.needed for each in checks(fight, "toughness")] == [21, 19]


def test_extra_effort_adds_5_carrying_strength():
    fight = duel({"at": [0, 0]}, {"at": [5, 0]})
    fight.script(PIN, "A: extra-effort benefit=strength", "A: throw")
    assert of(fight, "B").at == [10, 0]


def test_a_power_stunt_gives_a_power_another_effect_for_the_round():
    fight = duel({"powers": "Blast 4"})
    fight.script(
        "A: extra-effort benefit=stunt with=Blast effect=dazzle",
        "A: attack B with=stunt range=40 | attack=15 reflex=13",
    )
    assert (scores(fight, "reflex"), conditions(fight, "B")) == ((13, 14), {"blinded"})
    next_round(fight)
    assert refusal(fight, "A: attack B with=stunt") == "unknown-name"


def test_extra_effort_gives_a_fresh_save():
    fight = duel()
    assert refusal(fight, "A: extra-effort benefit=save") == "nothing-to-save"
    fight.script("gm: hazard A rank=0 effect=nauseate | fortitude=9", "A: extra-effort benefit=save | fortitude=9")
    assert conditions(fight, "A") == set()


@pytest.mark.parametrize(
    ("first", "second", "total", "outcome"),
    [(2, 1, 11, "miss"), (2, 10, 20, "hit"), (2, 11, 11, "miss"), (14, 2, 14, "miss"), (2, 20, 20, "critical")],
)
def test_a_hero_point_rerolls_adding_10_to_a_low_die_and_keeps_the_better(first, second, total, outcome):
    fight = duel(HERO, {"defense": 5})
    fight.script(f"A: attack B | attack={first}", f"A: reroll | reroll={second}")
    assert (check(fight, "attack").total, check(fight, "attack").outcome, of(fight, "A").hero_points) == (
        total,
        outcome,
        1,
    )


def test_a_raised_reroll_is_no_natural_1_or_20():
    fight = duel(HERO)
    fight.script("A: attack B | attack=2", "A: reroll | reroll=1")
    assert (check(fight, "attack").total, check(fight, "attack").outcome) == (11, "hit")
    fight = duel({}, HERO)
    fight.script("gm: hazard B rank=20 | toughness=2", "B: reroll | reroll=10")
    assert conditions(fight, "B") == {"unconscious"}


@pytest.mark.parametrize("roll", ["attack", "toughness"])
def test_a_rerolls_die_may_go_by_the_name_of_the_roll(roll):
    fight = duel(HERO)
    first = "A: attack B" if roll == "attack" else "gm: hazard A rank=0"
    fight.script(f"{first} | {roll}=2", f"A: reroll | {roll}=17")
    assert check(fight, roll).total == 17
    assert [each.source for entry in fight.log() for each in entry.events if getattr(each, "name", "") == "reroll"] == [
        "table"
    ]


def test_a_reroll_is_offered_on_saves_and_opposed_checks_once_a_round():
    fight = duel({}, HERO)
    fight.script("A: attack B | attack=15 toughness=2", "B: reroll | reroll=5", "A: surge")
    assert scores(fight, "toughness") == (15, 15)
    fight.do("A: attack B | attack=15 toughness=14")
    assert waiting(fight) == [("A", "turn")]
    next_round(fight)
    fight.script("A: grapple B | attack=15 grapple@A=15 grapple@B=2", "B: reroll | reroll=9")
    assert (check(fight, "grapple").needed, of(fight, "B").hero_points) == (19, 0)


def test_nobody_is_asked_without_a_hero_point_or_after_a_success():
    for sheet, face in (({}, 2), (HERO, 15)):
        fight = duel(sheet, sheet)
        fight.do(f"A: attack B | attack={face} toughness=15")
        assert waiting(fight) == [("A", "turn")]
    assert refusal(duel({"defense": 4}), "A: dodge") == "no-hero-point"


def test_a_hero_point_doubles_the_dodge_bonus_for_a_round():
    fight = duel({}, {**HERO, "defense": 6})
    fight.do("A: attack B | attack=18")
    assert waiting(fight) == [("B", "dodge")]
    fight.script("B: dodge", "A: end")
    assert (scores(fight, "attack"), of(fight, "B").current_defense) == ((18, 19), 19)
    fight.script("B: end")
    assert of(fight, "B").current_defense == 16


@pytest.mark.parametrize(
    "lines", [["A: cancel-fatigue", "A: end", "B: end"], ["A: end", "B: end", "A: cancel-fatigue"]]
)
def test_a_hero_point_cancels_the_fatigue(lines):
    fight = duel(HERO)
    assert refusal(fight, "A: cancel-fatigue") == "no-fatigue"
    fight.script("A: surge", *lines)
    assert (now(fight), conditions(fight, "A"), of(fight, "A").hero_points) == ((2, "A"), set(), 1)


@pytest.mark.parametrize("effect", ["stun", "damage"])
def test_a_hero_point_shakes_off_stunned_or_dazed(effect):
    fight = duel({}, HERO)
    assert refusal(fight, "B: shake-off") == "not-stunned"
    fight.script(f"gm: hazard B rank=0 effect={effect} | fortitude=5 toughness=10", "A: end", "B: shake-off")
    assert (now(fight), conditions(fight, "B")) == ((1, "B"), set())


def test_a_hero_point_stabilizes():
    fight = duel({}, HERO)
    assert refusal(fight, "B: stabilize") == "not-dying"
    fight.script("gm: hazard B rank=9 lethal=true | toughness=1", "B: stabilize")
    assert (conditions(fight, "B"), checks(fight, "dying")) == ({"unconscious", "disabled"}, [])


def test_a_hero_point_borrows_a_feat_for_the_round():
    fight = duel({**HERO, "attack": 5, "strength": 20})
    assert refusal(fight, 'A: borrow-feat feat="Dodge Focus"') == "bad-feat"
    fight.do('A: borrow-feat feat="Power Attack"')
    assert (refusal(fight, "A: attack B power_attack=5"), refusal(fight, "A: borrow-feat feat=improved_pin")) == (
        None,
        "once-a-round",
    )
    next_round(fight)
    assert refusal(fight, "A: attack B power_attack=5") == "trade-off-limit"


def test_a_hero_point_cancels_only_one_of_two_steps_of_fatigue():
    fight = duel(HERO)
    fight.script("A: surge", "A: extra-effort benefit=speed", "A: cancel-fatigue")
    next_round(fight)
    assert conditions(fight, "A") == {"fatigued"}


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ("benefit=stunt with=Blast effect=teleport", "not-an-attack"),
        ("benefit=stunt with=Blast", "bad-option"),
        ("benefit=power", "bad-option"),
        ("benefit=speed with=Blast", "bad-option"),
        ("benefit=power with=Blast effect=stun", "bad-option"),
        ("benefit=power with=unarmed", "wrong-power"),
    ],
)
def test_extra_effort_takes_only_the_options_of_its_benefit(options, code):
    assert refusal(duel({"powers": "Blast 4"}), f"A: extra-effort {options}") == code
