"""Abilities, saves and combat figures."""

import re
from collections.abc import Iterator, Mapping

from fightlog.engine import kit
from fightlog.rulesets.mm2e.importers.draft import Draft
from fightlog.rulesets.mm2e.importers.layout import Block
from fightlog.rulesets.mm2e.sheet import SIZES, Size, ability_bonus

_ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_SAVES = {"toughness": "constitution", "fortitude": "constitution", "reflex": "dexterity", "will": "wisdom"}

_ONE = r"[+-]?[0-9]{1,9}"
_FIGURE = rf"{_ONE}(?: ?/ ?{_ONE}){{0,4}}"
_NUMBER = re.compile(_ONE)
_FIRST = re.compile(_FIGURE)
_BARE = re.compile(r"[-+0-9/()\[\] *]*")
_FLAT_FOOTED = re.compile(rf"(?i)flat[- ]?footed:? ?({_FIGURE})|({_FIGURE}) \(?flat[- ]?footed(?!:? ?[+-]?[0-9])")
_DODGE_FOCUS = re.compile(rf"(?i)({_ONE}) \[?(?:enhanced )?dodge focus")
_DEFENSIVE_ROLL = re.compile(r"(?i)\+([0-9]{1,9}) \[?defensive roll")
_IMPERVIOUS = re.compile(r"(?i)\bimp(?:ervious)?(?: toughness)?:? ?\+?([0-9]{1,9})|([0-9]{1,9}) \[?imp(?:ervious)?\b")
_LABELED = re.compile(rf"({_FIGURE})\*?(?: \(([^0-9()]{{1,60}})\))?")
_PAIRED = re.compile(rf"(?i)({_ONE}) ?/ ?({_ONE}) +([a-z ]{{1,30}})/([a-z ]{{1,30}})")
_PARTS_OF_A_TOTAL = re.compile(r"base|focus|specializ|enhanced|size|shrinking|growth")
_ACCOUNTED_FOR = re.compile(
    rf"{_PARTS_OF_A_TOTAL.pattern}|^(con|dex|wis|dodge|protection|force field|shield|defensive roll)"
    r"|improved initiative|flat|impervious|^imp$"
)


def highest(text: str) -> int:
    return max(int(number) for number in _NUMBER.findall(text))


def _figure(label: str, text: str, draft: Draft) -> int:
    """The first figure. Of several forms, as in +2/+8, the one with every power in use."""
    found = _FIRST.search(text)
    assert found, "a label is only taken for one where a number follows"
    values = [int(number) for number in _NUMBER.findall(found[0])]
    value = min(values) if label == "knockback" else max(values)
    if len(values) > 1:
        draft.note(f"{label} is given as {found[0]}; {value} is used")
    return value


def read_figures(block: Block, draft: Draft) -> None:
    figures, sheet = block.figures, draft.sheet
    for name in _ABILITIES:
        if name in figures:
            sheet[name] = _score(name, figures[name], draft)
        elif name in _ABILITIES[:3]:
            draft.note(f"no {name} score is given, so it is 10")
    _read_attack(figures.get("attack"), draft)
    _read_defense(figures.get("defense"), draft)
    for name, ability in _SAVES.items():
        sheet[name] = _figure(name, figures[name], draft) if name in figures else ability_bonus(sheet.get(ability, 10))
        if name not in figures:
            draft.note(f"no {name} save is given, so it is the {ability} bonus")
    if found := _IMPERVIOUS.search(figures.get("toughness", "")):
        sheet["impervious"] = int(found[1] or found[2])
    for name in ("initiative", "knockback", "hero_points", "grapple"):
        if name in figures:
            sheet[name] = _figure(name, figures[name], draft)
    if "hero_points" not in figures:
        draft.note("no hero points are given, so there are none; a player's hero usually starts with 1")
    _read_size_and_speed(block, draft)
    _list_the_rest(figures, draft)


def _list_the_rest(figures: Mapping[str, str], draft: Draft) -> None:
    for name in (*_SAVES, "defense", "initiative", "knockback", "hero_points", "grapple"):
        for label, figure in labeled(figures.get(name, "")):
            if label and not _ACCOUNTED_FOR.search(label):
                draft.ignore(f"{name}: {label} {figure}")


def _score(name: str, text: str, draft: Draft) -> int:
    """A number without a sign is the score, and one with a sign is its bonus."""
    bare = _BARE.match(text)
    numbers = bare[0] if bare else ""
    if len(numbers) < len(text):
        numbers = numbers.rpartition("(")[0] if numbers.count("(") > numbers.count(")") else numbers
        draft.ignore(f"{name}: {text[len(numbers) :].strip(' ,;')}")
    found = _NUMBER.findall(numbers) or _NUMBER.findall(text)[:1]
    scores, bonuses = ([int(each) for each in found if (each[0] in "+-") is signed] for signed in (False, True))
    score = max(scores) if scores else 10 + 2 * max(bonuses)
    if not scores:
        draft.note(f"{name} is given only as a bonus, so the score is {score}")
    elif len(scores) > 1:
        draft.note(f"{name} is given as {numbers.strip()}; {score} is used")
    elif bonuses and ability_bonus(score) not in bonuses:
        draft.note(f"{name} {score} does not give the printed bonus of {bonuses[0]:+}; the score is used")
    return score


def _one_by_one(text: str) -> list[str]:
    """Several figures with nothing between: "+8 melee +6 ranged", "melee +8 ranged +6" or "+8/+6 melee/ranged"."""
    if pair := _PAIRED.fullmatch(text):
        return [f"{pair[1]} {pair[3]}", f"{pair[2]} {pair[4]}"]
    figures = [found for found in _FIRST.finditer(text) if found[0][0] in "+-" or not found.start()]
    if len(figures) < 2:
        return [text]
    leading = not figures[0].start() and figures[-1].end() < len(text)
    cuts = [found.start() for found in figures[1:]] if leading else [found.end() for found in figures[:-1]]
    return [text[start:end].strip(" /") for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True)]


def labeled(text: str) -> Iterator[tuple[str, str]]:
    """Each figure with its label, from "+8 Melee", "Melee: +8" or "+8 (melee)"."""
    text = _LABELED.sub(lambda found: f"{found[1]} {found[2] or ''}", text)
    for part in (each for piece in re.split(r"[,;()\[\]]", text) for each in _one_by_one(piece.strip())):
        if found := _FIRST.search(part):
            yield kit.fold(f"{part[: found.start()]} {part[found.end() :]}".replace(":", " ")), found[0]


def _read_attack(text: str | None, draft: Draft) -> None:
    bonuses = draft.attack_bonuses
    for written, figure in labeled(text or ""):
        label = written.removeprefix("w/ ").removeprefix("with ").removesuffix(" attack").removesuffix(" attacks")
        if label not in bonuses:
            bonuses[label] = _figure(f"{label} attack".strip(), figure, draft)
    if "grapple" in bonuses:
        draft.sheet["grapple"] = bonuses.pop("grapple")
    usual = [bonuses[label] for label in ("", "base") if label in bonuses]
    by_range = {f"{label}_attack": bonuses[label] for label in ("melee", "ranged") if label in bonuses}
    draft.sheet["attack"] = attack = usual[0] if usual else min(by_range.values(), default=0)
    draft.sheet |= {name: bonus for name, bonus in by_range.items() if bonus != attack}
    if not usual and len(by_range) < 2:
        draft.note(f"no general attack bonus is given, so it is {attack:+}")


def attacks_by_name(draft: Draft) -> Iterator[tuple[str, int]]:
    """The attack line's bonuses that may belong to a power."""
    for label, bonus in draft.attack_bonuses.items():
        if label not in ("", "melee", "ranged") and not _PARTS_OF_A_TOTAL.search(label):
            yield label, bonus


def _as_bonus(label: str, text: str, draft: Draft, *, total: bool) -> int:
    value = _figure(label, text, draft)
    if total:
        draft.note(f"{label} {value} has no sign, so it is read as the total: a bonus of {value - 10:+}")
    return value - 10 * total


def _read_defense(text: str | None, draft: Draft) -> None:
    if text is None:
        draft.note("no defense is given, so the bonus is +0")
        return
    first = _FIRST.search(text)
    total = bool(first and first[0][0].isdigit() and highest(first[0]) >= 10)
    draft.sheet["defense"] = defense = _as_bonus("defense", text, draft, total=total)
    if found := _FLAT_FOOTED.search(text):
        figure = found[1] or found[2]
        flat = _as_bonus("flat-footed", figure, draft, total=figure[0].isdigit() and (total or highest(figure) >= 10))
        if flat <= defense:
            draft.sheet["flat_footed"] = flat
        else:
            draft.ignore(f"{found[0]} (higher than the defense itself)")
    if focus := _DODGE_FOCUS.search(text):
        draft.sheet["feats"] = {"dodge_focus": int(focus[1])}


def match_defensive_roll(block: Block, draft: Draft) -> None:
    """Some tables give +2 a rank, so the Toughness that is printed as lost wins over the feat's ranks."""
    text, feats = block.figures.get("toughness", ""), draft.sheet.get("feats", {})
    if flat := _FLAT_FOOTED.search(text):
        lost = draft.sheet["toughness"] - highest(flat[1] or flat[2])
    elif part := _DEFENSIVE_ROLL.search(text):
        lost = int(part[1])
    else:
        return
    if lost < 0:
        draft.ignore(f"Toughness {text} (higher when flat-footed)")
    elif lost != feats.get("defensive_roll", 0):
        draft.sheet["feats"] = feats | {"defensive_roll": lost}
        draft.note(f"{lost} of the printed Toughness goes with the dodge bonus, so Defensive Roll is {lost}")


def _read_size_and_speed(block: Block, draft: Draft) -> None:
    size, speed = block.about.get("size"), block.about.get("speed")
    if size and kit.key(size.split()[0]) in list(Size):
        draft.sheet["size"] = kit.key(size.split()[0])
    elif size:
        draft.ignore(f"Size: {size}")
    if speed and (feet := re.fullmatch(r"(?i)([0-9]{1,7}) ?(?:'|ft\.?|feet)?", speed)):
        draft.sheet["speed"] = int(feet[1])
    elif speed:
        draft.ignore(f"Speed: {speed}")


def take_out_size(draft: Draft) -> None:
    """Printed bonuses include the size modifier, which the rules add again."""
    if modifier := SIZES[Size(draft.sheet.get("size", Size.MEDIUM))].combat:
        for each in (draft.sheet, *draft.powers):
            for name in {"attack", "melee_attack", "ranged_attack", "defense", "flat_footed"} & set(each):
                each[name] -= modifier
        draft.note(f"attack and defense are taken to include {modifier:+} for size, which is taken out")
