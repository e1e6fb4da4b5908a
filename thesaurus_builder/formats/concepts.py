"""Writing the concept table: a row per concept, with the column names of xls2rdf."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, count
from pathlib import Path

from thesaurus_builder.formats.display import filed, with_source
from thesaurus_builder.formats.losses import PARTS, losses
from thesaurus_builder.formats.output import extension, save
from thesaurus_builder.formats.rdf.describe import date_value
from thesaurus_builder.formats.tabular.headings import read_heading
from thesaurus_builder.formats.tags import LINKS
from thesaurus_builder.tables import table_bytes
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.namespaces import DETAILS, ISO, ISO_KINDS, PREFIXES, XSD
from thesaurus_builder.thesaurus.values import MAPPING_KINDS, Concept, Link

_ORDER = ["skos:prefLabel", "skos:altLabel", "skos:hiddenLabel", "skos:broader", "skos:related"]
_LISTS = ("UF", "hidden", *LINKS, "replaced", *MAPPING_KINDS)


def write_concepts(thesaurus: Thesaurus, path: Path) -> list[str]:
    rows = []
    columns: dict[str, list[list[str]]] = defaultdict(list)
    for concept in filed(thesaurus, thesaurus.concepts):
        cells = defaultdict(list)
        for column, value in sorted(set(_cells(thesaurus, thesaurus.concepts[concept]))):
            cells[column].append(value)
        for column, values in cells.items():
            columns[column].append(values)
        rows.append((thesaurus.iri(concept), cells))
    main = f"skos:prefLabel@{thesaurus.metadata.language}"
    names = sorted({main, *columns}, key=lambda name: (name != main, _place(name), name))
    separators = [_separator(name, columns[name]) for name in names]
    header = [f'{n}(separator="{s}")' if s else n for n, s in zip(names, separators, strict=True)]
    table = (
        [iri, *(s.join(cells.get(name, ())) for name, s in zip(names, separators, strict=True))]
        for iri, cells in rows
    )
    is_workbook = extension(path) == ".xlsx"
    titles = _scheme_rows(thesaurus) if is_workbook else []
    save(path, table_bytes(extension(path), ["URI", *header], table, titles))
    notes = [] if is_workbook else losses(thesaurus, PARTS.keys() - {"details"})
    if typed := sum(bool(n.datatype) for c in thesaurus.concepts.values() for n in c.notations):
        notes.append(f"Left out: the datatypes of notations ({typed:,}).")
    return notes


def _scheme_rows(thesaurus: Thesaurus) -> list[list[str]]:
    """xls2rdf takes cell B1 for the scheme's IRI, and the rows below for its properties."""
    metadata = thesaurus.metadata
    rows = [["ConceptScheme URI", metadata.scheme]]
    if thesaurus.kinds:
        rows.append(["PREFIX", PREFIXES[ISO], ISO])
    for field, (predicate, *_) in DETAILS.items():
        if text := getattr(metadata, field):
            name = next(
                f"{p}:{predicate[len(iri) :]}"
                for iri, p in PREFIXES.items()
                if predicate.startswith(iri)
            )
            if field in ("title", "description"):
                name += f"@{metadata.language}"
            elif field in ("created", "modified"):
                name += _date_type(text)
            rows.append([name, text])
    return [*rows, []]


def _date_type(date: str) -> str:
    return "^^xsd:" + date_value(date).datatype.removeprefix(XSD)


def _place(column: str) -> int:
    name = column.partition("@")[0]
    return _ORDER.index(name) if name in _ORDER else len(_ORDER)


def _cells(thesaurus: Thesaurus, concept: Concept) -> Iterator[tuple[str, str]]:
    def column(kind: str, language: str) -> str:
        return f"skos:{kind}@{language or thesaurus.metadata.language}"

    for kind, labels in concept.labels_by_kind().items():
        yield from ((column(kind, language), text) for text, language in labels)
    yield from ((column(note.kind, note.language), with_source(note)) for note in concept.notes)
    for name, others in (
        ("skos:broader", thesaurus.broader(concept.id)),
        ("skos:narrower", thesaurus.narrower(concept.id) - thesaurus.concepts.keys()),
        ("skos:related", thesaurus.related(concept.id)),
        ("dct:isReplacedBy", concept.replaced_by),
    ):
        yield from ((name, thesaurus.iri(other)) for other in others)
    for other in thesaurus.broader(concept.id):
        if kind := thesaurus.kind_of(Link.broader(concept.id, other)):
            yield f"{PREFIXES[ISO]}:broader{ISO_KINDS[kind]}", thesaurus.iri(other)
    yield from (("skos:notation", notation.text) for notation in concept.notations)
    yield from ((f"skos:{kind}", iri) for kind, iri in concept.mappings)
    single = {"dct:created": concept.created, "dct:modified": concept.modified}
    yield from ((name + _date_type(value), value) for name, value in single.items() if value)
    if concept.deprecated:
        yield "owl:deprecated^^xsd:boolean", "true"


def _separator(name: str, cells: list[list[str]]) -> str:
    """One that no value contains, for each column that has or might seem to have lists."""
    if read_heading(name).role not in _LISTS and all(len(values) == 1 for values in cells):
        return ""
    text = " ".join(value for values in cells for value in values)
    choices = chain("|;§", (f"<{number}>" for number in count()))
    return next(choice for choice in choices if choice not in text)
