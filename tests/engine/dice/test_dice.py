import hmac
from collections import Counter
from hashlib import sha256

import pytest

from fightlog.engine.dice import keys
from tests import cast
from tests.cast import MARA, OX, TOBIN, events, refused, statuses


def rolls(entry):
    return [(roll["name"], roll["faces"], roll["source"]) for roll in events(entry, "rolled")]


def attack(fight):
    fight.do("Mara: swing Tobin")
    return rolls(fight.do("Tobin: pass"))[0][1]


def test_a_face_is_the_hmac_of_the_key_the_entropy_and_the_position():
    draw = hmac.digest(b"key", b"entropy" + bytes([0, 0, 0, 5, 0, 0, 0, 0]), "sha256")[:8]
    assert keys.face(b"key", b"entropy", 5, 20) == int.from_bytes(draw, "big") % 20 + 1


def test_a_draw_that_would_favor_low_faces_is_rejected():
    sides = 2**63 + 1  # so that about half of all draws are
    draws = [[hmac.digest(b"k", bytes([0, 0, 0, p, 0, 0, 0, n]), "sha256")[:8] for n in range(30)] for p in range(20)]
    expected = [next(number for draw in row if (number := int.from_bytes(draw, "big")) < sides) + 1 for row in draws]
    assert [keys.face(b"k", b"", position, sides) for position in range(20)] == expected


def test_faces_are_even():
    counts = Counter(keys.face(b"k", b"", position, 6) for position in range(6000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 20.5  # chi-squared, 5 degrees, p = 0.001


def test_each_key_hashes_to_the_one_before(fight):
    cast.play_on(fight, 8)
    links = [events(fight.entry(0), "chain-started")[0]["commitment"]]
    links += [key["key"] for entry in fight.log() for key in events(entry, "key-revealed")]
    assert len(links) > 3
    assert [sha256(bytes.fromhex(link)).hexdigest() for link in links[1:]] == links[:-1]


def test_nothing_that_the_roller_can_vary_changes_the_roll(store):
    plain, busy = cast.started(store, "plain"), cast.started(store, "busy")
    busy.script("Mara: note hello", "Mara: roll 3d6", "Mara: roll 3d6")
    busy.do('Mara: swing Ox bonus=1 reason="luck"', command_id="chosen")
    assert rolls(busy.do("Ox: duck"))[0][1] == attack(plain)


def test_without_a_seed_fights_differ_and_the_audit_says_which_is_seeded(store):
    fights = [cast.started(store, str(number), seed=None) for number in range(2)]
    assert len({str(events(fight.entry(0), "chain-started")) for fight in fights}) == 2
    assert (fights[0].audit().seeded, cast.started(store).audit().seeded) == (False, True)


def test_a_chain_that_runs_out_is_renewed(fight):
    fight.script(*["gm: roll 1d6"] * (keys.CHAIN_LENGTH + 1))
    assert [len(events(entry, "chain-started")) for entry in fight.log(keys.CHAIN_LENGTH)] == [0, 1, 0]
    assert statuses(fight.audit())["dice"] == statuses(fight.audit())["rules"] == "ok"


class TestEntropy:
    def test_it_changes_the_dice(self, store):
        def big_roll(name, text):
            fight = cast.started(store, name)
            fight.seat("alice").do(f"Mara: entropy {text}")
            return rolls(fight.do("gm: roll 20d20"))

        assert big_roll("a", "salt") == big_roll("b", "salt") != big_roll("c", "pepper")

    def test_each_player_adds_it_once_and_the_gm_never(self, fight):
        refused(fight, "Mara: entropy x", "players-only")
        fight.seat("bob").do("bob: entropy x")
        fight.seat("alice").do("Mara: entropy x")
        refused(fight.seat("Mara"), "Mara: entropy again", "only-once")
        assert [remark.text for remark in fight.audit().entropy] == ["bob", "alice"]

    def test_a_free_roll_leaves_the_window_open_and_a_table_roll_closes_it(self, fight):
        fight.do("gm: roll 1d6")
        fight.seat("alice").do("Mara: entropy x")
        fight.script("Mara: swing Tobin | attack=1,1")
        refused(fight.seat("bob"), "Tobin: entropy x", "too-late")

    def test_the_first_roll_closes_the_window_and_only_a_new_chain_reopens_it(self, fight):
        alice = fight.seat("alice")
        attack(fight)
        fight.undo(reason="undo leaves the ledger alone")
        refused(alice, "Mara: entropy x", "too-late")
        refused(alice, "Mara: new-chain", "gm-only")
        fight.do("gm: new-chain")
        alice.do("Mara: entropy x")
        assert (len(fight.audit().chains), fight.audit().ok) == (2, True)


class TestTableDice:
    def test_faces_serve_the_action_across_its_prompts(self, fight):
        fight.do("Mara: swing Tobin | attack=6,6 damage=3")
        assert rolls(fight.do("Tobin: pass")) == [("attack", [6, 6], "table"), ("damage", [3], "table")]

    def test_faces_stay_sealed_until_they_are_used_and_unneeded_ones_for_good(self, fight):
        fight.do("Mara: swing Tobin | attack=1,1 damage=6")
        assert fight.seat("bob").entry().line == "Mara: swing Tobin"
        assert rolls(fight.seat("bob").do("Tobin: pass")) == [("attack", [1, 1], "table")]

    def test_the_engine_rolls_what_is_not_given(self, fight):
        (_, answer) = fight.script("Mara: swing Tobin | attack=6,6")
        assert [source for *_, source in rolls(answer)] == ["table", "engine"]

    def test_a_called_total_stands_for_the_faces(self, fight):
        fight.script("Mara: swing Tobin | attack=total:6 damage=2")
        assert fight.state().fighters["Tobin"].grit == 8
        assert "called" in fight.audit().table_rolls[0].text

    @pytest.mark.parametrize(
        ("dice", "needed"),
        [("attack=7,1", "1 to 6"), ("attack=0,1", "1 to 6"), ("attack=4", "2 faces"), ("attack=total:13", "2d6")],
    )
    def test_wrong_dice_are_refused_with_what_is_needed(self, fight, dice, needed):
        assert needed in refused(fight, f"Mara: swing Tobin | {dice}", "bad-dice")

    def test_by_default_a_player_cannot_choose_dice(self, fight):
        refused(fight.seat("alice"), "Mara: swing Tobin | attack=6,6", "not-your-dice")
        refused(fight.seat("alice"), "alice: roll 1d6 | roll=6", "not-your-dice")

    def test_where_players_roll_each_gives_only_their_own(self, store):
        fight = cast.started(store, options={"dice": "players"})
        alice, bob = fight.seat("alice"), fight.seat("bob")
        refused(alice, "Mara: swing Tobin | attack@Tobin=1,1", "not-your-dice")
        alice.do("Mara: swing Tobin | damage=6")
        assert rolls(bob.do("Tobin: pass | attack=1,1"))[0][2] == "engine"

    def test_at_the_table_the_engine_asks(self, store):
        fight = cast.started(store, fighters=[{**MARA, "dice": "table"}, TOBIN, OX])
        alice = fight.seat("alice")
        fight.script("Mara: swing Tobin")
        assert [(p.kind, p.name, p.fighter, p.about) for p in fight.state().waiting] == [
            ("dice", "attack", "Mara", "2d6")
        ]
        refused(alice, "Mara: pass", "dice-needed")
        refused(alice, "Mara: dice | damage=3", "dice-needed")
        alice.do("Mara: dice | attack=6,6")
        assert rolls(fight.do("gm: pass Mara"))[0][::2] == ("damage", "engine")


def test_a_bonus_needs_a_reason_counts_once_and_is_listed(fight):
    refused(fight, "Mara: swing Tobin bonus=2", "needs-reason")
    fight.script('Mara: swing Tobin bonus=2 reason="high ground" | attack=2,2 damage=1')
    assert fight.state().fighters["Tobin"].grit == 9
    assert [remark.entry for remark in fight.audit().bonuses] == [2]


def test_a_free_roll_gives_its_total(fight):
    assert events(fight.do("gm: roll 2d20kh1+3 | roll=4,17"), "free-roll")[0]["total"] == 20
    refused(fight, "gm: roll 2d6 | roll=7,1", "bad-dice")
