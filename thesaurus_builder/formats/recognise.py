"""Readers for the extensions that several formats share, which go by the content."""

import re

from thesaurus_builder import advice
from thesaurus_builder.errors import FileError, OptionNeededError
from thesaurus_builder.formats import outline_reading, solr, text
from thesaurus_builder.formats.source import Source
from thesaurus_builder.formats.tabular.headings import is_heading
from thesaurus_builder.formats.tabular.reading import TableReader
from thesaurus_builder.tables import is_workbook
from thesaurus_builder.tables.markup import markup_of
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.namespaces import RDF


def read_any_text(source: Source) -> Thesaurus:
    if is_table_text(source):
        return TableReader(source).read()
    match markup_of(source.text):
        case "XML":
            return read_any_xml(source)
        case "Turtle":
            from thesaurus_builder.formats.rdf.parsers import read_turtle

            return read_turtle(source)
        case "OBO":
            from thesaurus_builder.formats.obo import read_obo

            return read_obo(source)
        case "MARC":
            from thesaurus_builder.formats.marc import read_marc

            return read_marc(source)
        case str(name):
            problem = f"holds {name}, and not entries, an outline or a table. "
            raise OptionNeededError(source.path, problem + advice.NAME_FORMAT)
    if text.has_tags(source):
        return text.read_entries(source)
    if solr.is_synonym_file(source):
        return solr.read_synonyms(source)
    if solr.may_be_synonym_file(source):
        problem = "has commas in its lines, which may separate synonyms or be part of terms. "
        raise OptionNeededError(source.path, problem + advice.SYNONYMS_OR_TERMS)
    return outline_reading.read_outline(source)


def is_table_text(source: Source) -> bool:
    if source.layout or is_workbook(source.data):
        return True
    if markup_of(source.text):
        return False
    return _has_columns(source.text) and not solr.is_synonym_file(source)


def _has_columns(content: str) -> bool:
    """Excel's "Unicode Text" is a .txt with tabs, and CSV files are often given that name too."""
    lines = [line.strip() for line in content[:50_000].split("\n") if line.strip()]
    is_entry = re.compile(r"(?:[BNR]T[GPI\d]?|UF|USE|U|SN|[-*•.]|\. .*?):?\t")
    if sum("\t" in line and not is_entry.match(line) for line in lines) > 0.5 * len(lines):
        return True
    for mark in ";|,":  # In every line, and never as punctuation.
        if len(lines) > 2 and all(re.search(rf"\D\{mark}\S", line) for line in lines):
            return mark != "|" or len({line.count(mark) for line in lines}) == 1
    return any(
        sum(is_heading(cell.strip('" ')) for cell in line.split(separator)) > 1
        and sum(separator in other for other in lines) > 0.6 * len(lines)
        for line in lines[:5]
        for separator in "\t;,|"
    )


def read_any_xml(source: Source) -> Thesaurus:
    from lxml import etree

    from thesaurus_builder.formats import marc, tbx, zthes
    from thesaurus_builder.formats.rdf import parsers

    root = source.xml
    name = etree.QName(root)
    if name.namespace != RDF:
        for is_its, read in (
            (zthes.is_zthes, zthes.read_zthes),
            (marc.is_marc, marc.read_marc),
            (tbx.is_tbx, tbx.read_tbx),
        ):
            if is_its(root):
                return read(source)
        if RDF not in root.nsmap.values():
            raise FileError(
                source.path,
                f"is XML of a kind that cannot be read (<{name.localname}>). "
                "Export it as SKOS, Zthes, MARC, TBX or a table.",
            )
    return parsers.read_rdfxml(source)
