"""Tags as a table, as JSON Lines, as RDF, and as a corpus for Annif."""

import io
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from thesaurus_builder.errors import FileError, ThesaurusBuilderError
from thesaurus_builder.files import replacing
from thesaurus_builder.formats.rdf.subjects import SYNTAXES, write_subjects
from thesaurus_builder.store.outputs import check_output
from thesaurus_builder.tables.writing import Cell, table_bytes, write_csv
from thesaurus_builder.tagging.results import TaggedDocument
from thesaurus_builder.thesaurus.identifiers import is_iri

TAG_FORMATS = {
    "csv": ".csv",
    "xlsx": ".xlsx",
    "jsonl": ".jsonl",
    "turtle": ".ttl",
    "ntriples": ".nt",
    "rdfxml": ".rdf",
    "jsonld": ".jsonld",
    "annif": ".tsv",
}
DOCUMENT_IRI = "https://example.org/documents/"
_HEADER = ("document", "concept", "label", "score", "passage", "page")


def tag_format(path: Path | None, format: str | None, document_iri: str = DOCUMENT_IRI) -> str:
    """Also refuses, before any work, what cannot be written."""
    if not is_iri(document_iri) or document_iri[-1] not in "/#:=":
        advice = f"Use one like {DOCUMENT_IRI}, ending in / or #."
        raise ThesaurusBuilderError(f"“{document_iri}” cannot begin the documents' IRIs. {advice}")
    if format:
        if (format := format.lower()) not in TAG_FORMATS:
            raise ThesaurusBuilderError(
                f"Tags cannot be written as “{format}”. Use {', '.join(TAG_FORMATS)}."
            )
        if format == "xlsx" and not path:
            raise ThesaurusBuilderError("A workbook needs a file to be written to.")
        return format
    by_extension = {extension: name for name, extension in TAG_FORMATS.items()}
    if path and path.suffix.lower() not in by_extension:
        raise FileError(path, f"is no format for tags. End its name in {', '.join(by_extension)}.")
    return by_extension[path.suffix.lower()] if path else "csv"


def write_tags(
    documents: Iterable[TaggedDocument],
    path: Path | str,
    format: str | None = None,
    *,
    document_iri: str = DOCUMENT_IRI,
) -> None:
    """In RDF, a document whose id is no IRI gets one that begins with `document_iri`."""
    format = tag_format(path := Path(path), format, document_iri)
    check_output(path)
    with replacing(path) as file:
        stream_tags(documents, file, format, document_iri)


def tag_table(
    documents: Iterable[TaggedDocument], *, passages: bool = True
) -> tuple[tuple[str, ...], Iterator[tuple[Cell, ...]]]:
    width = len(_HEADER) if passages else _HEADER.index("passage")
    rows = ((one.id, *tag[:-1], tag.page or None)[:width] for one in documents for tag in one.tags)
    return _HEADER[:width], rows


def stream_tags(
    documents: Iterable[TaggedDocument], file: BinaryIO, format: str, document_iri: str
) -> None:
    if format in SYNTAXES:
        subjects = ((one.id, one.title, [tag.concept for tag in one.tags]) for one in documents)
        write_subjects(file, format, document_iri, subjects)
    elif format == "xlsx":
        file.write(table_bytes(".xlsx", *tag_table(documents)))
    elif format == "csv":
        text = io.TextIOWrapper(file, "utf-8-sig", newline="")
        write_csv(text, *tag_table(documents))
        text.detach()
    else:
        lines = map(_json_line, documents) if format == "jsonl" else _annif_lines(documents)
        file.writelines(f"{line}\n".encode(errors="replace") for line in lines)


def _json_line(document: TaggedDocument) -> str:
    tags = [tag._asdict() | {"page": tag.page or None} for tag in document.tags]
    return json.dumps(
        {"document": document.id, "title": document.title, "tags": tags}, ensure_ascii=False
    )


def _annif_lines(documents: Iterable[TaggedDocument]) -> Iterator[str]:
    """Its short text format: the text, a tab, and the subjects' IRIs in angle brackets."""
    for document in documents:
        if document.tags:
            subjects = " ".join(f"<{tag.concept.replace(' ', '%20')}>" for tag in document.tags)
            yield f"{' '.join(document.text.split())}\t{subjects}"
