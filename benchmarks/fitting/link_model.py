"""Fitting what turns probabilities into links: two checks of truth, the limits, the confidence.

labelled_links.tsv holds pairs of the terms that drafts of three textbooks had, drawn at random
from each term's likeliest BT and from the likeliest RT. They are model-labelled: a language model
said whether the BT is a true kind, part or instance, and whether the RT is useful and neither a
synonym nor a BT.
"""

import csv
from functools import cache
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.fitting.relation_model import has_rt
from thesaurus_builder.models.logistic import Logistic
from thesaurus_builder.relations.link_selection import Limits, LinkModel, link_inputs

ODDS = ["broader", "narrower", "above", "related", "siblings"]
SHARED = ["same_documents", "topics", "under_title", "within", "synonym", "lineage", "cosine"]
OF_KINDS = [
    *("head", "ending", "same_first", "same_suffix", "commonness_a", "is_a", "such_as"),
    *("kind", "part", "same_field", "same_class"),
]
OF_ASSOCIATIONS = [
    *("sentences", "sentence_cosine", "under_title_back", "listed_with", "in_definition"),
    *("in_definition_back", "same_words", "same_head", "burst_b", "opposite"),
]
INVERSE_PENALTY = 0.1


@cache
def labelled_links():
    with Path(__file__).with_name("labelled_links.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def fit_logistic(names, rows, answers, inverse_penalty, weights=None):
    mean, spread = rows.mean(axis=0), rows.std(axis=0) + 0.05
    model = LogisticRegression(C=inverse_penalty).fit((rows - mean) / spread, answers, weights)
    slopes = model.coef_[0] / spread
    return Logistic(names, np.append(slopes, model.intercept_[0] - slopes @ mean))


def labelled_table(drafts, relation):
    """Feature names, rows, answers and texts. `drafts` has each text's labels and scored pairs."""
    wanted = [*ODDS, *SHARED, *(OF_KINDS if relation == "BT" else OF_ASSOCIATIONS)]
    rows, answers, texts = [], [], []
    for text, (labels, scored) in drafts.items():
        inputs, pairs = link_inputs(scored, wanted), scored.pairs
        names = [name for name in wanted if name in inputs]
        places = {
            (labels[a], labels[b]): n for n, (a, b) in enumerate(zip(pairs.a, pairs.b, strict=True))
        }
        for row in labelled_links():
            place = places.get((row["term"], row["other"]))
            if (row["text"], row["relation"]) != (text, relation) or place is None:
                continue
            if relation == "RT" and inputs["broader"][place] < inputs["narrower"][place]:
                place = pairs.back[place]
            rows.append([inputs[name][place] for name in names])
            answers.append(row["right"] == "yes")
            texts.append(text)
    return names, np.array(rows), np.array(answers), np.array(texts)


class _Ranking:
    """One example's likeliest links, with no regard for conflicts among them."""

    def __init__(self, example, scored):
        pairs, broader = scored.pairs, scored.probabilities.broader
        every = example.pairs.a * pairs.size + example.pairs.b
        self.links = example.links[every.searchsorted(pairs.a * pairs.size + pairs.b)]
        self.pairs, self.broader = pairs, broader
        inputs = link_inputs(scored, ())
        self.odds = np.stack([inputs["hierarchical"], inputs["related"]], axis=1)
        self.upward = broader > broader[pairs.back]
        self.ranks = pairs.rank(np.where(self.upward, broader, -1))
        self.placeable = (
            len(np.unique(example.pairs.a[example.links[:, 0]])) / example.parents_found
        )
        self.rt_count = example.links[:, 2].sum() / 2
        self.has_rt = has_rt(example.links, pairs.size)

    def bt(self, first, second):
        least = np.select([self.ranks == 0, self.ranks == 1], [first, second], np.inf)
        return np.flatnonzero(self.upward & (self.broader >= least))

    def rt(self, first, second, per_term):
        rest = np.setdiff1d(np.flatnonzero(self.upward), self.bt(first, second))
        return rest[np.argsort(-self.odds[rest, 1])][: round(per_term * self.pairs.size)]

    def bt_f1(self, first, second):
        places = self.bt(first, second)
        right = places[self.links[places, 0]]
        precision = len(right) / max(len(places), 1)
        recall = len(np.unique(self.pairs.a[right])) / self.placeable
        return 2 * precision * recall / (precision + recall + 1e-9)

    def rt_f1(self, *limits):
        places = self.rt(*limits)
        return 2 * self.links[places, 2].sum() / (len(places) + self.rt_count)


def _best(values, figure, rankings):
    return max(values, key=lambda value: np.mean([figure(one, value) for one in rankings]))


def _limits(rankings):
    first = _best(np.arange(0.1, 0.4, 0.02), lambda one, v: one.bt_f1(v, 1), rankings)
    second = _best(np.arange(0.2, 0.7, 0.05), lambda one, v: one.bt_f1(first, v), rankings)
    with_rt = [one for one in rankings if one.has_rt]
    per_term = _best(np.arange(0.1, 1.5, 0.1), lambda one, v: one.rt_f1(first, second, v), with_rt)
    return Limits(first, second, per_term)


def _confidence(rankings, chosen):
    """Each example counts alike."""
    rows, answers, weights = [], [], []
    for one in rankings:
        places = chosen(one)
        rows.append(one.odds[places])
        links = one.links[places]
        answers.append(links[:, 0] | links[:, 2] | one.links[one.pairs.back[places], 0])
        weights.append(np.full(len(places), 1000 / one.pairs.size))
    rows, answers, weights = map(np.concatenate, (rows, answers, weights))
    return fit_logistic(["hierarchical", "related"], rows, answers, 1, weights)


def fit_link_model(examples, scored, drafts):
    """`scored` has each example's scored pairs."""
    rankings = list(map(_Ranking, examples, scored))
    limits = _limits(rankings)
    return LinkModel(
        fit_logistic(*labelled_table(drafts, "BT")[:3], INVERSE_PENALTY),
        fit_logistic(*labelled_table(drafts, "RT")[:3], INVERSE_PENALTY),
        _confidence(rankings, lambda one: one.bt(*limits[:2])),
        _confidence(rankings, lambda one: one.rt(*limits)),
        limits,
    )
