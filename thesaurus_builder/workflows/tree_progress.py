"""How far the review has come, and which concept is next."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from thesaurus_builder.formats.display import filed
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.review.tree import top_level
from thesaurus_builder.thesaurus.translations import awaits_translation
from thesaurus_builder.thesaurus.values import ConceptId, Link


class Done(NamedTuple):
    done: int
    total: int


class TreeProgress:
    """As of now: after another decision, make another.

    A concept is `open` while it is unplaced or its card has a suggestion to answer.
    """

    def __init__(self, state: ReviewState) -> None:
        self._state, self._thesaurus = state, state.thesaurus
        self.headings, self.unplaced = top_level(state.derivation)
        self._unplaced = set(self.unplaced)
        self._unsettled = {c for c in self.headings if not self._is_settled_heading(c)}
        self._asked = {*self._asked_on(), *self._unsettled}
        self.open = self._asked | self._unplaced

    def _is_settled_heading(self, concept: ConceptId) -> bool:
        derivation = self._state.derivation
        return derivation.is_accepted(concept) and (
            concept in derivation.suggester.tops
            or concept in derivation.base.concepts
            or concept in derivation.proposals.listed
            or concept in derivation.proposals.top_concepts
        )

    def _asked_on(self) -> Iterator[ConceptId]:
        """The concepts on whose cards suggestions are answered: of an RT, the one reviewed last."""
        suggestions = self._thesaurus.suggestions
        for item in suggestions:
            if isinstance(item, str):
                yield item
            elif not isinstance(item, Link):
                is_asked_anyway = item.concept in suggestions
                if not is_asked_anyway and not awaits_translation(self._thesaurus, item):
                    yield item.concept
            elif item.source not in suggestions:
                source, relation, target = item
                is_later = target in suggestions or self._state.answers(source)
                yield target if relation == "RT" and is_later else source

    def is_unplaced(self, concept: ConceptId) -> bool:
        return concept in self._unplaced

    def needs_place(self, concept: ConceptId) -> bool:
        """Whether it has no accepted BT, and is not accepted as a top concept."""
        suggestions = self._thesaurus.suggestions
        if broader := self._thesaurus.broader(concept):
            return all(Link.broader(concept, above) in suggestions for above in broader)
        return concept in self._unplaced or concept in self._unsettled

    def of_outline(self) -> Done:
        return Done(len(self.headings) - len(self._unsettled), len(self.headings))

    def of_branch(self, concept: ConceptId) -> Done:
        """Of the concepts below this one."""
        below = self._thesaurus.descendants(concept)
        return Done(len(below - self.open), len(below))

    def of_tree(self) -> Done:
        """Rejected and merged terms are done. Inherited ones count only if there was a question."""
        derivation = self._state.derivation
        counted = self._thesaurus.concepts.keys() - derivation.base.concepts.keys()
        counted |= {subject for subject in self._state.histories if isinstance(subject, str)}
        return Done(len(counted - self.open), len(counted | self.open))

    def waits_for(self, concept: ConceptId, reviewer: str) -> bool:
        """Not if they were unsure of it, or kept it and left it unplaced."""
        if concept not in self.open:
            return False
        said = self._state.answers(concept).get(reviewer)
        return not said or (concept in self._asked and not said.assessment.is_unsure)

    def is_finished_by(self, reviewer: str) -> bool:
        return not any(self.waits_for(concept, reviewer) for concept in self.open)

    def waiting(self, reviewer: str, after: Sequence[ConceptId] = ()) -> Iterator[ConceptId]:
        """Down the tree, and then among the unplaced.

        `after` leads from the top to the concept in hand. The rest of its branch comes first.
        """
        seen = set(after[-1:])
        for concept in chain(self._in_order(after), self._any_open()):
            if concept not in seen and self.waits_for(concept, reviewer):
                seen.add(concept)
                yield concept

    def _any_open(self) -> Iterator[ConceptId]:
        """For those in an inherited cycle, to which no way leads from the top."""
        yield from filed(self._thesaurus, self.open)

    def _in_order(self, after: Sequence[ConceptId]) -> Iterator[ConceptId]:
        thesaurus, seen = self._thesaurus, set[ConceptId]()

        def downwards(concepts: Iterable[ConceptId]) -> Iterator[ConceptId]:
            pending = list(concepts)[::-1]
            while pending:
                if (concept := pending.pop()) not in seen:
                    seen.add(concept)
                    yield concept
                    pending += filed(thesaurus, thesaurus.narrower(concept))[::-1]

        for depth in reversed(range(len(after))):
            below = filed(thesaurus, thesaurus.narrower(after[depth]))
            if depth + 1 < len(after):
                below = below[below.index(after[depth + 1]) + 1 :]
            yield from downwards(below)
        yield from downwards(after[:1])
        levels = [self.headings, self.unplaced]
        for level in levels[::-1] if after and after[0] in self._unplaced else levels:
            tops = filed(thesaurus, level)
            start = tops.index(after[0]) if after and after[0] in tops else 0
            yield from downwards(tops[start:] + tops[:start])
