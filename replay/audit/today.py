"""What today's rules would make of a fight that was opened under earlier ones."""

from collections.abc import Iterator

from attrs import evolve

from fightlog.engine.authoring.ruleset import Ruleset
from fightlog.events.base import Sheet
from fightlog.events.effects import Joined
from fightlog.events.entries import Entry
from fightlog.events.errors import BadInput
from fightlog.events.plain import plain
from fightlog.projections.phrases import worded
from fightlog.projections.state import AnyGame, State, Unfinished
from fightlog.replay.audit.rules import disagreement
from fightlog.replay.log.history import History


class Today:
    """An erratum may change what a command decides, or how a sheet is read."""

    def __init__(self, ruleset: Ruleset, history: History) -> None:
        self._ruleset, self._history = ruleset, history
        self._settled: dict[str, tuple[Sheet, Sheet]] = {}
        """Each fighter's latest sheet, as recorded and as it is read today."""

    def differences(self, before: State | None, entry: Entry) -> Iterator[str]:
        for event in entry.events:
            if isinstance(event, Joined) and event.sheet:
                yield from self._of_sheet(event.sheet)
        if before and (change := disagreement(self._ruleset, self._history, self._updated(before), entry)):
            yield f"today {change.expected}; recorded {change.recorded}" if change.expected else change.cause

    def _of_sheet(self, sheet: Sheet) -> Iterator[str]:
        try:
            old, new = plain(sheet), plain(self._ruleset.rules.settle_sheet(sheet, self._ruleset.rules.version))
        except BadInput as error:
            yield f"today the sheet of {sheet.name} would be refused: {error}"
            return
        versions = self._history.opened.version, self._ruleset.rules.version  # a sheet may note which it was read under
        changed = [name for name, now in new.items() if now != old.get(name) and (old.get(name), now) != versions]
        if changed:
            told = (
                name if isinstance(new[name], list | tuple | dict) else f"{name} {worded(new[name])}"
                for name in changed
            )
            yield f"today the sheet of {sheet.name} is read otherwise: {', '.join(told)}"

    def _updated(self, state: State) -> State:
        unfinished = tuple(Unfinished(self._game(each.before), each.entry) for each in state.unfinished)
        return evolve(state, game=self._game(state.game), unfinished=unfinished)

    def _game(self, game: AnyGame) -> AnyGame:
        fighters = {
            name: evolve(each, sheet=self._sheet(each.sheet)) for name, each in game.fighters.items() if each.sheet
        }
        return evolve(game, fighters=fighters, setup=evolve(game.setup, version=self._ruleset.rules.version))

    def _sheet(self, sheet: Sheet) -> Sheet:
        if sheet.name not in self._settled or self._settled[sheet.name][0] != sheet:
            try:
                self._settled[sheet.name] = sheet, self._ruleset.rules.settle_sheet(sheet, self._ruleset.rules.version)
            except BadInput:
                self._settled[sheet.name] = sheet, sheet
        return self._settled[sheet.name][1]
