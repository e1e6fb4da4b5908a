"""All that a store held at one moment, but for the documents' text and the rows of sheets."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from thesaurus_builder.cache.fingerprints import fingerprint
from thesaurus_builder.corpus.documents import SetAside
from thesaurus_builder.index.vocabulary import Term, Vocabulary
from thesaurus_builder.review.assisted import AssistantSuggestion
from thesaurus_builder.review.decisions import Decision
from thesaurus_builder.store import codec
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.numbering import Numbering
from thesaurus_builder.thesaurus.proposals import Proposals
from thesaurus_builder.thesaurus.values import ConceptId, Label

T = TypeVar("T")

Register = dict[Label, ConceptId]
"""Every label that has had an identifier, oldest first."""


class Stored(Generic[T]):
    """A value that is decoded on first use, since most commands need few of them."""

    def __init__(self, coded: str | bytes) -> None:
        self._coded = coded

    @property
    def fingerprint(self) -> str:
        return fingerprint(self._coded if isinstance(self._coded, bytes) else self._coded.encode())

    @cached_property
    def value(self) -> T:
        coded = self._coded
        value: T = codec.unpack(coded) if isinstance(coded, bytes) else codec.loads(coded)
        return value


class Provenance(NamedTuple):
    """What a build was made from, so that the next can tell what has changed."""

    documents: str = ""
    """A fingerprint of them."""
    inputs: str = ""
    """A fingerprint of everything, the installation too."""
    notes: str = ""
    """What the user was told as its draft was made, as a `Transcript` has it."""


class StoredBuild(NamedTuple):
    """`id` is a hash of the text and terms that were counted. A study has no `proposals`."""

    id: str
    vocabulary: Stored[Vocabulary]
    runners_up: Stored[tuple[Term, ...]]
    set_aside: Stored[tuple[SetAside, ...]]
    proposals: Stored[Proposals] | None
    used_model: bool | None
    """None for a build of store version 2, which kept no record of it."""
    provenance: Provenance = Provenance()


@dataclass(frozen=True)
class Edition:
    """The thesaurus being extended. `notices` say where it was at odds with earlier decisions."""

    thesaurus: Thesaurus
    checksum: str
    notices: tuple[str, ...] = ()


class Aliases(NamedTuple):
    """What the IRIs of accepted concepts end in, and how the edition, if any, forms the next."""

    names: Mapping[ConceptId, str] = {}
    numbering: Numbering | None = None


class StoredRelease(NamedTuple):
    version: str
    date: str
    concepts: int
    changes: int
    base_iri: str


@dataclass(frozen=True)
class Snapshot:
    """With no arguments, that of a project that has yet to be built."""

    revision: int = 0
    """How many builds have been saved."""
    build: StoredBuild | None = None
    register: Register = field(default_factory=dict)
    log: tuple[Decision, ...] = ()
    stored_edition: tuple[Stored[Thesaurus], str, tuple[str, ...]] | None = None
    aliases: Aliases = field(default_factory=Aliases)
    releases: tuple[StoredRelease, ...] = ()
    stored_release: Stored[Thesaurus] | None = None
    assisted: tuple[AssistantSuggestion, ...] = ()
    assisted_revision: int = 0
    """How often the assistant's suggestions have changed."""

    @property
    def has_draft(self) -> bool:
        return self.build is not None and self.build.proposals is not None

    @property
    def edition(self) -> Edition | None:
        if not self.stored_edition:
            return None
        thesaurus, checksum, notices = self.stored_edition
        return Edition(thesaurus.value, checksum, notices)

    @property
    def released(self) -> Thesaurus | None:
        """The last release. Its concepts' identifiers are their IRIs."""
        return self.stored_release.value if self.stored_release else None

    @property
    def released_base_iri(self) -> str | None:
        return self.releases[0].base_iri if self.releases else None
