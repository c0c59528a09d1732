"""Simulated commands a second, beside the first release, on its examples."""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.timing import in_turns
from tests.compatibility.__main__ import install

RELEASE = "0f2a86e"
_SAMPLE = """
import sys, time, fightlog
fightlog.simulate(sys.argv[1], runs=3, seed="warm", workers=1)
start = time.process_time()
commands = fightlog.simulate(sys.argv[1], runs=int(sys.argv[2]), seed="benchmark", workers=1).commands
print(commands / (time.process_time() - start))
"""


def simulated_a_second(game: str, runs: int, repeats: int) -> list[float]:
    """Today's code, and the release's: each in a process of its own, by its CPU time."""
    folder = Path(tempfile.gettempdir(), "fightlog-compatibility", RELEASE)
    install(RELEASE, folder)
    command = [sys.executable, "-P", "-c", _SAMPLE, str(folder / f"checkout/examples/fights/{game}.yaml"), str(runs)]

    def sample(**variables: str) -> float:
        return float(subprocess.check_output(command, env={**os.environ, **variables}))

    return in_turns(repeats, sample, partial(sample, PYTHONPATH=str(folder / "site")))
