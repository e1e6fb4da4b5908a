"""The log of decisions as the store holds it. This layout is part of the store's version."""

import json
import sqlite3
from dataclasses import fields, is_dataclass
from typing import Any

from thesaurus_builder.review import decisions, effects
from thesaurus_builder.review.decisions import Decision
from thesaurus_builder.thesaurus import values

# A value is stored as {tag: [its fields]}. The tags stay, whatever the classes are called.
_TYPES: dict[str, type] = {
    "label": values.Label,
    "note": values.Note,
    "link": values.Link,
    "synonym": values.Synonym,
    "annotation": values.Annotation,
    "ruling": decisions.Assessment,
    "judgement": decisions.Judgement,
    "pairing": decisions.Pairing,
    "groups": decisions.Groups,
    "member": decisions.Member,
    "naming": decisions.Naming,
    "match": decisions.MatchQuestion,
    "keep": effects.Keep,
    "add": effects.Add,
    "prefer": effects.Prefer,
    "withdraw": effects.Withdraw,
    "merge": effects.Merge,
    "accept": effects.Accept,
    "reject": effects.Reject,
    "imply": effects.Imply,
    "separate": effects.Separate,
    "make-top": effects.MakeTop,
    "name-group": effects.NameGroup,
    "map": effects.Map,
}
_TAGS = {kind: tag for tag, kind in _TYPES.items()}


def dumps(value: object) -> str:
    return json.dumps(_plain(value), separators=(",", ":"))


def loads(text: str) -> Any:
    return json.loads(text, object_hook=_typed)


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        return {_TAGS[type(value)]: [_plain(getattr(value, f.name)) for f in fields(value)]}
    if not isinstance(value, tuple):
        return value
    parts = list(map(_plain, value))
    return parts if type(value) is tuple else {_TAGS[type(value)]: parts}


def _typed(record: dict[str, list[Any]]) -> Any:
    ((tag, parts),) = record.items()
    return _TYPES[tag](*(tuple(part) if isinstance(part, list) else part for part in parts))


def read_log(database: sqlite3.Connection, after: int = 0) -> list[Decision]:
    rows = database.execute(
        """SELECT number, time, reviewer, summary, rulings, undoes, sheet FROM decisions
        WHERE number > ? ORDER BY number""",
        (after,),
    )
    return [
        Decision(number, time, reviewer, summary, tuple(loads(assessments)), undoes, sheet)
        for number, time, reviewer, summary, assessments, undoes, sheet in rows
    ]


def append(database: sqlite3.Connection, d: Decision) -> None:
    database.execute(
        "INSERT INTO decisions VALUES (?, ?, ?, ?, ?, ?, ?)",
        (d.number, d.time, d.reviewer, d.summary, d.undoes, d.sheet, dumps(d.assessments)),
    )
