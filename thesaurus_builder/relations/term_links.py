"""All that is proposed between a draft's terms before there is an outline."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from thesaurus_builder.affinity.clusters import Edge
from thesaurus_builder.relations.features.base import CorpusIndex
from thesaurus_builder.relations.linker import Linker
from thesaurus_builder.relations.pairs import Pairs
from thesaurus_builder.relations.placing.inherited import (
    BroaderTerms,
    Placement,
    find_places,
    reconciled,
)
from thesaurus_builder.relations.quotations import Quotations, as_evidence
from thesaurus_builder.relations.scoring import Probabilities
from thesaurus_builder.thesaurus.values import Suggestion
from thesaurus_builder.wording import quoted

Links = dict[tuple[int, str, int], Suggestion]
"""By the ranks of their terms, the narrower first."""


class TermLinks(NamedTuple):
    links: Links
    pairs: Pairs
    probabilities: Probabilities
    clusters: Sequence[Edge]


def link_terms(
    corpus: CorpusIndex,
    linker: Linker,
    clusters: Sequence[Edge] = (),
    inherited: BroaderTerms | None = None,
    weights: Path | None = None,
    *,
    has_outline: bool = False,
    has_skeleton: bool = False,
) -> TermLinks:
    """`clusters` are the merges, closest first.

    The `inherited` terms, by rank, are in a thesaurus already. Only new terms are linked to them.
    """
    inherited = inherited or {}
    pairs, probabilities = linker.scored.pairs, linker.scored.probabilities
    choices = linker.choices(clusters, inherited.keys(), has_outline=has_outline)
    places: dict[int, Placement] = {}
    # A skeleton is filled by subject; a whole thesaurus teaches where its terms go.
    if inherited and len(pairs.a) and not has_skeleton:
        vocabulary = corpus.concordance.vocabulary
        places = find_places(vocabulary, linker.term_scores(), inherited, weights)
    if places:
        choices, places = reconciled(choices, places, corpus, pairs, probabilities)
    links = {(term, "BT", at.broader): _placed(corpus, term, at) for term, at in places.items()}
    for choice in choices:
        one, other, suggestion = linker.explain(choice)
        links[one, choice.relation, other] = suggestion
    return TermLinks(links, pairs, probabilities, clusters)


def _placed(corpus: CorpusIndex, term: int, place: Placement) -> Suggestion:
    labels = corpus.labels
    beside = " and ".join(quoted(labels[other] for other in place.beside))
    reason = f"Of the thesaurus's terms, “{labels[place.broader]}” fits it best."
    if beside:
        reason = f"It would stand beside {beside}, which the thesaurus puts there."
    why = as_evidence([reason], Quotations(corpus).of(term, place.broader))
    return Suggestion(round(place.probability, 3), why)
