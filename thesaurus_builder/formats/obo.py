"""OBO ontologies, parsed by fastobo."""

import re
from typing import Any

from thesaurus_builder.errors import FileError
from thesaurus_builder.formats.assemble import Fact, Record, TermReference, assemble, is_absolute
from thesaurus_builder.formats.source import Source
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.wording import counted, cut_short, quoted

_PURL = "http://purl.obolibrary.org/obo/"
_CROSS_REFERENCE = "http://www.geneontology.org/formats/oboInOwl#hasDbXref"


def read_obo(source: Source) -> Thesaurus:
    """`is_a` is BT. IRIs are formed as the OBO format's mapping to OWL says."""
    import fastobo

    # Version 1.2 lets a synonym leave out its scope, which fastobo demands.
    text = re.sub(r'(?m)^(synonym: "(?:[^"\\\n]|\\.)*") +\[', r"\1 RELATED [", source.text)
    try:
        document = fastobo.loads(text.rstrip() + "\n", threads=1)
    except SyntaxError as error:
        problem = f"is not valid OBO: “{(error.text or '').strip()[:60]}”, {error.msg}."
        raise FileError(source.path, problem, error.lineno) from error
    header = {clause.raw_tag(): clause.raw_value() for clause in document.header}
    spaces = {str(c.prefix): str(c.url) for c in document.header if c.raw_tag() == "idspace"}

    def iri(identifier: object) -> str:
        prefix, colon, local = (name := str(identifier)).partition(":")
        if is_absolute(name):
            return name
        if not colon:
            return f"{_PURL}{header.get('ontology', 'ontology')}#{name}"
        return spaces.get(prefix, f"{_PURL}{prefix}_") + local

    records, relations, ignored = [], 0, set()
    for frame in document:
        if not isinstance(frame, fastobo.term.TermFrame):
            continue
        record = Record(TermReference("", iri(frame.id)))
        record.facts.append(Fact("notation", TermReference(str(frame.id))))
        for clause in frame:
            tag = clause.raw_tag()
            if tag == "name":
                record.term = record.term._replace(text=clause.name)
            elif tag in ("is_a", "replaced_by"):
                link = "BT" if tag == "is_a" else "replaced"
                record.facts.append(Fact(link, TermReference("", iri(clause.term))))
            elif tag == "relationship":
                record.facts.append(Fact(iri(clause.typedef), TermReference("", iri(clause.term))))
                relations += 1
            elif fact := _text_fact(tag, clause):
                record.facts.append(Fact(fact[0], TermReference(fact[1])))
            else:
                ignored.add(tag)
        records.append(record)
    if relations:
        source.note(
            f"kept {counted(relations, 'relationship')} besides is_a as statements, not links."
        )
    if ignored:
        source.note(f"ignored the tags {cut_short(quoted(sorted(ignored)), 12)}.")
    details = {"title": header.get("ontology", ""), "version": header.get("data-version", "")}
    return assemble(records, source, **details)


def _text_fact(tag: str, clause: Any) -> tuple[str, str] | None:
    match tag:
        case "def":
            return "DEF", clause.definition
        case "synonym":
            return "UF", clause.synonym.desc
        case "comment":
            return "NB", clause.raw_value()
        case "is_obsolete":
            return "deprecated", str(clause.obsolete)
        case "xref":
            return _CROSS_REFERENCE, str(clause.xref.id)
    return None
