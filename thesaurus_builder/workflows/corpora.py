"""A build's documents in one language, which are read only if a later stage needs them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Literal, NamedTuple

from thesaurus_builder.cache.entries import Cache
from thesaurus_builder.cache.fingerprints import fingerprint_of
from thesaurus_builder.cache.stages import Stages, Transcript
from thesaurus_builder.corpus.contents import BATCH_BYTES, load_readers
from thesaurus_builder.corpus.documents import Document, SetAside
from thesaurus_builder.corpus.found_files import FoundFiles
from thesaurus_builder.corpus.packing import Documents
from thesaurus_builder.corpus.reading import Reading, read_corpus
from thesaurus_builder.corpus.sharding import Sharder
from thesaurus_builder.corpus.shards import Shard, make_shard
from thesaurus_builder.corpus.spellings import CountedShards
from thesaurus_builder.corpus.spool import Spool
from thesaurus_builder.corpus.summaries import Summary
from thesaurus_builder.errors import ThesaurusBuilderError
from thesaurus_builder.language.tagging import load_language, make_tagged_shard
from thesaurus_builder.progress import Progress
from thesaurus_builder.project.lists import users_lists
from thesaurus_builder.project.replacements import replaced_documents
from thesaurus_builder.project.settings import Settings
from thesaurus_builder.project.settings_file import SETTINGS_FILE
from thesaurus_builder.store.backups import BACKUPS
from thesaurus_builder.store.database import STORE_FILE, Store
from thesaurus_builder.tables import StatedLayout
from thesaurus_builder.workers import Workers

# The documents may be in the project's folder itself, beside these.
_OWN_FOLDERS = (BACKUPS, "assistant", "cache", "exports", "inputs", "lists", "releases")
_FITS_IN_MEMORY = 100_000_000  # characters, whose shards take about 300 MB


class Resources(NamedTuple):
    """What a stage works with. None of it bears on the result."""

    cache: Path
    store: Store
    workers: Workers
    transcript: Transcript

    @property
    def stages(self) -> Stages:
        return Stages(self.cache / "stages", self.transcript)


@dataclass(frozen=True)
class ReadingInputs:
    """The arguments of `read_corpus`."""

    paths: FoundFiles
    language: str
    languages: tuple[str, ...]
    layout: StatedLayout
    strict: bool
    deduplicate: bool
    if_wrong_language: Literal["stop", "warn"]


class _Outcome(NamedTuple):
    """A `Reading` with a fingerprint in place of its documents, which the store may have."""

    fingerprint: str
    set_aside: list[SetAside]
    summaries: list[Summary]
    is_repeatable: bool


class LazyCorpus:
    """Its `fingerprint` is of what is read, whatever files hold it.

    `meanwhile` is called while workers make the shards.
    """

    def __init__(
        self,
        inputs: ReadingInputs,
        resources: Resources,
        *,
        tagged: bool,
        meanwhile: Callable[[Sequence[Document]], None] | None = None,
    ) -> None:
        self._inputs, self._resources = inputs, resources
        self._tagged, self._meanwhile = tagged, meanwhile
        self._documents: Documents | None = None
        self._shards: Sequence[Shard] | None = None
        self.language = inputs.language
        self._outcome = resources.stages.run(
            "reading", self._read, inputs, worth_keeping=lambda outcome: outcome.is_repeatable
        )
        self.fingerprint, self.is_empty = self._outcome.fingerprint, not self._outcome.summaries

    def _read(self, inputs: ReadingInputs) -> _Outcome:
        cache, workers = self._resources.cache / "documents", self._resources.workers
        self._documents, set_aside, summaries, is_repeatable = read_corpus(
            **vars(inputs), cache=cache, workers=workers
        )
        workers.warm_up(partial(load_language, inputs.language))
        return _Outcome(fingerprint_of(summaries, set_aside), set_aside, summaries, is_repeatable)

    @cached_property
    def reading(self) -> Reading:
        if self._documents is None:
            self._documents = self._stored_documents() or self._documents_read_again()
        return Reading(self._documents, *self._outcome[1:])

    def _stored_documents(self) -> Documents | None:
        with self._resources.store.reading() as transaction:
            if transaction.provenance().documents != self.fingerprint:
                return None
            return Documents(Spool(transaction.documents()))

    def _documents_read_again(self) -> Documents:
        with self._resources.transcript.recording(muted=True):  # it has all been said
            outcome = self._read(self._inputs)
        if self._documents is None or outcome.fingerprint != self.fingerprint:
            self._resources.stages.forget("reading")
            raise ThesaurusBuilderError("The documents have just changed. Try again.")
        return self._documents

    @property
    def shards(self) -> Sequence[Shard]:
        if self._shards is None:
            self._shards = CountedShards(self._each_shard())
        return self._shards

    def load(self, *, with_shards: bool) -> None:
        """While there are workers. If no counting has started them, their memory holds shards."""
        fits = sum(summary.characters for summary in self.reading.summaries) < _FITS_IN_MEMORY
        if with_shards and self._shards is None:
            self._shards = list(self._each_shard()) if fits else self.shards

    def _each_shard(self) -> Iterator[Shard]:
        make = partial(make_tagged_shard if self._tagged else make_shard, language=self.language)
        cache = Cache(self._resources.cache / "shards", self.language, self._tagged)
        meanwhile = partial(self._meanwhile, self.reading.documents) if self._meanwhile else None
        return Sharder(make, cache).shards(self.reading, self._resources.workers, meanwhile)


def start_workers_for(files: FoundFiles, resources: Resources) -> None:
    """If they are sure to be needed for reading, they load while this process does."""
    if not resources.cache.exists() and files.exceed(2 * BATCH_BYTES):
        resources.workers.start(load_readers)


def corpus_files(folder: Path, settings: Settings, progress: Progress) -> FoundFiles:
    """Those that the settings name, less the project's own files and its other inputs."""
    replaced = replaced_documents(folder, settings.corpus)
    for path in replaced:
        progress.note(f"Not reading {path}: a file added to the project replaces it.")
    other_inputs = [
        *replaced,
        *users_lists(folder, settings).values(),
        settings.reference,
        settings.extend,
        settings.top_concepts,
    ]
    paths = [path for path in settings.corpus if path not in replaced]
    return FoundFiles(paths, [*own_files(folder), *filter(None, other_inputs)])


def own_files(folder: Path) -> list[Path]:
    """What of a project is never read as a document."""
    return [folder, *(folder / name for name in (SETTINGS_FILE, STORE_FILE, *_OWN_FOLDERS))]
