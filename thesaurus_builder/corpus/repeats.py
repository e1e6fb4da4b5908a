"""Counting once what was written once, though several documents hold it."""

from collections import Counter
from collections.abc import Collection, Mapping
from itertools import compress

import numpy as np

from thesaurus_builder.arrays import Flags, owners, starts_of
from thesaurus_builder.corpus.documents import SetAside
from thesaurus_builder.corpus.packing import Packed, unpack
from thesaurus_builder.corpus.spool import Spool
from thesaurus_builder.corpus.summaries import PASSAGE, Summary, shortened
from thesaurus_builder.wording import counted

_PROSE = 50  # characters; a shorter paragraph may be a heading that each author wrote anew
_NEAR_COPY = 500  # characters, and half of the document
_QUOTED = 100  # characters


def without_repeats(
    summaries: Mapping[int, Summary], spool: Spool[Packed]
) -> tuple[dict[int, Summary], list[SetAside]]:
    """The documents that remain, in order and by place in the spool; and what was set aside.

    Repeated text stays in the longest document that has it, whatever the files are called.
    """
    originals, copies = _without_copies(summaries)
    holders, flags = _holders(originals.values())
    sharing = dict(compress(originals.items(), flags))
    boilerplate = _boilerplate(sharing.values(), holders, len(originals))
    first_holders: dict[int, str] = {}
    quoted: dict[int, str] = {}
    remaining = {place: (place, one) for place, one in originals.items() if place not in sharing}
    reduced = []
    for place, summary in sorted(sharing.items(), key=_longest_first):
        repeats, near_copy = _repeats(summary, holders, boilerplate, first_holders)
        if not repeats:
            remaining[place] = place, summary
            continue
        document = unpack(spool[place])
        sources: Counter[str] = Counter()
        for number, text in repeats.items():
            if text in boilerplate and not (near_copy and first_holders[text] != summary.id):
                quoted.setdefault(text, document.paragraphs[number].text[: _QUOTED + 1])
            else:
                sources[first_holders[text]] += 1
        if rest := shortened(summary, document, repeats, for_repeats=False):
            remaining[place] = spool.append(rest[1]), rest[0]
        if sources or not rest:
            reduced.append(SetAside(summary.id, _reason(sources, emptied=not rest)))
    passages = [
        SetAside(_quote(quoted[text]), f"is in {holders[text]:,} documents, and is counted once.")
        for text in sorted(quoted, key=lambda text: (-holders[text], quoted[text]))
    ]
    kept = dict(remaining[place] for place in summaries if place in remaining)
    return kept, [*sorted(copies), *sorted(reduced), *passages]


def _longest_first(entry: tuple[int, Summary]) -> tuple[int, str]:
    return -entry[1].characters, entry[1].content


def _without_copies(summaries: Mapping[int, Summary]) -> tuple[dict[int, Summary], list[SetAside]]:
    """Of the same text in several files, that with the shortest name stays."""
    originals, copies = {}, []
    names: dict[str, str] = {}
    for place, summary in sorted(summaries.items(), key=lambda entry: len(entry[1].id)):
        if summary.content in names:
            copies.append(SetAside(summary.id, f"is a duplicate of {names[summary.content]}."))
        else:
            names[summary.content], originals[place] = summary.id, summary
    return originals, copies


def _holders(summaries: Collection[Summary]) -> tuple[dict[int, int], Flags]:
    """How many documents hold each paragraph that is in more than one, and which hold any."""
    hashes = np.frombuffer(b"".join(one.paragraphs for one in summaries), "<u8")[::2]
    documents = owners(starts_of([len(one.paragraphs) // PASSAGE.size for one in summaries]))
    order = np.argsort(hashes, kind="stable")
    hashes, documents = hashes[order], documents[order]
    again = np.flatnonzero((hashes[1:] == hashes[:-1]) & (documents[1:] != documents[:-1]))
    shared, others = np.unique(hashes[again], return_counts=True)
    sharing = np.zeros(len(summaries), bool)
    sharing[documents[again]] = sharing[documents[again + 1]] = True
    return dict(zip(shared.tolist(), (others + 1).tolist(), strict=True)), sharing


def _boilerplate(summaries: Collection[Summary], holders: Mapping[int, int], size: int) -> set[int]:
    """The paragraphs that are in very many of `size` documents. A short one needs more of them."""
    for_prose, for_lines = min(max(3, size / 4), 20), max(5, size / 2)
    margins = {text for one in summaries for text in one.margins}
    return {
        text
        for one in summaries
        for text, length in one.passages()
        if text in holders
        and holders[text] >= (for_prose if length >= _PROSE or text in margins else for_lines)
    }


def _repeats(
    summary: Summary,
    holders: Mapping[int, int],
    boilerplate: Collection[int],
    first_holders: dict[int, str],
) -> tuple[dict[int, int], bool]:
    """The hash of each paragraph to drop, by its number; and whether this is a near copy.

    Its other shared paragraphs are added to `first_holders`.
    """
    shared = [
        (n, *passage) for n, passage in enumerate(summary.passages()) if passage[0] in holders
    ]
    earlier = {text for _, text, _ in shared if text in first_holders}
    copied = sum(length for _, text, length in shared if text in earlier)
    near_copy = copied >= max(_NEAR_COPY, summary.characters / 2)
    repeats = {}
    for number, text, length in shared:
        if text not in first_holders:
            first_holders[text] = summary.id
        elif text in boilerplate or (text in earlier and (near_copy or length >= _PROSE)):
            repeats[number] = text
    return repeats, near_copy


def _reason(sources: Counter[str], *, emptied: bool) -> str:
    if not sources:
        return "has only text that many documents repeat."
    where = sources.most_common(1)[0][0]
    if len(sources) > 1:
        where += f" and {counted(len(sources) - 1, 'other document')}"
    if emptied:
        return f"is all contained in {where}."
    return f"repeats {counted(sources.total(), 'paragraph')} of {where}. The rest is counted."


def _quote(text: str) -> str:
    return f"“{text[:_QUOTED]}…”" if len(text) > _QUOTED else f"“{text}”"
