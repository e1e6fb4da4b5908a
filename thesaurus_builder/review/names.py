"""Between what reviewers type or read and the identifiers of concepts, past and present."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cached_property

from thesaurus_builder.language import language_for
from thesaurus_builder.language.base import Key
from thesaurus_builder.language.folding import Folding
from thesaurus_builder.review.decisions import RefusedError
from thesaurus_builder.review.derivation import Derivation
from thesaurus_builder.review.effects import Keep
from thesaurus_builder.review.languages import LanguageTags
from thesaurus_builder.thesaurus.checks.labels import is_language_tag, tidy_text
from thesaurus_builder.thesaurus.identifiers import new_identifier
from thesaurus_builder.thesaurus.model import label_key
from thesaurus_builder.thesaurus.values import (
    Annotation,
    ConceptId,
    Item,
    Label,
    Link,
    Note,
    Synonym,
)
from thesaurus_builder.wording import counted

MAX_LABEL, MAX_NOTE = 500, 20_000


def note_tag(note: Note) -> str:
    return {"definition": "DEF", "scopeNote": "SN"}.get(note.kind, "NOTE")


def typed_text(text: str, limit: int = MAX_NOTE) -> str:
    """On one line, and with nothing that a file format would refuse."""
    if len(text) > limit:
        raise RefusedError(f"“{text[:30]}…” is longer than {limit:,} characters.")
    text = re.sub(r"[\ud800-\udfff\ufffe\uffff]", "", text)
    return tidy_text(unicodedata.normalize("NFC", " ".join(text.split())))


def typed_lines(text: str) -> str:
    """As `typed_text`, for a note: its line breaks are kept, with at most one empty line."""
    typed_text(text)  # refuses what is too long
    return re.sub(r"\n{3,}", "\n\n", "\n".join(map(typed_text, text.splitlines()))).strip()


class Names:
    def __init__(
        self, derivation: Derivation, register: Mapping[Label, ConceptId], tags: LanguageTags
    ) -> None:
        self._tags = tags
        self._derivation, self._thesaurus = derivation, derivation.thesaurus
        self.language = self._thesaurus.metadata.language
        self._drafted = derivation.proposals.labels
        if any(map(tags.is_former_main, {label.language for label in register})):
            register = tags.current(dict(register))
        self.register = {**register, **{label: key for key, label in self._drafted.items()}}
        """Every label that has had an identifier."""
        self._labels = {concept: label for label, concept in self.register.items()}

    @cached_property
    def folding(self) -> Folding:
        return Folding(language_for(self.language))

    @cached_property
    def _by_key(self) -> dict[Key, ConceptId]:
        """The main language has the last word on a spelling that several share."""
        labels = sorted(self.register, key=lambda label: label.language == self.language)
        return {self.folding.key(label.text): self.register[label] for label in labels}

    def learn(self, concept: ConceptId, label: Label) -> None:
        self._labels.setdefault(concept, label)
        if label not in self.register:
            self.register[label] = concept
            self._by_key.setdefault(self.folding.key(label.text), concept)

    def typed_language(self, language: str | None) -> str:
        """By default the main one."""
        tag = self._tags.spelled(language or self.language)
        if language and not is_language_tag(tag):
            raise RefusedError(f"“{language}” is not a language code, such as en or pt-BR.")
        return tag

    def typed(self, text: str, language: str | None = None) -> Label:
        tag = self.typed_language(language)
        text = typed_text(text, MAX_LABEL)
        if not text:
            raise RefusedError("A label cannot be empty.")
        return Label(text, tag)

    def label(self, concept: ConceptId) -> Label:
        """Its preferred label, or the last that it had."""
        entry = self._thesaurus.concepts.get(concept)
        if entry and entry.preferred:
            name = self._thesaurus.name(concept)
            alike = (label for label in entry.preferred if label.text == name)
            return min(alike, key=lambda label: label.language != self.language)
        return self._drafted.get(concept) or self._labels.get(concept) or Label(concept, "")

    def title(self, item: Item) -> str:
        match item:
            case Link(source, relation, target):
                return f"{self.label(source).text} {relation} {self.label(target).text}"
            case Synonym(concept, label):
                return f"{self.label(concept).text} UF {label.text}"
            case Annotation(concept, note):
                return f"{self.label(concept).text} {note_tag(note)} {' '.join(note.text.split())}"
        return self.label(item).text

    def in_brief(self, concepts: Sequence[ConceptId]) -> str:
        """One concept by its label, and several by their number."""
        if len(concepts) == 1:
            return f"“{self.title(concepts[0])}”"
        return counted(len(concepts), "term")

    def other(self, item: Item) -> str:
        """What stands after the relation in an item's title."""
        match item:
            case Link(target=target):
                return self.title(target)
            case Synonym(_, text) | Annotation(_, text):
                return text.text
        return ""

    def is_known(self, concept: ConceptId) -> bool:
        return concept in self._labels or concept in self._thesaurus.concepts

    def drafted(self, term: str) -> ConceptId | None:
        """The identifier that a build gave or would give this term, whatever has become of it."""
        return self.register.get(Label(term, self.language)) or self._by_key.get(
            self.folding.key(term)
        )

    def holder(self, label: Label) -> ConceptId | None:
        """The concept in use that has this label."""
        holders = self._thesaurus.labelled(label)
        return min((c for c in holders if self._thesaurus.in_use(c)), default=None)

    def find(self, term: str) -> ConceptId | None:
        """The concept in use that a term leads to, in any case or number."""
        label = self.typed(term)
        if holder := self.holder(label):
            return holder
        concept = self._derivation.survivor(self.drafted(label.text) or "")
        return concept if self._thesaurus.in_use(concept) else None

    def fresh(self, label: Label) -> ConceptId:
        """For a new concept: the identifier that its label had before, if that is free."""
        before = self.drafted(label.text) if label.language == self.language else None
        if (
            before
            and self._labels[before].language == label.language
            and before not in self._thesaurus.concepts
        ):
            return before
        return new_identifier(label_key(label), self._labels.keys() | self._thesaurus.concepts)

    def keep(self, concept: ConceptId) -> tuple[Keep, ...]:
        """What accepts a drafted concept, so that an assessment of it holds by itself."""
        if first := self._derivation.kept.get(concept):
            return (Keep(concept, first),)
        if concept in self._thesaurus.concepts and concept not in self._thesaurus.suggestions:
            return ()  # inherited, or a reviewer's own
        return (Keep(concept, self.label(concept)),)
