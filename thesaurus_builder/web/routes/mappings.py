"""Mappings to the reference: those to confirm, and the decisions on them."""

from typing import Literal

from thesaurus_builder.formats.display import filing_key
from thesaurus_builder.review.decisions import REJECT, MatchQuestion, RefusedError
from thesaurus_builder.review.record_edits import MatchAnswer, mapping_kind
from thesaurus_builder.review.state import Outcome
from thesaurus_builder.thesaurus.matching import ConceptMatcher, concept_at
from thesaurus_builder.thesaurus.values import ConceptId, MappingKind
from thesaurus_builder.web.api import Json, route
from thesaurus_builder.web.parameters import EditParams, Params
from thesaurus_builder.web.views import Action, concept_named
from thesaurus_builder.web.workspace import ReviewContext
from thesaurus_builder.workflows.browsing import search_labels
from thesaurus_builder.workflows.review import Review

_OFFERS = 12


def _answers(context: ReviewContext) -> dict[tuple[ConceptId, str], str]:
    """The kind of each mapping, and "none" for each match that was rejected."""
    state = context.state
    answers = {
        (state.derivation.survivor(subject.concept), subject.iri): "none"
        for subject, history in state.histories.items()
        if isinstance(subject, MatchQuestion) and history.standing
        if history.standing.assessment.answer == REJECT
    }
    for concept in state.thesaurus.concepts_in_use():
        answers |= {(concept.id, iri): kind for kind, iri in concept.mappings}
    return answers


def answers(context: ReviewContext, params: Params) -> list[tuple[str, str, str]]:
    return [(*pair, answer) for pair, answer in _answers(context).items()]


def matches(context: ReviewContext, params: Params) -> Json | None:
    """Those that the labels suggest, doubtful ones first; and then any others that are answered."""
    if (reference := context.reference) is None:
        return None
    ours, theirs, answered = context.state.thesaurus, reference.thesaurus, _answers(context)
    found = ConceptMatcher(ours, reference.index, context.state.rejected_matches()).matches()
    doubts = {(x.ours, x.theirs): x.doubt for x in found.values() if x.how != "IRI"}
    for concept, iri in answered:
        if ours.in_use(concept) and (other := concept_at(theirs, iri)):
            doubts.setdefault((concept, other), "")

    def order(pair: tuple[ConceptId, ConceptId]) -> tuple[bool, bool, tuple[str, str]]:
        is_answered = (pair[0], theirs.iri(pair[1])) in answered
        return is_answered, not doubts[pair], filing_key(ours.name(pair[0]))

    rows = [
        {
            "concept": concept,
            "label": ours.name(concept),
            "broader": sorted(map(ours.name, ours.broader(concept))),
            "theirs": reference.view(other)._replace(narrower=(), related=())._asdict(),
            "doubt": doubts[concept, other],
        }
        for concept, other in sorted(doubts, key=order)
    ]
    return {"title": reference.whole.metadata.title, "rows": rows}


class MappingSearchParams(Params):
    text: str = ""


def their_terms(context: ReviewContext, params: MappingSearchParams) -> list[Json]:
    if context.reference is None:
        return []
    theirs = context.reference.thesaurus
    found = search_labels(theirs, params.text, _OFFERS)
    return [{"label": label, "iri": theirs.iri(key)} for label, key in found if theirs.in_use(key)]


class MatchParams(EditParams):
    concept: ConceptId
    iri: str
    confirmed: bool


def _match(review: Review, context: ReviewContext, params: MatchParams) -> Outcome:
    return review.match(params.concept, params.iri, params.confirmed, comment=params.comment)


class MappingAnswerParams(EditParams):
    pairs: tuple[tuple[ConceptId, str], ...]
    answer: MappingKind | Literal["none", "unsure"]


def _answer(review: Review, context: ReviewContext, params: MappingAnswerParams) -> Outcome:
    answer: MatchAnswer = False if params.answer == "none" else mapping_kind(params.answer)
    return review.match_all(((*pair, answer) for pair in params.pairs), comment=params.comment)


class MappingParams(EditParams):
    """Ours is given as `concept` or as a `term`; the `target` as an IRI or the reference's term."""

    concept: ConceptId = ""
    term: str = ""
    target: str = ""
    kind: MappingKind = "exactMatch"


def _add(review: Review, context: ReviewContext, params: MappingParams) -> Outcome:
    concept = params.concept or concept_named(context, params.term)
    iri = _their_iri(context, params.target.strip())
    return review.match(concept, iri, kind=params.kind, comment=params.comment)


def _their_iri(context: ReviewContext, target: str) -> str:
    if (reference := context.reference) is None:
        return target
    theirs = reference.thesaurus
    found = [each for each in reference.index.find(target) if theirs.in_use(each.concept)]
    if len(found) > 1 and found[0].weight == found[1].weight:
        raise RefusedError(f"“{target}” fits several of their concepts. Give the IRI of one.")
    if not found and ":" not in target:
        raise RefusedError(f"The reference has no term “{target}”. Choose one, or give an IRI.")
    return theirs.iri(found[0].concept) if found else target


def _remove(review: Review, context: ReviewContext, params: MappingParams) -> Outcome:
    return review.remove_mapping(params.concept, params.target, comment=params.comment)


ACTIONS: dict[str, Action] = {
    "match": _match,
    "answer-matches": _answer,
    "add-mapping": _add,
    "remove-mapping": _remove,
}
ROUTES = [
    route("/api/mappings", matches),
    route("/api/mappings/answers", answers),
    route("/api/mappings/terms", their_terms),
]
