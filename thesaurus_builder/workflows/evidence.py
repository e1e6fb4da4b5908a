"""What the corpus has to show a reviewer: sentences, clusters and their suggested types."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from thesaurus_builder.affinity.clusters import Cluster
from thesaurus_builder.affinity.schemes import Scheme, parse_scheme
from thesaurus_builder.index.vocabulary import Term, in_running_text
from thesaurus_builder.project.project import Project
from thesaurus_builder.relations.cluster_types import ClusterTyper
from thesaurus_builder.review.decisions import Groups
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.thesaurus.values import ConceptId
from thesaurus_builder.workflows.cluster_queue import ClusterQueue

TOP_CLUSTERS = 50
"""How many clusters a reviewer is asked about by default."""
_READABLE = range(50, 260)  # characters
_SEARCHED = 200


class Quote(NamedTuple):
    """Each mark is a start, an end, and which of the terms asked for is spelled there."""

    text: str
    source: str
    marks: tuple[tuple[int, int, int], ...] = ()


class CorpusEvidence:
    def __init__(self, project: Project, state: ReviewState) -> None:
        self._project, self._state = project, state
        self._ranks = {concept: rank for rank, concept in enumerate(project.term_concepts)}
        self._clusters: dict[Scheme, ClusterQueue] = {}

    @cached_property
    def typer(self) -> ClusterTyper:
        project = self._project
        return ClusterTyper(project.term_scores, project.concordance, project.runners_up)

    def cluster_queue(self, scheme: str | None = None) -> ClusterQueue:
        parsed = parse_scheme(scheme or self._project.settings.scheme)
        if parsed not in self._clusters:
            self._clusters[parsed] = ClusterQueue(self._project, self._state, parsed)
        return self._clusters[parsed]

    def clusters(
        self, scheme: str | None = None, *, by_distance: bool = False
    ) -> Iterator[tuple[Cluster, Groups]]:
        return self.cluster_queue(scheme).clusters(by_distance=by_distance)

    def term(self, concept: ConceptId) -> Term | None:
        rank = self._rank(concept)
        return None if rank is None else self._project.vocabulary.terms[rank]

    def quotes(self, concepts: Sequence[ConceptId], limit: int = 5) -> list[Quote]:
        """Sentences with all of these concepts, from all over the corpus, readable ones first."""
        ranks = [rank for rank in map(self._rank, concepts) if rank is not None]
        if len(ranks) < len(concepts):
            return self._uncounted(concepts[0], limit) if len(concepts) == 1 else []
        concordance = self._project.concordance
        numbers = concordance.sentences_with(*ranks)
        sample = numbers[:: 1 + len(numbers) // (4 * limit)].tolist()
        spread = [number for start in range(4) for number in sample[start::4]]

        def awkwardness(number: int) -> tuple[bool, bool]:
            sentence = concordance.sentence(number)
            return sentence.heading, len(sentence.text) not in _READABLE

        return [self._quote(n, ranks) for n in sorted(spread, key=awkwardness)[:limit]]

    def _uncounted(self, concept: ConceptId, limit: int) -> list[Quote]:
        """Only the main language's documents are stored. Of others, the draft kept a sentence."""
        label, drafted = self._state.names.title(concept), self._state.derivation.proposals
        own = drafted.labels.get(concept)
        if not own or self._state.thesaurus.in_main_language(own.language):
            return self.quotes_of(label, limit)
        return [
            Quote(text, source, tuple((*m.span(), 0) for m in _pattern(own.text).finditer(text)))
            for _, text, source in drafted.suggestions[concept].evidence
            if text
        ][:limit]

    def quotes_of(self, label: str, limit: int = 5) -> list[Quote]:
        """Sentences with a label that the build did not count, such as one that was typed."""
        return list(islice(self._searched(in_running_text(label)), limit))

    def spelled(self, concept: ConceptId, label: str, limit: int) -> list[Quote]:
        """Of a concept's first sentences, those that call it by this other name."""
        if (rank := self._rank(concept)) is None:
            return []
        concordance, pattern = self._project.concordance, _pattern(label)
        numbers = concordance.sentences_with(rank)[:_SEARCHED].tolist()
        found = (n for n in numbers if pattern.search(concordance.sentence(n).text))
        return [self._quote(number, [rank]) for number in islice(found, limit)]

    def _quote(self, number: int, ranks: list[int]) -> Quote:
        text, source, _ = self._project.concordance.sentence(number)
        mentions = (m for m in self._project.concordance.mentions(number) if m.term in ranks)
        return Quote(text, source, tuple((m.start, m.end, ranks.index(m.term)) for m in mentions))

    def _rank(self, concept: ConceptId) -> int | None:
        """One sense of a homograph has the sentences of the bare term."""
        if concept not in self._ranks:
            names = self._state.names
            concept = names.drafted(in_running_text(names.label(concept).text)) or ""
        return self._ranks.get(concept)

    def _searched(self, label: str) -> Iterator[Quote]:
        concordance, search = self._project.concordance, self._project.phrase_search
        for paragraph in search.paragraphs(label, _SEARCHED).tolist():
            for number in range(*concordance.stream.paragraph_starts[paragraph : paragraph + 2]):
                text, source, _ = concordance.sentence(number)
                if marks := tuple((*span, 0) for span in search.spans(label, text)):
                    yield Quote(text, source, marks)


def _pattern(label: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(label)}(e?s)?(?!\w)", re.IGNORECASE)
