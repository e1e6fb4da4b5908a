"""The scheme study on each data set that has a reference, and its speed beside scikit-learn's.

python benchmarks/study.py published    the tables of docs/published-results.md
python benchmarks/study.py speed        all twenty schemes on `large`, beside a script for one
"""

import gzip
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import fmean

from data_sets import DATA, FOLDS, REFERENCES, language_of, listed


def published(folder):
    from thesaurus_builder.affinity.schemes import DIRECTIONS, UNITS
    from thesaurus_builder.project.build import prepare
    from thesaurus_builder.project.study import study

    studies = {}
    for name, reference in FOLDS.items():
        terms, language = DATA / name / "given-terms.txt", language_of(name)
        project = prepare(DATA / name / "corpus", folder / name, terms=terms, language=language)
        for support in (1, 5):
            path = DATA / "references" / REFERENCES[reference]
            studies[name, support] = study(project, reference=path, min_support=support).results

    def match(results, units=UNITS, directions=DIRECTIONS[:3]):
        chosen = [results[unit, direction] for unit in units for direction in directions]
        if not all(result.findings for result in chosen):
            return "–"
        groups, pairs = (
            fmean(getattr(r, f) for r in chosen) for f in ("reference_match", "pair_match")
        )
        return f"{100 * groups:.0f} ({100 * pairs:.0f})"

    def table(title, columns, row, support=1):
        print(f"\n{title}\n\n| | {' | '.join(columns)} |")
        for name in FOLDS:
            print(f"| {name} | {' | '.join(row(studies[name, support], c) for c in columns)} |")

    def overlap(results, column):
        unit, direction = column.split(":")
        return f"{100 * results[unit, direction].overlap(results['sentence', direction]):.0f}"

    def span(results, direction):
        shares = [
            results[u, direction].reference_match for u in UNITS if results[u, direction].findings
        ]
        return f"{100 * min(shares):.0f}–{100 * max(shares):.0f}"

    def kind(results, names):
        findings = (f for d in DIRECTIONS[:2] for f in results["sentence", d].findings)
        return str(sum(finding.pair_relation in names.split("/") for finding in findings))

    table("Relations of the merging pair, sentence", ["USE", "BT/NT", "shared BT", "RT"], kind)
    table("Reference match, range over the units", DIRECTIONS, span)
    for support in (1, 5):
        about = f"groups (merging pair), minimum support {support}"
        table(
            f"By direction, sentence units: {about}",
            DIRECTIONS,
            lambda r, d: match(r, UNITS[:3], [d]),
            support,
        )
        table(
            f"By unit, AB_A and BA_A: {about}",
            UNITS,
            lambda r, u: match(r, [u], DIRECTIONS[:2]),
            support,
        )
    shared = [f"{unit}:{d}" for unit in ("window", "adjacent") for d in DIRECTIONS[:3]]
    table("Shared with sentence", shared, overlap)
    table(
        "Largest cluster, sentence", DIRECTIONS, lambda r, d: str(r["sentence", d].largest_cluster)
    )
    table(
        "sentence:AB_A shared with",
        ["BA_A"],
        lambda r, d: f"{100 * r['sentence', 'AB_A'].overlap(r['sentence', d]):.0f}",
    )


def peer(_):
    """One undirected sentence scheme, as a data scientist would write it."""
    import numpy as np
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import squareform
    from sklearn.feature_extraction.text import CountVectorizer

    def sentences():
        for path in sorted((DATA / "large" / "corpus").iterdir()):
            with gzip.open(path, "rt", encoding="utf-8") as file:
                for line in file:
                    yield from re.split(r"(?<=[.!?])\s+|\n\n", json.loads(line)["text"])

    vectorizer = CountVectorizer(vocabulary=listed("large", "given-terms.txt"), binary=True)
    counts = vectorizer.transform(sentences())
    together = (counts.T @ counts).toarray()
    containing = np.maximum(together.diagonal(), 1)
    distances = 1 - together / np.maximum.outer(containing, containing)
    linkage(squareform(distances, checks=False), "single")


def speed(folder):
    """Whole processes. The first run compiles the kernels, as it does after installing."""
    corpus, terms = DATA / "large" / "corpus", DATA / "large" / "given-terms.txt"
    ours = ["-m", "thesaurus_builder", "study", corpus, "--terms", terms, "--project"]
    environment = os.environ | {"NUMBA_CACHE_DIR": str(folder / "compiled")}
    for name, arguments in {
        "study, first run": [*ours, folder / "first"],
        "study": [*ours, folder / "second"],
        "scikit-learn, one scheme": [__file__, "peer"],
    }.items():
        start, quiet = time.perf_counter(), subprocess.DEVNULL
        command = [sys.executable, *arguments]
        process = subprocess.Popen(command, env=environment, stdout=quiet, stderr=quiet)
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0, command
        seconds, processor = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
        print(f"{name:<26}{seconds:6.1f} s{processor:6.1f} s CPU{usage.ru_maxrss / 1024:7.0f} MB")


if __name__ == "__main__":
    jobs = {"published": published, "speed": speed, "peer": peer}
    if len(sys.argv) != 2 or sys.argv[1] not in jobs:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        jobs[sys.argv[1]](Path(scratch))
