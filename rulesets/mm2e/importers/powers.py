"""Powers and equipment: those with an effect that the rules know, and the modifiers that they know."""

import re
from typing import Any

from fightlog.engine import kit
from fightlog.rulesets.mm2e.importers.draft import Draft
from fightlog.rulesets.mm2e.importers.figures import attacks_by_name
from fightlog.rulesets.mm2e.importers.layout import Block
from fightlog.rulesets.mm2e.powers.listings import split_list
from fightlog.rulesets.mm2e.powers.power import NAMED, Effect, Range, Sense, Trait

_MOST_POWERS = 200
_SLOT = re.compile(r"(?i)(?:BP|BE|AP|AE|DAP|DAE|DBP|DBE|base power|base|alternate power|alt)(?::| -) ?")
_EFFECTS = "|".join(name.replace("_", "[- ]") for name in NAMED if name not in ("other", "unarmed"))
_POWER = re.compile(
    rf"(?ia)(?:(?P<name>[^:()\[\]]{{1,60}})(?::| ?\() ?)?(?P<effect>{_EFFECTS})"
    r"(?P<what> [a-z]{1,20})? (?P<rank>[0-9]{1,3})\b(?P<details>.*)"
)
_IN_THE_TOTALS = re.compile(
    r"(?i)(protection|force field|shield|impervious|enhanced (?!feat|trait))[a-z ]{0,30}([0-9]{1,3})"
)
_IMPERVIOUS = re.compile(r"(?i)impervious(?: toughness)?(?: ([0-9]{1,3}))?")
_HEADINGS = re.compile(r"(?i)\b(?:extras?|flaws?|power feats?|feats?|pfs?|drawbacks?) ?:")
_RANKED = re.compile(r"(penetrating|accurate|improved critical)(?: ([0-9]{1,3}))?")
_MODIFIERS: dict[str, dict[str, Any]] = {
    "mighty": {"mighty": True},
    "lethal": {"lethal": True},
    "mental": {"mental": True},
    "range": {"range": "ranged"},
    "ranged": {"range": "ranged"},
    "thrown": {"range": "thrown"},
    "touch": {"range": "melee"},
    "perception": {"range": "perception"},
    "perception range": {"range": "perception"},
}
_AIMS: dict[str, tuple[str, dict[str, str]]] = {
    Effect.DRAIN: ("trait", {name.lower(): each.value for name, each in Trait.__members__.items()}),
    Effect.DAZZLE: ("sense", {name.lower(): each.value for name, each in Sense.__members__.items()}),
}


def read_powers(block: Block, draft: Draft) -> None:
    for section in ("powers", "equipment"):
        for item in block.lists.get(section, ()):
            if slot := _SLOT.match(item):
                draft.note("every power of an array is carried over, and the rules let each be used at any time")
            parts = split_list(item[slot.end() if slot else 0 :], "+")
            if len(parts) > 1:
                draft.note("powers that are joined by + are carried over one by one")
            for part in parts:
                _read_power(part, draft, weapon=section == "equipment")
    for label, bonus in attacks_by_name(draft):
        if power := draft.power_called(label):
            power["attack"] = bonus
        else:
            draft.ignore(f"attack {bonus:+} {label}")


def _read_power(text: str, draft: Draft, *, weapon: bool) -> None:
    found = _POWER.fullmatch(text)
    if found is None or len(draft.powers) >= _MOST_POWERS:
        _read_defensive(text, draft)
        return
    effect, reach = NAMED[kit.key(found["effect"])]
    stem = name = (found["name"] or "").strip() or found["effect"]
    while draft.power_called(name):
        name = f"{stem} #{len(draft.powers) + 1}" if name == stem else f"{name}+"
    power: dict[str, Any] = {"name": name, "effect": effect.value, "rank": int(found["rank"])}
    power |= ({} if reach is Range.MELEE else {"range": reach.value}) | ({"weapon": True} if weapon else {})
    draft.powers.append(power)
    details = _HEADINGS.sub(",", f"{found['what'] or ''},{found['details']}")
    parts = [part.strip(" .") for part in re.split(r"[,;()\[\]{}]", details) if any(map(str.isalnum, part))]
    ranked = [_RANKED.fullmatch(kit.fold(part)) for part in parts]
    unknown = [part for part, match in zip(parts, ranked, strict=True) if not (match or _modify(power, kit.fold(part)))]
    for match in filter(None, ranked):
        _add_ranks(power, match[1], int(match[2]) if match[2] else None, draft)
    if unknown:
        draft.ignore(f"{name}: {', '.join(unknown)}")
    if effect in _AIMS and (aim := _AIMS[effect][0]) not in power:
        draft.note(f"{name} names no {aim} that the rules know, so it has the default")


def _modify(power: dict[str, Any], modifier: str) -> bool:
    field, aims = _AIMS.get(power["effect"], ("", {}))
    aim = aims.get(modifier.removesuffix(" senses").removesuffix(" sense"))
    changes = {field: aim} if aim else _MODIFIERS.get(modifier, {})
    power |= changes
    return bool(changes)


def _add_ranks(power: dict[str, Any], modifier: str, ranks: int | None, draft: Draft) -> None:
    if modifier == "penetrating":
        power["penetrating"] = ranks or power["rank"]
    elif modifier == "improved critical":
        draft.sheet.setdefault("feats", {})[f"improved_critical ({kit.fold(power['name'])})"] = ranks or 1
    elif kit.fold(power["name"]) not in draft.attack_bonuses:
        power["attack"] = draft.attack_with(power) + 2 * (ranks or 1)
        draft.note(f"{power['name']} is Accurate, so its attack bonus is {power['attack']:+}")


def _read_defensive(text: str, draft: Draft) -> None:
    found = _IN_THE_TOTALS.match(text)
    if found is None:
        draft.ignore(f"power or equipment {text}")
        return
    draft.ignore(f"power {text} (taken to be in the printed totals)")
    if (impervious := _IMPERVIOUS.search(text)) and "impervious" not in draft.sheet:
        draft.sheet["impervious"] = int(impervious[1] or found[2])
        draft.note(f"impervious {draft.sheet['impervious']} is from {found[0]}")
