"""The concrete changes that a decision makes. None needs the proposal that prompted it.

The log stores these field by field, so a field may be added at the end, with a default, but
never moved or given another meaning.
"""

from dataclasses import dataclass

from thesaurus_builder.thesaurus.values import (
    Annotation,
    BroaderKind,
    ConceptId,
    Label,
    Link,
    MappingKind,
    Synonym,
    Value,
)

Part = Link | Synonym | Annotation


@dataclass(frozen=True, slots=True)
class Keep:
    """Accept a drafted concept, even one that has left the corpus. A rejected one stays out."""

    concept: ConceptId
    label: Label


@dataclass(frozen=True, slots=True)
class Add:
    """Make a concept of the reviewer's own, on which later decisions may depend."""

    concept: ConceptId
    label: Label


@dataclass(frozen=True, slots=True)
class Restore:
    """Put a concept back in use. Earlier merges of it are left out; the senses of a split stay."""

    concept: ConceptId
    label: Label


@dataclass(frozen=True, slots=True)
class Prefer:
    """Set the preferred label in its language; the one before may stay as a UF."""

    concept: ConceptId
    label: Label
    keep_old: bool


@dataclass(frozen=True, slots=True)
class Withdraw:
    """Take a concept out of use. If it had been accepted, it stays as deprecated."""

    concept: ConceptId
    replaced_by: tuple[ConceptId, ...] = ()


@dataclass(frozen=True, slots=True)
class Merge:
    """Withdraw a concept, and move its labels, notes and links to another."""

    concept: ConceptId
    label: Label
    into: ConceptId


@dataclass(frozen=True, slots=True)
class Accept:
    """`kind` is the one that a BT was suggested with. An accepted BT keeps the kind it has."""

    part: Part
    kind: BroaderKind = ""


@dataclass(frozen=True, slots=True)
class Reject:
    part: Part


@dataclass(frozen=True, slots=True)
class Imply:
    """Accept a link, unless accepted links imply it or, if it is optional, forbid it."""

    link: Link
    optional: bool = False


@dataclass(frozen=True, slots=True)
class Separate:
    """Let no link be suggested between one of the first concepts and one of the second."""

    first: tuple[ConceptId, ...]
    second: tuple[ConceptId, ...]


@dataclass(frozen=True, slots=True)
class MakeTop:
    """Let no broader concept be suggested for this one."""

    concept: ConceptId


@dataclass(frozen=True, slots=True)
class NameGroup:
    """Make a group, or give it a label and more members. An array is `under` a concept."""

    group: str
    label: Label
    members: tuple[ConceptId, ...]
    under: ConceptId = ""


@dataclass(frozen=True, slots=True)
class Include:
    """Put a concept into a group, or take it out."""

    group: str
    concept: ConceptId
    present: bool


@dataclass(frozen=True, slots=True)
class RemoveGroup:
    group: str


@dataclass(frozen=True, slots=True)
class SetKind:
    link: Link
    kind: BroaderKind


@dataclass(frozen=True, slots=True)
class RemovePreferred:
    """Leave a concept with no preferred label in this one's language."""

    concept: ConceptId
    label: Label


@dataclass(frozen=True, slots=True)
class Hide:
    """Add or remove a hidden label."""

    concept: ConceptId
    label: Label
    present: bool


@dataclass(frozen=True, slots=True)
class Notate:
    """Add or remove a notation."""

    concept: ConceptId
    notation: Value
    present: bool


@dataclass(frozen=True, slots=True)
class Map:
    """State or retract a mapping."""

    concept: ConceptId
    iri: str
    confirmed: bool
    kind: MappingKind = "exactMatch"


Effect = (
    Keep
    | Add
    | Restore
    | Prefer
    | Withdraw
    | Merge
    | Accept
    | Reject
    | Imply
    | Separate
    | MakeTop
    | NameGroup
    | Include
    | RemoveGroup
    | SetKind
    | RemovePreferred
    | Hide
    | Notate
    | Map
)
