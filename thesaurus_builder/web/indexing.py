"""The project's documents as tagged for the page, and again when the thesaurus has changed."""

import threading
from collections.abc import Sequence
from functools import cached_property

from thesaurus_builder.index.vocabulary import Term
from thesaurus_builder.progress import Progress
from thesaurus_builder.project.project import Project
from thesaurus_builder.tagging.meaning import TextVectors
from thesaurus_builder.tagging.subject_index import SubjectIndex
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.workers import Workers
from thesaurus_builder.workflows.tagging.coverage import index_documents, phrases_of
from thesaurus_builder.workflows.tagging.tags import text_vectors


class Indexing(Progress):
    """For one build. It has a lock of its own, so that tagging keeps no decision waiting."""

    def __init__(self, project: Project) -> None:
        self._project, self._lock = project, threading.RLock()
        self.latest: SubjectIndex | None = None
        self.doing: tuple[str, int, int | None] = "", 0, None

    def step(self, name: str, done: int = 0, total: int | None = None) -> None:
        self.doing = name, done, total

    def index(self, thesaurus: Thesaurus) -> SubjectIndex:
        """`thesaurus` must be a copy that nothing changes."""
        with self._lock:
            if not self.latest or not tag_alike(self.latest.thesaurus, thesaurus):
                self.latest = index_documents(
                    self._project, thesaurus, self._vectors, Workers(self)
                )
            return self.latest

    @cached_property
    def phrases(self) -> Sequence[Term]:
        with self._lock:
            return phrases_of(self._project, Workers(self))

    @cached_property
    def _vectors(self) -> TextVectors | None:
        return text_vectors(self._project.vocabulary.language, self._project, self)


def tag_alike(one: Thesaurus, other: Thesaurus) -> bool:
    """To accept a suggestion changes no tag."""
    return one.concepts == other.concepts and list(one.links()) == list(other.links())
