"""German nouns: a compound is declined as its last part is, and has that part's gender."""

import re
from functools import cache
from pathlib import Path

from thesaurus_builder.corpus.word_frequencies import zipf

SHORTEST_PART = 3
_GENDERS = Path(__file__).with_name("data") / "german-genders.txt"
_FEMININE = re.compile(r"(?:ung|[hk]eit|schaft|ion|tät|ik|ur|[ae]nz|ei|e|erin|unft)$")
_NEUTER = re.compile(r"(?:en|lein|ment|um|nis|ing|ma|gramm)$")
# They have no singular, or it means something else.
_ONLY_PLURAL = frozenset(
    "Daten Einkünfte Eltern Ferien Finanzen Kosten Leute Medien Schulden Spesen Zinsen".split()
)
_ADJECTIVAL = re.compile(r"(.{5,}[^ei]ig)e|(.{5,}igt)e?")  # "Steuerpflichtige", "Geschädigte"
_SURE_PART = 5  # letters, which seldom end another word by chance
_LONGEST_PART = 40
_RARER_SINGULAR = 0.7  # in Zipf units


@cache
def lemma(word: str) -> str:
    """A noun is asked for with its capital, and is answered with one."""
    from simplemma import lemmatize

    if word in _ONLY_PLURAL or word.removesuffix("n") in _ONLY_PLURAL:
        return word if word in _ONLY_PLURAL else word[:-1]
    if word[0].isupper() and (head := _head(word)) != word:
        own = lemma(head)
        return word[: -len(head)] + (own if word.endswith(head) else own.lower())
    found = lemmatize(word, lang="de")
    # The dictionary takes "Beamten" to "Beamte", and that to "Beamter".
    is_halfway = found != word and lemmatize(found, lang="de") == found + "r"
    return found + "r" if is_halfway else found


def masculine(noun: str) -> str:
    """Of a noun that is declined as an adjective; any other stays as it is."""
    found = _ADJECTIVAL.fullmatch(noun)
    return f"{found[1] or found[2]}er" if found else noun


def has_no_singular(noun: str) -> bool:
    plurals = tuple(map(str.lower, _ONLY_PLURAL))
    return noun.lower().endswith(plurals) and not noun.lower().endswith("verschulden")


def singular_is_usual(noun: str) -> bool:
    """Not that of "Ländereien"."""
    head = _head(noun)
    return zipf(lemma(head).lower(), "de") > zipf(head.lower(), "de") - _RARER_SINGULAR


def nominative_plural(noun: str) -> str:
    """
    >>> list(map(nominative_plural, ["Verbänden", "Eigenmitteln", "Nationen"]))
    ['Verbände', 'Eigenmittel', 'Nationen']
    """
    shorter, singular = noun.removesuffix("n"), lemma(noun)
    if has_no_singular(singular):
        return singular
    if shorter == singular:
        return shorter if shorter.endswith(("er", "el")) and article(shorter) != "die" else noun
    is_dative = _is_known(_head(noun).removesuffix("n")) and lemma(shorter) == singular
    return shorter if is_dative else noun


def article(noun: str) -> str:
    """
    >>> list(map(article, ["Kurzarbeit", "Lohnzahlungszeitraum", "Standgeld", "Bescheid"]))
    ['die', 'der', 'das', 'der']
    """
    genders, word = _genders(), noun.lower()
    for part in (word, *(word[cut:] for cut in _cuts(word))):
        if part in genders and _is_last_part(part, word):
            return genders[part]
    if _FEMININE.search(word):
        return "die"
    return "das" if _NEUTER.search(word) else "der"


@cache
def _genders() -> dict[str, str]:
    text = _GENDERS.read_text(encoding="utf-8").partition("\n")[2]
    lists = re.findall(r"(d..): ([^:]+)(?=\nd..: |$)", text)
    return {noun: gender for gender, nouns in lists for noun in nouns.split()}


def _head(noun: str) -> str:
    """Its longest last part that the dictionary has as a noun; or else itself."""
    from simplemma import lemmatize

    if _is_known(noun):
        return noun
    for cut in _cuts(noun):
        head = noun[cut:].capitalize()
        is_noun = head.isalpha() and _is_known(head) and lemmatize(head, lang="de")[0].isupper()
        if is_noun and _is_last_part(head, noun):
            return head
    return noun


def _cuts(word: str) -> range:
    return range(max(SHORTEST_PART - 1, len(word) - _LONGEST_PART), len(word) - SHORTEST_PART + 1)


def _is_last_part(part: str, word: str) -> bool:
    """As "Art" is of "Bauart", but not of "Gegenwart"."""
    first = word[: -len(part)][-_LONGEST_PART:].lower()
    if not first or first.endswith("-") or len(part) >= _SURE_PART:
        return True
    ends = (first, *(first[cut:] for cut in range(len(first) - _SURE_PART + 1)))
    stems = (one for end in ends for one in (end, end.removesuffix("s"), end + "e", end + "en"))
    return len(first) >= SHORTEST_PART and any(zipf(stem, "de") > 3 for stem in stems)


def _is_known(word: str) -> bool:
    from simplemma import is_known

    return is_known(word, lang="de")
