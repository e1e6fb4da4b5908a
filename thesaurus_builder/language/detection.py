"""Noticing documents that are not in the language that the build was given."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from thesaurus_builder.corpus.documents import Document

# Each language's commonest words, which make up a sixth or more of any prose in it.
_COMMON = {
    "en": ("English", "the of and to is that for with are this be by it as from or in"),
    "de": ("German", "der die und das den von zu mit ist des sich im für auf nicht dem eine ein"),
    "fr": ("French", "de le la les des et du est une dans pour sur au qui par à un en que"),
    "es": ("Spanish", "de la el los las y del que en por con una para es se un al"),
    "it": ("Italian", "di il che e la della per un è del non le dei con nel sono una in"),
    "pt": ("Portuguese", "de o que e do da em um para com não uma os dos das ao é"),
    "nl": ("Dutch", "de het een van en dat op te voor met zijn niet wordt aan ook is in"),
}
_SAMPLED_DOCUMENTS, _SAMPLED_CHARACTERS, _FEWEST_WORDS = 300, 4000, 20


def language_warning(documents: Sequence[Document], language: str) -> str | None:
    """A message if a fifth or more of a sample of the documents seem to be in another language."""
    given = language.partition("-")[0]
    sample = documents[:: len(documents) // _SAMPLED_DOCUMENTS + 1]
    by_language: defaultdict[str, list[str]] = defaultdict(list)
    everything: Counter[str] = Counter()
    for document in sample:
        everything.update(words := _words(document))
        if seeming := _other_language(words, given):
            by_language[seeming].append(document.id)
    for code, ids in sorted(by_language.items(), key=lambda pair: -len(pair[1])):
        name = _COMMON[code][0]
        if len(ids) > len(sample) / 2:
            return _wrong_language(code, language)
        if len(ids) >= len(sample) / 5:
            return (
                f"Warning: about {len(ids) / len(sample):.0%} of the documents, such as {ids[0]}, "
                f"seem to be in {name}, but the language is set to “{language}”. "
                "Build a project for each language."
            )
    if seeming := _other_language(everything, given):  # each document is too short to tell
        return _wrong_language(seeming, language)
    if given in _COMMON and everything.total() > 300 and _share(everything, given) < 0.02:
        name = _COMMON[given][0]
        return f"Warning: the documents do not seem to be prose in {name}. Check --language."
    return None


def _wrong_language(code: str, language: str) -> str:
    return (
        f"Warning: the documents seem to be in {_COMMON[code][0]}, but the language is set to "
        f"“{language}”. If they are, build again with --language {code}."
    )


def _words(document: Document) -> Counter[str]:
    """From all through the document, since a title page or an abstract may be in any language."""
    paragraphs = document.paragraphs[:: len(document.paragraphs) // 20 + 1]
    each = _SAMPLED_CHARACTERS // len(paragraphs)
    return Counter(
        word for paragraph in paragraphs for word in paragraph.text[:each].lower().split()
    )


def _other_language(words: Counter[str], given: str) -> str | None:
    if words.total() < _FEWEST_WORDS:
        return None
    # A language that is not listed shares words with its neighbours, but few with these two.
    shares = {code: _share(words, code) for code in (_COMMON if given in _COMMON else ("en", "de"))}
    best = max(shares, key=shares.__getitem__)
    return best if shares[best] > max(0.12, 1.3 * shares.get(given, 0)) else None


def _share(words: Counter[str], code: str) -> float:
    return sum(words[word] for word in _COMMON[code][1].split()) / words.total()
