"""Recognising prose in another language than the project's, by its function words or its script.

A general language identifier names some language for any text, also for a table or a list of Latin
names. Here text counts as foreign only on positive evidence, since it will then be left out.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from thesaurus_builder.corpus.runs import runs_among

# Each language's commonest words. Only those in lower case count: "DE" and "Na" are codes.
_LANGUAGES = {
    "en": (
        "English",
        "the of and to is that for with are this be by it from which was have in a an as at on or "
        "no do not",
    ),
    "de": (
        "German",
        "der die und das den von zu mit ist des sich im für auf nicht dem eine ein in oder wird "
        "werden sind nach bei auch als aus einer durch dass sie es was an",
    ),
    "fr": (
        "French",
        "de le la les des et du est une dans pour sur au aux qui par à un en que sont pas avec ce "
        "cette il ou se ne plus ont son ses être été a on",
    ),
    "es": (
        "Spanish",
        "de la el los las y del que en por con una para es se un al como su sus son más lo no a",
    ),
    "it": (
        "Italian",
        "di il che e la della per un è del non le dei con nel sono una in da delle gli si al alla "
        "nella come anche più a",
    ),
    "pt": (
        "Portuguese",
        "de o a que e do da em um para com não uma os as dos das ao é no na por se são mais como",
    ),
    "nl": (
        "Dutch",
        "de het een van en dat op te voor met zijn niet wordt aan ook is in of die door worden bij",
    ),
    "sv": ("Swedish", "och i att det som en på är av för med till den har de inte om ett kan"),
    "da": ("Danish", "og i at det er en til på af for med som den har de ikke der et kan fra"),
    "nb": ("Norwegian", "og i å det er en til på av for med som den har de ikke at et kan fra"),
    "fi": (
        "Finnish",
        "ja on ei että se oli ovat tai myös kun mutta joka jotka sen kuin voi sekä ole jos mukaan "
        "tämä niin vain jonka",
    ),
    "pl": ("Polish", "i w z na się nie do że jest to o od po przez dla oraz są jak lub który"),
    "cs": ("Czech", "a v se na je že s z o do to pro k ve by jsou nebo od po za který které jako"),
    "hr": ("Croatian", "i u je se na da za su od s sa koji koje ili kao iz to by ne što"),
    "hu": ("Hungarian", "a az és hogy nem is egy meg vagy van de csak már volt amely kell szerint"),
    "ro": ("Romanian", "de și şi în la a cu pe din care este un o pentru să nu sunt se mai sau"),
    "tr": ("Turkish", "ve bir bu için ile de da olarak olan daha çok en gibi veya her göre sonra"),
    "id": ("Indonesian", "yang dan di dengan untuk dari ini itu dalam pada tidak adalah ke atau"),
}
_OWN_NAMES = dict(
    pair.split(":")
    for pair in """en:English de:Deutsch fr:Français es:Español it:Italiano pt:Português
    nl:Nederlands sv:Svenska da:Dansk nb:Norsk fi:Suomi pl:Polski cs:Čeština hr:Hrvatski hu:Magyar
    ro:Română tr:Türkçe id:Indonesia""".split()
)
_WORDS = {code: frozenset(words.split()) for code, (_, words) in _LANGUAGES.items()}
# These also join the words of names and dishes, as in "pot au feu", so they do not show prose.
_IN_NAMES = frozenset(
    """de du des la le les au aux en et sur von der den und mit im van di del della dei da do dos
    das el los las con al alla of the and""".split()
)
_SCRIPTS = {
    "Greek": "\u0370-\u03ff",
    "Cyrillic": "\u0400-\u052f",
    "Armenian": "\u0530-\u058f",
    "Hebrew": "\u0590-\u05ff",
    "Arabic": "\u0600-\u06ff",
    "Indic": "\u0900-\u0dff",
    "Thai": "\u0e00-\u0e7f",
    "Georgian": "\u10a0-\u10ff",
    "Chinese or Japanese": "\u3040-\u30ff\u4e00-\u9fff",
    "Korean": "\uac00-\ud7af",
}
_SCRIPT_WORDS = {name: re.compile(f"[{letters}]{{2,}}") for name, letters in _SCRIPTS.items()}
_OTHER_SCRIPT = re.compile(f"[{''.join(_SCRIPTS.values())}]{{2}}")
# The bytes that begin none of their letters in UTF-8. Deleting these is much faster than searching.
_NOT_OPENING_SCRIPTS = bytes([*range(0xCD), 0xE2, *range(0xEE, 0x100)])
_LATIN_LETTER = re.compile("[A-Za-z]")
_SAMPLED_CHARACTERS, _SAMPLED_PIECES = 20_000, 50
_FEWEST_WORDS, _FEWEST_LETTERS, _FEWEST_FUNCTION_WORDS = 20, 60, 3
_LEAST_SHARE, _MOST_FOR_ONE_WORD = 0.1, 0.05  # of all words
_FEWEST_TOGETHER = 20  # documents
_LEAST_FOREIGN_PART = 0.2  # of a document; less is taken for quotations


class ForeignText(NamedTuple):
    """`language` is a code or a script's name, and `paragraphs` are by number, or None for all."""

    language: str
    characters: int
    paragraphs: list[int] | None


def language_name(language: str) -> str:
    if is_script(language):
        return f"{language} script"
    return _LANGUAGES[language][0] if language in _LANGUAGES else f"“{language}”"


def own_name(tag: str) -> str:
    """As its speakers would look for it in a menu."""
    return _OWN_NAMES.get(tag.partition("-")[0], tag)


def is_script(language: str) -> bool:
    return language in _SCRIPTS


def foreign_texts(documents: Sequence[Sequence[str]], language: str) -> list[ForeignText | None]:
    """The `foreign_text` of each. Many documents are sooner ruled out all together."""
    if len(documents) < _FEWEST_TOGETHER:
        return [foreign_text(paragraphs, language) for paragraphs in documents]
    samples = [_sample(paragraphs, sum(map(len, paragraphs))) for paragraphs in documents]
    markers = runs_among(samples, _markers(language.partition("-")[0])).tolist()
    return [
        foreign_text(paragraphs, language)
        if found >= _FEWEST_FUNCTION_WORDS or _has_other_script(sample)
        else None
        for paragraphs, sample, found in zip(documents, samples, markers, strict=True)
    ]


def foreign_text(paragraphs: Sequence[str], language: str) -> ForeignText | None:
    """A document that is in another language, or those paragraphs of a bilingual one that are."""
    total = sum(map(len, paragraphs))
    sample = _sample(paragraphs, total)
    if not _may_be_foreign(sample, language):
        return None
    if other := other_language(sample, language):
        return ForeignText(other, total, None)
    if len(paragraphs) == 1:
        return None
    sizes: Counter[str] = Counter()
    numbers = []
    for number, text in enumerate(paragraphs):
        if other := other_language(text[:_SAMPLED_CHARACTERS], language):
            sizes[other] += len(text)
            numbers.append(number)
    if sizes.total() < _LEAST_FOREIGN_PART * total:
        return None
    whole = len(numbers) == len(paragraphs)
    return ForeignText(sizes.most_common(1)[0][0], sizes.total(), None if whole else numbers)


def other_language(text: str, language: str) -> str | None:
    """The language or script of prose that is clearly not in `language`.

    >>> other_language("Le bilan est un tableau qui présente ce que possède la firme. " * 2, "en")
    'fr'
    """
    own = language.partition("-")[0]
    if own in _WORDS and _has_other_script(text):
        letters = {name: len("".join(words.findall(text))) for name, words in _SCRIPT_WORDS.items()}
        script = max(letters, key=letters.__getitem__)
        if letters[script] >= max(_FEWEST_LETTERS, 4 * len(_LATIN_LETTER.findall(text))):
            return script
    words = text.split()
    markers = _markers(own).intersection(words)
    if len(words) < _FEWEST_WORDS or len(markers) < _FEWEST_FUNCTION_WORDS:
        return None
    size = max(len(words), len(text) // 10)  # some scripts have no spaces
    fewest = min(_FEWEST_FUNCTION_WORDS + size // 100, 6)
    varied = [code for code in _candidates(own) if len(markers & _WORDS[code]) >= fewest]
    counts = Counter(words if varied else ())
    own_words, shares = _WORDS.get(own, frozenset()), {}
    for code in varied:
        theirs = _WORDS[code]
        only_theirs = sum(counts[word] for word in theirs - own_words)
        only_ours = sum(counts[word] for word in own_words - theirs)
        if only_theirs >= 5 * only_ours:
            shares[code] = sum(min(counts[w] / size, _MOST_FOR_ONE_WORD) for w in sorted(theirs))
    best = max(shares, key=shares.__getitem__, default=None)
    return best if best and shares[best] >= _LEAST_SHARE else None


def _may_be_foreign(text: str, language: str) -> bool:
    """A quick test, which nearly all text in the language fails."""
    markers = _markers(language.partition("-")[0]).intersection(text.split())
    return len(markers) >= _FEWEST_FUNCTION_WORDS or _has_other_script(text)


def _has_other_script(text: str) -> bool:
    if text.isascii() or not text.encode().translate(None, _NOT_OPENING_SCRIPTS):
        return False
    return bool(_OTHER_SCRIPT.search(text))


def lacks_prose(text: str, language: str) -> bool:
    """Whether much text has hardly a function word of the language, if those are known."""
    own, words = _WORDS.get(language.partition("-")[0]), text.lower().split()
    return bool(own and len(words) > 300 and sum(w in own for w in words) < 0.02 * len(words))


def _candidates(own: str) -> list[str]:
    """A language that is not listed may share many words with its neighbours, but not English."""
    return [code for code in _WORDS if code != own] if own in _WORDS else ["en"]


@cache
def _markers(own: str) -> frozenset[str]:
    """The words that show a sentence in some other language."""
    words = frozenset(word for code in _candidates(own) for word in _WORDS[code] if len(word) > 1)
    return words - _IN_NAMES - _WORDS.get(own, frozenset())


def _sample(paragraphs: Sequence[str], total: int) -> str:
    """From all through the document, since a title page or an abstract may be in any language."""
    text = " ".join(paragraphs)
    if total <= _SAMPLED_CHARACTERS:
        return text
    size = _SAMPLED_CHARACTERS // _SAMPLED_PIECES
    starts = range(0, len(text), len(text) // _SAMPLED_PIECES)
    return " ".join(text[start : start + size] for start in starts)
