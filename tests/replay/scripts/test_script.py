import pytest

import fightlog


def test_open_reactions_take_their_defaults_and_that_is_logged(fight):
    lines = [entry.line for entry in fight.script("Mara: swing Tobin", "Tobin: swing Ox")]
    assert lines == ["Mara: swing Tobin", "Tobin: pass", "Tobin: swing Ox", "Ox: pass"]


def test_do_takes_no_implied_step(fight):
    fight.do("Mara: swing Tobin")
    assert not fight.accepts("Tobin: end")


def test_a_fighter_who_has_not_acted_is_never_skipped_and_nothing_is_stored(fight):
    with pytest.raises(fightlog.Refused, match="It is Tobin's turn"):
        fight.script("Mara: end", "Ox: end")
    assert fight.state().entry == 1


def test_refuse_is_tried_on_a_copy_with_its_implied_steps(fight):
    fight.script("Mara: swing Tobin", {"refuse": "Ox: end"}, "Tobin: duck")
    with pytest.raises(fightlog.CheckFailed, match="the rules accept"):
        fight.script({"refuse": "Tobin: end"})


@pytest.mark.parametrize(
    "wanted",
    [
        {"Round": "+1", "turn": "mara", "order": ["Mara", "Tobin", "Ox"]},
        {"fighters": {"ox": {"max-grit": 14, "hidden": "no", "at": None, "conditions": ["Winded"]}}},
    ],
)
def test_an_expectation_that_holds(fight, wanted):
    assert len(fight.script("gm: set Ox +winded reason=x", {"expect": wanted})) == 1


@pytest.mark.parametrize(
    ("wanted", "message"),
    [
        ({"round": 2}, "round to be 2, but found 1"),
        ({"turn": None}, "turn to be null"),
        ({"order": ["Mara", "Tobin"]}, "order to be"),
        ({"fighters": {"Ox": {"grit": "lots"}}}, "fighters.Ox.grit to be lots, but found 14"),
        ({"fighters": {"Ox": {"conditions": ["down"]}}}, "to include down"),
        ({"fighters": {"Ox": {"hidden": 0}}}, "hidden to be 0"),
        ({"fighters": {"Oks": {"grit": 14}}}, "did you mean Ox?|choose from"),
        ({"rund": 1}, "did you mean round?"),
    ],
)
def test_an_expectation_that_does_not(fight, wanted, message):
    with pytest.raises(fightlog.FightlogError, match=message):
        fight.script({"expect": wanted})


def test_once_the_engine_has_rolled_the_steps_stand_so_that_an_error_foretells_nothing(fight):
    with pytest.raises(fightlog.CheckFailed):
        fight.script("Mara: swing Tobin", {"expect": {"round": 9}})
    assert [entry.line for entry in fight.log(2)] == ["Mara: swing Tobin", "Tobin: pass"]


@pytest.mark.parametrize("typo", ["Tobin: swnig Mara", "Tobin: swing Nara", "Tobbin: end"])
def test_a_typo_costs_nobody_a_reaction(fight, typo):
    fight.do("Mara: swing Tobin")
    with pytest.raises(fightlog.Refused, match="did you mean"):
        fight.script(typo)
    assert fight.state().entry == 2
