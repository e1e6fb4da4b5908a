"""Fit the map from the multilingual encoder's vectors to the English encoder's.

python -m benchmarks.fitting.projection

The examples are the thesauri's labels in other languages, each with its concept's English label.
"""

from functools import cache

import numpy as np

from benchmarks.data_sets import REFERENCES, WORK, reference, weights_folder
from benchmarks.fitting.taxonomies import encoder, taxonomy
from thesaurus_builder.index.vocabulary import in_running_text
from thesaurus_builder.models.encoder import open_multilingual_encoder

LABELS = {
    ("stw", "de"): 4000,
    ("eurovoc", "fr"): 7400,
    ("dyas", "de"): 1600,
    ("dyas", "fr"): 1600,
    ("idai", "de"): 1500,
    ("idai", "fr"): 600,
    ("oefos", "de"): 1600,
}
"""The most that are taken of each."""
WORDNET_LABELS = 6000


@cache
def multilingual():
    (WORK / "cache").mkdir(parents=True, exist_ok=True)
    return open_multilingual_encoder(cache=WORK / "cache")


def translations(name, language, most=None):
    """Pairs of an English label and that concept's label in the language."""
    english, other = reference(name).preferred, reference(name, language).preferred
    pairs = sorted({(english[c], other[c]) for c in english.keys() & other.keys()})
    pairs = [tuple(map(in_running_text, pair)) for pair in pairs]
    drawn = np.random.default_rng(0).permutation(len(pairs))[:most]
    return [pairs[n] for n in drawn]


def examples(without):
    """WordNet's English labels stand for themselves, for the fields that no thesaurus covers."""
    labels = taxonomy("wordnet")[0]
    pairs = [(label, label) for label in labels[:: len(labels) // WORDNET_LABELS]]
    for (name, language), most in LABELS.items():
        if name != without:
            pairs += translations(name, language, most)
    english, other = zip(*pairs, strict=True)
    return multilingual().own_vectors(other), encoder().vectors(english)


def _power(vectors, exponent):
    """Of their covariance. Directions in which they hardly vary are not blown up."""
    values, axes = np.linalg.eigh(vectors.T @ vectors / len(vectors))
    return axes * np.maximum(values, values.max() / 1000) ** exponent @ axes.T


def fit_projection(sources, targets):
    """The best rotation of the whitened vectors, which then spread as the English ones do.

    Without whitening, all the words that the model hardly knows stay close to each other. A
    regression comes nearer to the targets, but blurs the terms that it cannot place.
    """
    source_mean, target_mean = sources.mean(axis=0), targets.mean(axis=0)
    x, y = np.float64(sources - source_mean), np.float64(targets - target_mean)
    left, _, right = np.linalg.svd((x @ _power(x, -0.5)).T @ (y @ _power(y, -0.5)))
    matrix = _power(x, -0.5) @ left @ right @ _power(y, 0.5)
    return np.float32(matrix), np.float32(target_mean - source_mean @ matrix)


def save_projection(matrix, bias, folder):
    folder.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(folder / "projection.npz", matrix=np.float16(matrix), bias=bias)


def encoder_without(name):
    """With a projection that has not seen that thesaurus."""
    if not (weights_folder(name) / "projection.npz").exists():
        main([name])
    return open_multilingual_encoder(cache=WORK / "cache", weights=weights_folder(name))


def main(folds=(None, *REFERENCES)):
    for without in folds:
        save_projection(*fit_projection(*examples(without)), weights_folder(without))


if __name__ == "__main__":
    main()
