"""What the game's state shows, and to whom."""

from collections.abc import Callable

from fightlog.engine import d20, kit
from fightlog.rulesets.mm2e.events import Afflicted, Game, status_changed
from fightlog.rulesets.mm2e.fighter import Character
from fightlog.rulesets.mm2e.powers.power import Trait
from fightlog.rulesets.mm2e.rules.defense import defense
from fightlog.rulesets.mm2e.rules.holds import HOLDS, grapple_bonus


def fighter_values(actor: Character) -> dict[str, object]:
    """Each trait that Drain or fatigue can lower shows its current value, and the sheet's as `full_`."""
    return {
        **{trait.value: actor.score(trait) for trait in Trait},
        **{f"full_{trait}": getattr(actor.sheet, trait) for trait in Trait},
        "current_defense": kit.tally(defense(actor, None)),
        "dodge_bonus": actor.dodge_bonus,
        "grapple": kit.tally(grapple_bonus(actor)),
        "holding": [hold.foe for hold in actor.status.holds],
        "held_by": [holder.name for holder in HOLDS.holders(actor)],
    }


def mask(game: Game, owns: Callable[[str], bool]) -> Game:
    """The DC of a lasting effect tells the rank of whoever caused it."""
    for fighter in game.fighters.values():
        for each in fighter.status.lasting:
            if game.fighters[each.by].role.hidden and not owns(each.by):
                game = status_changed(game, Afflicted(fighter.name, each).cover((each.by,)))
    return d20.mask(game, owns)
