"""Finding a document's reference lists, and the paragraphs that are only an address."""

import re
from collections.abc import Sequence

from thesaurus_builder.corpus.documents import Paragraph

_HEADING = re.compile(
    r"(?i)(?:[\dIVX]{1,4}[\d.]* )?(?:(?:selected |cited |list of |notes and )?"
    r"(?:references?|bibliography)(?: list| cited| and notes)?|(?:works|literature|sources) cited"
    r"|literature|sources|further reading"
    r"|literatur(?:verzeichnis)?|quellen(?:verzeichnis)?|bibliogra(?:ph|f)ie"
    r"|références(?: bibliographiques)?):?"
)
_YEAR = re.compile(r"\b(?:1[6-9]|20)\d\d[a-z]?\b|\bn\.d\.")
_NAME = r"(?:(?:van|von|de|der|den|le|la) ){0,2}[A-ZÀ-Þ][^\W\d_]+(?:[-'’ ][A-ZÀ-Þ][^\W\d_]+)?"
_NUMBER = r"(?:\[\d{1,3}\] ?|\d{1,3}\.? )"
# APA and Harvard, Vancouver, IEEE.
_ENTRY = re.compile(
    rf"{_NUMBER}?{_NAME}(?:, [A-Z]\.[ ,(A-Z-]| [A-Z]{{1,3}}, {_NAME} [A-Z])"
    rf"|{_NUMBER}(?:(?:[A-Z]\.[ -]?){{1,3}}{_NAME}(?:,| and| et al)|{_NAME} [A-Z]{{1,3}}[.,])"
)
_DETAILS = re.compile(
    r"\bet al\b|\b(?:pp?|[Vv]ol|eds?|Hrsg|S)\. ?[\d)]|\d ?\(\d+\)|\d[:,] ?\d+[-–]\d|ISBN|\[…\]"
    rf"|\b(?:Press|Verlag|Journal|Proceedings)\b|\(\d{{4}}[a-z]?\)[.,:]|\. \d{{4}}[a-z]?\. "
    rf"|^{_NAME}, {_NAME}(?: [A-Z])?[.,:]"
    r"|[.,] \d{4}\.?$"
)
_MOST_BETWEEN = 500  # characters between two entries that are recognised
_LONGEST_ENTRY = 700
_FEWEST_UNHEADED = 3

_POSTAL = re.compile(
    r", [A-Z]{2},? \d{5}\b|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b|\b[A-Z]\d[A-Z] \d[A-Z]\d\b"
    r"|(?:^|, )(?:[A-Z]{1,2}-)?\d{5} [A-ZÄÖÜ][^\W\d]+(?: Cedex)?(?:,|$)|\bP\.? ?O\.? Box \d"
    r"|^\d+ (?:[A-Z]\w* ){1,3}(?:Street|Avenue|Road|Boulevard|St|Ave|Rd|Blvd)\b"
    r"|^(?:Department|Dept\.?|Faculty|School|Institute?) [^,]+, [^,]*Universi[^,]+,"
)
_NUMBERS = re.compile(r"[0-9](?:[0-9]{4}|[A-Z]|[0-9]* [A-Z]|(?<=Box .))")
LONGEST_ADDRESS = 160


def is_address(text: str) -> bool:
    """A postal address or an author's affiliation: capitalised words and numbers, with no verb.

    >>> is_address("1 Harbour Road, Duluth, MN 55802"), is_address("Write to Duluth, MN 55802.")
    (True, False)
    """
    if not ("Universi" in text or _NUMBERS.search(text)) or not _POSTAL.search(text):
        return False
    small = {word for word in text.split() if word.isalpha() and word.islower()}
    return small <= {"of", "and", "for", "de", "du", "la", "rue", "avenue", "am", "für"}


def without_references(paragraphs: Sequence[Paragraph]) -> Sequence[Paragraph]:
    """A list runs from its heading to its last entry. With no heading it needs several in a row."""
    starts = [
        number
        for number, (text, _, _) in enumerate(paragraphs)
        if (len(text) < 40 and _HEADING.fullmatch(text))
        or ("." in text[:40] and _ENTRY.match(text))
    ]
    dropped: set[int] = set()
    reached = 0
    for start in starts:
        if start < reached:
            continue
        headed = bool(_HEADING.fullmatch(paragraphs[start].text))
        end, entries = _extent(paragraphs, start + headed, headed)
        if entries >= (1 if headed else _FEWEST_UNHEADED):
            dropped.update(range(start, end))
            reached = end
    if not dropped:
        return paragraphs
    return [paragraph for number, paragraph in enumerate(paragraphs) if number not in dropped]


def _extent(paragraphs: Sequence[Paragraph], start: int, headed: bool) -> tuple[int, int]:
    """Where the list ends, and how many entries it has. An entry may be in several pieces."""
    end, entries, between = start, 0, 0
    for number in range(start, len(paragraphs)):
        text, heading, _ = paragraphs[number]
        begins, year = _ENTRY.match(text), _YEAR.search(text)
        small_words = sum(map(str.islower, text.split())) / (text.count(" ") + 1)
        details = len(text) < _LONGEST_ENTRY and small_words < 0.7 and _DETAILS.search(text)
        if begins and year:
            end, entries, between = number + 1, entries + 1, 0
        elif details and (headed or not between) and (year or number == end > start):
            end, entries, between = number + 1, entries + headed, 0
        else:
            between += len(text)
            if between > _MOST_BETWEEN or not (headed or begins) or (heading and between > 200):
                break
    return end, entries
