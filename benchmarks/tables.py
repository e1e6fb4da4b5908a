"""Reading a vocabulary from a table: CPU time and peak memory as the rows grow.

    python -m benchmarks.tables [ROWS…]

The peer is Python's own csv module, or openpyxl, reading the same cells and making nothing of them.
"""

import csv
import random
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import openpyxl

from thesaurus_builder.formats import read_thesaurus
from thesaurus_builder.tables import write_table


def layouts(size):
    chance, paths = random.Random(0), []
    for number in range(size):
        above = paths[chance.randrange(number // 8, number // 4)] if number > 20 else ()
        paths.append((*above, number))
    paths.sort()
    depth = max(map(len, paths))
    named = [[f"term {number}" for number in path] for path in paths]
    parents = [[p[-1], f"term {p[-1]}", p[-2] if p[1:] else "", f"name {p[-1]}"] for p in paths]
    yield "parents.csv", ["ID", "Name", "Parent", "Synonyms"], parents
    yield "parents.xlsx", ["ID", "Name", "Parent", "Synonyms"], parents
    yield "unnamed.csv", ["k", "x", "y"], [row[:3] for row in parents]
    yield "levels.csv", [f"Level {level + 1}" for level in range(depth)], named
    yield "paths.csv", ["Path"], [[" > ".join(path)] for path in named]


def write(size, folder):
    for name, header, rows in layouts(size):
        write_table(folder / name, header, rows)


def measure(path):
    start = time.process_time()
    concepts = len(read_thesaurus(path).concepts)
    seconds = time.process_time() - start
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    start = time.process_time()
    if path.suffix == ".xlsx":
        list(openpyxl.load_workbook(path, read_only=True).active.values)
    else:
        list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines()))
    return concepts, seconds, megabytes, time.process_time() - start


def alone(function, *arguments):
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(function, *arguments).result()


if __name__ == "__main__":
    print("file          concepts  seconds  peak MB  cells alone")
    for size in map(int, sys.argv[1:] or ["25000", "100000"]):
        with tempfile.TemporaryDirectory() as folder:
            alone(write, size, Path(folder))
            for path in sorted(Path(folder).iterdir()):
                concepts, seconds, megabytes, peer = alone(measure, path)
                print(f"{path.name:13}{concepts:9,}{seconds:9.1f}{megabytes:9.0f}{peer:13.2f}")
