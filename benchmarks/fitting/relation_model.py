"""Fitting the two networks that weigh the features of a pair of terms. Needs torch."""

from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional

from thesaurus_builder.relations.scoring import (
    PairNetwork,
    RelationModel,
    ScoredPairs,
    compressed,
    shortlist,
)

STEPS, BATCH, HIDDEN, SECOND_MEMBERS = 1000, 512, 64, 2
FEATURE_DROPOUT, EXTRACTOR_DROPOUT, HIDDEN_DROPOUT = 0.1, 0.12, 0.2
OUTPUT_WEIGHTS = (1, 0.5, 0.7, 0.3)
FEWEST_RT = 0.15  # for each term; a reference with fewer, like MeSH, says nothing about RT


class Table(NamedTuple):
    """One example's pairs: their features, and which links the reference has."""

    features: dict
    links: np.ndarray
    terms: int


def fit_relation_model(examples, extractors):
    """The model that weighs these extractors' features, and each example's scored pairs."""
    groups = [examples[0].extractors[name] for name in extractors]
    tables = [Table(one.features, one.links, len(one.labels)) for one in examples]
    first = _fit(tables, groups, oversampling=(12, 3), seed=0)
    shortlists, pairs = [], []
    for one in examples:
        kept, context = shortlist(one.pairs, first.predict(one.features))
        features = {name: one.features[name][kept] for name in first.names}
        pairs.append(one.pairs.only(kept))
        shortlists.append(Table(features | context, one.links[kept], len(one.labels)))
    groups.append(list(context))
    members = [_fit(shortlists, groups, (4, 1), seed) for seed in range(SECOND_MEMBERS)]
    second = _mean(members)
    scored = [
        ScoredPairs(own, table.features, second.predict(table.features))
        for own, table in zip(pairs, shortlists, strict=True)
    ]
    return RelationModel(first, second), scored


def _mean(members):
    """The mean of several small networks, which is one wider network and steadier than any."""
    names, hidden, hidden_bias, output, output_bias = zip(*members, strict=True)
    return PairNetwork(
        names[0],
        np.concatenate(hidden),
        np.concatenate(hidden_bias),
        np.concatenate(output, axis=1) / len(members),
        np.mean(output_bias, axis=0),
    )


def has_rt(links, terms):
    return links[:, 2].sum() >= FEWEST_RT * terms


def _sample(tables, names, oversampling, random):
    """Batches of row numbers; and each row's features, links, weights and table.

    Linked pairs are few, so they are drawn more often, and weigh that much less.
    """
    links = np.concatenate([table.links for table in tables])
    sizes = [len(table.links) for table in tables]
    sources = np.repeat(np.arange(len(tables)), sizes)
    direct, distant = links[:, 0] | links[:, 2], links[:, 1] | links[:, 3]
    rate = np.select([direct, distant], oversampling, 1)
    shares = rate * np.array([table.terms**-0.5 for table in tables])[sources]
    drawn = random.choice(len(links), STEPS * BATCH, p=shares / shares.sum())
    used, batches = np.unique(drawn, return_inverse=True)
    starts = np.cumsum([0, *sizes])
    parts = []
    for number, table in enumerate(tables):
        own = used[sources[used] == number] - starts[number]
        parts.append(np.stack([table.features[name][own] for name in names], dtype=np.float32).T)
    counted = np.array([[1, 1, has_rt(table.links, table.terms), 1] for table in tables])
    weights = (counted * OUTPUT_WEIGHTS)[sources[used]] / rate[used, None]
    rows = np.ascontiguousarray(compressed(np.concatenate(parts)))
    return batches.reshape(STEPS, BATCH), rows, links[used], weights, sources[used]


def _fit(tables, groups, oversampling, seed):
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    names = [name for group in groups for name in group]
    owners = np.repeat(np.arange(len(groups)), list(map(len, groups)))
    random = np.random.default_rng(seed)
    batches, rows, links, weights, sources = _sample(tables, names, oversampling, random)
    mean, spread = rows[::7].mean(axis=0), rows[::7].std(axis=0) + 0.05
    rows -= mean
    rows /= spread
    rows, links, weights = (torch.from_numpy(np.float32(a)) for a in (rows, links, weights))
    sources = torch.from_numpy(sources)

    first, last = torch.nn.Linear(len(names), HIDDEN), torch.nn.Linear(HIDDEN, links.shape[1])
    torch.nn.init.constant_(last.bias, -3.5)
    # Some references link more freely than others, which is not to be learnt from the features.
    biases = torch.zeros(len(tables), links.shape[1], requires_grad=True)
    shares = torch.zeros_like(biases).index_add(0, sources, weights)
    shares /= shares.sum(dim=0)
    parameters = [*first.parameters(), *last.parameters()]
    optimiser = torch.optim.AdamW([*parameters, biases], weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, STEPS, pct_start=0.1)

    def mask(width, rate):
        return functional.dropout(torch.ones(BATCH, width), rate)

    # Now and then a whole extractor is left out, so that none is relied on too much.
    # The masks are reused, because drawing them takes longer than a step.
    inputs = [
        mask(len(names), FEATURE_DROPOUT) * mask(len(groups), EXTRACTOR_DROPOUT)[:, owners]
        for _ in range(32)
    ]
    inner = [mask(HIDDEN, HIDDEN_DROPOUT) for _ in range(33)]
    for step, batch in enumerate(torch.from_numpy(batches)):
        hidden = functional.relu(first(rows[batch] * inputs[step % len(inputs)]))
        bias = 4 * (biases - (shares * biases).sum(dim=0))  # scaled to learn as fast as the rest
        odds = last(hidden * inner[step % len(inner)]) + bias[sources[batch]]
        optimiser.zero_grad()
        functional.binary_cross_entropy_with_logits(odds, links[batch], weights[batch]).backward()
        optimiser.step()
        schedule.step()
    hidden, hidden_bias, output, output_bias = (one.detach().numpy() for one in parameters)
    hidden = hidden / spread
    return PairNetwork(names, hidden, hidden_bias - hidden @ mean, output, output_bias)
