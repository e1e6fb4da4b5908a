"""How likely a reviewer is to keep each term, going by those that were kept and rejected."""

import numpy as np
from scipy.special import expit, logit

from thesaurus_builder.arrays import Flags, Floats, Integers
from thesaurus_builder.models.logistic import fit_weights
from thesaurus_builder.relations.placing.space import TermSpace

# How far each may move the log-odds before anything is known.
_REACH = {"vectors": 2.0, "topics": 0.7, "words": 0.8, "form": 0.4, "bias": 0.7}
_FORM = {"frequency": (3.0, 1.5), "length": (0.4, 0.4), "is_name": (0.0, 0.3)}


def keeping_shifts(
    space: TermSpace, judged: Integers, kept: Flags, drafted: Floats, rows: Integers
) -> Floats:
    """What to add to the log-odds of `rows`: logistic regression on the draft's errors.

    `drafted` are the draft's scores for the `judged` rows.
    """
    if not len(judged):
        return np.zeros(len(rows))
    dense, words = _dense(space, judged), space.words(judged)
    used = np.unique(words.indices)
    words = words[:, used] * _REACH["words"]
    prior, width = log_odds(drafted), dense.shape[1]

    def loss(weights: Floats) -> tuple[float, Floats]:
        odds = prior + dense @ weights[:width].astype(np.float32) + words @ weights[width:]
        excess = expit(odds) - kept
        cost = (np.logaddexp(0, odds) - odds * kept).sum() + weights @ weights / 2
        slope = np.append(excess.astype(np.float32) @ dense, np.asarray(excess @ words))
        return float(cost), slope + weights

    weights = fit_weights(loss, width + len(used), steps=25)
    shifts: Floats = _dense(space, rows) @ weights[:width].astype(np.float32)
    shifts += np.asarray(space.words(rows)[:, used] @ weights[width:]) * _REACH["words"]
    return shifts


def log_odds(scores: Floats) -> Floats:
    """No score is so sure that a reviewer cannot change it."""
    odds: Floats = logit(np.clip(scores, 0.002, 0.98))
    return odds


def _dense(space: TermSpace, rows: Integers) -> Floats:
    spaces = ("vectors", "topics") if space.has_vectors else ("topics",)
    form = [(space[name][rows] - usual) / spread for name, (usual, spread) in _FORM.items()]
    columns = [
        *(_REACH[name] * space[name][rows] for name in spaces),
        _REACH["form"] * np.column_stack(form),
        np.full((len(rows), 1), _REACH["bias"]),
    ]
    return np.hstack(columns, dtype=np.float32)
