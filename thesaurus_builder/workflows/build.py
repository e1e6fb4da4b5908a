"""The main job: from documents to a stored draft and its exports."""

import hashlib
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
from thesaurus_builder.project.editions import adopt
from thesaurus_builder.project.identifiers import identify
from thesaurus_builder.project.lists import write_lists
from thesaurus_builder.project.project import Project
from thesaurus_builder.project.releases import check_base_iri
from thesaurus_builder.project.settings import Settings, read_settings, write_settings
from thesaurus_builder.store import codec
from thesaurus_builder.store.cache import save_stream
from thesaurus_builder.store.database import Store
from thesaurus_builder.store.lock import only_build
from thesaurus_builder.store.snapshot import Aliases, Edition, Register, Snapshot
from thesaurus_builder.store.transaction import Transaction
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
    snapshot = store.snapshot()  # refuses a newer release's project before anything is written
    with only_build(folder):
        draft = draft or snapshot.has_draft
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
        check_base_iri(settings, snapshot.releases)
        named_now = "extend" in changes
        edition, base = current_edition(folder, snapshot, settings, progress, named_now=named_now)
        base_vocabulary = BaseVocabulary(base, settings.language) if edition else None
        with team as workers:  # they end here, and leave their memory to what follows
            counted = count_terms(
                folder, settings, workers, draft=draft, base_vocabulary=base_vocabulary
            )
        proposals = None
        if draft:
            proposals = _propose(counted, snapshot.register, base_vocabulary, settings, progress)

        progress.step("Saving the project")
        # Read again, since the user may have edited the file while the build ran.
        latest = read_settings(folder).changed(changes, Path.cwd())
        with store.writing() as transaction:
            _save(transaction, snapshot, counted, proposals, edition, base)
            project = Project(folder, transaction.snapshot(), latest)
            # Last, so that a build that cannot be stored leaves the settings as they were.
            write_settings(folder, latest)
        save_stream(folder, project.build_id, counted.selection.stream)
        write_lists(folder, counted.derived)
        if draft:
            write_exports(project, progress)
        return project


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
    transaction: Transaction,
    started_from: Snapshot,
    counted: CountedCorpus,
    proposals: Proposals | None,
    edition: Edition | None,
    base: Thesaurus,
) -> None:
    """Replace the last build's results."""
    if transaction.revision() != started_from.revision:
        raise ThesaurusBuilderError("Another build was saved meanwhile. Try again.")
    reading, selection = counted.reading, counted.selection
    digest = hashlib.sha256(codec.dumps(selection.vocabulary).encode())
    for summary in reading.summaries:
        digest.update(summary.fingerprint.encode())
    transaction.replace_build(
        digest.hexdigest(),
        map(reading.documents.packed, range(len(reading.documents))),
        selection.vocabulary,
        selection.runners_up,
        reading.set_aside,
        proposals,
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
