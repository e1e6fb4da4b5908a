"""A thesaurus as formats without identifiers see it: one language, each concept known by a term."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import (
    Annotation,
    ConceptId,
    Item,
    Link,
    Note,
    NoteKind,
    Synonym,
)

NOTE_TAGS: dict[NoteKind, str] = {
    "scopeNote": "SN",
    "definition": "DEF",
    "note": "NB",
    "example": "EX",
    "historyNote": "HN",
    "editorialNote": "EN",
    "changeNote": "CN",
}
NOTE_KINDS_BY_TAG = {tag: kind for kind, tag in NOTE_TAGS.items()}
UNTITLED = "Thesaurus"
LEGEND = "marks a suggestion that nobody has reviewed yet."
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ufeff\ufffe\uffff]")


def one_line(text: str) -> str:
    return " ".join(_CONTROL.sub(" ", text).split())


def tidy_lines(text: str) -> str:
    """Each line as `one_line` makes it, with at most one empty line between two."""
    return re.sub(r"\n{3,}", "\n\n", "\n".join(map(one_line, text.splitlines()))).strip()


def filing_key(term: str) -> tuple[str, str]:
    """Word by word, whatever the case, accents and punctuation; the same in every locale."""
    letters = re.sub(r"[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", term.casefold()))
    return " ".join(re.findall(r"\w+", letters)), term


def filed(thesaurus: Thesaurus, concepts: Iterable[ConceptId]) -> list[ConceptId]:
    return sorted(concepts, key=lambda concept: (filing_key(thesaurus.name(concept)), concept))


def joined_lines(notes: Iterable[str]) -> list[str]:
    """What to tell of these notes, from a format that has one line for each."""
    number = sum("\n" in note for note in notes)
    return [f"Put on one line: notes with line breaks ({number:,})."] if number else []


def with_source(note: Note) -> str:
    return f"{note.text} (Source: {note.source})" if note.source else note.text


def split_source(text: str) -> tuple[str, str]:
    """The inverse of `with_source`."""
    quoted, found, source = text.rpartition(" (Source: ")
    return (quoted, source[:-1]) if found and source[:-1] and source[-1] == ")" else (text, "")


class DisplayLine(NamedTuple):
    tag: str
    text: str
    item: Item


class Entry(NamedTuple):
    """`concept` is None under a non-preferred term, whose lines are all USE."""

    term: str
    concept: ConceptId | None
    lines: list[DisplayLine]


class Display:
    """Concepts in use under names that differ. `notes` says what had to be changed for that."""

    def __init__(self, thesaurus: Thesaurus) -> None:
        self.thesaurus = thesaurus
        self.notes: list[str] = []
        plain = {
            concept.id: one_line(thesaurus.name(concept.id)) or concept.id
            for concept in thesaurus.concepts_in_use()
        }
        self._keys = {concept: (filing_key(name), concept) for concept, name in plain.items()}
        self.names: dict[ConceptId, str] = {}
        taken = set(plain.values())
        numbers: dict[str, Iterator[int]] = {}
        for concept in sorted(plain, key=self._keys.__getitem__):
            name = plain[concept]
            if name in numbers:
                choices = (f"{name} ({number})" for number in numbers[name])
                name = next(choice for choice in choices if choice not in taken)
            else:
                numbers[name] = count(2)
            self.names[concept] = name
        if renamed := len(plain) - len(numbers):
            self.notes.append(f"Numbered to tell them apart: terms of two concepts ({renamed:,}).")

    def name(self, concept: ConceptId) -> str:
        """A concept outside the thesaurus goes by its IRI, unless the file named it."""
        name = self.names.get(concept) or one_line(self.thesaurus.name(concept))
        named = concept in self.names or name not in ("", concept)
        return name if named else self.thesaurus.iri(concept)

    def mark(self) -> tuple[str, list[str]]:
        """An ending for unreviewed lines that no text has, and the heading that explains it."""
        texts = [*self.names.values()]
        for concept in self.names if self.thesaurus.suggestions else ():
            texts += (line.text for line in self.synonyms(concept) + self.annotations(concept))
        stars = max((len(text) - len(text.rstrip("*")) for text in texts), default=0)
        mark = "*" * (stars + 1)
        return f" {mark}", [f"{mark} {LEGEND}", ""] if self.thesaurus.suggestions else []

    def filed(self, concepts: Iterable[ConceptId]) -> list[ConceptId]:
        """Those in use here, in alphabetical order."""
        return sorted(filter(self.names.__contains__, concepts), key=self._keys.__getitem__)

    def tops(self) -> list[ConceptId]:
        """Those that have no broader concept in use, in alphabetical order."""
        return [c for c in self.names if self.names.keys().isdisjoint(self.thesaurus.broader(c))]

    def synonyms(self, concept: ConceptId) -> list[DisplayLine]:
        lines = {
            text: DisplayLine("UF", text, Synonym(concept, label))
            for label in sorted(self.thesaurus.concepts[concept].alternatives)
            if self.thesaurus.in_main_language(label.language) and (text := one_line(label.text))
        }
        return [lines[text] for text in sorted(lines, key=filing_key)]

    def annotations(self, concept: ConceptId) -> list[DisplayLine]:
        notes = sorted(set(self.thesaurus.concepts[concept].notes))
        return [
            DisplayLine(tag, text, Annotation(concept, note))
            for kind, tag in NOTE_TAGS.items()
            for note in notes
            if note.kind == kind
            and self.thesaurus.in_main_language(note.language)
            and (text := tidy_lines(with_source(note)))
        ]

    def links(self, concept: ConceptId) -> list[DisplayLine]:
        thesaurus = self.thesaurus
        return [
            DisplayLine(tag, self.name(other), Link.of(concept, tag, other))
            for tag, others in thesaurus.neighbours(concept).items()
            for other in self.filed(others)
            + sorted(o for o in others if o not in thesaurus.concepts)
        ]

    def entries(self) -> list[Entry]:
        """Preferred and non-preferred terms in one alphabet, every link from both ends."""
        entries = []
        leads: dict[str, list[DisplayLine]] = defaultdict(list)
        for concept, name in self.names.items():
            synonyms = self.synonyms(concept)
            lines = self.annotations(concept) + synonyms + self.links(concept)
            entries.append(Entry(name, concept, lines))
            for line in synonyms:
                leads[line.text].append(DisplayLine("USE", name, line.item))
        entries += [Entry(term, None, lines) for term, lines in leads.items()]
        return sorted(entries, key=lambda entry: filing_key(entry.term))
