"""Terms for look-up: the rotated index for people, and synonyms for search engines."""

import re
from pathlib import Path

from thesaurus_builder.formats.display import Display, filing_key, one_line
from thesaurus_builder.formats.output import save_lines
from thesaurus_builder.thesaurus.model import Thesaurus

# Lucene's `EnglishAnalyzer.ENGLISH_STOP_WORDS_SET`.
STOP_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a an and are as at be but by for if in into is it no not of on or such that the their
        then there these they this to was will with""",
    )
)
_LEFT_WIDTH = 40
_MOST_WORDS = 30


def write_rotated(thesaurus: Thesaurus, path: Path) -> list[str]:
    """Every term under each of its words, with that word in one column."""
    display = Display(thesaurus)
    mark, heading = display.mark()
    stop_words = STOP_WORDS if thesaurus.in_main_language("en") else ()
    rows = []
    for concept, name in display.names.items():
        terms = [(name, mark if concept in thesaurus.suggestions else "")]
        for _, text, item in display.synonyms(concept):
            terms.append((text, f"  USE {name}" + (mark if item in thesaurus.suggestions else "")))
        for term, ending in terms:
            words = list(re.finditer(r"\w[\w'’]*", term))[:_MOST_WORDS]
            for start in {0} | {word.start() for word in words[1:] if word[0] not in stop_words}:
                before, after = term[:start], term[start:]
                rows.append((filing_key(after)[0], filing_key(before), after + ending, before))
    width = min(max((len(row[3]) for row in rows), default=0), _LEFT_WIDTH)
    save_lines(path, heading + [before.rjust(width) + after for *_, after, before in sorted(rows)])
    return display.notes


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
