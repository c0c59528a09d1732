"""OCV and DCV, with skill levels split between them."""

from fightlog.engine.kit import Op, Term, fold, modifiers, modifiers_against, nonzero, tally, verbatim
from fightlog.rulesets.champions.conditions import (
    DCV,
    DEAD,
    DEFEND,
    ENTANGLED,
    HALF_DCV,
    OCV,
    UNCONSCIOUS,
)
from fightlog.rulesets.champions.fighter import Character
from fightlog.rulesets.champions.powers.kinds import Kind, Use
from fightlog.rulesets.champions.powers.maneuvers import BLOCKS, CHART, DODGES, Maneuver
from fightlog.rulesets.champions.powers.traits import Concentration, Serves
from fightlog.rulesets.champions.rules.senses import sees
from fightlog.rulesets.champions.status import Stance, Surprise


def levels(actor: Character, stance: Stance) -> tuple[int, int]:
    """The levels on OCV and on DCV. Those that the line did not place go to the other side."""
    ocv, dcv, total = stance.ocv_levels, stance.dcv_levels, actor.sheet.levels
    if stance is actor.status.stance:
        total += sum(power.amount for power in actor.levels_for(Serves.BOTH))
        total = max(total - (actor.status.using.levels if actor.status.using else 0), 0)
    if dcv is None:
        dcv = total - (ocv or 0) if ocv is not None or stance.maneuver in DODGES else 0
    dcv = min(max(dcv, 0), total)
    return total - dcv if ocv is None else min(ocv, total - dcv), dcv


def _maneuver(actor: Character, stance: Stance, value: str) -> list[Term]:
    """A maneuver from the sheet has numbers of its own, in place of the chart's."""
    wielded = actor.wielded if stance is actor.status.stance else ()
    terms = [Term(verbatim(power.name), getattr(power, value)) for power in wielded]
    if any(power.row.use is Use.MANEUVER for power in wielded):
        return terms
    return [Term(stance.maneuver, getattr(CHART[stance.maneuver], value)), *terms]


def ocv(actor: Character, target: Character, *, melee: bool = True) -> tuple[Term, ...]:
    sheet, stance = actor.sheet, actor.status.stance
    placed = levels(actor, stance)[0] + sum(power.amount for power in actor.levels_for(Serves.OCV))
    maneuver = nonzero(*_maneuver(actor, stance, OCV), Term("levels", placed))
    conditions = (*modifiers(actor, OCV, other=target), *modifiers_against(target, OCV, other=actor))
    terms = (Term("ocv", sheet.base_ocv), *maneuver, *conditions)
    # These are subtracted, not divided, because the 11 goes before them in the number needed.
    whole = max(tally(terms), 0)
    if not sees(actor, target):
        return (*terms, Term("blind", -(whole // 2 if melee or actor.gear.perceived == target.name else whole)))
    return (*terms, Term("entangled", -(whole // 2))) if actor.was(ENTANGLED) else terms


def mental_ocv(actor: Character) -> tuple[Term, ...]:
    """Only levels with mental powers, or with this one by name, count."""
    powers = (*actor.levels_for(Serves.BOTH), *actor.levels_for(Serves.OCV))
    return (Term("omcv", actor.sheet.base_omcv), *nonzero(Term("levels", sum(p.amount for p in powers if p.only))))


def mental_dcv(actor: Character) -> tuple[Term, ...]:
    return (Term("dmcv", actor.sheet.base_dmcv),) if actor.standing else (Term("helpless", 0),)


def dcv(
    actor: Character,
    surprise: Surprise | None = None,
    *,
    countered: bool = False,
    by: Character | None = None,
    melee: bool = True,
) -> tuple[Term, ...]:
    """A tied fighter's maneuver counts once the tie is over, unless it is a defense or is being `countered`."""
    if not actor.may(DEFEND):
        return (Term("helpless" if actor.was(UNCONSCIOUS, DEAD) else "defenseless", 0),)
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
    effort = {power.concentration for power in actor.wielded} if stance is actor.status.stance else set()
    if Concentration.ZERO in effort:
        return (Term("concentrating", 0),)
    kinds = {"all", "melee" if melee else "ranged"}
    guards = [power for power in actor.working(Kind.COMBAT_LEVELS) if power.serves is Serves.DCV]
    guard = sum(power.amount for power in guards if not power.only or kinds & set(map(fold, power.only)))
    maneuver = nonzero(*_maneuver(actor, stance, DCV), Term("levels", levels(actor, stance)[1] + guard))
    blind = not sees(actor, by)
    placed = blind and by is not None and actor.gear.perceived == by.name
    terms = (
        Term("dcv", sheet.base_dcv),
        *maneuver,
        *modifiers(actor, DCV),
        *nonzero(Term("blind", -(placed and melee))),
    )
    halvings = [
        *([Term("surprised", 2, Op.DIVIDE_UP)] if surprise else []),
        *([Term("blind", 2, Op.DIVIDE_UP)] if blind and not placed else []),
        *([Term("concentrating", 2, Op.DIVIDE_UP)] if Concentration.HALF in effort else []),
        *modifiers(actor, HALF_DCV),
        *([Term("recovering", 2, Op.DIVIDE_UP)] if stance.maneuver is Maneuver.RECOVER else []),
    ]
    return (*terms, *halvings[:1]) if tally(terms) > 0 else terms  # half of a negative DCV would be a reward
