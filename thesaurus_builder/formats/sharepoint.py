"""What a SharePoint term set can hold of a thesaurus, and the CSV file that imports one."""

import locale
import re
from pathlib import Path

from thesaurus_builder.formats.display import (
    UNTITLED,
    Display,
    joined_lines,
    one_line,
    tidy_lines,
    with_source,
)
from thesaurus_builder.formats.output import save_table
from thesaurus_builder.thesaurus.model import Thesaurus, primary_language
from thesaurus_builder.thesaurus.values import ConceptId

LEVELS = 7
MOST_TERMS = 30_000
HEADER = (
    *("Term Set Name", "Term Set Description", "LCID", "Available for Tagging", "Term Description"),
    *(f"Level {level} Term" for level in range(1, LEVELS + 1)),
)
# SharePoint refuses these in a term's name; their wide forms look the same.
_WIDE = str.maketrans(';"<>|', "；＂＜＞｜")
_LONGEST_TERM, _LONGEST_DESCRIPTION = 255, 1000
_FORMULA_SIGN = re.compile(r"^('*)([=+\-@])")


class TermSet:
    """Each term once, on a shortest path from the top: a term set has no polyhierarchy."""

    def __init__(self, thesaurus: Thesaurus) -> None:
        self.thesaurus, self.display = thesaurus, Display(thesaurus)
        tops = self.display.tops()
        self.paths: dict[ConceptId, tuple[ConceptId, ...]] = {top: (top,) for top in tops}
        for concept in (reached := list(tops)):
            for below in self.display.filed(thesaurus.narrower(concept)):
                if below not in self.paths and len(self.paths[concept]) < LEVELS:
                    self.paths[below] = (*self.paths[concept], below)
                    reached.append(below)
        self._respelled: set[str] = set()
        self._cut = 0
        self._descriptions: list[str] = []

    def spelled(self, term: str) -> str:
        name = one_line(term).translate(_WIDE)[:_LONGEST_TERM]
        if name != one_line(term):
            self._respelled.add(term)
        return name

    def shortened(self, description: str) -> str:
        text = one_line(description)
        self._cut += len(text) > _LONGEST_DESCRIPTION
        return text if len(text) <= _LONGEST_DESCRIPTION else text[: _LONGEST_DESCRIPTION - 1] + "…"

    def description(self, concept: ConceptId, language: str) -> str:
        """A definition, or else a scope note."""
        main = self.thesaurus.metadata.language
        notes = sorted(
            note
            for note in self.thesaurus.concepts[concept].notes
            if note.kind in ("definition", "scopeNote")
            and primary_language(note.language or main) == primary_language(language)
        )
        if not notes:
            return ""
        self._descriptions.append(tidy_lines(with_source(notes[0])))
        return self.shortened(self._descriptions[-1])

    def notes(self) -> list[str]:
        """What has been left out or changed so far."""
        thesaurus, paths = self.thesaurus, self.paths
        links = sum(link.relation == "BT" for link in thesaurus.links())
        notes = sum(len(concept.notes) for concept in thesaurus.concepts.values())
        unplaced = len(self.display.names) - len(paths)
        other_links = links - sum(len(path) > 1 for path in paths.values())
        other_notes = notes - len(self._descriptions)
        surplus = max(len(paths) - MOST_TERMS, 0)
        counts = {
            "Left out: terms below the seventh level or under a cycle": unplaced,
            "Left out: BT links beyond one path to each term": other_links,
            "Left out: notes beyond one definition or scope note for each term": other_notes,
            f"Cut short: descriptions over {_LONGEST_DESCRIPTION:,} characters": self._cut,
            f"Too many for one term set: terms beyond {MOST_TERMS:,}": surplus,
            'Changed: terms with ; " < > | or over 255 characters': len(self._respelled),
        }
        counted = [f"{what} ({number:,})." for what, number in counts.items() if number]
        return self.display.notes + joined_lines(self._descriptions) + counted


def write_sharepoint(thesaurus: Thesaurus, path: Path) -> list[str]:
    terms, metadata = TermSet(thesaurus), thesaurus.metadata
    names = {concept: terms.spelled(terms.display.names[concept]) for concept in terms.paths}
    rank = {concept: place for place, concept in enumerate(terms.display.names)}
    about = [terms.spelled(metadata.title or UNTITLED), terms.shortened(metadata.description)]
    lcid, rows, widened = _lcid(metadata.language), [], set()

    def as_text(cell: str) -> str:
        """SharePoint would keep the apostrophe that stops a spreadsheet from running a cell."""
        text = _FORMULA_SIGN.sub(lambda found: found[1] + chr(ord(found[2]) + 0xFEE0), cell)
        if text != cell:
            widened.add(cell)
        return text

    for steps in sorted(terms.paths.values(), key=lambda steps: [rank[step] for step in steps]):
        levels = [names[step] for step in steps] + [""] * (LEVELS - len(steps))
        description = terms.description(steps[-1], metadata.language)
        rows.append(list(map(as_text, [*about, lcid, "TRUE", description, *levels])))
        about = ["", ""]
    save_table(path, HEADER, rows)
    notes = terms.notes()
    if widened:
        notes.append(
            f"Given a wide first sign: texts that begin with = + - or @ ({len(widened):,})."
        )
    return notes


def locale_name(language: str) -> str:
    """With a region, as SharePoint has its languages.

    >>> locale_name("en"), locale_name("pt-BR")
    ('en_US', 'pt_BR')
    """
    return re.split(r"[.@]", locale.normalize(language.replace("-", "_")))[0]


def _lcid(language: str) -> str:
    name = locale_name(language)
    return str(
        min((code for code, known in locale.windows_locale.items() if known == name), default="")
    )
