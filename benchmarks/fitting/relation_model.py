"""Fitting the network that weighs the features of a pair of terms. Needs torch."""

import numpy as np
import torch
from torch.nn import functional

from thesaurus_builder.relations.scoring import RelationModel, compressed

STEPS, BATCH, HIDDEN, MEMBERS = 700, 512, 64, 4
UNHEARD = 0.12
OUTPUT_WEIGHTS = (1, 0.5, 0.7)
FEWEST_RT = 30  # a reference with fewer among the terms, like MeSH, says nothing about RT


def fit_relation_model(examples, extractors):
    """The mean of several small networks, which is one wider network and steadier than any.

    `extractors` has the names of each one's features.
    """
    torch.set_num_threads(1)
    names = [name for own in extractors for name in own]
    owners = np.repeat(np.arange(len(extractors)), list(map(len, extractors)))
    rows = np.concatenate([np.stack([e.features[name] for name in names], 1) for e in examples])
    rows = compressed(rows)
    mean, spread = rows.mean(axis=0), rows.std(axis=0) + 0.05
    rows = torch.from_numpy((rows - mean) / spread)
    members = [_fit(rows, examples, owners, seed) for seed in range(MEMBERS)]
    hidden, hidden_bias, output, output_bias = zip(*members, strict=True)
    hidden = np.concatenate(hidden) / spread
    return RelationModel(
        names,
        hidden,
        np.concatenate(hidden_bias) - hidden @ mean,
        np.concatenate(output, axis=1) / MEMBERS,
        np.mean(output_bias, axis=0),
    )


def _fit(rows, examples, owners, seed):
    torch.manual_seed(seed)
    verdicts = np.concatenate([e.verdicts for e in examples])
    sources = np.repeat(np.arange(len(examples)), [len(e.verdicts) for e in examples])
    # Linked pairs are few, so they are drawn more often, and weigh that much less.
    eagerness = np.where(verdicts[:, 0] | verdicts[:, 2], 12, np.where(verdicts[:, 1], 4, 1))
    drawn = eagerness * np.array([len(e.labels) ** -0.5 for e in examples])[sources]
    random = np.random.default_rng(seed)
    batches = random.choice(len(rows), (STEPS, BATCH), p=drawn / drawn.sum())
    counted = [[1, 1, e.verdicts[:, 2].sum() >= 2 * FEWEST_RT] for e in examples]
    weights = (np.array(counted) * OUTPUT_WEIGHTS)[sources] / eagerness[:, None]
    targets, weights = (torch.from_numpy(a.astype(np.float32)) for a in (verdicts, weights))

    first, last = torch.nn.Linear(rows.shape[1], HIDDEN), torch.nn.Linear(HIDDEN, 3)
    torch.nn.init.constant_(last.bias, -4)
    dropout = torch.nn.Dropout
    layers = torch.nn.Sequential(dropout(0.1), first, torch.nn.ReLU(), dropout(0.2), last)
    # Some references link more freely than others, which is not to be learnt from the features.
    habits = torch.zeros(len(examples), 3, requires_grad=True)
    shares = torch.tensor(np.bincount(sources, drawn)[:, None] * counted, dtype=torch.float32)
    shares /= shares.sum(dim=0)
    optimiser = torch.optim.AdamW([*layers.parameters(), habits], weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, STEPS, pct_start=0.1)
    for batch in batches:
        # Now and then a whole extractor is not heard, so that none is leant on too much.
        heard = functional.dropout(torch.ones(BATCH, owners[-1] + 1), UNHEARD)[:, owners]
        odds = layers(rows[batch] * heard) + (habits - (shares * habits).sum(dim=0))[sources[batch]]
        optimiser.zero_grad()
        functional.binary_cross_entropy_with_logits(odds, targets[batch], weights[batch]).backward()
        optimiser.step()
        schedule.step()
    return [parameter.detach().numpy() for parameter in layers.parameters()]


def save_relation_model(model, folder, name):
    folder.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(folder / f"{name}.npz", **model._asdict())
