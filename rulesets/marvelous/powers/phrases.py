"""The words for powers, talents and homebrew, which the phrasebook takes in."""

from fightlog.rulesets.marvelous.powers.talents import Talent

RULES = {
    "jolt": "Risky catch: the one who is caught may take damage as from a charge, and stays caught.",
    "check": "FEAT: d20 + the ability. Green, from the challenge + 10, succeeds.",
    "ability": "An ability's attack: Fighting for a touch, else Agility. Green or better hits.",
    "resist": "Resisting a power: it works unless d20 + the ability, or what replaces it, reaches its rank + 10.",
    "extra-attacks": "Extra Attacks: the power may replace Fighting in the FEAT for extra actions; white is no -3.",
    "ensnaring": "Ensnaring (Agility): green is a partial hold, yellow and red a full one. Armor is no help.",
    "snare": "Snares: a hold whose Strength is the power's rank, and which leaves its maker free.",
    "tear": "Freeing another (Strength against the snare's rank): yellow or red tears it away.",
    "mind-control": "Mind Control: the controller picks the actions. Being hurt, or an order to harm a friend, brings "
    "a new try to resist.",
    "power-cost": "Karma: Mind Control costs 2 a use, and any attack what its sheet says.",
    "health-drain": "Health drain (Fighting): a hit moves the rank in Health, less protection, to the attacker.",
    "blinding": "Blinding touch (Fighting): yellow or red blinds for 1d10 rounds.",
    "paralyzing": "Paralyzing touch (Fighting): one who is hit resists with Endurance, or is knocked out.",
    "corrosive": "Corrosive: it bites again as the next two rounds end, at 2 and then 4 less.",
    "reflect": "Reflection (Agility): on green or better, the attacker takes what was stopped.",
    "invulnerability": "Invulnerability: no damage and no check from its element.",
    "absorption": "Absorption: damage of its element heals, up to the rank. The rest hurts.",
    "regeneration": "Regeneration: a tenth of the rank in Health as each round ends, with fractions carried.",
    "healing-power": "Healing (Endurance against Typical): green gives another the rank in Health, once a day.",
    "invisibility": "Invisibility: attacks on it are at -4 and its own are blindside, barring fog, rain or a sense.",
    "phasing": "Phasing: attacks on the mind pass either way, and magic gets in. It is switched once a round.",
    "field-overload": "Overload: a force field stops its rank in a round. More gets in, and brings the field down.",
    "growth": "Growth: the rank replaces Strength, and the fighter is a larger target.",
}

TERMS = {
    **{talent.value: talent.value.replace("-", " ").title() for talent in Talent},
    **{name: name.title() for name in ("reason", "psyche", "resistance", "absorption", "reflection", "regeneration")},
    "check": "the FEAT",
    "resist": "resisting",
    "reflect": "the reflection",
    "duration": "the rounds that it lasts",
    "set-challenge": "the challenge",
    "combat-sense": "Combat Sense",
    "trained-psyche": "Psyche, with Resist Domination",
    "mental-defense": "a mental defense",
    "mental-power": "a mental power",
    "snare-rank": "the rank of the snare",
    "target-unseen": "the target cannot be seen",
    "untrained-bow": "a bow, without training",
    "power-cost": "the cost of the power",
    "bolt": "a telekinetic bolt",
    "drained": "Health drained",
    "wearing-off": "wearing off",
    "out-of-phase": "the target is out of phase",
    "invulnerable": "Invulnerability",
    "too-weak": "weaker than the Resistance",
}

# What each check comes to on white, green, yellow and red.
COLUMNS = {
    "extra-attacks": ("{by} is left with one action.", *["{by} is quick enough."] * 3),
    "check": ("{by} fails.", *["{by} succeeds."] * 3),
    "resist": ("{by} cannot resist.", *["{by} resists."] * 3),
    "jolt": ("{against} is unhurt.", "it jars {against}.", *["it jars {against} badly, for double damage."] * 2),
    "ensnaring": ("it goes wide of {against}.", "it snags {against}.", *["it wraps {against} up."] * 2),
    "tear": (*["the snare does not give."] * 2, *["{by} tears the snare apart."] * 2),
    "blinding": ("the touch misses {against}.", "it only dazzles {against}.", *["it takes {against}'s sight."] * 2),
    **dict.fromkeys(["ability", "health-drain", "paralyzing"], ("it misses {against}.", *["it hits {against}."] * 3)),
    "reflect": ("{by} sends it back, wide of {against}.", *["{by} sends it back into {against}."] * 3),
    "healing-power": ("the healing does not take.", *["the healing takes."] * 3),
}
