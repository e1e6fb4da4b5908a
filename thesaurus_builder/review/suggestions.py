"""Which proposals may be suggested, after what reviewers have ruled out."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from thesaurus_builder.review.effects import Part
from thesaurus_builder.review.items import ends
from thesaurus_builder.review.journal import Journal
from thesaurus_builder.thesaurus.model import Thesaurus, label_key
from thesaurus_builder.thesaurus.proposals import Proposals, fits, with_part
from thesaurus_builder.thesaurus.values import ConceptId, Link, Suggestion, Synonym


class Suggester:
    def __init__(self, thesaurus: Thesaurus, proposals: Proposals, journal: Journal) -> None:
        self._thesaurus, self._proposals, self._journal = thesaurus, proposals, journal
        self._rejected_by: dict[Part, str] = {}
        self._unrelated: dict[ConceptId, tuple[frozenset[ConceptId], ...]] = {}
        self.tops: dict[ConceptId, None] = {}
        """The concepts that reviewers have put at the top."""

    def suggest(self, part: Part, suggestion: Suggestion) -> None:
        """Add it as a suggestion, unless it is ruled out or in conflict."""
        if part in self._thesaurus.suggestions or self.is_excluded(part):
            return
        if fits(self._thesaurus, part, self._proposals):
            if isinstance(part, Link):
                self._journal.link(part, suggestion.kind)
            else:
                self._journal.put(with_part(self._thesaurus.concepts[part.concept], part))
            self._journal.mark(part, suggestion)

    def reconsider(self, concepts: Iterable[ConceptId]) -> None:
        """Suggest those of their proposed parts that fit now."""
        ranked = {entry for concept in concepts for entry in self._proposed.get(concept, ())}
        for _, part in sorted(ranked):
            self.suggest(part, self._proposals.suggestions[part])

    def is_excluded(self, part: Part) -> bool:
        if self.rejected_by(part) is not None:
            return True
        if not isinstance(part, Link):
            return False
        if part.relation == "BT" and part.source in self.tops:
            return True
        return any(part.target in others for others in self._unrelated.get(part.source, ()))

    def rejected_by(self, part: Part) -> str | None:
        return self._rejected_by.get(_in_any_case(part))

    def rejected_links(self) -> list[Link]:
        return [part for part in self._rejected_by if isinstance(part, Link)]

    def exclude(self, part: Part, reviewer: str) -> None:
        self._journal.set(self._rejected_by, _in_any_case(part), reviewer)

    def allow(self, part: Part) -> None:
        self._journal.pop(self._rejected_by, _in_any_case(part))

    def exclude_broader(self, concept: ConceptId) -> None:
        self._journal.set(self.tops, concept, None)

    def exclude_between(self, first: frozenset[ConceptId], second: frozenset[ConceptId]) -> None:
        for these, those in ((first, second), (second, first)):
            for concept in these:
                before = self._unrelated.get(concept, ())
                self._journal.set(self._unrelated, concept, (*before, those))

    @cached_property
    def _proposed(self) -> dict[ConceptId, list[tuple[int, Part]]]:
        """Each concept's proposed parts, numbered by falling confidence."""
        index = defaultdict(list)
        for rank, item in enumerate(self._proposals.suggestions):
            if not isinstance(item, str):
                for end in ends(item):
                    index[end].append((rank, item))
        return index


def _in_any_case(part: Part) -> Part:
    return part._replace(label=label_key(part.label)) if isinstance(part, Synonym) else part
