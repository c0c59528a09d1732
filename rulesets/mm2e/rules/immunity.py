"""What never reaches a save: Immunity, Insubstantial and Mind Shield."""

from fightlog.engine import kit
from fightlog.engine.kit import Term, evolve
from fightlog.rulesets.mm2e import errata
from fightlog.rulesets.mm2e.fighter import Character
from fightlog.rulesets.mm2e.powers.feats import Feat
from fightlog.rulesets.mm2e.powers.power import Effect, Power, Trait
from fightlog.rulesets.mm2e.rules.damage import Blow

_ALSO = {
    "life_support": ("poison", "disease", "gas", "suffocation"),
    "entrapment": ("snare",),
    "paralysis": ("paralyze",),
    "critical": ("critical_hits",),
    "criticals": ("critical_hits",),
    "crits": ("critical_hits",),
    "emotion": ("fear",),
    "electrical": ("electricity",),
}
_ENVIRONMENTS = ("cold", "heat", "radiation")
_PADDING = {"all", "effect", "effects", "save", "saves", "attacks", "descriptor", "descriptors"}


def covers(written: str, marks: set[str]) -> bool:
    """Each word must fit, as in "nonlethal physical damage", unless the whole phrase does."""
    words = [word for word in kit.key(written).split("_") if word not in _PADDING]
    whole = "_".join(words)
    return bool(words) and (marks.issuperset(words) or not marks.isdisjoint((whole, *_ALSO.get(whole, ()))))


def marks_of(power: Power) -> set[str]:
    """All that an Immunity or a Nullify may name to take in this power."""
    return {*map(kit.key, (power.effect, power.name, *power.descriptors)), *(["mental"] if power.mental else ())}


def immune(target: Character, *marks: str, limited: bool = False) -> bool:
    if "fear" in marks and target.feat(Feat.FEARLESS):
        return True
    shields = (power for power in target.working(Effect.IMMUNITY) if power.limited is limited)
    return any(covers(each, set(marks)) for power in shields for each in _paid_for(power))


def _paid_for(immunity: Power) -> list[str]:
    """Without 5 ranks to spare for it, "cold" is the environment and stops no attack."""
    spare = immunity.rank - (len(immunity.against) - 1)
    return [each for each in immunity.against if spare >= 5 or kit.key(each) not in _ENVIRONMENTS]


def _share_that_touches(target: Character, blow: Blow) -> int:
    """In halves."""
    power, ranks = blow.power, target.insubstantial
    if ranks >= 4:
        passes = not (power.mental or power.effect is Effect.DAZZLE)
    else:
        passes = (ranks >= 2 and power.effect is Effect.DAMAGE and power.physical) or (
            ranks >= 1 and power.effect is Effect.SNARE
        )
    return min(2, power.affects_insubstantial) if passes else 2


def halved(blow: Blow, why: str) -> Blow:
    return evolve(blow, rank=(*blow.rank, Term(why, kit.tally(blow.rank) // 2 - kit.tally(blow.rank))))


def what_is_left(target: Character, blow: Blow) -> kit.Steps[Blow | None]:
    power = blow.power
    if not target.scene.follows(errata.POWERS_WORK):
        return blow
    marks = {*marks_of(power), power.resisted_by.value}
    if power.effect is Effect.DAMAGE and power.resisted_by is Trait.TOUGHNESS:
        marks |= {"lethal" if blow.lethal else "nonlethal", "physical" if power.physical else "energy"}
    shield, share = target.ranks(Effect.MIND_SHIELD) if power.mental else 0, _share_that_touches(target, blow)
    bounces = shield and kit.tally((*blow.rank, *blow.shifts)) < shield
    if rule := "immunity" if immune(target, *marks) else "mind-shield" if bounces else "" if share else "insubstantial":
        yield kit.happened("unaffected", target, rule=rule)
        return None
    blow = halved(blow, "half-insubstantial") if share == 1 else blow
    return halved(blow, "limited-immunity") if immune(target, *marks, limited=True) else blow
