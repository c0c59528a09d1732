import pytest

import fightlog
from fightlog.testing import skirmish
from tests.rulesets.champions.cast import ACE, HIT, MISS, dice_of, duel, faces, skip_to, when
from tests.rulesets.helpers import events, of, rule

ARMED = {
    "martial_arts": True,
    "running": 25,
    "powers": {"Blast": "10d6", "Gun": "2d6 killing", "Wand": {"dice": 8, "end": 4}},
}


@pytest.mark.parametrize(
    ("lines", "cost"),
    [
        (["attack Bull with=Blast"], 10),
        (["attack Bull with=Gun"], 6),
        (["attack Bull with=Wand"], 4),
        (["punch Bull"], 4),
        (["haymaker Bull"], 4),
        (["martial-kick Bull"], 4),
        (["martial-throw Bull"], 4),
        (["grab Bull"], 4),
        (["move-through Bull"], 4 + 5),
        (["move distance=25"], 5),
        (["move distance=7"], 1),
        (["move distance=8"], 2),
        (["move distance=3", "move distance=3"], 1),
        (["dodge"], 0),
    ],
)
def test_end_costs_1_per_5_points_or_inches(lines, cost):
    fight = duel(ARMED)
    fight.script(*(f"Ace: {line} | {MISS}" for line in lines))
    assert of(fight, "Ace").end == 50 - cost


@pytest.mark.parametrize(
    ("line", "dice", "cost"),
    [
        ("punch Bull str=10", "2d6", 2),
        ("punch Bull str=12", "2d6", 2),
        ("punch Bull str=13", "2½d6", 3),
        ("martial-kick Bull str=5", "2d6", 1),
        ("attack Bull with=Blast dice=3", "3d6", 3),
        ("attack Bull with=Gun dice=1", "1d6", 3),
        ("attack Bull with=Wand dice=3", "3d6", 1),
    ],
)
def test_an_attack_at_reduced_strength_costs_reduced_end(line, dice, cost):
    fight = duel(ARMED)
    assert dice_of(fight.script(f"Ace: {line} | {HIT}")) == dice
    assert of(fight, "Ace").end == 50 - cost


@pytest.mark.parametrize(("end", "dice"), [(4, 0), (3, 1), (2, 1), (1, 2), (0, 2)])
def test_each_2_end_lacking_cost_a_die_of_stun_with_no_defense(end, dice):
    fight = duel({"end": end, "pd": 20, "con": 1})
    fight.script(f"Ace: punch Bull | {MISS} exertion={faces(dice or 1, 5)}")
    assert (of(fight, "Ace").end, of(fight, "Ace").stun, of(fight, "Ace").conditions) == (0, 100 - 5 * dice, [])


def test_exertion_can_knock_out_an_attacker_whose_blow_still_lands():
    fight = duel({"end": 0, "stun": 7})
    fight.script(f"Ace: punch Bull | {HIT} damage={faces(4)} exertion=total:7")
    assert (of(fight, "Ace").conditions, of(fight, "Bull").stun) == (["unconscious"], 88)


def tired(bull=None):
    fight = duel({"pd": 8}, bull)
    fight.script("gm: damage Ace stun=20 end=3")
    return fight


def test_a_recovery_adds_rec_up_to_the_maxima_at_half_dcv():
    fight = tired()
    fight.script("Ace: recover")
    assert (of(fight, "Ace").stun, of(fight, "Ace").end, of(fight, "Ace").current_dcv) == (85, 50, 3)


@pytest.mark.parametrize(("damage", "stun", "end"), [("2,2,2,2", 85, 50), ("2,2,2,3", 79, 47)])
@pytest.mark.parametrize("tied", [False, True])
def test_damage_in_the_same_segment_spoils_a_recovery(damage, stun, end, tied):
    fight, lines = tired({"dex": 15} if tied else None), ["Ace: recover", f"Bull: punch Ace | {HIT} damage={damage}"]
    fight.script(*(reversed(lines) if tied else lines))
    assert (of(fight, "Ace").stun, of(fight, "Ace").end) == (stun, end)


def test_a_recovery_is_spoiled_only_once_and_not_by_a_later_segment():
    fight, punch = tired(), f"punch Ace | {HIT} damage=2,2,2,3"
    fight.script("Ace: recover")
    twice = fight.branch(name="twice")
    twice.script(f"Bull: {punch}", "Clock: hold", f"Clock: {punch}")
    fight.script("Bull: end", "Clock: end", f"Clock: {punch}")
    assert of(fight, "Ace").stun == 85 + 5 - 1
    assert of(twice, "Ace").stun == 80 - 1 + 5 - 1


def hurt(**sheet):
    fight = skirmish("champions", ACE | sheet)
    fight.script("gm: damage Ace body=20 stun=130 end=50")
    return fight


@pytest.mark.parametrize(
    ("rest", "body"),
    [("days=1", 10), ("days=6", 13), ("days=6 care=bed", 13), ("days=6 care=medical", 16), ("weeks=9", 30)],
)
def test_body_heals_a_tenth_of_rec_a_day(rest, body):
    fight = hurt()
    fight.do(f"gm: rest {rest}")
    ace = of(fight, "Ace")
    assert (ace.body, ace.stun, ace.end, ace.conditions) == (body, 100, 50, ["mending"] if body < 30 else [])


def test_short_rests_add_up():
    fight = hurt(rec=4)
    for body in (10, 10, 11, 11, 12):
        fight.do("gm: rest days=1")
        assert of(fight, "Ace").body == body


def test_rest_gives_a_recovery_each_turn_and_stops_the_bleeding_but_not_death():
    fight = hurt()
    rule(fight, "Ace body=0")
    fight.do("gm: rest minutes=1")
    assert (of(fight, "Ace").stun, of(fight, "Ace").conditions) == (-5, ["unconscious", "mending"])
    rule(fight, "Ace body=-30")
    fight.do("gm: rest weeks=50")
    assert of(fight, "Ace").body == -30


def test_a_fighter_who_wakes_on_a_phase_acts_on_the_next():
    fight = duel()
    skip_to(fight, 2, 5, "Clock")
    rule(fight, "Bull stun=0")
    fight.script("Clock: end", "Ace: end")
    assert (when(fight), of(fight, "Bull").stun, of(fight, "Bull").conditions) == ((2, 6, "Clock"), 5, [])


def test_only_body_and_dying_outlast_a_fight():
    with fightlog.open(":memory:") as store:
        campaign = store.new_campaign("city", ruleset="champions")
        campaign.enlist(ACE | {"powers": {"Ray": "3½d6"}})
        campaign.new_fight("first", fighters=["Ace"]).script("gm: damage Ace body=31 stun=140 end=9", "gm: finish")
        campaign.record("first")
        ace = of(campaign, "Ace")
        assert (ace.body, ace.stun, ace.end, ace.conditions) == (-1, 100, 50, ["dying"])
        campaign.rest(days=1)
        campaign.rest(days=3)
        assert of(campaign.new_fight("second", fighters=["Ace"]), "Ace").body == 1


@pytest.mark.parametrize(("dcv", "halved"), [(5, 3), (6, 3)])
def test_a_recovery_changes_dcv_only_by_halving_it(dcv, halved):
    fight = duel({"dcv": dcv})
    fight.do("Ace: recover")
    assert of(fight, "Ace").current_dcv == halved


def test_a_second_hit_takes_back_no_more_of_a_recovery():
    fight, punch = duel(), f"punch Ace | {HIT} damage={faces(4, 1)}"
    fight.script("gm: damage Ace stun=20", "Ace: recover", f"Bull: {punch}", f"Clock: {punch}")
    assert of(fight, "Ace").stun == 80 - 4 - 4 + 5


@pytest.mark.parametrize(("dice", "end"), [("2d6-1", 5), ("2d6", 6), ("2d6+1", 7), ("2½d6", 8)])
def test_a_pip_of_a_killing_attack_costs_1_end_and_a_half_die_2(dice, end):
    fight = duel({"powers": {"Gun": f"{dice} killing"}})
    fight.script(f"Ace: attack Bull | {MISS}")
    assert of(fight, "Ace").end == 50 - end


def test_rest_does_nothing_without_rec_and_mends_nobody_who_is_whole():
    fight = hurt(rec=0)
    fight.do("gm: rest weeks=9")
    assert (of(fight, "Ace").stun, of(fight, "Ace").body) == (-30, 10)
    rule(fight, "Ace body=30")
    assert not events([fight.do("gm: rest days=1")], "healed")
    assert "mending" not in of(fight, "Ace").conditions


def test_waking_is_narrated_with_its_cost():
    fight = duel()
    entries = fight.script("gm: set Bull stun=0 reason=x", "Ace: end", "Clock: end")
    assert "only as much END as STUN" in entries[-1].narration
