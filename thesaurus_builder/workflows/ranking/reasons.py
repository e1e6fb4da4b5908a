"""In plain words, why a place or an RT is offered."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from thesaurus_builder.project.project import Project
from thesaurus_builder.relations.placing.features import closeness
from thesaurus_builder.relations.placing.space import NO_RANK, TermSpace
from thesaurus_builder.relations.placing.tree import BroaderLinks
from thesaurus_builder.thesaurus.values import Evidence
from thesaurus_builder.wording import counted, quoted
from thesaurus_builder.workflows.ranking.current_tree import CurrentTree

_MOST_REASONS, _SENTENCES_READ, _LONGEST = 3, 4, 300
_CLOSE, _ALIKE, _SAME_TOPIC = -1.5, 0.45, 0.6
_BY_DICTIONARY = {"kind": "a kind of", "part": "part of"}


class Reasons:
    """For one term, by its row."""

    def __init__(self, project: Project, space: TermSpace, current: CurrentTree, term: int) -> None:
        self._project, self._space, self._current, self._term = project, space, current, term
        self._likeness = {name: row for name, (row,) in space.likeness(np.array([term])).items()}
        self._close = closeness(self._likeness, has_vectors=space.has_vectors)

    def for_place(self, place: int, drafted: tuple[Evidence, ...] = ()) -> tuple[Evidence, ...]:
        """What was learnt comes before what the draft said."""
        tree = self._current.tree
        learnt = self._beside(tree.placed, place, "already there")
        if drafted:
            return (*map(Evidence, learnt), *drafted)
        suggested = self._beside(tree.drafted, place, "suggested there")
        reasons = [*learnt, *self._kind(place), *([] if learnt else suggested)]
        reasons += self._near(place) if not reasons else islice(self._near(place), 1)
        return self._with_sentence(reasons or [*self._branch(place)], place)

    def for_relation(self, other: int) -> tuple[Evidence, ...]:
        return self._with_sentence(list(self._near(other)), other)

    def _beside(self, links: BroaderLinks, place: int, where: str) -> list[str]:
        members = [row for row in links.members(np.array([place]))[0].tolist() if row != self._term]
        members.sort(key=lambda row: (-self._close[row], self._label(row)))
        if not (alike := [row for row in members[:2] if self._close[row] > _CLOSE]):
            return []
        verb = "is" if len(alike) == 1 else "are"
        return [
            f"It is like {' and '.join(quoted(map(self._label, alike)))}, which {verb} {where}."
        ]

    def _kind(self, place: int) -> Iterator[str]:
        term, broader = self._label(self._term), self._label(place)
        if self._likeness["head"][place]:
            yield f"Its name says that it is a kind of “{broader}”."
        elif self._likeness["covers"][place] > 0.999:
            yield f"Its name has “{broader}” in it."
        ranks = self._space.ranks[[self._term, place]].tolist()
        if NO_RANK not in ranks and (pair := self._space.scores.pair(*ranks)):
            for feature, wording in _BY_DICTIONARY.items():
                if pair.features.get(feature):
                    yield f"In WordNet, “{term}” is {wording} “{broader}”."
                    break

    def _near(self, other: int) -> Iterator[str]:
        label = self._label(other)
        if self._likeness["meaning"][other] > _ALIKE:
            yield f"It is close in meaning to “{label}”."
        elif self._likeness["words"][other]:
            yield f"It shares a word, or the start of one, with “{label}”."
        if shared := len(self._shared_sentences(other)):
            yield f"The two occur together in {counted(shared, 'sentence')}."
        elif self._likeness["topic"][other] > _SAME_TOPIC:
            yield "The documents use the two in the same kind of passage."

    def _branch(self, place: int) -> Iterator[str]:
        tree = self._current.tree
        below = {
            *tree.placed.descendants(place).tolist(),
            *tree.drafted.descendants(place).tolist(),
        }
        if below := below - {self._term}:
            nearest = min(below, key=lambda row: (-self._close[row], self._label(row)))
            yield f"A weak guess. In that branch, “{self._label(nearest)}” is most like it."

    def _with_sentence(self, reasons: list[str], other: int) -> tuple[Evidence, ...]:
        first, *rest = reasons[:_MOST_REASONS] or ["A weak guess: little speaks for it."]
        numbers = self._shared_sentences(other)[:_SENTENCES_READ]
        sentences = map(self._project.concordance.sentence, numbers)
        best = next((one for one in sentences if not one.heading and len(one.text) < _LONGEST), ())
        return (Evidence(first, *best[:2]), *map(Evidence, rest))

    def _shared_sentences(self, other: int) -> list[int]:
        ranks = self._space.ranks[[self._term, other]].tolist()
        if NO_RANK in ranks:
            return []
        numbers: list[int] = self._project.concordance.sentences_with(*ranks).tolist()
        return numbers

    def _label(self, row: int) -> str:
        return self._space.terms[row].label
