"""The names that powers and weapons go by. A name must match whole, since `Plant Growth` is not Growth."""

import re

from fightlog.rulesets.marvelous.powers.elements import Element, elements_in, words_of
from fightlog.rulesets.marvelous.powers.kinds import Kind

_NAMES = {
    Kind.EDGED: "katana, kris, sai, dagger, spear, machete, saber, rapier, blade, talons, fangs, bite, slashing",
    Kind.BLUNT: "mace, baton, nightstick, bat, crowbar, nunchaku, cane, quarterstaff",
    Kind.FIREARM: "handgun, shotgun, smg, carbine, projectile missile",
    Kind.ARROW: "longbow, shortbow, arrows",
    Kind.THROWN_EDGED: "shuriken, javelin, dart, darts, grenade, grenades, slashing missile, throwing knives",
    Kind.THROWN_BLUNT: "boomerang",
    Kind.ENERGY: "energy generation, flamethrower, fireball, blaster, heat vision, electrical manipulation",
    Kind.FORCE: "optic blast, repulsor, repulsors, kinetic bolt, stunning missile, concussion grenade",
    Kind.ENSNARING: "ensnaring missile, ensnare, entangle, snare, web, webs, webbing, web shooter, web shooters, net, "
    "net gun, web gun, bola, bolas",
    Kind.CORROSIVE: "corrosive missile, acid spit, acid spray",
    Kind.HEALTH_DRAIN: "health drain touch, life drain",
    Kind.BLINDING: "blinding touch",
    Kind.PARALYZING: "paralyzing touch",
    Kind.PSIONIC: "psionic attack, psionic blast, psychic attack, psychic blast, mental attack, mental blast, "
    "mental bolt, mind blast, psi blast, psi bolt, psionic bolt, psychic bolt",
    Kind.NULLIFYING: "nullifying power, nullify, power nullification",
    Kind.RUNNING: "lightning speed, super speed, hyper speed, hyper running",
    Kind.CLIMBING: "wall crawling, wall crawler",
    Kind.LEAPING: "hyper leaping, super leap",
    Kind.BODY_ARMOR: "plasticity, body resistance, armor, armored skin",
    Kind.FORCE_FIELD: "force field generation, forcefield",
    Kind.MENTAL_DEFENSE: "psi screen, mind shield, mental shield",
    Kind.REGENERATION: "healing factor",
    Kind.COMBAT_SENSE: "danger sense",
    Kind.SENSE: "radar, radar sense, sonar, echolocation, infravision, thermal vision",
    Kind.EXTRA_ATTACKS: "extra attack, multiple attacks",
    Kind.ELONGATION: "stretching",
    Kind.PHASING: "intangibility",
}
_KINDS = {
    **{kind.value.replace("-", " "): kind for kind in Kind},
    **{name: kind for kind, names in _NAMES.items() for name in names.split(", ")},
}
_GUARD_WORDS = {
    **dict.fromkeys(["resistance", "resistant", "resist"], Kind.RESISTANCE),
    **dict.fromkeys(["invulnerability", "invulnerable", "immunity", "immune"], Kind.INVULNERABILITY),
    **dict.fromkeys(["absorption", "absorb"], Kind.ABSORPTION),
    **dict.fromkeys(["reflection", "reflect"], Kind.REFLECTION),
}
_EMISSIONS = ("blast", "blasts", "bolt", "bolts", "beam", "beams", "ray", "generation", "emission", "breath", "jet")
_FORCEFUL = {Element.SOUND, Element.PHYSICAL}
_OF_THE_MIND = {"mental", "psionic", "psionics", "psychic"}

_MENTAL = (
    "telepathy, empathy, mental probe, image generation, emotion control, possession, astral projection, "
    "precognition, postcognition, clairvoyance"
)
_NONCOMBAT = (
    "linguistics, immortality, computer links, postcognition, psychometry, tracking, tracking ability, "
    "telescopic vision, microscopic vision, animal communication, self sustenance, total memory, "
    "mutant detection, magic detection, energy detection"
)


def _spellings(name: str) -> list[str]:
    """The whole name, and then each part of one such as `Silk (Ensnaring Missile)`."""
    return [" ".join(words_of(part)) for part in (name, *re.split(r"[():]", name))]


def guard_in(name: str) -> Kind | None:
    """The defense that a name such as `Resistance to Fire` or `Mental Resistance` speaks of."""
    words = words_of(name)
    if "vs" in words or "versus" in words:  # armor or a field against one thing only
        return Kind.MANUAL
    kind = next((_GUARD_WORDS[word] for word in words if word in _GUARD_WORDS), None)
    if kind is Kind.RESISTANCE and _OF_THE_MIND.intersection(words):
        return Kind.MENTAL_DEFENSE
    return kind


def kind_called(name: str) -> Kind | None:
    whole, *parts = map(_KINDS.get, _spellings(name))
    if known := whole or guard_in(name) or next(filter(None, parts), None):
        return known
    words, elements = words_of(name), elements_in(name)
    if elements and words[-1] == "touch" and Element.ACID not in elements:
        return Kind.ENERGY_TOUCH
    if words and words[-1] in _EMISSIONS and elements:
        return Kind.FORCE if elements & _FORCEFUL else Kind.CORROSIVE if Element.ACID in elements else Kind.ENERGY
    return Kind.THROWN_EDGED if is_grenade(name) else None


def is_grenade(name: str) -> bool:
    return words_of(name)[-1:] in (["grenade"], ["grenades"])


def is_mental(name: str) -> bool:
    return _spellings(name)[0] in _MENTAL.split(", ")


def is_noncombat(name: str) -> bool:
    return _spellings(name)[0] in _NONCOMBAT.split(", ")


def known_names() -> list[str]:
    return [name.title() for name in _KINDS]
