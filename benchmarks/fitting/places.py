"""Fit the weights that rank places in a review: those that ship, and those without each reference.

python -m benchmarks.fitting.places

It needs torch, and the weights for links and subjects without each reference.
"""

from typing import NamedTuple

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression

from benchmarks.data_sets import REFERENCES, weights_folder
from benchmarks.fitting.place_examples import MOMENTS, draft_of, questions, related_pairs
from thesaurus_builder.relations.placing.model import WEIGHTS, PlaceModel

EXAMPLES = {
    "anatomy": ("mesh", "plos"),
    "astronomy": ("uat", "nasa"),
    "economics": ("stw", "eurovoc"),
    "health": ("plos", "mesh"),
    "politics": ("eurovoc", "stw"),
}
"""Texts whose licences allow it, each with its own reference and then others."""
OUTLINED = ("anatomy", "astronomy", "economics", "politics")
WITH_RT = ("stw", "eurovoc", "nasa")
STEPS, BATCH, HIDDEN, MEMBERS = 900, 64, 48, 2


class Example(NamedTuple):
    reference: str
    has_vectors: bool
    names: list
    features: np.ndarray
    possible: np.ndarray
    right: np.ndarray
    related: tuple


def example(text, name, outlined, use_model):
    draft = draft_of(text, name, outlined, use_model=use_model)
    found, right = zip(*questions(draft, MOMENTS if use_model else MOMENTS // 3), strict=True)
    features = np.concatenate([one.features for one in found]).astype(np.float16)
    possible, right = np.concatenate([one.possible for one in found]), np.concatenate(right)
    return Example(name, use_model, found[0].names, features, possible, right, related_pairs(draft))


def examples():
    drafts = [(text, name, False) for text, names in EXAMPLES.items() for name in names]
    drafts += [(text, EXAMPLES[text][0], True) for text in OUTLINED]
    return [example(*draft, use_model) for draft in drafts for use_model in (True, False)]


def fit_model(every):
    """The mean of several small networks, which is one wider network."""
    torch.set_num_threads(1)
    features, possible, right = (
        np.concatenate([getattr(one, name) for one in every])
        for name in ("features", "possible", "right")
    )
    sample = features[::7][possible[::7]].astype(np.float32)
    mean, spread = sample.mean(axis=0), sample.std(axis=0) + 0.02
    data = list(map(torch.from_numpy, (features, possible, right, mean, spread)))
    hidden, hidden_bias, output, bias = zip(*(_fit(*data, n) for n in range(MEMBERS)), strict=True)
    return PlaceModel(
        every[0].names,
        mean,
        spread,
        np.concatenate(hidden),
        np.concatenate(hidden_bias),
        np.concatenate(output, axis=1)[0] / MEMBERS,
        np.mean(bias),
        np.array([_fit_related(every, has_vectors) for has_vectors in (False, True)]),
    )


def _fit(features, possible, right, mean, spread, seed):
    torch.manual_seed(seed)
    first, last = torch.nn.Linear(len(mean), HIDDEN), torch.nn.Linear(HIDDEN, 1)
    layers = torch.nn.Sequential(first, torch.nn.ReLU(), last)
    optimiser = torch.optim.AdamW(layers.parameters(), weight_decay=0.2, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, STEPS, pct_start=0.1)
    for batch in torch.randint(len(features), (STEPS, BATCH)):
        # A term's places lose the same features, so that none is leant on too much.
        heard = torch.nn.functional.dropout(torch.ones(BATCH, 1, len(mean)), 0.1)
        odds = layers((features[batch].float() - mean) * (heard / spread))[..., 0]
        odds = torch.hstack([odds.masked_fill(~possible[batch], -1e4), torch.zeros(BATCH, 1)])
        loss = odds.logsumexp(1) - odds.masked_fill(~right[batch], -1e4).logsumexp(1)
        optimiser.zero_grad()
        loss.mean().backward()
        optimiser.step()
        schedule.step()
    return [parameter.detach().numpy() for parameter in layers.parameters()]


def _fit_related(every, has_vectors):
    """Unlinked pairs are so many that one in twenty stands for all."""
    own = [
        one.related for one in every if one.has_vectors == has_vectors and one.reference in WITH_RT
    ]
    features, linked = map(np.concatenate, zip(*own, strict=True))
    kept = linked | (np.arange(len(linked)) % 20 == 0)
    regression = LogisticRegression(C=10, fit_intercept=False, max_iter=300)
    return regression.fit(features[kept], linked[kept], np.where(linked[kept], 1, 20)).coef_[0]


def main(folds=(None, *REFERENCES)):
    every = examples()
    for without in folds:
        model = fit_model([one for one in every if one.reference != without])
        np.savez_compressed(weights_folder(without) / f"{WEIGHTS}.npz", **model._asdict())


if __name__ == "__main__":
    main()
