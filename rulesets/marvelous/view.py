"""What the game's state shows, and to whom."""

from collections.abc import Callable, Mapping
from fractions import Fraction

from fightlog.engine import kit
from fightlog.rulesets.marvelous.status import Bid, Fighter, Game, Pledge, Status


def fighter_values(game: Game, fighter: Fighter) -> Mapping[str, object]:
    status = fighter.status
    counts = {"actions": status.actions, "actions_used": status.actions_used, "rounds_moving": status.rounds_moving}
    return {**counts, "speed": status.speed, "standing_karma": status.pledge}


def mask(game: Game, owns: Callable[[str], bool]) -> Game:
    masked = {name: _public(each.status) for name, each in game.fighters.items() if each.role.hidden and not owns(name)}
    return game.with_statuses(masked)


def _public(status: Status) -> Status:
    bid = status.bid and Bid(status.bid.extra, 0)
    return kit.evolve(status, initiative=0, bid=bid, travel=Fraction(0), pledge=Pledge())
