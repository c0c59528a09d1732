"""Many writers, many fighters and many fights in one store."""

import multiprocessing
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median

import psycopg
from fastapi.testclient import TestClient

import fightlog
from benchmarks import peer_eventsourcing as peer
from benchmarks import workloads
from benchmarks.timing import in_turns, seconds
from benchmarks.workloads import new_path, open_store
from fightlog.service import create_app
from tests.postgres import Cluster, find_binaries

THREADS, PROCESSES = 16, 8
_SLOW_COMMITS = """
CREATE FUNCTION slowly() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(0.01); RETURN NULL; END';
CREATE CONSTRAINT TRIGGER slowly AFTER INSERT ON fightlog_entries INITIALLY DEFERRED
    FOR EACH ROW EXECUTE FUNCTION slowly()
"""
"""It sleeps inside COMMIT, with every lock held, as the wait for a synchronous replica does."""


def _in_threads(players: Sequence[Callable[[], object]]) -> float:
    with ThreadPoolExecutor(len(players)) as pool:
        return seconds(lambda: list(pool.map(lambda play: play(), players)))


def threaded_commands(folder: Path, commands: int, repeats: int) -> list[float]:
    """Commands a second, ours and the peer's, with a fight for each thread on one SQLite file."""
    each = max(2, 4 * commands // THREADS)
    load, moves = workloads.toy_workload(each), peer.workload(each)

    def our_play(fight: fightlog.Fight) -> None:
        for command in load.commands[:each]:
            fight.do(command)

    def ours() -> float:
        with open_store(new_path(folder)) as store:
            fights = [store.new_fight(str(number), **load.opening) for number in range(THREADS)]
            return THREADS * each / _in_threads([partial(our_play, fight) for fight in fights])

    def their_play(app, encounter: peer.Encounter) -> None:
        for move in moves:
            encounter.attack(*move)
            app.save(encounter)

    def theirs() -> float:
        with peer.open_app(new_path(folder)) as app:
            encounters = [peer.Encounter() for _ in range(THREADS)]
            app.save(*encounters)
            return THREADS * each / _in_threads([partial(their_play, app, encounter) for encounter in encounters])

    return in_turns(repeats, ours, theirs)


def _write(url: str, name: str, commands: int, together) -> None:
    load = workloads.toy_workload(commands)
    with open_store(url) as store:
        fight = store.new_fight(name, **load.opening)
        fight.do(load.commands[0])
        together.wait()
        for command in load.commands[1:]:
            fight.do(command)
        together.wait()


def slow_commits(commands: int, repeats: int) -> list[float] | None:
    """Commands a second on PostgreSQL, by eight processes and by one; None where there is no server to start."""
    if not (binaries := find_binaries()):
        return None
    context, each = multiprocessing.get_context("fork"), max(2, commands // 10)

    def rate(cluster: Cluster, count: int) -> float:
        open_store(url := cluster.database()).close()
        with psycopg.connect(url) as connection:
            connection.execute(_SLOW_COMMITS)
        together = context.Barrier(count + 1, timeout=300)
        writers = [context.Process(target=_write, args=(url, str(n), each, together)) for n in range(count)]
        for writer in writers:
            writer.start()
        together.wait()
        start = time.perf_counter()
        together.wait()
        took = time.perf_counter() - start
        for writer in writers:
            writer.join()
        return count * each / took

    with Cluster(binaries) as cluster:
        return in_turns(repeats, partial(rate, cluster, PROCESSES), partial(rate, cluster, 1))


def milliseconds_a_request(game: str, sizes: Sequence[int], repeats: int) -> list[float]:
    """The command that ends a fighter's turn, from that fighter's own seat, with the state in its reply."""

    def sample(size: int) -> float:
        opening = workloads.example(game)
        sheets = [{**sheet, "count": size // 2} for sheet in (opening["fighters"][0], opening["fighters"][-1])]
        store, times = open_store(":memory:"), []
        fight = store.new_fight("fight", **{**opening, "fighters": sheets}, seed="benchmark")
        fight.do("gm: start")
        with TestClient(create_app(store, rate=1e6)) as http:
            while len(times) < 9:
                prompt = fight.state().waiting[0]
                token = store.tokens.issue(fight.seat(prompt.fighter) if prompt.fighter else fight)
                request = {
                    "json": {"who": prompt.fighter or "gm", "action": "pass"},
                    "headers": {"Authorization": f"Bearer {token}"},
                }
                times.append(seconds(lambda r=request: http.post("/fights/fight/commands", **r).raise_for_status()))
        return 1e3 * median(times)

    return in_turns(repeats, *(partial(sample, size) for size in sizes))


def milliseconds_a_page(folder: Path, sizes: Sequence[int], repeats: int) -> list[float]:
    """Twenty fights by a tag that only they have, and twenty after a name."""
    opening = workloads.toy_workload(1).opening

    def prepared(size: int) -> Callable[[], float]:
        store = open_store(new_path(folder))
        for number in range(size):
            store.new_fight(f"f{number}", **opening, tags=["rare"] if number % (size // 20) == 0 else [])
        pages = [{"tag": "rare"}, {"after": f"f{size // 2}"}]
        return lambda: 1e3 * seconds(lambda: [store.fights(limit=20, **each) for each in pages]) / len(pages)

    return in_turns(repeats, *map(prepared, sizes))
