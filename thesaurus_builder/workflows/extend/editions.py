"""Reading the file to extend, and carrying the decisions so far over to a newer edition of it."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from thesaurus_builder.errors import FileError
from thesaurus_builder.files import read_bytes
from thesaurus_builder.formats import read_thesaurus
from thesaurus_builder.progress import Progress
from thesaurus_builder.project.editions import base_of
from thesaurus_builder.project.project import Project
from thesaurus_builder.project.settings import Settings
from thesaurus_builder.review.decisions import accepted_in
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.store.snapshot import Edition, Snapshot
from thesaurus_builder.thesaurus.identifiers import usual_namespace
from thesaurus_builder.thesaurus.matching import LabelIndex, concept_at, terms_of
from thesaurus_builder.thesaurus.memory import collector_paused
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.proposals import Proposals
from thesaurus_builder.thesaurus.renaming import renamed
from thesaurus_builder.thesaurus.values import ConceptId


@collector_paused()
def current_edition(
    folder: Path, snapshot: Snapshot, settings: Settings, progress: Progress, *, named_now: bool
) -> tuple[Edition | None, Thesaurus]:
    """The edition that the settings name, and the base that it makes. Nothing is stored yet.

    The stored copy serves while the file is unchanged, or is gone and was not `named_now`.
    """
    stored, released_iri = snapshot.edition, snapshot.released_base_iri
    edition = stored
    if not (path := settings.extend):
        edition = None
    elif not path.exists():
        if named_now or not stored:
            raise FileError(path, "there is no such file.")
        progress.note(f"{path} is gone, so the project's own copy of it is extended.")
    elif (checksum := _checksum(path, settings.language)) != (stored and stored.checksum):
        progress.step("Reading the thesaurus to extend")
        edition = Edition(_read(path, settings.language, progress), checksum)
        if snapshot.has_draft and snapshot.log:
            base = base_of(edition, settings, released_iri)
            edition = _succeeding(edition, base, Project(folder, snapshot).state)
    return edition, base_of(edition, settings, released_iri)


def _checksum(path: Path, language: str) -> str:
    if path.is_dir():
        raise FileError(path, "is a folder. Name a thesaurus file, such as thesaurus.ttl.")
    return hashlib.sha256(language.encode() + read_bytes(path)).hexdigest()


def _read(path: Path, language: str, progress: Progress) -> Thesaurus:
    try:
        thesaurus = read_thesaurus(path, language=language, progress=progress)
    except FileError as error:
        if not error.problem.endswith(("--context FILE.", "Name its format.")):
            raise
        advice = "That is an option of `convert`: convert it to Turtle, and extend the result."
        raise FileError(path, f"{error.problem} {advice}", error.line) from error
    metadata = thesaurus.metadata
    # New concepts go where the others are, whatever namespace the file says it prefers.
    if whole := [c for c in thesaurus.concepts if ":" in c and not c.startswith("_:")]:
        metadata = replace(metadata, base_iri=usual_namespace(whole), scheme_iri=metadata.scheme)
    # And their labels are tagged as the others are: en-GB, say.
    tags = [
        tag
        for concept in thesaurus.concepts.values()
        for _, tag in concept.preferred
        if tag and thesaurus.in_main_language(tag)
    ]
    usual = max(sorted(set(tags)), key=tags.count, default=metadata.language)
    thesaurus.metadata = replace(metadata, language=usual)
    return thesaurus


def _succeeding(edition: Edition, base: Thesaurus, state: ReviewState) -> Edition:
    """Each of its concepts that decisions know by another identifier takes that identifier."""
    known_as = _counterparts(base, state)
    thesaurus = renamed(edition.thesaurus, lambda concept: known_as.get(concept, concept))
    for theirs, ours in known_as.items():
        thesaurus.alias(ours, theirs)
    old = state.thesaurus
    notices = [
        f"This edition has “{old.name(ours)}” too, so its IRI is now {base.iri(theirs)}"
        for theirs, ours in known_as.items()
        if ours not in state.derivation.base.concepts and old.iri(ours) != base.iri(theirs)
    ]
    notices += (
        f"This edition deprecates “{old.name(concept)}”, which a decision accepted. It is now out "
        "of use."
        for concept in dict(accepted_in(state.log))
        if concept in thesaurus.concepts and old.in_use(concept) and not thesaurus.in_use(concept)
    )
    notices += _overruled(thesaurus, state)
    return Edition(thesaurus, edition.checksum, tuple(sorted(notices)))


def _counterparts(new: Thesaurus, state: ReviewState) -> dict[ConceptId, ConceptId]:
    """For concepts of the new edition, the identifiers of ours that are the same."""
    old, inherited = state.thesaurus, state.derivation.base.concepts
    index, found = LabelIndex(new), dict[ConceptId, ConceptId]()
    strays = []
    for ours in sorted(old.concepts.keys() - new.concepts.keys() - old.suggestions.keys()):
        same = concept_at(new, old.iri(ours))
        labels = terms_of(old.concepts[ours], index.language)
        # The editors may have used the number that we gave for something else.
        if same and (
            ours in inherited or any(f.concept == same for x, _ in labels for f in index.find(x))
        ):
            found[same] = ours
        elif old.in_use(ours):
            strays.append(ours)
    for ours in strays:
        for theirs, _, preferred, how in index.find(old.name(ours)):
            free = theirs not in found and theirs not in inherited and new.in_use(theirs)
            if free and how != "qualifier" and (preferred or ours in inherited):
                found[theirs] = ours
                break
    return found


def _overruled(new: Thesaurus, state: ReviewState) -> Iterator[str]:
    """Where the edition has renamed or added a concept, and a decision undoes that."""

    def standing(thesaurus: Thesaurus, concept: ConceptId) -> str:
        return f"“{thesaurus.name(concept)}”" if thesaurus.in_use(concept) else "out of use"

    result = ReviewState(new, Proposals({}, {}), state.log).thesaurus
    for concept in new.concepts:
        theirs, ours = standing(new, concept), standing(result, concept)
        before = state.derivation.base
        if theirs != ours and (
            concept not in before.concepts or theirs != standing(before, concept)
        ):
            yield f"In this edition {new.iri(concept)} is {theirs}, but by a decision it is {ours}."
