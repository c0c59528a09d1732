"""OCV and DCV, with skill levels split between them."""

from fightlog.engine.kit import Op, Term, modifiers, modifiers_against, nonzero, tally
from fightlog.rulesets.champions.conditions import (
    DCV,
    DEFEND,
    HALF_DCV,
    OCV,
)
from fightlog.rulesets.champions.fighter import Character
from fightlog.rulesets.champions.powers.maneuvers import BLOCKS, CHART, DODGES, Maneuver
from fightlog.rulesets.champions.sheet import Sheet
from fightlog.rulesets.champions.status import Stance, Surprise


def levels(sheet: Sheet, stance: Stance) -> tuple[int, int]:
    """The levels on OCV and on DCV. Those that the line did not place go to the other side."""
    ocv, dcv = stance.ocv_levels, stance.dcv_levels
    if dcv is None:
        dcv = sheet.levels - (ocv or 0) if ocv is not None or stance.maneuver in DODGES else 0
    dcv = min(max(dcv, 0), sheet.levels)
    return sheet.levels - dcv if ocv is None else min(ocv, sheet.levels - dcv), dcv


def ocv(actor: Character, target: Character) -> tuple[Term, ...]:
    sheet, stance = actor.sheet, actor.status.stance
    maneuver = nonzero(Term(stance.maneuver, CHART[stance.maneuver].ocv), Term("levels", levels(sheet, stance)[0]))
    conditions = (*modifiers(actor, OCV, other=target), *modifiers_against(target, OCV, other=actor))
    return (Term("ocv", sheet.base_ocv), *maneuver, *conditions)


def dcv(actor: Character, surprise: Surprise | None = None, *, countered: bool = False) -> tuple[Term, ...]:
    """A tied fighter's maneuver counts once the tie is over, unless it is a defense or is being `countered`."""
    if not actor.may(DEFEND):
        return (Term("helpless", 0),)
    if surprise is Surprise.OUT_OF_COMBAT:
        return (Term("unaware", 0),)
    sheet, stance = actor.sheet, actor.status.stance
    if (
        actor.footing
        and not countered
        and actor.name in actor.scene.clock.up
        and stance.maneuver not in BLOCKS + DODGES
    ):
        stance = Stance()
    maneuver = nonzero(Term(stance.maneuver, CHART[stance.maneuver].dcv), Term("levels", levels(sheet, stance)[1]))
    terms = (Term("dcv", sheet.base_dcv), *maneuver, *modifiers(actor, DCV))
    halvings = [
        *([Term("surprised", 2, Op.DIVIDE_UP)] if surprise else []),
        *modifiers(actor, HALF_DCV),
        *([Term("recovering", 2, Op.DIVIDE_UP)] if stance.maneuver is Maneuver.RECOVER else []),
    ]
    return (*terms, *halvings[:1]) if tally(terms) > 0 else terms  # half of a negative DCV would be a reward
