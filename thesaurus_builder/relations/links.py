"""From the probabilities of every pair to the links that a draft has."""

from collections.abc import Iterable, Iterator, Set
from typing import Literal, NamedTuple

import numpy as np

from thesaurus_builder.arrays import Flags, Floats
from thesaurus_builder.models.fitted import Features
from thesaurus_builder.relations.pairs import Pairs
from thesaurus_builder.relations.scoring import Probabilities
from thesaurus_builder.thesaurus.conflicts import link_conflict
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import Concept, Link

_ENOUGH_FOR_BT, _ENOUGH_FOR_HEAD, _ENOUGH_FOR_SECOND = 0.23, 0.15, 0.35
_NEARLY_AS_GOOD = 0.55
_RT_PER_TERM = 0.7
_ENOUGH_FOR_RT = 0.04
_THESAURI_WITH_RT = 0.5  # two of the four references have hardly any


class Choice(NamedTuple):
    place: int
    """Among the pairs."""
    relation: Literal["BT", "RT"]
    confidence: float
    """The chance that a professional would link the two terms directly, in whichever way."""


def choose_links(
    pairs: Pairs,
    features: Features,
    probabilities: Probabilities,
    clustered: Iterable[int] = (),
    inherited: Set[int] = frozenset(),
) -> list[Choice]:
    """Links that are sound together. The `clustered` pairs are linked whatever their probabilities.

    An `inherited` term has its place already: it gets no BT, and RT only with the other terms.
    """
    new = ~np.isin(np.arange(pairs.size), list(inherited))
    hierarchical = probabilities.broader + probabilities.broader[pairs.back]
    related = (probabilities.related + probabilities.related[pairs.back]) / 2
    linked, confidences = hierarchical + related, _confidences(hierarchical, related)
    draft = Thesaurus()
    for term in range(pairs.size):
        draft.put(Concept(str(term)))

    def sound(places: Iterable[int], relation: Literal["BT", "RT"]) -> Iterator[Choice]:
        for place in places:
            link = Link.of(str(pairs.a[place]), relation, str(pairs.b[place]))
            if not (draft.has_link(link) or link_conflict(draft, link) or _repeats(draft, link)):
                draft.link(link)
                yield Choice(place, relation, round(float(confidences[place]), 3))

    chosen = list(sound(_broader(pairs, features, probabilities, new[pairs.a]), "BT"))
    open_to_rt = (pairs.a < pairs.b) & (new[pairs.a] | new[pairs.b])
    chosen += sound((place for place in clustered if open_to_rt[place]), "RT")
    if (
        "opposite" in features
    ):  # a reader looks for "credit" under "debit", though few references do
        linked += (features["opposite"] > 0) & (features.get("sentences", 0) > 1)
    likely = _best_first(linked, open_to_rt & (linked > _ENOUGH_FOR_RT))
    room = range(round(_RT_PER_TERM * new.sum()))
    return chosen + [choice for _, choice in zip(room, sound(likely, "RT"), strict=False)]


def _repeats(draft: Thesaurus, link: Link) -> bool:
    """Whether it is a BT that others imply, or one that would imply another."""
    if link.relation != "BT":
        return False
    above = draft.ancestors(link.target) | {link.target}
    below = draft.descendants(link.source) | {link.source}
    implied = link.target in draft.ancestors(link.source)
    return implied or any(draft.broader(one) & above for one in below)


def _confidences(hierarchical: Floats, related: Floats) -> Floats:
    """Bent to how often references that the weights had not seen bore the links out."""
    confidences: Floats = 0.76 * np.tanh((hierarchical + _THESAURI_WITH_RT * related) / 0.48)
    return confidences


def _broader(
    pairs: Pairs, features: Features, probabilities: Probabilities, allowed: Flags
) -> list[int]:
    # A term too far up is a smaller fault than one that is not above at all.
    merit = 0.8 * probabilities.broader + 0.2 * probabilities.above * np.minimum(
        4 * probabilities.broader, 1
    )
    merit *= allowed & (probabilities.broader >= probabilities.broader[pairs.back])
    headed = features["head"] > 0
    # "fixed cost" is not under "direct cost" for being like it, but only if that is said outright.
    said = sum(features.get(name, 0) for name in ("head", "kind", "part", "is_a", "such_as"))
    merit *= (features["same_head"] == 0) | (said > 0) | (merit == pairs.best(merit))
    ranks = pairs.rank(merit)
    first = (ranks == 0) & (merit >= np.where(headed, _ENOUGH_FOR_HEAD, _ENOUGH_FOR_BT))
    parents = np.full(pairs.size, -1)
    parents[pairs.a[first]] = pairs.b[first]
    own, of_other = parents[pairs.a], parents[pairs.b]

    # "thyroid gland" is better under "endocrine gland", if that is under "gland" too.
    between = (own >= 0) & (of_other == own) & (merit >= _NEARLY_AS_GOOD * pairs.best(merit))
    between &= pairs.rank(merit * between) == 0
    first = between | (first & ~np.isin(pairs.a, pairs.a[between]))
    second = (
        (ranks == 1)
        & (merit >= _ENOUGH_FOR_SECOND)
        & (probabilities.broader > probabilities.related)
    )
    return _best_first(merit, first) + _best_first(merit, second)


def _best_first(values: Floats, kept: Flags) -> list[int]:
    places = np.flatnonzero(kept)
    ordered: list[int] = places[np.argsort(-values[places], kind="stable")].tolist()
    return ordered
