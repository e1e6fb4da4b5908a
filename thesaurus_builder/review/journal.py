"""Changes that can be taken back exactly, so that an undo need not derive everything again."""

from collections.abc import Callable, MutableMapping
from typing import Any, TypeVar

from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import (
    BroaderKind,
    Concept,
    ConceptId,
    Item,
    Link,
    Suggestion,
)

K = TypeVar("K")
V = TypeVar("V")


class Journal:
    def __init__(self, thesaurus: Thesaurus) -> None:
        self._thesaurus = thesaurus
        self._inverses: list[tuple[Callable[..., object], tuple[Any, ...]]] = []
        self.touched: list[object] = []
        """The concept, link or key of each change so far, and of each that was taken back."""

    def __len__(self) -> int:
        return len(self._inverses)

    def rewind(self, length: int) -> None:
        while len(self._inverses) > length:
            inverse, arguments = self._inverses.pop()
            inverse(*arguments)
            self.touched.append(arguments[0])

    def _note(self, inverse: Callable[..., object], *arguments: object) -> None:
        self._inverses.append((inverse, arguments))
        self.touched.append(arguments[0])

    def set(self, mapping: MutableMapping[K, V], key: K, value: V) -> None:
        if key in mapping:
            self._note(mapping.__setitem__, key, mapping[key])
        else:
            self._note(mapping.pop, key, None)
        mapping[key] = value

    def pop(self, mapping: MutableMapping[K, V], key: K) -> None:
        if key in mapping:
            self._note(mapping.__setitem__, key, mapping.pop(key))

    def mark(self, item: Item, suggestion: Suggestion | None) -> None:
        if suggestion:
            self.set(self._thesaurus.suggestions, item, suggestion)
        else:
            self.pop(self._thesaurus.suggestions, item)

    def put(self, concept: Concept) -> None:
        if old := self._thesaurus.concepts.get(concept.id):
            self._note(self._thesaurus.put, old)
        else:
            self._note(self._thesaurus.remove, concept.id)
        self._thesaurus.put(concept)

    def remove(self, concept: ConceptId) -> None:
        """Its links must be gone already."""
        self.mark(concept, None)
        self._note(self._thesaurus.put, self._thesaurus.concepts[concept])
        self._thesaurus.remove(concept)

    def link(self, link: Link, kind: BroaderKind = "") -> None:
        self._note(self._thesaurus.unlink, link)
        self._thesaurus.link(link, kind)

    def set_kind(self, link: Link, kind: BroaderKind) -> None:
        if kind:
            self.set(self._thesaurus.kinds, link, kind)
        else:
            self.pop(self._thesaurus.kinds, link)

    def unlink(self, link: Link) -> None:
        self.mark(link, None)
        if link in self._thesaurus.one_sided:
            self._note(self._thesaurus.one_sided.add, link)
        self._note(self._thesaurus.link, link, self._thesaurus.kind_of(link))
        self._thesaurus.unlink(link)
