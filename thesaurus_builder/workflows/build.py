"""The main job: from documents to a stored draft and its exports."""

import hashlib
import os
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from thesaurus_builder import advice
from thesaurus_builder.affinity.clusters import merging_pairs
from thesaurus_builder.affinity.counts import Counter
from thesaurus_builder.affinity.schemes import parse_scheme
from thesaurus_builder.assistant.connection import chosen_connection, write_connection
from thesaurus_builder.corpus.cache import code_version
from thesaurus_builder.errors import FileError, ThesaurusBuilderError
from thesaurus_builder.index.concordance import Concordance
from thesaurus_builder.index.vocabulary import in_running_text
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.project.editions import adopt
from thesaurus_builder.project.identifiers import HeadingIdentifiers, identify
from thesaurus_builder.project.lists import write_lists
from thesaurus_builder.project.project import Project
from thesaurus_builder.project.releases import check_base_iri
from thesaurus_builder.project.settings import Settings
from thesaurus_builder.project.settings_file import SettingsFile
from thesaurus_builder.project.top_concepts import ListedHeading, read_top_concepts
from thesaurus_builder.review.decisions import Decision
from thesaurus_builder.store import codec
from thesaurus_builder.store.cache import save_stream
from thesaurus_builder.store.database import Store
from thesaurus_builder.store.lock import only_build
from thesaurus_builder.store.snapshot import Aliases, Register, Snapshot, Stored, StoredBuild
from thesaurus_builder.store.transaction import Transaction
from thesaurus_builder.terms.base_vocabulary import BaseVocabulary
from thesaurus_builder.thesaurus.proposals import Proposals
from thesaurus_builder.wording import cut_short
from thesaurus_builder.workers import Workers
from thesaurus_builder.workers.cluster import cluster_workers
from thesaurus_builder.workers.processes import local_workers
from thesaurus_builder.workflows.assistant import ask_assistant
from thesaurus_builder.workflows.counting import CountedCorpus, count_other_languages, count_terms
from thesaurus_builder.workflows.exports import write_exports
from thesaurus_builder.workflows.extend.editions import CurrentEdition, current_edition
from thesaurus_builder.workflows.extend.proposals import fitted_to
from thesaurus_builder.workflows.outlining import guidance_for

if TYPE_CHECKING:
    from thesaurus_builder.relations.term_scores import TermScores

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
    team = workers_for(workers, scheduler, progress)
    built = _run(corpus, folder, changes, team, progress, draft=True)
    if assistant is not None or assistant_model is not None:
        write_connection(folder, connection)
    if not connection:
        return built
    ask_assistant(folder, progress=progress)
    return Project(folder)


def redraft(project: Path, progress: Progress) -> Project:
    """As `build` with nothing changed, for a caller that asks the assistant in its own time."""
    return _run((), project, {}, workers_for(None, None, progress), progress, draft=True)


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
    team = workers_for(workers, scheduler, progress)
    return _run(corpus, Path(project), changes, team, progress, draft=False)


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
    team: AbstractContextManager[Workers],
    progress: Progress,
    *,
    draft: bool,
) -> Project:
    store = Store(folder)
    snapshot = store.snapshot()  # refuses a newer release's project before anything is written
    with only_build(folder):
        changes = {"corpus": corpus, **changes} if corpus else changes
        aside = snapshot.has_draft and not draft
        settings = _settings(folder, changes, SILENT if aside else progress)
        check_base_iri(settings, snapshot.releases)
        named_now = "extend" in changes
        current = current_edition(folder, snapshot, settings, progress, named_now=named_now)
        base_vocabulary = (
            BaseVocabulary(current.base, settings.language) if current.edition else None
        )
        listed = read_top_concepts(settings.top_concepts) if draft and settings.top_concepts else []
        with team as workers:  # they end here, and leave their memory to what follows
            counted = count_terms(
                folder, settings, workers, draft=draft, base_vocabulary=base_vocabulary
            )
            others = list(count_other_languages(folder, settings, workers)) if draft else []
        if base_vocabulary and base_vocabulary.inflected:
            pairs = [f"“{one}” as “{many}”" for one, many in base_vocabulary.inflected.items()]
            progress.note(
                f"The thesaurus has listed terms in the plural: {cut_short(pairs, 10)}. "
                "If one means something else, list both forms."
            )
        if aside:
            return _unsaved(folder, snapshot, settings, counted, progress)
        proposals = scores = None
        if draft:
            last = Project(folder, snapshot) if snapshot.has_draft else None
            proposals, scores = _propose(
                counted, listed, snapshot.register, last, base_vocabulary, settings, progress
            )
            if others:
                from thesaurus_builder.workflows.other_languages import with_other_languages

                proposals = with_other_languages(
                    proposals, counted, others, current.base, snapshot, settings, progress
                )

        progress.step("Saving the project")
        # Read again, since the user may have edited the file while the build ran.
        settings_file = SettingsFile(folder)
        latest = settings_file.settings.changed(changes, Path.cwd())
        with store.writing() as transaction:
            _save(transaction, snapshot, counted, proposals, current)
            project = Project(folder, transaction.snapshot(), latest)
            # Last, so that a build that cannot be stored leaves the settings as they were.
            settings_file.write(latest)
        save_stream(folder, project.build_id, counted.selection.stream)
        if scores:
            from thesaurus_builder.project.scores import save_term_scores  # loads much of scipy

            save_term_scores(folder, project.build_id, scores)
        write_lists(folder, counted.derived)
        if draft:
            write_exports(project, progress)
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


def _build_id(counted: CountedCorpus) -> str:
    digest = hashlib.sha256(codec.dumps(counted.selection.vocabulary).encode())
    for summary in counted.reading.summaries:
        digest.update(summary.fingerprint.encode())
    return digest.hexdigest()


def _unsaved(
    folder: Path, snapshot: Snapshot, settings: Settings, counted: CountedCorpus, progress: Progress
) -> Project:
    """The project as if this had been counted in place of its draft. Nothing is stored."""
    build_id, selection = _build_id(counted), counted.selection
    if snapshot.build and snapshot.build.id == build_id:
        return Project(folder, snapshot, settings)
    progress.note("These documents and terms are used this once. The draft stays as it is.")
    build = StoredBuild(
        build_id,
        Stored(codec.dumps(selection.vocabulary)),
        Stored(codec.dumps(selection.runners_up)),
        Stored(codec.dumps(counted.reading.set_aside)),
        proposals=None,
        used_model=None,
    )
    project = Project(folder, replace(snapshot, build=build), settings)
    project.documents, project.stream = counted.reading.documents, selection.stream
    return project


def _propose(
    counted: CountedCorpus,
    listed: Sequence[ListedHeading],
    known: Register,
    last: Project | None,
    base_vocabulary: BaseVocabulary | None,
    settings: Settings,
    progress: Progress,
) -> tuple[Proposals, "TermScores"]:
    # These load much of scipy, which a study does without.
    from thesaurus_builder.relations.features.base import CorpusIndex
    from thesaurus_builder.relations.linking import Linker
    from thesaurus_builder.relations.outline.model import OutlineSources
    from thesaurus_builder.relations.propose import propose

    vocabulary, stream = counted.selection.vocabulary, counted.selection.stream
    scheme = parse_scheme(settings.scheme)
    counter = Counter(stream, scheme.unit, vocabulary.subjects)
    clusters = merging_pairs(counter, [scheme], settings.linkage, settings.min_support)[scheme]
    ids = identify(vocabulary, known, base_vocabulary)
    identifiers = HeadingIdentifiers(vocabulary, ids, known, base_vocabulary)
    guidance = guidance_for(settings, counted, listed, identifiers, base_vocabulary, last)
    corpus = CorpusIndex(Concordance(vocabulary, stream, counted.reading.documents), counted.shards)
    labels = list(map(in_running_text, corpus.labels))
    vectors = counted.encoder.vectors(labels) if counted.encoder else None
    linker = Linker(corpus, vectors, settings.weights, progress)
    proposals = propose(
        corpus,
        ids,
        clusters,
        linker,
        counted.encoder,
        settings.weights,
        progress,
        base_vocabulary.hierarchy(vocabulary) if base_vocabulary else None,
        OutlineSources(
            guidance, identifiers, counted.selection.runners_up, counted.reading.documents
        ),
    )
    if base_vocabulary:
        proposals = fitted_to(base_vocabulary, proposals)
    return proposals, linker.term_scores()


def _save(
    transaction: Transaction,
    started_from: Snapshot,
    counted: CountedCorpus,
    proposals: Proposals | None,
    current: CurrentEdition,
) -> None:
    """Replace the last build's results."""
    if transaction.revision() != started_from.revision:
        raise ThesaurusBuilderError("Another build was saved meanwhile. Try again.")
    reading, selection = counted.reading, counted.selection
    edition, base, edits = current
    transaction.replace_build(
        _build_id(counted),
        map(reading.documents.packed, range(len(reading.documents))),
        selection.vocabulary,
        selection.runners_up,
        reading.set_aside,
        proposals,
        used_model=counted.encoder is not None,
    )
    if proposals:
        labels = proposals.labels.items()
        transaction.register_drafted((c, label) for c, label in labels if c not in base.concepts)
    stored = started_from.edition
    if not edition:
        transaction.replace_edition(None, Aliases(transaction.aliases().names))
    elif not stored or stored.checksum != edition.checksum:
        # A new snapshot, since concepts may have been accepted while the build ran.
        transaction.replace_edition(*adopt(edition, base, transaction.snapshot()))
    if edits:
        number, time = len(transaction.decisions()) + 1, datetime.now(UTC).isoformat("T", "seconds")
        summary = f"Took in the edits to a copy of our own thesaurus: {len(edits):,}"
        transaction.append_decisions([Decision(number, time, "The edited copy", summary, edits)])
