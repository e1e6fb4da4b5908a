"""MARC 21 authority records, in XML, ISO 2709 or MARCMaker text, parsed by pymarc."""

import io
from collections import Counter
from typing import TYPE_CHECKING

from thesaurus_builder.errors import FileError
from thesaurus_builder.formats.assemble import Fact, Record, TermReference, assemble, is_absolute
from thesaurus_builder.formats.source import Source
from thesaurus_builder.tables.languages import standard_language
from thesaurus_builder.thesaurus.identifiers import new_identifier
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import Label
from thesaurus_builder.wording import counted

if TYPE_CHECKING:
    import pymarc
    from lxml.etree import _Element

_NOTES = {
    "667": "EN",
    "677": "DEF",
    "678": "NB",
    "680": "SN",
    "681": "EX",
    "682": "CN",
    "688": "HN",
}
_NOTATIONS = ("053", "065", "080", "083")
_RELATIONS = {"g": "BT", "h": "NT"}


def is_marc(root: "_Element") -> bool:
    return root.find(".//{*}datafield/{*}subfield") is not None


def read_marc(source: Source) -> Thesaurus:
    """A see-also reference to a heading that has no record leads outside the thesaurus."""
    found = _parsed(source)
    headed = [(each, heading) for each in found if (heading := _own_heading(each))]
    if not headed:
        raise FileError(source.path, "holds no MARC authority record with a heading (1XX).")
    if len(headed) < len(found):
        source.note(
            f"left out {counted(len(found) - len(headed), 'record')} with no authority heading."
        )
    terms = [TermReference(heading, _identifier(each), _language(each)) for each, heading in headed]
    known = {key: term for term in terms for key in (term.text.casefold(), term.id) if key}
    records, linked = [], 0
    for (each, _), term in zip(headed, terms, strict=True):
        record = Record(term)
        if str(each.leader)[5:6] in ("d", "s", "x"):
            record.facts.append(Fact("deprecated", TermReference("true")))
        for field in each.fields:
            tag = field.tag
            if tag[0] == "4" and (text := _heading(field)):
                record.facts.append(Fact("UF", TermReference(text, "", term.language)))
            elif tag[0] == "5" and (text := _heading(field)):
                relation = _RELATIONS.get("".join(field.get_subfields("w"))[:1], "RT")
                record.facts.append(Fact(relation, _target(field, text, known)))
            elif tag in _NOTES and (text := " ".join(field.get_subfields("i", "a", "b"))):
                record.facts.append(Fact(_NOTES[tag], TermReference(text, "", term.language)))
            elif tag in _NOTATIONS and (text := "-".join(field.get_subfields("a", "b"))):
                record.facts.append(Fact("notation", TermReference(text)))
            elif tag[0] == "7" and field.subfields:
                iris = list(filter(is_absolute, field.get_subfields("0", "1")))
                record.facts += (Fact("closeMatch", TermReference(iri)) for iri in iris)
                linked += not iris
        records.append(record)
    if linked:
        source.note(f"ignored headings of other vocabularies (7XX) that have no IRI ({linked:,}).")
    usual = Counter(term.language for term in terms).most_common(1)[0][0]
    return assemble(records, source, language=source.language or usual or "en")


def _parsed(source: Source) -> list["pymarc.Record"]:
    import pymarc
    from lxml import sax

    try:
        if source.data[:5].isdigit():
            reader = pymarc.MARCReader(source.data, hide_utf8_warnings=True)
            records = []
            for number, record in enumerate(reader, 1):
                if record is None:
                    raise FileError(source.path, f"record {number} is not valid MARC.")
                records.append(record)
            return records
        if source.text.lstrip().startswith("="):
            # A string would be tried as a file's name first.
            return list(pymarc.MARCMakerReader(io.StringIO(source.text.strip())))  # type: ignore[arg-type]
        handler = pymarc.XmlHandler()  # type: ignore[no-untyped-call]
        sax.saxify(source.xml, handler)
    except (pymarc.PymarcException, KeyError, ValueError) as error:
        raise FileError(source.path, f"is not valid MARC ({error}).") from error
    return list(handler.records)


def _heading(field: "pymarc.Field") -> str:
    """With its subdivisions after two hyphens, and without the subfields that only steer."""
    text = ""
    for code, value in field.subfields:
        if code.isalpha() and code not in "iw":
            separator = "--" if code in "vxyz" else " "
            text += (separator if text else "") + value.strip()
    return text


def _own_heading(record: "pymarc.Record") -> str:
    if record.get_fields("245"):  # It describes a book, whose 1XX is the author.
        return ""
    return next((_heading(field) for field in record.fields if field.tag[0] == "1"), "")


def _identifier(record: "pymarc.Record") -> str:
    iris = (
        x for f in record.get_fields("024") for x in f.get_subfields("a", "0") if is_absolute(x)
    )
    numbers = ((field.data or "").replace(" ", "") for field in record.get_fields("001"))
    return next(iris, "") or next(numbers, "")


def _language(record: "pymarc.Record") -> str:
    codes = [code for field in record.get_fields("040") for code in field.get_subfields("b")]
    return standard_language(codes[0]) if codes else ""


def _target(field: "pymarc.Field", text: str, known: dict[str, TermReference]) -> TermReference:
    numbers = [number.rpartition(")")[2].replace(" ", "") for number in field.get_subfields("0")]
    for key in (*numbers, text.casefold()):
        if key in known:
            return known[key]
    iri = next(filter(is_absolute, numbers), "")
    return TermReference(text, iri or new_identifier(Label(text, ""), known))
