import logging
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import attrs
import fightlog_brawl
import pytest

import fightlog
from fightlog.engine import kit
from tests import cast
from tests.cast import refused


class TestCommandIds:
    def test_a_repeated_id_returns_the_first_result_however_the_line_is_spelled(self, address):
        with cast.opened(address) as store:
            fight = cast.started(store)
            fight.do("Tobin: always pass")
            first = fight.seat("alice").do("Mara: swing Tobin", command_id="m1")
            fight.do("Tobin: end")
        with cast.opened(address) as store:
            again = store.fight("pub").seat("alice").do("mara: SWING tob", command_id="m1")
            assert (again, again.narration, store.fight("pub").state().entry) == (first, first.narration, 4)

    @pytest.mark.parametrize("other", ["Mara: swing Ox", "Mara: note x", "Mara: swing Tobin | attack=1,1", "nonsense"])
    def test_the_same_id_with_other_content_is_an_error(self, fight, other):
        fight.do("Mara: swing Tobin", command_id="m1")
        with pytest.raises(fightlog.Refused, match="used for another command, in entry 2"):
            fight.do(other, command_id="m1")

    def test_ids_belong_to_a_seat_and_refusals_are_not_remembered(self, fight):
        with pytest.raises(fightlog.Refused):
            fight.seat("bob").do("Tobin: end", command_id="1")
        fight.seat("alice").do("Mara: end", command_id="1")
        assert fight.seat("bob").do("Tobin: end", command_id="1").number == 3

    def test_an_undo_does_not_free_an_id_and_is_itself_done_once(self, fight):
        fight.do("Mara: end", command_id="a")
        assert fight.undo(command_id="b") == fight.undo(command_id="b")
        assert (fight.do("Mara: end", command_id="a").number, fight.state().turn) == (2, "Mara")

    @pytest.mark.parametrize("bad", ["", "a\nb", "x" * 256, 7])
    def test_a_bad_id(self, fight, bad):
        with pytest.raises(fightlog.Refused, match="command id"):
            fight.do("Mara: end", command_id=bad)


def everyone_at_once(scene):
    waiting = [actor for actor in scene.actors if actor.status.acted_in < scene.round]
    return [kit.Turn(actor, [fightlog_brawl.End], fightlog_brawl.End) for actor in waiting]


def test_five_players_answering_at_once_all_succeed(address):
    game = attrs.evolve(
        fightlog_brawl.RULESET, rules=attrs.evolve(fightlog_brawl.RULESET.rules, turns=everyone_at_once)
    )
    with fightlog.open(address, rulesets=[game]) as store:
        store.new_fight("f", ruleset=game, fighters=[{"name": "P", "side": "a", "count": 5}]).do("gm: start")
        together = Barrier(5)

        def answer(number):
            with fightlog.open(address, rulesets=[game]) as own:
                seat = own.fight("f").seat(f"P {number}")
                together.wait()
                return seat.do(f"P {number}: end").number

        with ThreadPoolExecutor(5) as pool:
            assert sorted(pool.map(answer, range(1, 6))) == [2, 3, 4, 5, 6]
        assert (store.fight("f").state().round, store.fight("f").audit().ok) == (2, True)


def test_a_command_that_loses_a_race_keeps_the_prompt_that_it_addressed(tmp_path, monkeypatch):
    """Tobin's `pass` was meant for the reaction. Decided again, it must not end his turn."""
    with cast.opened(tmp_path / "s") as ours, cast.opened(tmp_path / "s") as theirs:
        fight = cast.started(ours)
        fight.do("Mara: swing Tobin | attack=1,1")
        append = ours._catalog.backend.append

        def late(writes):
            monkeypatch.undo()
            theirs.fight("pub").do("gm: pass Tobin")
            append(writes)

        monkeypatch.setattr(ours._catalog.backend, "append", late)
        with pytest.raises(fightlog.Refused, match="has closed"):
            fight.do("Tobin: pass")
        assert fight.state().turn == "Tobin"


def test_threads_share_one_handle(fight):
    with ThreadPoolExecutor(8) as pool:
        numbers = list(pool.map(lambda _: fight.do("gm: roll 1d6").number, range(200)))
    assert (sorted(numbers), fight.audit().ok) == (list(range(2, 202)), True)


def test_a_dry_run_stores_nothing_and_uses_no_key(store):
    tried, plain = cast.started(store, "tried"), cast.started(store, "plain")
    for fight in (tried, plain):
        fight.do("Tobin: always pass")
    assert (tried.accepts("Mara: swing Tobin"), tried.refusal("Mara: swing Mara").code) == (True, "bad-target")
    assert tried.do("Mara: swing Tobin").events == plain.do("Mara: swing Tobin").events


@pytest.mark.parametrize("command", [None, 7, [], {"who": "Mara"}, {"who": "Mara", "action": "end", "extra": 1}])
def test_what_is_no_command_is_refused(fight, command):
    refused(fight, command, "bad-command")


def test_a_sheet_may_be_the_rulesets_own_class(store):
    fight = store.new_fight("f", ruleset="brawl", fighters=[fightlog_brawl.Sheet(name="Ox", side="a", grit=7)])
    assert fight.state().fighters["Ox"].grit == 7


def test_unknown_names_get_suggestions(store, fight):
    with pytest.raises(fightlog.NotFound, match="did you mean pub"):
        store.fight("pubb")
    with pytest.raises(fightlog.NotFound, match="did you mean brawl"):
        store.new_fight("x", ruleset="brwal", fighters=[])


def test_diagnostics_go_to_the_hosts_logger_without_the_commands_text(fight, caplog):
    with caplog.at_level(logging.INFO, "fightlog"):
        fight.do("gm: note a private word")
    assert caplog.messages == ["event=appended fight=pub entry=2"]


def test_importing_fightlog_loads_nothing_and_configures_nothing():
    code = """if True:
        import logging, sys, fightlog
        assert not [name for name in sys.modules if name.startswith(("fightlog.", "attr"))]
        fightlog.open(":memory:")
        import structlog
        assert not logging.getLogger().handlers and not structlog.is_configured()
    """
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
