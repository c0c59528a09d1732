"""What the engine asks of every game."""

from fightlog.testing import RulesetConformance
from tests.rulesets.murpg.cast import BRAWLER, power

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


GIFTS = (
    [power("Force Field", "shared"), "Flight 3", "Danger Sense", "Acrobatics 3"],
    ["Telepathy 7", "Webs 4", "Teleportation 2", "Invisibility 1"],
    [power("Mastery of Fire", "blast", "create", "absorb", "area-at-will"), "Phase Shift 1"],
    [power("Force Blast", "wound-or-stun"), "Energy Absorption 2", "Healing Factor"],
)
HEX = {
    "name": "Hex",
    "cost": {"energy": 1},
    "attack": True,
    "harm": 4,
    "effects": [{"name": "hexed", "turns": 1, "notes": "itchy"}],
}


class TestWithPowers(RulesetConformance):
    ruleset = "murpg"
    fighters = tuple(
        {**sheet, "at": at, "powers": powers, "abilities": [HEX]}
        for sheet, at, powers in zip(CAST, PLACES, GIFTS, strict=True)
    )
    secret = {
        "durability": 7,
        "mental_defense": 3,
        "energy_defense": 2,
        "modifiers": ["Prescience", "Immunity to Fire"],
    }
    fights = 2
    commands = 60
