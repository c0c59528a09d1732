"""The parts of a ruleset that few commands need, and that so should not slow the start of the others."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.resources import files
from typing import Any


def packaged(package: str, file: str) -> Callable[[], str]:
    """A function that reads a text file of a package, such as its starter file."""

    def text() -> str:

        return files(package).joinpath(file).read_text(encoding="utf-8")

    return text


def lazily(module: str, function: str) -> Callable[..., Any]:
    """A function, such as a policy or a sheet reader, whose module is imported when it is first called."""
    load = cache(lambda: getattr(import_module(module), function))
    return lambda *arguments: load()(*arguments)
