"""Setting aside text that would be counted many times though it was written once."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from thesaurus_builder.corpus.documents import Document, SetAside

_NEARLY_ALL = 0.9
_MANY = 5
_PASSAGE_CHARACTERS = 50


def without_repeats(documents: Sequence[Document]) -> tuple[list[Document], list[SetAside]]:
    """The documents that remain, in their order, and what was set aside."""
    holders = _holders(documents)
    copies = _copies(documents, holders)
    originals = [document for document in documents if document.id not in copies]
    kept, boilerplate = _without_boilerplate(originals, _holders(originals) if copies else holders)
    return kept, [*(SetAside(*copy) for copy in sorted(copies.items())), *boilerplate]


def _holders(documents: Sequence[Document]) -> Counter[str]:
    """How many documents hold each paragraph."""
    return Counter(text for d in documents for text in {p.text for p in d.paragraphs})


def _copies(documents: Sequence[Document], holders: Counter[str]) -> dict[str, str]:
    """Why each copy is one. Of several versions the longest stays, under its shortest name."""
    copies: dict[str, str] = {}
    by_content: dict[bytes, str] = {}
    first_holder: dict[str, str] = {}
    for document in sorted(documents, key=lambda d: (-_size(d), len(d.id))):
        texts = [paragraph.text for paragraph in document.paragraphs]
        # Formats differ in where they put spaces and hyphens.
        content = hashlib.sha256("".join(texts).encode().lower().translate(None, b" -")).digest()
        # What many documents hold says nothing about whether two are versions of one.
        own = [text for text in texts if holders[text] < _MANY]
        shared: Counter[str] = Counter()
        for text in own:
            if text in first_holder:
                shared[first_holder[text]] += len(text)
        if content in by_content:
            copies[document.id] = f"is a duplicate of {by_content[content]}."
        elif shared and max(shared.values()) >= _NEARLY_ALL * sum(map(len, own)) > 500:
            copies[document.id] = f"is nearly all contained in {shared.most_common(1)[0][0]}."
        else:
            by_content[content] = document.id
            first_holder |= {t: document.id for t in own if holders[t] > 1}
    return copies


def _without_boilerplate(
    documents: Sequence[Document], holders: Counter[str]
) -> tuple[list[Document], list[SetAside]]:
    total = len(documents)
    # A short line needs more repeats, since it may be a heading that names a subject.
    long, short = min(max(3, total / 4), 20), max(_MANY, total / 2)
    # A document of one page does not itself show that its first line is a running head.
    ends = (p for d in documents for p in (d.paragraphs[0], d.paragraphs[-1]))
    marginal = {p.text for p in ends if p.page and not p.heading}
    repeated = {
        text
        for text, count in holders.items()
        if count >= (long if len(text) >= _PASSAGE_CHARACTERS or text in marginal else short)
    }
    kept, emptied = [], []
    spared: set[str] = set()
    for document in documents:
        dropped = {p.text for p in document.paragraphs} & repeated
        if sum(map(len, dropped)) > 0.8 * _size(document):
            # They are its substance, as in many editions of one text, so one copy stays.
            first_copies = dropped - spared
            dropped -= first_copies
            spared |= first_copies
        if paragraphs := tuple(p for p in document.paragraphs if p.text not in dropped):
            kept.append(replace(document, paragraphs=paragraphs) if dropped else document)
        else:
            emptied.append(SetAside(document.id, "has only text that many documents repeat."))
    passages = [
        SetAside(
            f"“{text[:100]}{'…' * (len(text) > 100)}”",
            f"is repeated in {holders[text]:,} documents{', and counted once' * (text in spared)}.",
        )
        for text in sorted(repeated, key=lambda text: (-holders[text], text))
    ]
    return kept, emptied + passages


def _size(document: Document) -> int:
    return sum(len(paragraph.text) for paragraph in document.paragraphs)
