"""What characters take into a fight, and what they bring back."""

from collections.abc import Iterable, Iterator
from typing import Any

from attrs import evolve

from fightlog.engine.authoring.ruleset import Ruleset
from fightlog.engine.gm.homebrew import Apply, Lift
from fightlog.events.commands import Command
from fightlog.events.effects import CarriedOver
from fightlog.events.homebrew import Effect
from fightlog.events.plain import plain
from fightlog.events.prompts import GM
from fightlog.events.values import Condition
from fightlog.projections.state import AnyFighter, AnyGame
from fightlog.replay.log.draft import Draft
from fightlog.replay.log.lineup import Lineup

_CARRIED = "carried over"


def roster(campaign: AnyGame) -> dict[str, dict[str, Any]]:
    """Each character's sheet, as a fight file would have it."""
    return {
        name: plain(campaign.marks(name).bare or each.sheet)
        for name, each in campaign.fighters.items()
        if each.role.present
    }


def bring_in(campaign: AnyGame, lineup: Lineup) -> tuple[Lineup, tuple[str, ...]]:
    """The lineup with the wounds and the players of the campaign's characters in it, and their names."""
    enlisted = roster(campaign)
    names = tuple(sheet.name for sheet in lineup.sheets if sheet.name in enlisted)
    carried, players = [], dict(lineup.players)
    for sheet in (sheet for sheet in lineup.sheets if sheet.name in names):
        own, fresh = (
            campaign.fighters[sheet.name],
            list(lineup.ruleset.rules.starting_pools(sheet, lineup.opened.options)),
        )
        changed = tuple(pool for pool in own.all_pools() if pool not in fresh)
        if own.conditions or changed:
            carried.append(CarriedOver(own.name, changed, own.conditions))
        if not any(own.name in theirs for theirs in lineup.players.values()):
            players |= {player: (*players.get(player, ()), own.name) for player in own.role.players}
    opened = lineup.opened.but(players=tuple(players))
    return evolve(lineup, opened=opened, players=players, carried=carried), names


def bring_back(ruleset: Ruleset, character: AnyFighter, fighter: AnyFighter) -> CarriedOver:
    """The character with the lasting pools and conditions of the fighter that they were."""
    healing = ruleset.healing
    lasting, marks = (healing.pools, healing.conditions) if healing else ([ruleset.books.health], ())
    kept = [pool for pool in character.all_pools() if pool.name in lasting and pool.name in fighter.pools]
    pools = [evolve(pool, current=fighter.pools[pool.name]) for pool in kept]
    conditions = {
        held.name: Condition(held.name, value=held.value) for held in fighter.conditions if held.name in marks
    }
    return CarriedOver(character.name, tuple(pools), tuple(conditions.values()))


def following_the_sheet(ruleset: Ruleset, game: AnyGame, before: AnyFighter) -> Iterator[tuple[str, int]]:
    """Keys for `set` that move a pool as far as a changed sheet has moved its maximum. Wounds stay as deep."""
    after = game.fighters[before.name]
    if after.sheet == before.sheet:
        return
    old, new = (
        {pool.name: pool.maximum for pool in ruleset.rules.starting_pools(each.sheet, game.setup.options)}
        for each in (before, after)
    )
    for name, maximum in after.maxima.items():
        shift = (new.get(name) or 0) - (old.get(name) or 0)
        if shift and maximum == before.maxima.get(name):
            yield f"max_{name}", maximum + shift
            if after.pools[name] == before.pools[name]:
                yield name, after.pools[name] + shift


def lasting_effects(ruleset: Ruleset, game: AnyGame, name: str) -> list[Effect]:
    """What a character takes along: by default, an effect with no cause that nothing would end.

    One named like a condition of the game's follows the game's own rule for that.
    """
    kept = []
    for active in game.marks(name).effects:
        effect = active.effect
        endless = not (effect.ends_by_itself or active.by or effect.name in ruleset.rules.conditions)
        rounds = active.last_round and active.last_round - game.round
        if (endless if effect.lasting is None else effect.lasting) and 0 not in (active.turns_left, rounds):
            kept.append(evolve(effect, turns=active.turns_left, rounds=rounds, sustained=None))
    return kept


def take_off_effects(draft: Draft, name: str) -> None:
    while effects := draft.state.game.marks(name).effects:
        draft.do(GM, Command(GM, Lift.NAME, [name], {"effect": effects[0].name, "reason": _CARRIED}), implied=True)


def put_on_effects(draft: Draft, name: str, effects: Iterable[Effect]) -> None:
    for effect in effects:
        fields = {field: value for field, value in plain(effect).items() if value not in (None, "", (), {})}
        options = {"effect": fields.pop("name"), **fields, "reason": _CARRIED, "lasting": True}
        draft.do(GM, Command(GM, Apply.NAME, [name], options), implied=True)
