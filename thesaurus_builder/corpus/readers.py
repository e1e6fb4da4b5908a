"""Which reader takes which kind of file. Each imports its library on first use."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from thesaurus_builder.corpus import bibliographies
from thesaurus_builder.corpus.documents import Document, Paragraph, SetAside
from thesaurus_builder.corpus.ocr import Scan
from thesaurus_builder.corpus.pages import read_pages
from thesaurus_builder.corpus.printed import Words
from thesaurus_builder.corpus.records import json_records, read_table, record_documents
from thesaurus_builder.corpus.sources import MAX_ARCHIVE_DEPTH, CorpusFile
from thesaurus_builder.corpus.text import text_paragraphs
from thesaurus_builder.errors import FileError
from thesaurus_builder.files import decode
from thesaurus_builder.tables import WORKBOOK_EXTENSIONS, StatedLayout


class ReadingOptions(NamedTuple):
    language: str
    layout: StatedLayout = StatedLayout()
    recognised: Mapping[str, list[Words] | str] = {}
    """The scanned pages that OCR has had, by key."""


Found = Iterable[Document | SetAside | CorpusFile | Scan]
"""A file's documents, the parts that are not read, the files inside it, and what needs OCR."""
Reader = Callable[[CorpusFile, ReadingOptions], Found]

_TABBED_EXPORT = re.compile(r"\s*PT\t(?:\w\w\t){3}")


def _plain(source: CorpusFile, options: ReadingOptions) -> Found:
    """Databases give their exports this extension too."""
    text = decode(source.data, source.name)
    if _TABBED_EXPORT.match(text):
        return _table(source, options)
    if records := bibliographies.text_records(text):
        return record_documents(records, source.name, options.language)
    return [Document(source.name, text_paragraphs(text, options.language))]


def _tagged(source: CorpusFile, options: ReadingOptions) -> Found:
    records = bibliographies.text_records(decode(source.data, source.name))
    if not records:
        raise FileError(source.name, "is damaged, or is not a bibliographic export.")
    return record_documents(records, source.name, options.language)


def _bibtex(source: CorpusFile, options: ReadingOptions) -> Found:
    records, damaged = bibliographies.bibtex_records(decode(source.data, source.name), source.name)
    return [*record_documents(records, source.name, options.language), *damaged]


def _csl(source: CorpusFile, options: ReadingOptions) -> Found:
    records = bibliographies.csl_records(decode(source.data, source.name), source.name)
    return record_documents(records, source.name, options.language)


def _json_lines(source: CorpusFile, options: ReadingOptions) -> Found:
    return record_documents(json_records(source, options.layout), source.name, options.language)


def _table(source: CorpusFile, options: ReadingOptions) -> Found:
    return read_table(source, options.language, options.layout)


def _markdown(source: CorpusFile, options: ReadingOptions) -> Found:
    from thesaurus_builder.corpus.markdown import read_markdown

    return [read_markdown(source)]


def _pdf(source: CorpusFile, options: ReadingOptions) -> Found:
    from thesaurus_builder.corpus.pdf import pdf_pages, pdf_pictures

    pages, scanned = pdf_pages(source)
    scan = Scan(source, scanned, pdf_pictures)
    return read_pages(pages, scan, options.language, options.recognised)


def _picture(source: CorpusFile, options: ReadingOptions) -> Found:
    from thesaurus_builder.corpus.pictures import count_pages, page_pictures

    scan = Scan(source, range(1, count_pages(source) + 1), page_pictures)
    return read_pages([[] for _ in scan.numbers], scan, options.language, options.recognised)


def _html(source: CorpusFile, options: ReadingOptions) -> Found:
    from thesaurus_builder.corpus.web_pages import read_html

    return [read_html(source)]


def _web_archive(source: CorpusFile, options: ReadingOptions) -> Found:
    from thesaurus_builder.corpus.mail import read_web_archive

    return [read_web_archive(source)]


def _xml(source: CorpusFile, options: ReadingOptions) -> Found:
    from thesaurus_builder.corpus.markup import local_name, read_xml, xml_root

    root = xml_root(source)
    if local_name(root) == "html":
        return _html(source, options)
    if records := bibliographies.xml_records(root):
        return record_documents(records, source.name, options.language)
    if source.name.lower().endswith(".rdf"):
        raise FileError(source.name, "is RDF, but not a bibliography from Zotero.")
    return [read_xml(root, source.name)]


def _word(source: CorpusFile, options: ReadingOptions, depth: int = 1) -> Found:
    from thesaurus_builder.corpus.word import read_word

    def embedded(data: bytes) -> Sequence[Paragraph]:
        if depth >= MAX_ARCHIVE_DEPTH:
            problem = f"has more than {MAX_ARCHIVE_DEPTH} documents within one another."
            raise FileError(source.name, problem)
        reader = _by_content(data) or _plain
        if reader is _word:
            reader = partial(_word, depth=depth + 1)
        found = reader(CorpusFile(source.name, data), options)
        return [one for part in found if isinstance(part, Document) for one in part.paragraphs]

    return [read_word(source, embedded)]


def _by_content(data: bytes) -> Reader | None:
    """Word opens these whatever they are called, and so programs save them as its own."""
    start = data[:400].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if start.startswith(b"PK\3\4"):
        return _word
    if start.startswith(b"{\\rtf"):
        return _rtf
    if re.search(rb"(?im)^mime-version:", start):
        return _web_archive
    if re.match(rb"(?i)<\?xml(?!.*<(?:!doctype )?html)", start, re.DOTALL):
        return _xml
    return _html if start.startswith(b"<") else None


def _old_word(source: CorpusFile, options: ReadingOptions) -> Found:
    from thesaurus_builder.corpus.libreoffice import converted

    if reader := _by_content(source.data):
        return reader(source, options)
    return _word(converted(source, "doc", "docx"), options)


def _rtf(source: CorpusFile, options: ReadingOptions) -> Found:
    from thesaurus_builder.corpus.rtf import read_rtf

    return [read_rtf(source)]


def _slides(source: CorpusFile, options: ReadingOptions) -> Found:
    from thesaurus_builder.corpus.slides import read_slides

    return [read_slides(source)]


def _old_slides(source: CorpusFile, options: ReadingOptions) -> Found:
    from thesaurus_builder.corpus.libreoffice import converted

    is_new = source.data.startswith(b"PK\3\4")
    return _slides(source if is_new else converted(source, "ppt", "pptx"), options)


def _opendocument(source: CorpusFile, options: ReadingOptions) -> Found:
    from thesaurus_builder.corpus.opendocument import read_opendocument

    return [read_opendocument(source)]


def _epub(source: CorpusFile, options: ReadingOptions) -> Found:
    from thesaurus_builder.corpus.epub import read_epub

    return [read_epub(source)]


def _message(source: CorpusFile, options: ReadingOptions) -> Found:
    from thesaurus_builder.corpus.mail import read_message

    return read_message(source, options.language)


def _mailbox(source: CorpusFile, options: ReadingOptions) -> Found:
    from thesaurus_builder.corpus.mail import read_mailbox

    return read_mailbox(source, options.language)


_EXTENSIONS: dict[Reader, str] = {
    _plain: ".txt",
    _markdown: ".md .markdown",
    _pdf: ".pdf",
    _picture: ".tif .tiff .png .jpg .jpeg",
    _word: ".docx .docm .dotx",
    _old_word: ".doc",
    _rtf: ".rtf",
    _slides: ".pptx .pptm .ppsx",
    _old_slides: ".ppt .pps",
    _opendocument: ".odt .odp",
    _epub: ".epub",
    _html: ".html .htm .xhtml",
    _web_archive: ".mht .mhtml",
    _xml: ".xml .rdf",
    _message: ".eml",
    _mailbox: ".mbox",
    _tagged: ".ris .nbib .ciw .enw",
    _bibtex: ".bib .bibtex",
    _csl: ".json",
    _json_lines: ".jsonl .ndjson",
    _table: " ".join((".csv", ".tsv", *WORKBOOK_EXTENSIONS)),
}
READERS = {one: reader for reader, listed in _EXTENSIONS.items() for one in listed.split()}
