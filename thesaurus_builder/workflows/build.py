"""The main job: from documents to a stored draft and its exports."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from thesaurus_builder.affinity.clusters import merging_pairs
from thesaurus_builder.affinity.counts import Counter
from thesaurus_builder.affinity.schemes import parse_scheme
from thesaurus_builder.corpus.cache import code_version
from thesaurus_builder.errors import FileError, ThesaurusBuilderError
from thesaurus_builder.index.concordance import Concordance
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.project.editions import Edition, save_edition
from thesaurus_builder.project.lists import write_lists
from thesaurus_builder.project.project import Project
from thesaurus_builder.project.releases import check_base_iri
from thesaurus_builder.project.settings import Settings, read_settings, write_settings
from thesaurus_builder.store import records
from thesaurus_builder.store.cache import save_stream
from thesaurus_builder.store.database import Store
from thesaurus_builder.store.identifiers import (
    Register,
    identify,
    read_register,
    register,
)
from thesaurus_builder.store.lock import only_build
from thesaurus_builder.terms.base_vocabulary import BaseVocabulary
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.proposals import Proposals
from thesaurus_builder.workers import Workers
from thesaurus_builder.workers.cluster import cluster_workers
from thesaurus_builder.workers.processes import local_workers
from thesaurus_builder.workflows.counting import CountedCorpus, count_terms
from thesaurus_builder.workflows.exports import write_exports
from thesaurus_builder.workflows.extend.editions import current_edition
from thesaurus_builder.workflows.extend.proposals import fitted_to

Corpus = Path | str | Sequence[Path | str]


def build(
    corpus: Corpus,
    project: Path | str,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress = SILENT,
    **changes: object,
) -> Project:
    """Draft a thesaurus in the folder `project`, or redraft the one there.

    `changes` are settings, such as `language="de"`; they are kept for later builds. An empty
    `corpus` means the same documents as last time. The work is shared among so many `workers`
    (processes; by default one for each core), or among those of the Dask `scheduler` at an address.
    """
    team = _team(workers, scheduler, progress)
    return _run(corpus, Path(project), changes, team, progress, draft=True)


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

    A project that has a draft is redrafted, since a draft must match the text that was counted.
    """
    team = _team(workers, scheduler, progress)
    return _run(corpus, Path(project), changes, team, progress, draft=False)


def _team(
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
    if store.path.exists():
        with store.reading():  # refuses a newer release's project before anything is written
            pass
    with only_build(folder):
        known, drafted = _earlier(store)
        draft = draft or drafted
        changes = {"corpus": corpus, **changes} if corpus else changes
        earlier = read_settings(folder)
        settings = earlier.changed(changes, Path.cwd())
        for path in earlier.corpus:
            if not any(map(path.is_relative_to, settings.corpus)):
                progress.note(f"No longer reading {path}. To keep it, name it with the others.")
        if not settings.corpus:
            raise ThesaurusBuilderError("Name the folder or files that hold the documents.")
        if changes.get("reference") and settings.reference and not settings.reference.exists():
            raise FileError(settings.reference, "there is no such file.")
        check_base_iri(folder, settings)
        edition, base = current_edition(folder, settings, progress, named_now="extend" in changes)
        base_vocabulary = BaseVocabulary(base, settings.language) if edition else None
        with team as workers:  # they end here, and leave their memory to what follows
            counted = count_terms(
                folder, settings, workers, draft=draft, base_vocabulary=base_vocabulary
            )
        proposals = _propose(counted, known, base_vocabulary, settings, progress) if draft else None

        progress.step("Saving the project")
        # Read again, since the user may have edited the file while the build ran.
        latest = read_settings(folder).changed(changes, Path.cwd())
        build_id = _save(store, counted, proposals, edition, base, latest)
        save_stream(folder, build_id, counted.selection.stream)
        write_lists(folder, counted.derived)
        project = Project(folder)
        if draft:
            write_exports(project, progress)
        return project


def _earlier(store: Store) -> tuple[Register, bool]:
    """The identifiers given so far, and whether there is a draft."""
    if not store.path.exists():
        return {}, False
    with store.reading() as database:
        return read_register(database), records.has(database, "proposals")


def _propose(
    counted: CountedCorpus,
    known: Register,
    base_vocabulary: BaseVocabulary | None,
    settings: Settings,
    progress: Progress,
) -> Proposals:
    # These load much of scipy, which a study does without.
    from thesaurus_builder.relations.features.base import CorpusIndex
    from thesaurus_builder.relations.propose import propose

    vocabulary, stream = counted.selection.vocabulary, counted.selection.stream
    scheme = parse_scheme(settings.scheme)
    counter = Counter(stream, scheme.unit, vocabulary.subjects)
    clusters = merging_pairs(counter, [scheme], settings.linkage, settings.min_support)[scheme]
    proposals = propose(
        CorpusIndex(Concordance(vocabulary, stream, counted.reading.documents), counted.shards),
        identify(vocabulary, known, base_vocabulary),
        clusters,
        counted.encoder,
        settings.weights,
        progress,
        base_vocabulary.hierarchy(vocabulary) if base_vocabulary else None,
    )
    return fitted_to(base_vocabulary, proposals) if base_vocabulary else proposals


def _save(
    store: Store,
    counted: CountedCorpus,
    proposals: Proposals | None,
    edition: Edition | None,
    base: Thesaurus,
    settings: Settings,
) -> str:
    """Replace the last build's results in one transaction, and return this build's hash."""
    documents = counted.reading.documents
    rows = ((number, *documents.packed(number)) for number in range(len(documents)))
    vocabulary = records.vocabulary_record(counted.selection.vocabulary)
    digest = hashlib.sha256(json.dumps(vocabulary).encode())
    for summary in counted.reading.summaries:
        digest.update(summary.fingerprint.encode())
    with store.writing() as database:
        database.execute("DELETE FROM documents")
        database.executemany("INSERT INTO documents VALUES (?, ?, ?, ?, ?)", rows)
        records.put(database, "build", digest.hexdigest())
        records.put(database, "revision", records.revision(database) + 1)
        records.put(database, "vocabulary", vocabulary)
        records.put(database, "runners_up", records.terms_record(counted.selection.runners_up))
        records.put(database, "set_aside", counted.reading.set_aside)
        if proposals is not None:
            records.put(database, "proposals", records.proposals_record(proposals))
            register(database, (x for x in proposals.labels.items() if x[0] not in base.concepts))
        save_edition(database, edition, base)
        # Last, so that a build that cannot be stored leaves the settings as they were.
        write_settings(store.path.parent, settings)
    return digest.hexdigest()
