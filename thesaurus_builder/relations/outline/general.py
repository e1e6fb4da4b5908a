"""General subject headings, for subjects that the documents discuss but need not name."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partial
from pathlib import Path

import numpy as np
from scipy.special import softmax

from thesaurus_builder.arrays import Flags, Floats
from thesaurus_builder.language.base import Key
from thesaurus_builder.language.folding import Folding
from thesaurus_builder.models.encoder import Encoder
from thesaurus_builder.relations.features.base import CorpusIndex
from thesaurus_builder.relations.outline.choosing import aptness
from thesaurus_builder.relations.outline.profiles import Profiles, heading_parts
from thesaurus_builder.relations.outline.subjects import SubjectFeatures, SubjectModel

_FILE = Path(__file__).with_name("subject-headings.txt")
_LIKELIEST, _LEAST_SHARE = 3, 0.01
_MOST_SHARDS = 3
_SUITED, _MERIT_LOST = 0.88, 45
_SHARPNESS, _CONTEXT, _KNOWN_USES, _TITLED = 1.4, 0.35, 4, 4


@cache
def broader_headings() -> dict[str, str | None]:
    """Fields, their subjects and those subjects' topics, each after its broader heading."""
    found: dict[str, str | None] = {}
    field = ""
    for line in _FILE.read_text(encoding="utf-8").splitlines():
        if line.startswith(" "):
            subject, topics = line.strip().split(": ")
            found |= {subject: field} | dict.fromkeys(topics.split("; "), subject)
        elif not line.startswith("#"):
            found[field := line] = None
    return found


def headings_above(heading: str) -> Iterator[str]:
    """
    >>> list(headings_above("cereals"))
    ['crops', 'agriculture']
    """
    while broader := broader_headings().get(heading):
        yield (heading := broader)


def general_subjects() -> list[str]:
    """The headings between fields and topics."""
    return [heading for heading in broader_headings() if len(list(headings_above(heading))) == 1]


def relevant_headings(features: SubjectFeatures, encoder: Encoder | None) -> list[str]:
    """The subjects that several terms might be under, with their fields and topics.

    Only the model can tell which terms belong to a subject that is never named.
    """
    vectors, broader = features.terms.vectors, broader_headings()
    if not (encoder and features.network) or vectors is None:
        return []
    subjects = general_subjects()
    fit = features.network.fit(vectors, encoder.vectors(subjects))
    likeliest = np.argsort(-fit, axis=1, kind="stable")[:, :_LIKELIEST]
    votes = np.bincount(likeliest.ravel(), minlength=len(subjects))
    kept = {subjects[n] for n in np.flatnonzero(votes >= max(_LEAST_SHARE * len(vectors), 2))}
    fields = {broader[subject] for subject in kept}
    return [one for one, above in broader.items() if one in fields or {one, above} & kept]


def subjects_of(label: str, corpus: CorpusIndex) -> list[str]:
    """A general heading such as "Bones and muscles" is one subject; another such label is two."""
    general = _by_key(corpus.folding) if corpus.language.code == "en" else {}
    whole = respelled_key(label, corpus.folding) in general
    parts = [label] if whole else heading_parts(label, corpus.language)
    return [general.get(respelled_key(part, corpus.folding), part) for part in parts]


def aspects(headings: Sequence[str], labels: Sequence[str], corpus: CorpusIndex) -> dict[str, int]:
    """Those `headings` that are within any of the `labels`, each with the nearest one's number."""
    key, found = corpus.folding.key, {}
    numbers = {key(one): n for n, label in enumerate(labels) for one in subjects_of(label, corpus)}
    for heading in headings:
        path = map(key, (heading, *headings_above(heading)))
        if (nearest := next(filter(numbers.__contains__, path), None)) is not None:
            found[heading] = numbers[nearest]
    return found


def broader_terms(label: str, corpus: CorpusIndex) -> list[int]:
    """The terms that are too broad for it: whole fields, and "disease" of "Eye diseases"."""
    key, subjects = corpus.folding.key, subjects_of(label, corpus)
    found = [key(one)[start:] for one in subjects for start in range(1, len(key(one)))]
    if corpus.language.code == "en":
        found += (key(heading) for one in subjects for heading in headings_above(one))
        found += (key(heading) for heading, above in broader_headings().items() if not above)
    halves = {key(half) for half in heading_parts(label, corpus.language)}
    return [corpus.ranks[one] for one in found if one in corpus.ranks and one not in halves]


@lru_cache(maxsize=1)
def _by_key(folding: Folding) -> dict[Key, str]:
    return {respelled_key(heading, folding): heading for heading in broader_headings()}


def respelled_key(label: str, folding: Folding) -> Key:
    """The same for "Organisations" and "organization"."""
    return tuple(map(folding.language.respelled, folding.key(label)))


def nesting(labels: Sequence[str]) -> Flags:
    """Where the row's heading is below the column's."""
    numbers = {label: number for number, label in enumerate(labels)}
    found = np.zeros((len(labels), len(labels)), bool)
    for number, label in enumerate(labels):
        found[number, [numbers[one] for one in headings_above(label) if one in numbers]] = True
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
    openings = {word[:4].rstrip("s") for heading in headings for word in heading.split()}
    for shard in corpus.shards[:_MOST_SHARDS]:
        for spelling, count in zip(
            shard.spellings, np.bincount(shard.words).tolist(), strict=False
        ):
            if spelling[:4].lower().rstrip("s") in openings:
                uses[key(spelling)] += count
    halves = ([half.split() for half in heading.split(" and ")] for heading in headings)
    return np.array(
        [max(min(uses[key(w)] for w in half) for half in some) for some in halves], float
    )


def merit(terms: Profiles, headings: Profiles) -> float:
    """0 where general headings suit the documents, and less the narrower their field is."""
    nearest = float(aptness(terms, headings).max(axis=1).mean())
    return _MERIT_LOST * min(nearest - _SUITED, 0)
