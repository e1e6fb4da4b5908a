"""Which questions are worth asking: of the whole draft, a branch, a concept or a cluster."""

from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import islice

from thesaurus_builder.review.assisted import NOTE_TASKS, Task
from thesaurus_builder.review.decisions import Groups
from thesaurus_builder.review.tree import top_level
from thesaurus_builder.thesaurus.translations import preferred_in, proposed_translation
from thesaurus_builder.thesaurus.values import ConceptId
from thesaurus_builder.workflows.assistant.grouping import like_terms
from thesaurus_builder.workflows.assistant.suggesting import Request, SuggestionMaker
from thesaurus_builder.workflows.evidence import TOP_CLUSTERS

_WIDE = 15
"""A level with more terms than this is worth dividing."""


class Planner:
    """`scope` has the concepts to ask about. A `single` one has even a narrow level divided."""

    def __init__(self, maker: SuggestionMaker, scope: Set[ConceptId], single: bool) -> None:
        self._maker, self._state, self._thesaurus = maker, maker.state, maker.state.thesaurus
        self._scope, self._single, self._language = scope, single, maker.state.names.language
        self._concepts = self._commonest_first(scope)

    def requests(self, task: Task, languages: Sequence[str], limit: int | None) -> list[Request]:
        """The `limit` holds for each language, and for unplaced terms and groups apart."""
        queues: list[Iterator[Request]]
        match task:
            case "translation":
                queues = list(map(self._untranslated, languages))
            case "cluster":
                queues = [self._clusters()]
            case "broader":
                queues = [self._unplaced(), self._groups()]
            case "synonym":
                queues = [(Request(task, (c,), self._language) for c in self._concepts)]
            case _:
                queues = [self._without_note(task)]
        return [request for queue in queues for request in islice(queue, limit)]

    def _without_note(self, task: Task) -> Iterator[Request]:
        thesaurus = self._thesaurus
        for concept in self._concepts:
            notes = thesaurus.concepts[concept].notes
            kinds = {note.kind for note in notes if thesaurus.in_main_language(note.language)}
            if NOTE_TASKS[task] not in kinds:
                yield Request(task, (concept,), self._language)

    def _untranslated(self, language: str) -> Iterator[Request]:
        for concept in self._concepts:
            asked = self._thesaurus, concept, language
            if not (preferred_in(*asked) or proposed_translation(*asked)):
                yield Request("translation", (concept,), language)

    def _unplaced(self) -> Iterator[Request]:
        _, unplaced = top_level(self._state.derivation)
        for concept in filter(set(unplaced).__contains__, self._concepts):
            yield Request("broader", (concept,), self._language)

    def _groups(self) -> Iterator[Request]:
        """Of the widest levels first."""
        thesaurus = self._thesaurus
        for above in sorted(self._concepts, key=lambda c: -len(thesaurus.narrower(c))):
            level = [c for c in thesaurus.narrower(above) if thesaurus.broader(c) == {above}]
            if len(level) > _WIDE or self._single:
                for group in like_terms(self._maker.project, self._commonest_first(level)):
                    yield Request("broader", group, self._language, above)

    def _clusters(self) -> Iterator[Request]:
        for _, groups in islice(self._maker.evidence.clusters(), TOP_CLUSTERS):
            request = cluster_request(groups, self._language)
            if groups not in self._state.histories and not self._scope.isdisjoint(request.concepts):
                yield request

    def _commonest_first(self, concepts: Iterable[ConceptId]) -> list[ConceptId]:
        """Those in use that have a name in the main language."""

        def order(concept: ConceptId) -> tuple[int, ConceptId]:
            term = self._maker.evidence.term(concept)
            return -term.frequency if term else 0, concept

        in_use = filter(self._thesaurus.in_use, concepts)
        return sorted((c for c in in_use if preferred_in(self._thesaurus, c, "")), key=order)


def cluster_request(groups: Groups, language: str) -> Request:
    concepts = dict.fromkeys(member.concept for member in (*groups.pair, *groups.members))
    return Request("cluster", tuple(concepts), language, groups=groups)
