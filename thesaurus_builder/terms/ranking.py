"""Ranking a corpus's noun phrases by how likely each is to be a term of its domain."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from thesaurus_builder.arrays import Floats
from thesaurus_builder.corpus.shards import Shard
from thesaurus_builder.language.folding import Folding
from thesaurus_builder.models.encoder import Encoder
from thesaurus_builder.models.fitted import Features, Forest
from thesaurus_builder.terms.candidates import shortlist
from thesaurus_builder.terms.labels import best_label
from thesaurus_builder.terms.termhood import Candidate
from thesaurus_builder.terms.usage import measure_usage
from thesaurus_builder.workers import ALONE, Workers

SHORTLIST = 12_000
_TYPICAL = 300  # the best candidates, which stand for the domain


def find_candidates(
    shards: Sequence[Shard],
    folding: Folding,
    abbreviations: Mapping[str, str],
    size: int,
    workers: Workers = ALONE,
) -> tuple[list[Candidate], Counter[str]]:
    """Up to `size` noun phrases, and how often each word of the corpus occurs."""
    usage = measure_usage(shards, shortlist(shards, folding, size, workers), folding, workers)
    long_forms = {folding.key(long): long for long in abbreviations.values()}
    counts = {name: values.tolist() for name, values in usage.counts.items()}
    labels = [best_label(spellings, folding.language) for spellings in usage.spellings]
    every = (spelling.text for spellings in usage.spellings for spelling in spellings)
    cited = folding.language.citation_forms(labels, every)
    candidates = []
    for n, spellings in enumerate(usage.spellings):
        key = folding.key(labels[n])
        label = cited[n] if folding.key(cited[n]) == key else labels[n]
        if key in long_forms and label.removesuffix("s") in abbreviations:
            label = long_forms[key]
        written: Counter[str] = Counter()
        for spelling, count in spellings.items():
            written[spelling.text] += count
        own = {name: values[n] for name, values in counts.items()}
        pattern = usage.patterns[n].most_common(1)[0][0]
        candidates.append(Candidate(label, key, pattern, own, written, key in long_forms))
    return candidates, usage.words


def termhood(features: Features, forest: Forest) -> Floats:
    """Roughly log-odds. The forest knows glossaries, which favour rare and well-defined terms.

    A thesaurus is for indexing, so it also wants what the documents keep saying.
    """
    defined = features["named"] + features["defined_first"] + features["abbreviated"] > 0
    in_passing = (features["frequency"] == 0) & ~defined
    scores: Floats = (
        forest.log_odds(features)
        + 0.3 * features["whole"]
        + 0.4 * features["most_keyness"]
        + 1.0 * features["abbreviated"]
        - 0.5 * features["capitalised_share"]
        - 2.0 * in_passing
    )
    return scores


def in_domain(labels: Sequence[str], encoder: Encoder) -> Floats:
    """What to add to the termhood of each label, given best first, for resembling the best."""
    vectors = encoder.vectors(labels)
    typical = vectors[: min(_TYPICAL, 1 + len(labels) // 8)]
    closeness = vectors @ (typical.mean(axis=0) - vectors.mean(axis=0))
    bonus: Floats = 0.9 * (closeness - closeness.mean()) / (closeness.std() + 1e-6)
    return bonus


def as_score(termhood: Floats) -> Floats:
    """From 0 to 1, rounded so that ties fall alike on every machine."""
    scores: Floats = np.round(1 / (1 + np.exp(-(termhood + 2) / 2)), 6)
    return scores
