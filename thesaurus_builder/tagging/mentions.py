"""Where documents mention concepts. This is the part of tagging that workers do.

Unlike a build's matcher, this keeps a label inside a longer one, and every sense of a homograph.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from thesaurus_builder.arrays import Floats, Integers, find, firsts_of, owners, spans
from thesaurus_builder.corpus.documents import Document, Paragraph
from thesaurus_builder.corpus.packing import Packed, unpack
from thesaurus_builder.corpus.shards import Shard, make_shard
from thesaurus_builder.index.matching import phrases_in
from thesaurus_builder.language import language_for
from thesaurus_builder.language.word_classes import among
from thesaurus_builder.tagging.labels import LabelKeys, ending, label_folding

PARTS = 16
UNAMBIGUOUS = -1
_LONGEST_TITLE = 40  # words
_LAST = 2**31 - 1


class Mentions(NamedTuple):
    """A row for each concept in each document; and for each label of it that is a homograph."""

    documents: Integers
    concepts: Integers
    homographs: Integers
    """The label's key, if the concept has rivals for it."""
    counts: Floats
    """Each mention counts by its `fit`."""
    in_headings: Floats
    in_title: Floats
    fit: Floats
    """From 0 to 1: how surely the best mention means the concept."""
    rarity: Floats
    lengths: Integers
    firsts: Integers
    """The number of words before the first mention."""
    parts: Integers
    """A bit for each of the document's `PARTS` that has a mention."""
    passages: Integers
    """The best sentence's merit in the high half, and what it lacks to `_LAST` in the low."""

    def only(self, rows: Any) -> "Mentions":
        return Mentions(*(column[rows] for column in self))

    def merged(self) -> "Mentions":
        """One row for all that agree in the first three columns, in their order."""
        ordered = self.only(np.lexsort((self.homographs, self.concepts, self.documents)))
        if not len(ordered.documents):
            return ordered
        changes = np.any([np.diff(column, prepend=-2) != 0 for column in ordered[:3]], axis=0)
        firsts = np.flatnonzero(changes)
        ways = [*[np.maximum] * 3, np.add, np.add, *[np.maximum] * 4, np.minimum]
        pairs = zip([*ways, np.bitwise_or, np.maximum], ordered, strict=True)
        return Mentions(*(way.reduceat(column, firsts) for way, column in pairs))

    @property
    def sentences(self) -> Integers:
        return _LAST - (self.passages & _LAST)


@dataclass(frozen=True)
class MentionBatch:
    """What was found in a run of documents, which are numbered from 0."""

    mentions: Mentions
    clues: Floats
    """For each row of `mentions`: how many of the concept's clues the document has."""
    words: Integers
    """Of each document."""
    sentences: Integers
    """A row for each: its paragraph's number in the document, and its first and last character."""


def titled(document: Document) -> Document:
    """With its title as the first paragraph, which a record's title is not."""
    title = " ".join(document.title.split())
    if not title or any(paragraph.text == title for paragraph in document.paragraphs[:1]):
        return document
    return replace(document, paragraphs=(Paragraph(title, heading=True), *document.paragraphs))


def find_mentions(keys: LabelKeys, packed: Sequence[Packed]) -> MentionBatch:
    shard = make_shard([titled(unpack(one)) for one in packed], keys.language)
    found, starts, ends = _matches(keys, shard)
    paragraph_of = owners(shard.paragraph_starts)
    document_of = owners(shard.document_starts)[paragraph_of]
    present = csr_array(
        (np.ones(len(found), bool), (document_of[shard.sentences(starts)], found)),
        shape=(len(packed), len(keys.hashes)),
    )
    mentions = _described(keys, shard, found, starts, ends).merged()
    clues = cells(present.astype(np.float32) @ keys.clues, mentions.documents, mentions.concepts)

    is_word = np.array([spelling[0].isalnum() for spelling in shard.spellings])[shard.words]
    openings = shard.sentence_starts[shard.paragraph_starts[shard.document_starts]]
    words = np.diff(np.cumsum(is_word)[openings - 1])
    paragraphs = paragraph_of - shard.document_starts[document_of]
    offsets = shard.sentence_offsets
    sentences = np.stack([paragraphs, offsets, offsets + shard.sentence_lengths], axis=1)
    return MentionBatch(mentions, clues, words, sentences.astype(np.int32))


def cells(matrix: Any, rows: Integers, columns: Integers) -> Floats:
    """Of a sparse matrix."""
    if not len(rows):
        return np.zeros(0, np.float32)
    matrix.sort_indices()
    return np.asarray(matrix[rows, columns], np.float32)


def _matches(keys: LabelKeys, shard: Shard) -> tuple[Integers, Integers, Integers]:
    """Every run of words that has a key: the key, its start and its end. Longest first."""
    hashes = label_folding(keys.language).hashes(shard.spellings)
    single = find(keys.hashes, hashes.values)[shard.words]
    starts = np.flatnonzero(single >= 0)
    parts = [(single[starts], starts, starts + 1)]
    for found, starts, length in phrases_in(shard.words, hashes, keys.hashes, keys.prefixes):
        parts.append((found, starts, starts + length))
    found, starts, ends = map(np.concatenate, zip(*parts, strict=True))
    order = np.lexsort((-ends, starts))
    return found[order], starts[order], ends[order]


def _senses(
    keys: LabelKeys, shard: Shard, found: Integers, starts: Integers, ends: Integers
) -> tuple[Integers, Integers, Floats]:
    """Each possible reading of the matches: the match, the sense, and how well it fits."""
    sizes = np.diff(keys.starts)[found]
    matches, senses = np.repeat(np.arange(len(found)), sizes), spans(keys.starts[found], sizes)
    first_words = shard.words[starts[matches]]
    capitals = np.array([one.removesuffix("s").isupper() for one in shard.spellings])[first_words]
    possible = capitals | ~keys.needs_capitals[senses]
    matches, senses, capitals = matches[possible], senses[possible], capitals[possible]

    # "Securities" is not "security" if the thesaurus has both, nor "AIDS" "aids".
    endings = np.array(list(map(ending, shard.spellings)), np.int64)
    exact = endings[shard.words[ends[matches] - 1]] == keys.endings[senses]
    claim = (exact & ~keys.qualified[senses]) * (1 + keys.needs_capitals[senses])
    best = np.zeros(len(found), np.int64)
    np.maximum.at(best, matches, claim)
    kept = (claim == best[matches]) | (exact & (best[matches] == 1))
    matches, senses, exact, capitals = matches[kept], senses[kept], exact[kept], capitals[kept]

    begins, stops = starts[matches], ends[matches]
    lower = np.array([spelling[0].islower() for spelling in shard.spellings])[shard.words[begins]]
    every_class = language_for(keys.language).tag(shard)
    classes, before = every_class[begins], every_class[begins - 1]
    lone = (stops - begins == 1) & ~capitals
    reach = np.zeros(len(found) + 1, np.int64)
    reach[matches + 1] = stops
    nested = np.maximum.accumulate(reach)[matches] >= stops
    fit = np.ones(len(matches), np.float32)
    for doubt, factor in (
        (~exact, 0.9),
        (~keys.preferred[senses], 0.8),
        (keys.qualified[senses], 0.7),
        (keys.is_name[senses] & lower, 0.4),
        (lone & among(classes, "AE"), 0.5),
        (lone & among(classes, "VXRMBF"), 0.2),
        (lone & ~nested & among(before, "NAJ"), 0.7),  # the head of something narrower
        (nested, 0.15),
    ):
        fit[doubt] *= factor

    # Two labels of one concept may share a key.
    order = np.lexsort((-fit, keys.concepts[senses], matches))
    pairs = matches[order].astype(np.int64) << 32 | keys.concepts[senses[order]]
    once = order[firsts_of(pairs)]
    return matches[once], senses[once], fit[once]


def _described(
    keys: LabelKeys, shard: Shard, found: Integers, starts: Integers, ends: Integers
) -> Mentions:
    """A row for each reading of each match."""
    matches, senses, fit = _senses(keys, shard, found, starts, ends)
    rivals = np.bincount(matches, minlength=len(found))[matches] > 1
    starts, ends = starts[matches], ends[matches]
    sentences = shard.sentences(starts)
    paragraphs = owners(shard.paragraph_starts)[sentences]
    documents = owners(shard.document_starts)[paragraphs]
    paragraph_words = shard.sentence_starts[shard.paragraph_starts]
    document_words = paragraph_words[shard.document_starts]
    firsts = starts - document_words[documents]
    is_first = paragraphs == shard.document_starts[documents]
    in_title = is_first & (np.diff(paragraph_words)[paragraphs] <= _LONGEST_TITLE)
    in_heading = shard.headings[paragraphs]
    # A whole sentence shows more than a heading does.
    is_prose = ~in_heading & (shard.sentence_lengths[sentences] >= 40)
    merits = 2 * (fit > 0.5) + is_prose.astype(np.int64)
    return Mentions(
        documents,
        keys.concepts[senses],
        np.where(rivals, found[matches], UNAMBIGUOUS).astype(np.int32),
        fit,
        fit * (in_heading & ~in_title),
        fit * in_title,
        fit,
        keys.rarity[senses],
        (ends - starts).astype(np.int8),
        firsts.astype(np.int32),
        (1 << PARTS * firsts // np.diff(document_words)[documents]).astype(np.int32),
        merits << 32 | (_LAST - sentences.astype(np.int64)),
    )
