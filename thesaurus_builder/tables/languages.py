"""The languages that headings and cells name."""

import re
from functools import lru_cache

_NAMES = {
    "ar": "arabic", "bg": "bulgarian", "ca": "catalan català", "cs": "czech čeština",
    "cy": "welsh cymraeg", "da": "danish dansk", "de": "german deutsch allemand alemán duits",
    "el": "greek", "en": "english englisch anglais inglés engels inglese",
    "es": "spanish español spanisch espagnol castellano", "et": "estonian", "eu": "basque",
    "fa": "persian", "fi": "finnish suomi", "fr": "french français francais französisch francés",
    "ga": "irish", "gl": "galician", "he": "hebrew", "hi": "hindi", "hr": "croatian",
    "hu": "hungarian magyar", "id": "indonesian", "is": "icelandic",
    "it": "italian italiano italienisch italien", "ja": "japanese", "ko": "korean", "la": "latin",
    "lt": "lithuanian", "lv": "latvian", "ms": "malay", "mt": "maltese", "nb": "bokmål",
    "nl": "dutch nederlands niederländisch néerlandais", "nn": "nynorsk", "no": "norwegian norsk",
    "pl": "polish polski", "pt": "portuguese português", "ro": "romanian", "ru": "russian",
    "sk": "slovak", "sl": "slovenian slovene", "sq": "albanian", "sr": "serbian",
    "sv": "swedish svenska", "sw": "swahili", "th": "thai", "tr": "turkish türkçe",
    "uk": "ukrainian", "vi": "vietnamese", "zh": "chinese",
}  # fmt: skip
_CODES = {name: code for code, names in _NAMES.items() for name in (code, *names.split())}


@lru_cache(1024)
def language_named(text: str) -> str:
    """The tag of a widespread language, from its name or code; empty for any other text.

    >>> [language_named(text) for text in ("Deutsch", "EN", "pt_br", "fre", "BT", "cat")]
    ['de', 'en', 'pt-BR', 'fr', '', '']
    """
    text = text.strip().casefold()
    if code := _CODES.get(text):
        return code
    if (found := re.fullmatch(r"([a-z]{2})[-_]([a-z]{2}|han[st])", text)) and found[1] in _NAMES:
        region = found[2].upper() if len(found[2]) == 2 else found[2].title()
        return (
            ""
            if found[1] in ("id", "no") or region in ("ID", "BT", "NT", "UF")
            else f"{found[1]}-{region}"
        )
    return standard_language(text) if text in _THREE_LETTERS else ""


_THREE_LETTERS = frozenset("eng ger deu fre fra spa ita dut nld pol swe rus jpn chi zho".split())


@lru_cache(1024)
def standard_language(text: str) -> str:
    """For a cell that is known to give a language: any name above, or any valid code."""
    from langcodes import standardize_tag, tag_is_valid

    if code := _CODES.get(text.casefold()):
        return code
    return standardize_tag(text) if len(text) < 36 and tag_is_valid(text) else ""


def language_name(tag: str) -> str:
    """In English, with the tag where the name alone does not say all.

    >>> [language_name(tag) for tag in ("de", "pt-BR", "mi")]
    ['German', 'Portuguese (pt-BR)', 'the language with the code mi']
    """
    code = tag.partition("-")[0]
    if code not in _NAMES:
        return f"the language with the code {tag}"
    name = _NAMES[code].split()[0].capitalize()
    return name if code == tag else f"{name} ({tag})"
