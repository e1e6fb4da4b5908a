"""A suggested type for a cluster, for the reviewer to confirm."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from thesaurus_builder.affinity.clusters import Cluster
from thesaurus_builder.index.concordance import Concordance
from thesaurus_builder.index.vocabulary import Term
from thesaurus_builder.language.base import Key
from thesaurus_builder.language.opposites import are_opposites
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.proposals import Proposals, add_proposals
from thesaurus_builder.thesaurus.values import Link
from thesaurus_builder.wording import counted

CLUSTER_TYPES = {
    "a": "synonyms",
    "b": "antonyms",
    "c": "broader",
    "d": "subgroup",
    "e": "compound",
    "f": "partial",
    "g": "other",
    "h": "none",
}
_ENOUGH_SENTENCES = 3
_USUALLY_JOINED = 0.3
_SAMPLE = 60  # sentences read per pair


class SuggestedType(NamedTuple):
    """`type` is a letter of `CLUSTER_TYPES`; `concept` is the label that the type names, if any."""

    type: str
    concept: str
    reason: str


class ClusterTyper:
    def __init__(
        self, proposals: Proposals, concordance: Concordance, runners_up: Iterable[Term] = ()
    ) -> None:
        self._concordance = concordance
        self._draft = Thesaurus()
        add_proposals(self._draft, proposals)
        self._folding = concordance.vocabulary.folding()
        labels = concordance.vocabulary.labels
        self._ranks = {label: rank for rank, label in enumerate(labels)}
        self._ids = dict(zip(labels, proposals.labels, strict=False))  # headings follow the terms
        known = [*(term.label for term in runners_up), *labels]
        self._labels = {self._folding.key(label): label for label in known}

    def suggest(self, cluster: Cluster) -> SuggestedType:
        terms = [*cluster.first_group, *cluster.second_group]
        one, other = cluster.pair
        return (
            (self._pair_type(one, other) if len(terms) == 2 else None)
            or self._broader(terms)
            or (self._compound(one, other) if len(terms) == 2 else None)
            or self._subgroup(terms)
            or self._association(one, other, len(terms))
        )

    def _pair_type(self, one: str, other: str) -> SuggestedType | None:
        language = self._folding.language
        if are_opposites(self._folding.key(one), self._folding.key(other), language):
            return SuggestedType("b", "", "Their wording makes them opposites.")
        if any(language.renames(gap) for gap, _ in self._gaps(one, other)):
            return SuggestedType("a", one, "The documents give one as another name for the other.")
        return None

    def _broader(self, terms: list[str]) -> SuggestedType | None:
        for top in terms:
            if all(top in self._above(term) for term in terms if term != top):
                return SuggestedType("c", top, f"The others are kinds or parts of “{top}”.")
        return None

    def _subgroup(self, terms: list[str]) -> SuggestedType | None:
        above = [self._above(term) for term in terms]
        if shared := [label for label in above[0] if all(label in others for others in above)]:
            return SuggestedType("d", shared[0], f"All are kinds or parts of “{shared[0]}”.")
        return None

    def _compound(self, one: str, other: str) -> SuggestedType | None:
        gaps = self._gaps(one, other)
        linking = self._folding.language.links_nouns
        joined = Counter(phrase for gap, phrase in gaps if not gap.strip(" -") or linking(gap))
        keys = Counter(self._folding.key(phrase) for phrase in joined.elements())
        for key, count in keys.most_common(1):
            if count > 1 and count >= _USUALLY_JOINED * len(gaps):
                spellings = (p for p, _ in joined.most_common() if self._folding.key(p) == key)
                phrase = self._labels.get(key) or max(spellings, key=str.islower)
                return SuggestedType("e", phrase, f"They are often written together: “{phrase}”.")
        return None

    def _association(self, one: str, other: str, size: int) -> SuggestedType:
        shared = len(self._concordance.sentences_with(self._ranks[one], self._ranks[other]))
        linked = self._draft.has_link(Link.related(self._ids[one], self._ids[other]))
        count = f"“{one}” and “{other}” share {counted(shared, 'sentence')}"
        if shared < _ENOUGH_SENTENCES and not linked:
            return SuggestedType("h", "", f"{count}, which may be chance.")
        if size > 2:
            return SuggestedType("f", "", f"{count}; no one relation holds for all the terms.")
        return SuggestedType("g", "", f"{count}, and neither is a kind of the other.")

    def _above(self, term: str) -> list[str]:
        """Its heads, which need not be in the draft, and then its ancestors, nearest first."""
        concept = self._ids[term]
        heads: Iterable[Key] = self._folding.language.heads(self._folding.key(term))
        named = (self._labels.get(head) or " ".join(head) * (len(head) == 1) for head in heads)
        ancestors = sorted(
            self._draft.ancestors(concept),
            key=lambda above: (len(self._draft.path_up(concept, above)), above),
        )
        compounding = self._folding.language.capitalises_nouns  # its endings may be no words
        kept = (label for label in named if label and (not compounding or label[0].isupper()))
        return [*kept, *map(self._draft.name, ancestors)]

    def _gaps(self, one: str, other: str) -> list[tuple[str, str]]:
        """Wherever one term follows the other: the text between them, and with them."""
        ranks = {self._ranks[one], self._ranks[other]}
        shared = self._concordance.sentences_with(*ranks)
        gaps = []
        for number in shared[:: 1 + len(shared) // _SAMPLE].tolist():
            text = self._concordance.sentence(number).text
            mentions = [m for m in self._concordance.mentions(number) if m.term in ranks]
            gaps += [
                (text[left.end : right.start], text[left.start : right.end])
                for left, right in pairwise(mentions)
                if left.term != right.term
            ]
        return gaps
