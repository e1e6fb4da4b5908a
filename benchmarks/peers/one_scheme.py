"""One undirected sentence scheme, clustered, as a data scientist would write it.

python benchmarks/peers/one_scheme.py CORPUS TERMS

CORPUS is a folder of .jsonl.gz files, and TERMS has one word on each line.
"""

import gzip
import json
import re
import sys
from pathlib import Path

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform
from sklearn.feature_extraction.text import CountVectorizer


def sentences(corpus):
    for path in sorted(corpus.iterdir()):
        with gzip.open(path, "rt", encoding="utf-8") as file:
            for line in file:
                yield from re.split(r"(?<=[.!?])\s+|\n\n", json.loads(line)["text"])


def main(corpus, terms):
    words = terms.read_text(encoding="utf-8").splitlines()
    counts = CountVectorizer(vocabulary=words, binary=True).transform(sentences(corpus))
    together = (counts.T @ counts).toarray()
    containing = np.maximum(together.diagonal(), 1)
    distances = 1 - together / np.maximum.outer(containing, containing)
    merges = linkage(squareform(distances, checks=False), "single")
    print(f"{len(merges):,} merges, from {counts.shape[0]:,} sentences")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*map(Path, sys.argv[1:]))
