"""An open project: its thesaurus, its terms and their clusters."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from thesaurus_builder import advice
from thesaurus_builder.affinity.clusters import Cluster, merges, merging_pairs
from thesaurus_builder.affinity.counts import Affinity, PairCounter, affinities
from thesaurus_builder.affinity.schemes import parse_scheme
from thesaurus_builder.corpus.documents import SetAside
from thesaurus_builder.corpus.packing import Documents
from thesaurus_builder.corpus.shards import make_shards
from thesaurus_builder.corpus.spool import Spool
from thesaurus_builder.errors import FileError
from thesaurus_builder.formats import write_thesaurus
from thesaurus_builder.formats.catalogue import format_for
from thesaurus_builder.index.concordance import Concordance
from thesaurus_builder.index.phrase_search import PhraseSearch
from thesaurus_builder.index.stream import TermStream, term_stream
from thesaurus_builder.index.vocabulary import Term, Vocabulary
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.project.dates import dated_for
from thesaurus_builder.project.editions import apply_aliases, base_of
from thesaurus_builder.project.released_iris import with_released_iris
from thesaurus_builder.project.settings import Settings
from thesaurus_builder.project.settings_file import read_settings
from thesaurus_builder.review.assisted import AssistantSuggestion, is_open, with_assisted
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.store.cache import load_stream, save_stream
from thesaurus_builder.store.database import Store
from thesaurus_builder.store.outputs import check_output
from thesaurus_builder.store.snapshot import Edition, Snapshot
from thesaurus_builder.store.staging import staging
from thesaurus_builder.store.transaction import Transaction
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.proposals import Proposals
from thesaurus_builder.thesaurus.values import ConceptId

if TYPE_CHECKING:
    from thesaurus_builder.relations.term_scores import TermScores
    from thesaurus_builder.workflows.review import Review


class Project:
    """A project as its last build left it. Open it again to see a later build."""

    def __init__(
        self, folder: Path, snapshot: Snapshot | None = None, settings: Settings | None = None
    ) -> None:
        """What a workflow has loaded already is given, and the rest is read."""
        self.folder = folder
        self.store = Store(folder)
        self.snapshot = snapshot or self.store.snapshot()
        if not self.snapshot.build:
            raise FileError(folder, "there is no project here. " + advice.make_project(folder))
        self._build = self.snapshot.build
        self.build_id, self.revision = self._build.id, self.snapshot.revision
        self.aliases = self.snapshot.aliases
        self.settings = settings or read_settings(folder)

    @classmethod
    def open(cls, folder: Path | str) -> Self:
        return cls(Path(folder))

    @property
    def exports(self) -> Path:
        return self.folder / "exports"

    @property
    def has_draft(self) -> bool:
        """Not if its terms have only been counted, for a study."""
        return self.snapshot.has_draft

    def thesaurus(self, *, only_accepted: bool = False) -> Thesaurus:
        """The draft with every decision so far, or just the part of it that has been accepted."""
        self.review_state()
        return self.derived(only_accepted)

    def derived(self, only_accepted: bool = False) -> Thesaurus:
        """As `thesaurus`, from `state` as it is. It has every IRI that has been released."""
        state, released = self.state, self.snapshot.released
        thesaurus, _ = with_released_iris(state.derivation, released, only_accepted)
        thesaurus.rejected_matches = {
            (thesaurus.iri(concept), iri) for concept, iri in state.rejected_matches()
        }
        return thesaurus

    def review(self, reviewer: str | None = None, *, progress: Progress = SILENT) -> "Review":
        """To make decisions under this name, or else the login name. Use it in a `with` block."""
        from thesaurus_builder.workflows.recorder import Recorder
        from thesaurus_builder.workflows.review import Review

        return Review(Recorder(self.folder), reviewer, progress)

    def base(self) -> Thesaurus:
        """What proposals and decisions are added to: the thesaurus being extended, if any."""
        return base_of(self.edition, self.settings, self.snapshot.released_base_iri)

    @cached_property
    def state(self) -> ReviewState:
        """The review as it was when last read from the store. It is derived once."""
        proposals, assisted = self.proposals, self.snapshot.assisted
        return self._state_with(with_assisted(proposals, assisted) if assisted else proposals)

    def unassisted_state(self) -> ReviewState:
        """Another, without what a language model has suggested."""
        return self._state_with(self.proposals)

    def _state_with(self, proposals: Proposals) -> ReviewState:
        state = ReviewState(self.base(), proposals, self.snapshot.log, self.snapshot.register)
        apply_aliases(self.aliases.names, state)
        return state

    def assistant_suggestions(self) -> list[AssistantSuggestion]:
        """Those that are open in `state`."""
        return [one for one in self.snapshot.assisted if is_open(self.state, one)]

    def review_state(self) -> ReviewState:
        """`state`, with what has been decided and released since."""
        self.state  # noqa: B018 (derived before the store is locked)
        with self.store.reading() as transaction:
            self.catch_up(transaction)
        return self.state

    def catch_up(self, transaction: Transaction) -> None:
        if (releases := transaction.releases()) != self.snapshot.releases:
            released = transaction.last_release()
            self.snapshot = replace(self.snapshot, releases=releases, stored_release=released)
            vars(self).pop("state", None)
        if decisions := transaction.decisions(after=len(self.state.log)):
            self.state.catch_up(decisions)
            self.aliases = transaction.aliases()
            apply_aliases(self.aliases.names, self.state)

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
        state = self.review_state()
        thesaurus = self.derived(only_accepted)
        thesaurus = dated_for(format_for(path, format), thesaurus, state.log)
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
        counter = PairCounter(self.stream, parsed.unit, len(subjects))
        support = self.settings.min_support if min_support is None else min_support
        edges = merging_pairs(counter, [parsed], linkage or self.settings.linkage, support, top)
        return merges(edges[parsed], subjects)

    @property
    def proposals(self) -> Proposals:
        """What the last build suggested."""
        if not self._build.proposals:
            raise FileError(self.folder, "has no draft yet. " + advice.make_draft(self.folder))
        return self._build.proposals.value

    @property
    def term_concepts(self) -> list[ConceptId]:
        """The concept of each of the vocabulary's terms, by rank."""
        return list(self.proposals.labels)[: len(self.vocabulary.terms)]

    @property
    def edition(self) -> Edition | None:
        """The project's own copy of the thesaurus being extended."""
        return self.snapshot.edition

    @property
    def vocabulary(self) -> Vocabulary:
        return self._build.vocabulary.value

    @property
    def subjects(self) -> list[str]:
        """The terms that are clustered, by rank."""
        return self.vocabulary.labels[: self.vocabulary.subjects]

    @property
    def runners_up(self) -> tuple[Term, ...]:
        return self._build.runners_up.value

    @property
    def set_aside(self) -> list[SetAside]:
        return list(self._build.set_aside.value)

    @cached_property
    def documents(self) -> Documents:
        with self.store.reading() as transaction:
            if transaction.build_id() != self.build_id:
                raise FileError(self.folder, "was rebuilt while it was being read. Try again.")
            return Documents(Spool(transaction.documents()))

    @cached_property
    def stream(self) -> TermStream:
        if (stream := load_stream(self.folder, self.build_id)) is None:
            shards = make_shards(self.documents, self.vocabulary.language)
            stream = term_stream(shards, self.vocabulary)
            save_stream(self.folder, self.build_id, stream)
        return stream

    @cached_property
    def term_scores(self) -> "TermScores":
        """The terms' vectors, and the features and probabilities of their likeliest pairs."""
        from thesaurus_builder.project import scores  # loads much of scipy

        # A study's project has no draft, and so has not settled whether to use the model.
        used_model = self._build.used_model if self.has_draft else self.settings.use_model
        found = scores.load_term_scores(self.folder, self.build_id)
        return found or scores.score_terms_again(
            self.folder, self.build_id, self.settings, self.concordance, use_model=bool(used_model)
        )

    @cached_property
    def phrase_search(self) -> PhraseSearch:
        return PhraseSearch(self.documents, self.vocabulary.folding())

    @cached_property
    def concordance(self) -> Concordance:
        return Concordance(self.vocabulary, self.stream, self.documents)
