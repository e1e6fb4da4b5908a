"""How likely each candidate is to be a term, and how much a draft would gain by having it."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from thesaurus_builder.arrays import Floats, Integers
from thesaurus_builder.language.base import Language
from thesaurus_builder.models.encoder import Encoder
from thesaurus_builder.models.fitted import Features, read_forest
from thesaurus_builder.terms.acceptance import acceptance, vector_features

# No data say how to trade a term's soundness against its use, so these are set by hand.
_IN_FIELD = {"forest": 1.0, "closeness": 5.0, "neighbours": 0.6, "least_keyness": 0.2}
# Every forest was fitted on English text, so it counts for less in another language.
_IN_FIELD_ELSEWHERE = _IN_FIELD | {"forest": 0.5, "neighbours": 1.2}
_ACCEPTANCE = 0.3  # in termhood
_SOUNDNESS, _TERMHOOD, _HEADINGS = 4.0, 0.55, 0.3  # in priority
_VAGUE = {"english_vague": 2.5, "english_last_vague": 1.0, "english_passing": 1.0}
_ENOUGH_SPREAD = 150  # passages and documents
_ENOUGH_KEYNESS = 1.2  # Zipf units
_VECTORS = 700_000  # over the size: 2,300 for 300 terms, 1,400 for 500


class Scores(NamedTuple):
    termhood: Floats
    """Roughly the log-odds that a glossary of the field has it. Terms are listed in this order."""
    priority: Floats
    """Higher for a sound term that would index much. The draft is filled in this order."""


def with_forest(features: Features, language: Language, weights: Path | None) -> Features:
    name = "terms" if language.code == "en" else "terms-other-languages"
    return features | {"forest": read_forest(weights, name).log_odds(features)}


def score_candidates(
    labels: Sequence[str], features: Features, size: int, encoder: Encoder | None
) -> Scores:
    """The features include the forest's. Vectors are dear, so only the best candidates get one."""
    if not encoder:
        return _scores(features)
    best = worth_a_vector(features, size)
    own = {name: values[best] for name, values in features.items()}
    own |= vector_features(own, encoder.vectors([labels[n] for n in best]))
    scores = _scores(features)
    for plain, better in zip(scores, _scores(own), strict=True):
        plain += np.quantile(better - plain[best], 0.1)
        plain[best] = better
    return scores


def worth_a_vector(features: Features, size: int) -> Integers:
    promise = features["forest"] + np.log(_spread(features))
    promise += _ACCEPTANCE * acceptance(features)
    # The smaller the corpus, the less its counts say, and the further down vectors still matter.
    count = max(2 * size, min(7 * size, _VECTORS // size))
    return np.argsort(-promise, kind="stable")[:count]


def _scores(features: Features) -> Scores:
    accepted = acceptance(features)
    is_english = "english_senses" in features
    in_field = _weighed(features, _IN_FIELD if is_english else _IN_FIELD_ELSEWHERE)
    # The logarithm of a chance levels off, so that among sure terms it is use that decides.
    sure = _SOUNDNESS * _log_chance(accepted) + _TERMHOOD * _log_chance(in_field)
    return Scores(in_field + _ACCEPTANCE * accepted, sure + _usefulness(features))


def _log_chance(log_odds: Floats) -> Floats:
    logarithm: Floats = -np.logaddexp(0, -log_odds)
    return logarithm


def _weighed(features: Features, weights: dict[str, float]) -> Floats:
    """Features that need English or vectors may be missing."""
    present = (weight * features[name] for name, weight in weights.items() if name in features)
    return sum(present, np.zeros(len(features["forest"])))


def _usefulness(features: Features) -> Floats:
    """The logarithm of how much it would index, less for a word that any text uses as often."""
    phrase = features["words"] > 1
    keyness = np.where(phrase, features["phrase_keyness"], features["most_keyness"])
    least = np.where(phrase | (features["name"] > 0), 0.8, 0.1)
    useful: Floats = (
        -np.log(1 / _spread(features) + 1 / _ENOUGH_SPREAD)
        + np.log(np.clip(keyness, least, _ENOUGH_KEYNESS))
        + _HEADINGS * features["in_heading"]
        - _weighed(features, _VAGUE)
    )
    return useful


def _spread(features: Features) -> Floats:
    """The geometric mean of its documents and of the passages where it stands by itself."""
    uses = np.exp(features["frequency"]) + 1
    passages, documents = (uses * features[f"{unit}_share"] for unit in ("passages", "documents"))
    # A phrase with a rare word means the same inside a longer one, as in "in vitro test".
    fixed = (features["rarest_word"] < 3.2) & (features["inside_longer"] < 0.5)
    alone = np.where(fixed, passages, np.clip(np.expm1(features["whole"]), 1, passages))
    spread: Floats = np.sqrt(alone * documents)
    return spread


def as_score(termhood: Floats) -> Floats:
    """From 0 to 1, rounded so that ties fall alike on every machine."""
    scores: Floats = np.round(1 / (1 + np.exp(-(termhood + 3) / 2)), 6)
    return scores
