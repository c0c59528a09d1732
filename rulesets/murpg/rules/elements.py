"""Attacks of energy or of an element: being immune to them, and feeding on them."""

import re
from collections.abc import Iterator
from functools import lru_cache

from fightlog.engine import kit
from fightlog.engine.kit import Op, Term
from fightlog.rulesets.murpg.events import Absorbed
from fightlog.rulesets.murpg.fighter import ENERGY, Character
from fightlog.rulesets.murpg.powers.entries import Gear, Power
from fightlog.rulesets.murpg.powers.kinds import Option, PowerKind


def is_energy(gear: Gear) -> bool:
    return gear.energy or bool(gear.element)


@lru_cache(maxsize=256)
def _elements(text: str) -> frozenset[str]:
    return frozenset(re.split(r"_(?:and_|or_)+", kit.key(re.sub(r"[,/&]", " and ", text))))


def _of_its_element(target: Character, gear: Gear) -> list[Power]:
    elements = _elements(gear.element or ("energy" if gear.energy else ""))
    return [power for power in target.sheet.repertoire if power.element and elements <= _elements(power.element)]


def immune(target: Character, gear: Gear) -> bool:
    powers = _of_its_element(target, gear)
    return any(power.is_a(PowerKind.IMMUNITY) or power.has(Option.IMMUNITY, Option.ABSORB) for power in powers)


def absorbed(target: Character, gear: Gear, attack: int, excess: int) -> int:
    """The stones of this attack that become the target's energy."""
    if not target.sheet.repertoire:
        return 0
    earlier, space = sum(target.status.absorbed), target.maximum(ENERGY) - target[ENERGY]
    if mastery := next((power for power in _of_its_element(target, gear) if power.has(Option.ABSORB)), None):
        return max(0, min(attack, mastery.rank - earlier, space))
    if is_energy(gear) and (power := target.sheet.power(PowerKind.ENERGY_ABSORPTION)):
        return max(0, min(excess, 2 * power.rank - earlier, 2 * power.rank + space))
    return 0


def lessened(target: Character, gear: Gear, fed: int) -> tuple[Term, ...]:
    """What comes off the excess, before any multiplier."""
    return (Term("immune", 0, Op.TIMES),) if immune(target, gear) else kit.nonzero(Term("absorbed", -fed))


def feed(target: Character, gear: Gear, stones: int) -> Iterator[Absorbed]:
    """A hidden fighter always has the sealed event, or its presence would give the power away."""
    if stones or (is_energy(gear) and target.fighter.role.hidden):
        yield Absorbed(target.name, stones, target[ENERGY] + stones, "absorb")
