"""Runs a command over and over, each time in a fresh copy of a folder and with another fault.

    python -m tests.project.faults FOLDER COMMAND...

The copies are FOLDER's siblings. Prints, as JSON, each one's name, exit status and messages.
"""

import json
import os
import random
import resource
import shutil
import signal
import sqlite3
import sys
import time
from functools import partial
from pathlib import Path

from thesaurus_builder.cli import main

EACH_KIND = 4


def on_each_write(act):
    """Before each file is opened for writing or renamed, and each change to the store."""

    def audit(event, arguments):
        if event == "os.rename" or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)):
            act()

    def connect(*arguments, plain=sqlite3.connect, **options):
        database = plain(*arguments, **options)
        database.set_trace_callback(lambda _: database.total_changes in (1, 2, 3) and act())
        return database

    sys.addaudithook(audit)
    sqlite3.connect = connect


def signal_at_write(number, kind):
    writes = iter(range(10**6))
    on_each_write(lambda: next(writes) == number and os.kill(os.getpid(), kind))


def kill_after(seconds):
    signal.setitimer(signal.ITIMER_REAL, seconds)  # SIGALRM ends a process with no tidying up


def limit_file_size(size):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def count_writes():
    on_each_write(lambda: print("\0"))


def command():
    try:
        main()
    except SystemExit as end:
        return end.code
    except BaseException:
        sys.excepthook(*sys.exc_info())
    return 1


def trial(folder, name, fault):
    os.chdir(shutil.copytree(folder, folder.with_name(name)))
    reading, writing = os.pipe()
    if not (child := os.fork()):
        sys.stdout = sys.stderr = os.fdopen(writing, "w", buffering=1, encoding="utf-8")
        fault()
        os._exit(command())
    os.close(writing)
    with os.fdopen(reading, encoding="utf-8") as pipe:
        messages = pipe.read()
    return name, os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), messages


def trials(folder):
    signal.signal(signal.SIGINT, signal.default_int_handler)
    os.chdir(shutil.copytree(folder, folder.with_name("whole")))
    assert command() == 0  # which also loads every library, so that the trials are quick
    start = time.perf_counter()
    writes = trial(folder, "counted", count_writes)[2].count("\0")
    seconds = time.perf_counter() - start
    chance = random.Random(1)
    for n in range(EACH_KIND):
        # Evenly spread, so that the first and last writes are always among them.
        number = n * (writes - 1) // (EACH_KIND - 1)
        faults = {
            "killed": partial(signal_at_write, number, signal.SIGKILL),
            "timed": partial(kill_after, chance.uniform(0.01, seconds)),
            "interrupted": partial(signal_at_write, chance.randrange(writes), signal.SIGINT),
            "full": partial(limit_file_size, 1000 * 5**n),
        }
        for kind, fault in faults.items():
            yield trial(folder, f"{kind}-{n}", fault)


if __name__ == "__main__":
    print(json.dumps(list(trials(Path(sys.argv.pop(1))))))
