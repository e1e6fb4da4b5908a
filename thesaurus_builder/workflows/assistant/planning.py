"""Which questions are worth asking: of the whole draft, a branch, a concept or a cluster."""

from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import islice

from thesaurus_builder.review.assisted import Task, has_label_in
from thesaurus_builder.review.decisions import Groups, Naming
from thesaurus_builder.review.tree import top_level
from thesaurus_builder.thesaurus.values import ConceptId
from thesaurus_builder.workflows.assistant.grouping import like_terms
from thesaurus_builder.workflows.assistant.suggesting import Request, SuggestionMaker
from thesaurus_builder.workflows.evidence import TOP_CLUSTERS

WIDE = 15
"""A level with more terms than this is worth dividing."""


class Planner:
    """`scope` has the concepts to ask about. A `single` one is asked about whatever it has."""

    def __init__(self, maker: SuggestionMaker, scope: Set[ConceptId], single: bool) -> None:
        self._maker, self._state, self._thesaurus = maker, maker.state, maker.state.thesaurus
        self._scope, self._single, self._language = scope, single, maker.state.names.language
        self._concepts = self._commonest_first(scope)
        self._headings, self._unplaced = map(set, top_level(self._state.derivation))

    def requests(self, task: Task, languages: Sequence[str], limit: int | None) -> list[Request]:
        """The commonest terms first. The `limit` holds for each language."""
        if task == "translation":
            return [
                Request(task, (concept,), language)
                for language in languages
                for concept in islice(self._untranslated(language), limit)
            ]
        if task == "cluster":
            return list(islice(self._clusters(), limit))
        if task == "broader":
            return list(islice(self._without_broader(), limit))
        wanted = (concept for concept in self._concepts if self._wants(task, concept))
        return [Request(task, (concept,), self._language) for concept in islice(wanted, limit)]

    def _wants(self, task: Task, concept: ConceptId) -> bool:
        notes = self._thesaurus.concepts[concept].notes
        kinds = {note.kind for note in notes if self._thesaurus.in_main_language(note.language)}
        match task:
            case "heading":
                is_named = not self._single and not self._is_drafted_heading(concept)
                return not is_named and len(self._thesaurus.descendants(concept)) > 1
            case "definition":
                return "definition" not in kinds
            case "scope-note":
                return "scopeNote" not in kinds
        return True

    def _is_drafted_heading(self, concept: ConceptId) -> bool:
        """One whose name the draft chose, and no person has."""
        state, suggested = self._state, concept in self._thesaurus.suggestions
        if not suggested or Naming(concept, self._language) in state.histories:
            return False
        is_heading = concept in self._headings or not self._maker.evidence.term(concept)
        return is_heading and concept not in state.derivation.proposals.listed

    def _untranslated(self, language: str) -> Iterator[ConceptId]:
        return (c for c in self._concepts if not has_label_in(self._state, c, language))

    def _without_broader(self) -> Iterator[Request]:
        """The unplaced, and then the terms of each wide level, widest first."""
        thesaurus = self._thesaurus
        for concept in filter(self._unplaced.__contains__, self._concepts):
            yield Request("broader", (concept,), self._language)
        for above in sorted(self._concepts, key=lambda c: -len(thesaurus.narrower(c))):
            level = [c for c in thesaurus.narrower(above) if thesaurus.broader(c) == {above}]
            if len(level) > WIDE or self._single:
                for group in like_terms(self._maker.project, self._commonest_first(level)):
                    yield Request("broader", group, self._language, above)

    def _clusters(self) -> Iterator[Request]:
        for _, groups in islice(self._maker.evidence.clusters(), TOP_CLUSTERS):
            request = cluster_request(groups, self._language)
            if groups not in self._state.histories and not self._scope.isdisjoint(request.concepts):
                yield request

    def _commonest_first(self, concepts: Iterable[ConceptId]) -> list[ConceptId]:
        in_use = filter(self._thesaurus.in_use, concepts)
        return sorted(in_use, key=lambda concept: (-self._maker.frequency(concept), concept))


def cluster_request(groups: Groups, language: str) -> Request:
    concepts = dict.fromkeys(member.concept for member in (*groups.pair, *groups.members))
    return Request("cluster", tuple(concepts), language, groups=groups)
