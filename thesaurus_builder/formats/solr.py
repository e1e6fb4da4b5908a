"""Synonym files for Solr and Elasticsearch."""

import re
from pathlib import Path

from thesaurus_builder.formats.display import Display, one_line
from thesaurus_builder.formats.output import save_lines
from thesaurus_builder.thesaurus.model import Thesaurus

# Lucene's `EnglishAnalyzer.ENGLISH_STOP_WORDS_SET`.
STOP_WORDS = frozenset(
    """a an and are as at be but by for if in into is it no not of on or such that the their
    then there these they this to was will with""".split()
)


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
