"""A condition as one declaration: what it is called, forbids and modifies, and what ends it."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, Self

from fightlog.events.values import Condition, Term

ACT, MOVE, ATTACK = "act", "move", "attack"
"""Activities that every game has. A game may add its own words."""

Modifier = int | Term | Callable[[Any, Condition, Any], int | Term]
"""A number, a whole term, or a function of the bearer, the condition as it is held, and the other party or None."""


class ConditionRule(str):
    """It is its own name, as a member of a StrEnum is, so it serves in `has`, `gains` and `loses`.

    `forbids` has activities and actions' names; as a mapping, each with its refusal, which may use {fighter} and
    {action}. `own` modifies the bearer's rolls and figures, and `against` those of others against the bearer, by the
    names that the game asks for. `ends` has the moments at which the game takes it away. `lasting` ones outlast a
    fight. `label`, `gained`, `lost` and `rule` are words, for a condition that the game's phrasebook lacks.
    """

    code: str
    forbids: Mapping[str, str]
    own: Mapping[str, Modifier]
    against: Mapping[str, Modifier]
    ends: Collection[str]
    lasting: bool
    words: Mapping[str, str]

    def __new__(
        cls,
        name: str,
        *,
        forbids: Collection[str] = (),
        code: str = "",
        own: Mapping[str, Modifier] | None = None,
        against: Mapping[str, Modifier] | None = None,
        ends: Collection[str] = (),
        lasting: bool = False,
        label: str | None = None,
        gained: str | None = None,
        lost: str | None = None,
        rule: str | None = None,
    ) -> Self:
        self = super().__new__(cls, name)
        refusal = f"{{fighter}} is {label or name}, and cannot {{action}}."
        self.forbids = forbids if isinstance(forbids, Mapping) else dict.fromkeys(forbids, refusal)
        self.code, self.own, self.against, self.ends, self.lasting = (
            code or name,
            own or {},
            against or {},
            ends,
            lasting,
        )
        words = {"terms": label, "gained": gained, "lost": lost, "rules": rule}
        self.words = {part: text for part, text in words.items() if text is not None}
        return self

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        """In a state that travels to another process, it is only a name."""
        return str, (str(self),)
