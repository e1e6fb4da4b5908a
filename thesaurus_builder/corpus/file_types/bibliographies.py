"""The records of a reference manager's or a literature database's export, other than a table."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from thesaurus_builder.corpus.documents import SetAside
from thesaurus_builder.corpus.file_types.records import DocumentRecord, by_commas
from thesaurus_builder.corpus.omissions import GAP, raised
from thesaurus_builder.errors import FileError

if TYPE_CHECKING:
    from thesaurus_builder.corpus.file_types.markup import Element


class Tagged(NamedTuple):
    """A format with a tag before each field. Of several tags for a role, the first found counts."""

    opening: str
    """The pattern of a record's first line."""
    field: str
    id: str
    title: str
    abstract: str
    keywords: str


_TAGGED = (
    # RIS
    Tagged(r"TY {1,2}-", r"([A-Z][A-Z0-9]) {1,2}-(?: |$)", "ID", "TI T1 CT", "AB N2", "KW"),
    # PubMed
    Tagged(r"PMID- ?\d", r"(?=.{4}-)([A-Z]{2,4}) *- ?", "PMID", "TI BTI", "AB OAB", "OT"),
    # Web of Science, whose ID holds keywords that a program chose
    Tagged(r"PT [A-Z] *$", r"([A-Z][A-Z0-9])(?: |$)", "UT", "TI", "AB", "DE"),
    # EndNote
    Tagged(r"%0 [A-Z]", r"%(\S)(?: |$)", "F", "T", "X", "K"),
)
_SCOPUS = re.compile(r"\s*Scopus\s*\nEXPORT DATE:")
_XML_RECORDS = {
    # The root: the record, and in it the id, title, abstract and keywords.
    "pubmedarticleset": (
        "*",
        "*/PMID",
        ".//ArticleTitle",
        ".//Abstract/AbstractText",
        ".//Keyword",
    ),
    "xml": ("records/record", "label", "titles/title", "abstract", "keywords/keyword"),
    "rdf": ("*[{*}itemType]", "id", "{*}title", "{*}abstract", "{*}subject"),
}


def text_records(text: str) -> Iterator[DocumentRecord] | None:
    """None if the text does not begin as an export does."""
    start = _as_exported(text[:2000]).lstrip()
    if _SCOPUS.match(start):
        return _scopus_records(text)
    for form in _TAGGED:
        # A few lines about the export may come first.
        if re.match(rf"(?m)(?:.{{0,100}}\n){{0,8}}? *{form.opening}.*\n+ *{form.field}", start):
            return _tagged_records(text, form)
    return None


def _as_exported(text: str) -> str:
    """Without what comes of joining files end to end, or of pasting from a page or a letter."""
    lines = text.replace("\ufeff", "").replace("\xa0", " ").split("\n")
    return re.sub(r"(?m)^([A-Z][A-Z0-9 ]{2,3})[–—]", r"\1-", "\n".join(map(str.rstrip, lines)))


def _tagged_records(text: str, form: Tagged) -> Iterator[DocumentRecord]:
    pattern = re.compile(form.field)
    text = _as_exported(text)
    for number, record in enumerate(re.split(rf"(?m)^(?={form.opening})", text)[1:], 1):
        fields: dict[str, list[list[str]]] = defaultdict(list)
        lines: list[str] = []
        for line in record.split("\n"):
            if tag := pattern.match(line):
                fields[tag[1]].append(lines := [line[tag.end() :]])
            elif line[:1].isspace() and lines:
                lines[-1] += f" {line.strip()}"
            else:  # In RIS and EndNote, a new paragraph or the next keyword.
                lines.append(line)
        identifier, title, abstract, keywords = (_field(fields, tags) for tags in form[2:])
        yield _publication(number, "".join(identifier[:1]), " ".join(title), abstract, keywords)


def _field(fields: Mapping[str, list[list[str]]], tags: str) -> list[str]:
    values = next((fields[tag] for tag in tags.split() if tag in fields), [])
    return [line for lines in values for line in lines]


def _publication(
    number: int, identifier: str, title: str, abstract: Sequence[str], keywords: Sequence[str]
) -> DocumentRecord:
    text = "\n".join(abstract)
    return DocumentRecord(
        str(number), text, identifier, title, keywords=keywords, is_publication=True
    )


def _scopus_records(text: str) -> Iterator[DocumentRecord]:
    """Scopus's plain text has no tag for the title, which stands above the year and the source."""
    records = re.split(r"(?m)^SOURCE: Scopus *$", text)
    for number, record in enumerate(filter(str.strip, records), 1):
        title = re.search(r"(?m)^(.+)\n\(\d{4}\) ", record)
        fields = dict(re.findall(r"(?m)^(ABSTRACT|AUTHOR KEYWORDS): (.*)", record))
        abstract, keywords = ([fields.get(tag, "")] for tag in ("ABSTRACT", "AUTHOR KEYWORDS"))
        yield _publication(number, "", title[1] if title else "", abstract, keywords)


def bibtex_records(text: str, name: str) -> tuple[list[DocumentRecord], list[SetAside]]:
    """With the entries that are damaged."""
    import logging

    from bibtexparser.entrypoint import parse_string
    from bibtexparser.model import Entry

    logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)  # we report what it would log
    library = parse_string(text)
    entries, damaged = list(library.entries), []
    for block in library.failed_blocks:
        if isinstance(entry := block.ignore_error_block, Entry):  # a key or field is there twice
            entries.append(entry)
        else:
            damaged.append((block.start_line or 0) + 1)
    if not entries:
        raise FileError(name, "is damaged, or has no BibTeX entry.", *damaged[:1])
    records = []
    for number, entry in enumerate(entries, 1):
        fields = {field.key.lower(): str(field.value) for field in entry.fields}
        # Scopus has the indexers' keywords under `keywords`.
        by_indexers = fields.get("source") == "Scopus"
        listed = fields.get("author_keywords") or (
            "" if by_indexers else fields.get("keywords", "")
        )
        title, abstract, listed = map(
            _from_latex, (fields.get("title", ""), fields.get("abstract", ""), listed)
        )
        records.append(_publication(number, entry.key, title, [abstract], by_commas(listed)))
    return records, [SetAside(f"{name}, line {n}", "is a damaged BibTeX entry.") for n in damaged]


def _from_latex(text: str) -> str:
    """Exports leave %, & and $ as they are in the abstract, where LaTeX would lose text to them."""
    text = " ".join(text.split())
    text = re.sub(r"(?<!\\)\$(?![\s\d])[^$]{1,200}+(?<![\s\\])\$", GAP, text)
    # Only the commands go to the library, which is slow.
    text = _COMMAND.sub(lambda command: _command_text(command[0]), text)
    return text.translate(str.maketrans("~", " ", "{}")).replace("--", "–").replace("``", "“")


_COMMAND = re.compile(
    r"\\(?:[a-zA-Z]++|.)(?:\{[^{}]{0,300}+\}|(?<=[\"'`^~=.])\\?\w"
    r"|(?<=\\[cvuHkr]) \w|(?<=[a-zA-Z]) )?"
)


@lru_cache(maxsize=4096)
def _command_text(command: str) -> str:
    from pylatexenc.latex2text import LatexNodes2Text

    name, _, argument = command[1:].removesuffix("}").partition("{")
    if name == "textsuperscript":
        return raised(argument)
    if name.startswith(("cite", "url", "texttt")):
        return GAP
    try:
        return str(
            LatexNodes2Text().latex_to_text(command.replace("%", "\\%") if argument else command)
        )
    except (LookupError, TypeError, ValueError, AttributeError):  # a command without its arguments
        return argument


def csl_records(text: str, name: str) -> Iterator[DocumentRecord]:
    """Zotero's CSL JSON."""
    try:
        items = json.loads(text)
    except (ValueError, RecursionError):
        items = None
    if not isinstance(items, list) or not all(isinstance(i, dict) and "type" in i for i in items):
        raise FileError(name, "is not a bibliography in CSL JSON. Save it as JSON Lines (.jsonl).")
    for number, item in enumerate(items, 1):
        title, abstract, keywords = (
            str(item.get(key) or "") for key in ("title", "abstract", "keyword")
        )
        yield _publication(number, "", title, [abstract], by_commas(keywords))


def xml_records(root: "Element") -> list[DocumentRecord]:
    """From PubMed's XML, EndNote's, or Zotero's RDF; none from other XML."""
    from thesaurus_builder.corpus.file_types.markup import local_name

    if (paths := _XML_RECORDS.get(local_name(root))) is None:
        return []
    records: list[DocumentRecord] = []
    for element in root.iterfind(paths[0]):
        if element.findtext("{*}itemType") not in ("attachment", "note"):
            identifier, title, abstract, keywords = (
                [
                    "".join(one.itertext())
                    for one in element.iterfind(path)
                    if one.find("{*}AutomaticTag") is None
                ]
                for path in paths[1:]
            )
            if title or abstract:
                paragraphs = [f"{part}\n" for part in abstract]
                records.append(
                    _publication(
                        len(records) + 1,
                        "".join(identifier[:1]),
                        "".join(title[:1]),
                        paragraphs,
                        keywords,
                    )
                )
    return records
