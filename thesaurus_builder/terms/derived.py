"""The six lists as a build used them, for the user to edit."""

from collections.abc import Sequence
from functools import partial

from thesaurus_builder.corpus.shards import Shard
from thesaurus_builder.corpus.spellings import spelling_counts
from thesaurus_builder.index.vocabulary import Vocabulary
from thesaurus_builder.language import language_for
from thesaurus_builder.language.folding import Folding
from thesaurus_builder.terms.lists import Lists
from thesaurus_builder.workers import Workers

_BATCH = 10_000  # words


def derived_lists(
    vocabulary: Vocabulary, shards: Sequence[Shard], given: Lists, workers: Workers
) -> Lists:
    folding = Folding(language_for(vocabulary.language), None, vocabulary.inflections)
    labels = tuple(sorted(vocabulary.labels, key=lambda label: (label.casefold(), label)))
    in_terms = {word for label in labels for word in folding.key(label)}
    words = sorted(set(map(str.lower, filter(str.isalpha, spelling_counts(shards)))))
    batches = (words[start : start + _BATCH] for start in range(0, len(words), _BATCH))
    folded = (base for batch in workers.map(partial(_bases, folding), batches) for base in batch)
    bases = dict(zip(words, folded, strict=True))
    generic = sorted(folding.language.generic_words.intersection(bases.values()))
    subjects = set(vocabulary.labels[: vocabulary.subjects])
    return Lists(
        abbreviations=vocabulary.abbreviations,
        phrases=tuple(label for label in labels if " " in label),
        stop_words=tuple(generic) if given.stop_words is None else given.stop_words,
        terms=labels,
        inflections={form: to for form, to in bases.items() if form != to and to in in_terms},
        subjects=tuple(label for label in labels if label in subjects),
    )


def _bases(folding: Folding, words: list[str]) -> list[str]:
    return [" ".join(folding.word_key(word)) for word in words]
