"""The whole record of a concept, and the decisions that change it."""

from thesaurus_builder.formats.display import filed, filing_key
from thesaurus_builder.review.record_edits import LabelRole
from thesaurus_builder.review.state import Outcome
from thesaurus_builder.thesaurus.matching import concept_at
from thesaurus_builder.thesaurus.values import (
    Annotation,
    BroaderKind,
    ConceptId,
    Group,
    Link,
    Synonym,
)
from thesaurus_builder.web.api import Json, route
from thesaurus_builder.web.parameters import EditParams
from thesaurus_builder.web.views import Action, item_key
from thesaurus_builder.web.workspace import ReviewContext
from thesaurus_builder.workflows.review import Review


class RecordParams(EditParams):
    concept: ConceptId


def record(context: ReviewContext, params: RecordParams) -> Json | None:
    """Suggested UF and notes are left to the card."""
    thesaurus, concept = context.state.thesaurus, params.concept
    if not thesaurus.in_use(concept):
        return None
    entry, suggested = thesaurus.concepts[concept], thesaurus.suggestions
    main, groups = context.state.names.label(concept), context.state.derivation.grouping.current()
    by_place: dict[ConceptId, list[Group]] = {}
    for group in sorted(groups, key=lambda group: filing_key(thesaurus.group_name(group.id))):
        by_place.setdefault(group.under, []).append(group)

    def groups_under(above: ConceptId) -> list[Json]:
        return [
            {
                "id": group.id,
                "label": thesaurus.group_name(group.id),
                "size": len(group.members),
                "has_it": concept in group.members,
            }
            for group in by_place.get(above, ())
        ]

    return {
        "label": main.text,
        "broader": [
            {
                "id": above,
                "label": thesaurus.name(above),
                "kind": thesaurus.kind_of(Link.broader(concept, above)),
                "arrays": groups_under(above),
            }
            for above in filed(thesaurus, thesaurus.broader(concept))
        ],
        "narrower": [
            {"id": below, "label": thesaurus.name(below)}
            for below in filed(thesaurus, thesaurus.narrower(concept))
        ],
        "arrays": groups_under(concept),
        "collections": groups_under(""),
        "labels": [
            label._asdict() | {"role": role}
            for role, labels in entry.labels_by_kind().items()
            for label in sorted(labels, key=lambda x: (x.language, filing_key(x.text)))
            if label != main and Synonym(concept, label) not in suggested
        ],
        "notes": [
            note._asdict() | {"key": item_key(Annotation(concept, note))}
            for note in sorted(entry.notes)
            if Annotation(concept, note) not in suggested
        ],
        "notations": [notation.text for notation in entry.notations],
        "mappings": [
            {"kind": kind, "iri": iri, "label": _their_label(context, iri)}
            for kind, iri in sorted(entry.mappings)
        ],
    }


def _their_label(context: ReviewContext, iri: str) -> str | None:
    theirs = context.reference and context.reference.whole
    found = theirs and concept_at(theirs, iri)
    return theirs.name(found) if theirs and found else None


class KindParams(RecordParams):
    broader: ConceptId
    kind: BroaderKind = ""


def _set_kind(review: Review, context: ReviewContext, params: KindParams) -> Outcome:
    return review.set_kind(params.concept, params.broader, params.kind, comment=params.comment)


class LabelParams(RecordParams):
    """`old` and `old_language` are those of the label to change, if any."""

    text: str = ""
    language: str = ""
    role: LabelRole = "altLabel"
    old: str = ""
    old_language: str = ""


def _write_label(review: Review, context: ReviewContext, params: LabelParams) -> Outcome:
    concept, text, language = params.concept, params.text, params.language
    if params.old:
        return review.change_label(
            concept,
            params.old,
            text,
            role=params.role,
            language=params.old_language,
            new_language=language,
            comment=params.comment,
        )
    if params.role == "prefLabel":
        return review.rename(concept, text, language=language, comment=params.comment)
    add = review.add_synonym if params.role == "altLabel" else review.add_hidden_label
    return add(concept, text, language=language, comment=params.comment)


def _remove_label(review: Review, context: ReviewContext, params: LabelParams) -> Outcome:
    return review.remove_label(
        params.concept, params.text, language=params.language, comment=params.comment
    )


class NotationParams(RecordParams):
    notations: tuple[str, ...] = ()


def _set_notation(review: Review, context: ReviewContext, params: NotationParams) -> Outcome:
    return review.set_notation(params.concept, *params.notations, comment=params.comment)


class GroupParams(EditParams):
    """`group` is a label to add to, or else an identifier."""

    group: str = ""
    concepts: tuple[ConceptId, ...] = ()
    under: ConceptId | None = None
    text: str = ""
    language: str = ""


def _group(review: Review, context: ReviewContext, params: GroupParams) -> Outcome:
    return review.group(params.group, *params.concepts, under=params.under, comment=params.comment)


def _ungroup(review: Review, context: ReviewContext, params: GroupParams) -> Outcome:
    return review.ungroup(params.group, *params.concepts, comment=params.comment)


def _name_group(review: Review, context: ReviewContext, params: GroupParams) -> Outcome:
    return review.rename_group(
        params.group, params.text, language=params.language, comment=params.comment
    )


ACTIONS: dict[str, Action] = {
    "set-kind": _set_kind,
    "write-label": _write_label,
    "remove-label": _remove_label,
    "set-notation": _set_notation,
    "group": _group,
    "ungroup": _ungroup,
    "rename-group": _name_group,
}
ROUTES = [route("/api/record", record)]
