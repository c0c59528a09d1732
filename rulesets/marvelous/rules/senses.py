"""Who can see whom, and who cannot be taken by surprise."""

from fightlog.engine.kit import Term
from fightlog.rulesets.marvelous import conditions as c
from fightlog.rulesets.marvelous.fighter import Character
from fightlog.rulesets.marvelous.powers.kinds import Kind

UNSEEN = -4


def sees(viewer: Character, other: Character, *, revealing: bool) -> bool:
    """Fog and rain are `revealing`: they outline the invisible."""
    hidden = viewer.has(c.BLIND) or (other.has(c.INVISIBLE) and not revealing)
    return not hidden or Kind.SENSE in viewer.sheet.best


def sight_shift(attacker: Character, target: Character, *, revealing: bool) -> Term:
    if sees(attacker, target, revealing=revealing):
        return Term("target-unseen", 0)
    power = target.sheet.best.get(Kind.INVISIBILITY) if not attacker.has(c.BLIND) else None
    return Term("target-unseen", UNSEEN if power is None or power.modifier is None else power.modifier)


def forewarned(target: Character) -> bool:
    return Kind.COMBAT_SENSE in target.sheet.best and target.awake
