"""`fightlog simulate`"""

import os
import pkgutil
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

import click

from fightlog.api import simulation
from fightlog.api.workers import cluster as on_cluster
from fightlog.cli.console import Console, as_option, at_option, command
from fightlog.cli.output import say, say_table, warn
from fightlog.engine.authoring.ruleset import Policy
from fightlog.events.errors import BadInput
from fightlog.events.files import write_whole
from fightlog.projections.phrases import Tone
from fightlog.replay.simulation.statistics import Share, Statistics

_BAR = 30
_BINS = 15


def _policy(text: str) -> str | Policy:
    if ":" not in text:
        return text
    sys.path.append(os.getcwd())
    try:
        found: Policy = pkgutil.resolve_name(text)
    except (ImportError, AttributeError, ValueError) as error:
        raise BadInput(f"the policy {text} cannot be loaded: {error}") from None
    return found


def _policies(given: Sequence[str]) -> simulation.Policies:
    if len(given) == 1 and "=" not in given[0]:
        return _policy(given[0])
    if not all("=" in each for each in given):
        raise BadInput("give --policy once for everyone, or as SIDE=POLICY for each side")
    return {side: _policy(policy) for side, _, policy in (each.rpartition("=") for each in given)}


def _percent(share: Share) -> str:
    return f"{share.rate:6.1%} ({share.low:.1%} to {share.high:.1%})"


def _say_results(results: Statistics) -> None:
    say(f"{results.runs:,} fights, seed {results.seed}; ranges are 95% intervals", Tone.HEADING)
    shares = [(f"{side} ({results.policies[side]})", share) for side, share in results.win_rates.items()]
    shares.append((f"draws (limit {results.round_limit} rounds)", results.draw_rate))
    say_table([[label, _percent(share), "█" * round(_BAR * share.rate)] for label, share in shares])
    say(f"Rounds: {results.rounds.mean:.1f} on average", Tone.ACTION)
    lengths = results.rounds_histogram
    width = -(-(max(lengths) - min(lengths) + 1) // _BINS)
    bins = {
        f"{low}-{low + width - 1}" if width > 1 else str(low): sum(lengths.get(n, 0) for n in range(low, low + width))
        for low in range(min(lengths), max(lengths) + 1, width)
    }
    say_table([[label, times, "█" * round(_BAR * times / max(bins.values()))] for label, times in bins.items()])
    say("Fighters", Tone.ACTION)
    rows = [
        [name, fate.side, _percent(fate.fell), f"{fate.damage_taken.mean:.1f}", f"{fate.damage_dealt.mean:.1f}"]
        for name, fate in results.fighters.items()
    ]
    say_table([["", "side", "chance of falling", f"damage taken ({results.unit})", "dealt"], *rows], header=True)
    for reminder in results.manual:
        say(f"Not simulated. {reminder}", Tone.CONDITION)


@command("simulate")
@click.argument("source", metavar="FILE_OR_FIGHT")
@click.option("--runs", type=int, default=1000, show_default=True)
@click.option("--seed", metavar="TEXT", help="The same seed gives the same result, with any number of workers.")
@click.option("--workers", type=int, metavar="K", help="Local processes; by default, one for each core.")
@click.option("--cluster", metavar="ADDRESS", help="Run on a Dask cluster instead.")
@click.option(
    "--policy", "policies", multiple=True, metavar="[SIDE=]POLICY", help="sensible, random or module:function."
)
@click.option("--rounds", type=int, default=50, show_default=True, help="A fight that lasts longer is a draw.")
@click.option("--html", metavar="FILE.html", help="Also write the results as a chart.")
@click.option("--save-run", type=int, metavar="R", help="Also store this run, numbered from 0, as a fight.")
@click.option("--name", help="The saved run's name; by default run-R.")
@at_option
@as_option
def simulate(
    console: Console,
    source: str,
    runs: int,
    policies: tuple[str, ...],
    seed: str | None,
    workers: int | None,
    cluster: str | None,
    rounds: int,
    html: str | None,
    save_run: int | None,
    name: str | None,
    at: str | None,
    seat: str | None,
) -> None:
    """Play many fights from a fight file's opening, or from an entry of a stored fight."""
    is_file = (os.path.isfile(source) or source.endswith((".yaml", ".yml", ".json"))) and not console.export(source)
    start = source if is_file else console.seat(source, seat)
    if save_run is not None and not 0 <= save_run < runs:
        raise BadInput(f"the runs are numbered 0 to {runs - 1}, so there is no run {save_run}")
    with (
        on_cluster(cluster) if cluster else nullcontext() as executor,
        click.progressbar(
            length=max(runs, 1), label="Simulating", file=sys.stderr, hidden=not sys.stderr.isatty()
        ) as bar,
    ):
        results = simulation.simulate(
            start,
            runs=runs,
            at=at,
            seed=seed,
            policies=_policies(policies),
            rounds=rounds,
            workers=workers,
            executor=executor,
            progress=bar.update,
        )
    console.show(results.to_json, lambda: _say_results(results))
    if html:
        write_whole(Path(html), [results.html().encode()])
    if save_run is not None:
        warn(f"Saved as {results.save_run(save_run, console.store(create=True), name or f'run-{save_run}').name}.")
