"""The main job: from documents to a stored draft and its exports."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

from thesaurus_builder.affinity.schemes import parse_scheme
from thesaurus_builder.corpus.reading import Reading, read_corpus
from thesaurus_builder.corpus.shards import make_shards
from thesaurus_builder.errors import FileError, ThesaurusBuilderError
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.project import records
from thesaurus_builder.project.cache import save_stream
from thesaurus_builder.project.exports import write_exports
from thesaurus_builder.project.identifiers import Register, identify, read_register, register
from thesaurus_builder.project.lists import users_lists, write_lists
from thesaurus_builder.project.project import Project
from thesaurus_builder.project.settings import Settings, read_settings, write_settings
from thesaurus_builder.project.store import Store
from thesaurus_builder.proposals.draft import Proposals
from thesaurus_builder.proposals.propose import propose
from thesaurus_builder.terms.concordance import Concordance
from thesaurus_builder.terms.lists import read_lists
from thesaurus_builder.terms.selection import Selection, derived_lists, select_terms
from thesaurus_builder.terms.vectors import Encoder, open_encoder


def build(
    corpus: Path | str | Sequence[Path | str],
    project: Path | str,
    *,
    progress: Progress = SILENT,
    **changes: object,
) -> Project:
    """Draft a thesaurus in the folder `project`, or redraft the one there.

    `changes` are settings, such as `language="de"`; they are kept for later builds. An empty
    `corpus` means the same documents as last time.
    """
    folder = Path(project)
    if folder.exists() and not folder.is_dir():
        raise FileError(folder, "is a file. A project needs a folder.")
    settings = read_settings(folder).changed({"corpus": corpus} if corpus else {}, Path.cwd())
    settings = settings.changed(changes, Path.cwd())
    if not settings.corpus:
        raise ThesaurusBuilderError("Name the folder or files that hold the documents.")
    store = Store(folder)
    known = _register(store)
    list_files = users_lists(folder, settings)
    lists = read_lists(list_files)
    for name, path in list_files.items():
        progress.note(f"Using your list of {name.replace('_', ' ')}: {path}")

    reading = read_corpus(
        settings.corpus,
        ignore=folder,
        strict=settings.strict,
        deduplicate=not lists.terms if settings.deduplicate is None else settings.deduplicate,
        progress=progress,
    )
    shards = list(make_shards(reading.documents, settings.language, progress))
    encoder = _encoder(folder, settings, progress)
    selection = select_terms(
        shards,
        settings.language,
        lists,
        max_terms=settings.max_terms,
        plural=settings.plural,
        encoder=encoder,
        weights=settings.weights,
        progress=progress,
    )
    derived = derived_lists(selection.vocabulary, shards, lists)
    proposals = propose(
        Concordance(selection.vocabulary, selection.stream, reading.documents),
        identify(selection.vocabulary, known),
        parse_scheme(settings.scheme),
        encoder,
        settings.weights,
        progress,
    )

    progress.step("Saving the draft")
    write_settings(folder, settings)
    save_stream(folder, _save(store, reading, selection, proposals), selection.stream)
    write_lists(folder, derived)
    built = Project(folder)
    write_exports(built)
    return built


def _register(store: Store) -> Register:
    if not store.path.exists():
        return {}
    with store.reading() as database:
        return read_register(database)


def _encoder(folder: Path, settings: Settings, progress: Progress) -> Encoder | None:
    wanted = settings.use_model
    if wanted and (encoder := open_encoder(settings.model, folder / "cache", progress)):
        return encoder
    progress.note(
        "Drafting without term vectors: links between terms that share no word will be fewer, "
        "and terms and groups less well chosen."
    )
    return None


def _save(store: Store, reading: Reading, selection: Selection, proposals: Proposals) -> str:
    """Replace the last build's results in one transaction, and return this build's hash."""
    rows = records.document_rows(reading.documents)
    vocabulary = records.vocabulary_record(selection.vocabulary)
    digest = hashlib.sha256(json.dumps(vocabulary).encode())
    for row in rows:
        digest.update(row[-1])
    with store.writing() as database:
        database.execute("DELETE FROM documents")
        database.executemany("INSERT INTO documents VALUES (?, ?, ?, ?, ?)", rows)
        records.put(database, "build", digest.hexdigest())
        records.put(database, "vocabulary", vocabulary)
        records.put(database, "runners_up", records.terms_record(selection.runners_up))
        records.put(database, "set_aside", reading.set_aside)
        records.put(database, "proposals", records.proposals_record(proposals))
        register(database, proposals.labels.items())
    return digest.hexdigest()
