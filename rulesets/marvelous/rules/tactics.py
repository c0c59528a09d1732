"""For the sensible player: when a power that deals no damage is worth using."""

from collections.abc import Iterator

from fightlog.engine import kit
from fightlog.rulesets.marvelous import conditions as c
from fightlog.rulesets.marvelous.fighter import SPACE, Character
from fightlog.rulesets.marvelous.powers.arms import Arm
from fightlog.rulesets.marvelous.powers.gear import Power, Weapon, rank_of
from fightlog.rulesets.marvelous.powers.kinds import HARMLESS, UNERRING, Kind
from fightlog.rulesets.marvelous.powers.ranks import Ability
from fightlog.rulesets.marvelous.rules import feats, mind
from fightlog.rulesets.marvelous.rules.grappling import Escape
from fightlog.rulesets.marvelous.rules.homebrew import Use
from fightlog.rulesets.marvelous.rules.protection import immunity, passes_through
from fightlog.rulesets.marvelous.rules.special_attacks import NULLIFIED
from fightlog.rulesets.marvelous.rules.strikes import BURST, Attack

HINDRANCE = 4
"""The damage that it is as good as to tangle an equal, or to blind or nullify anyone."""


def allegiance(actor: Character) -> str:
    return (mind.controller(actor) or actor).side


def friends(me: Character) -> list[Character]:
    side = allegiance(me)
    return [other for other in me.scene.actors if other is not me and allegiance(other) == side]


def quarries(me: Character) -> list[Character]:
    """The foes who are up. Those who are controlled come only when no other is left."""
    side = allegiance(me)
    up = [other for other in me.scene.actors if other is not me and other.side != side and other.awake]
    return [foe for foe in up if allegiance(foe) != side] or ([] if me.has(c.CONTROLLED) else up)


def bite(me: Character, arm: Arm, foe: Character) -> int:
    """The damage rank that a hit is as good as."""
    if immunity(foe, arm.nature, arm.potency) if foe.known else passes_through(foe, arm.nature):
        return 0
    if arm.gear and arm.gear.area and foe.at and SPACE.within(friends(me), foe.at, arm.gear.area / 2):
        return 0
    if arm.kind not in HARMLESS:
        return arm.potency
    if arm.kind is Kind.ENSNARING:
        strength = (foe if foe.known else me).rank(Ability.STRENGTH)
        return 0 if foe.has(c.FULL_HOLD) else max(0, arm.potency - strength + HINDRANCE)
    return arm.potency if arm.kind is Kind.PARALYZING else HINDRANCE * (not foe.has(c.BLIND))


def targets_for(me: Character, gear: Weapon | Power, foe: Character) -> tuple[Character, ...]:
    spreads = gear.burst or (gear.area and foe.at is None)
    near = [each for each in quarries(me) if each is not foe and SPACE.reaches(foe, each)] if spreads else []
    return (foe, *near[: BURST - 1])


def _worth_of(me: Character, gear: Weapon | Power, foe: Character) -> int:
    """As the damage of twenty tries. To put a foe out is as good as all of that foe's Health."""
    model = foe if foe.known else me
    if gear.kind is Kind.NULLIFYING:
        prize, guard = HINDRANCE * len(model.sheet.powers.items), model.rank(Ability.ENDURANCE)
        prize *= not foe.has(NULLIFIED)
    else:
        prize, guard = max(1, model["health"]), mind.willpower(model, psionic=gear.kind is Kind.PSIONIC).value
    if gear.kind is Kind.MIND_CONTROL:
        prize *= 0 if foe.has(c.CONTROLLED) or me.has(c.CONTROLLED) else 1 + (len(quarries(me)) > 1)
    return prize * max(0, min(20, rank_of(gear) + feats.GREEN_MARGIN - guard - 1))


def unerring(me: Character, foe: Character, to_beat: int) -> Iterator[kit.Deed]:
    """Attacks that need no roll, best first, as far as they are worth more than the best that does."""
    worths = {gear.name: _worth_of(me, gear, foe) for gear in me.sheet.arsenal if gear.kind in UNERRING}
    for name in sorted(worths, key=lambda name: -worths[name]):
        if worths[name] > to_beat:
            yield Attack(actor=me, targets=(foe,), with_=name)


def switches(me: Character, *, done: bool) -> Iterator[kit.Deed]:
    """Phasing goes on once the turn's actions are `done`, or to slip a hold, and off for a blow."""
    best = me.sheet.best
    for kind, state in ((Kind.INVISIBILITY, c.INVISIBLE), (Kind.GROWTH, c.GROWN)):
        if kind in best and not me.has(state):
            yield Use(actor=me, with_=best[kind].name)
    if Kind.PHASING in best and me.has(c.PHASED) != (done or Kind.PSIONIC in best or me.has(c.FULL_HOLD)):
        yield Use(actor=me, with_=best[Kind.PHASING].name)


def rescues(me: Character, friend: Character) -> Iterator[kit.Deed]:
    if not (friend.known and friend.awake):
        return
    if (power := me.sheet.best.get(Kind.HEALING)) and 2 * friend["health"] < friend.maximum("health"):
        yield Use(actor=me, targets=(friend,), with_=power.name)
    if friend.has(c.ENSNARED) and friend.has(c.FULL_HOLD) and me.sheet.strength > friend.sheet.strength:
        yield Escape(actor=me, targets=(friend,))
