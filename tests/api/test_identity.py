"""A name can be used again and an id imported twice. Parents, successors and offers bind to one stored log."""

import pytest

import fightlog
from tests import cast
from tests.cast import MARA, OX, refused

SECRET = "the-butler-did-it"


@pytest.fixture(params=["memory", "sqlite", "postgresql"])
def store(request, tmp_path):
    address = {"memory": ":memory:", "sqlite": tmp_path / "s"}.get(request.param)
    with cast.opened(address or request.getfixturevalue("cluster").database()) as opened:
        yield opened


@pytest.fixture
def imported(store, tmp_path):
    def again(seat, name):
        seat.export(tmp_path / "x")
        return store.fight(store.import_file(tmp_path / "x", name=name)[0])

    return again


class TestImportedCopies:
    def test_a_branch_of_a_copy_replays_and_replaces_the_copy(self, store, fight, imported):
        copy = imported(fight, "copy")
        fight.do(f"gm: note {SECRET} secret=true")
        copy.do("gm: note theirs")
        branch = copy.branch(at=1, name="fix")
        branch.replay(2)
        branch.adopt()
        assert (branch.parent().name, fight.successors(), copy.successors()) == ("copy", [], ["fix"])
        assert (SECRET in branch.post(), "theirs" in branch.post(), fight.state().entry) == (False, True, 2)
        assert [(each.name, each.parent) for each in store.fights()] == [("pub", None), ("copy", None), ("fix", "copy")]

    @pytest.mark.parametrize("again", [False, True])
    def test_no_other_copy_takes_a_deleted_parents_place(self, store, fight, imported, again):
        branch = imported(fight, "copy").branch(name="fix")
        store.delete("copy")
        if again:
            imported(fight, "copy")
        assert branch.parent() is None
        with pytest.raises(fightlog.NotFound):
            branch.adopt()

    def test_a_copy_is_not_replaced_by_its_originals_branch(self, fight, imported):
        first, second = fight.branch(name="first"), fight.branch(name="second")
        first.adopt()
        second.adopt()
        copies = [imported(fight, "pub copy"), imported(first, "first copy")]
        assert [each.successors() for each in (fight, first, *copies)] == [["second"], ["second"], [], []]
        assert copies[1].parent() is None

    def test_a_family_that_is_moved_to_another_store_stays_one(self, fight, tmp_path):
        branch = fight.branch(name="fix")
        branch.adopt()
        with cast.opened(":memory:") as other:
            for each, name in ((branch, "new fix"), (fight, "new pub")):
                each.export(tmp_path / "x")
                other.import_file(tmp_path / "x", name=name)
            assert (other.fight("new fix").parent().name, other.fight("new pub").successors()) == (
                "new pub",
                ["new fix"],
            )

    def test_a_branchs_export_has_its_parents_dice_and_none_of_its_secrets(self, fight, tmp_path):
        fight.script(f"gm: note {SECRET} secret=true", "gm: roll 1d20", "gm: roll 1d20 secret=true")
        fight.branch(at=1, name="fix", replay_from=3).export(tmp_path / "x")
        with cast.opened(tmp_path / "x") as export:
            assert (export.fight("fix").audit().ok, SECRET.encode() in (tmp_path / "x").read_bytes()) == (True, False)

    def test_a_campaign_does_not_take_anothers_copy_for_its_deleted_fight(self, store, imported):
        saga = store.new_campaign("saga", ruleset="brawl")
        saga.enlist(MARA)
        imported(saga.new_fight("one", fighters=["Mara"]), "theirs").do(f"gm: note {SECRET} secret=true")
        store.delete("one")
        assert (SECRET in saga.report_html(), saga.audit().fights["one"].detail) == (
            False,
            "it was deleted from this store",
        )


class TestReplacedFights:
    def test_one_takes_no_command_and_names_the_fight_of_record(self, fight):
        first = fight.seat("alice").do("Mara: note early", command_id="1")
        fight.branch(name="fix").adopt()
        assert "replaced by fix" in refused(fight.seat("alice"), "Mara: end", "replaced")
        assert (fight.refusal("gm: note x").code, fight.actions()) == ("replaced", [])
        with pytest.raises(fightlog.Refused, match="replaced by fix"):
            fight.script("Mara: end")
        assert fight.seat("alice").do("Mara: note early", command_id="1") == first

    def test_only_one_of_a_family_is_ever_played(self, store, fight):
        first, second = fight.branch(name="first"), fight.branch(name="second")
        first.adopt()
        first.branch(name="later").adopt()
        for chosen in (second, first):
            chosen.adopt()
            assert [name for name in store.names() if store.fight(name).accepts("gm: note x")] == [chosen.name]
            assert all(store.fight(name).audit().ok for name in store.names())

    def test_it_is_played_again_once_its_successor_is_deleted(self, store, fight):
        fight.branch(name="fix").adopt()
        store.delete("fix")
        assert fight.do("Mara: end").line == "Mara: end"


class TestOffers:
    @pytest.fixture
    def ford(self, store):
        sheet = {"ppot": 2, "papt": 3}
        fighters = [{"name": "Wren", "side": "a", **sheet}, {"name": "Gaff", "side": "b", **sheet}]
        fight = store.new_fight("ford", ruleset="weirlands", fighters=fighters)
        fight.do("gm: start | initiative@Wren=15 initiative@Gaff=5")
        return fight

    def move(self, fight):
        return next(offer for offer in fight.actions() if offer.action == "move")

    def test_a_command_serves_once_though_the_turn_goes_on(self, ford):
        offer = self.move(ford)
        ford.do("gm: note this spoils no button")
        first = ford.do(offer.commands[0], command_id="tap")
        assert "taken in entry 3" in refused(ford, offer.commands[0], "prompt-closed")
        assert ford.refusal(offer.lines[0], prompt=offer.prompt).code == "prompt-closed"
        assert ford.do(offer.commands[0], command_id="tap") == first
        assert ford.do(self.move(ford).commands[0]).number == 4

    def test_so_does_one_that_answers_no_prompt(self, fight):
        finish = next(offer for offer in fight.actions(rulings=True) if offer.action == "finish").commands[0]
        fight.do(finish)
        fight.undo()
        refused(fight, finish, "prompt-closed")

    def test_it_serves_in_a_branch_and_in_no_other_fight(self, store, fight, imported):
        offer = fight.actions()[0]
        assert fight.branch(name="what if").accepts(offer.commands[0])
        copy = imported(fight, "copy")
        store.delete("pub")
        for other in (copy, cast.started(store)):
            assert "another fight" in refused(other, offer.commands[0], "prompt-closed")
            assert other.refusal(offer.lines[0], prompt=offer.prompt).code == "prompt-closed"


def test_a_subscriber_passes_over_a_fight_that_is_deleted_as_it_reads(store, monkeypatch):
    cast.started(store, "gone")
    cast.started(store, "kept")
    backend, store._catalog._journals = store._catalog.backend, type(store._catalog._journals)()
    page = backend.feed(0, 99)
    store.delete("gone")
    cast.started(store, "gone", fighters=[OX], players={})
    monkeypatch.setattr(backend, "feed", lambda after, limit: [each for each in page if each.position > after])
    assert [update.fight for update in store.subscribe().poll()] == ["kept", "kept"]


def test_a_log_that_is_being_read_never_goes_on_in_the_next_fight_of_its_name(store, fight):
    pieces = fight.export_bytes()
    next(pieces)
    store.delete("pub")
    cast.started(store).do(f"gm: note {SECRET}")
    with pytest.raises(fightlog.NotFound, match="deleted"):
        list(pieces)


def test_a_missing_fight_names_no_other(store, fight):
    with pytest.raises(fightlog.NotFound) as caught:
        store.fight("pubs")
    assert str(caught.value) == "there is no fight called 'pubs'"
