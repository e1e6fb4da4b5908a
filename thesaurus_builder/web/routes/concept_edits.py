"""The decisions made in the dialogs of a concept's entry."""

from pydantic import BaseModel

from thesaurus_builder.review.decisions import RefusedError
from thesaurus_builder.review.state import Outcome
from thesaurus_builder.thesaurus.values import ConceptId, NoteKind
from thesaurus_builder.web.parameters import EditParams
from thesaurus_builder.web.views import Action, concept_named, part_at
from thesaurus_builder.web.workspace import ReviewContext
from thesaurus_builder.workflows.review import Review


class LinkChangeParams(EditParams):
    key: str
    relation: str


def _change_link(review: Review, context: ReviewContext, params: LinkChangeParams) -> Outcome:
    return review.change_link(part_at(context, params.key), params.relation, comment=params.comment)


class NewConceptParams(EditParams):
    text: str = ""
    other: str = ""


def _add_concept(review: Review, context: ReviewContext, params: NewConceptParams) -> Outcome:
    under = concept_named(context, params.other) if params.other.strip() else None
    return review.add(params.text, under=under, comment=params.comment)


class ConceptEditParams(EditParams):
    concept: ConceptId


def _restore(review: Review, context: ReviewContext, params: ConceptEditParams) -> Outcome:
    return review.restore(params.concept, comment=params.comment)


class NewLinkParams(ConceptEditParams):
    relation: str
    other: str = ""


def _add_link(review: Review, context: ReviewContext, params: NewLinkParams) -> Outcome:
    other = concept_named(context, params.other)
    return review.link(params.concept, params.relation, other, comment=params.comment)


class MergeParams(ConceptEditParams):
    other: str = ""


def _merge(review: Review, context: ReviewContext, params: MergeParams) -> Outcome:
    return review.merge(params.concept, params.other, comment=params.comment)


class LabelEditParams(ConceptEditParams):
    text: str = ""
    language: str = ""
    keep_old: bool = False


def _add_synonym(review: Review, context: ReviewContext, params: LabelEditParams) -> Outcome:
    return review.add_synonym(
        params.concept, params.text, language=params.language, comment=params.comment
    )


def _rename(review: Review, context: ReviewContext, params: LabelEditParams) -> Outcome:
    return review.rename(
        params.concept,
        params.text,
        keep_old=params.keep_old,
        language=params.language,
        comment=params.comment,
    )


def _qualify(review: Review, context: ReviewContext, params: LabelEditParams) -> Outcome:
    return review.qualify(params.concept, params.text, comment=params.comment)


class NoteParams(ConceptEditParams):
    """`key` is that of the note to replace, if any."""

    kind: NoteKind
    language: str = ""
    text: str = ""
    key: str = ""


def _write_note(review: Review, context: ReviewContext, params: NoteParams) -> Outcome:
    old = part_at(context, params.key) if params.key else None
    return review.write_note(
        params.concept,
        params.text,
        params.kind,
        replacing=old,
        language=params.language,
        comment=params.comment,
    )


class SenseParams(BaseModel):
    qualifier: str = ""
    parts: tuple[str, ...] = ()


class SplitParams(ConceptEditParams):
    senses: tuple[SenseParams, ...]


def _split(review: Review, context: ReviewContext, params: SplitParams) -> Outcome:
    senses = {one.qualifier: [part_at(context, key) for key in one.parts] for one in params.senses}
    if len(senses) < len(params.senses):
        raise RefusedError("Give each sense a qualifier of its own.")
    return review.split(params.concept, senses, comment=params.comment)


ACTIONS: dict[str, Action] = {
    "restore": _restore,
    "add-link": _add_link,
    "change-link": _change_link,
    "add-concept": _add_concept,
    "add-synonym": _add_synonym,
    "rename": _rename,
    "qualify": _qualify,
    "write-note": _write_note,
    "merge": _merge,
    "split": _split,
}
