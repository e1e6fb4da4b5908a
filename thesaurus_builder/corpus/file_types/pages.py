"""A document from printed pages, some or all of which may be scans."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from thesaurus_builder.corpus.documents import Document, SetAside
from thesaurus_builder.corpus.file_types.layout import printed_paragraphs
from thesaurus_builder.corpus.file_types.ocr import Scan
from thesaurus_builder.corpus.file_types.printed import Line, Words, page_lines
from thesaurus_builder.errors import FileError

_MOST_LISTED = 10


def read_pages(
    pages: Sequence[list[Line]],
    scan: Scan,
    language: str,
    recognised: Mapping[str, list[Words] | str],
) -> Iterator[Document | SetAside | Scan]:
    """Only the `scan`, if its pages are not yet among the `recognised`."""
    keys, name = scan.keys() if scan.numbers else [], scan.source.name
    if any(key not in recognised for key in keys):
        yield scan
        return
    pages, unread = list(pages), defaultdict(list)
    for key, number in zip(keys, scan.numbers, strict=True):
        result = recognised[key]
        lines = [] if isinstance(result, str) else page_lines(result, number)
        if _length(lines) > 2 * _length(pages[number - 1]):
            pages[number - 1] = lines
        elif isinstance(result, str):
            unread[f"is a scan. {result}"].append(number)
        elif not pages[number - 1]:
            unread["is a scan or a picture in which no text was found."].append(number)
    paragraphs = printed_paragraphs(pages, language)
    if unread and not paragraphs:
        raise FileError(name, next(iter(unread)))
    yield Document(name, paragraphs)
    for reason, numbers in unread.items():
        more = "…" if len(numbers) > _MOST_LISTED else ""
        yield SetAside(f"{name}, p. {', '.join(map(str, numbers[:_MOST_LISTED]))}{more}", reason)


def _length(lines: Sequence[Line]) -> int:
    return sum(len(line.text) for line in lines)
