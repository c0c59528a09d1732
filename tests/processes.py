"""Test code in a process of its own."""

import os
import subprocess
import sys
from pathlib import Path

from tests import cast


def in_a_process(function, *arguments):
    """Call a test module's function in a new interpreter, which has no threads to make a fork unsafe."""
    module = ".".join(Path(function.__code__.co_filename).relative_to(cast.ROOT).with_suffix("").parts)
    code = f"import sys; from {module} import {function.__name__} as run; run(*sys.argv[1:])"
    paths = os.pathsep.join(map(str, [cast.ROOT, cast.ROOT / "examples" / "brawl-plugin", *sys.path]))
    command = [sys.executable, "-c", code, *map(str, arguments)]
    done = subprocess.run(command, env={**os.environ, "PYTHONPATH": paths}, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()
