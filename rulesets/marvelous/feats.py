"""FEATs: a d20 and a rank against a challenge."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from fightlog.engine import kit
from fightlog.engine.kit import Term, Threshold
from fightlog.rulesets.marvelous import conditions as c
from fightlog.rulesets.marvelous.character import Character
from fightlog.rulesets.marvelous.ranks import Ability, Color, Rank

GREEN_MARGIN = 10
YELLOW_MARGIN = 16
TYPICAL = (Term("typical-challenge", Rank.TYPICAL.value),)

# fmt: off
#           Nil   FB  PR  TY  GD  EX  RM  IN  AM  MN  UN  BO  CO  SU  TR  DV  OM
RED_DIE = (None,  20, 20, 20, 20, 20, 20, 19, 19, 18, 18, 17, 17, 16, 16, 15, 15)
# fmt: on
CONFIRM_ABOVE = {1: 16, 2: 12, 3: 8, 4: 4}

WHITE, GREEN, YELLOW, RED = Color
_OUTCOMES = [color.name.lower() for color in Color]
_TO_GREEN = Term("green-margin", GREEN_MARGIN)
_NOT_DODGING = Term("not-dodging", 2, kit.Op.DIVIDE_DOWN)


@kit.frozen
class Attempt:
    """A FEAT's roll, before it meets a challenge. One attempt may meet several."""

    by: Character
    terms: tuple[Term, ...]
    red: bool
    red_thresholds: tuple[Threshold, ...]

    def against(
        self, check: str, challenge: Sequence[Term], shifts: Iterable[Term] = (), foe: Character | None = None
    ) -> kit.Steps[Color]:
        """`check` names the column that the color is read in, and its rule. `foe` is whose numbers are in it."""
        terms, base = (*self.terms, *kit.nonzero(*shifts)), kit.tally(challenge)
        total, (green, yellow) = kit.tally(terms), _thresholds(base)
        by_total = YELLOW if total >= yellow.value else GREEN if total >= green.value else WHITE
        color, thresholds = RED if self.red else by_total, (green, yellow, *self.red_thresholds)
        outcome, bar = _OUTCOMES[color], (*challenge, _TO_GREEN)
        yield kit.checked(check, self.by, outcome, terms, rule=check, against=foe, bar=bar, thresholds=thresholds)
        return color


@lru_cache
def _thresholds(challenge: int) -> tuple[Threshold, Threshold]:
    return Threshold("green", challenge + GREEN_MARGIN), Threshold("yellow", challenge + YELLOW_MARGIN)


def handicaps(actor: Character) -> tuple[Term, ...]:
    """What weighs on every FEAT."""
    if not actor.conditions:
        return ()
    applies = {c.DODGING: actor.has(c.DODGING), c.REELING: actor.suffers(c.REELING), c.IMPAIRED: actor.has(c.IMPAIRED)}
    return tuple([Term(name, -2) for name, held in applies.items() if held])


def action_shifts(actor: Character) -> tuple[Term, ...]:
    """What weighs on the FEAT of an action, but not on one that is forced on the fighter."""
    shift = actor.status.action_shift
    hurry = (Term("extra-actions-won" if shift == -1 else "extra-actions-failed", shift),) if shift else ()
    return (*hurry, Term("in-partial-hold", -2)) if actor.has(c.PARTIAL_HOLD) else hurry


def attempt(
    roll: str, actor: Character, ability: Ability, karma: int = 0, also: str | None = None
) -> kit.Steps[Attempt]:
    """Pay the Karma, as far as it goes, and roll. `also` is another name under which the table may give the die."""
    karma = karma and max(0, min(karma, actor["karma"]))
    if karma:
        yield kit.spent(actor, "karma", [Term("declared-karma", karma)], rule="karma")
    die = yield from kit.roll(roll, actor, 1, 20, also=also)
    own, bought = actor.term(ability), (Term("karma", karma),) if karma else ()
    terms, rank = (*die.terms, own, *bought, *handicaps(actor)), own.value
    needed = RED_DIE[min(rank, Rank.OM)]
    if needed is None:
        return Attempt(actor, terms, False, ())
    red, thresholds = die.total >= needed, [Threshold("red-die", needed)]
    if red and rank in CONFIRM_ABOVE:
        second = yield from kit.roll("confirm", actor, 1, 20)
        red = second.total > CONFIRM_ABOVE[rank]
        thresholds.append(Threshold("confirm-above", CONFIRM_ABOVE[rank]))
    return Attempt(actor, terms, red, tuple(thresholds))


def opposition(target: Character, ability: Ability) -> tuple[Term, ...]:
    """The challenge that Fighting or Agility sets an attacker: half of it, unless the target dodges."""
    halved = () if target.dodging else (_NOT_DODGING,)
    return (Term(f"opposing-{ability}", target.rank(ability)), *halved)
