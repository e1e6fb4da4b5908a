"""How the time to find pairs grows with the terms, and what is lost by not comparing them all.

    thesaurus-builder build CORPUS --project out --max-terms 50000
    python -m benchmarks.pairs out [MOST]

It takes every fourth of the project's terms, every second, and all. Up to MOST terms, by default
25,000, it also compares all pairs, as smaller drafts do.
"""

import sys
import time
from dataclasses import fields, replace
from unittest.mock import patch

import numpy as np

from benchmarks.quality import print_table
from thesaurus_builder import Project
from thesaurus_builder.corpus.shards import make_shards
from thesaurus_builder.index.concordance import Concordance
from thesaurus_builder.language.tagging import tagged
from thesaurus_builder.models import neighbours
from thesaurus_builder.relations.features.base import CorpusIndex
from thesaurus_builder.relations.link_selection import WITH_OUTLINE, choose_links, read_link_model
from thesaurus_builder.relations.linker import never_broader
from thesaurus_builder.relations.scoring import (
    extract_features,
    feature_extractors,
    find_pairs,
    read_relation_model,
)
from thesaurus_builder.threads import one_blas_thread

COLUMNS = ("CPU seconds", "Comparing all", "Pairs kept", "BT kept", "RT kept")


def thinned(corpus, step):
    vocabulary, stream = corpus.concordance.vocabulary, corpus.concordance.stream
    terms, kept = vocabulary.terms[::step], stream.terms % step == 0
    columns = {field.name: getattr(stream, field.name)[kept] for field in fields(stream)[:6]}
    stream = replace(stream, **columns | {"terms": columns["terms"] // step})
    vocabulary = replace(vocabulary, terms=terms, subjects=len(terms))
    return CorpusIndex(Concordance(vocabulary, stream, ()), corpus.shards)


def found_pairs(corpus, vectors):
    extractors = feature_extractors("links", corpus, vectors, None).values()
    start = time.process_time()
    pairs = find_pairs(extractors, corpus.size)
    return time.process_time() - start, extractors, pairs


def pairs_and_links(corpus, extractors, pairs):
    """The pairs, the BT and the RT, each as one number."""
    scored = read_relation_model(None, "links").predict(pairs, extract_features(extractors, pairs))
    model, barred = read_link_model(None, "links"), never_broader(corpus, scored)
    a, b = scored.pairs.a, scored.pairs.b
    choices = choose_links(scored, model, WITH_OUTLINE, barred)
    bt, rt = ([one.place for one in choices if one.relation == kind] for kind in ("BT", "RT"))
    undirected = np.minimum(a, b) * pairs.size + np.maximum(a, b)
    return pairs.a * pairs.size + pairs.b, (a * pairs.size + b)[bt], undirected[rt]


def row(corpus, vectors, *, compared):
    seconds, *found = found_pairs(corpus, vectors)
    if not compared:
        return [f"{seconds:.1f}", "", "", "", ""]
    ours = pairs_and_links(corpus, *found)
    with patch.object(neighbours, "MOST_EXACT", corpus.size):
        exact_seconds, *found = found_pairs(corpus, vectors)
        exact = pairs_and_links(corpus, *found)
    kept = (np.isin(every, some).mean() for every, some in zip(exact, ours, strict=True))
    return [f"{seconds:.1f}", f"{exact_seconds:.1f}", *(f"{share:.1%}" for share in kept)]


def rows(whole, vectors, compared):
    with patch.object(neighbours, "MOST_EXACT", 0):  # to load the compiled loops
        found_pairs(thinned(whole, step := 1 + whole.size // 500), vectors[::step])
    for step in (4, 2, 1):
        corpus = thinned(whole, step)
        cells = row(corpus, vectors[::step].copy(), compared=compared(corpus.size))
        yield f"{corpus.size:,}", cells


def main(folder, most=25_000):
    project = Project.open(folder)
    language = project.vocabulary.folding().language
    shards = [tagged(shard, language) for shard in make_shards(project.documents, language.code)]
    whole = CorpusIndex(Concordance(project.vocabulary, project.stream, ()), shards)
    with one_blas_thread():
        found = rows(whole, project.term_scores.vectors, lambda size: size <= int(most))
        print_table("Terms", COLUMNS, found)


if __name__ == "__main__":
    main(*sys.argv[1:])
