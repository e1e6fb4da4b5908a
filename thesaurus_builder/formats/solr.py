"""Synonym files for Solr and Elasticsearch."""

import re
from pathlib import Path

from thesaurus_builder.errors import FileError
from thesaurus_builder.formats.assemble import Fact, Record, TermReference, assemble
from thesaurus_builder.formats.display import Display, one_line
from thesaurus_builder.formats.output import save_lines
from thesaurus_builder.formats.source import Source
from thesaurus_builder.formats.tabular.headings import is_heading
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.wording import counted

# Lucene's `EnglishAnalyzer.ENGLISH_STOP_WORDS_SET`.
STOP_WORDS = frozenset(
    """a an and are as at be but by for if in into is it no not of on or such that the their
    then there these they this to was will with""".split()
)
_TERM = re.compile(r"(?:\\.|[^,\\])+")
_ARROW = re.compile(r"(?<!\\)=>")
_INVERTED = re.compile(r"[^\s,a-z][^\s,]*, [^,]+")  # "Boats, inflatable"


def write_synonyms(thesaurus: Thesaurus, path: Path) -> list[str]:
    """A line per concept with several terms, as Lucene's `SolrSynonymParser` reads it."""
    display = Display(thesaurus)
    lines, stopped, wordless = [], [], 0
    for concept in display.names:
        hidden = thesaurus.concepts[concept].hidden
        terms = dict.fromkeys(
            [one_line(thesaurus.name(concept))]
            + [line.text for line in display.synonyms(concept)]
            + sorted(one_line(text) for text, tag in hidden if thesaurus.in_main_language(tag))
        )
        # An analyzer reduces mere punctuation to nothing, and the parser then throws.
        usable = [term for term in terms if re.search(r"[^\W_]", term)]
        wordless += len(terms) - len(usable) if len(terms) > 1 else 0
        if len(usable) > 1:
            lines.append(", ".join(re.sub(r"[\\,]|=(?=>)|^#", r"\\\g<0>", term) for term in usable))
            stopped += [term for term in usable if STOP_WORDS & {*re.findall(r"\w+", term.lower())}]
    save_lines(path, lines)
    notes = [f"Left out: terms with no letter or digit ({wordless:,})."] if wordless else []
    if stopped:
        notes.append(
            f"Put the synonym filter before any stop filter, or it will refuse terms with an "
            f"English stop word, such as “{stopped[0]}” ({len(stopped):,})."
        )
    return notes


def read_synonyms(source: Source) -> Thesaurus:
    """A line's first term is preferred, or else the first that “=>” leads to."""
    records = []
    for number, line in _lines(source):
        sides = [_terms(side) for side in _ARROW.split(line)]
        if len(sides) > 2 or not all(sides):
            problem = "needs terms with commas between them, on each side of at most one “=>”."
            raise FileError(source.path, problem, number)
        preferred, *others = dict.fromkeys(term for side in reversed(sides) for term in side)
        facts = [Fact("UF", TermReference(term)) for term in others]
        records.append(Record(TermReference(preferred), facts))
    thesaurus = assemble(records, source)
    source.how_read(f"read {counted(len(thesaurus.concepts), 'concept')}, as Solr's synonyms.")
    return thesaurus


def is_synonym_file(source: Source) -> bool:
    """Only “=>” or the file's name tells its commas from those of a table or of terms."""
    lines = _listing_lines(source)
    is_named = "synonym" in source.path.name.lower()
    return bool(lines) and (is_named or any(map(_ARROW.search, lines)))


def may_be_synonym_file(source: Source) -> bool:
    lines = _listing_lines(source)
    return len(lines) > 1 and sum(bool(_INVERTED.fullmatch(x)) for x in lines) < 0.8 * len(lines)


def _lines(source: Source) -> list[tuple[int, str]]:
    numbered = enumerate(source.text.split("\n"), 1)
    return [(number, line) for number, line in numbered if one_line(line) and line[0] != "#"]


def _listing_lines(source: Source) -> list[str]:
    """Its lines, if nearly all of them list several terms, with no header, quotes or indents."""
    lines = [line.rstrip() for _, line in _lines(source)]
    if not lines or any(re.search(r'^[\s"]|\t|, *"|,,', line) for line in lines):
        return []
    listing = sum(bool(re.search(r"\D,|, |=>", line)) for line in lines)
    has_header = any(sum(map(is_heading, _terms(line))) > 1 for line in lines[:3])
    return lines if listing >= 0.9 * len(lines) and not has_header else []


def _terms(text: str) -> list[str]:
    terms = (one_line(re.sub(r"\\(.)", r"\1", term)) for term in _TERM.findall(text))
    return list(filter(None, terms))
