"""Feats and skills: those that a rule uses."""

import re

from fightlog.engine import kit
from fightlog.rulesets.mm2e.importers.draft import Draft
from fightlog.rulesets.mm2e.importers.figures import highest
from fightlog.rulesets.mm2e.importers.layout import Block
from fightlog.rulesets.mm2e.powers.feats import FEATS, SKILLS, WISDOM_SKILLS, Feat
from fightlog.rulesets.mm2e.powers.listings import Listed, listed
from fightlog.rulesets.mm2e.sheet import ability_bonus

_SIGNED = re.compile(r"[+-][0-9]{1,9}")
_BRACKETS = str.maketrans("[]", "()", "*")
_LONGEST_ITEM = 300


def _feat(text: str) -> Listed:
    """Ranks may also be written as "(2)" or "x2"."""
    text = re.sub(r"\(([0-9]{1,3})\)|\bx([0-9]{1,3})\b", r" \1\2", text[:_LONGEST_ITEM].translate(_BRACKETS))
    return listed(" ".join(text.rstrip(".").split()))


def read_feats(block: Block, draft: Draft) -> None:
    for text in block.lists.get("feats", ()):
        feat = _feat(text)
        name, ranks = kit.key(feat.name), int(feat.value or 1)
        if name in ("attack_focus", "attack_specialization", "attack_specialisation"):
            used = (_focus if name == "attack_focus" else _specialize)(kit.fold(feat.detail), ranks, draft)
        else:
            used = name in FEATS and _add_feat(FEATS[name], feat.detail, ranks, draft)
        if not used:
            draft.ignore(f"feat {text}")


def _add_feat(feat: Feat, detail: str, ranks: int, draft: Draft) -> bool:
    name = feat.value
    if feat is Feat.IMPROVED_CRITICAL and detail:
        if not (kit.fold(detail) == "unarmed" or draft.power_called(detail)):
            return False
        name = f"{name} ({kit.fold(detail)})"
    elif feat is Feat.IMPROVED_CRITICAL:
        draft.note("Improved Critical names no attack, so it counts for all")
    elif detail:
        draft.ignore(f"{feat.name.replace('_', ' ').title()}: {detail}")
    feats = draft.sheet.setdefault("feats", {})
    feats[name] = max(ranks, feats.get(name, 0))
    return True


def _focus(kind: str, ranks: int, draft: Draft) -> bool:
    """It is added only where the attack line shows no sign of it."""
    if kind not in ("melee", "ranged"):
        return False
    if kind in draft.attack_bonuses or any("focus" in label for label in draft.attack_bonuses):
        draft.note(f"Attack Focus ({kind}) is taken to be in the printed attack bonus")
    else:
        draft.sheet[f"{kind}_attack"] = bonus = draft.sheet["attack"] + ranks
        draft.note(f"with Attack Focus, the {kind} attack bonus is {bonus:+}")
    return True


def _specialize(attack: str, ranks: int, draft: Draft) -> bool:
    power = draft.power_called(attack)
    if power and attack in draft.attack_bonuses:
        draft.note(f"Attack Specialization ({attack}) is taken to be in the printed attack bonus")
    elif power:
        power["attack"] = draft.attack_with(power) + 2 * ranks
        draft.note(f"with Attack Specialization, the attack bonus with {power['name']} is {power['attack']:+}")
    return power is not None


def read_skills(block: Block, draft: Draft) -> None:
    for text in block.lists.get("skills", ()):
        name = re.split(r"[(\[:+0-9]", text, maxsplit=1)[0].rstrip(" -")
        skill, figures = SKILLS.get(kit.key(name)), text[len(name) :]
        if skill is None or not re.search("[0-9]", figures):
            draft.ignore(f"skill {text}")
            continue
        if printed := _SIGNED.findall(figures):
            bonus = max(map(int, printed))
            if len(printed) > 1:
                draft.note(f"{text} has several bonuses; {bonus:+} is used")
        else:
            ability = "wisdom" if skill in WISDOM_SKILLS else "dexterity"
            bonus = highest(figures) + ability_bonus(draft.sheet.get(ability, 10))
            draft.note(f"{text} is read as ranks, so with {ability} the bonus is {bonus:+}")
        draft.sheet.setdefault("skills", {})[skill.value] = bonus
