"""Defense and Toughness, against one attacker or (with None) against anything outside a grapple."""

from fightlog.engine import kit
from fightlog.engine.kit import Term
from fightlog.rulesets.mm2e import conditions as cond
from fightlog.rulesets.mm2e.fighter import Character, Terms
from fightlog.rulesets.mm2e.powers.feats import Feat
from fightlog.rulesets.mm2e.powers.power import Trait


def can_dodge(actor: Character, attacker: Character | None) -> bool:
    if not (actor.may(cond.DODGE) and actor.may(cond.DEFEND)):
        return False
    if not actor.status.holds or actor.feat(Feat.GRAPPLE_FINESSE):
        return True
    return attacker is not None and actor.hold_on(attacker) is not None


def defense(actor: Character, attacker: Character | None) -> Terms:
    sheet = actor.sheet
    if sheet.vehicle:
        evading = actor.condition(cond.EVADING)
        return (Term("evasive-maneuvers", evading.value) if evading else Term("base-defense", 10), *sheet.size_modifier)
    if not actor.may(cond.DEFEND):
        return (Term("helpless-defense", 5), *sheet.size_modifier)
    dodges = can_dodge(actor, attacker)
    return kit.nonzero(
        *(Term("base-defense", 10), Term("defense-bonus", sheet.defense), *sheet.size_modifier),
        *(kit.modifiers(actor, cond.EXTRA_DODGE, other=attacker) if dodges else [Term("no-dodge", -actor.dodge_bonus)]),
        *kit.modifiers(actor, cond.DEFENSE, Trait.DEFENSE, other=attacker),
    )


def toughness(actor: Character, attacker: Character | None, *, lethal: bool) -> Terms:
    wounds = "injuries" if lethal else "bruises"
    terms = actor.save(Trait.TOUGHNESS)
    if not can_dodge(actor, attacker):
        terms += (Term("no-defensive-roll", -actor.feat(Feat.DEFENSIVE_ROLL)),)
    return (*terms, Term(wounds, -actor[wounds])) if actor[wounds] > 0 else terms
