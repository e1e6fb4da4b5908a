"""Tags as users get them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from thesaurus_builder.corpus.packing import Documents, Packed, unpack
from thesaurus_builder.tagging.labels import ConceptTable
from thesaurus_builder.tagging.mentions import titled
from thesaurus_builder.tagging.tagger import TagScores, passage_of


class Tag(NamedTuple):
    """`concept` is an IRI, `score` runs from 0 to 1, and `page` is 0 where it is unknown."""

    concept: str
    label: str
    score: float
    passage: str
    page: int


@dataclass(frozen=True, slots=True)
class TaggedDocument:
    """`tags` are best first."""

    id: str
    title: str
    tags: tuple[Tag, ...]
    _packed: Packed = field(repr=False, compare=False)

    @property
    def text(self) -> str:
        """As it was read, on one line."""
        return " ".join(paragraph.text for paragraph in titled(unpack(self._packed)).paragraphs)


def tagged_documents(
    table: ConceptTable, documents: Documents, numbers: range, tags: TagScores
) -> Iterator[TaggedDocument]:
    starts = np.searchsorted(tags.documents, range(numbers.start, numbers.stop + 1)).tolist()
    rows = list(
        zip(tags.concepts.tolist(), tags.scores.tolist(), tags.passages.tolist(), strict=True)
    )
    for number, (start, end) in zip(numbers, pairwise(starts), strict=True):
        document = unpack(packed := documents.packed(number))
        own = (
            Tag(
                table.thesaurus.iri(table.ids[n]),
                table.names[n],
                round(score, 3),
                *passage_of(document, place),
            )
            for n, score, place in rows[start:end]
        )
        yield TaggedDocument(document.id, document.title, tuple(own), packed)
