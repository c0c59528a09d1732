"""What a player's own export proves, before and after the secrets come out."""

import pytest

from fightlog.events.table import Rolled, Source
from fightlog.events.values import Term
from tests import cast, forgery
from tests.cast import MARA, OX, TOBIN, events, statuses


@pytest.fixture
def copy_of(tmp_path):
    opened = []

    def export(seat):
        path = tmp_path / f"{len(opened)}.fightlog"
        seat.export(path)
        opened.append(cast.opened(path))
        return opened[-1].fight(seat.name)

    yield export
    for each in opened:
        each.close()


@pytest.fixture
def veiled(store):
    fight = cast.started(store, fighters=[MARA, TOBIN, {**OX, "hidden": True}, {**OX, "name": "Mule", "hidden": True}])
    fight.script("Mara: swing Tobin | attack=6,6 damage=2", "Tobin: end", "Ox: swing Mara | attack=6,6 damage=3")
    return fight


class TestIncomplete:
    def test_a_copy_with_secrets_says_how_much_is_unchecked_and_what_to_ask_for(self, veiled, copy_of):
        for audit in (copy_of(veiled.seat("alice")).audit(), veiled.seat("alice").audit()):
            assert (audit.ok, audit.failed, veiled.audit().ok) == (False, False, True)
            assert f"{audit.entries} of {audit.entries} entries" in audit.verdicts["rules"].detail
            assert "gm: reveal" in audit.verdicts["rules"].detail

    @pytest.mark.parametrize(
        "forged", [{"amount": 400, "after": -390}, {"after": 1}, {"amount": 1, "terms": (Term("x", 1),)}]
    )
    @pytest.mark.parametrize("disguise", [{}, {"ruleset": "brawI"}, {"version": 99}])
    def test_numbers_must_add_up_even_without_the_rules(self, veiled, forged, disguise):
        fight = forgery.with_event(forgery.with_event(veiled, 3, "damaged", **forged), 0, "opened", **disguise)
        rules = fight.seat("alice").audit().verdicts["rules"]
        assert (rules.status.value, rules.entry) == ("failed", 3)

    def test_every_command_that_only_the_gm_has_is_listed(self, fight):
        lines = ["gm: join Cook side=sailors", "gm: leave Cook", "gm: reveal"]
        fight.script(*lines, "gm: note hello", "gm: finish")
        assert [remark.text for remark in fight.audit().rulings] == lines

    def test_times_that_run_backwards_are_remarked_on(self, fight):
        early = forgery.with_events(fight, 1, list, time=1_000)
        assert ([remark.entry for remark in early.audit().times], fight.audit().times) == ([1], ())


class TestSecretsComeOut:
    def test_after_a_reveal_a_players_export_audits_in_full(self, veiled, copy_of):
        veiled.script(
            "gm: note a trap secret=true", "gm: roll 1d20 secret=true", "gm: reveal", "gm: new-chain", "gm: finish"
        )
        alice = veiled.seat("alice")
        assert copy_of(alice).audit().complete
        assert ("a trap" in alice.post(), alice.state().fighters["Ox"].might) == (True, 3)

    def test_a_reveal_of_one_keeps_the_others(self, veiled, copy_of):
        veiled.script("gm: note a trap secret=true", "gm: reveal Ox")
        theirs = copy_of(veiled.seat("alice"))
        sheets = {each["fighter"]: each["sheet"] is not None for each in events(theirs.entry(0), "joined")}
        assert (sheets["Ox"], sheets["Mule"], "a trap" in theirs.post(), not theirs.audit().failed) == (
            True,
            False,
            False,
            True,
        )

    def test_later_secrets_stay_sealed(self, fight, copy_of):
        fight.script("gm: reveal", "gm: note a trap secret=true")
        assert "a trap" not in fight.seat("alice").post() + copy_of(fight.seat("alice")).post()

    @pytest.mark.parametrize(("faces", "complete"), [("attack=6,6 damage=2", True), ("attack=1,1 damage=2", False)])
    def test_table_faces_come_out_once_all_are_used(self, fight, copy_of, faces, complete):
        fight.script(f"Mara: swing Ox | {faces}")
        assert copy_of(fight.seat("bob")).audit().complete is complete

    @pytest.mark.parametrize("undone", [False, True])
    def test_exposed_stones_come_out_unless_they_were_taken_back(self, store, copy_of, undone):
        fighters = [{"name": "Ash", "side": "a", "agility": 1}, {"name": "Birch", "side": "b", "agility": 3}]
        fight = store.new_fight("page", ruleset="murpg", fighters=[{**each, "close_combat": 2} for each in fighters])
        fight.script("gm: start", "Ash: strike Birch stones=1")
        if undone:
            fight.undo(reason="misheard")
        fight.script("Ash: end", "Birch: strike Ash stones=2", "Birch: end")
        theirs = copy_of(fight.seat("spectator"))
        assert theirs.audit().complete is not undone

    def test_a_player_sees_their_own_die_modifiers_and_armor(self, store):
        fighters = [
            {"name": "Vesper", "side": "a", "dex": 21, "pd": 3},
            {"name": "Mask", "side": "b", "dex": 12, "str": 15, "hidden": True},
        ]
        fight = store.new_fight("veiled", ruleset="champions", fighters=fighters)
        fight.script("gm: start", "Vesper: punch Mask | attack=6,6,6", "Mask: punch Vesper | attack=1,1,1 damage=4,4,4")
        seen = list(fight.seat("Vesper").log())
        own = next(check for entry in seen for check in events(entry, "checked"))
        hurt = next(harm for entry in seen for harm in events(entry, "damaged"))
        terms = [(term["code"], term["value"]) for term in (*own["terms"], *own["bar"], *hurt["terms"])]
        assert (terms, own["needed"]) == ([("roll", 18), ("base", 11), ("ocv", 7), ("withheld", 12), ("pd", -3)], None)


class TestCarriedRolls:
    @pytest.fixture
    def branch(self, fight):
        fight.script("Ox: always pass", "Mara: swing Ox")
        return fight.branch(at=2, name="again", replay_from=3)

    def forged(self, branch, change):
        """The branch, with its last entry changed, beside the true parent."""
        forged = forgery.with_events(branch, 4, change)
        parent = branch._history.relative(branch._history.info.parent)
        forged._catalog.backend.append([forgery.Write(parent.info, list(parent.records()))])
        return forged

    def test_an_export_brings_what_proves_them(self, branch, copy_of):
        audit = copy_of(branch.seat("alice")).audit()
        assert (audit.complete, audit.carried_rolls[0].text.endswith("as in entry 3 of pub")) == (True, True)

    def test_without_the_parent_the_audit_is_not_complete(self, branch, tmp_path):
        branch.export(tmp_path / "again.fightlog")
        with cast.opened(":memory:") as other:
            assert other.import_file(tmp_path / "again.fightlog") == ["again"]
            audit = other.fight("again").audit()
        assert (audit.ok, audit.failed, statuses(audit)["dice"]) == (False, False, "unchecked")

    def test_other_faces_than_the_parents_fail(self, branch):
        def change(events):
            return [e.but(faces=tuple(f % 6 + 1 for f in e.faces)) if isinstance(e, Rolled) else e for e in events]

        assert statuses(self.forged(branch, change).audit())["dice"] == "failed"

    def test_a_roll_serves_once(self, branch):
        def twice(events):
            return [*events, next(e for e in events if isinstance(e, Rolled) and e.source is Source.CARRIED)]

        assert statuses(self.forged(branch, twice).audit())["dice"] == "failed"

    def test_a_second_replay_carries_again_only_what_was_taken_back(self, branch):
        branch.undo(reason="again")
        assert branch.replay(3).fresh == ()
        branch.script("Tobin: end", "Ox: end")
        assert (len(branch.replay(3).fresh), branch.audit().complete) == (1, True)


class TestCorrections:
    def test_an_adoption_lists_the_branches_that_were_passed_over(self, fight):
        fight.branch(name="idle")
        tries = [fight.branch(name=f"try{number}", do=["Mara: roll 1d20"]) for number in range(3)]
        tries[2].adopt()
        for each in (fight, tries[2]):
            audit = each.audit()
            assert [r.text for r in audit.passed_over] == ["try0, with 1 fresh roll", "try1, with 1 fresh roll"]
            assert audit.complete

    def test_a_replaced_fight_names_its_successor(self, fight):
        one, two = fight.branch(name="one"), fight.branch(name="two")
        for adopted, expected in ((one, ["one", None, None]), (two, ["two", "two", None]), (one, ["one", None, "one"])):
            adopted.adopt()
            assert [each.state().to_json()["replaced_by"] for each in (fight, one, two)] == expected
        assert all(each.audit().complete for each in (fight, one, two))

    def test_a_replay_can_skip_what_no_longer_fits(self, fight):
        fight.script("Mara: swing Tobin | attack=1,1", "Tobin: end", "Ox: end", "Mara: end", "Tobin: end")
        branch = fight.branch(at=1, name="fixed", do=["gm: leave Tobin"], replay_from=2, skip=True)
        lines = [each.line.partition(" |")[0] for each in branch.replayed.skipped]
        assert lines == ["Mara: swing Tobin", "Mara: pass", "Tobin: end", "Tobin: end"]
        assert (branch.replayed.stopped_at, branch.state().round, branch.state().turn) == (None, 2, "Ox")
