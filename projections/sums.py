"""A breakdown as a player would say it: "33 rolled − 12 PD"."""

from collections.abc import Sequence

from fightlog.events.values import WITHHELD, Op, Term, tally
from fightlog.projections.books import Phrasebook
from fightlog.projections.phrases import term

_SIGNS = {Op.TIMES: "×", Op.DIVIDE_DOWN: "÷", Op.DIVIDE_UP: "÷"}
_BOUNDS = {Op.AT_LEAST: "raised to", Op.AT_MOST: "held to"}


def signed(number: int) -> str:
    return str(number).replace("-", "−")


def in_words(phrasebook: Phrasebook, terms: Sequence[Term], of: str = "") -> str:
    """It leaves out the steps that change nothing, and the name of what the sum is `of`, which is said already."""
    if terms and terms[0] == Term(WITHHELD, 0):
        return f"a hidden fighter's blow, against {', '.join(_alone(phrasebook, each) for each in terms[1:])}"
    text, total, parts = "", 0, 0
    for at, each in enumerate(terms):
        before, total = total, tally(terms[: at + 1])
        label = "rolled" if each.code == "roll" else term(phrasebook, each.code).removeprefix(f"{of} ")
        if total == before and (text or each.op is not Op.ADD or at < len(terms) - 1):
            continue
        if each.op is not Op.ADD:
            text, parts = text + _step(each, label, before, total, summed=parts > 1), 0
        elif text:
            text += f"{'' if parts else ','} {'−' if each.value < 0 else '+'} {_named(abs(each.value), label)}"
            parts += 1 if parts else 2
        else:
            text, parts = _named(each.value, label), 1
    return text.lstrip(", ") or ("0" if terms else "")


def _named(value: int, label: str) -> str:
    stands_apart = label.startswith(("the ", "a ", "an ")) or "," in label or label[:1].isdigit()
    return f"{signed(value)} ({label})" if stands_apart else f"{signed(value)} {label}"


def _step(step: Term, label: str, before: int, total: int, *, summed: bool) -> str:
    if step.op in _BOUNDS:
        return f", {_BOUNDS[step.op]} {signed(total)} ({label})"
    inexact = step.op is not Op.TIMES and before % step.value
    rounding = f", rounded {'up' if step.op is Op.DIVIDE_UP else 'down'}" if inexact else ""
    so_far = f" = {signed(before)}" if summed else ""
    return f"{so_far}, {_SIGNS[step.op]} {step.value} ({label}{rounding}) = {signed(total)}"


def _alone(phrasebook: Phrasebook, step: Term) -> str:
    label = term(phrasebook, step.code)
    if step.op is Op.ADD:
        return _named(abs(step.value), label)
    return f"{_SIGNS[step.op]} {step.value} ({label})" if step.op in _SIGNS else label
