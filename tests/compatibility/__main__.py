"""python -m tests.compatibility COMMIT [--fights N] [--game GAME]... [--exact]"""

import argparse
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from pathlib import Path

from tests.compatibility import checking, recording

ROOT = Path(__file__).parents[2]
GAMES = sorted(path.stem for path in (ROOT / "examples" / "fights").glob("*.yaml"))


def install(commit: str, folder: Path) -> None:
    """The commit's files, and its package beside ours. It borrows our dependencies."""
    if (folder / "site").exists():
        return
    (folder / "checkout").mkdir(parents=True, exist_ok=True)
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder / "checkout"], input=archive, check=True)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", folder / "site"]
    subprocess.run([*pip, folder / "checkout"], check=True)


def record(folder: Path, game: str, count: int) -> None:
    (folder / "fights").mkdir(exist_ok=True)
    command = [sys.executable, "-P", recording.__file__, folder / "checkout", folder / "fights", game, "0", str(count)]
    subprocess.run(command, env={**os.environ, "PYTHONPATH": str(folder / "site")}, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tests.compatibility", description=sys.modules[__package__].__doc__)
    parser.add_argument("commit")
    parser.add_argument("--fights", type=int, default=1000, help="in all, shared out among the games")
    parser.add_argument("--game", action="append", choices=GAMES, help="only this one; repeatable")
    parser.add_argument("--exact", action="store_true", help="for a refactoring: also the same offers, refusals, words")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--cache", type=Path, default=Path(tempfile.gettempdir(), "fightlog-compatibility"))
    args = parser.parse_args()
    commit = subprocess.check_output(["git", "rev-parse", f"{args.commit}^{{commit}}"], cwd=ROOT, text=True).strip()
    folder, games = args.cache / commit[:12], args.game or GAMES
    each = -(-args.fights // len(games))
    install(commit, folder)
    with ThreadPoolExecutor(args.jobs) as threads:
        list(threads.map(lambda game: record(folder, game, each), games))
    cases = [(game, number) for number in range(each) for game in games]
    with ProcessPoolExecutor(args.jobs) as pool:
        check = partial(checking.first_fault, folder / "fights", args.exact)
        faults = list(filter(None, pool.map(check, *zip(*cases, strict=True), chunksize=5)))
    for fault in faults[:5]:
        print(fault[:3000])
    print(f"compatibility: {len(cases) - len(faults)} passed, {len(faults)} failed")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
