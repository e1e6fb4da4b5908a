"""Carrying the decisions so far over to a newer edition of the thesaurus being extended."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from thesaurus_builder.review.decisions import Assessment, Decision, accepted_in
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.thesaurus.matching import LabelIndex, concept_at, terms_of
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.numbering import numbering_of
from thesaurus_builder.thesaurus.proposals import Proposals
from thesaurus_builder.thesaurus.renaming import renamed
from thesaurus_builder.thesaurus.values import PLACEHOLDER_BASE_IRI, ConceptId
from thesaurus_builder.wording import cut_short, quoted
from thesaurus_builder.workflows.extend import own_export
from thesaurus_builder.workflows.extend.iri_clashes import (
    clash_notice,
    clashing_iris,
    with_substitutes,
)

Counterparts = dict[ConceptId, ConceptId]
"""For concepts and groups of the new edition, the identifiers of ours that are the same."""

EditionOrigin = Literal["copy", "perhaps a copy", "other"]
"""Of our own export. The editors of a thesaurus that we extend may just have taken up our terms."""


class CarriedOver(NamedTuple):
    """`thesaurus` is the edition under the identifiers that decisions know its concepts by.

    `edits` are to be recorded as a decision; `notices` say where it and decisions are at odds.
    """

    thesaurus: Thesaurus
    notices: tuple[str, ...]
    edits: tuple[Assessment, ...]


def carry_over(
    edition: Thesaurus, base: Thesaurus, state: ReviewState, released: Thesaurus | None
) -> CarriedOver:
    """`base` is the edition as the settings describe it, and `state` is on the one before."""
    old = state.thesaurus
    is_release = released is not None and own_export.is_same_version(edition, released)
    known_as, origin = _by_iri(base, state, is_release)
    notices = []
    known = {*known_as, *_identifiers(state), *old.groups}
    if released and (substitutes := clashing_iris(base, released, known)):
        notices += [clash_notice(base, released, *pair) for pair in substitutes.items()]
        edition, base = (with_substitutes(each, substitutes) for each in (edition, base))
    known_as |= _by_label(base, state, known_as)
    thesaurus = renamed(edition, lambda concept: known_as.get(concept, concept))
    for theirs, ours in known_as.items():
        if theirs != PLACEHOLDER_BASE_IRI + ours:  # or it would outlast a real base IRI
            thesaurus.alias(ours, theirs)
    if origin != "other":
        own_export.drop_derived(thesaurus, state)

    replayed = ReviewState(thesaurus, Proposals({}, {}), state.log, state.names.register)
    edits: tuple[Assessment, ...] = ()
    lacking: list[str] = []
    if origin != "other":
        original = None
        if own_export.is_same_version(edition, state.derivation.base):
            original = state.derivation.base
        elif released and is_release:
            identifiers = {old.iri(key): key for key in (*_identifiers(state), *old.groups)}
            original = renamed(released, lambda iri: identifiers.get(iri, iri))
        edits = own_export.edits_in(
            thesaurus, original, state, replayed, only_labels=origin != "copy"
        )
        replayed.catch_up([Decision(len(state.log) + 1, "", "", "", edits)])
        if origin == "copy" and not original:
            lacking = own_export.lacking_in(thesaurus, replayed)
        own_export.restore_suggestions(thesaurus, state)

    notices += [
        f"This edition has “{old.name(ours)}” too, so its IRI is now {base.iri(theirs)}"
        for theirs, ours in known_as.items()
        if ours in old.concepts
        and ours not in state.derivation.base.concepts
        and base.iri(theirs) not in (old.iri(ours), PLACEHOLDER_BASE_IRI + ours)
    ]
    notices += (
        f"This edition deprecates “{old.name(concept)}”, which a decision accepted. It is now out "
        "of use."
        for concept in dict(accepted_in(state.log))
        if concept in thesaurus.concepts and old.in_use(concept) and not thesaurus.in_use(concept)
    )
    if lacking:
        notices.append(
            f"This copy lacks {cut_short(quoted(lacking), 20)}, which may have been accepted after "
            "it was made. They are kept: withdraw any that you deleted from the copy."
        )
    notices += _overruled(thesaurus, state.derivation.base, replayed.thesaurus)
    return CarriedOver(thesaurus, tuple(sorted(notices)), edits)


def _identifiers(state: ReviewState) -> set[ConceptId]:
    """Also those of concepts that have been rejected, or have left the documents."""
    return {*state.thesaurus.concepts, *state.names.register.values()}


def _by_iri(
    new: Thesaurus, state: ReviewState, is_release: bool
) -> tuple[Counterparts, EditionOrigin]:
    """What has an IRI of ours, and whether that shows the edition to be our own export.

    The editors may have given the next number to something else, as we did. Any other IRI of ours
    they can only have had from us.
    """
    old, inherited = state.thesaurus, state.derivation.base
    by_number = numbering_of(inherited).kind == "number"
    ever_accepted = dict(accepted_in(state.log))
    found: Counterparts = {}
    numbered: Counterparts = {}
    for ours in sorted(_identifiers(state) - new.concepts.keys()):
        same = concept_at(new, old.iri(ours)) or concept_at(new, PLACEHOLDER_BASE_IRI + ours)
        # Decisions may know it already by that IRI.
        if not same or (same in old.concepts and ours not in ever_accepted):
            continue
        if by_number and ours in old.aliases and ours not in inherited.concepts:
            numbered[same] = ours
        else:
            found[same] = ours

    index = LabelIndex(new)
    alike = {x: ours for x, ours in numbered.items() if _shares_label(x, ours, state, index)}
    accepted = set(filter(state.derivation.is_accepted, ever_accepted))
    present = {ours for iri, ours in found.items() if iri.endswith(ours)}.union(alike.values())
    has_most = bool(present & accepted) and 2 * len(present & accepted) >= len(accepted)
    has_drafts = any(ours in old.suggestions for ours in found.values())
    if is_release or has_drafts:
        found |= numbered
    else:
        found |= alike
        if has_most:
            found |= {x: ours for x, ours in numbered.items() if _same_links(new, x, old, ours)}
    groups = {old.iri(group): group for group in old.groups.keys() - new.groups.keys()}
    groups |= {PLACEHOLDER_BASE_IRI + group: group for group in groups.values()}
    found |= {iri: group for iri, group in groups.items() if iri in new.groups}
    if is_release or has_drafts:
        return found, "copy"
    if not has_most:
        return found, "other"
    all_ours = all(
        ":" not in concept and old.iri(concept).endswith(concept) for concept in inherited.concepts
    )
    return found, "copy" if all_ours else "perhaps a copy"


def _shares_label(
    theirs: ConceptId, ours: ConceptId, state: ReviewState, index: LabelIndex
) -> bool:
    labels = [state.names.title(ours)]
    if concept := state.thesaurus.concepts.get(ours):
        labels += (text for text, _ in terms_of(concept, index.language))
    return any(found.concept == theirs for label in labels for found in index.find(label))


def _same_links(new: Thesaurus, theirs: ConceptId, old: Thesaurus, ours: ConceptId) -> bool:
    def neighbours(thesaurus: Thesaurus, concept: ConceptId) -> set[str]:
        links = (x for x in thesaurus.links_of(concept) if x not in thesaurus.suggestions)
        return {thesaurus.iri(end) for link in links for end in (link.source, link.target)}

    return neighbours(new, theirs) == neighbours(old, ours) != set()


def _by_label(new: Thesaurus, state: ReviewState, taken: Counterparts) -> Counterparts:
    """The closest spellings choose first, so that "Securities" does not take "Security"."""
    old, inherited = state.thesaurus, state.derivation.base.concepts
    index, found = LabelIndex(new), Counterparts()
    strays = old.concepts.keys() - new.concepts.keys() - old.suggestions.keys()
    candidates = [
        (match.weight, ours, match.concept)
        for ours in strays.difference(taken.values())
        if old.in_use(ours)
        for match in index.find(old.name(ours))
        if match.how != "qualifier" and (match.preferred or ours in inherited)
    ]
    matched = set()
    for _, ours, theirs in sorted(candidates):
        free = theirs not in taken and theirs not in found and theirs not in inherited
        if free and new.in_use(theirs) and ours not in matched:
            found[theirs] = ours
            matched.add(ours)
    return found


def _overruled(new: Thesaurus, before: Thesaurus, result: Thesaurus) -> Iterator[str]:
    """Where the edition has renamed or added a concept, and a decision undoes that."""

    def standing(thesaurus: Thesaurus, concept: ConceptId) -> str:
        return f"“{thesaurus.name(concept)}”" if thesaurus.in_use(concept) else "out of use"

    for concept in new.concepts:
        theirs, ours = standing(new, concept), standing(result, concept)
        if theirs != ours and (
            concept not in before.concepts or theirs != standing(before, concept)
        ):
            yield f"In this edition {new.iri(concept)} is {theirs}, but by a decision it is {ours}."
