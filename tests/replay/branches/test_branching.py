import pytest

import fightlog
from tests import cast
from tests.cast import events, statuses


def rolls(fight, start=0):
    return [
        (r["by"], r["name"], r["faces"], r["source"]) for entry in fight.log(start) for r in events(entry, "rolled")
    ]


def test_a_branch_shares_the_start_has_its_own_id_and_leaves_the_parent_alone(fight):
    cast.play_on(fight, 4)
    before = list(fight.log())
    branch = fight.branch(at=1, name="other", do=["Mara: end"])
    assert (list(fight.log()), list(branch.log(0, 2))) == (before, before[:2])
    assert events(branch.entry(2), "branched")[0]["parent_hash"].startswith(before[1].receipt[2:])
    assert (branch.id != fight.id, branch.state().turn, branch.parent().name) == (True, "Tobin", "pub")
    assert set(statuses(branch.audit([before[1].receipt])).values()) == {"ok"}


def test_a_branch_does_not_foretell_the_parents_rolls(fight):
    branches = [fight.branch(name=name) for name in "ab"]
    assert len({str(events(each.do("gm: roll 20d20"), "rolled")) for each in (fight, *branches)}) == 3


def test_a_branch_in_mid_action_goes_on_from_there(fight):
    fight.script("Mara: swing Tobin | attack=3,3 damage=4")
    branch = fight.branch(at=2, name="ducked", do=["Tobin: duck"])
    assert [each.state().fighters["Tobin"].grit for each in (fight, branch)] == [6, 10]


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"name": "b", "do": ["Mara: end", "Mara: end"]}, fightlog.Refused),
        ({"name": "b", "at": 9}, fightlog.NotFound),
        ({"name": "b", "replay_from": 9}, fightlog.NotFound),
        ({"name": "pub"}, fightlog.NameTaken),
    ],
)
def test_a_bad_branch_stores_nothing(store, fight, arguments, error):
    with pytest.raises(error):
        fight.branch(**arguments)
    assert (store.names(), fight.state().entry) == (["pub"], 1)


def test_a_players_branch_keeps_the_players_seat(fight):
    branch = fight.seat("alice").branch(name="mine")
    assert (branch.accepts("Mara: end"), branch.accepts("gm: finish")) == (True, False)


def test_only_the_gm_replays_commands_in_a_branch(store, fight):
    fight.do("Mara: end")
    with pytest.raises(fightlog.Refused) as refused:
        fight.seat("alice").branch(at=1, name="mine", replay_from=2)
    assert (refused.value.code, store.names()) == ("gm-only", ["pub"])


def test_branches_list_as_a_tree(store, fight):
    cast.started(store, "second")
    fight.branch(name="a").branch(name="a1")
    fight.branch(name="b")
    found = [(each.name, each.depth, each.parent) for each in store.fights()]
    assert found == [("pub", 0, None), ("a", 1, "pub"), ("a1", 2, "a"), ("b", 1, "pub"), ("second", 0, None)]


def test_adoption_is_in_both_logs_and_the_parents_receipts_still_verify(store, fight):
    receipt = fight.do("Mara: end").receipt
    branch = fight.branch(at=1, name="fixed")
    branch.adopt(reason="forgot the cover")
    assert fight.entry().events == branch.entry().events
    assert events(fight.entry(), "adopted")[0]["parent_receipt"] == receipt
    assert [each.replaced_by for each in store.fights()] == ["fixed", None]
    assert set(statuses(fight.audit([receipt])).values()) == {"ok"}
    assert statuses(branch.audit())["rules"] == "ok"
    for again in (branch, fight):
        with pytest.raises(fightlog.Refused):
            again.adopt()


def test_diff_says_where_fights_part_and_how_they_differ(fight):
    fight.script("Mara: swing Tobin | attack=6,6 damage=4")
    found = fight.diff(fight.branch(at=1, name="b", do=["Mara: end"]))
    assert (found.parted_at, found.right_lines) == (2, ("gm: branch", "Mara: end"))
    assert [(d.path, d.left, d.right) for d in found.differences] == [("fighters.Tobin.grit", 6, 10)]
    assert (fight.diff(fight).parted_at, fight.diff(fight).differences) == (None, ())


class TestWhatIf:
    def test_later_commands_get_the_parents_faces(self, fight):
        fight.script("Mara: swing Tobin", "Tobin: swing Mara", "Ox: swing Mara", "Mara: duck")
        branch = fight.branch(at=1, name="b", do=["gm: note nothing changes"], replay_from=2)
        assert rolls(branch) == [(*roll[:3], "carried") for roll in rolls(fight)]
        assert (branch.replayed.stopped_at, branch.replayed.fresh) == (None, ())
        assert fight.diff(branch).differences == ()
        assert statuses(branch.audit())["rules"] == statuses(branch.audit())["dice"] == "ok"

    def test_a_roll_that_the_parent_never_made_is_fresh_and_marked(self, fight):
        fight.script("Mara: swing Tobin | attack=2,3")
        branch = fight.branch(at=1, name="b", do=["gm: set Tobin guard=0 reason=x"], replay_from=2)
        assert [(name, source) for _, name, _, source in rolls(branch)] == [("attack", "table"), ("damage", "engine")]
        assert branch.replayed.fresh == (5,)

    def test_a_reaction_that_is_no_longer_asked_is_not_mistaken_for_a_turn(self, fight):
        fight.script("Mara: swing Tobin")
        branch = fight.branch(at=1, name="b", do=["gm: set Tobin +winded reason=x"], replay_from=2)
        assert (branch.state().turn, branch.replayed.stopped_at) == ("Tobin", None)
        assert rolls(branch)[0] == (*rolls(fight)[0][:3], "carried")

    def test_it_stops_at_the_first_illegal_command_and_goes_on_later(self, fight):
        fight.script("Mara: swing Tobin | attack=6,6 damage=4", "Tobin: end", "Ox: swing Mara | attack=6,6 damage=2")
        branch = fight.branch(at=1, name="b", do=["gm: set Tobin grit=4 reason=x"], replay_from=2)
        assert (branch.replayed.stopped_at, branch.replayed.line) == (4, "Tobin: end")
        assert "It is Ox's turn" in branch.replayed.reason
        assert branch.replay(5).reissued == (5, 6)
        assert branch.state().fighters["Mara"].grit == 8

    def test_what_the_parent_took_back_is_left_out(self, fight):
        fight.script("gm: damage Ox 5", "gm: undo", "gm: damage Ox 1")
        assert fight.branch(at=1, name="b", replay_from=2).state().fighters["Ox"].grit == 13
