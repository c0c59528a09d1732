"""What the game's state shows, and to whom."""

from collections.abc import Callable, Mapping

from fightlog.engine.kit import evolve, tally
from fightlog.rulesets.champions.events import Game
from fightlog.rulesets.champions.fighter import Character, Scene
from fightlog.rulesets.champions.powers.listing import Defense
from fightlog.rulesets.champions.powers.maneuvers import Maneuver
from fightlog.rulesets.champions.rules import combat_value


def fighter_values(actor: Character) -> Mapping[str, object]:
    """The DCV is the one that the fighter will have once any tie is over."""
    sheet, status, game = actor.sheet, actor.status, actor.scene.game
    untied = (
        Scene(actor.scene.ruleset, game.with_clock(evolve(game.clock, tie={})))[actor.name] if actor.footing else actor
    )
    return {
        "pd": sheet.natural(Defense.PD),
        "ed": sheet.natural(Defense.ED),
        "spd": sheet.speed,
        "rec": sheet.recovery,
        "ocv": sheet.base_ocv,
        "dcv": sheet.base_dcv,
        "current_dcv": tally(combat_value.dcv(untied)),
        "initiative": sheet.acts_at,
        "phases": sheet.phases,
        "maneuver": None if status.stance.maneuver is Maneuver.NONE else status.stance.maneuver,
        "half_phases": status.half_phases,
        "holding": status.holding,
        "aborted": status.aborted,
    }


def mask(game: Game, owns: Callable[[str], bool]) -> Game:
    for name, fighter in game.fighters.items():
        if fighter.status.breath and fighter.role.hidden and not owns(name):
            game = game.amend(name, breath=None)
    return game


def fight_values(game: Game) -> Mapping[str, object]:
    return {"segment": game.clock.segment or None}
