"""Fit the chance that two terms of different languages name the same concept.

python -m benchmarks.fitting.translations

EuroVoc is left out, since the suggestions are scored on it.
"""

import numpy as np

from benchmarks.fitting.link_model import fit_logistic
from benchmarks.fitting.projection import encoder_without, translations
from thesaurus_builder.models.fitted import SHIPPED
from thesaurus_builder.relations.translations import Terms, pair_features

SOURCES = {("stw", "de"): 2000, ("dyas", "fr"): 1600, ("dyas", "de"): 1600, ("oefos", "de"): 1000}
SHARED = 0.7
"""Each language has this share of the concepts, drawn apart, as two corpora would."""


def examples(encoder):
    random = np.random.default_rng(0)
    for (name, language), most in SOURCES.items():
        pairs = translations(name, language, most)
        english, other = (
            sorted({pair[side] for pair in pairs if random.random() < SHARED}) for side in (0, 1)
        )
        rows, columns, features = pair_features(
            Terms(english, "en"), Terms(other, language), encoder
        )
        right = set(pairs)
        ends = zip(rows, columns, strict=True)
        yield features, [(english[a], other[b]) in right for a, b in ends]


def fit(encoder):
    tables, answers = zip(*examples(encoder), strict=True)
    names = list(tables[0])
    rows = np.concatenate([np.stack([table[name] for name in names], 1) for table in tables])
    return fit_logistic(names, rows, np.concatenate(answers), 1)


def main():
    arrays = {}
    for part, encoder in (("with_model", encoder_without("eurovoc")), ("without_model", None)):
        arrays[f"{part}_names"], arrays[f"{part}_weights"] = fit(encoder)
    np.savez_compressed(SHIPPED / "translations.npz", **arrays)


if __name__ == "__main__":
    main()
