import json
import subprocess
import sys

from tests.cast import ROOT


def test_the_benchmarks_run(tmp_path):
    """At tiny sizes, and with no claim about any time."""
    command = [sys.executable, "-m", "benchmarks", "--quick", "--json", "--only", "toy", "--only", "murpg"]
    rows = json.loads(subprocess.check_output([*command, "--dir", tmp_path], cwd=ROOT))["rows"]
    assert (len({row["measure"] for row in rows}), all(row["ratio"] > 0 for row in rows)) == (24, True)
