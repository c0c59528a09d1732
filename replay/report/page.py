"""The report as one HTML file. Its policy lets only its own script and style run, and loads nothing."""

import base64
import re
from collections.abc import Mapping, Sequence
from functools import cache
from hashlib import sha256
from typing import Any

from fightlog.engine.authoring.loading import packaged

_IMPORT = re.compile(r"^import .*\n", re.MULTILINE)
"""Modules are joined into one script, each after those that it imports."""


@cache
def _asset(name: str) -> str:
    return packaged(__package__, f"assets/{name}")()


@cache
def _templates() -> Any:
    import jinja2

    loader = jinja2.FunctionLoader(_asset)
    return jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)


def _allowed(source: str) -> str:
    return f"'sha256-{base64.b64encode(sha256(source.encode()).digest()).decode()}'"


def render(template: str, scripts: Sequence[str] = (), **values: Any) -> str:
    style, script = _asset("style.css"), _IMPORT.sub("", "".join(map(_asset, scripts)))
    policy = f"default-src 'none'; style-src {_allowed(style)}; script-src {_allowed(script)}; connect-src 'self'"
    return str(_templates().get_template(template).render(style=style, script=script, policy=policy, **values))


def page(fights: Sequence[Mapping[str, Any]]) -> str:
    """One fight, or two side by side."""
    return render("report.html", ["draw.js", "report.js"], title=fights[0]["title"], fights=fights)


def live_page() -> str:
    """The same page with no fight in it. It follows the one that its address names, with the token given there."""
    return render("report.html", ["draw.js", "report.js", "live.js"], title="fightlog", fights=[])


def verifier_page() -> str:
    """One page for every fight, which checks an export's chain, dice and receipts with no network."""
    modules = ("hashes", "signatures", "export", "dice", "witness", "verify", "page")
    return render("verifier.html", [f"verifier/{name}.js" for name in modules], title="Check a fight")
