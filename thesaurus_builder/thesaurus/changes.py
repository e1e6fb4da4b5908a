"""What changed from one version of a thesaurus to the next, and the notes that record it.

Here a concept's identifier is its IRI.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from thesaurus_builder.thesaurus.model import Thesaurus, primary_language
from thesaurus_builder.thesaurus.values import (
    Concept,
    ConceptId,
    Label,
    Note,
    NoteKind,
)

ADDED, DEPRECATED, REINSTATED, REMOVED = "Added", "Deprecated", "Reinstated", "Removed"
NOTE_NAMES: dict[NoteKind, str] = {
    "definition": "Definition",
    "scopeNote": "Scope note",
    "note": "Note",
    "example": "Example",
    "historyNote": "History note",
    "editorialNote": "Editorial note",
    "changeNote": "Change note",
}
_STAMP = re.compile(r"Version \S+ \(\d{4}-\d\d-\d\d\): ")
_REPLACEABLE = {"Preferred label", *NOTE_NAMES.values()}

Parts = dict[str, dict[object, str]]
"""By the name of each kind of part: what identifies one, and how it reads."""


class Change(NamedTuple):
    """`kind` is such as "Added" or "UF removed"; `old` and `new` are what went and what came."""

    iri: str
    term: str
    kind: str
    old: str = ""
    new: str = ""


def changes_between(old: Thesaurus, new: Thesaurus) -> list[Change]:
    """By term. A BT belongs to the narrower concept, and an RT with a new concept to that one."""
    changes = [
        *(change for concept in new.concepts.values() for change in _changes(concept, old, new)),
        *(Change(c, old.name(c), REMOVED) for c in old.concepts if c not in new.concepts),
        *_group_changes(old, new),
    ]
    return sorted(changes, key=lambda change: (change.term.casefold(), change.iri))


def stamp(version: str, date: str, changes: Sequence[Change], language: str) -> Note:
    """The change note for one concept's changes. It is in English, whatever the main `language`.

    >>> stamp("1.1", "2025-01-31", [Change("x:1", "cash", "UF added", new="money")], "en").text
    'Version 1.1 (2025-01-31): UF added: “money”.'
    """
    said = [ADDED] if changes[0].kind == ADDED else dict.fromkeys(map(_in_words, changes))
    english = language if primary_language(language) == "en" else "en"
    return Note("changeNote", f"Version {version} ({date}): {'. '.join(said)}.", english)


def is_stamp(note: Note) -> bool:
    return note.kind == "changeNote" and bool(_STAMP.match(note.text))


def _in_words(change: Change) -> str:
    if change.kind.rpartition(" ")[0] in NOTE_NAMES.values() or not (change.old or change.new):
        return change.kind
    if change.kind == DEPRECATED:
        return f"{DEPRECATED}: use “{change.new}”"
    return f"{change.kind}: " + " to ".join(f"“{x}”" for x in (change.old, change.new) if x)


def _changes(concept: Concept, old: Thesaurus, new: Thesaurus) -> Iterator[Change]:
    key, before = concept.id, old.concepts.get(concept.id)

    def change(kind: str, went: str = "", came: str = "") -> Change:
        return Change(key, new.name(key), kind, went, came)

    if before == concept and all(step(old, key) == step(new, key) for step in _STEPS):
        return
    if concept.deprecated:
        heirs = "; ".join(sorted(map(new.name, concept.replaced_by)))
        if not (before and before.deprecated):
            yield change(DEPRECATED, "", heirs)
        elif set(before.replaced_by) != set(concept.replaced_by):
            former = "; ".join(sorted(map(old.name, before.replaced_by)))
            yield change("Replacement changed", former, heirs)
        return
    had, has = _parts(before, old) if before else defaultdict(dict), _parts(concept, new)
    if before is None:
        yield change(ADDED)
        has["Preferred label"] = {
            label: text for label, text in has["Preferred label"].items() if text != new.name(key)
        }
    elif before.deprecated:
        yield change(REINSTATED)
    else:
        for other in new.related(key):
            if other in new.concepts and other not in old.concepts:
                del has["RT"][other]
    for part in dict.fromkeys([*has, *had]):
        for kind, went, came in _differences(part, had[part], has[part]):
            yield change(kind, went, came)
    were, are = _broader_tags(old, key), _broader_tags(new, key)
    for other in sorted(were.keys() & are.keys()):
        if were[other] != are[other]:
            name = new.name(other)
            yield change("Kind of BT changed", f"{were[other]} {name}", f"{are[other]} {name}")


def _broader_tags(thesaurus: Thesaurus, concept: ConceptId) -> dict[ConceptId, str]:
    return {other: thesaurus.tag(concept, "BT", other) for other in thesaurus.broader(concept)}


_STEPS = (_broader_tags, Thesaurus.related)


def _differences(
    part: str, had: dict[object, str], has: dict[object, str]
) -> Iterator[tuple[str, str, str]]:
    went, came = (sorted(a[key] for key in a.keys() - b) for a, b in ((had, has), (has, had)))
    if part in _REPLACEABLE and len(went) == len(came) == 1:
        yield f"{part} changed", went[0], came[0]
    else:
        yield from ((f"{part} added", "", text) for text in came)
        yield from ((f"{part} removed", text, "") for text in went)


def _parts(concept: Concept, thesaurus: Thesaurus) -> Parts:
    def worded(text: str, language: str) -> str:
        return text if thesaurus.in_main_language(language) else f"{text} ({language})"

    def labels(these: Sequence[Label]) -> dict[object, str]:
        return {(text, tag.lower()): worded(text, tag) for text, tag in these}

    parts: Parts = defaultdict(dict)
    parts["Preferred label"] = labels(concept.preferred)
    parts["BT"] = {other: thesaurus.name(other) for other in thesaurus.broader(concept.id)}
    parts["UF"] = labels(concept.alternatives)
    parts["RT"] = {other: thesaurus.name(other) for other in thesaurus.related(concept.id)}
    parts["Hidden label"] = labels(concept.hidden)
    for note in sorted(concept.notes):
        if not is_stamp(note):
            source = f" (Source: {note.source})" if note.source else ""
            parts[NOTE_NAMES[note.kind]][note] = worded(note.text, note.language) + source
    parts["Notation"] = {notation: notation.text for notation in concept.notations}
    parts["Mapping"] = {mapping: " ".join(mapping) for mapping in concept.mappings}
    return parts


def _group_changes(old: Thesaurus, new: Thesaurus) -> Iterator[Change]:
    def members(thesaurus: Thesaurus, group: ConceptId) -> dict[object, str]:
        held = thesaurus.groups[group].members if group in thesaurus.groups else ()
        return {member: thesaurus.name(member) for member in held}

    def title(thesaurus: Thesaurus, group: ConceptId) -> str:
        return "; ".join(label.text for label in sorted(thesaurus.groups[group].labels)) or group

    for group in sorted(new.groups.keys() - new.concepts.keys()):
        term = title(new, group)
        is_array = new.groups[group].under or (group in old.groups and old.groups[group].under)
        what = "Node label" if is_array else "Group"
        if group not in old.groups:
            yield Change(group, term, f"{what} added")
        elif title(old, group) != term:
            yield Change(group, term, f"{what} renamed", title(old, group), term)
        for difference in _differences(f"{what} member", members(old, group), members(new, group)):
            yield Change(group, term, *difference)
