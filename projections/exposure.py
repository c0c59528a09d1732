"""Which sealed events have come out. A secret opens once everyone on whose account it was sealed has been revealed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import sha256

from attrs import Factory, evolve, frozen

from fightlog.events.base import Event, Sheet, shared_field
from fightlog.events.codec import pack
from fightlog.events.corrections import CorrectionBegan, CorrectionEnded
from fightlog.events.effects import Joined, Overruled
from fightlog.events.entries import Entry, replayed
from fightlog.events.homebrew import Ability, Effect
from fightlog.events.prompts import GM
from fightlog.events.running import DefinedSecretly, EffectLaid, Offstage, Revealed
from fightlog.events.table import Branched, Declared, Retracted, Ruled

_NEVER = -1


@frozen
class Exposure:
    """Every number here is an entry's. No undo takes any of it back, since nobody forgets what they have read."""

    everything: int = _NEVER
    """The latest reveal that named nobody."""
    revealed: Mapping[str, int] = Factory(dict)
    """The latest reveal of each fighter."""
    hidden: Mapping[str, tuple[int, int | None]] = Factory(dict)
    """From when until when each fighter was last hidden."""
    met: Mapping[str, Mapping[str, int]] = Factory(dict)
    """For each secret definition, when it was last on each fighter."""
    first_hidden: Mapping[str, int] = Factory(dict)
    correcting: bool = False
    """A reveal that is played again opens nothing new."""

    @property
    def opens_any(self) -> bool:
        return self.everything != _NEVER or bool(self.revealed) or any(self.met.values())

    def opens(self, entry: Entry, event: Event) -> bool:
        """Whether a sealed event of this entry is public by now.

        A correction's copy is as open as its original, unless it concerns someone who was first hidden after that.
        """
        if self._opens(entry, event):
            return True
        mark = replayed(entry)
        if mark is None or mark.first is None:
            return False
        known = all(self.first_hidden.get(name or "", _NEVER) <= mark.first for name in event.concerns())
        return known and self._opens(evolve(entry, number=mark.first), event)

    def _opens(self, entry: Entry, event: Event) -> bool:
        number, said = entry.number, entry.events[0]
        if self.everything >= number:
            return True
        if isinstance(event, DefinedSecretly):
            meetings = (met for key in _keys(event) for met in self.met.get(key, {}).items())
            return any(at >= number and not self._conceals(name, at) for name, at in meetings)
        if isinstance(event, Declared | Ruled) and isinstance(said, Declared):
            return self._opens_command(entry, said)
        if isinstance(event, Offstage):
            return self._is_revealed(event.name, number)
        return self._frees([name for name in (*event.concerns(), event.keeper()) if name], (), number)

    def _opens_command(self, entry: Entry, said: Declared) -> bool:
        """A fighter's is that fighter's secret, whomever it is aimed at. The GM's is that of those it is about."""
        if said.who != GM:
            return self._frees([said.who], said.targets, entry.number)
        if said.action == "define":
            return any(isinstance(event, DefinedSecretly) and self._opens(entry, event) for event in entry.events)
        unseen = [event.name for event in entry.events if isinstance(event, Offstage) and event.sheet]
        joined = [event.fighter for event in entry.events if isinstance(event, Joined)]
        waited_for = all(self._is_revealed(name, entry.number) for name in unseen)
        return waited_for and self._frees([*unseen, *joined] or said.targets, (), entry.number)

    def _frees(self, owners: Sequence[str], others: Iterable[str], number: int) -> bool:
        named = any(self._is_revealed(name, number) for name in owners)
        return named and not any(self._conceals(name, number) for name in (*owners, *others))

    def _is_revealed(self, name: str, number: int) -> bool:
        return self.revealed.get(name, _NEVER) >= number

    def _conceals(self, name: str, number: int) -> bool:
        """Whether the fighter was hidden in that entry, and has not been revealed since."""
        if name not in self.hidden or self._is_revealed(name, number) or self.everything >= number:
            return False
        since, until = self.hidden[name]
        return since <= number and (until is None or number <= until)

    def after(self, event: Event, number: int) -> "Exposure":
        match event:
            case CorrectionBegan() | CorrectionEnded() | Branched():
                return evolve(self, correcting=isinstance(event, CorrectionBegan))
            case Revealed(fighters) if not self.correcting:
                revealed = {**self.revealed, **dict.fromkeys(fighters, number)}
                return evolve(self, revealed=revealed) if fighters else evolve(self, everything=number)
            case Joined() | Overruled():
                changed = self._hiding([event.fighter], number) if event.role.hidden else self._showing(event, number)
                return changed._meeting(event.fighter, _on_sheet(event.sheet), number)
            case Retracted(to):
                undone = [name for name, (_, until) in self.hidden.items() if until is not None and until > to]
                return self._hiding(undone, number)
            case EffectLaid(fighter, active):
                return self._meeting(fighter, [active.effect], number)
            case DefinedSecretly():
                return evolve(self, met={**{key: {} for key in _keys(event)}, **self.met})
        return self

    def _hiding(self, names: Sequence[str], number: int) -> "Exposure":
        def since(name: str) -> int:
            earlier, until = self.hidden.get(name, (number, None))
            return number if until is not None and self._is_revealed(name, until) else earlier

        hidden = {**self.hidden, **{name: (since(name), None) for name in names}}
        return evolve(self, hidden=hidden, first_hidden={**dict.fromkeys(names, number), **self.first_hidden})

    def _showing(self, event: Joined | Overruled, number: int) -> "Exposure":
        span = self.hidden.get(event.fighter)
        if span is None or span[1] is not None:
            return self
        return evolve(self, hidden={**self.hidden, event.fighter: (span[0], number)})

    def _meeting(self, fighter: str, definitions: Iterable[Effect | Ability], number: int) -> "Exposure":
        secret = [key for key in map(_key, definitions) if key in self.met] if self.met else ()
        if not secret:
            return self
        in_the_open = not self._conceals(fighter, number)  # then no other meeting matters
        changes = {key: {**({} if in_the_open else self.met[key]), fighter: number} for key in secret}
        return evolve(self, met={**self.met, **changes})


FOLLOWED = (
    Revealed,
    Joined,
    Overruled,
    Retracted,
    EffectLaid,
    DefinedSecretly,
    CorrectionBegan,
    CorrectionEnded,
    Branched,
)


def _key(definition: Effect | Ability) -> str:
    """An effect is laid with changes, so it goes by name. A sheet may have another ability of the same name."""
    return definition.name if isinstance(definition, Effect) else sha256(pack(definition)).hexdigest()[:16]


def _keys(defined: DefinedSecretly) -> list[str]:
    return [*map(_key, defined.effects), *map(_key, defined.abilities)]


def _on_sheet(sheet: Sheet | None) -> Iterator[Effect | Ability]:
    for ability in shared_field(sheet, "abilities") if isinstance(sheet, Sheet) else ():
        yield from (ability, *ability.effects)
