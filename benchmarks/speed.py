"""Time and memory of whole processes, beside the peers, as Markdown tables.

    python benchmarks/speed.py [ROW...]

The rows are study, accounting, large, start and compiling, which are the default; and scale, or
one of its rows such as scale-10-5000 (millions of words, terms). Memory is the peak of the sum
over a process and its workers.
"""

import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from functools import cache
from itertools import count, islice, product
from pathlib import Path
from typing import NamedTuple

import psutil

from thesaurus_builder import Project

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
PEERS = Path(__file__).with_name("peers")
ACCOUNTING, LARGE = DATA / "accounting" / "corpus", DATA / "large" / "corpus"
GIVEN = DATA / "large" / "given-terms.txt"
SCRATCH = tempfile.TemporaryDirectory()
FOLDERS = (Path(SCRATCH.name) / str(number) for number in count())


class Run(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float

    def __str__(self):
        return f"{self.seconds:.1f} | {self.cpu:.1f} | {self.megabytes:,.0f}"


def python(*arguments, **environment):
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""} | environment
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "env": environment}
    before, start, peak = os.times(), time.perf_counter(), 0
    process = subprocess.Popen([sys.executable, *map(str, arguments)], **options)
    while process.returncode is None:
        with suppress(psutil.Error):
            family = [parent := psutil.Process(process.pid), *parent.children(recursive=True)]
            peak = max(peak, sum(one.memory_info().rss for one in family))
        with suppress(subprocess.TimeoutExpired):
            output = process.communicate(timeout=0.1)[0]
    seconds = time.perf_counter() - start
    if process.returncode:
        sys.exit(output.decode())
    return Run(seconds, sum(os.times()[2:4]) - sum(before[2:4]), peak / 1024**2)


def command(*arguments, **environment):
    return python("-m", "thesaurus_builder", *arguments, **environment)


def build(corpus, *options):
    project = next(FOLDERS)
    return command("build", corpus, "--project", project, *options), project


@cache
def warmed():
    """A project, after which the model is downloaded and all code is compiled."""
    project = build(ACCOUNTING)[1]
    command("study", "--project", project)
    return project


@cache
def script():
    return python(PEERS / "one_scheme.py", LARGE, GIVEN)


def compared(work, ours, peer, theirs):
    return f"| {work} | {ours} | {peer} | {theirs} | {ours.seconds / theirs.seconds:.2f} |"


def study():
    ours = command("study", LARGE, "--terms", GIVEN, "--project", next(FOLDERS))
    yield compared("`study` of large, 20 schemes", ours, "scikit-learn, 1 scheme", script())


def accounting():
    theirs = python(PEERS / "yake_terms.py", ACCOUNTING)
    yield compared("`build` of accounting", build(ACCOUNTING)[0], "YAKE, terms only", theirs)


def large():
    """The documents that are added come from all through the corpus, and so touch every shard."""
    first, fresh = build(LARGE)
    yield compared("`build` of large", first, "scikit-learn, 1 scheme", script())
    added = []
    (corpus := next(FOLDERS)).mkdir()
    for path in sorted(LARGE.iterdir()):
        records = read(path)
        added += records[::100]
        write(corpus / path.name, (one for n, one in enumerate(records) if n % 100))
    project = build(corpus)[1]
    write(corpus / "added.jsonl.gz", added)
    again = command("build", "--project", project)
    for name in ("exports/terms.csv", "exports/relations.csv"):
        if (project / name).read_bytes() != (fresh / name).read_bytes():
            sys.exit(f"The rebuild's {name} is not that of a fresh build.")
    yield compared("Rebuild of large with 1% more", again, "our first build", first)


def start():
    project = ["--project", warmed()]
    for name, arguments in {
        "--help": [],
        "show": ["inventory", *project],
        "export": ["--format", "turtle", "-o", next(FOLDERS) / "out.ttl", *project],
    }.items():
        seconds = sorted(command(name, *arguments).seconds for _ in range(5))[2]
        yield f"| `{name}` | {seconds:.2f} |"


def compiling():
    for name, *corpus in (["build", ACCOUNTING], ["study", ACCOUNTING, "--terms", GIVEN]):
        kernels = str(next(FOLDERS))
        first, later = (
            command(name, *corpus, "--project", next(FOLDERS), NUMBA_CACHE_DIR=kernels).seconds
            for _ in range(2)
        )
        yield f"| `{name}` of accounting | {first:.1f} | {later:.1f} |"


def scale(millions, terms):
    run, project = build(corpus_of(millions), "--max-terms", terms, "--no-deduplicate")
    drafted = len(Project.open(project).vocabulary.terms)
    cached = sum(file.stat().st_size for file in (project / "cache").rglob("*")) / 1024**2
    yield f"| {millions} million | {drafted:,} | {run} | {cached:,.0f} |"


@cache
def corpus_of(millions):
    """Large, over and over. In each later copy its rarest words are new ones, as in real text."""
    records = [record for path in sorted(LARGE.iterdir()) for record in read(path)]
    words = Counter(word for record in records for word in record["text"].split(" "))
    rare = {word for word, times in words.items() if times == 1 and word.isalpha()}
    size = round(len(records) * millions * 1e6 / words.total())

    def copies():
        for copy, record in product(range(size // len(records) + 1), spread(records)):
            prefix = "" if not copy else f"{chr(ord('a') + copy)}o"
            text = " ".join(prefix + w if w in rare else w for w in record["text"].split(" "))
            yield {"id": f"{copy}/{record['id']}", "text": text}

    (corpus := next(FOLDERS)).mkdir()
    wanted = islice(copies(), size)
    for number in range(0, size, 2000):
        write(corpus / f"{number}.jsonl.gz", islice(wanted, 2000))
    return corpus


def spread(records):
    """So that the first tenth has some of every source."""
    return [record for start in range(11) for record in records[start::11]]


def read(path):
    return list(map(json.loads, gzip.decompress(path.read_bytes()).splitlines()))


def write(path, records):
    path.write_bytes(gzip.compress("\n".join(map(json.dumps, records)).encode(), 1))


FIGURES = "Seconds | CPU seconds | MB"
TABLES = {
    f"Work | {FIGURES} | Peer | {FIGURES} | Time against the peer's": {
        "study": study,
        "accounting": accounting,
        "large": large,
    },
    "Command, on accounting | Seconds (median of 5)": {"start": start},
    "Work | Seconds, first run after installing | Seconds, later": {"compiling": compiling},
    f"Words | Terms | {FIGURES} | MB of cache": {
        f"scale-{millions}-{terms}": lambda size=(millions, terms): scale(*size)
        for millions, terms in product((1, 10, 100), (5000, 50000))
    },
}


def main(wanted):
    known = [name for rows in TABLES.values() for name in rows]
    if not set(wanted) <= {*known, "scale"}:
        sys.exit(__doc__)
    warmed()
    for header, rows in TABLES.items():
        if chosen := [name for name in rows if {name, name.split("-")[0]} & set(wanted)]:
            print(f"\n| {header} |\n|---|{'--:|' * header.count('|')}")
            for line in (line for name in chosen for line in rows[name]()):
                print(line, flush=True)


if __name__ == "__main__":
    with SCRATCH:
        main(sys.argv[1:] or ["study", "accounting", "large", "start", "compiling"])
