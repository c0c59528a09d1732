"""For the policy: when a power that does no plain damage is worth using."""

from collections.abc import Iterator, Mapping
from random import Random

from fightlog.engine.kit import Deed, Refused
from fightlog.rulesets.champions.conditions import BLINDED, CONTROLLED, DESOLID, DYING, ENTANGLED, PRONE
from fightlog.rulesets.champions.fighter import REACH, Character
from fightlog.rulesets.champions.powers.kinds import Kind
from fightlog.rulesets.champions.powers.power import Power
from fightlog.rulesets.champions.powers.traits import Follows
from fightlog.rulesets.champions.rules import areas
from fightlog.rulesets.champions.rules.costs import check_usable, end_at_hand, end_cost, most_dice
from fightlog.rulesets.champions.rules.feats import Acrobatics, FindWeakness, Paramedics, Perceive, has_tried
from fightlog.rulesets.champions.rules.grappling import Escape
from fightlog.rulesets.champions.rules.movement import Move, full_move, inches, ways
from fightlog.rulesets.champions.rules.power_attacks import Aid, Attack, max_range
from fightlog.rulesets.champions.rules.senses import sees
from fightlog.rulesets.champions.rules.switching import Activate, PickUp
from fightlog.rulesets.champions.sheet import BODY, STUN
from fightlog.rulesets.champions.status import FULL_PHASE

_LEAVES = {Kind.ENTANGLE: ENTANGLED, Kind.FLASH: BLINDED, Kind.MIND_CONTROL: CONTROLLED}
_HINDERS = (*_LEAVES, Kind.DRAIN, Kind.TRANSFER)
_WORTH_KEEPING_UP = (Kind.FORCE_FIELD, Kind.ARMOR, Kind.INVISIBILITY, Kind.BOOST, Kind.MISSILE_DEFLECTION)
_PHASES_OF_END = 3
"""A power is turned on only with END to keep it up this long."""
_EAGERNESS = 0.4
"""How often a hindrance is chosen over damage. It never ends a fight by itself."""


def can_use(actor: Character, power: Power, foe: Character, distance: int) -> bool:
    """Whether an attack is at hand, can reach, and spares the user's friends."""
    try:
        check_usable(actor, power, most_dice(actor, power), max(power.autofire, 1))
    except Refused:
        return False
    if power.follows and not (power.follows is Follows.BLOCK and foe.name in actor.gear.openings):
        return False
    if (power.row.mental and not sees(actor, foe)) or (power.extra_time and actor.status.half_phases < FULL_PHASE):
        return False
    if (most := max_range(actor, power)) is not None and distance > most:
        return False
    return not (power.area and any(each.side == actor.side for each in areas.caught(power, actor, [foe])))


def wishes(actor: Character, foes: Mapping[Character, int], random: Random) -> Iterator[Deed]:
    """`foes` are those who stand, and how far off, the nearest first."""
    if actor.has(ENTANGLED):
        blasts = [power for power in actor.sheet.by_kind.get(Kind.BLAST, ()) if power.base_points() > actor.strength()]
        yield from (Escape(actor=actor, with_=power.name) for power in blasts)
        yield Escape(actor=actor)
    nearest = next(iter(foes), None)
    if nearest and actor.status.half_phases == FULL_PHASE and not sees(actor, nearest):
        yield Perceive(actor=actor, target=nearest)
    if nearest and actor.sheet.all_powers:
        yield from _prepare(actor, nearest)
        yield from _help(actor)
        yield from _hinder(actor, foes, random)
        yield from _travel(actor, nearest, foes[nearest] - REACH)


def _prepare(actor: Character, foe: Character) -> Iterator[Deed]:
    sheet = actor.sheet
    for power in [each for kind in _WORTH_KEEPING_UP for each in sheet.by_kind.get(kind, ()) if not actor.is_on(each)]:
        frame = sheet.named(power.slot)
        crowds_out = frame and frame.kind is Kind.MULTIPOWER and 2 * power.base_points() > frame.amount
        if not crowds_out and end_at_hand(actor, power) >= _PHASES_OF_END * end_cost(sheet, power).value:
            yield Activate(actor=actor, with_=power.name)
    if actor.gear.dropped:
        yield PickUp(actor=actor)
    if Kind.ACROBATICS in sheet.by_kind and not (has_tried(actor, Acrobatics.NAME) or actor.pinned or actor.was(PRONE)):
        yield Acrobatics(actor=actor)
    if (
        Kind.FIND_WEAKNESS in sheet.by_kind
        and actor.status.half_phases == FULL_PHASE
        and foe.name not in actor.gear.weaknesses
    ):
        yield FindWeakness(actor=actor, target=foe)


def _help(actor: Character) -> Iterator[Deed]:
    powers, medic = Aid.choices(actor), Kind.PARAMEDICS in actor.sheet.by_kind
    if not (powers or medic):
        return
    for friend in [each for each in actor.scene.actors if each.side == actor.side and each.known]:
        for power in powers:
            pool = power.stat or STUN
            hurt = pool in (STUN, BODY) and 2 * friend[pool] < friend.maximum(pool)
            needed = (
                hurt if power.kind is Kind.HEALING or pool in friend.fighter.pools else pool not in friend.gear.adjusted
            )
            if needed and pool not in friend.gear.best_healing:
                yield Aid(actor=actor, targets=(friend,), with_=power.name)
        if medic and friend.has(DYING) and friend is not actor:
            yield Paramedics(actor=actor, target=friend)


def _hinder(actor: Character, foes: Mapping[Character, int], random: Random) -> Iterator[Deed]:
    for power in [power for power in actor.sheet.attacks if power.kind in _HINDERS and not power.linked]:
        if end_cost(actor.sheet, power).value <= end_at_hand(actor, power) and random.random() < _EAGERNESS:
            for foe, distance in foes.items():
                fresh = not foe.has(DESOLID, _LEAVES.get(power.kind, DESOLID))
                if fresh and can_use(actor, power, foe, distance):
                    yield Attack(actor=actor, targets=(foe,), with_=power.name)


def _travel(actor: Character, foe: Character, gap: int) -> Iterator[Deed]:
    """One who has to close in does so by the fastest way there is."""
    if 2 * gap > full_move(actor) + 1 and not any(
        power.ranged and power.kind not in _HINDERS for power in actor.sheet.attacks
    ):
        for way in sorted(ways(actor), key=lambda way: -inches(actor, way)):
            if inches(actor, way) > full_move(actor):
                yield Move(actor=actor, target=foe, with_=way.name)
