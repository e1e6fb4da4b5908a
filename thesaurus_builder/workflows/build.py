"""The main job: from documents to a stored draft and its exports."""

import os
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from thesaurus_builder import advice
from thesaurus_builder.assistant.connection import chosen_connection, write_connection
from thesaurus_builder.cache import encoding
from thesaurus_builder.cache.fingerprints import code_version, fingerprint_of, installation
from thesaurus_builder.cache.stages import Transcript
from thesaurus_builder.errors import FileError, ThesaurusBuilderError
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.project.lists import write_lists
from thesaurus_builder.project.project import Project
from thesaurus_builder.project.releases import check_base_iri
from thesaurus_builder.project.settings import Settings
from thesaurus_builder.project.settings_file import SettingsFile
from thesaurus_builder.project.top_concepts import read_top_concepts
from thesaurus_builder.store.cache import TERM_SCORES, discard_arrays, save_arrays, save_stream
from thesaurus_builder.store.database import Store
from thesaurus_builder.store.lock import only_build
from thesaurus_builder.store.snapshot import Provenance
from thesaurus_builder.threads import one_blas_thread
from thesaurus_builder.workers import Workers
from thesaurus_builder.workers.cluster import cluster_workers
from thesaurus_builder.workers.processes import local_workers
from thesaurus_builder.workflows.assistant import ask_assistant
from thesaurus_builder.workflows.corpora import Resources
from thesaurus_builder.workflows.counting import count_terms, settings_for_stages
from thesaurus_builder.workflows.drafting import DraftInputs, draft_proposals, history_in
from thesaurus_builder.workflows.exports import write_exports_if_changed
from thesaurus_builder.workflows.extend.base import LazyBase
from thesaurus_builder.workflows.extend.editions import current_edition
from thesaurus_builder.workflows.saving import save_build, save_edition, unsaved

Corpus = Path | str | Sequence[Path | str]


def build(
    corpus: Corpus,
    project: Path | str,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    assistant: str | None = None,
    assistant_model: str | None = None,
    send_passages: bool = False,
    progress: Progress = SILENT,
    **changes: object,
) -> Project:
    """Draft a thesaurus in the folder `project`, or redraft the one there.

    `changes` are settings, such as `language="de"`; they are kept for later builds. An empty
    `corpus` means the same documents as last time. The work is shared among so many `workers`
    (processes; by default one for each core), or among those of the Dask `scheduler` at an address.

    Once the draft is saved, the language model at the address `assistant` is asked, in this build
    and in later ones on this computer. Another computer's address needs `send_passages`.
    """
    folder = Path(project)
    connection = chosen_connection(folder, assistant, assistant_model, send_passages)
    built = _run(corpus, folder, changes, progress, workers, scheduler, draft=True)
    if assistant is not None or assistant_model is not None:
        write_connection(folder, connection)
    if not connection:
        return built
    ask_assistant(folder, progress=progress)
    return Project(folder)


def redraft(project: Path, progress: Progress) -> Project:
    """As `build` with nothing changed, for a caller that asks the assistant in its own time."""
    return _run((), project, {}, progress, draft=True)


def prepare(
    corpus: Corpus,
    project: Path | str,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress = SILENT,
    **changes: object,
) -> Project:
    """Read the documents and count their terms as `build` does, but start no draft.

    A project that has a draft stays as it is, with its settings: what is counted then lasts only as
    long as the `Project` that is returned.
    """
    return _run(corpus, Path(project), changes, progress, workers, scheduler, draft=False)


def workers_for(
    count: int | None, scheduler: str | None, progress: Progress
) -> AbstractContextManager[Workers]:
    if scheduler:
        return cluster_workers(scheduler, code_version, progress)
    return local_workers(count, progress)


def _run(
    corpus: Corpus,
    folder: Path,
    changes: Mapping[str, object],
    progress: Progress,
    worker_count: int | None = None,
    scheduler: str | None = None,
    *,
    draft: bool,
) -> Project:
    store, transcript = Store(folder), Transcript(progress)
    snapshot = store.snapshot()  # refuses a newer release's project before anything is written
    with only_build(folder), one_blas_thread():
        changes = {"corpus": corpus, **changes} if corpus else changes
        aside = snapshot.has_draft and not draft
        settings = _settings(folder, changes, SILENT if aside else progress)
        check_base_iri(settings, snapshot.releases)
        named_now = "extend" in changes
        current = current_edition(folder, snapshot, settings, progress, named_now=named_now)
        base = LazyBase(current.edition, settings, snapshot)
        outline = settings.top_concepts if draft else None
        listed = read_top_concepts(outline, progress) if outline else []
        earlier = snapshot.build.provenance if snapshot.build else Provenance()

        # The workers end with this block, and leave their memory to what follows.
        with workers_for(worker_count, scheduler, transcript) as workers:
            resources = Resources(folder / "cache", store, workers, transcript)
            counted, others = count_terms(folder, settings, base, resources, draft=draft)
            if aside:
                return unsaved(folder, snapshot, settings, counted, progress)
            for_stages, history = settings_for_stages(settings), history_in(snapshot)
            inputs = DraftInputs(counted, others, for_stages, listed, base, history)
            key = fingerprint_of(installation(), inputs)
            stands = key == earlier.inputs
            if not stands:
                for one in (counted, *others):
                    one.corpus.load(with_shards=draft)

        proposals = term_scores = None
        with transcript.recording() as said:
            if stands:
                transcript.repeat(encoding.loads(earlier.notes))
            elif draft:
                last = Project(folder, snapshot) if snapshot.has_draft else None
                proposals, term_scores = draft_proposals(inputs, snapshot.register, last, resources)
        if fingerprint_of(installation(), inputs) != key:  # a file was changed meanwhile
            key = ""

        progress.step("Saving the project")
        # Read again, since the user may have edited the file while the build ran.
        settings_file = SettingsFile(folder)
        latest = settings_file.settings.changed(changes, Path.cwd())
        if term_scores:  # The old ones may pass for these, should the build end before it is done.
            discard_arrays(folder, TERM_SCORES)
        with store.writing() as transaction:
            if transaction.revision() != snapshot.revision:
                raise ThesaurusBuilderError("Another build was saved meanwhile. Try again.")
            if stands:
                transaction.keep_build()
            else:
                provenance = Provenance(counted.corpus.fingerprint, key, encoding.dumps(said))
                save_build(transaction, counted, proposals, current.base, provenance)
            save_edition(transaction, current, snapshot)
            project = Project(folder, transaction.snapshot(), latest)
            # Last, so that a build that cannot be stored leaves the settings as they were.
            settings_file.write(latest)
        project.stream = counted.selection.stream
        save_stream(folder, project.build_id, project.stream)
        if term_scores:
            save_arrays(folder, TERM_SCORES, project.build_id, term_scores)
        write_lists(folder, counted.derived)
        if draft:
            write_exports_if_changed(project, transcript)
        return project


def _settings(folder: Path, changes: Mapping[str, object], progress: Progress) -> Settings:
    """Those to build with. The user hears if the project reads other files than it did."""
    settings_file = SettingsFile(folder)
    earlier = settings_file.settings
    settings = earlier.changed(changes, Path.cwd())
    for path in earlier.corpus:
        if not any(map(path.is_relative_to, settings.corpus)):
            progress.note(f"No longer reading {path}. To keep it, name it with the others.")
    if not settings.corpus:
        raise ThesaurusBuilderError("Name the folder or files that hold the documents.")
    if "corpus" not in changes:
        for path in settings.corpus:
            if not os.path.lexists(path):
                raise FileError(path, "there is no such file or folder. " + advice.FIND_DOCUMENTS)
    if changes.get("reference") and settings.reference and not settings.reference.exists():
        raise FileError(settings.reference, "there is no such file.")
    if moved := [str(path) for path in settings_file.moved_inputs() if _is_used(path, settings)]:
        progress.note(f"This project has been copied or moved. It now reads {', '.join(moved)}")
    return settings


def _is_used(path: Path, settings: Settings) -> bool:
    return path in settings.corpus or path in vars(settings).values()
