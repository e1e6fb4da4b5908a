"""Our pool of processes beside loky's: what each costs, and how each ends when things go wrong.

python -m benchmarks.pools
"""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psutil

from thesaurus_builder.workers import Workers
from thesaurus_builder.workers.processes import local_workers

PIECE = 2 * 1024**2  # bytes
PIECES, TRIALS = 200, 10
PATIENCE = 10  # seconds


@contextmanager
def loky_workers(count):
    from loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(count)
    try:
        yield Workers(executor=pool, count=count)
    finally:
        pool.shutdown(kill_workers=True)


POOLS = {"ours": local_workers, "loky": loky_workers}


def work(pool: str, pieces: int) -> None:
    """Results of a shard's size come back, as in a build."""
    with POOLS[pool](2) as workers:
        for done, _ in enumerate(workers.map(bytes, [PIECE] * pieces)):
            if done == 20:
                print("working", flush=True)


@contextmanager
def started(pool: str, pieces: int):
    command = [sys.executable, "-m", "benchmarks.pools", pool, str(pieces)]
    with psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        parent.stdout.readline()
        children = parent.children()
        try:
            yield parent, [child for child in children if "tracker" not in str(child.cmdline())]
        finally:
            for process in (*children, parent):
                with suppress(psutil.NoSuchProcess):
                    process.kill()


def cpu_seconds(pool: str) -> float:
    before = sum(os.times()[2:4])
    with started(pool, PIECES) as (parent, _):
        parent.wait()
    return sum(os.times()[2:4]) - before


def hangs_when_a_worker_is_killed(pool: str) -> bool:
    with started(pool, 10**6) as (parent, workers):
        workers[0].kill()
        return bool(psutil.wait_procs([parent], PATIENCE)[1])


def workers_left_by_a_killed_parent(pool: str) -> int:
    def alive(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() != psutil.STATUS_ZOMBIE
        return False

    with started(pool, 10**6) as (parent, workers):
        parent.send_signal(signal.SIGTERM)
        time.sleep(PATIENCE)
        return sum(map(alive, workers))


if __name__ == "__main__":
    if sys.argv[1:]:
        work(sys.argv[1], int(sys.argv[2]))
    else:
        for pool in POOLS:
            hangs = sum(hangs_when_a_worker_is_killed(pool) for _ in range(TRIALS))
            print(f"{pool}: {cpu_seconds(pool):.1f} CPU seconds for {PIECES} results")
            print(f"  hangs after a worker is killed: {hangs} of {TRIALS}")
            print(
                f"  workers left by a killed parent: {workers_left_by_a_killed_parent(pool)} of 2"
            )
