"""The rest of each record as questions and answers, to find what was edited in a copy."""

from thesaurus_builder.review import group_edits, record_edits
from thesaurus_builder.review.decisions import (
    Assessment,
    Edit,
    MatchQuestion,
    Naming,
    Property,
    RefusedError,
)
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.thesaurus.model import Thesaurus, label_key
from thesaurus_builder.thesaurus.values import Label, Link, Value

RecordQuestion = Property | MatchQuestion
RecordAnswer = Label | Value | str | bool


def record_facts(thesaurus: Thesaurus) -> dict[RecordQuestion, RecordAnswer]:
    facts: dict[RecordQuestion, RecordAnswer] = {}
    for concept in thesaurus.concepts_in_use():
        facts |= {Property(concept.id, "hiddenLabel", label_key(x)): x for x in concept.hidden}
        facts |= {Property(concept.id, "notation", x.text): x for x in concept.notations}
        facts |= {MatchQuestion(concept.id, iri): kind for kind, iri in concept.mappings}
    for link, kind in thesaurus.kinds.items():
        if link not in thesaurus.suggestions:
            facts[Property(link.source, "kind", link.target)] = kind
    for group in thesaurus.groups.values():
        for member in filter(thesaurus.in_use, group.members):
            if not group.under or group.under in thesaurus.broader(member):
                facts[Property(member, "group", group.id)] = True
    return facts


def as_in_copy(
    question: RecordQuestion | Naming, answer: RecordAnswer | None, state: ReviewState
) -> Assessment | None:
    """`state` has the decisions on the copy, and `answer` is None where the copy has nothing."""
    try:
        edit = _edit(question, answer, state)
    except RefusedError:  # it goes with its concept or link
        return None
    return edit and edit.assessments[-1]


def _edit(
    question: RecordQuestion | Naming, answer: RecordAnswer | None, state: ReviewState
) -> Edit | None:
    copy, concepts = state.derivation.base, state.thesaurus.concepts
    match question:
        case Naming(concept, language) if concept in concepts:
            label = next(x for x in concepts[concept].preferred if x.language == language)
            return record_edits.remove_label(state, concept, label)
        case MatchQuestion(concept, iri):
            if kind := record_edits.mapping_kind(str(answer)):
                return record_edits.judge_matches(state, [(concept, iri, kind)])
            return record_edits.remove_mapping(state, concept, iri)
        case Property(concept, "hiddenLabel", Label() as label):
            if isinstance(answer, Label):
                return record_edits.add_label(state, concept, "hiddenLabel", *answer)
            return Edit("", (record_edits.hiding(state, concept, label, False),))
        case Property(concept, "notation", text) if concept in concepts:
            held = (x for x in concepts[concept].notations if x.text == text)
            notation = answer if isinstance(answer, Value) else next(held)
            return Edit("", (record_edits.notating(state, concept, notation, bool(answer)),))
        case Property(concept, "kind", str(broader)) if broader in copy.broader(concept):
            link = Link.broader(concept, broader)
            return record_edits.set_kind(state, link, copy.kind_of(link))
        case Property(concept, "group", str(group)):
            if not answer:
                return group_edits.remove_from_group(state, group, [concept])
            name, under = copy.group_name(group), copy.groups[group].under
            return group_edits.add_to_group(state, name, [concept], under)
    return None
