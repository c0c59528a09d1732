"""Feats and skills. Those of the rulebook that no rule here uses are accepted, and kept for the GM."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Any, Self

import attrs

from fightlog.engine import kit
from fightlog.engine.kit import frozen
from fightlog.rulesets.mm2e.powers.listings import Listed, items, keys, pairs


class Feat(StrEnum):
    ACCURATE_ATTACK = "accurate_attack"
    ALL_OUT_ATTACK = "all_out_attack"
    DEFENSIVE_ATTACK = "defensive_attack"
    POWER_ATTACK = "power_attack"
    DEFENSIVE_ROLL = "defensive_roll"
    DODGE_FOCUS = "dodge_focus"
    GRAPPLE_FINESSE = "grapple_finesse"
    GRAPPLING_FINESSE = "grapple_finesse"
    GRAPPLING_BLOCK = "grappling_block"
    IMPROVED_CRITICAL = "improved_critical"
    IMPROVED_DISARM = "improved_disarm"
    IMPROVED_GRAB = "improved_grab"
    IMPROVED_GRAPPLE = "improved_grapple"
    IMPROVED_INITIATIVE = "improved_initiative"
    IMPROVED_PIN = "improved_pin"
    QUICK_CHANGE = "quick_change"
    SIMULTANEOUS_TASK = "simultaneous_task"


class Skill(StrEnum):
    ACROBATICS = "acrobatics"
    ACROBAT = "acrobatics"
    CONCENTRATION = "concentration"
    DRIVE = "drive"
    ESCAPE_ARTIST = "escape_artist"
    ESCAPE = "escape_artist"
    MEDICINE = "medicine"
    PILOT = "pilot"


WISDOM_SKILLS = (Skill.CONCENTRATION, Skill.MEDICINE)
"""The others are based on Dexterity."""

FEATS = {kit.key(name): feat for name, feat in Feat.__members__.items()}
SKILLS = {kit.key(name): skill for name, skill in Skill.__members__.items()}

_OTHER_FEATS = keys(
    "acrobatic bluff, ambidexterity, animal empathy, artificer, assessment, attack focus, attack specialization,"
    "attractive, beginner's luck, benefit, blind-fight, chokehold, connected, contacts, critical strike, diehard,"
    "distract, eidetic memory, elusive target, endurance, environmental adaptation, equipment, evasion, fascinate,"
    "fast overrun, favored environment, favored opponent, fearless, fearsome presence, hide in plain sight,"
    "improved aim, improved block, improved defense, improved overrun, improved sunder, improved throw, improved trip,"
    "improvised tools, inspire, instant up, interpose, inventor, jack-of-all-trades, leadership, luck, master plan,"
    "minions, move-by action, precise shot, prone fighting, quick draw, rage, ranged pin, redirect, ritualist,"
    "second chance, seize initiative, set-up, sidekick, skill mastery, sneak attack, startle, stunning attack,"
    "takedown attack, taunt, teamwork, throwing mastery, track, trance, ultimate effort, uncanny dodge, weapon bind,"
    "weapon break, well-informed"
)
_OTHER_SKILLS = keys(
    "bluff, climb, computers, craft, diplomacy, disable device, disguise, gather information, handle animal,"
    "intimidate, investigate, knowledge, language, notice, perform, profession, ride, search, sense motive,"
    "sleight of hand, stealth, survival, swim"
)


def _collect(value: Any, what: str, used: Mapping[str, str], others: frozenset[str]) -> dict[str, Listed]:
    found: dict[str, Listed] = {}
    for each in (each for item in items(value) for each in pairs(item)):
        name = kit.key(each.name)
        if name not in used and name not in others:
            raise kit.BadInput(f"there is no {what} called {each.name!r:.80}{kit.suggest(name, [*used, *others])}")
        name = str(used.get(name, name))
        if each.detail and (name in others or name == Feat.IMPROVED_CRITICAL):
            name = f"{name} ({kit.fold(each.detail)})"
        elif each.detail:
            raise kit.BadInput(f"{each.name} takes a number alone, not ({each.detail:.40})")
        if name in found:
            raise kit.BadInput(f"{name} is listed twice")
        found[name] = each
    return found


def _ranks(value: Any) -> int:
    word = kit.fold(str(value)) if isinstance(value, str | bool) else ""
    if value is None or word.isalpha():
        return int(value is None or kit.read(bool, value))
    return int(kit.read(Annotated[int, kit.Between(0, 100)], value))


@frozen
class Feats:
    """Ranks by name. Improved Critical for one attack alone is "improved_critical (blast)"."""

    ranks: Mapping[str, int] = attrs.Factory(dict)

    @classmethod
    def parse(cls, value: Any) -> Self:
        return cls({name: _ranks(each.value) for name, each in _collect(value, "feat", FEATS, _OTHER_FEATS).items()})

    def plain(self) -> Mapping[str, int]:
        return self.ranks


@frozen
class Skills:
    """Whole bonuses by name, the ability's included."""

    bonuses: Mapping[str, int] = attrs.Factory(dict)

    @classmethod
    def parse(cls, value: Any) -> Self:
        found = _collect(value, "skill", SKILLS, _OTHER_SKILLS)
        for name, each in found.items():
            if each.value is None:
                raise kit.BadInput(f"give {name} its whole bonus, as in {{{name}: 8}}")
        return cls({name: kit.read(Annotated[int, kit.Between(-20, 100)], each.value) for name, each in found.items()})

    def plain(self) -> Mapping[str, int]:
        return self.bonuses
