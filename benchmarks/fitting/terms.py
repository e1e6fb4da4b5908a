"""Fit the forests that rank terms, on texts with a glossary or with a thesaurus of their field.

python -m benchmarks.fitting.terms
"""

import json
import shutil
from functools import cache
from typing import NamedTuple

import numpy as np

from benchmarks.data_sets import (
    DATA,
    FITTING_TEXTS,
    FOLDS,
    REFERENCES,
    WORK,
    judge,
    listed,
    reference,
    weights_folder,
)
from benchmarks.fitting.forests import fit_forest, save_forest
from benchmarks.fitting.word_weights import textbooks
from thesaurus_builder.corpus.reading import read_corpus
from thesaurus_builder.corpus.shards import make_shards
from thesaurus_builder.index.vocabulary import in_running_text
from thesaurus_builder.language import language_for
from thesaurus_builder.language.folding import Folding
from thesaurus_builder.language.tagging import tagged
from thesaurus_builder.terms.abbreviations import find_abbreviations
from thesaurus_builder.terms.eligibility import is_eligible, recurs
from thesaurus_builder.terms.finding import SHORTLIST, find_candidates
from thesaurus_builder.terms.names import name_kinds
from thesaurus_builder.terms.termhood import corpus_features

THESAURI = {
    "economics": "stw",
    "astronomy": "uat",
    "anatomy": "mesh",
    "politics": "eurovoc",
    "health": "mesh",
    "introduction-business": "stw",
    "psychology": "mesh",
    "microbiology": "mesh",
}
"""Each text, and the thesaurus whose labels are examples of terms in it."""
SIXTHS = (1, 4)  # of some texts are fitted on as well, so that small corpora are familiar
LABEL_WORTH = 0.3  # beside a glossary's term, since a thesaurus has words that a text only mentions
FORESTS = ("terms", "terms-other-languages")


class Sample(NamedTuple):
    text: str
    features: dict
    labels: list
    keys: list


def corpus_path(text):
    if (DATA / text).is_dir():
        return DATA / text / "corpus"
    records = sorted(textbooks()[text], key=lambda record: record["id"])
    path = WORK / f"{text}.jsonl"
    WORK.mkdir(exist_ok=True)
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return path


def samples(text):
    english, whole = language_for("en"), read_corpus([corpus_path(text)], "en").documents
    parts = [whole[n * len(whole) // 6 : (n + 1) * len(whole) // 6] for n in SIXTHS]
    for part in [whole, *parts] if text in (*FITTING_TEXTS, "politics") else [whole]:
        shards = [tagged(shard, english) for shard in make_shards(part, "en")]
        abbreviations = find_abbreviations(shards, english).long_forms
        folding = Folding(english, abbreviations)
        found, words = find_candidates(shards, folding, abbreviations, SHORTLIST)
        found = [one for one in found if recurs(one) and is_eligible(one, english)]
        features = corpus_features(found, name_kinds(found, english), words, english)
        labels = [one.label for one in found]
        yield Sample(text, features, labels, list(map(judge().key, labels)))


@cache
def thesaurus_keys(name):
    source = reference(name)
    labels = [*source.preferred.values(), *(a for v in source.alternative.values() for a in v)]
    return {judge().key(in_running_text(label)) for label in labels}


def in_glossary(sample):
    glossary = set(map(judge().key, listed(sample.text, "gold-terms.txt")))
    return np.array([key in glossary for key in sample.keys], float)


def text_weight(sample):
    return 0.5 if sample.text == "anatomy" else 1  # its glossary is five times as long as others


def targets(sample, glossary_forest):
    """Where there is no glossary, a forest that has learnt from the others stands in for it.

    A thesaurus's label counts only so far as it is not a word of every field.
    """
    features, labels = sample.features, thesaurus_keys(THESAURI[sample.text])
    if sample.text in FITTING_TEXTS:
        defined = in_glossary(sample)
    else:
        defined = 1 / (1 + np.exp(-glossary_forest.log_odds(features)))
    labelled = np.array([key in labels for key in sample.keys])
    particular = LABEL_WORTH * labelled * (1 - features["english_evenness"] ** 4)
    return np.maximum(defined, particular) * (1 - features["english_vague"] ** 2)


def fit(some):
    """The English forest, and one that needs nothing of English."""
    glossed = [sample for sample in some if sample.text in FITTING_TEXTS]
    first = fit_forest([(s.features, in_glossary(s), text_weight(s)) for s in glossed], 80)
    english, neutral = [], []
    for sample in some:
        wanted = targets(sample, first)
        # A term weighs as the square root of its uses: missing a common one costs more.
        by_use = 1 + wanted * (np.exp(sample.features["whole"] / 2) - 1)
        weights = text_weight(sample) * by_use
        english.append((sample.features, wanted, weights))
        shared = {k: v for k, v in sample.features.items() if not k.startswith("english_")}
        neutral.append((shared, wanted, weights))
    return fit_forest(english, 120), fit_forest(neutral, 120)


def main(folds=(None, *REFERENCES)):
    every = [sample for text in THESAURI for sample in samples(text)]
    for without in folds:
        unseen = [text for text in THESAURI if without in (THESAURI[text], FOLDS.get(text, ""))]
        folder = weights_folder(without)
        if without and not unseen:
            folder.mkdir(parents=True, exist_ok=True)
            for name in FORESTS:
                shutil.copy(weights_folder(None) / f"{name}.json.gz", folder)
            continue
        forests = fit([sample for sample in every if sample.text not in unseen])
        for name, forest in zip(FORESTS, forests, strict=True):
            save_forest(forest, folder, name)


if __name__ == "__main__":
    main()
