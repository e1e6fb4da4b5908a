"""The table of formats, and reading and writing by it."""

from collections.abc import Callable, Iterable
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from thesaurus_builder import advice
from thesaurus_builder.errors import FileError, OptionNeededError, ThesaurusBuilderError
from thesaurus_builder.formats.losses import losses
from thesaurus_builder.formats.output import extension
from thesaurus_builder.formats.source import Source
from thesaurus_builder.garbage_collection import gc_paused
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.tables import StatedLayout
from thesaurus_builder.thesaurus.checks.labels import is_language_tag
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import language_tag


class Format(NamedTuple):
    """`reader` and `writer` name functions of this package, imported on first use.

    `holds` lists the keys of `losses.PARTS` that the format keeps, and `marks` if it tells
    suggestions from what is accepted; None means everything.
    """

    description: str
    extensions: tuple[str, ...]
    reader: str | None
    writer: str
    holds: str | None = None
    needs_dates: bool = False

    @property
    def marks_suggestions(self) -> bool:
        return self.holds is None or "marks" in self.holds.split()


_TABLES = (".csv", ".tsv", ".xlsx")
_TURTLE, _TEXT = "rdf.parsers:read_turtle", "text:read_entries"
_TABLE = "tabular.reading:read_table"
_ENTRIES = "unlinked BT RT UF notes outside"

# The first format with an extension is the one written when none is named.
FORMATS = {
    "turtle": Format("SKOS in Turtle", (".ttl", ".n3"), _TURTLE, "rdf.writers:write_turtle"),
    "rdfxml": Format(
        "SKOS in RDF/XML",
        (".rdf", ".xml", ".owl", ".skos"),
        "rdf.parsers:read_rdfxml",
        "rdf.writers:write_rdfxml",
    ),
    "jsonld": Format(
        "SKOS in JSON-LD",
        (".jsonld", ".json"),
        "rdf.parsers:read_jsonld",
        "rdf.writers:write_jsonld",
    ),
    "ntriples": Format("SKOS in N-Triples", (".nt",), _TURTLE, "rdf.writers:write_ntriples"),
    "vocpub": Format(
        "SKOS in the VocPub profile",
        (".ttl",),
        _TURTLE,
        "rdf.vocpub:write_vocpub",
        needs_dates=True,
    ),
    "tematres": Format(
        "SKOS for TemaTres",
        (".rdf",),
        "rdf.parsers:read_rdfxml",
        "rdf.tematres:write_tematres",
    ),
    "text": Format(
        "Alphabetical display", (".txt",), _TEXT, "text:write_text", f"{_ENTRIES} marks"
    ),
    "tagged": Format("Tagged text for TemaTres", (".txt",), _TEXT, "text:write_tagged", _ENTRIES),
    "tagged-sn": Format(
        "Tagged text with SN for scope notes", (".txt",), _TEXT, "text:write_tagged_sn", _ENTRIES
    ),
    "indented": Format(
        "A tab for each level",
        (".txt",),
        "outline_reading:read_indented",
        "outline_writing:write_indented",
        "unlinked BT UF",
    ),
    "hierarchy": Format(
        "Hierarchical display",
        (".txt",),
        "outline_reading:read_hierarchy",
        "outline_writing:write_hierarchy",
        "unlinked BT marks",
    ),
    "rotated": Format(
        "Rotated index", (".txt",), None, "rotated:write_rotated", "unlinked UF marks"
    ),
    "solr": Format(
        "Synonyms for Solr and Elasticsearch",
        (".txt",),
        "solr:read_synonyms",
        "solr:write_synonyms",
        "UF hidden",
    ),
    "relations": Format(
        "A row per link",
        _TABLES,
        _TABLE,
        "relations:write_relations",
        "BT RT UF marks outside",
    ),
    "concepts": Format(
        "A row per concept",
        _TABLES,
        _TABLE,
        "concepts:write_concepts",
        f"{_ENTRIES} deprecated hidden languages notations mappings dates IRIs kinds details",
    ),
    "sharepoint": Format(
        "SharePoint term set",
        (".csv",),
        _TABLE,
        "sharepoint:write_sharepoint",
        "unlinked BT notes",
    ),
    "sharepoint-skos": Format(
        "SharePoint term set with synonyms",
        (".ttl",),
        _TURTLE,
        "rdf.sharepoint:write_sharepoint_skos",
        "unlinked BT UF languages notes IRIs details",
    ),
    "zthes": Format(
        "Zthes XML", (".zthes", ".xml"), "zthes:read_zthes", "zthes:write_zthes", f"{_ENTRIES} IRIs"
    ),
}


class InputFormat(NamedTuple):
    """One that is read, and never written."""

    description: str
    extensions: tuple[str, ...]
    reader: str


INPUT_FORMATS = {
    "table": InputFormat(
        "A table in any layout", (".xls", ".xlsm", ".xlsb", ".ods", ".tab"), _TABLE
    ),
    "outline": InputFormat("An outline or a list", (".md",), "outline_reading:read_outline"),
    "obo": InputFormat("An OBO ontology", (".obo",), "obo:read_obo"),
    "marc": InputFormat(
        "MARC 21 authority records", (".mrc", ".marc", ".mrk", ".marcxml"), "marc:read_marc"
    ),
    "tbx": InputFormat("A TBX termbase", (".tbx",), "tbx:read_tbx"),
}
_SHARED_READERS = {"text": "recognise:read_any_text", "rdfxml": "recognise:read_any_xml"}
_FAMILIES = {"skos": ("turtle", "rdfxml", "jsonld", "ntriples"), "csv": ("relations", "concepts")}
_OTHER_TABLE = (
    "This has a row per link. For a row per concept, with definitions and IRIs, "
    + advice.OTHER_TABLE
    + "."
)


def read_thesaurus(
    path: Path | str,
    format: str | None = None,
    context: Path | str | None = None,
    *,
    language: str | None = None,
    columns: str | None = None,
    progress: Progress = SILENT,
) -> Thesaurus:
    """Read a file, however flawed its content, without touching the network.

    Without `format`, a name from `FORMATS`, the extension and the content decide. `context` is a
    local copy of a JSON-LD file's remote context. `language` is that of a format with no tags,
    and the main one among several. `columns` states how to read a table, as in
    "sheet=Terms; Name=term". `progress` hears how one was read, and of anything that was ignored.
    """
    path, context = Path(path), Path(context) if context else None
    if not path.exists():
        raise FileError(path, "there is no such file or folder.")
    reader = _reader(path, format)
    language = language_tag(language) if language else None
    if language and not is_language_tag(language):
        raise ThesaurusBuilderError(
            f"“{language}” is no language tag. Use one such as en or pt-BR."
        )
    source = Source(path, language, context, progress, StatedLayout.parse(columns))
    if source.layout and reader not in (_TABLE, _SHARED_READERS["text"]):
        raise FileError(
            path, "is not a table, so it has no columns to state. " + advice.RESTATE_COLUMNS
        )
    with gc_paused():
        thesaurus: Thesaurus = _function(reader)(source)
    return thesaurus


def is_table(source: Source) -> bool:
    """Whether `read_thesaurus` would take it for one."""
    reader = _reader(source.path, None)
    if reader == _SHARED_READERS["text"]:
        return bool(_function("recognise:is_table_text")(source))
    return reader == _TABLE


def _reader(path: Path, format: str | None) -> str:
    for name, each in INPUT_FORMATS.items():
        if name == format.lower() if format else extension(path) in each.extensions:
            return each.reader
    format = _exact(format, path)
    name = format or _by_extension(path, INPUT_FORMATS.values())
    reader = FORMATS[name].reader if format else _SHARED_READERS.get(name, FORMATS[name].reader)
    if reader is None:
        raise FileError(path, f"cannot be read: the format “{name}” is for writing only.")
    return reader


def write_thesaurus(thesaurus: Thesaurus, path: Path | str, format: str | None = None) -> list[str]:
    """Write a file whole or not at all, and return notes of what the format could not hold.

    Without `format`, a name from `FORMATS`, the extension decides.
    """
    chosen = format_for(Path(path), format)
    with gc_paused():
        notes: list[str] = _function(chosen.writer)(thesaurus, Path(path))
    if chosen.holds is not None:
        notes = losses(thesaurus, chosen.holds.split()) + notes
    if thesaurus.suggestions and not chosen.marks_suggestions:
        notes.insert(0, _unmarked(len(thesaurus.suggestions)))
    if chosen is FORMATS["relations"] and (format or "").lower() != "relations":
        notes.append(_OTHER_TABLE)
    if chosen is FORMATS["rdfxml"] and any(each.mappings for each in thesaurus.concepts.values()):
        notes.append(
            "TemaTres would miss the mappings in this file. For it, " + advice.FOR_TEMATRES + "."
        )
    return notes


def _unmarked(suggestions: int) -> str:
    return (
        "This format cannot mark suggestions that nobody has reviewed, so in the file they look "
        f"accepted. The thesaurus has {suggestions:,}. " + advice.ONLY_ACCEPTED
    )


def format_for(path: Path, format: str | None) -> Format:
    return FORMATS[_exact(format, path) or _by_extension(path)]


def _exact(format: str | None, path: Path) -> str | None:
    """The name in `FORMATS`, or None if the file's extension is to decide."""
    if not format:
        return None
    if family := _FAMILIES.get(name := format.lower()):
        fits = any(extension(path) in FORMATS[member].extensions for member in family)
        return None if fits else family[0]
    if name in INPUT_FORMATS:
        raise ThesaurusBuilderError(f"The format “{name}” is for reading only.")
    if name not in FORMATS:
        raise ThesaurusBuilderError(f"There is no format “{format}”. Use {', '.join(FORMATS)}.")
    return name


def _by_extension(path: Path, others: Iterable[InputFormat] = ()) -> str:
    if names := [name for name, format in FORMATS.items() if extension(path) in format.extensions]:
        return names[0]
    listed: list[Format | InputFormat] = [*FORMATS.values(), *others]
    known = dict.fromkeys(each for format in listed for each in format.extensions)
    raise OptionNeededError(
        path, f"has no known extension ({', '.join(known)}). " + advice.NAME_FORMAT
    )


def _function(name: str) -> Callable[..., Any]:
    module, function = name.split(":")
    found: Callable[..., Any] = getattr(import_module(f"{__package__}.{module}"), function)
    return found
