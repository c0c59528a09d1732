"""Prompts, which a fight waits for, and seats, which answer them."""

from enum import StrEnum
from typing import final

from attrs import frozen

GM = "gm"
SPECTATOR = "spectator"


class PromptKind(StrEnum):
    TURN = "turn"
    CHOICE = "choice"
    """Opened by the clock like a turn, but a script may leave it to its default."""
    REACTION = "reaction"
    """A question in the middle of an action."""
    DICE = "dice"


@final
@frozen
class Prompt:
    """Something the fight waits for, from `fighter` or else the GM. Ids are never used twice in a fight."""

    id: str
    kind: PromptKind
    name: str
    fighter: str | None
    default: str | None
    answers: tuple[str, ...] = ()
    about: str | None = None
    """Whom a reaction answers, or the dice that are wanted."""


@frozen
class Seat:
    """Who is speaking or looking: the GM, a player, one fighter, or a spectator."""

    name: str
    fighters: tuple[str, ...] = ()

    @property
    def is_gm(self) -> bool:
        return self.name == GM

    def owns(self, fighter: str | None) -> bool:
        return self.name == GM or fighter in self.fighters


GM_SEAT = Seat(GM)
