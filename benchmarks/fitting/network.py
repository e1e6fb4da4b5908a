"""Fitting the network that tells a term's broader term from its vector. Needs torch."""

from copy import deepcopy
from functools import cache

import numpy as np
import torch
from sklearn.cluster import MiniBatchKMeans
from sklearn.linear_model import LogisticRegression
from torch.nn import functional

from benchmarks.fitting.taxonomies import UNSCORED, encoder, noun_classes, taxonomy
from thesaurus_builder.models.encoder import DIMENSIONS
from thesaurus_builder.relations.features.breadth import SHARPNESS, BreadthNetwork

FIRST_STEPS, FURTHER_STEPS, HIDDEN = 700, 1200, 512
NOISE, GRANDPARENTS = 0.4, 0.3
SCALE = DIMENSIONS**0.5  # makes a unit vector's numbers about 1 in size


@cache
def _source(name):
    """Vectors, parents, and fields of alike terms, whose members are hard to tell apart."""
    labels, broader = taxonomy(name)
    vectors = encoder().vectors(labels)
    fields = MiniBatchKMeans(max(1, len(labels) // 1500), random_state=0, n_init=1)
    return vectors, broader, fields.fit_predict(vectors)


def _batch(name, random):
    """Vectors, and where among them some terms and a parent or grandparent of each are."""
    vectors, broader, fields = _source(name)

    def above(term):
        return broader[term][int(random.random() * len(broader[term]))]

    field = np.flatnonzero(fields == random.choice(fields))
    drawn = np.union1d(random.choice(field, 200), random.integers(len(vectors), size=60)).tolist()
    terms = [term for term in drawn if broader[term]]
    parents = map(above, terms)
    parents = [above(p) if broader[p] and random.random() < GRANDPARENTS else p for p in parents]
    every = np.union1d(drawn, parents)
    arrays = vectors[every], every.searchsorted(terms), every.searchsorted(parents)
    return map(torch.from_numpy, arrays)


def _train(layers, names, steps):
    torch.set_num_threads(1)
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    optimiser = torch.optim.AdamW(layers.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 2e-3, steps, pct_start=0.1)
    shares = np.array([len(_source(name)[0]) for name in names]) ** 0.7
    for name in random.choice(names, steps, p=shares / shares.sum()):
        vectors, terms, parents = _batch(str(name), random)
        vectors = functional.normalize(vectors + NOISE * torch.randn_like(vectors) / SCALE)
        below, above, aptness = layers(vectors * SCALE).split([DIMENSIONS, DIMENSIONS, 1], 1)
        below, above = (functional.normalize(vectors + move / SCALE) for move in (below, above))
        odds = SHARPNESS * below[terms] @ above.T + aptness.T
        odds[torch.arange(len(terms)), terms] = -99
        optimiser.zero_grad()
        functional.cross_entropy(odds, parents).backward()
        optimiser.step()
        schedule.step()
    return layers


@cache
def _first_layers():
    """Fitted on no reference, so every fold can go on from them."""
    torch.manual_seed(0)
    hidden = torch.nn.Linear(DIMENSIONS, HIDDEN)
    output = torch.nn.Linear(HIDDEN, 2 * DIMENSIONS + 1)
    for weights in output.parameters():
        torch.nn.init.zeros_(weights)
    layers = torch.nn.Sequential(hidden, torch.nn.ReLU(), torch.nn.Dropout(0.1), output)
    return _train(layers, UNSCORED, FIRST_STEPS)


@cache
def _noun_classes():
    labels, classes = noun_classes()
    model = LogisticRegression(C=5, tol=1e-3).fit(encoder().vectors(labels), classes)
    return model.coef_, model.intercept_


def fit_network(references):
    """On the unscored hierarchies and these references."""
    layers = _first_layers()
    if references:
        layers = _train(deepcopy(layers), [*UNSCORED, *references], FURTHER_STEPS)
    first, first_bias, second, second_bias = (p.detach().numpy() for p in layers.parameters())
    scale = np.append(np.full(2 * DIMENSIONS, 1 / SCALE), 1)
    return BreadthNetwork(
        first * SCALE, first_bias, second * scale[:, None], second_bias * scale, *_noun_classes()
    )


def save_network(network, folder):
    folder.mkdir(parents=True, exist_ok=True)
    halves = {name: weights.astype(np.float16) for name, weights in network._asdict().items()}
    np.savez_compressed(folder / "breadth.npz", **halves)
