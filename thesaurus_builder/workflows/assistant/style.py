"""A model's label, written as this thesaurus writes its own."""

import re
from collections import Counter
from functools import cached_property

from thesaurus_builder.language import language_for
from thesaurus_builder.language.house_style import HouseStyle
from thesaurus_builder.project.project import Project
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.thesaurus.model import primary_language

_WORD = re.compile(r"[^\W\d_]+")
_WITHIN_SENTENCE = re.compile(r"(?<=[^\W\d_] )[^\W\d_]+")


class LabelStyle:
    """That of the thesaurus being extended, or else of the draft."""

    def __init__(self, project: Project, state: ReviewState) -> None:
        self._project, self._state = project, state
        self._language = language_for(state.names.language)
        self._styles: dict[str, HouseStyle] = {}

    def preferred(self, text: str) -> str:
        """In the thesaurus's capitals and number."""
        text, style = self._as_in_prose(text), self._style(self._state.names.language)
        if self._language.code != "en" or not text.split()[-1].islower():
            return style.cased(text)
        singular = self._singular(text)
        if not style.plural:
            return style.cased(singular)
        return style.preferred(text, self._usage) if singular == text else style.cased(text)

    def alternative(self, text: str) -> str:
        return self._style(self._state.names.language).cased(self._as_in_prose(text))

    def translated(self, text: str, language: str, original: str) -> str:
        """A term that is no name in one language is none in another."""
        if original.islower() and not language_for(language).capitalises_nouns:
            text = _WORD.sub(lambda word: word[0].lower() if word[0].istitle() else word[0], text)
        return self._style(language).cased(text)

    def _style(self, language: str) -> HouseStyle:
        if language not in self._styles:
            inherited = self._state.derivation.base.concepts_in_use()
            labels = [
                label.text
                for concept in inherited or self._state.thesaurus.concepts_in_use()
                for label in concept.preferred
                if primary_language(label.language or language) == primary_language(language)
            ]
            style = self._styles[language] = HouseStyle(labels, language_for(language))
            if not inherited:
                style.plural = self._project.settings.plural
        return self._styles[language]

    def _as_in_prose(self, text: str) -> str:
        """Models like capitals. A word keeps its own if the documents treat it as a name."""
        if self._language.capitalises_nouns:
            return text

        def spelled(found: re.Match[str]) -> str:
            word, lower = found[0], found[0].lower()
            if not word.istitle() or len(word) == 1:
                return word
            if self._usage[word] or self._usage[lower]:
                return word if self._usage[word] > 3 * self._usage[lower] else lower
            return lower if self._language.is_word(lower) else word

        return _WORD.sub(spelled, text)

    def _singular(self, text: str) -> str:
        """Unless the documents have it only in the plural, as "human resources"."""
        *before, last = text.split()
        singular = " ".join([*before, self._language.fold(last)])
        if self._language.plural(singular) != text:
            return text
        search = self._project.phrase_search
        return text if search.has(text) and not search.has(singular) else singular

    @cached_property
    def _usage(self) -> Counter[str]:
        texts = (one.text for document in self._project.documents for one in document.paragraphs)
        return Counter(word for text in texts for word in _WITHIN_SENTENCE.findall(text))
