"""Readers for the extensions that several formats share, which go by the content."""

from collections.abc import Callable

from thesaurus_builder.errors import FileError
from thesaurus_builder.formats import concepts, outlines, relations, sharepoint, text
from thesaurus_builder.formats.source import Source
from thesaurus_builder.tables import Table, find_table, read_grids
from thesaurus_builder.thesaurus.model import Thesaurus

_Layout = tuple[Callable[[list[str]], bool], Callable[[Table, Source], Thesaurus]]
_RELATIONS: _Layout = (relations.is_relation_header, relations.read_relations)
_BARE_RELATIONS: _Layout = (relations.is_relation_row, relations.read_relations)
_LEVELS: _Layout = (lambda row: bool(sharepoint.level_columns(row)), sharepoint.read_levels)
_CONCEPTS: _Layout = (concepts.is_concept_header, concepts.read_concepts)


def read_any_text(source: Source) -> Thesaurus:
    return text.read_text(source) if text.has_tags(source) else outlines.read_outline(source)


def read_any_xml(source: Source) -> Thesaurus:
    from thesaurus_builder.formats import zthes
    from thesaurus_builder.formats.rdf import parsers

    return zthes.read_zthes(source) if zthes.is_zthes(source.xml) else parsers.read_rdfxml(source)


def read_any_table(source: Source) -> Thesaurus:
    return _read(source, _RELATIONS, _LEVELS, _CONCEPTS, _BARE_RELATIONS)


def read_relation_table(source: Source) -> Thesaurus:
    return _read(source, _RELATIONS, _BARE_RELATIONS)


def read_concept_table(source: Source) -> Thesaurus:
    return _read(source, _CONCEPTS)


def read_level_table(source: Source) -> Thesaurus:
    return _read(source, _LEVELS)


def _read(source: Source, *layouts: _Layout) -> Thesaurus:
    grids = list(read_grids(source.data, source.path))
    table = find_table(grids, lambda row: any(fits(row) for fits, _ in layouts))
    if table is None:
        raise FileError(
            source.path,
            "has no header that says what its columns are. Name them “term, relation, other” for "
            "a row per link, “term, BT, RT, UF” for a row per concept, or “Level 1, Level 2”.",
        )
    if source.data.startswith(b"PK") and len(grids) > 1:
        source.note(f"read only sheet {grids.index(table.rows) + 1} of {len(grids)}.")
    return next(read for fits, read in layouts if fits(table.header))(table, source)
