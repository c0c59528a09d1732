"""What stands between a target and an attack: armor, fields, a block, and defenses against an element."""

from fightlog.engine import kit
from fightlog.engine.kit import Term
from fightlog.rulesets.marvelous import conditions as c
from fightlog.rulesets.marvelous import errata
from fightlog.rulesets.marvelous.events import FieldLoaded
from fightlog.rulesets.marvelous.fighter import Character
from fightlog.rulesets.marvelous.powers.arms import Nature
from fightlog.rulesets.marvelous.powers.elements import AILMENTS, Element
from fightlog.rulesets.marvelous.powers.kinds import BLOCKABLE, Kind
from fightlog.rulesets.marvelous.powers.ranks import Ability, Rank

PIERCING = 2
ARMOR_AGAINST_ENERGY, FIELD_AGAINST_MATTER = 2, 1
MOST_REFLECTED = int(Rank.UNEARTHLY)
_RESISTANCES = (Kind.RESISTANCE, Kind.HEAT_RESISTANCE, Kind.COLD_RESISTANCE)


def guard(target: Character, elements: frozenset[Element], *kinds: Kind) -> int | None:
    """The best rank among the target's powers of these kinds that serve against any of the elements."""
    if not (powers := target.sheet.guards) or not target.scene.follows(errata.RESISTANCES_COUNT):
        return None
    return max([int(each.rank) for each in powers if each.kind in kinds and each.elements & elements], default=None)


def resistance(target: Character, nature: Nature) -> int:
    return guard(target, nature.elements - AILMENTS, *_RESISTANCES) or 0


def passes_through(target: Character, nature: Nature) -> bool:
    """Phasing is no help against magic."""
    return target.has(c.PHASED) and Element.MAGIC not in nature.elements


def immunity(target: Character, nature: Nature, undoubled: int) -> str | None:
    """Why the attack can do nothing at all, if that is so."""
    if passes_through(target, nature):
        return "out-of-phase"
    if not target.sheet.guards:
        return None
    if guard(target, nature.elements, Kind.INVULNERABILITY) is not None:
        return "invulnerable"
    return "too-weak" if (rank := resistance(target, nature)) and undoubled < rank else None


def field_rank(actor: Character) -> int:
    return actor.sheet.field if actor.sheet.field and not actor.has(c.FIELD_DOWN) else 0


def strain_field(target: Character, armor: Term, damage: int, by: Character | None) -> kit.Steps[None]:
    """With the option, a field stops no more than its rank in a round, and more than that brings it down."""
    if target.scene.options.field_overload and field_rank(target) and damage > 0:
        if damage > armor.value:
            yield kit.gains(target, c.FIELD_DOWN, rule="field-overload")
        elif armor.code == "force-field":
            yield FieldLoaded(target.name, by and by.name, target.status.field_load + damage)


def protection(target: Character, nature: Nature, *, armored: bool = True, fresh: bool = False) -> Term:
    """The best of them all, since they do not add up. Body Armor counts only if `armored`.

    A `fresh` field has its whole rank, whatever it has stopped this round.
    """
    sheet, by_type = target.sheet, target.scene.options.armor_by_type
    armor, block = sheet.armor, target.condition(c.BLOCKING)
    field = field_rank(target) - (0 if fresh else target.status.field_load)
    if by_type and Element.ENERGY in nature.elements:
        armor -= ARMOR_AGAINST_ENERGY
    elif by_type:
        field -= FIELD_AGAINST_MATTER
    choices = [Term("body-armor", max(0, armor - PIERCING * nature.piercing) * armored)]
    if field > 0:
        choices.append(Term("force-field", field))
    if block and nature.kind in BLOCKABLE:
        choices.append(Term("blocked", block.value))
    if sheet.guards:
        choices += [
            Term("resistance", resistance(target, nature)),
            Term("absorption", guard(target, nature.elements, Kind.ABSORPTION) or 0),
            Term("reflection", MOST_REFLECTED * reflects(target, nature)),
        ]
    return max(choices, key=lambda term: term.value)


def reflects(target: Character, nature: Nature) -> bool:
    return guard(target, nature.elements, Kind.REFLECTION) is not None


def hardiness(target: Character, nature: Nature) -> Ability | Term:
    """Endurance, or for a check that a poison or a disease forces, a resistance to it."""
    rank = guard(target, nature.elements & AILMENTS, Kind.RESISTANCE)
    return Ability.ENDURANCE if rank is None else Term("resistance", max(rank, target.rank(Ability.ENDURANCE) + 1))
