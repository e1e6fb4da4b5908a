"""Fit the tagger's weights on the titles that librarians indexed for training.

    python -m benchmarks.fitting.tags

The titles are of Finna.fi records with YSO subjects: National Library of Finland, CC0. The trees
see features from weights that were fitted without those titles, as they will in use.
"""

import gzip
import json
from collections import namedtuple

import numpy as np

from benchmarks.data_sets import DATA, WORK
from benchmarks.fitting.forests import fit_forest, save_forest
from thesaurus_builder import read_thesaurus
from thesaurus_builder.arrays import unit
from thesaurus_builder.corpus.documents import Document, Paragraph
from thesaurus_builder.corpus.packing import Documents, pack
from thesaurus_builder.corpus.spool import Spool
from thesaurus_builder.models.encoder import open_encoder
from thesaurus_builder.models.fitted import SHIPPED
from thesaurus_builder.tagging.candidates import find_candidates, title_features
from thesaurus_builder.tagging.labels import ConceptTable
from thesaurus_builder.tagging.meaning import TextVectors
from thesaurus_builder.tagging.precedents import SUBJECT_DIMENSIONS, IndexedTitles, Precedents
from thesaurus_builder.tagging.scoring import WEIGHTS_NAME, VectorWeights
from thesaurus_builder.tagging.tagger import Tagger

INDEXED = DATA / "indexed"
NEAR, ROUNDS = 10, 160
SETTINGS = {"num_leaves": 20, "learning_rate": 0.08, "feature_fraction": 0.5, "max_bin": 63}
Fold = namedtuple("Fold", "batch texts chosen trials")
# Nothing that depends on the other documents, or on the thesaurus's links.
FEATURES = """rarity fit first is_phrase cosine coherence keyness words popularity projected
    label_words shared_stems missing_stems cosine_gap cosine_rank projected_gap
    projected_rank votes close_votes votes_gap votes_rank typical uses
    when_mentioned when_near""".split()


def ridge(rows, targets, penalty, weights=1.0):
    weighted = rows.T * weights
    return np.linalg.solve(weighted @ rows + penalty * np.eye(rows.shape[1]), weighted @ targets)


def trials(concepts, batch, texts, chosen):
    """As `IndexedTitles.trials`, by concept."""
    sure = batch.mentions.only(batch.mentions.fit > 0.5)
    mentioned = zip(sure.documents.tolist(), sure.concepts.tolist(), strict=True)
    nearest = np.argpartition(texts.vectors @ concepts.T, -NEAR, axis=1)[:, -NEAR:].tolist()
    near = ((title, concept) for title, own in enumerate(nearest) for concept in own)
    counts = np.zeros((4, len(concepts)), np.int16)
    for row, pairs in ((0, mentioned), (2, near)):
        for title, concept in pairs:
            counts[row : row + 2, concept] += 1, concept in chosen[title]
    return counts


def fit_weights(concepts, folds):
    titles = np.concatenate([fold.texts.vectors for fold in folds])
    subjects = [one for fold in folds for one in fold.chosen]
    means = unit(np.array([concepts[sorted(one)].sum(axis=0) for one in subjects]))
    projection = 0.4 * np.eye(titles.shape[1]) + ridge(titles, means - 0.4 * titles, 6)

    assignments = np.array([(n, one) for n, own in enumerate(subjects) for one in sorted(own)]).T
    uses = np.bincount(assignments[1], minlength=len(concepts))
    popularity = np.log1p(uses * 10_000 / len(titles))

    counts = sum(fold.trials for fold in folds)
    seen = counts[0] > 0
    shares, weights = counts[1, seen] / counts[0, seen], np.sqrt(counts[0, seen])
    keyness = ridge(concepts[seen], shares - np.average(shares, weights=weights), 4, weights)
    arrays = projection, ridge(concepts, popularity - popularity.mean(), 5), keyness

    known = np.flatnonzero((uses > 0) | (counts[0] > 1) | (counts[2] > 4))
    assignments[1] = np.searchsorted(known, assignments[1])
    vectors = (np.round(100 * one) for one in (titles, concepts[known, :SUBJECT_DIMENSIONS]))
    examples = IndexedTitles(*vectors, assignments.astype(np.int32), counts[:, known])
    return VectorWeights(*(array.astype(np.float32) for array in arrays)), examples


def sample(table, collection, folds, number):
    batch, texts, chosen, _ = folds[number]
    weights, examples = fit_weights(collection.vectors, folds[:number] + folds[number + 1 :])
    precedents = Precedents(examples, collection.vectors)
    candidates = find_candidates(table, collection, batch, texts, weights, precedents)
    documents, concepts = candidates.mentions[:2]
    features = title_features(table, candidates, texts, np.ones(len(documents), bool), precedents)
    targets = [c in chosen[d] for d, c in zip(documents.tolist(), concepts.tolist(), strict=True)]
    return {name: features[name] for name in FEATURES}, np.array(targets, float), 1.0


class CachedTitles(TextVectors):
    """These titles are public, and dear to encode."""

    def of_documents(self, excerpts):
        return self.of_labels([opening for opening, *_ in excerpts])


def main():
    with gzip.open(INDEXED / "train.jsonl.gz", "rt", encoding="utf-8") as file:
        records = list(map(json.loads, file))
    table = ConceptTable(thesaurus := read_thesaurus(INDEXED / "yso-labels.ttl.gz"), "en")
    numbers = {thesaurus.iri(key): number for key, number in table.numbers.items()}
    subjects = [{numbers[iri] for iri in one["subjects"] if iri in numbers} for one in records]
    titles = (Document(one["id"], (Paragraph(" ".join(one["text"].split())),)) for one in records)
    vectors = CachedTitles(open_encoder(cache=WORK / "tags"))
    tagger = Tagger(table, Documents(Spool(packed for packed, _ in map(pack, titles))), vectors)
    concepts, folds = tagger.collection.vectors, []
    for span, batch, texts in tagger.batches():
        chosen = subjects[span.start : span.stop]
        folds.append(Fold(batch, texts, chosen, trials(concepts, batch, texts, chosen)))

    samples = [sample(table, tagger.collection, folds, n) for n in range(len(folds))]
    save_forest(fit_forest(samples, ROUNDS, **SETTINGS), SHIPPED, WEIGHTS_NAME)
    weights, examples = fit_weights(concepts, folds)
    arrays = {name: array.astype(np.float16) for name, array in weights._asdict().items()}
    small = {name: getattr(examples, name).astype(np.int8) for name in ("titles", "subjects")}
    np.savez_compressed(SHIPPED / f"{WEIGHTS_NAME}.npz", **arrays | examples._asdict() | small)


if __name__ == "__main__":
    main()
