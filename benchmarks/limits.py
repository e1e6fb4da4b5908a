"""Builds from extreme files, each under a cap on memory. Run as: python benchmarks/limits.py

Needs Linux, which enforces the cap. Name some cases to run only those.
"""

import gzip
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path

from thesaurus_builder.workflows.demo import sample_folder

CAP = 3 * 1024**3
MB = 1024**2


def no_full_stop(folder):
    texts = (path.read_text(encoding="utf-8") for path in sample_folder().glob("documents/*"))
    words = sorted(word for text in texts for word in text.split() if word.isalpha())
    text = " ".join(random.Random(1).choices(words, k=9_000_000))
    (folder / "a.txt").write_text(text[: 50 * MB], encoding="utf-8")


def no_space(folder):
    (folder / "a.txt").write_text("x" * 50 * MB)


def distinct_terms(folder):
    """One document, in which each of 20,000 given terms comes three times."""
    syllables = ["".join(letters) for letters in product("bdfgklmnpt", "aio")]
    terms = ["".join(three) + "x" for three in product(syllables, repeat=3)][:20_000]
    words = random.Random(1).sample(terms * 3, 60_000)
    sentences = (" ".join(words[n : n + 20]) + "." for n in range(0, len(words), 20))
    (folder / "a.txt").write_text("\n\n".join(sentences))
    (listed := folder.with_name("terms.txt")).write_text("\n".join(terms))
    return ["--terms", listed]


def distinct_terms_not_given(folder):
    distinct_terms(folder)


def packed_gigabytes(folder):
    (folder / "a.txt.gz").write_bytes(gzip.compress(b"a" * 64 * MB) * 160)


def oversized(folder):
    with (folder / "a.pdf").open("wb") as file:
        file.truncate(2048 * MB)


def many_elements(folder):
    (folder / "a.html").write_text("<p>a" * 6_000_000)


CASES = [
    no_full_stop,
    no_space,
    distinct_terms,
    distinct_terms_not_given,
    packed_gigabytes,
    oversized,
    many_elements,
]


def measure(case, scratch):
    (corpus := scratch / "corpus").mkdir()
    options = ["--project", scratch / "project", "--no-model", *(case(corpus) or ())]
    start = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-m", "thesaurus_builder", "build", corpus, *options],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (CAP, CAP)),
    ) as process:
        last = process.stderr.read().splitlines()[-1].strip()
        _, status, usage = os.wait4(process.pid, 0)
    outcome = last.removeprefix("Error: ") if status else "built"
    return f"{time.perf_counter() - start:.0f} | {usage.ru_maxrss / 1024:,.0f} | {outcome}"


if __name__ == "__main__":
    print("| Case | Seconds | MB, largest process | Outcome |\n|---|--:|--:|---|")
    for case in CASES:
        if case.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            with tempfile.TemporaryDirectory() as scratch:
                print(f"| {case.__name__} | {measure(case, Path(scratch))} |", flush=True)
