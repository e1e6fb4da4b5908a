"""TermBase eXchange, in its editions of 2008 and 2019."""

from collections.abc import Iterator

from lxml import etree

from thesaurus_builder.errors import FileError
from thesaurus_builder.formats.assemble import Fact, Record, TermReference, assemble
from thesaurus_builder.formats.display import one_line
from thesaurus_builder.formats.source import Source
from thesaurus_builder.thesaurus.model import Thesaurus, primary_language
from thesaurus_builder.thesaurus.namespaces import XML_LANG
from thesaurus_builder.thesaurus.values import language_tag
from thesaurus_builder.wording import counted

_ENTRIES, _LANGUAGES = ("{*}termEntry", "{*}conceptEntry"), ("{*}langSet", "{*}langSec")
_NOTES = {
    "definition": "DEF",
    "explanation": "NB",
    "note": "NB",
    "context": "EX",
    "example": "EX",
    "usageNote": "SN",
}
_LINKS = {
    "broaderConceptGeneric": "BTG",
    "broaderConceptPartitive": "BTP",
    "superordinateConceptGeneric": "BTG",
    "superordinateConceptPartitive": "BTP",
    "subordinateConceptGeneric": "NTG",
    "subordinateConceptPartitive": "NTP",
    "superordinateConcept": "BT",
    "subordinateConcept": "NT",
    "relatedConceptBroader": "BT",
    "relatedConceptNarrower": "NT",
    "relatedConcept": "RT",
    "crossReference": "RT",
}
_STATUSES = ("administrativeStatus", "normativeAuthorization", "usageStatus")


def is_tbx(root: etree._Element) -> bool:
    return etree.QName(root).localname in ("martif", "tbx")


def read_tbx(source: Source) -> Thesaurus:
    """In each language the preferred term, or else the first, is the concept's; the rest are UF."""
    root = source.xml
    entries = [(entry, terms) for entry in root.iter(*_ENTRIES) if (terms := _terms(entry))]
    if not entries:
        raise FileError(source.path, "holds no TBX entry with a term.")
    if empty := sum(1 for _ in root.iter(*_ENTRIES)) - len(entries):
        source.note(f"left out {counted(empty, 'record')} with no term.")
    used = list(dict.fromkeys(language for _, terms in entries for language in terms))
    wanted = primary_language(source.language or root.get(XML_LANG, "en"))
    main = next((tag for tag in used if primary_language(tag) == wanted), used[0]) or wanted
    records, targets = [], {}
    for entry, terms in entries:
        language = main if main in terms else next(iter(terms))
        records.append(Record(TermReference(terms[language][0], entry.get("id", ""), language)))
        for element in entry.iter():  # A link may lead to one of an entry's terms.
            targets[element.get("id")] = records[-1].term
    targets.pop(None, None)
    subjects: dict[str, Record] = {}
    for record, (entry, terms) in zip(records, entries, strict=True):
        for language, (preferred, *others) in terms.items():
            record.facts.append(Fact("PT", TermReference(preferred, "", language)))
            record.facts += (Fact("UF", TermReference(text, "", language)) for text in others)
        for kind, element in _categories(entry):
            text = "".join(element.itertext()).strip()
            languages = (each.get(XML_LANG) for each in (element, *element.iterancestors()))
            value = TermReference(text, "", language_tag(next(filter(None, languages), "")))
            if kind in _NOTES and text:
                record.facts.append(Fact(_NOTES[kind], value))
            elif kind in _LINKS and (other := targets.get(element.get("target"))):
                if other != record.term:
                    record.facts.append(Fact(_LINKS[kind], other))
            elif kind in _LINKS and text:
                record.facts.append(Fact(_LINKS[kind], value))
            elif kind == "subjectField" and text:
                subjects.setdefault(text, Record(value)).facts.append(Fact("member", record.term))
    return assemble(
        records,
        source,
        list(subjects.values()),
        language=main,
        title=one_line(root.findtext(".//{*}titleStmt/{*}title") or ""),
    )


def _categories(parent: etree._Element) -> Iterator[tuple[str, etree._Element]]:
    """A data category is an element's `type` or, in the other style, its name."""
    for element in parent.iter():
        yield element.get("type") or etree.QName(element).localname, element


def _terms(entry: etree._Element) -> dict[str, list[str]]:
    """By language, the most approved first."""
    found: dict[str, list[tuple[int, str]]] = {}
    for section in entry.iter(*_LANGUAGES):
        for term in section.iter("{*}term"):
            if text := one_line("".join(term.itertext())):
                about = _categories(next(term.iterancestors()))
                status = " ".join(each.text or "" for kind, each in about if kind in _STATUSES)
                rank = 1 if not status or "admitted" in status else 2
                found.setdefault(language_tag(section.get(XML_LANG, "")), []).append(
                    (0 if status.startswith("preferred") else rank, text)
                )
    return {
        language: list(dict.fromkeys(text for _, text in sorted(terms, key=lambda term: term[0])))
        for language, terms in found.items()
    }
