"""Powers and weapons."""

from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from typing import Annotated, Any, Self

from fightlog.engine import kit
from fightlog.engine.kit import evolve, frozen
from fightlog.rulesets.mm2e.powers.listings import Listed, items, keys, pairs

Rank = Annotated[int, kit.Between(0, 100)]
Bonus = Annotated[int, kit.Between(-20, 100)]
Feet = Annotated[int, kit.Between(0, 10_000_000)]


class Effect(StrEnum):
    DAMAGE = "damage"
    STUN = "stun"
    NAUSEATE = "nauseate"
    DAZZLE = "dazzle"
    DRAIN = "drain"
    MOVE_OBJECT = "move-object"
    SUPER_STRENGTH = "super-strength"
    ELONGATION = "elongation"
    ADDITIONAL_LIMBS = "additional-limbs"
    INSUBSTANTIAL = "insubstantial"
    TELEPORT = "teleport"
    OTHER = "other"


class Range(StrEnum):
    MELEE = "melee"
    TOUCH = "melee"
    RANGED = "ranged"
    THROWN = "thrown"
    PERCEPTION = "perception"


class Trait(StrEnum):
    """What Drain can lower."""

    STRENGTH = "strength"
    STR = "strength"
    DEXTERITY = "dexterity"
    DEX = "dexterity"
    CONSTITUTION = "constitution"
    CON = "constitution"
    ATTACK = "attack"
    DEFENSE = "defense"
    TOUGHNESS = "toughness"
    FORTITUDE = "fortitude"
    REFLEX = "reflex"
    WILL = "will"


ABILITIES = (Trait.STRENGTH, Trait.DEXTERITY, Trait.CONSTITUTION)


class Sense(StrEnum):
    SIGHT = "sight"
    VISUAL = "sight"
    HEARING = "hearing"
    AUDITORY = "hearing"


SAVES = {
    Effect.DAMAGE: Trait.TOUGHNESS,
    Effect.STUN: Trait.FORTITUDE,
    Effect.NAUSEATE: Trait.FORTITUDE,
    Effect.DAZZLE: Trait.REFLEX,
    Effect.DRAIN: Trait.FORTITUDE,
}
ATTACKS = tuple(SAVES)

_AT_RANGE = (Effect.DAZZLE, Effect.MOVE_OBJECT)

NAMED: Mapping[str, tuple[Effect, Range]] = {
    **{kit.key(each): (each, Range.RANGED if each in _AT_RANGE else Range.MELEE) for each in Effect},
    "blast": (Effect.DAMAGE, Range.RANGED),
    "strike": (Effect.DAMAGE, Range.MELEE),
    "unarmed": (Effect.DAMAGE, Range.MELEE),
    "telekinesis": (Effect.MOVE_OBJECT, Range.RANGED),
}
"""The powers whose name says what they do."""

_OTHER_POWERS = keys(
    "burrowing, comprehend, concealment, density, flight, force field, growth, healing, immovable, immunity,"
    "invisibility, leaping, morph, protection, quickness, regeneration, shield, shrinking, speed, super-movement,"
    "super-senses, super-speed, swimming, telepathy"
)


@frozen(kw_only=True)
class Power:
    name: str
    effect: Effect
    rank: Rank
    range: Range = Range.MELEE
    attack: Bonus | None = None
    """The whole attack bonus with it, where that is not the sheet's."""
    increment: Annotated[int, kit.Between(1, 10_000_000)] | None = None
    mighty: bool = False
    penetrating: Rank = 0
    lethal: bool = False
    weapon: bool = False
    """It is held in the hand, and can be dropped."""
    mental: bool = False
    trait: Trait = Trait.STRENGTH
    sense: Sense = Sense.SIGHT

    @property
    def melee(self) -> bool:
        return self.range is Range.MELEE

    @property
    def needs_hands(self) -> bool:
        return self.weapon or self.range in (Range.MELEE, Range.THROWN)

    @property
    def unarmed(self) -> bool:
        return kit.fold(self.name) == "unarmed"

    def __str__(self) -> str:
        return self.name


UNARMED = Power(name="unarmed", effect=Effect.DAMAGE, rank=0, mighty=True)
IMPROVISED = Power(name="improvised", effect=Effect.DAMAGE, rank=0, mighty=True, range=Range.THROWN, increment=10)


def by_key(powers: Iterable[Power]) -> Mapping[str, Power]:
    """Of two with one name, the first counts."""
    named: dict[str, Power] = {}
    for power in powers:
        named.setdefault(kit.key(power.name), power)
    return named


def _read_power(form: Mapping[str, Any]) -> Power:
    """What the name implies fills in for whatever is not said."""
    given = {kit.key(name): value for name, value in form.items()}
    if len(given) < len(form):
        raise kit.BadInput("a power has one of its keys twice")
    name = kit.read(str, given.get("name", given.get("effect")) or "")
    if not name:
        raise kit.BadInput("a power needs a name")
    if "damage" in given and not {"effect", "rank"} & set(given):
        given["effect"], given["rank"] = Effect.DAMAGE.value, given.pop("damage")
    kind = kit.key(kit.read(str, given.pop("effect", None) or name))
    if kind not in NAMED and kind not in _OTHER_POWERS:
        advice = kit.suggest(kind, NAMED)
        raise kit.BadInput(f"give {name:.80} a known effect, as in {{effect: damage, rank: 8}}{advice}")
    effect, reach = NAMED.get(kind, (Effect.OTHER, Range.MELEE))
    if (by_name := NAMED.get(kit.key(name))) and by_name[0] is effect:
        reach = by_name[1]
    implied: dict[str, Any] = {"name": name, "effect": effect, "range": reach}
    if kit.fold(name) == UNARMED.name:
        implied |= {"rank": 0, "mighty": True}
    if kit.fold(str(given.get("penetrating"))) in ("true", "yes"):
        given["penetrating"] = 100
    power = kit.read_form(Power, implied | given)
    return evolve(power, mental=True) if power.range is Range.PERCEPTION and "mental" not in given else power


def _form(each: Listed) -> Mapping[str, Any]:
    if each.detail:
        raise kit.BadInput(
            f"write the details of {each.name:.80} as keys, as in {{name: Blast, rank: 8, lethal: true}}"
        )
    if isinstance(each.value, Mapping):
        return {"name": each.name, **kit.as_mapping(each.value)}
    return {"name": each.name, "rank": 1 if each.value is None else each.value}


def _forms(value: Any) -> Iterator[Mapping[str, Any]]:
    for item in items(value):
        if isinstance(item, Mapping) and {"name", "effect"} & set(map(kit.key, kit.as_mapping(item))):
            yield item
        else:
            yield from map(_form, pairs(item))


@frozen
class Powers:
    """Written as "Blast 8", {Blast: 8}, {Blast: {rank: 8, lethal: true}} or {name: Blast, rank: 8}, or a list."""

    each: tuple[Power, ...] = ()

    @classmethod
    def parse(cls, value: Any) -> Self:
        powers = tuple(map(_read_power, _forms(value)))
        if len({kit.fold(power.name) for power in powers}) < len(powers):
            raise kit.BadInput("two powers have the same name")
        return cls(powers)

    def plain(self) -> tuple[Power, ...]:
        return self.each
