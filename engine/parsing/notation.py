"""Dice notation, such as 2d6+1 or 2d20kh1+3."""

import re
from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

from attrs import frozen

from fightlog.engine.parsing.names import fold
from fightlog.events import limits
from fightlog.events.errors import BadInput
from fightlog.events.fields import Example

_TERM = re.compile(r"([+-])(?:([0-9]{0,9})d([0-9]{1,9}|%)(?:k([hl]?)([0-9]{0,9}))?|([0-9]{1,9}))")


@frozen
class Handful:
    """Dice of one kind. A positive `keep` counts only that many of the highest, a negative one of the lowest."""

    count: int
    sides: int
    keep: int = 0
    sign: int = 1

    def total(self, faces: Sequence[int]) -> int:
        return self.sign * sum(sorted(faces, reverse=self.keep > 0)[: abs(self.keep) or None])

    def __str__(self) -> str:
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return f"{'-' if self.sign < 0 else '+'}{self.count}d{self.sides}{keep}"


@frozen
class Notation:
    READS: ClassVar[Any] = Annotated[str | int, Example("1d6")]

    dice: tuple[Handful, ...]
    plus: int = 0

    @classmethod
    def parse(cls, value: Any) -> "Notation":
        text = re.sub(r" ?([+-]) ?", r"\1", fold(str(value)[: limits.TEXT]))
        text = text if text[:1] in ("+", "-") else f"+{text}"
        if _TERM.sub("", text):
            raise BadInput(f"{value!r:.60} is not dice notation such as 2d6+1 or 2d20kh1")
        terms = list(_TERM.finditer(text))
        dice = tuple(_handful(term) for term in terms if term[3])
        plus = sum(int(term[0]) for term in terms if term[6])
        if sum(handful.count for handful in dice) > limits.DICE or abs(plus) > limits.NUMBER:
            raise BadInput(f"a roll may have at most {limits.DICE:,} dice and add at most {limits.NUMBER:,}")
        return cls(dice, plus)

    def plain(self) -> str:
        plus = f"{self.plus:+}" if self.plus or not self.dice else ""
        return ("".join(map(str, self.dice)) + plus).removeprefix("+")

    def __str__(self) -> str:
        return self.plain()


def _handful(term: re.Match[str]) -> Handful:
    count, sides = int(term[2] or 1), 100 if term[3] == "%" else int(term[3])
    keep = 0 if term[4] is None else int(term[5] or 1)
    if not count or not 2 <= sides <= limits.SIDES:
        raise BadInput(f"roll at least one die, with 2 to {limits.SIDES:,} sides")
    if term[4] is not None and not 1 <= keep <= count:
        raise BadInput(f"cannot keep {keep} of {count} dice")
    return Handful(count, sides, -keep if term[4] == "l" else keep, -1 if term[1] == "-" else 1)
