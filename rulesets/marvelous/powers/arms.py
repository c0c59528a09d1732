"""What an attack is made of, and what it does for someone of a given Strength."""

from fractions import Fraction

from fightlog.engine import kit
from fightlog.engine.kit import Op, Term
from fightlog.rulesets.marvelous.powers import kinds
from fightlog.rulesets.marvelous.powers.elements import AILMENTS, Element
from fightlog.rulesets.marvelous.powers.gear import Power, Weapon
from fightlog.rulesets.marvelous.powers.kinds import ENERGETIC, Kind


@kit.frozen
class Nature:
    """As much of an attack as a defense looks at. Harm from an effect has no kind."""

    kind: Kind | None
    elements: frozenset[Element] = frozenset()
    piercing: bool = False

    @classmethod
    def of(cls, kind: Kind, gear: Weapon | Power | None = None) -> "Nature":
        own = gear.elements if gear else frozenset()
        if not (own & AILMENTS or kind is Kind.HEALTH_DRAIN):
            own |= {Element.ENERGY if kind in ENERGETIC else Element.PHYSICAL}
        return cls(kind, own, bool(gear and gear.piercing))


@kit.frozen
class Arm:
    """One way to attack. With no gear it is unarmed."""

    kind: Kind
    gear: Weapon | Power | None
    close: bool
    nature: Nature
    damage: tuple[Term, ...]
    """The damage rank, before any doubling."""
    potency: int
    """The damage rank; or, if it forces a check, the challenge of that check."""
    farthest: Fraction | None
    """How many areas it carries, if there is a limit."""

    @classmethod
    def of(cls, kind: Kind, gear: Weapon | Power | None, strength: int) -> "Arm":
        damage = _damage(kind, gear, strength)
        potency = int(gear.rank) if isinstance(gear, Power) and gear.forces else kit.tally(damage)
        limits = [throwing_range(strength)] if kind in kinds.THROWN else []
        if gear and gear.range is not None:
            limits.append(gear.range)
        elif kind is Kind.MIND_CONTROL:
            limits.append(Fraction(1))
        return cls(kind, gear, kind in kinds.CLOSE, Nature.of(kind, gear), damage, potency, min(limits, default=None))


def throwing_range(strength: int) -> Fraction:
    return max(Fraction(1, 2), Fraction(strength - 2))


def _damage(kind: Kind, gear: Weapon | Power | None, strength: int) -> tuple[Term, ...]:
    if gear and gear.damage is not None:
        return (Term("damage-rank", int(gear.damage)),)
    if isinstance(gear, Power):
        return (Term("power-rank", int(gear.rank)), *kit.nonzero(Term("bolt", -(kind is Kind.TELEKINESIS))))
    muscle = Term("strength", strength)
    if gear is None or kind is not Kind.BLUNT:
        return (muscle,)
    if gear.durability is None or gear.durability > strength:
        return (muscle, Term("blunt-weapon", 1))
    return (muscle, Term("blunt-weapon", 1), Term("durability", strength, Op.AT_MOST))
