"""Giving a concept its name in another language, or refusing one that is suggested."""

from collections.abc import Iterable
from dataclasses import replace

from thesaurus_builder.review import edits, effects
from thesaurus_builder.review.decisions import REJECT, UNSURE, Assessment, Edit, Naming
from thesaurus_builder.review.items import parts_of
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.thesaurus.model import Thesaurus, label_key, primary_language
from thesaurus_builder.thesaurus.translations import preferred_in, proposed_translation
from thesaurus_builder.thesaurus.values import ConceptId, Label, Link, Synonym


def translate(state: ReviewState, concept: ConceptId, text: str, language: str) -> Edit:
    """It accepts the concept. One that has that name, and none in a shared language, is joined."""
    edits.using(state, concept)
    thesaurus, label = state.thesaurus, state.names.typed(text, language)
    summary = f"Translated “{state.names.title(concept)}” as “{label.text}”"
    twin = twin_named(state, concept, label)
    if twin and thesaurus.in_main_language(label.language):  # The main language's concept stays.
        concept, twin, label = twin, concept, state.names.label(concept)
    if twin and twin not in thesaurus.suggestions:
        made = edits.merging(state, twin, concept)
        question = f"The label of {state.names.title(concept)}"
        naming = Assessment(Naming(concept, label.language), question, label.text, made)
    else:
        (naming,) = edits.rename(state, concept, label.text, False, label.language).assessments
    # A twin's place was only ever suggested for want of a translation.
    places = (Link.broader(twin, above) for above in thesaurus.broader(twin)) if twin else ()
    unplacing = [effects.Reject(x) for x in sorted(places) if _is_spare(thesaurus, x, concept)]
    naming = replace(naming, effects=(*unplacing, *naming.effects))
    is_offered = any(
        label_key(label) == label_key(one) for one in thesaurus.concepts[concept].alternatives
    )
    outdone = () if is_offered else _without_proposal(state, concept, label.language)
    return Edit(summary, (*outdone, naming))


def twin_named(state: ReviewState, concept: ConceptId, label: Label) -> ConceptId | None:
    """The other concept of that name, if the two are named in different languages only."""
    thesaurus, holder = state.thesaurus, state.names.holder(label)
    if holder is None or holder == concept:
        return None
    theirs = thesaurus.concepts[holder].preferred
    if label_key(label) not in map(label_key, theirs):
        return None
    return None if any(preferred_in(thesaurus, concept, x.language) for x in theirs) else holder


def _is_spare(thesaurus: Thesaurus, link: Link, concept: ConceptId) -> bool:
    own = thesaurus.broader(concept)
    has_place = bool(own or thesaurus.narrower(concept))
    return link in thesaurus.suggestions and has_place and link.target not in own


def refuse(state: ReviewState, concept: ConceptId, texts: Iterable[str], language: str) -> Edit:
    """None of these is its name. The next build drafts them as concepts of their own."""
    edits.using(state, concept)
    labels = [state.names.typed(text, language) for text in texts]
    made = [edits.assessment_of(state, Synonym(concept, label), REJECT) for label in labels]
    if proposed_translation(state.thesaurus, concept, language) in labels:
        made += _without_proposal(state, concept, language)
    names = " or ".join(f"“{label.text}”" for label in labels)
    summary = f"Refused to translate “{state.names.title(concept)}” as {names}"
    return Edit(summary, tuple(dict.fromkeys(made)))


def doubt(state: ReviewState, concept: ConceptId, language: str) -> Edit:
    edits.using(state, concept)
    name, subject = (
        state.names.title(concept),
        Naming(concept, state.names.typed_language(language)),
    )
    assessment = Assessment(subject, f"The label of {name}", UNSURE)
    return Edit(f"Unsure how to translate “{name}”", (assessment,))


def _without_proposal(state: ReviewState, concept: ConceptId, language: str) -> list[Assessment]:
    """Reject the proposed translation, with the UF and the definition that came with it."""
    thesaurus = state.thesaurus
    if not proposed_translation(thesaurus, concept, language):
        return []
    return [
        edits.assessment_of(state, part, REJECT)
        for part in parts_of(thesaurus, concept)
        if not isinstance(part, Link) and part in thesaurus.suggestions
        if primary_language(part[1].language) == primary_language(language)
    ]
