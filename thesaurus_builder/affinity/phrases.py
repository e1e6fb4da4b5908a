"""Phrases from clusters of adjacent single words, and how they match a list of known ones."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from thesaurus_builder.affinity.clusters import Edge, merges
from thesaurus_builder.affinity.schemes import Scheme

PhraseWords = tuple[str, ...]


class PhraseMerge(NamedTuple):
    """Words by rank, in the order of the text."""

    words: tuple[int, ...]
    pair: tuple[int, int]
    affinity: float


def phrase_merges(
    edges: Sequence[Edge], labels: Sequence[str], scheme: Scheme
) -> Iterator[PhraseMerge]:
    """The first group's phrase and then the second's; the other way round for `BA_*`."""
    # By the highest-ranked word of each group.
    phrases: dict[str, tuple[int, ...]] = {label: (rank,) for rank, label in enumerate(labels)}
    for (a, b, affinity), cluster in zip(edges, merges(edges, labels), strict=True):
        first, second = phrases[cluster.first_group[0]], phrases.pop(cluster.second_group[0])
        words, pair = (first + second, (a, b)) if scheme.a_first else (second + first, (b, a))
        phrases[cluster.first_group[0]] = words
        yield PhraseMerge(words, pair, affinity)


class PhraseMatch(NamedTuple):
    """`coverage` is 0 where no known phrase has all of the proposal's words."""

    known: str = ""
    coverage: float = 0.0
    in_order: bool = False


class KnownPhrases:
    def __init__(self, phrases: Iterable[tuple[str, PhraseWords]]) -> None:
        self._by_word = defaultdict(list)
        for label, words in sorted(phrases):
            for word in set(words):
                self._by_word[word].append((label, words))

    def match(self, proposed: PhraseWords) -> PhraseMatch:
        """The known phrase of which the proposal covers the most.

        >>> known = KnownPhrases([("health care providers", ("health", "care", "provider"))])
        >>> f"{known.match(('health', 'care')).coverage:.0%}"
        '67%'
        """
        wanted = set(proposed)
        matches = (
            PhraseMatch(
                label, sum(map(wanted.__contains__, words)) / len(words), _in_order(proposed, words)
            )
            for label, words in self._by_word.get(proposed[0], ())
            if wanted <= set(words)
        )
        return max(matches, key=lambda match: match[1:], default=PhraseMatch())


def _in_order(proposed: PhraseWords, known: PhraseWords) -> bool:
    rest = iter(known)
    return all(word in rest for word in proposed)


class PhraseScore(NamedTuple):
    """For one direction's top clusters: the mean coverage, and shares of the clusters."""

    direction: str
    clusters: int
    coverage: float
    complete: float
    unlisted: float
    """Complete only because a reviewer marked them valid."""
    in_order: float
    unmatched: float


def score_phrases(
    direction: str, matches: Sequence[PhraseMatch], valid: Sequence[bool]
) -> PhraseScore:
    """`valid` says of each match whether a reviewer accepts its proposal as it stands."""
    rows = [
        (1, True, match.coverage < 1, True, False)
        if accepted
        else (match.coverage, match.coverage == 1, False, match.in_order, not match.coverage)
        for match, accepted in zip(matches, valid, strict=True)
    ]
    means = (sum(row[column] for row in rows) / max(len(rows), 1) for column in range(5))
    return PhraseScore(direction, len(rows), *means)
