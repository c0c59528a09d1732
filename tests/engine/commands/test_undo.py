import pytest

import fightlog
from tests import cast
from tests.cast import refused


def game(view):
    return {**view.to_json(), "entry": None, "receipt": None}


def test_undo_takes_back_an_action_with_its_reactions_and_erases_nothing(fight):
    before = game(fight.state())
    fight.script("Mara: swing Tobin | attack=6,6 damage=4", "Tobin: duck", "gm: note aside")
    fight.undo(reason="wrong target")
    audit = fight.audit()
    assert game(fight.state()) == before
    assert fight.state(3).fighters["Tobin"].grit == 6
    assert ([r.text for r in audit.retractions], len(audit.table_rolls)) == (["back to entry 1: wrong target"], 2)


def test_each_undo_goes_further_back_until_nothing_is_left(fight):
    fight.script("Mara: end", "Tobin: end")
    assert [fight.undo() and fight.state().turn for _ in range(3)] == ["Tobin", "Mara", None]
    refused(fight, "gm: undo", "nothing-to-undo")


def test_the_gm_can_return_to_any_entry_even_one_taken_back(fight):
    fight.script("Mara: end", "Tobin: end")
    fight.undo(to=1)
    fight.undo(to=3)
    assert fight.state().turn == "Ox"
    for entry in (-1, 5, 6):
        refused(fight, f"gm: undo to={entry}", "nothing-to-undo")


def test_an_undone_roll_is_not_rolled_again_with_the_same_key(fight):
    keys = []
    for _ in range(2):
        keys += cast.events(fight.script("Mara: swing Tobin")[-1], "key-revealed")
        fight.undo(reason="again")
    assert keys[0] != keys[1]


def test_a_player_takes_back_their_own_action_until_it_has_rolled(fight):
    alice = fight.seat("alice")
    alice.do("Mara: swing Tobin")
    fight.seat("bob").do("bob: roll 1d6")
    alice.undo()
    fight.do("Tobin: always pass")
    alice.do("Mara: swing Tobin")
    assert "rolled" in refused(alice, "alice: undo", "gm-only")
    refused(fight, "gm: undo", "needs-reason")


def test_a_player_cannot_undo_past_another_seat(fight):
    alice, bob = fight.seat("alice"), fight.seat("bob")
    alice.do("Mara: end")
    bob.do("Tobin: end")
    refused(alice, "Mara: undo", "gm-only")
    refused(bob, "Tobin: undo to=1", "gm-only")
    bob.undo()
    refused(alice, "Mara: undo", "gm-only")


def test_an_undo_across_many_snapshots_gives_the_same_state_by_every_route(address):
    with cast.opened(address) as store:
        fight = cast.started(store)
        fight.script(*["Mara: end", "Tobin: end", "Ox: end"] * 2)
        early = game(fight.state())
        fight.script(*["gm: damage Ox 0"] * 100, "gm: undo to=7 reason=far", *["gm: damage Ox 1", "gm: undo"] * 40)
    with cast.opened(address) as store:
        fight = store.fight("pub")
        assert game(fight.state()) == game(fight.rebuild()) == game(fight.state(108)) == early
        assert fight.audit().ok


def test_a_round_is_found_as_the_fight_now_stands(fight):
    fight.script("Mara: end", "Tobin: end", "Ox: end", "gm: undo", "gm: note x", "Ox: end")
    assert [fight.state(f"round:{number}").entry for number in (1, 2)] == [1, 7]
    with pytest.raises(fightlog.NotFound, match="no round 3"):
        fight.state("round:3")
