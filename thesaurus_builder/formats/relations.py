"""Writing the relation table: a row per link."""

from collections.abc import Iterator
from pathlib import Path

from thesaurus_builder.corpus.citations import citation
from thesaurus_builder.formats.display import Display
from thesaurus_builder.formats.output import save_table
from thesaurus_builder.tables import Cell
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import Item, Link

HEADER = ("term", "relation", "other", "confidence", "status", "evidence", "sentence", "document")


def write_relations(thesaurus: Thesaurus, path: Path) -> list[str]:
    display = Display(thesaurus)
    rows = ([*link, *_standing(thesaurus, item)] for *link, item in _links(display))
    save_table(path, HEADER, rows)
    return display.notes


def _links(display: Display) -> Iterator[tuple[str, str, str, Item]]:
    seen = set()
    for term, concept, lines in display.entries():
        for tag, other, item in lines:
            if tag in ("BT", "RT", "USE") and item not in seen:
                seen.add(item)
                yield term, tag, other, item
        if concept is not None:
            for other in sorted(display.thesaurus.narrower(concept)):
                if other not in display.thesaurus.concepts:
                    yield display.name(other), "BT", term, Link.broader(other, concept)


def _standing(thesaurus: Thesaurus, item: Item) -> list[Cell]:
    if (suggestion := thesaurus.suggestions.get(item)) is None:
        return [1, "accepted", "", "", ""]
    reasons = "; ".join(dict.fromkeys(each.reason.rstrip(".") for each in suggestion.evidence))
    quotations = ((e.sentence, citation(e.document)) for e in suggestion.evidence if e.sentence)
    quoted = next(quotations, ("", ""))
    return [round(float(suggestion.confidence), 4), "unreviewed", reasons, *quoted]
