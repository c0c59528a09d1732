"""What the engine asks of every game."""

from fightlog.testing import RulesetConformance
from tests.rulesets.murpg.cast import BRAWLER

CAST = (
    {"name": "Buckler", "side": "heroes", **BRAWLER},
    {
        "name": "Zephyr",
        "side": "heroes",
        "speed": 8,
        "order_by": "speed",
        "durability": 3,
        "close_combat": 4,
        "powers": [{"name": "Jolt", "rank": 4, "stun": True}, "Stretching 4"],
    },
    {
        "name": "Tallyman",
        "side": "villains",
        "agility": 3,
        "intelligence": 6,
        "energy_from": "intelligence",
        "durability": 5,
        "powers": [{"name": "Beam", "rank": 5, "multiplier": 2, "ap": True, "range": 6}, "Non-breathing"],
    },
    {"name": "Capstan", "side": "villains", **BRAWLER, "agility": 2, "durability": 6},
)
PLACES = ([0, 0], [2, 9], [8, 1], [1, 0])


class TestWithoutPositions(RulesetConformance):
    ruleset = "murpg"
    fighters = CAST
    options = {"knockouts": True, "changes": "always"}
    secret = {
        "durability": 7,
        "toughness": 2,
        "intelligence": 9,
        "weapons": [{"name": "Disc", "bonus": 3, "thrown": True}],
    }
    fights = 2
    commands = 40


class TestWithPositions(TestWithoutPositions):
    fighters = tuple({**sheet, "at": at} for sheet, at in zip(CAST, PLACES, strict=True))
    options = {}
