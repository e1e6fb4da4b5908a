"""Which reader takes which kind of file. Each imports its library on first use."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from thesaurus_builder.corpus import archives, sources
from thesaurus_builder.corpus.archives import MAX_ARCHIVE_DEPTH, ArchiveLimits
from thesaurus_builder.corpus.documents import Document, Paragraph, SetAside
from thesaurus_builder.corpus.file_types import bibliographies
from thesaurus_builder.corpus.file_types.ocr import Scan
from thesaurus_builder.corpus.file_types.pages import read_pages
from thesaurus_builder.corpus.file_types.printed import Words
from thesaurus_builder.corpus.file_types.records import (
    json_records,
    record_documents,
    table_documents,
)
from thesaurus_builder.corpus.file_types.text import text_paragraphs
from thesaurus_builder.corpus.sources import MAX_DOCUMENT_BYTES, CorpusFile
from thesaurus_builder.errors import FileError
from thesaurus_builder.files import decode
from thesaurus_builder.tables import WORKBOOK_EXTENSIONS, StatedLayout
from thesaurus_builder.tables.workbooks import ZIP_FILE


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
    return table_documents(source, options.language, options.layout)


def _markdown(source: CorpusFile, options: ReadingOptions) -> Found:
    from thesaurus_builder.corpus.file_types.markdown import read_markdown

    return [read_markdown(source)]


def _pdf(source: CorpusFile, options: ReadingOptions) -> Found:
    from thesaurus_builder.corpus.file_types.pdf import pdf_pages, pdf_pictures

    pages, scanned = pdf_pages(source)
    scan = Scan(source, scanned, pdf_pictures)
    return read_pages(pages, scan, options.language, options.recognised)


def _picture(source: CorpusFile, options: ReadingOptions) -> Found:
    from thesaurus_builder.corpus.file_types.pictures import count_pages, page_pictures

    scan = Scan(source, range(1, count_pages(source) + 1), page_pictures)
    return read_pages([[] for _ in scan.numbers], scan, options.language, options.recognised)


def _html(source: CorpusFile, options: ReadingOptions) -> Found:
    from thesaurus_builder.corpus.file_types.web_pages import read_html

    return [read_html(source)]


def _web_archive(source: CorpusFile, options: ReadingOptions) -> Found:
    from thesaurus_builder.corpus.file_types.mail import read_web_archive

    return [read_web_archive(source)]


def _xml(source: CorpusFile, options: ReadingOptions) -> Found:
    from thesaurus_builder.corpus.file_types.markup import local_name, read_xml, xml_root

    root = xml_root(source)
    if local_name(root) == "html":
        return _html(source, options)
    if records := bibliographies.xml_records(root):
        return record_documents(records, source.name, options.language)
    if source.name.lower().endswith(".rdf"):
        raise FileError(source.name, "is RDF, but not a bibliography from Zotero.")
    return [read_xml(root, source.name)]


def _word(source: CorpusFile, options: ReadingOptions, depth: int = 1) -> Found:
    from thesaurus_builder.corpus.file_types.word import read_word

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
    if start.startswith(ZIP_FILE):
        return _word
    if start.startswith(b"{\\rtf"):
        return _rtf
    if re.search(rb"(?im)^mime-version:", start):
        return _web_archive
    if re.match(rb"(?i)<\?xml(?!.*<(?:!doctype )?html)", start, re.DOTALL):
        return _xml
    return _html if start.startswith(b"<") else None


def _old_word(source: CorpusFile, options: ReadingOptions) -> Found:
    from thesaurus_builder.corpus.file_types.libreoffice import converted

    if reader := _by_content(source.data):
        return reader(source, options)
    return _word(converted(source, "doc", "docx"), options)


def _rtf(source: CorpusFile, options: ReadingOptions) -> Found:
    from thesaurus_builder.corpus.file_types.rtf import read_rtf

    return [read_rtf(source)]


def _slides(source: CorpusFile, options: ReadingOptions) -> Found:
    from thesaurus_builder.corpus.file_types.slides import read_slides

    return [read_slides(source)]


def _old_slides(source: CorpusFile, options: ReadingOptions) -> Found:
    from thesaurus_builder.corpus.file_types.libreoffice import converted

    is_new = source.data.startswith(ZIP_FILE)
    return _slides(source if is_new else converted(source, "ppt", "pptx"), options)


def _opendocument(source: CorpusFile, options: ReadingOptions) -> Found:
    from thesaurus_builder.corpus.file_types.opendocument import read_opendocument

    return [read_opendocument(source)]


def _epub(source: CorpusFile, options: ReadingOptions) -> Found:
    from thesaurus_builder.corpus.file_types.epub import read_epub

    return [read_epub(source)]


def _message(source: CorpusFile, options: ReadingOptions) -> Found:
    from thesaurus_builder.corpus.file_types.mail import read_message

    return read_message(source, options.language)


def _mailbox(source: CorpusFile, options: ReadingOptions) -> Found:
    from thesaurus_builder.corpus.file_types.mail import read_mailbox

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
_SAVE_AS = {
    ".pages": "docx",
    ".key": "pptx",
    ".numbers": "xlsx",
    ".msg": "eml",
    ".pst": "mbox",
}


def is_supported(name: str) -> bool:
    """A folder's name, which ends in a slash, is given only if the folder cannot be listed."""
    return sources.extension(name) in (*READERS, ".zip") or name.endswith("/")


def readable_files(
    name: str, load: Callable[[], bytes], limits: ArchiveLimits, depth: int = 1
) -> Iterator[CorpusFile | FileError]:
    """A file, or the files in an archive; and for each that has no reader, the reason."""
    extension = sources.extension(name)
    try:
        if not is_supported(name):
            remedy = f" Save it as {_SAVE_AS[extension]}." if extension in _SAVE_AS else ""
            raise FileError(name, f"is of an unsupported kind.{remedy}")
        source = CorpusFile(name, load())
        if not source.data:
            raise FileError(name, "is empty.")
        if extension == ".zip":
            archive = archives.open_zip(source)
            limits.take(archive, name, depth)
            members = list(archives.members(archive))
            if not members:
                raise FileError(name, "is empty.")
            for member, inner in members:
                whole = f"{name}/{inner}"
                inside = partial(archives.read_member, archive, member, whole, MAX_DOCUMENT_BYTES)
                yield from readable_files(whole, inside, limits, depth + 1)
        else:
            yield source
    except FileError as error:
        yield FileError(name, error.problem, error.line)
