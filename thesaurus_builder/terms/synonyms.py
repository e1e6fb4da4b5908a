"""Which candidates name one thing: by spelling, by dictionary and by what the text says."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from thesaurus_builder.corpus.shards import Shard
from thesaurus_builder.index.vocabulary import Variant
from thesaurus_builder.language import wordnet
from thesaurus_builder.language.base import Key, Language
from thesaurus_builder.language.cues import Cue
from thesaurus_builder.language.folding import Folding
from thesaurus_builder.language.opposites import are_opposites
from thesaurus_builder.language.word_classes import WordClass
from thesaurus_builder.models.encoder import Encoder
from thesaurus_builder.terms.candidates import Candidate
from thesaurus_builder.terms.cued_pairs import Pair, cued_pairs
from thesaurus_builder.workers import Workers

_ALIKE, _VERY_ALIKE = 0.45, 0.6  # cosines
_SHORT_FORM = "The documents give it as a short form."


class Ground(NamedTuple):
    """For taking two labels as one term's, provided that their vectors are so alike."""

    confidence: float
    reason: str
    least_cosine: float = -1.0


REORDERED = Ground(0.9, "The same words in another order.")
RESPELLED = Ground(0.95, "Another spelling.")


def merge_synonyms(
    candidates: Sequence[Candidate],
    size: int,
    shards: Sequence[Shard],
    folding: Folding,
    encoder: Encoder | None,
    workers: Workers,
) -> dict[int, list[Variant]]:
    """The candidates that remain, by number and in order, each with those it stands for.

    Candidates come best first, and only the first `size` take in others. Merges do not chain.
    """
    cued = cued_pairs(candidates, shards, folding, workers)
    grounds = _grounds(candidates, size, cued, folding.language)
    doubted = [pair for pair, ground in grounds.items() if ground.least_cosine > 0]
    if encoder:
        vectors = encoder.vectors([candidates[n].label for pair in doubted for n in pair])
        cosines = (vectors[::2] * vectors[1::2]).sum(axis=1).tolist()
    else:
        shared = (set(candidates[a].key) & set(candidates[b].key) for a, b in doubted)
        cosines = [_ALIKE if words else 0.0 for words in shared]
    for pair, cosine in zip(doubted, cosines, strict=True):
        if cosine < grounds[pair].least_cosine:
            del grounds[pair]

    kept: dict[int, list[Variant]] = {n: [] for n in range(len(candidates))}
    for (best, other), ground in sorted(grounds.items()):
        if best in kept and kept.get(other) == []:
            del kept[other]
            if (label := candidates[other].label) != candidates[best].label:
                kept[best].append(Variant(label, ground.reason, ground.confidence))
    return kept


def _grounds(
    candidates: Sequence[Candidate], size: int, cued: dict[Cue, set[Pair]], language: Language
) -> dict[Pair, Ground]:
    def sharing(marks: Callable[[Key], Iterable[Hashable]]) -> set[Pair]:
        groups = defaultdict(list)
        for number, candidate in enumerate(candidates):
            for mark in marks(candidate.key) if candidate.counts["whole"] else ():
                groups[mark].append(number)
        return {(a, b) for group in groups.values() for a, b in combinations(group, 2) if a < size}

    def senses(key: Key) -> list[int]:
        return wordnet.senses(key, language.code)

    offered = cued[Cue.ALSO] | cued[Cue.ASIDE]
    in_dictionary = sharing(senses)
    grounds = {}
    for pair in in_dictionary | {pair for pair in cued[Cue.ALSO] if pair[0] < size}:
        one, other = (candidates[n].key for n in pair)
        # "Ankle joint" is not the ankle, and things that are listed together are two things.
        doubtful = _one_within(one, other) or pair in cued[Cue.AND]
        vouched = pair in in_dictionary and pair in cued[Cue.ALSO]
        if are_opposites(one, other, language) or (doubtful and not vouched):
            continue
        # An acronym in brackets that is still a candidate of its own has several meanings.
        if pair in cued[Cue.ASIDE] and any(candidates[n].label.isupper() for n in pair):
            continue
        unambiguous = len(senses(one)) == len(senses(other)) == 1
        if pair not in in_dictionary:
            # Of a single word, "also called" is often loose.
            if _is_clipped(one, other):
                grounds[pair] = Ground(0.85, _SHORT_FORM)
            else:
                least = _ALIKE if min(len(one), len(other)) > 1 else _VERY_ALIKE
                grounds[pair] = Ground(0.7, "The documents give it as another name.", least)
        elif pair in offered or (pair in cued[Cue.OR] and unambiguous):
            grounds[pair] = Ground(0.85, "The documents and WordNet give it as another name.")
        elif unambiguous and all(candidates[n].pattern != "G" for n in pair):  # mostly a verb
            grounds[pair] = Ground(0.75, "WordNet gives it the same, single meaning.", _ALIKE)
    for pair in sharing(lambda key: [uninverted(key, language)]):
        if candidates[pair[1]].counts["whole"] > 1:
            grounds[pair] = REORDERED
    for pair in sharing(lambda key: [_unlinked(key, language)] if len(key) > 2 else ()):
        grounds.setdefault(pair, Ground(0.8, "The same words, but for a preposition."))
    for pair in sharing(lambda key: ["".join(map(language.respelled, key)).replace(".", "")]):
        one, other = (candidates[n].key for n in pair)
        if abs(len(one) - len(other)) < 3:  # more parts give its pronunciation: "ven-til-a-tor"
            grounds[pair] = RESPELLED
    for pair in _closed_up(candidates, size):
        grounds[pair] = RESPELLED
    return grounds


def _closed_up(candidates: Sequence[Candidate], size: int) -> Iterator[Pair]:
    """Such as "TV Guide" and "TVGuide", whose keys differ since one spells out an abbreviation."""
    first: dict[str, int] = {}
    for number, candidate in enumerate(candidates):
        best = first.setdefault(candidate.label.replace(" ", ""), number)
        if best < min(number, size):
            yield best, number


def _is_clipped(one: Key, other: Key) -> bool:
    """
    >>> _is_clipped(("laboratory",), ("lab",))
    True
    """
    short, long = sorted(("".join(one), "".join(other)), key=len)
    return len(short) > 2 and long.startswith(short)


def _one_within(one: Key, other: Key) -> bool:
    return set(one) <= set(other) or set(other) <= set(one)


def uninverted(key: Key, language: Language) -> Key:
    """So that "rate of interest" meets "interest rate"."""
    classes = [language.function_words.get(word) for word in key]
    if language.code == "en" and classes.count(WordClass.K) == 1:
        place = classes.index(WordClass.K)
        return key[place + 1 :] + key[:place]
    return key


def _unlinked(key: Key, language: Language) -> Key:
    """So that "cash basis of accounting" meets "cash basis accounting"."""
    return tuple(word for word in key if language.function_words.get(word) != WordClass.K)


def with_full_form(candidate: Candidate, synonyms: list[Variant]) -> tuple[str, list[Variant]]:
    """The label to prefer and the others: "laboratory" and not "lab", whichever is commoner."""
    for synonym in synonyms:
        if synonym.reason == _SHORT_FORM and len(synonym.label) > len(candidate.label):
            short = synonym._replace(label=candidate.label)
            return synonym.label, [short if one == synonym else one for one in synonyms]
    return candidate.label, synonyms


def irregular_forms(candidate: Candidate, language: Language) -> Iterator[Variant]:
    """A searcher who knows "vertebrae" would not find "vertebra"."""
    start, _, last = candidate.label.rpartition(" ")
    forms = {text.rpartition(" ")[2].lower() for text in candidate.spellings} - {last.lower()}
    for form in sorted(forms):
        same = language.fold(form) == language.fold(last.lower())
        if same and (language.is_irregular(form) or language.is_irregular(last.lower())):
            yield Variant(f"{start} {form}".strip(), "An irregular singular or plural.", 0.95)
