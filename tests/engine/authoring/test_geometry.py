from fractions import Fraction

import pytest

from fightlog.engine.authoring.geometry import away, distance, squares, toward
from fightlog.events.values import Point


def at(*parts):
    return Point(*map(Fraction, parts))


@pytest.mark.parametrize(
    ("a", "b", "straight", "grid"),
    [
        (at(0, 0), at(3, -4), "5", "4"),
        (at(1, 1, 1), at(2, 3, 3), "3", "2"),
        (at(0, 0), at(1, 1), "1.41", "1"),
        (at(0, 0), at(1, 2), "2.24", "2"),
        (at("1/3", 0), at("1/2", 0), "0.17", "1/6"),
    ],
)
def test_distances(a, b, straight, grid):
    assert (distance(a, b), distance(b, a), squares(a, b)) == (Fraction(straight), Fraction(straight), Fraction(grid))


def test_straight_moves():
    assert toward(at(0, 0), at(6, 8), 5) == at(3, 4)
    assert away(at(3, 4), at(0, 0), 10) == at(9, 12)
    assert away(at(1, 1), at(1, 1), 2) == at(3, 1)
