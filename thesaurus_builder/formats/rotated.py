"""The rotated index: every term under each of its words, with that word in one column."""

import re
from pathlib import Path

from thesaurus_builder.formats.display import Display, filing_key
from thesaurus_builder.formats.output import save_lines
from thesaurus_builder.formats.solr import STOP_WORDS
from thesaurus_builder.thesaurus.model import Thesaurus

_LEFT_WIDTH = 40
_MOST_WORDS = 30


def write_rotated(thesaurus: Thesaurus, path: Path) -> list[str]:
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
