"""A sensible player: it hits the weakest foe that it can reach as hard as it can, and otherwise closes in."""

from collections.abc import Iterator
from operator import itemgetter
from random import Random

from fightlog.engine import d20, kit
from fightlog.engine.d20 import Slot
from fightlog.rulesets.weirlands.conditions import BRACES, MOUNTED, PRONE, Affliction
from fightlog.rulesets.weirlands.fighter import ECONOMY, SPACE, Character, Scene
from fightlog.rulesets.weirlands.powers.effects import Maintain, due
from fightlog.rulesets.weirlands.powers.rituals import Ritual
from fightlog.rulesets.weirlands.powers.using import FULL_ROUND_BONUS, UsePower, caught, points_to_reach
from fightlog.rulesets.weirlands.rules.actions import READIED, SlotAction
from fightlog.rulesets.weirlands.rules.attack import OPPORTUNITY, Attack
from fightlog.rulesets.weirlands.rules.damage import aptitude, potential
from fightlog.rulesets.weirlands.rules.movement import Mount, Move, Run, Stand
from fightlog.rulesets.weirlands.sheet import LIFE, POWER_POINTS, Power, Rider, Weapon, Where

_FOES_WEIGHED = 4
_GUESSED_DEFENSE = 14
_AREA_FACES = 15
"""Of 20: an area cannot miss, and half of its victims save for half."""
_WORTH_OF_A_DAZE = 6
"""In damage: about what the lost turn would have done."""


def sensible(scene: Scene, prompt: kit.Prompt, random: Random) -> Iterator[kit.Deed]:
    actor = scene[prompt.fighter or ""]
    if prompt.kind is kit.PromptKind.TURN:
        yield from _turn(actor)
    elif prompt.kind is kit.PromptKind.CHOICE:
        yield d20.Resume(actor=actor)
    elif prompt.name == OPPORTUNITY and not actor.status.ritual:
        yield Attack(actor=actor, target=scene[prompt.about or ""])
    elif prompt.name == READIED:
        for foe in _prey(actor):
            yield from _blows(actor, foe, full=False)


def _prey(actor: Character) -> list[Character]:
    """The foes who are standing: the nearest first, and of those the weakest."""
    foes = [foe for foe in actor.foes if foe.standing]
    return sorted(foes, key=lambda foe: (actor.distance_to(foe) or 1, foe[LIFE] if foe.known else kit.limits.NUMBER))


def _turn(actor: Character) -> Iterator[kit.Deed]:
    left, status = ECONOMY.left(actor), actor.status
    fresh = left == ECONOMY.full
    if status.ritual and fresh:
        yield Ritual(actor=actor)
    if left and status.effects and any(actor.scene[name].standing for each in due(actor) for name in each.targets):
        yield Maintain(actor=actor)
    if Slot.STANDARD in left and (foes := _prey(actor)):
        for foe in foes[:_FOES_WEIGHED]:
            yield from _blows(actor, foe, full=fresh)
        if not SPACE.reaches(actor, foes[0]):
            yield from _close_in(actor, foes[0], fresh=fresh)
    if Slot.MOVE in left and actor.has(PRONE):
        yield Stand(actor=actor)


def _close_in(actor: Character, foe: Character, *, fresh: bool) -> Iterator[kit.Deed]:
    """Nothing reaches. Go on until something does, and brace when the foe is about to arrive."""
    gap, speed, mount = actor.distance_to(foe) - 1, actor.speed(actor.medium), actor.sheet.mount
    reach = max(weapon.reach for weapon in actor.weapons(Where.HAND, Where.BELT))
    if fresh and gap - reach >= 2 * speed:
        if mount and not actor.has(MOUNTED) and gap > 4 * speed and mount.speed.through(actor.medium) > speed:
            yield Mount(actor=actor)
        yield Run(actor=actor, target=foe, distance=min(4 * speed, gap - reach + 1, 1000))
    if not ECONOMY.affords(actor, Slot.MOVE, Slot.STANDARD) and gap <= speed and not actor.has(*BRACES):
        yield from (UsePower(actor=actor, with_=each.name) for each in actor.sheet.powers if each.rider is Rider.BRACE)
    yield Move(actor=actor, target=foe, distance=max(1, min(speed, gap - reach + 1)))


def _blows(actor: Character, foe: Character, *, full: bool) -> Iterator[SlotAction]:
    """The attacks that reach this foe, best first. A power gets all the dice that the fighter can pay for."""
    distance, sheet = actor.distance_to(foe), actor.sheet
    rated: list[tuple[float, Weapon | Power, int]] = [
        (_expected(actor, foe, weapon, 0), weapon, 0)
        for weapon in actor.weapons(Where.HAND, Where.BELT)
        if distance <= weapon.reach
    ]
    limit = kit.tally(sheet.limit)
    for power in sheet.powers:
        price = power.cost + points_to_reach(power, distance)
        most = min(limit + FULL_ROUND_BONUS * (full and power.action is Slot.STANDARD), actor[POWER_POINTS])
        if price <= most and power.is_harmful and not power.ritual and (victims := _victims(actor, foe, power)):
            extra = most - price if power.damage and power.damage.dice else 0
            rated.append((victims * _expected(actor, foe, power, extra), power, price + extra))
    for worth, means, points in sorted(rated, key=itemgetter(0), reverse=True):
        if worth <= 0:
            return
        if isinstance(means, Weapon):
            yield Attack(actor=actor, target=foe, with_=means.name)
        else:
            yield UsePower(actor=actor, targets=(foe,), with_=means.name, points=points, full=points > limit)


def _victims(actor: Character, foe: Character, power: Power) -> int:
    """How many it would catch, or none if one of them is a friend."""
    if power.area is None:
        return 1
    victims, side = caught(actor, power, [foe]), actor.side
    return 0 if any(victim.side == side for victim in victims) else len(victims)


def _expected(actor: Character, foe: Character, means: Weapon | Power, extra_dice: int) -> float:
    """The damage to expect, roughly."""
    worth = 0.0
    if damage := means.damage:
        for at, each in enumerate(damage.dice):
            worth += each.sign * (each.count + (0 if at else extra_dice)) * (each.sides + 1) / 2
        worth += damage.plus + potential(actor, magical=means.magical).value
    if isinstance(means, Power) and means.condition is Affliction.DAZED and foe.can_act:
        worth += _WORTH_OF_A_DAZE
    bar = kit.tally(foe.sheet.defense(means.defense, actor.scene.options)) if foe.known else _GUESSED_DEFENSE
    faces = min(20, max(0, 21 + aptitude(actor, magical=means.magical).value - bar))
    return worth * (_AREA_FACES if isinstance(means, Power) and means.area is not None else faces) / 20
