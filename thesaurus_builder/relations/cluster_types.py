"""A suggested type for a cluster, for the reviewer to confirm."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from thesaurus_builder.affinity.clusters import Cluster
from thesaurus_builder.arrays import Floats
from thesaurus_builder.index.concordance import Concordance
from thesaurus_builder.index.vocabulary import Term
from thesaurus_builder.language.opposites import are_opposites
from thesaurus_builder.wording import counted

if TYPE_CHECKING:
    from thesaurus_builder.relations.term_scores import TermScores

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
_FAINT = 0.1  # a chance that says nothing
_USUALLY_JOINED = 0.3
_SAMPLE = 60  # sentences read per pair


class SuggestedType(NamedTuple):
    """`type` is a letter of `CLUSTER_TYPES`; `concept` is the label that the type names, if any."""

    type: str
    concept: str
    reason: str


class ClusterTyper:
    """Wording settles synonyms, antonyms and compounds. Of other types, the likeliest is taken."""

    def __init__(
        self, scores: "TermScores", concordance: Concordance, runners_up: Iterable[Term] = ()
    ) -> None:
        self._concordance = concordance
        self._folding = concordance.vocabulary.folding()
        self._terms = labels = concordance.vocabulary.labels
        self._ranks = {label: rank for rank, label in enumerate(labels)}
        known = [*(term.label for term in runners_up), *labels]
        self._labels = {self._folding.key(label): label for label in known}
        from thesaurus_builder.relations.link_selection import (
            only_share_a_head,  # loads much of scipy
        )

        broader, above, related, siblings = scores.probabilities
        if len(above):
            alike = above * only_share_a_head(scores.features)
            above, siblings = above - alike, siblings + alike
        self._broader, self._above, self._related, self._siblings = map(
            scores.pairs.matrix, (broader, above, related, siblings)
        )

    def suggest(self, cluster: Cluster) -> SuggestedType:
        first = [self._ranks[term] for term in cluster.first_group]
        second = [self._ranks[term] for term in cluster.second_group]
        terms, (one, other) = first + second, cluster.pair
        if len(terms) == 2 and (worded := self._pair_type(one, other)):
            return worded
        over_the_rest = self._above[terms][:, terms].sum(axis=0) / (len(terms) - 1)
        above = over_the_rest.max()
        siblings = float(self._siblings[first][:, second].mean())
        related = float(self._related[first][:, second].mean())
        if above > max(siblings, related, _FAINT):
            top = self._terms[terms[over_the_rest.argmax()]]
            return SuggestedType("c", top, f"The others seem to be kinds or parts of “{top}”.")
        if len(terms) == 2 and (compound := self._compound(one, other)):
            return compound
        if siblings > max(related, _FAINT):
            return self._subgroup(terms)
        return self._association(one, other, len(terms), related)

    def _pair_type(self, one: str, other: str) -> SuggestedType | None:
        language = self._folding.language
        if are_opposites(self._folding.key(one), self._folding.key(other), language):
            return SuggestedType("b", "", "Their wording makes them opposites.")
        if any(language.renames(gap) for gap, _ in self._gaps(one, other)):
            return SuggestedType("a", one, "The documents give one as another name for the other.")
        return None

    def _subgroup(self, terms: list[int]) -> SuggestedType:
        """Named by the likeliest broader term of them all, or else by a head that they share."""
        chances: Floats = (self._broader[terms] + self._above[terms]).toarray().min(axis=0) / 2
        names = [self._terms[np.argmax(chances)]] if chances.max() > _FAINT else []
        own, *others = (self._heads(self._terms[term]) for term in terms)
        names += [head for head in own if all(head in heads for heads in others)]
        if not names:
            return SuggestedType("d", "", "All seem to be kinds of one thing, for you to name.")
        return SuggestedType("d", names[0], f"All seem to be kinds or parts of “{names[0]}”.")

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

    def _association(self, one: str, other: str, size: int, related: float) -> SuggestedType:
        shared = len(self._concordance.sentences_with(self._ranks[one], self._ranks[other]))
        count = f"“{one}” and “{other}” share {counted(shared, 'sentence')}"
        if shared < _ENOUGH_SENTENCES and related < _FAINT:
            return SuggestedType("h", "", f"{count}, which may be chance.")
        if size > 2:
            return SuggestedType("f", "", f"{count}; no one relation holds for all the terms.")
        return SuggestedType("g", "", f"{count}, and neither is a kind of the other.")

    def _heads(self, term: str) -> list[str]:
        """Nearest first. They need not be in the draft."""
        language, found = self._folding.language, []
        for head in language.heads(self._folding.key(term)):
            if head in self._labels:
                found.append(self._labels[head])
            elif len(head) == 1 and not language.compounds:  # whose endings may be no words
                found.append(head[0])
        return found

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
