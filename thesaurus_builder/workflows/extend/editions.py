"""Reading the file to extend, when it is new or has changed."""

import hashlib
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from thesaurus_builder import advice
from thesaurus_builder.corpus.citations import citation
from thesaurus_builder.errors import FileError, OptionNeededError
from thesaurus_builder.files import read_bytes
from thesaurus_builder.formats import read_thesaurus
from thesaurus_builder.garbage_collection import gc_paused
from thesaurus_builder.progress import Progress
from thesaurus_builder.project.editions import base_of
from thesaurus_builder.project.project import Project
from thesaurus_builder.project.settings import Settings
from thesaurus_builder.review.decisions import Assessment
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.store.snapshot import Edition, Snapshot
from thesaurus_builder.thesaurus.identifiers import usual_namespace
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.translations import demote_proposed_translations
from thesaurus_builder.thesaurus.values import Annotation, Note
from thesaurus_builder.workflows.extend.carrying_over import carry_over


class CurrentEdition(NamedTuple):
    """`base` is what the settings make of it. Its `edits` are to be recorded as a decision."""

    edition: Edition | None
    base: Thesaurus
    edits: tuple[Assessment, ...]


@gc_paused()
def current_edition(
    folder: Path, snapshot: Snapshot, settings: Settings, progress: Progress, *, named_now: bool
) -> CurrentEdition:
    """The edition that the settings name. Nothing is stored yet.

    The stored copy serves while the file is unchanged, or is gone and was not `named_now`.
    """
    path, edition, released_iri = settings.extend, snapshot.edition, snapshot.released_base_iri
    edits: tuple[Assessment, ...] = ()
    if not path:
        edition = None
    elif not path.exists():
        if named_now or not edition:
            raise FileError(path, "there is no such file.")
        progress.note(f"{path} is gone, so the project's own copy of it is extended.")
    else:
        columns = settings.columns_of("extend")
        checksum = _checksum(path, settings.language + columns)
        if not edition or edition.checksum != checksum:
            progress.step("Reading the thesaurus to extend")
            edition = Edition(_read(path, settings.language, columns, progress), checksum)
            if snapshot.has_draft:
                state = Project(folder, snapshot).state
                _drop_folders(edition.thesaurus, state)
                base = base_of(edition, settings, released_iri)
                thesaurus, notices, edits = carry_over(
                    edition.thesaurus, base, state, snapshot.released
                )
                edition = Edition(thesaurus, checksum, notices)
    return CurrentEdition(edition, base_of(edition, settings, released_iri), edits)


def _drop_folders(edition: Thesaurus, state: ReviewState) -> None:
    """An old export of this project cites its definitions with their folders."""
    items = (*state.histories, *state.derivation.proposals.suggestions)
    ours = {item.note for item in items if isinstance(item, Annotation)}

    def cited(note: Note) -> Note:
        shorter = note._replace(source=citation(note.source))
        return shorter if shorter in ours else note

    for concept in list(edition.concepts.values()):
        if (notes := tuple(map(cited, concept.notes))) != concept.notes:
            edition.put(replace(concept, notes=notes))
    edition.suggestions = {
        item._replace(note=cited(item.note)) if isinstance(item, Annotation) else item: suggestion
        for item, suggestion in edition.suggestions.items()
    }


def _checksum(path: Path, options: str) -> str:
    if path.is_dir():
        raise FileError(path, "is a folder. Name a thesaurus file, such as thesaurus.ttl.")
    return hashlib.sha256(options.encode() + read_bytes(path)).hexdigest()


def _read(path: Path, language: str, columns: str, progress: Progress) -> Thesaurus:
    try:
        thesaurus = read_thesaurus(path, language=language, columns=columns, progress=progress)
    except OptionNeededError as error:
        raise FileError(path, error.problem + advice.CONVERT_FIRST, error.line) from error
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
    demote_proposed_translations(thesaurus)
    return thesaurus
