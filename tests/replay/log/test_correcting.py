"""Brawl: 2d6 + Might that meets 7 + Guard hits, for 1d6 Grit. Mara has Might 2, and Tobin has Guard 1 and 10 Grit."""

import pytest

import fightlog
from fightlog.events import Damaged
from tests import cast
from tests.cast import MARA, TOBIN

SHIELD = "gm: set Tobin guard=5 reason=shield"


@pytest.fixture
def played(fight):
    """Entry 2 is Mara's swing, and 3 is Tobin's answer, in which it hits: 8 against 8."""
    fight.script("Mara: swing Tobin | attack=3,3 damage=4", "Tobin: pass", "Tobin: swing Mara", "Mara: pass", "Ox: end")
    return fight


def grit(seat, name="Tobin"):
    return seat.state().fighters[name].grit


def faces(entries):
    return [roll["faces"] for entry in entries for roll in cast.events(entry, "rolled")]


def test_the_fight_stays_itself_and_every_receipt_holds(played, store):
    receipts, before = [entry.receipt for entry in played.log()], played.state()
    made = played.correct(at=1, do=[SHIELD], reason="his shield")
    assert (grit(played), store.names(), played.successors()) == (10, ["pub"], [])
    assert (played.state().round, grit(played, "Mara")) == (before.round, before.fighters["Mara"].grit)
    assert (made.first, made.reissued, made.skipped, made.fresh) == (7, (2, 3, 4, 5, 6), (), ())
    assert faces(played.log(made.first)) == [[3, 3], *faces(played.log(4, 7))]
    assert played.audit(receipts).complete


def test_every_seat_is_told_what_went_differently(played):
    played.correct(at=1, do=["Mara: swing Tobin | attack=1,2"], replay_from=3, reason="misread")
    bob = played.seat("bob")
    for told in (bob.corrections()[0].narration, bob.entry().narration, bob.post(), bob.post(brief=True)):
        assert "The fight is corrected: “misread”" in told
        assert "was 6, a hit, and is now 3, a miss" in told
        assert "Tobin has 10 grit instead of 6" in told


def test_a_player_learns_no_hidden_number_from_it(store):
    fight = cast.started(store, fighters=[MARA, {**TOBIN, "hidden": True, "grit": 97}])
    fight.script("Mara: swing Tobin | attack=3,3 damage=4", "Tobin: pass")
    assert "93" in fight.correct(at=1, do=[SHIELD], reason="a slip").narration
    alice = fight.seat("alice")
    told = f"{alice.corrections()} {alice.post()} {[entry.explanation for entry in alice.log()]}"
    assert ("a slip" in told, [secret in told for secret in ("93", "97", "guard")]) == (True, [False] * 3)
    fight.do("gm: reveal")
    assert (alice.audit().complete, "guard" in alice.post()) == (True, True)


def test_a_preview_stores_nothing_and_uses_no_key(store):
    fights = [cast.started(store, name) for name in "ab"]
    for fight in fights:
        fight.script("Mara: swing Tobin | attack=1,1", "Tobin: pass")
    preview = fights[0].correct(at=1, do=["Mara: swing Tobin | attack=6,6"], replay_from=3, reason="x", preview=True)
    assert (fights[0].state().entry, "the real ones will differ" in preview.narration) == (3, True)
    assert faces([fights[0].do("gm: roll 9d1000")]) == faces([fights[1].do("gm: roll 9d1000")])


def test_an_undo_takes_all_of_it_back(played):
    before = played.state().fighters
    played.correct(at=1, do=[SHIELD], reason="x")
    played.undo(reason="no, he had dropped it")
    assert (played.state().fighters, played.corrections(), played.audit().complete) == (before, [], True)


def test_a_second_correction_keeps_the_first(played):
    first = played.correct(at=1, do=[SHIELD], reason="shield")
    played.correct(at=1, do=["gm: damage Tobin 1 reason=splinter"], reason="splinter")
    assert (grit(played), [each.reason for each in played.corrections()]) == (9, ["shield", "splinter"])
    assert (played.corrections()[0].changes, played.audit().complete) == (first.changes, True)


def test_a_ruling_without_a_reason_has_the_corrections(played):
    made = played.correct(at=1, do=["gm: set Tobin guard=5"], reason="his shield")
    assert (made.lines, played.audit().complete) == (('gm: set Tobin guard=5 reason="his shield"',), True)


def test_a_command_id_gives_its_first_result(played):
    said = played.do("Mara: end", command_id="hers")
    made = played.correct(at=1, do=[SHIELD], reason="x", command_id="fix")
    assert played.correct(at=1, do=[SHIELD], reason="x", command_id="fix") == made
    assert (played.do("Mara: end", command_id="hers").number, played.state().entry) == (said.number, made.last)


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ({"at": 99}, "99"),
        ({"at": 1, "reason": " "}, "reason"),
        ({"at": 3, "replay_from": 2}, "replay"),
        ({"at": 1, "do": ["gm: set Nobody guard=5"]}, "Nobody"),
        ({"at": 1, "do": ["gm: undo"]}, "undo"),
    ],
)
def test_a_bad_one_is_refused_whole(played, plan, cause):
    with pytest.raises(fightlog.FightlogError, match=cause):
        played.correct(**{"do": [SHIELD], "reason": "x", **plan})
    assert played.state().entry == 6


def test_a_projection_stays_right_and_a_subscriber_can_tell_what_is_replayed(played, store):
    def to_tobin(total, entry):
        return total + sum(e.amount for e in entry.events if isinstance(e, Damaged) and e.fighter == "Tobin")

    projection, position = store.projection(to_tobin, 0, {}), store.position()
    assert projection.catch_up() == {"pub": 4}
    made = played.correct(at=1, do=["Mara: swing Tobin | attack=3,3 damage=6"], replay_from=3, reason="a six")
    played.do("Mara: end")
    assert projection.catch_up() == {"pub": 6}
    *replayed, new = [update.entry for update in store.subscribe(after=position).poll()]
    assert ({each.correction for each in replayed}, new.correction) == ({made.first}, None)
    assert [each.original for each in replayed] == [None, None, 3, 4, 5, 6, None]


def test_one_of_a_group_who_now_stands_is_given_a_line_and_the_replay_reaches_the_present(store):
    fight = cast.started(store, fighters=[MARA, {"name": "Thug", "side": "sailors", "count": 3, "grit": 2}], players={})
    blow = 'Mara: swing "Thug {}" | attack=4,4 damage=3'
    fight.script(blow.format(1), "Thug 1: pass", "Thug: end", blow.format(2), "Thug 2: pass", "Thug 3: end")
    before = fight.state()
    made = fight.correct(at=1, do=['gm: set "Thug 1" guard=5 reason=cover'], reason="cover")
    now = fight.state()
    assert [now.fighters[f"Thug {n}"].grit for n in (1, 2, 3)] == [2, 0, 2]
    assert (now.round, now.waiting[0].fighter) == (before.round, "Mara")
    assert ({each.line.partition(":")[0] for each in made.skipped}, fight.audit().complete) == ({"Thug 1"}, True)


def test_a_campaign_lists_each_ruling_once_and_takes_the_corrected_wounds(store):
    campaign = store.new_campaign("saga", ruleset="brawl")
    campaign.enlist(MARA)
    script = ["gm: start", "gm: damage Mara 6", "gm: damage Tobin 1", "gm: finish"]
    fight = campaign.play({"ruleset": "brawl", "fighters": ["Mara", TOBIN], "script": script}, name="one")
    fight.correct(at=1, do=["gm: damage Mara 2"], replay_from=3, reason="a typo")
    campaign.record("one")
    assert [(each.line.partition(" at=")[0], each.taken_back) for each in campaign.rulings()] == [
        ("gm: damage Mara amount=6", True),
        ("gm: correct", False),
        ("gm: damage Mara amount=2", False),
        ("gm: damage Tobin amount=1", False),
    ]
    assert (grit(campaign, "Mara"), campaign.audit().ok) == (8, True)
