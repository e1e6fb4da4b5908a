"""What each row held when it was handed out. Its id is a hash of that, so the store can tell."""

from typing import Any, NamedTuple, Self

from thesaurus_builder.review.decisions import short_key
from thesaurus_builder.thesaurus.values import ConceptId
from thesaurus_builder.workflows.sheets.concepts.columns import CellValue, Content, SheetColumn


class Handout(NamedTuple):
    """`as_text` says that the cells were marked as text, as only a workbook can."""

    concept: ConceptId
    content: Content
    as_text: bool = False

    def stored(self) -> tuple[Any, ...]:
        cells = [[*column, list(map(list, values))] for column, values in self.content.items()]
        return self.concept, cells, self.as_text

    @classmethod
    def of(cls, stored: tuple[Any, ...]) -> Self:
        concept, cells, as_text = stored
        content = {
            SheetColumn(field, language): tuple(map(CellValue._make, values))
            for field, language, values in cells
        }
        return cls(concept, content, as_text)

    @property
    def row_id(self) -> str:
        return short_key("s", self.stored())
