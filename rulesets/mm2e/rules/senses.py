"""Cover, concealment, and shooting past friends."""

from fightlog.engine.kit import Term
from fightlog.rulesets.mm2e import conditions as cond
from fightlog.rulesets.mm2e import errata
from fightlog.rulesets.mm2e.fighter import SPACE, Character
from fightlog.rulesets.mm2e.powers.feats import Feat
from fightlog.rulesets.mm2e.powers.items import blinds
from fightlog.rulesets.mm2e.powers.power import Effect
from fightlog.rulesets.mm2e.status import Fog

PARTIAL, TOTAL = 4, 10
"""The highest face of a d20 that misses."""


def _in_a_fog(*actors: Character) -> bool:
    for owner in actors[0].scene.game.fighters.values():
        fog = owner.status.fog
        if fog and owner.role.present and any(_covers(fog, actor) for actor in actors):
            return True
    return False


def _covers(fog: Fog, actor: Character) -> bool:
    return bool(SPACE.within([actor], fog.center, fog.radius)) if fog.center else actor.name in fog.names


def concealment(target: Character, viewer: Character) -> int:
    """The miss chance, apart from the viewer's blindness."""
    invisible = target.known and any(map(blinds, target.working(Effect.CONCEALMENT)))
    if invisible or target.has(cond.CONCEALED) or target.condition(cond.HIDING, viewer) or _in_a_fog(target, viewer):
        chance = TOTAL
    elif target.has(cond.PARTLY_CONCEALED):
        chance = PARTIAL
    else:
        return 0
    return (
        0
        if not target.scene.follows(errata.POWERS_WORK) or target is viewer or (viewer.known and viewer.senses_anyway)
        else chance
    )


def unseen(attacker: Character, target: Character) -> bool:
    return concealment(attacker, target) == TOTAL


def cover(target: Character) -> int:
    """To Defense. Half of it goes to Reflex against an area."""
    return 8 if target.has(cond.IMPROVED_COVER) else 4 if target.has(cond.COVER, cond.ENSNARED) else 0


def in_melee_with_a_friend(shooter: Character, target: Character) -> bool:
    """Only positions tell."""
    if not (shooter.scene.follows(errata.INTO_MELEE) and target.at and target.standing):
        return False
    return any(each is not target and each.standing and SPACE.reaches(each, target) for each in shooter.allies)


def into_melee(shooter: Character, target: Character) -> Term:
    penalty, precise = 8 if target.feat(Feat.ELUSIVE_TARGET) else 4, shooter.feat(Feat.PRECISE_SHOT)
    return Term("into-melee", 0 if precise >= 2 else 4 * precise - penalty)
