import attrs
import pytest
from fightlog_brawl import RULESET

from fightlog.engine import kit
from fightlog.engine.kit import Edge, Op, Term, Until


@pytest.fixture
def scene(fight):
    """Round 1. Ox has 9 of 14 Grit."""
    fight.do("gm: damage Ox 5")
    return kit.Scene(RULESET, fight._journal.head().game)


@pytest.mark.parametrize(
    ("op", "value", "total"),
    [
        (Op.ADD, -9, -2),
        (Op.TIMES, 2, 14),
        (Op.DIVIDE_DOWN, 2, 3),
        (Op.DIVIDE_UP, 2, 4),
        (Op.AT_LEAST, 9, 9),
        (Op.AT_LEAST, 5, 7),
        (Op.AT_MOST, 5, 5),
        (Op.AT_MOST, 9, 7),
    ],
)
def test_a_breakdown_is_worked_from_first_to_last(op, value, total):
    assert kit.tally([Term("a", 7), Term("b", value, op)]) == total


@pytest.mark.parametrize(
    ("change", "given", "amount", "after"),
    [
        (kit.damaged, 4, 4, 5),
        (kit.damaged, 20, 20, 0),
        (kit.damaged, -3, 0, 9),
        (kit.healed, 2, 2, 11),
        (kit.healed, 8, 5, 14),
    ],
)
def test_a_pool_stays_between_its_floor_and_its_maximum_and_the_terms_say_why(scene, change, given, amount, after):
    event = change(scene["Ox"], "grit", [Term("x", given)], rule="r")
    assert (event.amount, kit.tally(event.terms), event.after) == (amount, amount, after)


def test_a_pool_of_wounds_counts_up(scene):
    game = attrs.evolve(RULESET, rules=attrs.evolve(RULESET.rules, pools={"grit": kit.PoolRule(counts_up=True)}))
    ox = kit.Scene(game, scene.game)["Ox"]
    assert [change(ox, "grit", [Term("x", 11)], rule="r").after for change in (kit.damaged, kit.healed)] == [20, 0]


@pytest.mark.parametrize(
    ("until", "ends"),
    [
        (Until(Edge.START, "Mara", 1), True),
        (Until(Edge.START, "Mara", 2), False),
        (Until(Edge.END, "Mara", 1), False),
        (Until(Edge.START, "Ox", 1), False),
        (None, False),
    ],
)
def test_an_effect_ends_at_its_own_edge_of_its_own_turn(scene, until, ends):
    gained = kit.gains(scene["Ox"], "winded", rule="r", until=until)
    scene.game = RULESET.books.all_reducers[type(gained)](scene.game, gained)
    assert bool(list(kit.expire(scene, Edge.START, "Mara"))) is ends
