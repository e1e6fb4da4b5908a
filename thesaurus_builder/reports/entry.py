"""One entry with the evidence for each thing that it says."""

import textwrap
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.formats.display import filed
from thesaurus_builder.language import language_for
from thesaurus_builder.language.folding import Folding
from thesaurus_builder.project.project import Project
from thesaurus_builder.review.names import note_tag
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import (
    Annotation,
    ConceptId,
    Item,
    Link,
    Suggestion,
    Synonym,
)
from thesaurus_builder.wording import quoted


class EntryLine(NamedTuple):
    """`concept` is the other end of a link."""

    tag: str
    text: str
    item: Item
    concept: ConceptId = ""


def entry_lines(thesaurus: Thesaurus, concept: ConceptId) -> Iterator[EntryLine]:
    entry = thesaurus.concepts[concept]
    for note in entry.notes:
        text = f"{note.text} ({note.source})" if note.source else note.text
        yield EntryLine(note_tag(note), text, Annotation(concept, note))
    for label in sorted(entry.alternatives):
        yield EntryLine("UF", label.text, Synonym(concept, label))
    for tag, others in thesaurus.neighbours(concept).items():
        for other in filed(thesaurus, others):
            yield EntryLine(tag, thesaurus.name(other), Link.of(concept, tag, other), other)


def look_up(thesaurus: Thesaurus, term: str) -> ConceptId:
    """The concept with this identifier or label, in any case or number.

    Of several, it is one in use, and then one that prefers the label.
    """
    if term in thesaurus.concepts:
        return term
    claims = [
        (concept.deprecated, label not in concept.preferred, label.text, concept.id)
        for concept in thesaurus.concepts.values()
        for label in (*concept.preferred, *concept.alternatives)
    ]
    labels: dict[str, ConceptId] = {}
    for *_, text, concept in sorted(claims):
        labels.setdefault(text, concept)
    for likeness in (str, str.casefold, Folding(language_for(thesaurus.metadata.language)).key):
        wanted = likeness(term)
        if found := next((labels[text] for text in labels if likeness(text) == wanted), None):
            return found
    raise ThesaurusBuilderError(f"The thesaurus has no term “{term}”.{nearest_terms(term, labels)}")


def nearest_terms(term: str, labels: Iterable[str]) -> str:
    """A sentence to follow the news that there is no such term, if any label is like it."""
    close = ", ".join(quoted(get_close_matches(term, labels, 3)))
    return f" The nearest: {close}." if close else ""


def show(term: str, project: Path | str) -> str:
    """A term's entry as text, with the confidence and evidence of what is not yet reviewed."""
    thesaurus = Project.open(project).state.thesaurus
    concept = look_up(thesaurus, term)
    lines = [f"{thesaurus.name(concept)}  <{thesaurus.iri(concept)}>"]
    if thesaurus.concepts[concept].deprecated:
        lines.append("    Deprecated")
    lines += _evidence(thesaurus.suggestions.get(concept), " " * 4)
    for line in entry_lines(thesaurus, concept):
        lines.append(_wrapped(line.text, f"    {line.tag:<5}"))
        lines += _evidence(thesaurus.suggestions.get(line.item), " " * 11)
    lines += (f"    {name}: {text}" for name, text in _rest_of_record(thesaurus, concept))
    return "\n".join(lines)


def _rest_of_record(thesaurus: Thesaurus, concept: ConceptId) -> Iterator[tuple[str, str]]:
    entry = thesaurus.concepts[concept]
    for broader in filed(thesaurus, thesaurus.broader(concept)):
        if kind := thesaurus.kind_of(Link.broader(concept, broader)):
            yield f"{kind.capitalize()} BT", thesaurus.name(broader)
    for text, language in sorted(entry.preferred):
        if not thesaurus.in_main_language(language):
            yield f"In {language}", text
    yield from (("Hidden label", label.text) for label in entry.hidden)
    yield from (("Notation", notation.text) for notation in entry.notations)
    for group in thesaurus.groups.values():
        if concept in group.members and group.under in ("", *thesaurus.broader(concept)):
            yield "Node label" if group.under else "Collection", thesaurus.group_name(group.id)
    yield from sorted(entry.mappings)


def _evidence(suggestion: Suggestion | None, indent: str) -> Iterator[str]:
    if suggestion:
        yield f"{indent}Unreviewed, confidence {suggestion.confidence:.0%}"
        for reason, sentence, document in suggestion.evidence:
            yield _wrapped(reason, f"{indent}- ")
            if sentence:
                yield _wrapped(f"“{sentence}” ({document})", f"{indent}  ")


def _wrapped(text: str, first: str) -> str:
    indent = " " * len(first)
    return "\n".join(
        textwrap.fill(line, 100, initial_indent=indent if n else first, subsequent_indent=indent)
        for n, line in enumerate(text.split("\n"))
    )
