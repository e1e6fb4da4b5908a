"""Tagging: F1 and time on librarians' titles beside Annif, and large with MeSH beside its build.

    python -m benchmarks.tagging [titles] [annif] [large]

Annif is trained on 5,000 titles. It is best installed in an environment of its own: set ANNIF to
its command, unless that is on the PATH. It needs NLTK's punkt_tab. Label vectors are cached, so
`large` starts with none.
"""

import csv
import gzip
import json
import os
import shutil
import sys
from collections import defaultdict
from itertools import islice
from statistics import mean

from benchmarks.data_sets import DATA, REFERENCES
from benchmarks.speed import FOLDERS, LARGE, build, command, python

INDEXED = DATA / "indexed"
TEST, YSO = INDEXED / "test.jsonl", INDEXED / "yso-labels.ttl.gz"
MLLM = "[mllm]\nname=MLLM\nlanguage=en\nbackend=mllm\nanalyzer=snowball(english)\nvocab=yso\n"


def records(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        yield from map(json.loads, file)


def f1(tags):
    """Of the first five, as a mean over the test titles."""
    pairs = ((set(tags[one["id"]][:5]), set(one["subjects"])) for one in records(TEST))
    return 100 * mean(2 * len(ours & theirs) / (len(ours) + len(theirs)) for ours, theirs in pairs)


def tag(corpus, thesaurus, cache, *options):
    output = next(FOLDERS).with_suffix(".csv")
    arguments = "tag", corpus, "--thesaurus", thesaurus, "-o", output, *options
    run, tags = command(*arguments, HF_ASSETS_CACHE=str(cache)), defaultdict(list)
    with output.open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            tags[row["document"]].append(row["concept"])
    return run, tags


def titles():
    cache = next(FOLDERS)
    for name, options in {"first run": [], "again": [], "`--no-model`": ["--no-model"]}.items():
        run, tags = tag(TEST, YSO, cache, *options)
        yield f"| `tag` of the titles, {name} | {run} | {f1(tags):.1f} |"


def annif():
    if not (program := os.environ.get("ANNIF") or shutil.which("annif")):
        sys.exit("Install Annif, and set ANNIF to its command.")
    (folder := next(FOLDERS)).mkdir()
    (folder / "projects.cfg").write_text(MLLM)
    (folder / "yso.ttl").write_bytes(gzip.decompress(YSO.read_bytes()))
    with (folder / "train.tsv").open("w", encoding="utf-8") as file:
        for one in islice(records(INDEXED / "train.jsonl.gz"), 5000):
            print(
                " ".join(one["text"].split()),
                " ".join(f"<{s}>" for s in one["subjects"]),
                sep="\t",
                file=file,
            )
    (folder / "test").mkdir()
    for one in records(TEST):
        (folder / "test" / f"{one['id']}.txt").write_text(one["text"], encoding="utf-8")
    settings = {
        "ANNIF_PROJECTS": str(folder / "projects.cfg"),
        "ANNIF_DATADIR": str(folder / "data"),
    }
    launcher = "-c", "import subprocess, sys; sys.exit(subprocess.call(sys.argv[1:]))", program
    for name, arguments in {
        "loading the vocabulary": ["load-vocab", "yso", folder / "yso.ttl"],
        "training": ["train", "mllm", folder / "train.tsv"],
    }.items():
        yield f"| Annif's MLLM, {name} | {python(*launcher, *arguments, **settings)} | |"
    run = python(*launcher, "index", "mllm", folder / "test", "--limit", 5, **settings)
    tags = {
        path.stem: [
            line.split("\t")[0].strip("<>") for line in path.read_text("utf-8").splitlines()
        ]
        for path in (folder / "test").glob("*.annif")
    }
    yield f"| Annif's MLLM, tagging | {run} | {f1(tags):.1f} |"


def large():
    run, _ = tag(LARGE, REFERENCES["mesh"], next(FOLDERS))
    yield f"| `tag` of large with MeSH, first run | {run} | |"
    yield f"| `build` of large | {build(LARGE)[0]} | |"


ROWS = {"titles": titles, "annif": annif, "large": large}

if __name__ == "__main__":
    print("| Work | Seconds | CPU seconds | MB | F1 |\n|---|--:|--:|--:|--:|")
    for name in sys.argv[1:] or ROWS:
        for line in ROWS[name]():
            print(line, flush=True)
