"""From store version 2, whose values had their fields by position, to version 3.

It goes from JSON to JSON, so that no later change to our classes can change what it does.
"""

import json
import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from thesaurus_builder.corpus.citations import citation

OldRecord = dict[str, Any]

_FIELDS = {
    "accept": "part",
    "add": "concept label",
    "annotation": "concept note",
    "assessment": "subject title answer effects comment judgement settles",
    "concept": "id preferred alternatives hidden notes deprecated replaced_by notations mappings "
    "created modified schemes statements",
    "evidence": "reason sentence document",
    "group": "id labels members",
    "groups": "key first second pair",
    "imply": "link optional",
    "judgement": "type concept score explanation links",
    "keep": "concept label",
    "label": "text language",
    "link": "source relation target",
    "make-top": "concept",
    "map": "concept iri confirmed",
    "mapping": "kind iri",
    "match": "concept iri",
    "member": "concept term",
    "merge": "concept label into",
    "name-group": "group label members",
    "naming": "named language",
    "note": "kind text language source",
    "numbering": "kind prefix width last check_digit",
    "pairing": "term relation other",
    "prefer": "concept label keep_old",
    "reject": "part",
    "separate": "first second",
    "set-aside": "what reason",
    "statement": "predicate object",
    "suggestion": "confidence evidence",
    "synonym": "concept label",
    "term": "label variants score frequency documents",
    "value": "text language datatype",
    "variant": "label reason confidence",
    "withdraw": "concept replaced_by",
}


def upgrade(connection: sqlite3.Connection) -> None:
    def rewrite(table: str, column: str, convert: Callable[[Any], Any], where: str = "1") -> None:
        keys = connection.execute(f"SELECT rowid FROM {table} WHERE {where}").fetchall()
        for key in keys:
            query = f"SELECT {column} FROM {table} WHERE rowid = ?"
            (old,) = connection.execute(query, key).fetchone()
            compressed = isinstance(old, bytes)
            value = convert(json.loads(zlib.decompress(old) if compressed else old))
            text = json.dumps(value, separators=(",", ":"))
            new = zlib.compress(text.encode(), 1) if compressed else text
            connection.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (new, *key))

    connection.execute("ALTER TABLE decisions RENAME COLUMN rulings TO assessments")
    connection.execute("CREATE TABLE sheet_parts (series TEXT PRIMARY KEY, parts TEXT NOT NULL)")
    sources = _Sources()
    rewrite("draft", "value", lambda old: sources.ours(_proposals(old)), "name = 'proposals'")
    rewrite("decisions", "assessments", lambda old: sources.ours(_logged(old)))
    rewrite("sheet_rows", "subject", lambda old: sources.ours(_logged(old)))
    rewrite("releases", "thesaurus", lambda old: sources.mixed(_thesaurus(old)))
    rewrite("edition", "thesaurus", lambda old: sources.mixed(_thesaurus(old)))
    rewrite("edition", "numbering", lambda row: _named("numbering", row))
    rewrite("draft", "value", _vocabulary, "name = 'vocabulary'")
    rewrite("draft", "value", _terms, "name = 'runners_up'")
    rewrite("draft", "value", lambda rows: _each("set-aside", rows), "name = 'set_aside'")


class _Sources:
    """A quoted definition's source had the document's folders, and was published with them."""

    def __init__(self) -> None:
        self._citations: dict[str, str] = {}

    def ours(self, value: Any) -> Any:
        for note in _notes(value):
            note["source"] = self._citations.setdefault(note["source"], citation(note["source"]))
        return value

    def mixed(self, value: Any) -> Any:
        """Here some notes are inherited, and their sources are not ours to change."""
        for note in _notes(value):
            note["source"] = self._citations.get(note["source"], note["source"])
        return value


def _notes(value: Any) -> Iterator[OldRecord]:
    if isinstance(value, dict) and value.get("@") == "note":
        yield value
    elif isinstance(value, dict | list | tuple):
        for member in value.values() if isinstance(value, dict) else value:
            yield from _notes(member)


def _named(tag: str, row: Iterable[Any]) -> OldRecord:
    return {"@": tag, **dict(zip(_FIELDS[tag].split(), row, strict=False))}


def _each(tag: str, rows: Iterable[Any]) -> list[OldRecord]:
    return [_named(tag, row) for row in rows]


def _dictionary(items: Iterable[tuple[Any, Any]]) -> OldRecord:
    return {"@": "dictionary", "items": list(items)}


def _logged(value: Any) -> Any:
    """The log wrote a value as {tag: [its fields]}."""
    if isinstance(value, list):
        return [_logged(member) for member in value]
    if isinstance(value, dict):
        ((tag, row),) = value.items()
        return _named("assessment" if tag == "ruling" else tag, _logged(row))
    return value


def _terms(rows: list[Any]) -> list[OldRecord]:
    return [
        _named("term", (label, _each("variant", variants), *figures))
        for label, variants, *figures in rows
    ]


def _vocabulary(old: OldRecord) -> OldRecord:
    return old | {
        "@": "vocabulary",
        "terms": _terms(old["terms"]),
        "abbreviations": _dictionary(old["abbreviations"].items()),
        "inflections": _dictionary(old["inflections"].items()),
    }


def _item(row: list[Any]) -> Any:
    kind, concept, *rest = row
    if kind == "link":
        return _named("link", (concept, *rest))
    if kind == "synonym":
        return _named("synonym", (concept, _named("label", rest)))
    if kind == "note":
        return _named("annotation", (concept, _named("note", rest)))
    return concept


def _groups(rows: list[Any]) -> list[OldRecord]:
    return [
        _named("group", (key, _each("label", labels), members)) for key, labels, members in rows
    ]


def _proposals(old: OldRecord) -> OldRecord:
    return {
        "@": "proposals",
        "labels": _dictionary((key, _named("label", row)) for key, row in old["labels"].items()),
        "suggestions": _dictionary(
            (_item(item), _named("suggestion", (confidence, _each("evidence", evidence))))
            for item, confidence, evidence in old["suggestions"]
        ),
        "groups": _groups(old["groups"]),
    }


def _statements(rows: list[Any]) -> list[OldRecord]:
    return [
        _named("statement", (predicate, said if isinstance(said, str) else _named("value", said)))
        for predicate, said in rows
    ]


def _concept(row: list[Any]) -> OldRecord:
    concept = _named("concept", row)
    for name in ("preferred", "alternatives", "hidden"):
        concept[name] = _each("label", concept[name])
    for name, tag in (("notes", "note"), ("notations", "value"), ("mappings", "mapping")):
        concept[name] = _each(tag, concept[name])
    concept["statements"] = _statements(concept["statements"])
    return concept


def _thesaurus(old: OldRecord) -> OldRecord:
    return {
        "@": "thesaurus",
        "metadata": {"@": "metadata", **old["metadata"]},
        "concepts": [_concept(row) for row in old["concepts"]],
        "links": _each("link", old["links"]),
        "groups": _groups(old["groups"]),
        "suggestions": _dictionary(
            (_item(item), _named("suggestion", (confidence,)))
            for item, confidence in old["suggestions"]
        ),
        "statements": _dictionary(
            (iri, _statements(rows)) for iri, rows in old["statements"].items()
        ),
        "one_sided": _each("link", old["one_sided"]),
        "declares_tops": old["declares_tops"],
        "aliases": _dictionary(old["aliases"].items()),
    }
