"""What becomes of each thing on a sheet: it works, is in the totals, is left to the GM, or is not for fights."""

import re
from collections.abc import Iterator

from fightlog.engine.kit import Item, ItemStatus
from fightlog.rulesets.mm2e.powers.feats import COUNTED_FEATS, FEATS, NONCOMBAT_FEATS, SKILLS, Feat, Feats, Skills
from fightlog.rulesets.mm2e.powers.power import ATTACKS, SAVING_THROWS, Duration, Effect, Power, Sense, Shape
from fightlog.rulesets.mm2e.powers.reading import Powers

_HYPHENS = re.compile(r"\b(All|Move|Set|Blind|Well|Jack|Jack-Of|Of|Jack-Of-All) (Out|By|Up|Fight|Informed|Of|All)\b")
_FIGHTING_SENSES = re.compile(r"danger|dark|infra|low.light|x.ray|penetrat|blind")
_PAID_FOR_BY_THE_USE = (Effect.HEALING, Effect.TELEPORT, Effect.LEAPING, Effect.OBSCURE)


def blinds(power: Power) -> bool:
    """Whether a Concealment or an Obscure works on sight, which takes 2 ranks of Concealment."""
    if power.effect is Effect.OBSCURE:
        return power.sense is Sense.SIGHT
    return Sense.SIGHT in power.against if power.against else power.rank >= 2


def _left_to_the_gm(power: Power, powers: Powers) -> str:
    """Why no rule can use it, if none can."""
    match power.effect:
        case Effect.OTHER:
            return "no rule here covers it"
        case Effect.IMMUNITY if not power.against:
            return "say what it is against"
        case Effect.CONCEALMENT | Effect.OBSCURE if not blinds(power):
            return "only sight is refereed"
        case Effect.ARRAY | Effect.DEVICE if all(power.name not in (each.array, each.device) for each in powers.each):
            return "no power is listed as part of it"
        case Effect.SUPER_SENSES if not power.accurate and _FIGHTING_SENSES.search(
            " ".join(power.descriptors) or "dark"
        ):
            return "only an accurate sense is refereed"
    return ""


def _idle_keys(power: Power) -> Iterator[str]:
    """Modifiers that the rules know, on a power where they do nothing."""
    attack = power.effect in ATTACKS
    yield from (name for name in ("area", "autofire", "aura", "save") if getattr(power, name) and not attack)
    if power.area is Shape.CLOUD:
        yield "the cloud's second round"
    if attack and power.duration and not power.aura and power.effect is not Effect.MIND_CONTROL:
        yield power.duration
    if not attack and power.duration is Duration.CONCENTRATION:
        yield "the action to concentrate"
    if not attack and power.effect not in _PAID_FOR_BY_THE_USE:
        yield from (name for name in ("unreliable", "uses", "tiring", "distracting") if getattr(power, name))


def _powers(powers: Powers) -> Iterator[Item]:
    for power in powers.each:
        rank = "at the Strength bonus" if power.area and power.mighty and not power.rank else power.rank
        what = f"{power.effect.replace('-', ' ').title()} {rank}"
        if why := _left_to_the_gm(power, powers):
            yield Item(power.name, ItemStatus.MANUAL, why)
        elif power.effect is Effect.UTILITY or (power.effect is Effect.SUPER_SENSES and not power.accurate):
            yield Item(power.name, ItemStatus.NONCOMBAT)
        elif power.effect in (Effect.PROTECTION, Effect.ENHANCED) and not power.needs_upkeep:
            yield Item(power.name, ItemStatus.COUNTED)
        else:
            yield Item(power.name, ItemStatus.WORKS, what)
        for modifier in () if why else (*power.manual, *_idle_keys(power)):
            yield Item(f"{power.name}: {modifier}", ItemStatus.MANUAL)


def _feat_status(name: str) -> ItemStatus:
    bare = name.partition(" (")[0]
    if bare.startswith("ultimate_"):
        return ItemStatus.WORKS if any(roll in name for roll in (*SAVING_THROWS, "aim")) else ItemStatus.MANUAL
    if bare in COUNTED_FEATS or bare == Feat.DODGE_FOCUS:
        return ItemStatus.COUNTED
    return ItemStatus.WORKS if bare in FEATS else ItemStatus.NONCOMBAT if bare in NONCOMBAT_FEATS else ItemStatus.MANUAL


def _titled(name: str) -> str:
    return _HYPHENS.sub(r"\1-\2", name.replace("_", " ").title().replace("'S", "'s"))


def items_of(powers: Powers, feats: Feats, skills: Skills) -> Iterator[Item]:
    yield from _powers(powers)
    yield from (Item(_titled(name), _feat_status(name)) for name in feats.ranks)
    for name in skills.bonuses:
        yield Item(_titled(name), ItemStatus.WORKS if name in SKILLS else ItemStatus.NONCOMBAT)
