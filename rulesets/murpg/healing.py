"""Mending between fights. The sources give no rates, so these are a reading."""

from fightlog.engine import kit
from fightlog.engine.kit import Care, Op, Term
from fightlog.rulesets.murpg.conditions import CONDITIONS, MEND, MEND_UNAIDED, RESTED
from fightlog.rulesets.murpg.fighter import ENERGY, HEALTH, Character, Scene
from fightlog.rulesets.murpg.powers.kinds import PowerKind
from fightlog.rulesets.murpg.rules.damage import fit_cap, follow_health

MINUTES_PER_WHITE = {Care.NONE: 48 * 60, Care.BED: 24 * 60, Care.MEDICAL: 12 * 60}
MINUTES_BY_GRADE: dict[PowerKind | None, int] = {
    PowerKind.HEALING_FACTOR: 60,
    PowerKind.ACCELERATED_HEALING: 30,
    PowerKind.INSTANT_HEALING: 30,
}


def rest(scene: Scene, actor: Character, minutes: int, care: Care) -> kit.Steps[None]:
    if not actor.may(MEND) or not (care is Care.MEDICAL or actor.may(MEND_UNAIDED)):
        return
    before, factor = actor[HEALTH], actor.sheet.healing_factor
    terms = [Term("minutes", minutes), *([Term("healing-factor", factor, Op.TIMES)] if factor > 1 else [])]
    terms.append(
        Term(
            "per-white-stone", MINUTES_BY_GRADE.get(actor.sheet.healing_grade, MINUTES_PER_WHITE[care]), Op.DIVIDE_DOWN
        )
    )
    yield kit.healed(actor, HEALTH, terms, rule="rest")
    yield from follow_health(actor, before)
    yield from kit.ended_by(actor, RESTED)
    yield from fit_cap(actor)
    yield kit.recovered(actor, ENERGY, [Term("rested", actor.maximum(ENERGY))], rule="rest")


HEALING = kit.Healing(rest=rest, pools=[HEALTH], conditions=CONDITIONS.lasting)
