"""An edition that is a copy of this project's own export or release, perhaps edited.

Such a copy is younger than the decisions that made it. Replaying them must not undo its edits, so
those are recorded as one more decision. Here every thesaurus has the project's own identifiers.
"""

from dataclasses import replace

from thesaurus_builder.review import edits, effects
from thesaurus_builder.review.decisions import (
    ACCEPT,
    REJECT,
    Assessment,
    Naming,
    accepted_in,
    effects_in,
)
from thesaurus_builder.review.items import ends, parts_of
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.thesaurus.changes import is_stamp
from thesaurus_builder.thesaurus.matching import LabelIndex
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.proposals import with_part
from thesaurus_builder.thesaurus.values import (
    PLACEHOLDER_BASE_IRI,
    Annotation,
    ConceptId,
    Evidence,
    Item,
    Label,
    Link,
    Suggestion,
    Synonym,
)
from thesaurus_builder.workflows.extend.record_facts import (
    RecordAnswer,
    RecordQuestion,
    as_in_copy,
    record_facts,
)

_Question = Item | Naming | RecordQuestion
_Facts = dict[_Question, RecordAnswer]
"""Each accepted item, each preferred label, and each value in the rest of a record."""

_FORMER_LABEL = Suggestion(0.9, (Evidence("The concept had this label before this edition."),))


def is_same_version(one: Thesaurus, other: Thesaurus) -> bool:
    stamps = [(each.metadata.version, each.metadata.modified) for each in (one, other)]
    return stamps[0] == stamps[1] and all(stamps[0])


def drop_derived(copy: Thesaurus, state: ReviewState) -> None:
    """Inherit neither the placeholder for a scheme, nor concepts that decisions have withdrawn."""
    if copy.metadata.scheme_iri == PLACEHOLDER_BASE_IRI:
        copy.metadata = replace(copy.metadata, scheme_iri="")
        copy.statements.pop(PLACEHOLDER_BASE_IRI, None)
    accepted = dict(accepted_in(state.log))
    for concept in copy.concepts.keys() & accepted.keys() - state.derivation.base.concepts.keys():
        if copy.concepts[concept].deprecated and not state.derivation.is_accepted(concept):
            copy.remove(concept)


def restore_suggestions(copy: Thesaurus, state: ReviewState) -> None:
    """Suggest each former label as a UF, so that the documents do not make a new concept of it.

    A link also stays a suggestion where the note that marked it has the former label.
    """
    old, index = state.thesaurus, LabelIndex(copy)
    relabelled = {c for c in copy.concepts.keys() & old.concepts if copy.name(c) != old.name(c)}
    if copy.suggestions:
        for item, suggestion in old.suggestions.items():
            if isinstance(item, Link) and copy.has_link(item) and relabelled & {*ends(item)}:
                copy.suggestions.setdefault(item, suggestion)
    former = [Synonym(concept, state.names.label(concept)) for concept in sorted(relabelled)]
    former += (Synonym(concept, label) for label, concept in state.names.register.items())
    former += (item for item in state.derivation.base.suggestions if isinstance(item, Synonym))
    lacking = [x for x in former if copy.in_use(x.concept) and not index.find(x.label.text)]
    for concept, label in lacking:
        synonym = Synonym(concept, Label(label.text, copy.metadata.language))
        if copy.in_main_language(label.language) and not copy.labelled(synonym.label):
            copy.put(with_part(copy.concepts[concept], synonym))
            copy.suggestions[synonym] = _FORMER_LABEL


def edits_in(
    copy: Thesaurus,
    original: Thesaurus | None,
    state: ReviewState,
    replayed: ReviewState,
    *,
    only_labels: bool,
) -> tuple[Assessment, ...]:
    """The copy's edits that earlier decisions would undo. A later decision stands against them.

    `original` is what was copied, if that is known. `replayed` has the decisions on the copy.
    """
    theirs, result = _facts(copy), _facts(replayed.thesaurus)
    ours = _facts(state.thesaurus)
    disputed = [key for key in theirs | result if theirs.get(key) != result.get(key)]
    if only_labels:
        disputed = [key for key in disputed if isinstance(key, Naming)]
    if original:
        before = _facts(original)
        edited = [key for key in disputed if theirs.get(key) != before.get(key) == ours.get(key)]
    else:
        seen, known = _last_decision_in(theirs, state), _labels_so_far(state)
        edited = [key for key in disputed if _is_edit(key, theirs, state, seen, known)]
    assessments = (_assessment(key, theirs, replayed) for key in sorted(edited, key=_order))
    return tuple(replace(each, settles=True) for each in assessments if each)


def lacking_in(copy: Thesaurus, replayed: ReviewState) -> list[str]:
    """What decisions add to the copy: either they are later, or it was deleted there."""
    theirs = _facts(copy)
    lacking = [
        key
        for key in _facts(replayed.thesaurus)
        if not isinstance(key, Naming | RecordQuestion)
        and key not in theirs
        and key not in copy.suggestions
    ]
    return sorted(map(replayed.names.title, lacking))


def _facts(thesaurus: Thesaurus) -> _Facts:
    facts: _Facts = {}
    for concept in thesaurus.concepts_in_use():
        for label in concept.preferred:
            facts[Naming(concept.id, label.language)] = label
        for item in (concept.id, *parts_of(thesaurus, concept.id)):
            stamp = isinstance(item, Annotation) and is_stamp(item.note)
            if item not in thesaurus.suggestions and not stamp:
                facts[item] = True
    facts.update(record_facts(thesaurus).items())
    return facts


def _last_decision_in(facts: _Facts, state: ReviewState) -> int:
    """The copy was made after this decision, since it has something that this first accepted."""
    numbers = [0]
    for subject, history in state.histories.items():
        first = history.positions[0]
        if isinstance(subject, Naming):
            label = facts.get(subject)
            named = (p for p in history.positions if label in _preferred_by(p.assessment))
            numbers += [position.decision.number for position in named][:1]
        elif subject in facts and first.assessment.answer == ACCEPT:
            numbers.append(first.decision.number)
    return max(numbers)


def _preferred_by(assessment: Assessment) -> list[Label]:
    return [effect.label for effect in assessment.effects if isinstance(effect, effects.Prefer)]


def _labels_so_far(state: ReviewState) -> set[tuple[ConceptId, str]]:
    known = {(concept, label.text) for label, concept in state.names.register.items()}
    for concept in state.derivation.base.concepts.values():
        known.update((concept.id, label.text) for label in concept.preferred)
    for effect in effects_in(state.log):
        if isinstance(effect, effects.Prefer):
            known.add((effect.concept, effect.label.text))
    return known


def _is_edit(
    key: _Question,
    theirs: _Facts,
    state: ReviewState,
    seen: int,
    known: set[tuple[ConceptId, str]],
) -> bool:
    label = theirs.get(key)
    if (
        isinstance(key, Naming)
        and isinstance(label, Label)
        and (key.named, label.text) not in known
    ):
        return True
    history = state.histories.get(key)
    return history is not None and history.positions[-1].decision.number <= seen


def _order(key: _Question) -> tuple[bool, bool, bool, str]:
    """Labels first, since a UF may be one that was preferred; concepts last, with their parts."""
    return (
        not isinstance(key, Naming),
        isinstance(key, str),
        isinstance(key, RecordQuestion),
        repr(key),
    )


def _assessment(key: _Question, theirs: _Facts, replayed: ReviewState) -> Assessment | None:
    if isinstance(key, RecordQuestion) or (isinstance(key, Naming) and key not in theirs):
        return as_in_copy(key, theirs.get(key), replayed)
    if not isinstance(key, Naming):
        gone = [end for end in ends(key) if not replayed.derivation.base.in_use(end)]
        if gone and not isinstance(key, str):  # it goes with its concept
            return None
        return edits.assessment_of(replayed, key, ACCEPT if key in theirs else REJECT)
    label = theirs.get(key)
    if not isinstance(label, Label) or not replayed.thesaurus.in_use(key.named):
        return None
    made: tuple[effects.Effect, ...] = replayed.names.keep(key.named)
    made += (effects.Prefer(key.named, label, keep_old=False),)
    return Assessment(key, f"The label of {replayed.names.title(key.named)}", label.text, made)
