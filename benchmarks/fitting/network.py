"""Fitting the network that tells a term's broader term from its vector. Needs torch."""

from functools import cache

import numpy as np
import torch
from sklearn.cluster import MiniBatchKMeans
from torch.nn import functional

from benchmarks.fitting.taxonomies import encoder, taxonomy
from thesaurus_builder.models.encoder import DIMENSIONS
from thesaurus_builder.relations.features.meaning import SHARPNESS, Network

STEPS, HIDDEN = 1200, 512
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


def fit_network(names):
    torch.set_num_threads(1)
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    hidden = torch.nn.Linear(DIMENSIONS, HIDDEN)
    output = torch.nn.Linear(HIDDEN, 2 * DIMENSIONS + 1)
    for weights in output.parameters():
        torch.nn.init.zeros_(weights)
    layers = torch.nn.Sequential(hidden, torch.nn.ReLU(), torch.nn.Dropout(0.1), output)
    optimiser = torch.optim.AdamW(layers.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 2e-3, STEPS, pct_start=0.1)
    shares = np.sqrt([len(_source(name)[0]) for name in names])
    for name in random.choice(names, STEPS, p=shares / shares.sum()):
        vectors, terms, parents = _batch(str(name), random)
        vectors = functional.normalize(vectors + NOISE * torch.randn_like(vectors) / SCALE)
        with torch.autocast("cpu", torch.bfloat16):
            outputs = layers(vectors * SCALE)
        below, above, aptness = outputs.float().split([DIMENSIONS, DIMENSIONS, 1], 1)
        below, above = (functional.normalize(vectors + move / SCALE) for move in (below, above))
        odds = SHARPNESS * below[terms] @ above.T + aptness.T
        odds[torch.arange(len(terms)), terms] = -99
        optimiser.zero_grad()
        functional.cross_entropy(odds, parents).backward()
        optimiser.step()
        schedule.step()
    first, first_bias, second, second_bias = (p.detach().numpy() for p in layers.parameters())
    model = np.append(np.full(2 * DIMENSIONS, 1 / SCALE), 1)
    return Network(first * SCALE, first_bias, second * model[:, None], second_bias * model)


def save_network(network, folder):
    folder.mkdir(parents=True, exist_ok=True)
    halves = {name: weights.astype(np.float16) for name, weights in network._asdict().items()}
    np.savez_compressed(folder / "breadth.npz", **halves)
