"""What differs between languages: stop words, inflection, word classes and the head rule."""

from functools import cache

from thesaurus_builder.language.base import Language
from thesaurus_builder.language.english import English
from thesaurus_builder.language.french import French
from thesaurus_builder.language.german import German

LANGUAGES: dict[str, type[Language]] = {"en": English, "de": German, "fr": French}


@cache
def language_for(tag: str) -> Language:
    """The rules for a tag such as `en-GB`; the neutral ones for a language that has none."""
    code = tag.partition("-")[0].lower()
    return LANGUAGES.get(code, Language)(code)
