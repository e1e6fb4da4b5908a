"""Mehler's evaluation on 502 German news texts, and the time for one tree over 5,000 documents.

python benchmarks/trees.py
"""

import gzip
import random
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
from data_sets import DATA, listed
from scipy.sparse.csgraph import minimum_spanning_tree
from sklearn.feature_extraction.text import TfidfVectorizer

from thesaurus_builder.cohesion.names import MODELS
from thesaurus_builder.workflows.build import prepare
from thesaurus_builder.workflows.studies.trees import evaluate_trees, reading_order

TEXTS, DIMENSIONS = 502, 2715  # as in the paper


def sampled(folder, data_set, size, **settings):
    lines = []
    for path in sorted((DATA / data_set / "corpus").iterdir()):
        data = path.read_bytes()
        lines += (gzip.decompress(data) if path.suffix == ".gz" else data).splitlines()
    corpus = folder / f"{data_set}.jsonl"
    corpus.write_bytes(b"\n".join(random.Random(0).sample(lines, size)))
    return prepare(corpus, folder / data_set, use_model=False, deduplicate=False, **settings)


def timed(name, work, *arguments, **options):
    start = time.perf_counter()
    result = work(*arguments, **options)
    print(f"{name}: {time.perf_counter() - start:.1f} s")
    return result


def peer(documents):
    texts = (" ".join(paragraph.text for paragraph in d.paragraphs) for d in documents)
    vectorizer = TfidfVectorizer(vocabulary=listed("large", "given-terms.txt"), dtype=np.float32)
    vectors = vectorizer.fit_transform(texts)
    minimum_spanning_tree(2 - (vectors @ vectors.T).toarray())


def main(folder):
    news = sampled(folder, "news-de", TEXTS, language="de", max_terms=DIMENSIONS)
    about = f"Evaluation of {len(news.documents)} roots, {len(news.vocabulary.terms):,} terms"
    tables = defaultdict(lambda: defaultdict(list))
    for model, _, measure, mean, deviation, wins in timed(about, evaluate_trees, news):
        digits = 1 if measure == "category_cohesion" else 3
        tables[measure][model].append(f"{mean:.{digits}f} ± {deviation:.{digits}f} ({wins})")
    for measure, rows in tables.items():
        print(f"\n| {measure} | MST | ST | CT | RST | MDT | MHT |")
        for model, cells in rows.items():
            print(f"| {model} | {' | '.join(cells)} |")

    large = sampled(folder, "large", 5000, terms=DATA / "large" / "given-terms.txt")
    print(f"\nOne tree over {len(large.documents):,} documents")
    for model in MODELS:
        timed(f"CT, {model}", reading_order, large, model=model)
    timed("MST, VS", reading_order, large, tree="MST")
    timed("MST, scikit-learn and scipy (from the text)", peer, large.documents)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
