"""When two labels are spellings of one term."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

DIFFERENCES = {"same": 0, "case": 1, "hyphens": 2, "plural": 20, "inverted": 21, "qualifier": 40}
"""How two spellings can differ, and how much each weighs against their meaning the same."""

_QUALIFIER = re.compile(r"(?<=\s)[(\[]([^()\[\]]*)[)\]]")
# Symbols tell C++ from C, marks are letters in many scripts, and "1,3" is not "13".
_WORD = re.compile(r"\d+(?:[.,]\d+)+|[^\s!\"$&-*,-/:-?\[-`{-~‐-‧«»]+")
_POSSESSIVE = re.compile(r"['’]s\b")
_IRREGULAR = dict(
    pair.split(":")
    for pair in """
    alveoli:alveolus algae:alga antennae:antenna apices:apex appendices:appendix axes:axis
    bacteria:bacterium bronchi:bronchus calves:calf cilia:cilium cortices:cortex criteria:criterion
    curricula:curriculum feet:foot foci:focus formulae:formula fungi:fungus ganglia:ganglion
    geese:goose genera:genus halves:half helices:helix indices:index knives:knife larvae:larva
    leaves:leaf lives:life loci:locus matrices:matrix maxima:maximum memoranda:memorandum mice:mouse
    minima:minimum mitochondria:mitochondrion nuclei:nucleus ova:ovum phenomena:phenomenon
    radii:radius shelves:shelf spectra:spectrum stimuli:stimulus strata:stratum teeth:tooth
    thesauri:thesaurus vertices:vertex vortices:vortex wives:wife wolves:wolf children:child
    """.split()
)
_NOT_PLURAL = frozenset("news means goods economics politics statistics physics ethics".split())


class FoldedLabel(NamedTuple):
    """A label with case, punctuation and plurals folded away."""

    term: str
    inverted: str
    """The same as `term`, unless it reads like "Muscle, Smooth"."""
    qualifier: str


def spelling(text: str, language: str) -> FoldedLabel:
    """
    >>> spelling("Galaxies, Seyfert (Type-2)", "en")
    FoldedLabel(term='galaxyseyfert', inverted='seyfertgalaxy', qualifier='type2')
    """
    qualifier = _folded(" ".join(_QUALIFIER.findall(text)), language)
    plain = _QUALIFIER.sub("", text) if qualifier else text
    term = _folded(plain, language) or text.strip()
    parts = plain.split(", ")
    inverted = _folded(" ".join(reversed(parts)), language) if len(parts) > 1 else term
    return FoldedLabel(term, inverted or term, qualifier)


def same_term(one: str, other: str, language: str) -> bool:
    this, that = spelling(one, language), spelling(other, language)
    qualifiers = {this.qualifier, that.qualifier} - {""}
    return len(qualifiers) < 2 and not {*this[:2]}.isdisjoint(that[:2])


def difference(one: str, other: str, language: str) -> str:
    """The weightiest of the `DIFFERENCES` between two labels of the same term."""
    if one == other:
        return "same"
    if one.casefold() == other.casefold():
        return "case"
    if "".join(_words(one.casefold())) == "".join(_words(other.casefold())):
        return "hyphens"
    this, that = spelling(one, language), spelling(other, language)
    if this.qualifier != that.qualifier:
        return "qualifier"
    return "plural" if this.term == that.term else "inverted"


def _words(text: str) -> list[str]:
    return _WORD.findall(_POSSESSIVE.sub("s", unicodedata.normalize("NFKC", text)))


def _folded(text: str, language: str) -> str:
    """With no spaces, so that "cash flow", "cash-flow" and "cashflow" are one."""
    words = [_singular(word, language) for word in _words(text)]
    return "".join(f"{word} " if word[-1].isdigit() else word for word in words).rstrip()


@lru_cache(maxsize=200_000)
def _singular(word: str, language: str) -> str:
    """What a plural shares with its singular; not always a word."""
    if language != "en":
        return _lemma(word, language).casefold()
    word = (word[:-1] if word[-1] == "s" and word[1:-1].isupper() else word).casefold()  # CPUs
    word = _IRREGULAR.get(word, word)
    if len(word) < 4 or word in _NOT_PLURAL:
        return word
    if word.endswith(("yses", "theses", "gnoses", "crises")):
        return word[:-2] + "is"
    if word.endswith("s") and not word.endswith(("ss", "us", "is")):
        word = word[:-1]
    if word.endswith("men"):
        return word[:-2] + "an"
    if word.endswith("ie") and len(word) > 3:
        return word[:-2] + "y"
    cut = word.endswith(("se", "xe", "che", "she", "ae")) or (word[-2:] == "oe" and len(word) > 4)
    return word[:-1] if cut and len(word) > 3 else word


def _lemma(word: str, language: str) -> str:
    from simplemma import lemmatize

    try:
        # German capitals tell nouns from verbs, and a heading's capitals tell nothing elsewhere.
        return lemmatize(word.capitalize() if language == "de" else word.lower(), language) or word
    except ValueError:  # It has no dictionary for this language.
        return word
