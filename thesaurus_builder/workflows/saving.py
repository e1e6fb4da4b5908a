"""Putting a build's results in the store."""

import hashlib
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from thesaurus_builder.progress import Progress
from thesaurus_builder.project.editions import adopt
from thesaurus_builder.project.project import Project
from thesaurus_builder.project.settings import Settings
from thesaurus_builder.review.decisions import Decision
from thesaurus_builder.store import codec
from thesaurus_builder.store.snapshot import Aliases, Provenance, Snapshot, Stored, StoredBuild
from thesaurus_builder.store.transaction import Transaction
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.proposals import Proposals
from thesaurus_builder.workflows.counting import CountedCorpus
from thesaurus_builder.workflows.extend.editions import CurrentEdition


def save_build(
    transaction: Transaction,
    counted: CountedCorpus,
    proposals: Proposals | None,
    base: Thesaurus,
    provenance: Provenance,
) -> None:
    """Replace the last build's results."""
    reading, selection = counted.corpus.reading, counted.selection
    transaction.replace_build(
        _build_id(counted),
        map(reading.documents.packed, range(len(reading.documents))),
        selection.vocabulary,
        selection.runners_up,
        reading.set_aside,
        proposals,
        used_model=counted.encoder is not None,
        provenance=provenance,
    )
    if proposals:
        labels = proposals.labels.items()
        transaction.register_drafted((c, label) for c, label in labels if c not in base.concepts)


def save_edition(transaction: Transaction, current: CurrentEdition, started_from: Snapshot) -> None:
    edition, base, edits = current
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


def unsaved(
    folder: Path, snapshot: Snapshot, settings: Settings, counted: CountedCorpus, progress: Progress
) -> Project:
    """The project as if this had been counted in place of its draft. Nothing is stored."""
    build_id, selection, reading = _build_id(counted), counted.selection, counted.corpus.reading
    if snapshot.build and snapshot.build.id == build_id:
        return Project(folder, snapshot, settings)
    progress.note("These documents and terms are used this once. The draft stays as it is.")
    build = StoredBuild(
        build_id,
        Stored(codec.dumps(selection.vocabulary)),
        Stored(codec.dumps(selection.runners_up)),
        Stored(codec.dumps(reading.set_aside)),
        proposals=None,
        used_model=None,
    )
    project = Project(folder, replace(snapshot, build=build), settings)
    project.documents, project.stream = reading.documents, selection.stream
    return project


def _build_id(counted: CountedCorpus) -> str:
    digest = hashlib.sha256(codec.dumps(counted.selection.vocabulary).encode())
    for summary in counted.corpus.reading.summaries:
        digest.update(summary.fingerprint.encode())
    return digest.hexdigest()
