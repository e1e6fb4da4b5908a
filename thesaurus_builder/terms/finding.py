"""Finding a corpus's candidates, each with its label and the counts of its uses."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from operator import itemgetter

import numpy as np

from thesaurus_builder.arrays import Hashes
from thesaurus_builder.corpus.shards import Shard
from thesaurus_builder.language.base import Key
from thesaurus_builder.language.folding import Folding
from thesaurus_builder.terms.candidates import Candidate, parts_of
from thesaurus_builder.terms.labels import best_label
from thesaurus_builder.terms.short_forms import with_whole_short_forms
from thesaurus_builder.terms.shortlist import shortlist
from thesaurus_builder.terms.usage import measure_usage
from thesaurus_builder.terms.word_counts import WordCounts
from thesaurus_builder.workers import ALONE, Workers

SHORTLIST = 12_000
Preview = Callable[[Iterator[str], WordCounts], None]
"""Is shown the labels, commonest first, long before the candidates are complete."""


def find_candidates(
    shards: Sequence[Shard],
    folding: Folding,
    abbreviations: Mapping[str, str],
    size: int,
    workers: Workers = ALONE,
    preview: Preview | None = None,
) -> tuple[list[Candidate], WordCounts]:
    """Up to `size` noun phrases, and how often each word of the corpus occurs."""
    shards = with_whole_short_forms(shards, list(abbreviations), folding)
    wanted = shortlist(shards, folding, size, workers)
    return describe_phrases(shards, wanted, folding, abbreviations, workers, preview)


def describe_phrases(
    shards: Sequence[Shard],
    wanted: Hashes,
    folding: Folding,
    abbreviations: Mapping[str, str],
    workers: Workers,
    preview: Preview | None = None,
) -> tuple[list[Candidate], WordCounts]:
    """Those of the phrases with these ordered hashes that occur, and the corpus's words."""
    usage = measure_usage(shards, wanted, folding, workers)
    long_forms = {folding.key(long): long for long in abbreviations.values()}
    rows = np.transpose(list(usage.counts.values())).tolist()
    occurring = [n for n, spellings in enumerate(usage.spellings) if spellings]
    label_of = cache(lambda n: best_label(usage.spellings[n], folding.language))
    if preview:
        whole = usage.counts["whole"].tolist()
        preview(map(label_of, sorted(occurring, key=lambda n: -whole[n])), usage.words)
    labels = list(map(label_of, occurring))
    every = (spelling.text for spellings in usage.spellings for spelling in spellings)
    cited = folding.language.citation_forms(labels, every)
    keys = [folding.key(label) for label in labels]
    nested = _nested_uses(keys, usage.counts["frequency"][occurring].tolist())
    candidates = []
    for n, key, commonest, citation in zip(occurring, keys, labels, cited, strict=True):
        label = citation if citation == commonest or folding.key(citation) == key else commonest
        if key in long_forms and label.removesuffix("s") in abbreviations:
            label = long_forms[key]
        written: Counter[str] = Counter()
        for spelling, count in usage.spellings[n].items():
            written[spelling.text] += count
        own = dict(zip(usage.counts, rows[n], strict=True))
        pattern = _usual_pattern(usage.patterns[n])
        abbreviated = key in long_forms
        candidates.append(
            Candidate(label, key, pattern, own, written, abbreviated, nested.get(key, 0))
        )
    return candidates, usage.words


def _usual_pattern(counts: Mapping[str, int]) -> str:
    """Nouns and then spelling settle ties, so that the order of the counting cannot."""
    return max(counts, key=lambda pattern: (counts[pattern], pattern.count("N"), pattern))


def _nested_uses(keys: Sequence[Key], frequencies: Sequence[float]) -> dict[Key, float]:
    most: dict[Key, float] = {}
    phrases = (pair for pair in zip(frequencies, keys, strict=True) if len(pair[1]) > 1)
    for frequency, key in sorted(phrases, key=itemgetter(0)):
        most.update(dict.fromkeys(parts_of(key), frequency))
    return most
