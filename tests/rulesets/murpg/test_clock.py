import pytest

from tests.rulesets.helpers import of
from tests.rulesets.murpg.cast import (
    actors,
    announce,
    checks,
    duel,
    happenings,
    harm,
    hero,
    holding,
    page,
    refusal_in_turn,
    resolve,
    villain,
)


def waiting(fight):
    return [(prompt.fighter, prompt.name) for prompt in fight.state().waiting]


def test_a_page_runs_from_announcing_through_the_gms_step_to_the_next_recovery():
    fight = duel(hero(), villain())
    assert (fight.state().step, waiting(fight)) == ("announcing", [("B", "turn")])
    announce(fight, "A: strike B stones=4")
    assert (fight.state().step, waiting(fight)) == ("exposed", [(None, "modifiers")])
    assert (of(fight, "A").energy, of(fight, "B").health) == (26, 10)
    fight.do("gm: pass")
    assert (fight.state().page, of(fight, "A").energy, of(fight, "B").health) == (2, 30, 8)


def test_the_gms_step_can_be_switched_off():
    fight = duel(hero(), villain(), modifiers=False)
    fight.do("B: end")
    fight.do("A: end")
    assert (fight.state().round, waiting(fight)) == (2, [("B", "turn")])


def test_the_slowest_announces_first_by_agility_or_by_speed():
    fight = duel(hero(speed=1), hero("C", agility=1, speed=9, order_by="speed"), villain(speed=10))
    assert fight.state().order == ["B", "A", "C"]
    assert fight.refusal("A: end").code == "not-your-turn"


def test_the_order_follows_rulings_and_newcomers():
    fight = duel(hero(), villain())
    fight.do("gm: set B agility=6 reason=test")
    assert (fight.state().order, fight.state().turn) == (["A", "B"], "A")
    fight.do("gm: join C side=villains agility=1")
    assert (fight.state().order, fight.state().turn) == (["C", "A", "B"], "C")


def test_tied_fighters_announce_at_once():
    assert waiting(duel(hero(agility=2), villain(), villain("C", agility=3))) == [("A", "turn"), ("B", "turn")]


def test_a_panel_holds_two_actions():
    fight = duel(hero(), villain())
    fight.script("B: shoot A stones=10", "B: guard stones=10")
    assert refusal_in_turn(fight, "B: guard stones=1") == "two-actions"


def test_the_quickest_resolves_first():
    fight = duel(villain(), hero(), hero("C", agility=3))
    assert actors(page(fight, "A: strike B stones=1", "B: strike A stones=1", "C: task using=agility stones=1")) == [
        "A",
        "C",
        "B",
    ]


def test_tied_actions_resolve_against_one_starting_state():
    fight = duel(hero(agility=2, durability=1), villain(durability=1))
    page(fight, "A: strike B stones=1", "B: guard stones=0", "B: strike A stones=1")
    assert [of(fight, name).conditions for name in "AB"] == [["stunned"], ["stunned"]]


def test_one_who_falls_before_the_exposing_pays_nothing_and_does_nothing():
    fight = duel(hero(), villain())
    fight.script("B: strike A stones=5", "B: end", "gm: set B +unconscious reason=test", "A: end", defaults=False)
    fight.do("gm: set B -unconscious reason=test")
    assert (of(fight, "B").energy, checks(resolve(fight))) == (30, [])


@pytest.mark.parametrize("agility", [4, 10])
def test_cyclops_shoots_before_toad_at_range(agility):
    fight = duel(hero(agility=2), villain(agility=agility))
    assert actors(page(fight, "A: shoot B stones=1", "B: strike A stones=1")) == ["A", "B"]


def test_a_task_goes_with_close_combat():
    fight = duel(hero(), villain())
    assert actors(page(fight, "A: task using=agility stones=1", "B: shoot A stones=1")) == ["B", "A"]


@pytest.mark.parametrize(
    ("shot", "reply", "order"),
    [
        ("range=0", "strike A stones=1", "BA"),
        ("", "strike A stones=1 range=0", "BA"),
        ("range=0", "grapple A stones=1", "BA"),
        ("range=1", "strike A stones=1", "AB"),
        ("range=0", "task using=agility stones=1", "BA"),
    ],
)
def test_a_shooter_next_to_a_melee_foe_goes_with_close_combat(shot, reply, order):
    fight = duel(hero(agility=2), villain(agility=4))
    assert actors(page(fight, f"A: shoot B stones=1 {shot}", f"B: {reply}")) == list(order)


@pytest.mark.parametrize(("x", "agility", "order"), [(1, 2, "BA"), (1, 5, "AB"), (1.5, 2, "AB")])
def test_positions_say_who_is_next_to_a_shooter(x, agility, order):
    fight = duel(hero(agility=agility, at=[0, 0]), villain(agility=4, at=[x, 0]), villain("C", at=[9, 0]))
    assert actors(page(fight, "A: shoot C stones=1", "B: strike A stones=1")) == list(order)


def test_a_shooter_in_a_hold_goes_with_close_combat():
    fight = holding(hero(), villain())
    assert actors(page(fight, "A: task using=agility stones=1", "B: shoot A stones=5")) == ["A", "B"]


@pytest.mark.parametrize(
    ("shooter", "speedster", "order"),
    [
        ({}, {"speed": 7, "order_by": "speed"}, "BA"),
        ({}, {"speed": 6, "order_by": "speed"}, "AB"),
        ({}, {"speed": 8, "agility": 10}, "AB"),
        ({"speed": 9}, {"speed": 7, "order_by": "speed"}, "BA"),
        ({"speed": 3, "order_by": "speed"}, {"speed": 7, "order_by": "speed"}, "AB"),
    ],
)
def test_quicksilver_beats_the_shot_only_by_five_of_speed(shooter, speedster, order):
    fight = duel(hero(agility=2, **shooter), villain(**speedster))
    assert actors(page(fight, "A: shoot B stones=1", "B: strike A stones=1")) == list(order)


@pytest.mark.parametrize(
    ("aims", "order"), [("SSA", "FSAC"), ("BBA", "FSAC"), ("BBC", "FASC"), ("BSF", "FASC"), ("BBF", "FACS")]
)
def test_a_speedster_goes_just_before_the_earliest_shooter_he_has_to_do_with(aims, order):
    shooters = hero("F", agility=6), hero(agility=3), hero("C", agility=2)
    fight = duel(*shooters, villain("S", speed=8, order_by="speed"), villain())
    lines = f"A: shoot {aims[0]} stones=1", f"C: shoot {aims[1]} stones=1", f"S: strike {aims[2]} stones=1"
    assert actors(page(fight, "F: shoot S stones=1", *lines)) == list(order)


@pytest.mark.parametrize(
    ("situation", "stones"),
    [
        ("vengeance", 2),
        ("heroism", 1),
        ("rescue", 1),
        ("description", 1),
        ("challenge", 1),
        ("last-chance", 1),
        ("last-chance stones=2", 2),
    ],
)
def test_what_each_situation_is_worth(situation, stones):
    events = page(duel(hero(), villain()), "A: strike B stones=3", f"gm: modifier A for={situation}")
    assert checks(events) == [("hit", 3 + stones, 0)]


@pytest.mark.parametrize(("paid", "total"), [(1, 2), (3, 6), (4, 8), (5, 9)])
def test_situational_stones_count_up_to_the_stones_paid(paid, total):
    bonuses = ["gm: modifier A for=vengeance", "gm: modifier A for=heroism", "gm: modifier A for=rescue"]
    assert checks(page(duel(hero(), villain()), f"A: strike B stones={paid}", *bonuses)) == [("hit", total, 0)]


def test_the_cap_counts_no_free_stones_and_limits_no_penalty():
    fight = duel(hero(weapons=["Axe +5"]), villain())
    lines = "A: strike B with=Axe stones=1 defense=3", "gm: modifier A stones=4", "gm: modifier A stones=-3"
    assert checks(page(fight, *lines)) == [("hit", 1 + 1 - 3 + 5, 0)]


def test_a_modifier_goes_to_one_action_or_to_defense_and_lasts_one_page():
    fight = duel(hero(), villain())
    lines = "A: strike B stones=4", "A: shoot B stones=3", "B: guard stones=2"
    assert checks(page(fight, *lines, "gm: modifier A stones=2 action=2", "gm: modifier B stones=3")) == [
        ("hit", 5, 4),
        ("miss", 4, 4),
    ]
    assert checks(page(fight, *lines, "gm: modifier B defense=-5")) == [("hit", 3, 0), ("hit", 4, 0)]


@pytest.mark.parametrize(("line", "code"), [("A", "missing-option"), ("A stones=1 action=2", "no-such-action")])
def test_a_modifier_needs_an_amount_and_an_action(line, code):
    fight = duel(hero(), villain())
    assert fight.refusal("gm: modifier A stones=1").code == "not-your-turn"
    announce(fight, "A: strike B stones=1")
    assert fight.refusal(f"gm: modifier {line}").code == code


def spoiled(line, **options):
    """C fells B before A can act; D is still standing."""
    fight = duel(
        hero(weapons=["Axe +2"]), hero("C", agility=9), villain(durability=1), villain("D", agility=1), **options
    )
    announce(fight, "C: shoot B stones=1", line)
    fight.do("gm: pass")
    return fight


@pytest.mark.parametrize(
    ("line", "total"),
    [("strike B stones=5", 3), ("strike B stones=2", 0), ("strike B with=Axe stones=1", 2), ("grapple B stones=3", 1)],
)
def test_a_changed_action_loses_two_stones(line, total):
    fight = spoiled(f"A: {line}")
    assert waiting(fight) == [("A", "change")]
    assert checks(resolve(fight, "A: change D")) == [("hit" if total else "miss", total, 0)]


def test_a_change_refunds_nothing_and_moves_nothing_to_defense():
    fight = spoiled("A: strike B stones=10")
    assert fight.refusal("A: change D defense=2").code == "bad-option"
    assert [fight.refusal(f"A: change {rest}").code for rest in ("", "D, C", "D goal=door", "D to=1,1")] == [
        "same-action"
    ] * 4
    assert [fight.refusal(f"A: change {name}").code for name in "AB"] == ["bad-target", "no-change"]
    fight.do("gm: set A regeneration=0 reason=test")
    fight.do("A: change D")
    assert of(fight, "A").energy == 20


def test_an_unchanged_attack_on_the_fallen_is_wasted():
    fight = spoiled("A: strike B stones=5")
    assert (happenings(resolve(fight)), of(fight, "B").conditions) == (["target-gone"], ["stunned"])


def test_when_a_change_is_offered_is_an_option():
    assert spoiled("A: strike B stones=5", changes="never").state().round == 2
    assert spoiled("A: strike D stones=5").state().round == 2
    assert waiting(spoiled("A: strike D stones=5", changes="always")) == [("C", "change")]


def test_an_action_can_be_changed_once_as_soon_as_stones_are_exposed():
    fight = duel(hero(), villain(), villain("C", agility=1))
    announce(fight, "A: strike B stones=3", "A: shoot B stones=6", "B: guard stones=1")
    fight.do("A: change C action=2")
    assert [fight.refusal(line).code for line in ("A: change B action=2", "B: change A")] == ["cannot-change"] * 2
    assert checks(resolve(fight)) == [("hit", 4, 0), ("hit", 3, 1)]


def test_a_script_can_make_a_change_that_nothing_forced():
    fight = duel(hero(), villain(), villain("C", agility=1))
    events = resolve(fight, "C: end", "B: guard stones=5", "A: strike B stones=5", "A: end", "A: change C")
    assert checks(events) == [("hit", 3, 0)]
    assert (of(fight, "B").health, of(fight, "C").health, fight.state().round) == (10, 9, 2)


@pytest.mark.parametrize(("initiative", "first", "last"), [(0, "A", "B"), (1, "A", "B"), (3, "B", "A")])
def test_the_gm_can_set_a_place_in_the_order(initiative, first, last):
    fight = duel(hero(), villain())
    fight.do(f"gm: set A initiative={initiative} reason=test")
    assert (fight.state().turn, fight.state().order) == (first, [first, last])
    assert actors(page(fight, "A: strike B stones=1", "B: strike A stones=1")) == [last, first]


def test_the_gm_can_close_and_reopen_an_announcement():
    fight = duel(hero(), villain())
    fight.do("gm: set B announced=true reason=test")
    assert fight.state().turn == "A"
    fight.do("gm: set B announced=false reason=test")
    assert fight.state().turn == "B"


@pytest.mark.parametrize(("difficulty", "check"), [(3, ("done", 3, 3)), (4, ("too-difficult", 3, 4))])
def test_a_changed_task_loses_two_ranks(difficulty, check):
    fight = duel(hero(), villain())
    announce(fight, "A: task the door using=agility difficulty=5 stones=5")
    fight.do(f"A: change goal=the window difficulty={difficulty} resistance=3")
    assert checks(resolve(fight)) == [check]


def test_a_fighter_may_leave_between_exposing_and_resolving():
    fight = duel(hero(), villain())
    announce(fight, "A: strike B stones=3", "B: strike A stones=3")
    fight.do("gm: leave B")
    events = resolve(fight)
    assert (harm(events), happenings(events)) == ([], ["target-gone"])


@pytest.mark.parametrize("extra", ["", "for=vengeance"])
def test_a_modifier_may_be_given_as_a_bonus(extra):
    events = page(duel(hero(), villain()), "A: strike B stones=4", f"gm: modifier A bonus=3 {extra} reason=cover")
    assert checks(events) == [("hit", 7, 0)]


def test_announced_stones_stand_when_a_ruling_drains_the_pool():
    fight = duel(hero(), villain(regeneration=0))
    announce(fight, "B: strike A stones=6", until="A")
    fight.do("gm: set B energy=1 reason=gas")
    assert (checks(page(fight)), fight.state().fighters["B"].energy) == ([("hit", 6, 0)], 0)


@pytest.mark.parametrize(("shot", "told"), [("range=0", ["engaged"]), ("range=1", [])])
def test_the_log_says_why_a_shooter_goes_late(shot, told):
    events = page(duel(hero(), villain()), f"A: shoot B stones=1 {shot}", "B: strike A stones=1")
    assert happenings(events) == told


@pytest.mark.parametrize(
    ("change", "tasks"),
    [("goal=the window", {"the window": 3}), ("difficulty=0", {"the door": 3}), ("resistance=3", {})],
)
def test_a_changed_task_keeps_what_the_change_leaves_out(change, tasks):
    fight = duel(hero(), villain())
    announce(fight, "A: task the door using=agility difficulty=1 resistance=4 stones=5")
    fight.do(f"A: change {change}")
    resolve(fight)
    assert fight.state().tasks == tasks


def test_a_task_with_no_difficulty_takes_no_rank():
    assert refusal_in_turn(duel(hero(strength=0), villain()), "A: task using=strength stones=0") is None


def test_an_action_that_the_gm_takes_away_has_no_rank():
    fight = duel(hero(actions={"acrobatics": 5}), villain())
    announce(fight, "A: task using=acrobatics difficulty=1 stones=5")
    fight.do({"who": "gm", "action": "set", "targets": ["A"], "options": {"actions": {}, "reason": "test"}})
    assert checks(resolve(fight)) == [("too-difficult", 0, 1)]
