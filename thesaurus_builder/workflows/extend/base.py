"""What a draft is added to, as the stages of a build see it."""

from functools import cached_property

from thesaurus_builder.cache.fingerprints import fingerprint_of
from thesaurus_builder.project.editions import base_of
from thesaurus_builder.project.settings import DESCRIPTIVE_SETTINGS, Settings
from thesaurus_builder.store import codec
from thesaurus_builder.store.snapshot import Edition, Snapshot, Stored
from thesaurus_builder.terms.base_vocabulary import BaseVocabulary
from thesaurus_builder.thesaurus.model import Thesaurus


class LazyBase:
    """The `edition`, or else an empty thesaurus, without the title and the like of the settings."""

    def __init__(self, edition: Edition | None, settings: Settings, snapshot: Snapshot) -> None:
        self._edition = edition
        # Evidence may cite an inherited concept's IRI.
        described = settings.without(*DESCRIPTIVE_SETTINGS, *(() if edition else ["base_iri"]))
        self._settings, self._iri = described, snapshot.released_base_iri if edition else None
        stored, checksum, _ = snapshot.stored_edition or (None, "", ())
        if not edition or edition.checksum != checksum:
            stored = Stored(codec.pack(edition.thesaurus)) if edition else None  # as it will be
        self.fingerprint = fingerprint_of(stored, described.metadata(), self._iri)

    @cached_property
    def thesaurus(self) -> Thesaurus:
        return base_of(self._edition, self._settings, self._iri)

    @cached_property
    def vocabulary(self) -> BaseVocabulary | None:
        """None unless a thesaurus is being extended."""
        return BaseVocabulary(self.thesaurus, self._settings.language) if self._edition else None
