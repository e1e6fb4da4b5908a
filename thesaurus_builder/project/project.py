"""An open project: its thesaurus, its terms and their clusters."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from thesaurus_builder.affinity.clusters import Cluster, merges, merging_pairs
from thesaurus_builder.affinity.counts import Affinity, Counter, affinities
from thesaurus_builder.affinity.schemes import parse_scheme
from thesaurus_builder.corpus.documents import Document, SetAside
from thesaurus_builder.corpus.packing import Documents, Packed
from thesaurus_builder.corpus.shards import make_shards
from thesaurus_builder.corpus.spool import Spool
from thesaurus_builder.errors import FileError
from thesaurus_builder.formats import write_thesaurus
from thesaurus_builder.index.concordance import Concordance
from thesaurus_builder.index.stream import TermStream, term_stream
from thesaurus_builder.index.vocabulary import Term, Vocabulary
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.project.editions import (
    Edition,
    apply_aliases,
    base_of,
    read_aliases,
    read_edition,
)
from thesaurus_builder.project.folders import has_draft
from thesaurus_builder.project.releases import released_base_iri
from thesaurus_builder.project.settings import read_settings
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.store import records
from thesaurus_builder.store.cache import load_stream, save_stream
from thesaurus_builder.store.database import Store
from thesaurus_builder.store.identifiers import read_register
from thesaurus_builder.store.log import read_log
from thesaurus_builder.store.outputs import check_output
from thesaurus_builder.store.staging import staging
from thesaurus_builder.thesaurus.memory import collector_paused
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.proposals import Proposals


class Project:
    """A project as its last build left it. Open it again to see a later build."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.store = Store(folder)
        self.build_id = ""
        """A hash of the text and terms that were counted."""
        if self.store.path.exists():
            with self.store.reading() as database:
                self.build_id = records.get(database, "build") or ""
                self.revision = records.revision(database)
        if not self.build_id:
            advice = f"Make one with: thesaurus-builder build DOCUMENTS --project {folder}"
            raise FileError(folder, f"there is no project here. {advice}")
        self.settings = read_settings(folder)

    @classmethod
    def open(cls, folder: Path | str) -> Self:
        return cls(Path(folder))

    @property
    def exports(self) -> Path:
        return self.folder / "exports"

    @property
    def has_draft(self) -> bool:
        """Not if its terms have only been counted, for a study."""
        return has_draft(self.folder)

    def thesaurus(self, *, only_accepted: bool = False) -> Thesaurus:
        """The draft with every decision so far, or just the part of it that has been accepted."""
        return self.review_state().derivation.result(only_accepted)

    def base(self) -> Thesaurus:
        """What proposals and decisions are added to: the thesaurus being extended, if any."""
        with self.store.reading() as database:
            released_iri = released_base_iri(database)
        return base_of(self.edition, self.settings, released_iri)

    @collector_paused()
    def review_state(self) -> ReviewState:
        """As of now. To decide anything, use `reviewing.Review`."""
        base = self.base()
        with self.store.reading() as database:
            decisions, register = read_log(database), read_register(database)
            aliases = read_aliases(database)
        state = ReviewState(base, self.proposals, decisions, register)
        apply_aliases(aliases, state)
        return state

    def export(
        self,
        path: Path | str,
        format: str | None = None,
        *,
        only_accepted: bool = False,
        progress: Progress = SILENT,
    ) -> list[str]:
        """Write the thesaurus in one format, and return what that format could not hold."""
        check_output(path := Path(path))
        thesaurus = self.thesaurus(only_accepted=only_accepted)
        with staging(self.folder, path.parent, progress) as stage:
            return write_thesaurus(thesaurus, stage / path.name, format)

    def affinities(self, scheme: str | None = None) -> Iterator[Affinity]:
        """Every pair of subjects above zero, in the given scheme or the project's own."""
        return affinities(self.stream, self.subjects, parse_scheme(scheme or self.settings.scheme))

    def clusters(
        self,
        scheme: str | None = None,
        top: int | None = None,
        *,
        linkage: str | None = None,
        min_support: int | None = None,
    ) -> Iterator[Cluster]:
        """The merges, closest first. What is not given is as in the project's settings."""
        parsed = parse_scheme(scheme or self.settings.scheme)
        subjects = self.subjects
        counter = Counter(self.stream, parsed.unit, len(subjects))
        support = self.settings.min_support if min_support is None else min_support
        edges = merging_pairs(counter, [parsed], linkage or self.settings.linkage, support, top)
        return merges(edges[parsed], subjects)

    @cached_property
    def proposals(self) -> Proposals:
        """Its `labels` are in the order of the vocabulary's terms."""
        if (record := self._record("proposals")) is None:
            advice = f"Make one with: thesaurus-builder build --project {self.folder}"
            raise FileError(self.folder, f"has no draft yet. {advice}")
        return records.proposals_from(record)

    @cached_property
    def edition(self) -> Edition | None:
        """The project's own copy of the thesaurus being extended."""
        with self._same_build() as database:
            return read_edition(database)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return records.vocabulary_from(self._record("vocabulary"))

    @property
    def subjects(self) -> list[str]:
        """The terms that are clustered, by rank."""
        return self.vocabulary.labels[: self.vocabulary.subjects]

    @cached_property
    def runners_up(self) -> tuple[Term, ...]:
        return records.terms_from(self._record("runners_up"))

    @cached_property
    def set_aside(self) -> list[SetAside]:
        return [SetAside(*values) for values in self._record("set_aside")]

    @cached_property
    def documents(self) -> Sequence[Document]:
        with self._same_build() as database:
            columns = ", ".join(Packed._fields)
            rows = database.execute(f"SELECT {columns} FROM documents ORDER BY number")
            return Documents(Spool(map(Packed._make, rows)))

    @cached_property
    def stream(self) -> TermStream:
        if (stream := load_stream(self.folder, self.build_id)) is None:
            shards = make_shards(self.documents, self.vocabulary.language)
            stream = term_stream(shards, self.vocabulary)
            save_stream(self.folder, self.build_id, stream)
        return stream

    @cached_property
    def concordance(self) -> Concordance:
        return Concordance(self.vocabulary, self.stream, self.documents)

    def _record(self, name: str) -> Any:
        with self._same_build() as database:
            return records.get(database, name)

    @contextmanager
    def _same_build(self) -> Iterator[sqlite3.Connection]:
        with self.store.reading() as database:
            if records.get(database, "build") != self.build_id:
                raise FileError(self.folder, "was rebuilt while it was being read. Try again.")
            yield database
