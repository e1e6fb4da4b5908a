"""General subject headings, for subjects that the documents discuss but need not name."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import compress
from pathlib import Path

import numpy as np
from scipy.special import softmax

from thesaurus_builder.arrays import Flags, Floats
from thesaurus_builder.language import LANGUAGES
from thesaurus_builder.language.base import Key, Language
from thesaurus_builder.language.folding import Folding
from thesaurus_builder.models.encoder import Encoder
from thesaurus_builder.relations.features.base import CorpusIndex
from thesaurus_builder.relations.outline.choosing import aptness
from thesaurus_builder.relations.outline.profiles import Profiles, heading_parts
from thesaurus_builder.relations.outline.subjects import SubjectFeatures, SubjectModel

_LIKELIEST, _LEAST_SHARE = 3, 0.01
_LEAST_ATTESTED = 1 / 3
_MOST_WORDS = 2_200_000  # of a corpus's, which are enough to count
_SUITED, _MERIT_LOST = 0.88, 45
_SHARPNESS, _CONTEXT, _KNOWN_USES, _TITLED = 1.4, 0.35, 4, 4


@cache
def broader_headings(code: str) -> dict[str, str | None]:
    """Fields, their subjects and those subjects' topics, each after its broader heading."""
    found: dict[str, str | None] = {}
    field = ""
    file = Path(__file__).with_name(f"subject-headings-{code}.txt")
    for line in file.read_text(encoding="utf-8").splitlines() if code in LANGUAGES else ():
        if line.startswith(" "):
            subject, topics = line.strip().split(": ")
            found |= {subject: field} | dict.fromkeys(topics.split("; "), subject)
        elif not line.startswith("#"):
            found[field := line] = None
    return found


def headings_above(heading: str, code: str) -> Iterator[str]:
    """
    >>> list(headings_above("cereals", "en"))
    ['crops', 'agriculture']
    """
    while broader := broader_headings(code).get(heading):
        yield (heading := broader)


def general_subjects(code: str) -> list[str]:
    """The headings between fields and topics."""
    return [one for one in broader_headings(code) if len(list(headings_above(one, code))) == 1]


def relevant_headings(
    features: SubjectFeatures, encoder: Encoder | None, corpus: CorpusIndex
) -> list[str]:
    """The subjects that several terms might be under, with their fields and topics.

    Only the model can tell which terms belong to a subject that is never named.
    """
    code = corpus.language.code
    vectors, broader = features.terms.vectors, broader_headings(code)
    if not (encoder and features.network and broader) or vectors is None:
        return []
    subjects = general_subjects(code)
    fit = features.fit(encoder.vectors(subjects))
    likeliest = np.argsort(-fit, axis=1, kind="stable")[:, :_LIKELIEST]
    votes = np.bincount(likeliest.ravel(), minlength=len(subjects))
    kept = {subjects[n] for n in np.flatnonzero(votes >= max(_LEAST_SHARE * len(vectors), 2))}
    if code != "en":  # The model knows fewer senses: any "réseau" is a computer network to it.
        kept = _attested(kept, corpus)
    fields = {broader[subject] for subject in kept}
    return [one for one, above in broader.items() if one in fields or {one, above} & kept]


def _attested(subjects: set[str], corpus: CorpusIndex) -> set[str]:
    """Those whose own words, or whose topics' words, the documents have."""
    broader = broader_headings(corpus.language.code)
    families = {one: one if one in subjects else above for one, above in broader.items()}
    headings = [one for one, family in families.items() if family in subjects]
    is_used = rarest_word_uses(corpus, headings) >= _KNOWN_USES
    used = Counter(families[one] for one in compress(headings, is_used))
    sizes = Counter(families.values())
    return {one for one in subjects if used[one] > _LEAST_ATTESTED * sizes[one]}


def subjects_of(label: str, corpus: CorpusIndex) -> list[str]:
    """A general heading such as "Bones and muscles" is one subject; another such label is two."""
    general = _by_key(corpus.folding)
    whole = respelled_key(label, corpus.folding) in general
    parts = [label] if whole else heading_parts(label, corpus.language)
    return [general.get(respelled_key(part, corpus.folding), part) for part in parts]


def aspects(headings: Sequence[str], labels: Sequence[str], corpus: CorpusIndex) -> dict[str, int]:
    """Those `headings` that are within any of the `labels`, each with the nearest one's number."""
    key, found = corpus.folding.key, {}
    numbers = {key(one): n for n, label in enumerate(labels) for one in subjects_of(label, corpus)}
    for heading in headings:
        path = map(key, (heading, *headings_above(heading, corpus.language.code)))
        if (nearest := next(filter(numbers.__contains__, path), None)) is not None:
            found[heading] = numbers[nearest]
    return found


def broader_terms(label: str, corpus: CorpusIndex) -> list[int]:
    """The terms that are too broad for it: whole fields, and "disease" of "Eye diseases"."""
    key, subjects = corpus.folding.key, subjects_of(label, corpus)
    code = corpus.language.code
    found = [key(one)[start:] for one in subjects for start in range(1, len(key(one)))]
    if code != "en":  # whose heads may come first, or end a compound
        found = [head for one in subjects for head in corpus.language.heads(key(one))]
    found += (key(heading) for one in subjects for heading in headings_above(one, code))
    found += (key(heading) for heading, above in broader_headings(code).items() if not above)
    halves = {key(half) for half in heading_parts(label, corpus.language)}
    return [corpus.ranks[one] for one in found if one in corpus.ranks and one not in halves]


@lru_cache(maxsize=1)
def _by_key(folding: Folding) -> dict[Key, str]:
    headings = broader_headings(folding.language.code)
    return {respelled_key(heading, folding): heading for heading in headings}


def respelled_key(label: str, folding: Folding) -> Key:
    """The same for "Organisations" and "organization"."""
    return tuple(map(folding.language.respelled, folding.key(label)))


def nesting(labels: Sequence[str], code: str) -> Flags:
    """Where the row's heading is below the column's."""
    numbers = {label: number for number, label in enumerate(labels)}
    found = np.zeros((len(labels), len(labels)), bool)
    for number, label in enumerate(labels):
        above = headings_above(label, code)
        found[number, [numbers[one] for one in above if one in numbers]] = True
    return found


def shares(
    model: SubjectModel, headings: Profiles, below: Flags, uses: Floats, titled: Flags
) -> Floats:
    """How far each term belongs under each of these headings, at any depth, and not another.

    `uses` is how often the documents have each heading's rarest word, and `titled` whether many
    are named after it. If not, a term must fit the broader heading too, so that a legal
    "instrument" is no musical one. A heading or field that draws many terms is likelier for the
    rest, which settles ambiguous words.
    """
    own, depths = model.affinities(headings), below.sum(axis=1)
    nearest_above = below & (depths == depths[:, None] - 1)
    above = np.where(depths > 0, own @ nearest_above.T.astype(np.float32), own)
    odds = _SHARPNESS * (own + _CONTEXT * np.minimum(above - own, 0) * ~titled)
    known = np.minimum((uses + 0.5) / _KNOWN_USES, 1)
    odds += np.log(known * np.where(titled, _TITLED, 1), dtype=np.float32)
    found = softmax(odds, axis=1)
    fields = (below | np.eye(len(below), dtype=bool))[:, depths == 0].astype(np.float32)
    for _ in range(3):
        drawn = found.sum(axis=0)
        found = softmax(
            odds + 0.5 * np.log((drawn + 0.3) * (fields @ (drawn @ fields) + 1)), axis=1
        )
    found *= np.sqrt(aptness(model.features.terms, headings)) * known**0.3
    total: Floats = found + found @ below.astype(np.float32)
    return total


def rarest_word_uses(corpus: CorpusIndex, headings: Sequence[str]) -> Floats:
    """How often the documents have the rarest word of each, or of its likelier half."""
    uses, key = Counter[Key](), partial(respelled_key, folding=corpus.folding)
    halves = [_words_by_half(heading, corpus.language) for heading in headings]
    openings = {word[:4].lower().rstrip("s") for some in halves for half in some for word in half}
    left = _MOST_WORDS
    for shard in corpus.shards:
        words = shard.words[1 : left + 1]  # without the boundary that opens each shard
        for spelling, count in zip(shard.spellings, np.bincount(words).tolist(), strict=False):
            if spelling[:4].lower().rstrip("s") in openings:
                uses[key(spelling)] += count
        if not (left := left - len(words)):
            break
    return np.array(
        [max(min(uses[key(w)] for w in half) for half in some) for some in halves], float
    )


def _words_by_half(heading: str, language: Language) -> list[list[str]]:
    halves = re.split(f" (?:{language.both}) ", heading)
    return [re.sub(r"\b[dl]'|-$", "", half).split() for half in halves]


def merit(terms: Profiles, headings: Profiles) -> float:
    """0 where general headings suit the documents, and less the narrower their field is."""
    nearest = float(aptness(terms, headings).max(axis=1).mean())
    return _MERIT_LOST * min(nearest - _SUITED, 0)
