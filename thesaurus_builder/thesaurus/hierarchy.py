"""Quick answers about what is above what, however deep, tangled or circular the hierarchy."""

from collections.abc import Iterator

from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import ConceptId


class Hierarchy:
    """An index, linear in size, of the BT links as they were when it was made.

    One walk down (Tarjan, 1972) numbers concepts after all that are below them; those in a cycle
    share a number. What is below a concept is then surely numbered from `_least` up, and what is
    numbered from `_surely` up is below it. Only between the two must a question search.
    """

    def __init__(self, thesaurus: Thesaurus) -> None:
        self._thesaurus = thesaurus
        self._number: dict[ConceptId, int] = {}
        self._least: list[int] = []
        self._surely: list[int] = []
        self.cycles: list[list[ConceptId]] = []
        """Each set of two or more concepts that are all above one another."""
        for start in sorted(thesaurus.with_narrower(), key=lambda c: bool(thesaurus.broader(c))):
            if start not in self._number:
                self._walk(start)

    def _walk(self, start: ConceptId) -> None:
        narrower = self._thesaurus.narrower
        unfinished = [start]
        reaches = {start: 0}  # The earliest place in `unfinished` that a concept leads back to.
        path = [(start, iter(narrower(start)), 0, len(self._least))]
        while path:
            concept, children, place, surely = path[-1]
            for child in children:
                if child in self._number:
                    continue
                if not narrower(child):  # Most concepts are leaves, so those are kept quick.
                    self._number[child] = len(self._least)
                    self._surely.append(len(self._least))
                    self._least.append(len(self._least))
                    continue
                if child not in reaches:
                    reaches[child] = len(unfinished)
                    path.append((child, iter(narrower(child)), len(unfinished), len(self._least)))
                    unfinished.append(child)
                    break
                reaches[concept] = min(reaches[concept], reaches[child])
            else:
                path.pop()
                if reaches[concept] == place:
                    self._finish(unfinished[place:], surely)
                    del unfinished[place:]
                else:
                    reaches[path[-1][0]] = min(reaches[path[-1][0]], reaches[concept])

    def _finish(self, members: list[ConceptId], surely: int) -> None:
        self._number.update(dict.fromkeys(members, len(self._least)))
        self._surely.append(surely)
        self._least.append(surely)
        below = (child for member in members for child in self._thesaurus.narrower(member))
        self._least[-1] = min([surely, *(self._least[self._number[child]] for child in below)])
        if len(members) > 1:
            self.cycles.append(sorted(members))

    def is_above(self, upper: ConceptId, lower: ConceptId) -> bool:
        """Whether one or more BT links lead from `lower` to `upper`."""
        if (top := self._number.get(upper)) is None:
            return False
        seen, pending = set(), [lower]
        while pending:
            for above in self._thesaurus.broader(pending.pop()):
                number = self._number[above]
                if self._surely[top] <= number <= top:
                    return True
                if number < top and self._least[number] >= self._least[top] and above not in seen:
                    seen.add(above)
                    pending.append(above)
        return False

    def redundant_broader(self, concept: ConceptId) -> Iterator[tuple[ConceptId, ConceptId]]:
        """Each broader concept that is also above another of them, with that other."""
        broader = self._thesaurus.broader(concept)
        if len(broader) < 2:
            return
        number = self._number
        others = sorted(other for other in broader if number[other] != number[concept])
        for upper in others:
            for nearer in others:
                if number[nearer] < number[upper] and self.is_above(upper, nearer):
                    yield upper, nearer
                    break
