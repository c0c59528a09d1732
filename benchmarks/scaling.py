"""Work that must grow no faster than its input. Each function sets up one size, and returns what is to be measured."""

import json
from collections.abc import Callable
from functools import partial

import fightlog

Opener = Callable[[], fightlog.Store]
"""Opens the same store each time, with nothing remembered."""
Work = Callable[[], object]
_PAIR = [{"name": "Heron", "side": "a", "dex": 20}, {"name": "Slab", "side": "b"}]
_CROWDS = {"champions": {"powers": {"Blast": "8d6"}}, "murpg": {"speed": 3, "strength": 3, "durability": 3}}


def _in_mid_action(opener: Opener) -> fightlog.Fight:
    fight = opener().new_fight("fight", ruleset="champions", fighters=_PAIR)
    fight.script("gm: start", "Heron: punch Slab", defaults=False)
    return fight


def commands_in_mid_action(opener: Opener, size: int) -> Work:
    fight = _in_mid_action(opener)
    return lambda: [fight.do("Heron: always ask") for _ in range(size)]


def _undos(opener: Opener, size: int) -> None:
    """Each undo reaches two entries further back than the one before, and the first already over 64."""
    seat = _in_mid_action(opener).seat("Heron")
    for line in ["Heron: always ask"] * size + ["Heron: note x"] * 64 + ["Heron: undo"] * size:
        seat.do(line)


def rebuilding_after_undos(opener: Opener, size: int) -> Work:
    _undos(opener, size)
    return lambda: (opener().fights(), opener().fight("fight").rebuild())


def auditing_undos(opener: Opener, size: int) -> Work:
    _undos(opener, size)
    return lambda: opener().fight("fight").audit()


def crowd(game: str, store: fightlog.Store, size: int) -> fightlog.Fight:
    """Two ranks that all act at the same moment."""
    sheets = [
        {"name": f"F{at}", "side": "ab"[at % 2], "at": [3 * (at // 2), 4 * (at % 2)], **_CROWDS[game]}
        for at in range(size)
    ]
    fight = store.new_fight("fight", ruleset=game, fighters=sheets)
    fight.do("gm: start")
    return fight


def state_of_a_crowd(game: str, opener: Opener, size: int) -> Work:
    fight = crowd(game, opener(), size)
    return lambda: json.dumps(fight.state().to_json())


def actions_of_a_crowd(game: str, opener: Opener, size: int) -> Work:
    fight = crowd(game, opener(), size)
    return lambda: json.dumps([offer.to_json() for offer in fight.actions()])


def _one_more(campaign: fightlog.Campaign) -> None:
    campaign.play({"ruleset": "champions", "fighters": ["Heron", "Slab"], "script": ["gm: start", "gm: finish"]})


def _campaign(opener: Opener, size: int) -> fightlog.Campaign:
    campaign = opener().new_campaign("saga", ruleset="champions")
    campaign.enlist(*_PAIR)
    for _ in range(size):
        _one_more(campaign)
    return campaign


def auditing_a_campaign(opener: Opener, size: int) -> Work:
    return _campaign(opener, size).audit


def adding_to_a_campaign(opener: Opener, size: int) -> Work:
    return partial(_one_more, _campaign(opener, size))


def building_a_campaign(opener: Opener, size: int) -> Work:
    return partial(_campaign, opener, size)


CASES: dict[str, tuple[Callable[[Opener, int], Work], int]] = {
    "10x far undos: rebuild": (rebuilding_after_undos, 100),
    "10x far undos: audit": (auditing_undos, 100),
    "10x commands while a reaction waits": (commands_in_mid_action, 100),
    **{f"10x tied fighters: the GM's state, {game}": (partial(state_of_a_crowd, game), 50) for game in _CROWDS},
    **{f"10x tied fighters: the GM's actions, {game}": (partial(actions_of_a_crowd, game), 50) for game in _CROWDS},
    "10x fights: a campaign's audit": (auditing_a_campaign, 20),
    "10x fights: adding one to a campaign": (adding_to_a_campaign, 20),
    "10x fights: adding them all": (building_a_campaign, 20),
}
"""Each with the smaller of its two sizes."""
