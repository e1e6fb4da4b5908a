"""What a searcher's words mean in the thesaurus."""

from typing import NamedTuple

import numpy as np

from thesaurus_builder.corpus.sentences import WORD
from thesaurus_builder.index.vocabulary import in_running_text
from thesaurus_builder.language.base import Key
from thesaurus_builder.language.folding import hashes_of, words_of
from thesaurus_builder.tagging.labels import ConceptTable, ending, label_folding
from thesaurus_builder.thesaurus.matching import terms_of
from thesaurus_builder.thesaurus.values import ConceptId

_LONGEST_LABEL = 12  # words


class Query(NamedTuple):
    """`terms` has the concepts of each label that was typed: several, for a homograph."""

    terms: list[list[ConceptId]]
    ignored: list[str]


def parse_query(table: ConceptTable, text: str) -> Query:
    """From the left, longest label first, in any case and inflection."""
    name = " ".join(text.split()).casefold()
    if named := [
        key
        for key, own in zip(table.ids, table.names, strict=True)
        if "(" in own and own.casefold() == name
    ]:
        return Query([named], [])
    words, query, start = words_of(text), Query([], []), 0
    function_words = label_folding(table.language).language.function_words
    while start < len(words):
        for end in range(min(start + _LONGEST_LABEL, len(words)), start, -1):
            if concepts := _labelled(table, " ".join(words[start:end])):
                query.terms.append(concepts)
                break
        else:
            if words[start][0].isalnum() and words[start].lower() not in function_words:
                query.ignored.append(words[start])
        start = end
    return query


def _labelled(table: ConceptTable, phrase: str) -> list[ConceptId]:
    keys, folding = table.keys, label_folding(table.language)
    if phrase in folding.language.function_words:
        return []
    (wanted,) = hashes_of([folding.key(phrase)])
    place = int(np.searchsorted(keys.hashes, wanted))
    if place == len(keys.hashes) or keys.hashes[place] != wanted:
        return []
    senses = np.arange(*keys.starts[place : place + 2])
    exact = keys.endings[senses] == ending(phrase)
    if (exact & ~keys.qualified[senses]).any():
        senses = senses[exact]
    return [table.ids[number] for number in sorted(set(keys.concepts[senses].tolist()))]


def label_pieces(table: ConceptTable, concept: int, text: str) -> list[tuple[str, bool]]:
    """The text in pieces, and whether each is a label of that concept."""
    folding, pieces, done = label_folding(table.language), [], 0
    labels = terms_of(table.thesaurus.concepts[table.ids[concept]], table.language)
    keys = {folding.key(one) for label, _ in labels for one in (label, in_running_text(label))}
    words = list(WORD.finditer(text))
    for first, word in enumerate(words):
        key: Key = ()
        end = 0
        for last in words[first : first + _LONGEST_LABEL]:
            key += folding.word_key(last[0])
            end = last.end() if key in keys else end
        if end and word.start() >= done:
            pieces += [(text[done : word.start()], False), (text[word.start() : end], True)]
            done = end
    return [*pieces, (text[done:], False)]
