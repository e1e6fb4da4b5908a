"""From the probabilities of every pair to the links that a draft has."""

from collections.abc import Container, Iterable, Iterator, Set
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from scipy.special import logit

from thesaurus_builder.arrays import Flags, Floats
from thesaurus_builder.models.fitted import Features, read_arrays
from thesaurus_builder.models.logistic import Logistic, read_logistic
from thesaurus_builder.relations.scoring import ScoredPairs, compressed
from thesaurus_builder.thesaurus.conflicts import link_conflict
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import Concept, Link

LinkType = Literal["BT", "RT"]
_STATEMENTS_OF_BT = ("head", "within", "kind", "part", "is_a", "such_as", "called")


class Standard(NamedTuple):
    """How likely it must be that a reader finds a BT, and an RT, true."""

    kind: float
    association: float


WITH_OUTLINE = Standard(0.8, 0.7)
"""A term with no BT is placed under its subject, so a doubtful link is worse than none."""
WITHOUT_OUTLINE = Standard(0.4, 0)


class Limits(NamedTuple):
    """Those that give the best F1 on the references."""

    first_broader: float
    second_broader: float
    rt_per_term: float


class LinkModel(NamedTuple):
    """Thesauri leave out true links and make loose ones, so truth is judged apart from habit."""

    kind: Logistic
    """That a reader finds `a` a kind or part of `b`."""
    association: Logistic
    """That a reader finds the pair a useful RT."""
    bt_confidence: Logistic
    rt_confidence: Logistic
    limits: Limits


class Choice(NamedTuple):
    place: int
    """Among the pairs. Of an RT, `b` is the likelier to be broader."""
    relation: LinkType
    confidence: float
    """The chance that a professional would link the two terms directly, in whichever way."""


def read_link_model(folder: Path | None, scorer: str) -> LinkModel:
    (limits,) = read_arrays(folder, scorer, ["limits"])
    kind, association, bt, rt = (
        read_logistic(folder, scorer, part) for part in LinkModel._fields[:-1]
    )
    return LinkModel(kind, association, bt, rt, Limits(*limits.tolist()))


def link_inputs(scored: ScoredPairs, names: Container[str]) -> Features:
    """What a `LinkModel` weighs: the features of these names, and the probabilities as log-odds."""
    pairs, features, (broader, above, related, siblings) = scored
    probabilities = {
        "broader": broader,
        "narrower": broader[pairs.back],
        "hierarchical": broader + broader[pairs.back],
        "above": above,
        "related": (related + related[pairs.back]) / 2,
        "siblings": siblings,
    }
    inputs = {name: compressed(values) for name, values in features.items() if name in names}
    return inputs | {name: logit(np.clip(one, 1e-3, 0.99)) for name, one in probabilities.items()}


def choose_links(
    scored: ScoredPairs,
    model: LinkModel,
    standard: Standard,
    never_broader: Flags,
    clustered: Set[int] = frozenset(),
    inherited: Set[int] = frozenset(),
) -> list[Choice]:
    """The likeliest links that are sound together, BT first.

    The `clustered` pairs may be RT however few thesauri would have them. An `inherited` term has
    its place already: it gets no BT, and RT only with the other terms.
    """
    pairs, features, probabilities = scored
    inputs = link_inputs(scored, {name for one in model[:-1] for name in one.names})
    new = ~np.isin(np.arange(pairs.size), list(inherited))
    confidences = {
        "BT": model.bt_confidence.predict(inputs),
        "RT": model.rt_confidence.predict(inputs),
    }
    draft = Thesaurus()
    for term in range(pairs.size):
        draft.put(Concept(str(term)))

    def add(place: int, relation: LinkType) -> bool:
        link = Link.of(str(pairs.a[place]), relation, str(pairs.b[place]))
        if draft.has_link(link) or link_conflict(draft, link) or _repeats(draft, link):
            return False
        draft.link(link)
        return True

    def choices(places: Iterable[int], relation: LinkType) -> Iterator[Choice]:
        for place in places:
            if add(place, relation):
                yield Choice(place, relation, round(float(confidences[relation][place]), 3))

    broader, narrower = probabilities.broader, probabilities.broader[pairs.back]
    upward = (broader > narrower) | ((broader == narrower) & (pairs.a > pairs.b))
    is_kind = upward & new[pairs.a] & ~never_broader & ~only_share_a_head(features)
    is_kind &= broader >= probabilities.related
    is_kind &= model.kind.predict(inputs) >= standard.kind
    ranks = pairs.rank(np.where(is_kind, broader, -1))
    first = is_kind & (ranks == 0) & (broader >= model.limits.first_broader)
    second = is_kind & (ranks == 1) & (broader >= model.limits.second_broader)
    chosen = list(choices(_best_first(broader, first) + _best_first(broader, second), "BT"))

    may_relate = upward & (new[pairs.a] | new[pairs.b])
    # A reader looks for "credit" under "debit", though few thesauri link them.
    opposed = may_relate & (features.get("opposite", 0) > 0) & (features["sentences"] > 1)
    likeliest = _best_first(inputs["related"], may_relate & ~opposed)
    useful = model.association.predict(inputs) >= standard.association
    useful &= ~_only_share_a_word(features)
    # The limit comes before the standard, so that no weaker pair takes a dropped one's place.
    linked = {choice.place for choice in chosen}
    unlinked = (place for place in likeliest if place not in linked)
    limited = islice(unlinked, round(model.limits.rt_per_term * new.sum()))
    related = _best_first(inputs["related"], opposed) + [
        n for n in (*limited, *sorted(clustered)) if useful[n] and may_relate[n]
    ]
    return [*chosen, *choices(related, "RT")]


def only_share_a_head(features: Features) -> Flags:
    """So "land tax" is not under "sales tax" for being like it, but only if something says so."""
    said = sum(features.get(name, 0) for name in _STATEMENTS_OF_BT)
    found: Flags = (features["same_head"] > 0) & (said == 0)
    return found


def _only_share_a_word(features: Features) -> Flags:
    """The terms have a word in common, and no paragraph uses both."""
    found: Flags = (features["same_words"] > 0) & (features["paragraphs"] == 0)
    return found


def _repeats(draft: Thesaurus, link: Link) -> bool:
    """Whether it is a BT that others imply, or one that would imply another."""
    if link.relation != "BT":
        return False
    above = draft.ancestors(link.target) | {link.target}
    below = draft.descendants(link.source) | {link.source}
    implied = link.target in draft.ancestors(link.source)
    return implied or any(draft.broader(one) & above for one in below)


def _best_first(values: Floats, kept: Flags) -> list[int]:
    places = np.flatnonzero(kept)
    ordered: list[int] = places[np.argsort(-values[places], kind="stable")].tolist()
    return ordered
