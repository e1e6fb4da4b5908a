"""Previewing a release, and making it."""

import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from thesaurus_builder import advice
from thesaurus_builder.errors import FileError, ThesaurusBuilderError
from thesaurus_builder.files import partial_path, writing_to
from thesaurus_builder.garbage_collection import gc_paused
from thesaurus_builder.messages import joined
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.project.project import Project
from thesaurus_builder.project.releases import (
    Release,
    check_base_iri,
    finish_release,
    release_folder,
    releases_of,
    save_release,
)
from thesaurus_builder.review.decisions import kind_of
from thesaurus_builder.review.items import strip_suggestions
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.store.file_names import is_portable
from thesaurus_builder.store.staging import sweep
from thesaurus_builder.thesaurus.changes import Change, changes_between
from thesaurus_builder.thesaurus.checks import split_errors
from thesaurus_builder.thesaurus.checks.rules import listed
from thesaurus_builder.thesaurus.checks.skos import shared_iris
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.renaming import renamed
from thesaurus_builder.thesaurus.values import PLACEHOLDER_BASE_IRI, ConceptId
from thesaurus_builder.workflows.release.content import releasable, stamped
from thesaurus_builder.workflows.release.files import write_release
from thesaurus_builder.workflows.translations import languages_of

_VERSION = re.compile(r"[A-Za-z0-9][A-Za-z0-9._+-]{0,49}")
_OBSTACLES_SHOWN = 20


@dataclass(frozen=True)
class Preview:
    """What a release would be now. Only `obstacles` stop it."""

    obstacles: list[str]
    previous: str
    """The last version released, if any."""
    concepts: int
    changes: list[Change]
    """Since the last release or, before the first, since the thesaurus being extended."""
    left_out: dict[str, list[str]]
    """The unreviewed terms, links and notes."""
    disagreements: list[str]
    losing_broader: dict[ConceptId, str]
    conflicts: list[str]
    """Decisions at odds with the thesaurus being extended."""
    inherited_errors: list[str]
    needs_base_iri: bool
    """Whether it is still the placeholder, which is among the obstacles."""


def preview_release(project: Path | str | Project, version: str | None = None) -> Preview:
    """Nothing is written. With a `version`, that is checked too."""
    return _Candidate(project).preview(version)


@gc_paused()
def release(version: str, project: Path | str | Project, *, progress: Progress = SILENT) -> Release:
    """Freeze the accepted thesaurus in the project's `releases/VERSION/`, whole or not at all."""
    progress.step("Checking the thesaurus")
    candidate = _Candidate(project)
    version = version.strip()
    if candidate.finished and candidate.earlier[-1].version == version:
        progress.note(f"The release of {version} had been interrupted, and is now finished.")
        return candidate.earlier[-1]
    preview = candidate.preview(version)
    if obstacles := preview.obstacles:
        lines = ["Nothing was released.", *obstacles[:_OBSTACLES_SHOWN]]
        if len(obstacles) > _OBSTACLES_SHOWN:
            lines.append(f"… and {len(obstacles) - _OBSTACLES_SHOWN:,} more.")
        raise ThesaurusBuilderError(joined(lines, "\n  "))
    for note in _reminders(preview):
        progress.note(note)

    today, folder = date.today().isoformat(), candidate.project.folder
    made = Release(
        version, today, release_folder(folder, version), preview.concepts, len(preview.changes)
    )
    thesaurus = stamped(candidate.thesaurus, candidate.released, preview.changes, version, today)
    if not candidate.inherited.concepts:
        first = [*candidate.earlier, made][0]
        thesaurus.metadata = replace(thesaurus.metadata, created=first.date)
    stage = partial_path(made.folder.parent)
    try:
        with writing_to(made.folder):
            sweep(stage.parent)
            stage.mkdir(parents=True)
            others = languages_of(candidate.project.settings, candidate.state)[1:]
            write_release(
                stage,
                thesaurus,
                candidate.before,
                preview.changes,
                candidate.since,
                progress,
                others,
            )
            progress.step("Saving the release")
            save_release(folder, len(candidate.earlier), made, thesaurus, stage)
    except FileError as error:
        if Path(error.path).is_relative_to(stage):
            raise FileError(made.folder, error.problem) from error
        raise
    finally:
        shutil.rmtree(stage, ignore_errors=True)
    return made


def _reminders(preview: Preview) -> Iterator[str]:
    for count, what in (
        (sum(map(len, preview.left_out.values())), "Unreviewed suggestions left out"),
        (len(preview.disagreements), "Unsettled disagreements, in which the earlier answer stands"),
        (len(preview.losing_broader), "Concepts that lose their broader term"),
        (len(preview.conflicts), "Decisions at odds with the thesaurus being extended"),
        (len(preview.inherited_errors), "Errors of the thesaurus being extended, which stay"),
    ):
        if count:
            yield f"{what}: {count:,}."


class _Candidate:
    @gc_paused()
    def __init__(self, project: Path | str | Project) -> None:
        self.project = project if isinstance(project, Project) else Project.open(project)
        self.state = self.project.review_state() if self.project is project else self.project.state
        snapshot = self.project.snapshot
        self.finished = finish_release(self.project.folder, snapshot.releases)
        self.earlier = releases_of(self.project.folder, snapshot.releases)
        self.released = snapshot.released
        base = self.state.derivation.base
        self.inherited = renamed(base, base.iri)
        strip_suggestions(self.inherited)
        self.thesaurus = releasable(self.state.derivation, self.released)

    @property
    def before(self) -> Thesaurus:
        """What the changes are counted from."""
        return self.released or self.inherited

    @property
    def since(self) -> str:
        """The same, in words."""
        if self.earlier:
            return f"version {self.earlier[-1].version}"
        return "the thesaurus that it extends" if self.inherited.concepts else ""

    @gc_paused()
    def preview(self, version: str | None) -> Preview:
        state, before = self.state, self.before
        ours, inherited = split_errors(self.thesaurus, self.inherited)
        concepts = len(self.thesaurus.concepts_in_use())
        obstacles = [] if version is None else [*self._version_faults(version.strip())]
        obstacles += self._base_iri_faults()
        if not (concepts or self.released):
            obstacles.append("No term has been accepted yet. Review the draft first.")
        obstacles += (f"{error.message} {error.advice}" for error in ours)
        # In a release an identifier is an IRI, so these would have become one concept unseen.
        for _, message, both in shared_iris(state.thesaurus):
            if state.thesaurus.suggestions.keys().isdisjoint(both):
                obstacles.append(message)
        left_out: dict[str, list[str]] = {"terms": [], "links": [], "notes": []}
        for item in state.thesaurus.suggestions:
            left_out[kind_of(item)].append(state.names.title(item))
        return Preview(
            obstacles,
            self.earlier[-1].version if self.earlier else "",
            concepts,
            changes_between(before, self.thesaurus),
            left_out,
            list(_disagreements(state)),
            dict(self._losing_broader(before)),
            state.conflicts_in_words(),
            [error.message for error in inherited],
            self.thesaurus.metadata.base_iri == PLACEHOLDER_BASE_IRI,
        )

    def _version_faults(self, version: str) -> Iterator[str]:
        if not (_VERSION.fullmatch(version) and is_portable(version)):
            yield (
                f"“{version}” cannot be a version. Use up to 50 letters, digits, dots and "
                "hyphens, as in 1.0 or 2025-06."
            )
        elif same := [r for r in self.earlier if r.version.casefold() == version.casefold()]:
            yield (
                f"Version {same[0].version} was released on {same[0].date}, and a release is "
                "never overwritten. Choose a new version."
            )
        elif (folder := release_folder(self.project.folder, version)).exists():
            yield f"{folder} is in the way. Move it, or choose another version."

    def _base_iri_faults(self) -> Iterator[str]:
        if self.thesaurus.metadata.base_iri == PLACEHOLDER_BASE_IRI:
            yield (
                f"The base IRI is still the placeholder {PLACEHOLDER_BASE_IRI}. "
                + advice.SET_BASE_IRI
                + " It cannot be changed after the first release."
            )
        try:
            check_base_iri(self.project.settings, self.project.snapshot.releases)
        except ThesaurusBuilderError as error:
            yield str(error)

    def _losing_broader(self, before: Thesaurus) -> Iterator[tuple[ConceptId, str]]:
        draft = self.state.thesaurus
        for concept in sorted(draft.concepts, key=lambda c: (draft.name(c).casefold(), c)):
            iri, name = draft.iri(concept), draft.name(concept)
            if not self.thesaurus.in_use(iri) or self.thesaurus.broader(iri):
                continue
            if proposed := sorted(draft.broader(concept), key=draft.name):
                yield concept, f"“{name}”: BT {listed(draft, proposed)} is not yet accepted."
            elif former := sorted(before.broader(iri), key=before.name):
                yield concept, f"“{name}” no longer has BT {listed(before, former)}."


def _disagreements(state: ReviewState) -> Iterator[str]:
    for history in state.disagreements():
        views = "; ".join(
            f"{reviewer}: {position.wording}{' (stands)' if history.stands(position) else ''}"
            for reviewer, position in history.current.items()
        )
        yield f"“{history.positions[0].assessment.title}”. {views}."
