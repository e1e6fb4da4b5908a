"""Paragraphs from an e-book: its chapters, in the order in which they are read."""

from collections.abc import Iterator
from contextlib import suppress

from thesaurus_builder.corpus.cleaning import clean, finished
from thesaurus_builder.corpus.documents import Document, Paragraph
from thesaurus_builder.corpus.file_types.markup import Element, xml_root
from thesaurus_builder.corpus.file_types.web_pages import html_root, page_paragraphs
from thesaurus_builder.corpus.file_types.zipped_xml import ZippedXml, resolved
from thesaurus_builder.corpus.sources import CorpusFile
from thesaurus_builder.errors import FileError
from thesaurus_builder.files import decode

_ENCRYPTION = "META-INF/encryption.xml"


def read_epub(source: CorpusFile) -> Document:
    package = ZippedXml(source, "an EPUB book")
    named = package.xml("META-INF/container.xml").find(".//{*}rootfile")
    path = "" if named is None else named.get("full-path", "")
    book = package.xml(path)
    chapters = _chapters(book, path)
    if _ENCRYPTION in package:  # which may list only fonts
        locked = package.xml(_ENCRYPTION).iter("{*}CipherReference")
        if not {resolved("", one.get("URI", "")) for one in locked}.isdisjoint(chapters):
            raise FileError(source.name, "is protected against copying, and cannot be read.")
    found = finished(one for chapter in chapters for one in _paragraphs(package, chapter))
    return Document(source.name, found, clean(book.findtext("{*}metadata/{*}title") or ""))


def _chapters(book: Element, path: str) -> list[str]:
    """Without the contents and the index."""
    items = {
        item.get("id"): resolved(path, item.get("href", ""))
        for item in book.iterfind("{*}manifest/{*}item")
        if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "").split()
    }
    lists = {
        resolved(path, one.get("href", ""))
        for one in book.iterfind("{*}guide/{*}reference")
        if one.get("type") in ("toc", "index", "bibliography") and "#" not in one.get("href", "")
    }
    spine = (items.get(one.get("idref")) for one in book.iterfind("{*}spine/{*}itemref"))
    return [chapter for chapter in dict.fromkeys(spine) if chapter and chapter not in lists]


def _paragraphs(package: ZippedXml, path: str) -> Iterator[Paragraph]:
    data = package.read(path)
    root = None
    with suppress(FileError):  # many books hold HTML where the standard asks for XHTML
        root = xml_root(CorpusFile(package.name, data))
    if root is None:
        root = html_root(decode(data, package.name), package.name)
    links = (resolved(path, link.get("href", "")) for link in root.iter("{*}link"))
    sheets = (package.read(one) for one in links if one.endswith(".css") and one in package)
    return page_paragraphs(root, b"\n".join(sheets).decode(errors="ignore"))
