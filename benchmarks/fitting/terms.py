"""Fit the forest that ranks terms, on three textbooks and their glossaries.

python -m benchmarks.fitting.terms
"""

import numpy as np

from benchmarks.data_sets import (
    FITTING_TEXTS,
    FOLDS,
    REFERENCES,
    documents,
    judge,
    listed,
    reference,
    weights_folder,
)
from benchmarks.fitting.forests import fit_forest, save_forest
from thesaurus_builder.corpus.shards import make_shards
from thesaurus_builder.index.vocabulary import in_running_text
from thesaurus_builder.language import language_for
from thesaurus_builder.language.folding import Folding
from thesaurus_builder.language.tagging import tagged
from thesaurus_builder.terms.abbreviations import find_abbreviations
from thesaurus_builder.terms.ranking import SHORTLIST, find_candidates
from thesaurus_builder.terms.termhood import corpus_features

PARTS = 6  # each book is also cut up, so that small corpora are familiar


def samples(text):
    """A glossary's term counts as 1, and any other label of the text's reference as a quarter."""
    key, english = judge().key, language_for("en")
    source = reference(FOLDS[text])
    labels = [*source.preferred.values(), *(a for v in source.alternative.values() for a in v)]
    targets = {key(in_running_text(label)): 0.25 for label in labels}
    targets |= {key(term): 1.0 for term in listed(text, "gold-terms.txt")}
    whole = documents(text)
    parts = [whole[n * len(whole) // PARTS : (n + 1) * len(whole) // PARTS] for n in range(PARTS)]
    for part in (whole, *parts):
        shards = [tagged(shard, english) for shard in make_shards(part, "en")]
        abbreviations = find_abbreviations(shards, english).long_forms
        folding = Folding(english, abbreviations)
        found, words = find_candidates(shards, folding, abbreviations, SHORTLIST)
        wanted = np.array([targets.get(key(candidate.label), 0.0) for candidate in found])
        # Anatomy's glossary is five times as long as the others.
        weight = (1 if part is whole else 0.3) * (0.5 if text == "anatomy" else 1)
        yield corpus_features(found, words, english), wanted, weight


def main(folds=(None, *REFERENCES)):
    by_text = {text: list(samples(text)) for text in FITTING_TEXTS}
    for without in folds:
        allowed = [one for text, some in by_text.items() if FOLDS[text] != without for one in some]
        forest = fit_forest(allowed, 120, num_leaves=12, min_data_in_leaf=100)
        save_forest(forest, weights_folder(without), "terms")


if __name__ == "__main__":
    main()
