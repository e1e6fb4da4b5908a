"""Time and memory of whole processes, beside the peers, as Markdown tables.

    python benchmarks/speed.py [--runs N] [ROW...]

The rows are study, accounting, large, rebuild, start and compiling, which are the default; and
scale, or one of its rows such as scale-10-5000 (millions of words, terms). Memory is the peak of
the sum over a process and its workers.

Each figure is the median of N runs: by default 5, or 1 for scale. Ours and the peer's take turns,
and the time against the peer's is the median of those pairs' ratios, with the least and the most.
"""

import argparse
import gzip
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import suppress
from functools import cache, partial
from itertools import count, islice, product
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

from thesaurus_builder import Project

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
PEERS = Path(__file__).with_name("peers")
ACCOUNTING, LARGE = DATA / "accounting" / "corpus", DATA / "large" / "corpus"
GIVEN = DATA / "large" / "given-terms.txt"
TOP_CONCEPTS = """Biology Business Chemistry Economics Government History Mathematics Medicine
    Physics Psychology Sociology""".split()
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


def script():
    return python(PEERS / "one_scheme.py", LARGE, GIVEN)


def typical(runs):
    return Run(*map(median, zip(*runs, strict=True)))


def compared(work, peer, pairs):
    """Each pair is a run of ours and one of the peer's."""
    ours, theirs = map(typical, zip(*pairs, strict=True))
    ratios = sorted(one.seconds / other.seconds for one, other in pairs)
    ratio = f"{median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"
    return f"| {work} | {ours} | {peer} | {theirs} | {ratio} |"


def study(runs):
    ours = partial(command, "study", LARGE, "--terms", GIVEN, "--project")
    pairs = [(ours(next(FOLDERS)), script()) for _ in range(runs)]
    yield compared("`study` of large, 20 schemes", "scikit-learn, 1 scheme", pairs)


def accounting(runs):
    yake = partial(python, PEERS / "yake_terms.py", ACCOUNTING)
    pairs = [(build(ACCOUNTING)[0], yake()) for _ in range(runs)]
    yield compared("`build` of accounting", "YAKE, terms only", pairs)


def large(runs):
    pairs = [(build(LARGE)[0], script()) for _ in range(runs)]
    yield compared("`build` of large", "scikit-learn, 1 scheme", pairs)


def rebuild(runs):
    """Each is paired with a first build, and must give what a build without the cache gives."""
    (tops := next(FOLDERS)).write_text("\n".join(TOP_CONCEPTS), encoding="utf-8")
    described = "--title", "Large", "--base-iri", "https://example.com/large/"
    outlined = "--top-concepts", tops
    fewer, added = all_but_a_hundredth()
    smaller = build(fewer)[1]
    whole, rows = build(LARGE, *described)[1], defaultdict(list)
    with_tops, with_more = uncached(whole, *outlined), uncached(smaller, fewer, added)
    # The outline follows the last draft, so only the terms are just those of a first build.
    if terms_of(with_more) != terms_of(whole):
        sys.exit("The terms of a rebuild with more documents are not those of a first build.")
    expected = [outputs(folder) for folder in (whole, with_tops, with_more)]
    for _ in range(runs):
        first, project = build(LARGE)
        grown = shutil.copytree(smaller, next(FOLDERS))
        for change, folder, options, wanted in [
            ("nothing changed", project, (), outputs(project)),
            ("another title and base IRI", project, described, expected[0]),
            ("other top concepts", project, outlined, expected[1]),
            ("1% more documents", grown, (fewer, added), expected[2]),
        ]:
            rows[change].append((command("build", *options, "--project", folder), first))
            if wrong := [name for name, data in outputs(folder).items() if data != wanted[name]]:
                sys.exit(f"With {change}, a rebuild gives another {', '.join(wrong)}.")
    for change, pairs in rows.items():
        yield compared(f"Rebuild of large with {change}", "our first build", pairs)


def all_but_a_hundredth():
    """And the rest, which comes from all through the corpus, and so touches every shard."""
    fewer, added, rest = next(FOLDERS), next(FOLDERS).with_suffix(".jsonl.gz"), []
    fewer.mkdir()
    for path in sorted(LARGE.iterdir()):
        records = read(path)
        rest += records[::100]
        write(fewer / path.name, (one for n, one in enumerate(records) if n % 100))
    write(added, rest)
    return fewer, added


def uncached(project, *options):
    """A copy of it, built again without its cache."""
    copy = shutil.copytree(project, next(FOLDERS), ignore=shutil.ignore_patterns("cache"))
    command("build", *options, "--project", copy)
    return copy


def outputs(project):
    files = (*project.glob("exports/*"), *project.glob("lists/*"))
    return {file.name: file.read_bytes() for file in files}


def terms_of(folder):
    project = Project.open(folder)
    return project.vocabulary, project.runners_up


def start(runs):
    project = ["--project", warmed()]
    for name, arguments in {
        "--help": [],
        "show": ["inventory", *project],
        "export": ["--format", "turtle", "-o", next(FOLDERS) / "out.ttl", *project],
    }.items():
        seconds = median(command(name, *arguments).seconds for _ in range(runs))
        yield f"| `{name}` | {seconds:.2f} |"


def compiling(runs):
    def first_and_later(*arguments):
        kernels = str(next(FOLDERS))
        return [
            command(*arguments, "--project", next(FOLDERS), NUMBA_CACHE_DIR=kernels)
            for _ in range(2)
        ]

    for name, *corpus in (["build", ACCOUNTING], ["study", ACCOUNTING, "--terms", GIVEN]):
        pairs = [first_and_later(name, *corpus) for _ in range(runs)]
        first, later = map(typical, zip(*pairs, strict=True))
        yield f"| `{name}` of accounting | {first.seconds:.1f} | {later.seconds:.1f} |"


def scale(millions, terms, runs):
    options = "--max-terms", terms, "--no-deduplicate"
    timed, projects = zip(*(build(corpus_of(millions), *options) for _ in range(runs)), strict=True)
    drafted = len(Project.open(projects[0]).vocabulary.terms)
    cached = sum(file.stat().st_size for file in (projects[0] / "cache").rglob("*")) / 1024**2
    yield f"| {millions} million | {drafted:,} | {typical(timed)} | {cached:,.0f} |"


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
        "rebuild": rebuild,
    },
    "Command, on accounting | Seconds": {"start": start},
    "Work | Seconds, first run after installing | Seconds, later": {"compiling": compiling},
    f"Words | Terms | {FIGURES} | MB of cache": {
        f"scale-{millions}-{terms}": partial(scale, millions, terms)
        for millions, terms in product((1, 10, 100), (5000, 50000))
    },
}


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("rows", nargs="*")
    parser.add_argument("--runs", type=int)
    options = parser.parse_args()
    known = [name for rows in TABLES.values() for name in rows]
    wanted = set(options.rows) or {name for name in known if not name.startswith("scale")}
    if not wanted <= {*known, "scale"} or (options.runs is not None and options.runs < 1):
        sys.exit(__doc__)
    warmed()
    for header, rows in TABLES.items():
        if chosen := [name for name in rows if {name, name.split("-")[0]} & wanted]:
            print(f"\n| {header} |\n|---|{'--:|' * header.count('|')}")
            for name in chosen:
                for line in rows[name](options.runs or (1 if name.startswith("scale") else 5)):
                    print(line, flush=True)


if __name__ == "__main__":
    with SCRATCH:
        main()
