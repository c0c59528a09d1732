"""When a sensible player uses a power for something other than damage. It goes by one seat's view."""

from collections.abc import Iterator
from random import Random

from fightlog.engine import kit
from fightlog.rulesets.murpg.conditions import CONTROLLED, GRAPPLED, SNARED
from fightlog.rulesets.murpg.fighter import HEALTH, Character
from fightlog.rulesets.murpg.powers.entries import BARE_HANDS, Power
from fightlog.rulesets.murpg.powers.kinds import Option, PowerKind
from fightlog.rulesets.murpg.rules import gear as arms
from fightlog.rulesets.murpg.rules.allowance import room
from fightlog.rulesets.murpg.rules.combining import Combine
from fightlog.rulesets.murpg.rules.control import GUESSED_STONES, Compel, Control
from fightlog.rulesets.murpg.rules.guarding import Guard, raises_a_barrier
from fightlog.rulesets.murpg.rules.movement import is_close
from fightlog.rulesets.murpg.rules.prescience import Foresee
from fightlog.rulesets.murpg.rules.snares import Snare, Tear
from fightlog.rulesets.murpg.rules.stones import evasion
from fightlog.rulesets.murpg.rules.travel import Fly, Phase, Teleport, Vanish
from fightlog.rulesets.murpg.status import Kind, Plan

KEENNESS = 0.5
GUESSED_DEFENSE = 3


def _threatens(foe: Character, actor: Character) -> bool:
    return any(plan.kind is Kind.UNKNOWN or actor.name in plan.targets for plan in foe.status.plans)


def in_danger(actor: Character) -> bool:
    return any(not foe.status.announced or _threatens(foe, actor) for foe in actor.standing_foes)


def out_of_touch(actor: Character, plan: Plan, foe: Character) -> bool:
    """Whether the foe has announced something that this attack cannot get past."""
    theirs, gear = foe.status.plans, arms.gear_of(actor, plan) or BARE_HANDS
    kinds, own = {each.kind for each in theirs}, {each.kind for each in actor.status.plans}
    if Kind.PHASE in kinds:
        return not (gear.is_a(PowerKind.TELEPATHY) or gear.has(Option.MAGIC))
    return Kind.FLY in kinds and not (plan.ranged or Kind.FLY in own or any(map(is_close, theirs)))


def opening(actor: Character, random: Random) -> Iterator[kit.Deed]:
    """For the first action of a panel: get loose, take cover, or take a foe out of the fight."""
    if actor.has(GRAPPLED, SNARED):
        yield Teleport(actor=actor)
        yield Phase(actor=actor)
    if actor.has(SNARED) and (stones := room(actor, arms.lifting_cap(actor.sheet))):
        yield Tear(actor=actor, stones=stones)
    for power in [each for each in actor.sheet.repertoire if each.kind]:
        stones = room(actor, arms.power_cap(actor.sheet, power))
        if stones and random.random() < KEENNESS:
            yield from _disable(actor, power, stones)
            yield from _take_cover(actor, power, stones) if in_danger(actor) else ()


def _disable(actor: Character, power: Power, stones: int) -> Iterator[kit.Deed]:
    foes = [foe for foe in actor.standing_foes if not foe.has(SNARED)]
    for foe in sorted(foes, key=lambda foe: -foe[HEALTH] if foe.known else 0):
        sheet = foe.fighter.sheet
        mind = sheet.intelligence + sheet.mental_defense if sheet else GUESSED_DEFENSE
        if power.is_a(PowerKind.TELEPATHY) and len(foes) > 1 and stones > mind:
            yield Control(actor=actor, target=foe, stones=min(stones, mind + 1), with_=power.name)
        if power in Snare.powers(actor) and stones > (sheet.reflexive_dodge if sheet else GUESSED_DEFENSE):
            yield Snare(actor=actor, target=foe, stones=stones, with_=power.name)


def _take_cover(actor: Character, power: Power, stones: int) -> Iterator[kit.Deed]:
    """It leaves half the energy for an attack."""
    if raises_a_barrier(power):
        stones = max(1, min(stones, actor.unspent // 2))
        friends = [each for each in actor.scene.actors if each.side == actor.side and each.standing]
        yield Guard(actor=actor, targets=tuple(e for e in friends if e is not actor), stones=stones, with_=power.name)
        yield Guard(actor=actor, stones=stones, with_=power.name)
    elif actor.unspent > 1 and power.is_a(PowerKind.FLIGHT) and actor.sheet.default_shot:
        yield Fly(actor=actor, with_=power.name)
    elif actor.unspent > 1 and power.is_a(PowerKind.INVISIBILITY):
        yield Vanish(actor=actor, with_=power.name)


def follow_up(actor: Character) -> Iterator[kit.Deed]:
    """For the second action: one large attack gets through more than two small ones."""
    return Combine.candidates(actor.scene, actor)


def foresight(actor: Character) -> Iterator[kit.Deed]:
    """Give up stones of attack only if that turns the hardest blow aside."""
    blows = [plan.stones for foe in actor.standing_foes for plan in foe.exposed if actor.name in plan.targets]
    needed = max(blows, default=0) - kit.tally([*evasion(actor), *actor.sheet.protection])
    if needed > 0:
        yield Foresee(actor=actor, stones=needed)


def dictation(telepath: Character) -> Iterator[kit.Deed]:
    """Turn the controlled fighter on its friends. If it is hidden, its place in the order is not known either."""
    if all(each.known for each in telepath.victims(CONTROLLED)):
        yield from sorted(Compel.attacks(telepath), key=lambda deed: -deed.stones)
    else:
        others = [foe for foe in telepath.standing_foes if not foe.has(CONTROLLED)]
        yield from (Compel(actor=telepath, target=foe, stones=GUESSED_STONES) for foe in others)
