"""Zthes XML."""

from pathlib import Path

from lxml import etree

from thesaurus_builder.errors import FileError
from thesaurus_builder.formats.assemble import Fact, Record, TermReference, assemble
from thesaurus_builder.formats.display import NOTE_KINDS_BY_TAG, Display, one_line
from thesaurus_builder.formats.output import save
from thesaurus_builder.formats.source import Source
from thesaurus_builder.formats.tags import standard_tag
from thesaurus_builder.thesaurus.identifiers import new_identifier
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import Label, Link, Synonym, language_tag


def write_zthes(thesaurus: Thesaurus, path: Path) -> list[str]:
    """A preferred term's `termId` is its concept's IRI."""
    display = Display(thesaurus)
    language = thesaurus.metadata.language
    entries = display.entries()
    variants: dict[str, str] = {}
    taken: set[str] = set()
    for term in (entry.term for entry in entries if entry.concept is None):
        variants[term] = new_identifier(Label(term, language), taken, "t")
        taken.add(variants[term])

    def identify(element: etree._Element, concept: str | None, term: str) -> None:
        _child(element, "termId", variants[term] if concept is None else thesaurus.iri(concept))
        name = term if concept is None else thesaurus.name(concept)
        if name == concept and concept not in thesaurus.concepts:
            name = ""
        _child(element, "termName", name)
        _child(element, "termType", "ND" if concept is None else "PT")

    root = etree.Element("Zthes")
    for term, concept, lines in entries:
        element = etree.SubElement(root, "term")
        identify(element, concept, term)
        _child(element, "termLanguage", language)
        for tag, text, item in lines:
            if isinstance(item, Link | Synonym):
                relation = etree.SubElement(element, "relation")
                _child(relation, "relationType", tag)
                if isinstance(item, Link):
                    identify(relation, item.source if item.target == concept else item.target, text)
                else:
                    identify(relation, item.concept if tag == "USE" else None, text)
            else:
                etree.SubElement(element, "termNote", label=NOTE_KINDS_BY_TAG[tag]).text = text
    save(path, etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True))
    return []


def _child(parent: etree._Element, name: str, text: str) -> None:
    etree.SubElement(parent, name).text = one_line(text)


def is_zthes(root: etree._Element) -> bool:
    return str(root.tag).lower().endswith("zthes") or root.find(".//{*}termName") is not None


def read_zthes(source: Source) -> Thesaurus:
    """Terms joined by LE, linguistic equivalence, become one concept."""
    elements = list(source.xml.iter("{*}term"))
    stated = next((code for each in elements if (code := _text(each, "termLanguage"))), "en")
    language = source.language or language_tag(stated)
    terms = {_term(element).id: _term(element) for element in elements}
    same: dict[str, str] = {}
    for element in elements:
        for relation in element.iterfind("{*}relation"):
            if _text(relation, "relationType").upper() == "LE" and _term(relation).id in terms:
                ends = (_term(element), terms[_term(relation).id])
                main, other = sorted(ends, key=lambda term: term.language != language)
                if main.id and main.language == language != other.language:
                    same[other.id] = main.id

    def term_of(element: etree._Element) -> TermReference:
        term = _term(element)
        if not term.id and not term.text:
            raise FileError(source.path, "has neither termId nor termName.", element.sourceline)
        term = terms.get(term.id, term) if term.id else term
        return term._replace(id=same.get(term.id, term.id))

    records = []
    for element in elements:
        record = Record(term_of(element))
        for note in element.iterfind("{*}termNote"):
            if text := "".join(note.itertext()).strip():
                tag = standard_tag(note.get("label", ""))
                value = TermReference(text, language=record.term.language)
                record.facts.append(Fact(tag if tag in NOTE_KINDS_BY_TAG else "SN", value))
        for relation in element.iterfind("{*}relation"):
            kind = _text(relation, "relationType")
            if tag := standard_tag(kind):
                record.facts.append(Fact(tag, term_of(relation)))
            elif kind.upper() != "LE":
                source.note(f"line {relation.sourceline}: ignored a relation of type “{kind}”.")
        if _text(element, "termStatus").lower() in ("deactivated", "deleted"):
            record.facts.append(Fact("deprecated", TermReference("true")))
        if _text(element, "termType").upper() != "ND" or not record.is_preferred():
            records.append(record)
    return assemble(records, source, language=language)


def _text(element: etree._Element, name: str) -> str:
    return one_line(element.findtext(f"{{*}}{name}") or "")


def _term(element: etree._Element) -> TermReference:
    name, qualifier = _text(element, "termName"), _text(element, "termQualifier")
    if qualifier:
        name += f" ({qualifier})"
    return TermReference(
        name, _text(element, "termId"), language_tag(_text(element, "termLanguage"))
    )
