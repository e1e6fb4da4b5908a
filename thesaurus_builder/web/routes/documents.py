"""The documents that the last build counted, their text, and what it set aside."""

from thesaurus_builder.corpus.documents import Document
from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.web.api import Json, route
from thesaurus_builder.web.parameters import Count, Params
from thesaurus_builder.web.views import word_count
from thesaurus_builder.web.workspace import ReviewContext

_DOCUMENTS_AT_ONCE = 100
_CHARACTERS_AT_ONCE = 100_000


class DocumentListParams(Params):
    text: str = ""
    start: Count = 0


class DocumentTextParams(Params):
    number: Count
    id: str
    start: Count = 0


def listing(context: ReviewContext, params: DocumentListParams) -> Json:
    """Only the documents that are shown are unpacked."""
    documents, wanted = context.project.documents, params.text.strip().casefold()
    numbers = [
        number
        for number in range(len(documents))
        if not wanted or any(wanted in one.casefold() for one in documents.packed(number)[:2])
    ]
    shown = numbers[params.start : params.start + _DOCUMENTS_AT_ONCE]
    rows = [_described(documents[number]) | {"number": number} for number in shown]
    return {"total": len(documents), "count": len(numbers), "rows": rows}


def _described(document: Document) -> dict[str, object]:
    return {
        "id": document.id,
        "title": document.title,
        "words": word_count(document),
        "paragraphs": len(document.paragraphs),
        "pages": len({paragraph.page for paragraph in document.paragraphs} - {0}),
    }


def text(context: ReviewContext, params: DocumentTextParams) -> Json:
    documents = context.project.documents
    if params.number >= len(documents) or documents[params.number].id != params.id:
        raise ThesaurusBuilderError("The draft was built again. Load the page again.")
    paragraphs, size, end = documents[params.number].paragraphs, 0, params.start
    while end < len(paragraphs) and size < _CHARACTERS_AT_ONCE:
        size += len(paragraphs[end].text)
        end += 1
    name = params.id
    notes = [
        f"{what} {reason}"
        for what, reason in context.project.set_aside
        if what == name or what.startswith(f"{name}, ")
    ]
    shown = [paragraph._asdict() for paragraph in paragraphs[params.start : end]]
    return {"paragraphs": shown, "next": end if end < len(paragraphs) else None, "notes": notes}


def set_aside(context: ReviewContext, params: Params) -> Json:
    return {"rows": context.project.set_aside}


ROUTES = [
    route("/api/documents", listing),
    route("/api/documents/text", text),
    route("/api/set-aside", set_aside),
]
