"""Undoing what printing does to text: running heads, page numbers, wrapping and hyphenation."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from thesaurus_builder.corpus.cleaning import BULLET, SOFT_HYPHEN, clean
from thesaurus_builder.corpus.word_frequencies import zipf

MARGIN_LINES = 3
"""How many lines at the top or bottom of a page may be running heads or feet."""

_PAGE_NUMBER = re.compile(
    r"[-–—\[(| ]*(?:(?:[Pp]age|PAGE|[Pp]\.|Seite) ?)?(?:\d{1,4}|(?=[ivx])x{0,3}(?:i[xv]|v?i{0,3}))"
    r"(?: ?(?:of|/|von|sur) ?\d{1,4})?[-–—\])| ]*"
)
_CLOSED = re.compile(r"""[.!?:…]["'”’»)\]]*$""")
_NUMBERED = re.compile(r"\(?(?:\d{1,2}|[a-z])[.)]\s")
_LETTERS = re.compile(r"[^\W\d_]+")
_BROKEN = re.compile(rf"([^\W\d_]+)[-‐{SOFT_HYPHEN}]$")
_TIGHT_DASH = re.compile(r"\S[-—]\n|\n—\S")
_AFTER_LIGATURE = re.compile(r" (?:(?<=f[fil] )|(?<=[ﬀ-ﬄ] ))(?=([a-zß-ÿﬀ-ﬄ]{1,30}))")
_LAST_WORD = re.compile(r"[^\W\d_]+$")
_REST_OF_ADDRESS = re.compile(r"(?!https?:|www\.)[a-z\d][\w%-]*+(?:[/=?]|\.[a-z\d]|(?<=\d))")
_SUSPENDING = frozenset("and or to und oder bzw sowie et ou".split())


def is_closed(line: str) -> bool:
    """Whether a paragraph could end as this line does."""
    return bool(_CLOSED.search(line[-6:]))


def starts_item(previous: str, line: str) -> bool:
    """Whether `line` begins an item of a list. A wrapped line too may begin with "-" or "2."."""
    if bullet := BULLET.match(line):
        return bullet[0][0] not in "-*–+" or is_closed(previous) or bool(BULLET.match(previous))
    return bool(_NUMBERED.match(line) and (previous.endswith(":") or _NUMBERED.match(previous)))


def running_heads_and_feet(pages: Sequence[Sequence[str]]) -> list[set[int]]:
    """Which of each page's lines, given from top to bottom, are running heads and page numbers.

    A running head comes again within two pages, as far from the edge, but for its numbers.
    """
    running: list[set[int]] = [set() for _ in pages]
    for edge in (range(MARGIN_LINES), range(-1, -1 - MARGIN_LINES, -1)):
        shapes = [[re.sub(r"\d+", "0", page[n]) for n in edge[: len(page)]] for page in pages]
        for number, page in enumerate(pages):
            near = [*shapes[max(number - 2, 0) : number], *shapes[number + 1 : number + 3]]
            for depth, (n, shape) in enumerate(zip(edge, shapes[number], strict=False)):
                repeated = any(other[depth : depth + 1] == [shape] for other in near)
                if not repeated and (depth or not _PAGE_NUMBER.fullmatch(page[n])):
                    break
                running[number].add(n % len(page))
    # A page with nothing else on it is a repeated page, not a margin.
    return [
        {n for n in found if len(found) < len(page) or _PAGE_NUMBER.fullmatch(page[n])}
        for found, page in zip(running, pages, strict=True)
    ]


class LineJoiner:
    """Joins a document's wrapped lines, keeping a hyphen at a line's end only if the word has it.

    The document's own spelling decides, and failing that, the language's.
    """

    def __init__(self, text: str, language: str) -> None:
        self._text, self._language = text, language.partition("-")[0]

    def join(self, lines: Sequence[str]) -> str:
        parts, in_address = [lines[0]], False
        for line in lines[1:]:
            ending = parts[-1][-40:]
            last = parts[-1].rpartition(" ")[2]
            in_address = "://" in last or "www." in last or (in_address and last == parts[-1])
            if in_address and _REST_OF_ADDRESS.match(line):
                parts.append(line)
                continue
            in_address = False
            broken = ending[-1] in f"-‐{SOFT_HYPHEN}" and _BROKEN.search(clean(ending[:-1]) + "-")
            rest = _LETTERS.match(clean(line[:40])) if broken else None
            if broken and rest:
                hyphen = "" if ending[-1] == SOFT_HYPHEN else self._hyphen(broken[1], rest[0])
                parts[-1] = parts[-1][:-1] + hyphen
            elif not _TIGHT_DASH.search(f"{ending[-2:]}\n{line[:2]}"):
                parts.append(" ")
            parts.append(line)
        return "".join(parts)

    def without_ligature_spaces(self, text: str) -> str:
        """Some PDFs have a space after each ligature: "oil fi lter", but "staff room"."""
        return _AFTER_LIGATURE.sub(self._ligature_space, text)

    def _ligature_space(self, space: re.Match[str]) -> str:
        before = _LAST_WORD.search(clean(space.string[max(space.start() - 30, 0) : space.start()]))
        first, rest = before[0] if before else "", clean(space[1])
        whole, parts = self._zipf(first + rest), min(self._zipf(first), self._zipf(rest))
        if first.endswith("ff"):  # the only one that many words end in
            return "" if whole > parts or (whole > 2 and self._zipf(first) < 3) else " "
        ends_word = first.lower() not in ("fi", "fl") and self._zipf(first) >= 3
        return "" if whole > 1 or not (ends_word or self._zipf(rest) >= 4.5) else " "

    def _hyphen(self, first: str, rest: str) -> str:
        """What stands between the parts of a word that was divided at a line's end."""
        whole = (first + rest).lower()
        closed, hyphenated = self._spellings[whole], self._spellings[f"{first}-{rest}".lower()]
        if closed != hyphenated:
            return "" if closed > hyphenated else "-"
        if rest[0].isupper() and not first.isupper():
            return "-"
        if self._zipf(whole) >= 3.2:
            return ""
        if rest in _SUSPENDING:  # short- and long-term
            return "- "
        if self._language == "de":  # its compounds are closed, unless a capital follows
            return "-" if rest[0].isupper() or first.isupper() else ""
        two_words = len(rest) > 2 and min(self._zipf(first), self._zipf(rest)) >= 3.5
        return "-" if two_words or len(first) == 1 else ""

    @cached_property
    def _spellings(self) -> Counter[str]:
        """Words, and pairs of words with a hyphen between."""
        text = clean(self._text).lower()
        pairs = re.finditer(r"\b(?=([^\W\d_]{1,40}-[^\W\d_]{1,40}))", text)
        return Counter(word[0] for word in _LETTERS.finditer(text)) + Counter(p[1] for p in pairs)

    def _zipf(self, word: str) -> float:
        return zipf(word, self._language)
