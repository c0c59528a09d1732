"""Two fights that differ only in a secret must look the same from every other seat, hashes and times aside."""

import json
import re
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fightlog
from fightlog.testing import skirmish
from tests.rulesets.helpers import of
from tests.rulesets.murpg.cast import announce, duel, hero, villain

KIT = {
    "strength": 20,
    "close_combat": 20,
    "ranged_combat": 20,
    "weapons": [{"name": "Disc", "bonus": 2, "thrown": True}],
    "specialties": ["Disc"],
}
PROBES = (
    "A: end",
    "A: strike B stones=10",
    "A: strike B stones=11",
    "A: grapple B stones=3",
    "A: escape stones=1",
    "A: break B object=Disc stones=2",
    "A: change C",
    "A: undo",
    "B: strike A stones=10",
    "gm: modifier B stones=1",
)
ACTIONS = (
    "strike A stones={0} defense={1}",
    "strike C with=Disc stones={0}",
    "shoot A, C stones={0} defense={1} return={2}",
    "grapple A stones={0} defense={1}",
    "throw A weight=1 range={0} defense={1}",
    "throw C weight=1 stones={3}",
    "guard stones={0}",
    "task the hatch using=strength stones={0} defense={1}",
    "break A object=Disc stones={0} defense={1}",
)

stakes = st.builds(lambda a, b, back: (a, b, back, a + 1), st.integers(0, 5), st.integers(0, 4), st.booleans())
intents = st.lists(st.sampled_from(ACTIONS), min_size=1, max_size=2)
few = settings(max_examples=12, deadline=None, database=None, derandomize=True)


def table(agility, hidden=False):
    """Bob's B announces before Alice's A, or together with her."""
    fighters = hero(agility=agility, **KIT), villain(hidden=hidden, **KIT), hero("C", agility=9)
    fight = skirmish("murpg", *fighters, players={"alice": ["A"], "bob": ["B"]})
    fight.do("gm: start")
    return fight


def attempt(action):
    try:
        return action()
    except fightlog.FightlogError as error:
        return str(error)


def told(seat):
    log = [(entry.events, entry.line, entry.narration, entry.explanation, len(entry.receipt)) for entry in seat.log()]
    return log, [{**seat.state(number).to_json(), "receipt": None, "waiting": None} for number in range(len(log))]


def exported(seat):
    """The export as the GM of another store would read it, with every part that it holds."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "export")
        seat.export(path)
        with fightlog.open(path) as store:
            copy = store.fight(seat.name)
            assert not copy.audit([seat.state().receipt]).failed
            return told(copy)


def seen(seat):
    return {
        "told": told(seat),
        "waiting": seat.state().waiting,
        "actions": re.sub(r"@\d+\.\w{12}", "", json.dumps([offer.to_json() for offer in seat.actions()])),
        "dry runs": [str(seat.refusal(line)) for line in PROBES],
        "branch": attempt(lambda: seat.branch(name="peek")),
        "simulation": attempt(lambda: fightlog.simulate(seat, runs=1, workers=1)),
        "export": exported(seat),
        "export size": len(b"".join(seat.export_bytes())),
    }


def play(fight, actions, amounts):
    for action, stake in zip(actions, amounts, strict=False):
        fight.seat("bob").do(f"B: {action.format(*stake)}")
    fight.seat("bob").do("B: end")
    fight.seat("alice").do("A: guard stones=2")


@few
@given(intents, st.tuples(stakes, stakes), st.tuples(stakes, stakes), st.sampled_from([2, 5]), st.booleans())
def test_fights_that_differ_only_in_the_stones_look_the_same(actions, first, second, agility, hidden):
    one, other = table(agility, hidden), table(agility, hidden)
    play(one, actions, first)
    play(other, actions, second)
    assert seen(one.seat("alice")) == seen(other.seat("alice"))
    for fight in (one, other):
        fight.do("A: end")
    for name in ("C", "spectator"):
        assert seen(one.seat(name)) == seen(other.seat(name))


@few
@given(intents, st.data(), st.tuples(stakes, stakes), st.tuples(stakes, stakes))
def test_tied_fights_that_differ_in_the_whole_announcement_look_the_same(actions, data, first, second):
    alone = ("breather",) if len(actions) == 1 else ()
    others = [data.draw(st.sampled_from(ACTIONS + alone)) for _ in actions]
    one, other = table(agility=2), table(agility=2)
    play(one, actions, first)
    play(other, others, second)
    for name in ("alice", "C"):
        assert seen(one.seat(name)) == seen(other.seat(name))


def announced(seat):
    return [
        (each["action"], each["targets"], each["stones"], each["defense"]) for each in seat.state().announcements["B"]
    ]


def test_intent_shows_after_the_tie_and_stones_at_the_exposing():
    fight, whole = table(agility=2), [("strike", ["A"], 7, 3)]
    play(fight, ACTIONS[:1], [(7, 3)])
    assert announced(fight) == announced(fight.seat("bob")) == whole
    assert announced(fight.seat("alice")) == [("unknown", [], None, None)]
    assert "B has announced: strike A." in fight.seat("alice").do("A: end").narration
    assert (announced(fight.seat("alice")), of(fight, "B").energy) == ([("strike", ["A"], None, None)], 30)
    assert "B shows 7 stones to strike A, 3 in defense." in fight.seat("C").do("C: end").narration
    assert (announced(fight.seat("alice")), of(fight.seat("alice"), "B").energy) == (whole, 20)


def test_a_quicker_fighter_hears_the_intent_at_once():
    fight = table(agility=5)
    fight.do("B: strike A with=Disc stones=7")
    assert fight.seat("alice").entry().line == "B: strike A with=Disc"


def test_a_player_may_branch_while_nothing_is_sealed_from_them():
    fight = table(agility=5)
    fight.do("B: strike A stones=0")
    assert fight.seat("bob").branch(name="mine").state().turn == "B"
    with pytest.raises(fightlog.Refused, match="sealed"):
        fight.seat("alice").branch(name="early")
    announce(fight)
    assert fight.seat("alice").branch(name="late").state().step == "exposed"


@pytest.mark.parametrize("last", ["A", "C"])
def test_no_player_can_take_back_an_end_that_showed_them_something(last):
    fight = table(agility=2)
    play(fight, ACTIONS[:1], [(7, 3)])
    announce(fight, until=last)
    fight.seat(last).do(f"{last}: end")
    assert fight.seat(last).refusal(f"{last}: undo").code == "gm-only"


def test_a_player_has_no_script_with_which_to_peek_and_take_it_back():
    assert not hasattr(table(agility=5).seat("alice"), "script")


def test_a_hidden_attackers_weapon_shows_only_in_its_outcome():
    logs = []
    for weapon in ({"name": "Dart", "bonus": 1}, {"name": "Needle", "bonus": 2, "ap": True}):
        fight = duel(hero(), villain(hidden=True, weapons=[weapon]))
        announce(fight, "B: shoot A stones=1")
        fight.do("gm: pass")
        logs.append(told(fight.seat("A")))
    assert logs[0] == logs[1]


def test_another_seats_copy_of_an_announcement_holds_no_stones():
    def peek(scene, prompt, random):
        if prompt.fighter == "A":
            seen.extend(scene["B"].status.plans)
        elif not scene["B"].status.plans:
            yield "B: shoot A with=Disc bounces=1 stones=3 defense=2 return=true"

    seen = []
    fightlog.simulate({"ruleset": "murpg", "fighters": [hero(), villain(**KIT)]}, runs=1, policies=peek, rounds=1)
    assert [(plan.targets, plan.cost, plan.withheld) for plan in seen] == [(("A",), 0, True)]
