"""Setting aside text that would be counted many times though it was written once."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np

from thesaurus_builder.arrays import owners, starts_of
from thesaurus_builder.corpus.documents import SetAside
from thesaurus_builder.corpus.packing import Packed, unpack
from thesaurus_builder.corpus.spool import Spool
from thesaurus_builder.corpus.summaries import PASSAGE, Summary, summarised, text_hash

_NEARLY_ALL = 0.9
_MANY = 5
_PASSAGE_CHARACTERS = 50


def without_repeats(
    summaries: Mapping[int, Summary], spool: Spool[Packed]
) -> tuple[dict[int, Summary], list[SetAside]]:
    """The documents that remain, in order and by place in the spool; and what was set aside."""
    holders = _holders(summaries.values())
    copies = _copies(summaries.values(), holders)
    originals = {place: one for place, one in summaries.items() if one.id not in copies}
    holders = _holders(originals.values()) if copies else holders
    kept, boilerplate = _without_boilerplate(originals, holders, spool)
    return kept, [*(SetAside(*copy) for copy in sorted(copies.items())), *boilerplate]


def _holders(summaries: Collection[Summary]) -> dict[int, int]:
    """How many documents hold each paragraph that is in more than one."""
    hashes = np.frombuffer(b"".join(one.paragraphs for one in summaries), "<u8")[::2]
    documents = owners(starts_of([len(one.paragraphs) // PASSAGE.size for one in summaries]))
    order = np.argsort(hashes, kind="stable")
    hashes, documents = hashes[order], documents[order]
    again = hashes[1:][(hashes[1:] == hashes[:-1]) & (documents[1:] != documents[:-1])]
    shared, others = np.unique(again, return_counts=True)
    return dict(zip(shared.tolist(), (others + 1).tolist(), strict=True))


def _copies(summaries: Collection[Summary], holders: Mapping[int, int]) -> dict[str, str]:
    """Why each copy is one. Of several versions the longest stays, under its shortest name."""
    copies: dict[str, str] = {}
    by_content: dict[str, str] = {}
    first_holder: dict[int, str] = {}
    for document in sorted(summaries, key=lambda one: (-one.characters, len(one.id))):
        # What many documents hold says nothing about whether two are versions of one.
        own = [passage for passage in document.passages() if holders.get(passage[0], 1) < _MANY]
        shared: Counter[str] = Counter()
        for text, length in own:
            if text in first_holder:
                shared[first_holder[text]] += length
        if document.content in by_content:
            copies[document.id] = f"is a duplicate of {by_content[document.content]}."
        elif shared and max(shared.values()) >= _NEARLY_ALL * sum(n for _, n in own) > 500:
            copies[document.id] = f"is nearly all contained in {shared.most_common(1)[0][0]}."
        else:
            by_content[document.content] = document.id
            first_holder |= {text: document.id for text, _ in own if text in holders}
    return copies


def _without_boilerplate(
    summaries: Mapping[int, Summary], holders: Mapping[int, int], spool: Spool[Packed]
) -> tuple[dict[int, Summary], list[SetAside]]:
    total = len(summaries)
    # A short line needs more repeats, since it may be a heading that names a subject.
    long, short = min(max(3, total / 4), 20), max(_MANY, total / 2)
    marginal = {text for one in summaries.values() for text in one.margins}
    kept, emptied = {}, []
    counts: dict[str, int] = {}
    spared: set[str] = set()
    for place, summary in summaries.items():
        repeated = {
            text
            for text, length in summary.passages()
            if text in holders
            and holders[text]
            >= (long if length >= _PASSAGE_CHARACTERS or text in marginal else short)
        }
        if not repeated:
            kept[place] = summary
            continue
        document = unpack(spool[place])
        dropped = {p.text for p in document.paragraphs if text_hash(p.text) in repeated}
        counts |= {text: holders[text_hash(text)] for text in dropped}
        if sum(map(len, dropped)) > 0.8 * summary.characters:
            # They are its substance, as in many editions of one text, so one copy stays.
            first_copies = dropped - spared
            dropped -= first_copies
            spared |= first_copies
        if paragraphs := tuple(p for p in document.paragraphs if p.text not in dropped):
            rest, packed = summarised(replace(document, paragraphs=paragraphs), for_repeats=False)
            kept[spool.append(packed)] = rest
        else:
            emptied.append(SetAside(document.id, "has only text that many documents repeat."))
    passages = [
        SetAside(
            f"“{text[:100]}{'…' * (len(text) > 100)}”",
            f"is repeated in {counts[text]:,} documents{', and counted once' * (text in spared)}.",
        )
        for text in sorted(counts, key=lambda text: (-counts[text], text))
    ]
    return kept, emptied + passages
