"""What techniques add to a hit. Those of Fire are in `fire.py`."""

from collections.abc import Iterator
from fractions import Fraction

from fightlog.engine import d20, kit
from fightlog.engine.kit import Edge, Point, Steps, Term, evolve
from fightlog.rulesets.weirlands.conditions import BLEEDING, DAZED, FATIGUED, Affliction
from fightlog.rulesets.weirlands.fighter import SPACE, Character, Scene
from fightlog.rulesets.weirlands.powers.power import DamageType, Save
from fightlog.rulesets.weirlands.powers.techniques import Technique
from fightlog.rulesets.weirlands.rules import grid
from fightlog.rulesets.weirlands.rules.damage import Damage, Hit, afflict, lasting, saves, worsen


def follow_focus(actor: Character, hit: Hit, damage: Damage, kind: DamageType | None) -> Steps[None]:
    """Bludgeoning Focus and Slashing Focus, which both go by the number of dice."""
    target, sheet, shorter = hit.target, actor.sheet, kit.tally(hit.shortening)
    dice, dealt = len(damage.faces), kit.tally([*damage.terms, *hit.softening])
    if not (target.standing and dice and dealt > 0):
        return
    if kind is DamageType.SLASHING and sheet.knows(Technique.SLASHING_FOCUS) and not shorter:
        yield from worsen(target, BLEEDING, dice, d20.next_turn(target, Edge.END), actor)
    elif kind is DamageType.BLUDGEONING and sheet.knows(Technique.BLUDGEONING_FOCUS):
        until = lasting(actor, dice + shorter)
        if until and not (yield from saves(target, Save.PDUR, [Term("damage-dealt", dealt)], actor)):
            yield from worsen(target, FATIGUED, sheet.readings.fatigue_penalty, until, actor)


def push(actor: Character, target: Character, squares: int) -> Iterator[kit.Event]:
    """Tidal Forces: on the level and straight away, until someone is in the way."""
    start, source = target.at, actor.at
    if not (start and source):
        yield kit.Moved(target.name, "pushed", Fraction(squares), None, "tidal-forces")
        return
    beyond = Point(start.x + (start.x - source.x) * squares, start.y + (start.y - source.y) * squares, start.z)
    end = start
    for step in range(1, squares + 1):
        if not grid.is_free(square := grid.square_on(start, beyond, step), target):
            break
        end = square
    if end != start:
        yield kit.Moved(target.name, "pushed", SPACE.metric(start, end), end, "tidal-forces")


def cling(actor: Character, target: Character, turns: int) -> Iterator[kit.Event]:
    """Clinging Sod: the turns that a daze takes away do not count."""
    if turns > 0 and target.standing:
        until = d20.next_turn(target, Edge.END)
        dazes = [held.until for held in target.conditions if held.name == DAZED and held.until]
        first = max([until.round, *(_first_round_after(target, each) for each in dazes)])
        yield from afflict(target, Affliction.SLOWED, evolve(until, round=first + turns - 1), actor)


def _first_round_after(target: Character, end: kit.Until) -> int:
    """The round of the fighter's first turn that begins once this moment has passed."""
    scene: Scene = target.scene
    places = {place.mark: index for index, place in enumerate(scene.clock.places)}
    own, moment = places.get(target.name, 0), places.get(end.fighter or "", len(places))
    return end.round + (own < moment + (end.edge is Edge.END))
