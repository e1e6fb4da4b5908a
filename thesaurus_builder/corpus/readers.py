"""Which reader takes which kind of file. Each imports its library on first use."""

from collections.abc import Callable, Iterable

from thesaurus_builder.corpus.documents import Document, SetAside
from thesaurus_builder.corpus.records import read_json_lines, read_spreadsheet
from thesaurus_builder.corpus.sources import CorpusFile
from thesaurus_builder.corpus.text import text_paragraphs
from thesaurus_builder.files import decode

Reader = Callable[[CorpusFile, str], Iterable[Document | SetAside]]
"""From a file and its language to its documents, and any parts that hold no text."""


def _plain(source: CorpusFile, language: str) -> list[Document]:
    return [Document(source.name, text_paragraphs(decode(source.data, source.name), language))]


def _markdown(source: CorpusFile, language: str) -> list[Document]:
    from thesaurus_builder.corpus.markdown import read_markdown

    return [read_markdown(source)]


def _pdf(source: CorpusFile, language: str) -> Iterable[Document | SetAside]:
    from thesaurus_builder.corpus.pdf import read_pdf

    return read_pdf(source, language)


def _word(source: CorpusFile, language: str) -> list[Document]:
    from thesaurus_builder.corpus.word import read_word

    return [read_word(source)]


def _html(source: CorpusFile, language: str) -> list[Document]:
    from thesaurus_builder.corpus.markup import read_html

    return [read_html(source)]


def _xml(source: CorpusFile, language: str) -> list[Document]:
    from thesaurus_builder.corpus.markup import read_xml

    return [read_xml(source)]


READERS: dict[str, Reader] = {
    ".txt": _plain,
    ".md": _markdown,
    ".markdown": _markdown,
    ".pdf": _pdf,
    ".docx": _word,
    ".html": _html,
    ".htm": _html,
    ".xhtml": _html,
    ".xml": _xml,
    ".jsonl": read_json_lines,
    ".ndjson": read_json_lines,
    ".csv": read_spreadsheet,
    ".tsv": read_spreadsheet,
    ".xlsx": read_spreadsheet,
}
