"""Counting once what mail messages quote of one another."""

import re
import zlib
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from thesaurus_builder.arrays import Flags, Integers
from thesaurus_builder.corpus.detection import foreign_text
from thesaurus_builder.corpus.documents import Paragraph, SetAside
from thesaurus_builder.corpus.packing import Packed, unpack
from thesaurus_builder.corpus.spool import Spool
from thesaurus_builder.corpus.summaries import Summary, shortened

_RUN = 4  # words
_REPEATED = 0.7  # of a paragraph's words


def without_quotations(
    summaries: Mapping[int, Summary], spool: Spool[Packed], language: str, *, for_repeats: bool
) -> tuple[dict[int, Summary], list[SetAside]]:
    """The documents that remain, by place in the spool; and the messages that had nothing new.

    Quoted text stays only if no message has it as its own, and then only in one message.

    Runs of words are compared, since a reply may wrap, cut or divide what it quotes.
    """
    mail = [place for place, summary in summaries.items() if summary.quoted is not None]
    if not any(summaries[place].quoted for place in mail):
        return dict(summaries), []
    own, quoted = [], {}
    for place in mail:
        paragraphs = unpack(spool[place]).paragraphs
        start = len(paragraphs) - (summaries[place].quoted or 0)
        own.append(_runs(paragraphs[:start]))
        if start < len(paragraphs):
            quoted[place] = _runs(paragraphs[start:])
    _, firsts, kinds = np.unique(
        np.concatenate([*own, *quoted.values()]), return_index=True, return_inverse=True
    )
    start, seen = sum(map(len, own)), {}
    for place, runs in quoted.items():
        seen[place] = firsts[kinds[start : start + len(runs)]] < start
        start += len(runs)
    kept, emptied = {}, []
    for place, summary in summaries.items():
        if place not in seen:
            kept[place] = summary
            continue
        document = unpack(spool[place])
        first = len(document.paragraphs) - (summary.quoted or 0)
        dropped = {first + n for n in _repeated(document.paragraphs[first:], seen[place])}
        if rest := shortened(summary, document, dropped, for_repeats=for_repeats):
            texts = [paragraph.text for paragraph in unpack(rest[1]).paragraphs]
            kept[spool.append(rest[1])] = rest[0]._replace(foreign=foreign_text(texts, language))
        else:
            emptied.append(SetAside(summary.id, "only quotes other messages."))
    return kept, emptied


def _words(paragraph: Paragraph) -> list[str]:
    return re.findall(r"\w+", paragraph.text.lower())


def _runs(paragraphs: Sequence[Paragraph]) -> Integers:
    """A hash of each run of words, by its first word."""
    words = [zlib.crc32(word.encode()) for one in paragraphs for word in _words(one)]
    hashes = np.array(words, np.int64)
    count = max(len(hashes) - _RUN + 1, 0)
    runs = np.zeros(count, np.int64)
    for offset in range(_RUN):
        runs = runs * 1_000_003 + hashes[offset : offset + count]
    return runs


def _repeated(paragraphs: Sequence[Paragraph], seen: Flags) -> Iterator[int]:
    """By number. A quotation too short to make a run is taken for a repeat."""
    covered = np.convolve(seen, np.ones(_RUN)) > 0 if len(seen) else np.ones(_RUN, bool)
    start = 0
    for number, paragraph in enumerate(paragraphs):
        end = start + len(_words(paragraph))
        if covered[start:end].sum() >= _REPEATED * (end - start):
            yield number
        start = end
