"""Random effects and abilities, made of whatever a game has and lends."""

from random import Random
from typing import Any

from fightlog.engine.authoring.ruleset import Ruleset
from fightlog.engine.parsing.values import fields_of, is_number
from fightlog.events.base import Sheet


def _some(parts: dict[str, list[Any]], random: Random, count: int) -> dict[str, Any]:
    possible = [name for name, choices in parts.items() if choices]
    return {name: random.choice(parts[name]) for name in random.sample(possible, min(count, len(possible)))}


def _shared_parts(ruleset: Ruleset) -> dict[str, list[Any]]:
    hooks = ruleset.rules.hooks
    return {
        "damage": [1, 50, "1d4"],
        "heal": [2, "1d6+1"],
        "harm": [3, 12, "2d6"] if hooks.harm else [],
        "save": [{"with": name, "against": against} for name in hooks.checks for against in (2, 12)],
    }


def _costs(ruleset: Ruleset) -> list[dict[str, int]]:
    return [
        {name: 1} for name, rule in ruleset.rules.pools.items() if not rule.counts_up and name != ruleset.books.health
    ]


def random_effect(ruleset: Ruleset, random: Random) -> dict[str, Any]:
    rules, fields = ruleset.rules, fields_of(ruleset.books.sheet or Sheet)
    numbers = [name for name, field in fields.items() if is_number(field.kind) and name not in fields_of(Sheet)]
    parts: dict[str, list[Any]] = {
        **_shared_parts(ruleset),
        "add": [{name: amount} for name in numbers for amount in (-30, -2, 3, 30)],
        "bonus": [{name: amount} for name, rule in rules.rolls.items() if rule.takes_bonus for amount in (-3, 2)],
        "conditions": [[str(name)] for name in rules.conditions],
        "cannot": [["move"], ["attack"], *([cls.NAME] for cls in rules.actions if cls.NAME not in ("end", "pass"))],
        "upkeep": _costs(ruleset),
    }
    ends: dict[str, list[Any]] = {"turns": [1, 2], "rounds": [1, 2], "lasting": [True]}
    name = random.choice(["hex", "ward", "blight", *map(str, rules.conditions[:1]), *map(str, rules.conditions[-1:])])
    return {"name": name, **_some(parts, random, 3), **_some(ends, random, 1)}


def random_ability(ruleset: Ruleset, random: Random, name: str) -> dict[str, Any]:
    hooks = ruleset.rules.hooks
    parts: dict[str, list[Any]] = {
        **_shared_parts(ruleset),
        "action": list(hooks.actions),
        "cost": _costs(ruleset),
        "range": ["self", "touch", "sight", 12],
        "area": [1, 10],
        "targets": [2],
        "attack": [True, 2] if hooks.hit else [],
    }
    return {"name": name, "uses": 3, "effects": [random_effect(ruleset, random)], **_some(parts, random, 4)}
