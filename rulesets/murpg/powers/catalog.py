"""The powers that the rules know by name."""

import re
from collections.abc import Mapping
from typing import Any, TypeVar

from fightlog.engine import kit
from fightlog.engine.kit import evolve
from fightlog.rulesets.murpg.powers.entries import RADIUS, TRAITS, Gear, Power
from fightlog.rulesets.murpg.powers.kinds import Option, PowerKind

G = TypeVar("G", bound=Gear)

_ELEMENTS = "fire|heat|ice|cold|lightning|electricity|water|air|wind|earth|light|darkness|sound|radiation|plasma"
_CHARGED = {"ranged": True, "range": 2, "multiplier": 2, "energy": True, "options": (Option.AREA_AT_WILL,)}

_ROWS: tuple[tuple[PowerKind, str, Mapping[str, Any]], ...] = (
    # The kind, its other names, and what it has unless the sheet says otherwise.
    (PowerKind.ATTACK, "blast, bolt, beam, ray, ninja, martial arts", {}),
    (PowerKind.ATTACK, "force blast, energy blast, optic blast, energy beam, energy bolt", {"energy": True}),
    (PowerKind.ATTACK, "charge objects", _CHARGED),
    (PowerKind.BLASTING, "", {"ranged": False, "multiplier": 2, "options": (Option.FREE_FIELD,)}),
    (PowerKind.TELEPATHY, "mental bolt, mind control", {"ranged": True}),
    (PowerKind.DRAIN_ENERGY, "energy drain", {"stun": True}),
    (PowerKind.SNARE, "snares, web, webs, webbing, web shooters, web slinging, entangle, net", {}),
    (PowerKind.FORCE_FIELD, "forcefield, force fields", {}),
    (PowerKind.TELEKINESIS, "", {}),
    (PowerKind.FLIGHT, "flying, wings", {}),
    (PowerKind.TELEPORTATION, "teleport", {}),
    (PowerKind.PHASE_SHIFT, "phasing, intangibility", {}),
    (PowerKind.INVISIBILITY, "", {}),
    (PowerKind.ACROBATICS, "", {"options": (Option.COMBINE,)}),
    (PowerKind.PRESCIENCE, "danger sense, spider sense", {}),
    (PowerKind.SENSES, "animal senses, enhanced senses, enhanced vision, radar sense, radar senses, sonar sense", {}),
    (PowerKind.ENERGY_ABSORPTION, "", {}),
    (PowerKind.HEALING_FACTOR, "mutant healing factor", {}),
    (PowerKind.ACCELERATED_HEALING, "accelerated healing factor", {}),
    (PowerKind.INSTANT_HEALING, "instant healing factor", {}),
    (PowerKind.CLOSE_COMBAT, "", {}),
    (PowerKind.RANGED_COMBAT, "", {}),
    (PowerKind.TOUGHNESS, "", {}),
    (PowerKind.ARMOR, "body armor", {}),
    (PowerKind.REFLEXIVE_DODGE, "", {}),
    (PowerKind.MENTAL_DEFENSE, "mental defence", {}),
    (PowerKind.ENERGY_DEFENSE, "energy defence", {}),
    (PowerKind.MANUAL, "astral travel, shape shifting, metamorphosis, growth, shrinking, wall crawling", {}),
    (PowerKind.MANUAL, "leadership, concentration, healing, luck, illusions, duplication, transform self", {}),
    (PowerKind.NONCOMBAT, "social skills, general knowledge, technology, inventing, business skills, gambling", {}),
    (PowerKind.NONCOMBAT, "black ops, thieving, hunting, tracking, vehicle operation, medicine, statecraft", {}),
    (PowerKind.NONCOMBAT, "wealth, photographic memory, translation, immortality", {}),
)
_BY_NAME = {
    kit.key(name): (kind, usual)
    for kind, names, usual in reversed(_ROWS)
    for name in (kind.value, *names.split(", "))
    if name
}
_OF_AN_ELEMENT = (
    (PowerKind.MASTERY, re.compile(r"mastery_of_(?:the_|an_)?(?:elements?_)?(.+)|(.+)_mastery")),
    (PowerKind.IMMUNITY, re.compile(r"immun(?:e|ity)_to_(.+)|(.+)_immunity")),
    (PowerKind.ATTACK, re.compile(rf"({_ELEMENTS})_(?:force_)?(?:blast|bolt|beam|ray)s?")),
)
_UNFINISHED = re.compile(r"healing_factor|immunity|mastery(?:_of_(?:the_|an_)?elements?)?")
"""Names that wait for a grade or an element."""
_BLANK = Power(name="")
_USES = (Option.BLAST, Option.IMMUNITY, Option.CREATE, Option.ABSORB, Option.COMBINE)
"""What a Mastery can be bought for, as opposed to what changes its blast."""

FIGURES = (
    *(PowerKind.CLOSE_COMBAT, PowerKind.RANGED_COMBAT, PowerKind.TOUGHNESS, PowerKind.ARMOR),
    *(PowerKind.REFLEXIVE_DODGE, PowerKind.MENTAL_DEFENSE, PowerKind.ENERGY_DEFENSE),
)
"""Each is also a field of the sheet, by the same name."""


def _remarks(name: str) -> list[str]:
    parts = [part.strip() for remark in re.findall(r"\(([^()]*)", name) for part in re.split(r"[,;]", remark)]
    return [part for part in parts if part]


def _read(name: str) -> tuple[str, list[str]]:
    """The name to look up and its remarks, less one that gives the grade or the element."""
    word, remarks = kit.key(re.sub(r"[,/&]", " and ", name.partition("(")[0])), _remarks(name)
    parts = re.fullmatch(r"([^(:]+)[(:]\s*([^\W\d_]+(?: and [^\W\d_]+)*)\s*\)?\s*(\(.*)?", name)
    if parts and _UNFINISHED.fullmatch(head := kit.key(parts[1])):
        whole = kit.key(f"{parts[2]} {head.partition('_of_')[0]}")
        return (whole, _remarks(parts[3] or "")) if head != "healing_factor" or whole in _BY_NAME else (head, remarks)
    return word, remarks


def _looked_up(name: str) -> tuple[PowerKind | None, Mapping[str, Any]]:
    word = _read(name)[0]
    if kit.key(name) in TRAITS:
        return PowerKind.TRAIT, {}
    for kind, pattern in _OF_AN_ELEMENT:
        if found := pattern.fullmatch(word):
            return kind, {"element": found[1] or found[2]}
    return _BY_NAME.get(word, (None, {}))


def understood(power: Power) -> Power:
    """The power with its kind, and with whatever such a power has that the sheet leaves unsaid."""
    kind, usual = _looked_up(power.name)
    if power.kind not in (None, kind):
        kind, usual = power.kind, _BY_NAME.get(kit.key(power.kind or ""), (None, {}))[1]
    unsaid = {name: value for name, value in usual.items() if getattr(power, name) == getattr(_BLANK, name)}
    unsaid["options"] = (*power.options, *usual.get("options", ()))
    power = evolve(power, kind=kind, **unsaid)
    if kind not in (PowerKind.MANUAL, PowerKind.NONCOMBAT):
        blasts = kind is PowerKind.MASTERY and not power.options
        power = remarked(power)
        if blasts and power.options and not power.has(*_USES):
            power = evolve(power, options=(*power.options, Option.BLAST))
    if attacks(power) or power.is_a(PowerKind.CLOSE_COMBAT, PowerKind.RANGED_COMBAT):
        power = sharpened(power)
    if power.kind is None and (power.offensive or power.ranged is False or power.area or power.energy or power.element):
        return evolve(power, kind=PowerKind.ATTACK)
    return power


def remarked(gear: G) -> G:
    """With the remarks in its name among its options."""
    fresh = [remark for remark in _read(gear.name)[1] if remark not in gear.options]
    return evolve(gear, options=(*gear.options, *fresh))


def sharpened(gear: G) -> G:
    """With the options that are also fields entered there."""
    return evolve(
        gear,
        multiplier=max(gear.multiplier, 2 if gear.has(Option.DOUBLE_DAMAGE) else 1),
        armor_penetration=gear.armor_penetration or gear.has(Option.ARMOR_PENETRATION),
    )


def radius(gear: Gear) -> int | None:
    """None unless it has an area effect."""
    bought = gear.has(Option.AREA, Option.AREA_AT_WILL, Option.AREA_OR_DOUBLE)
    return RADIUS if gear.area is None and bought else gear.area


def attacks(power: Power) -> bool:
    """Whether it can be named in a strike or a shot. One that the rules do not know can."""
    marked = power.ranged is not None or power.multiplier > 1 or power.armor_penetration or power.stun
    match power.kind:
        case (
            None
            | PowerKind.ATTACK
            | PowerKind.TELEPATHY
            | PowerKind.DRAIN_ENERGY
            | PowerKind.BLASTING
            | PowerKind.SNARE
        ):
            return True
        case PowerKind.MASTERY:
            return marked or not power.options or power.has(Option.BLAST)
    return marked and not power.is_a(PowerKind.TRAIT, *FIGURES)
