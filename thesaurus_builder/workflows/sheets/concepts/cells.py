"""What a cell says, once a person and a spreadsheet program have both had their hands on it."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from decimal import Decimal
from difflib import get_close_matches

from thesaurus_builder.formats.display import one_line, tidy_lines
from thesaurus_builder.workflows.sheets.concepts.columns import CellValue

_MONTH = r"(?:jan|feb|m[aä]r|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_LIKE_A_DATE = re.compile(
    rf"\d{{1,4}}([-/.]\d{{1,4}}){{1,2}}\.?|\d+[-/. ]*{_MONTH}([-/. ]*\d+)?|{_MONTH}[-/. ]*\d+", re.I
)
_DATE = re.compile(
    r"\d{4}-\d\d-\d\d(T.*)?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?/\d\d"
    rf"|\d\d?[-/. ]+{_MONTH}([-/. ]+\d+)?|{_MONTH}-\d\d",
    re.I,
)
_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d{1,3})?", re.I)
_TIME = re.compile(r"(\d\d?):(\d\d?)(:00)?( ?[AP]M)?", re.I)
FORMULA_ERROR = re.compile(r"#(N/A|(REF|VALUE|NUM|NULL|DIV/0|SPILL|CALC)!|NAME\?)|Err:\d{3}")
_MISREAD = re.compile("[ÂÃ][\xa1-\xbf]|â€")
_EXCEL_CELL, _EXCEL_DIGITS = 32_767, 15
_MOST_PIECES = 8


def is_same_text(shown: str, text: str) -> bool:
    """But for the apostrophe that guards a formula, or letters that an encoding has spoilt.

    >>> is_same_text("'=A1", "=A1"), is_same_text("?ód?", "Łódź"), is_same_text("a?", "ab")
    (True, True, False)
    >>> is_same_text("voilÃ", "voilà"), is_same_text("voila", "voilà")
    (True, False)
    """
    if shown in (text, f"'{text}") or (len(text) > _EXCEL_CELL and shown == text[:_EXCEL_CELL]):
        return True
    if not text.isascii():  # A program may open UTF-8 as if it were in an older encoding.
        misread = (
            text.encode().decode(name, "ignore") for name in ("cp1252", "latin-1", "mac-roman")
        )
        if _printed(shown) in map(_printed, misread):
            return True
    pairs = zip(shown, text, strict=False)
    return len(shown) == len(text) and all(a == b or (a == "?" and b > "~") for a, b in pairs)


def _printed(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFC", text) if c.isprintable() and c != " ")


def is_spoilt(edited: str, text: str) -> bool:
    """Whether an encoding has ruined letters of a cell that was edited too.

    >>> is_spoilt("a cafÃ©", "café"), is_spoilt("in ?ód?", "Łódź"), is_spoilt("a café?", "café")
    (True, True, False)
    """
    if _MISREAD.search(edited) and not _MISREAD.search(text):
        return True
    lost, left = (len(x) - len(x.encode("cp1252", "ignore")) for x in (text, edited))
    return bool(lost) and not left and edited.count("?") > text.count("?")


def is_rewriting(shown: str, text: str) -> bool:
    """Whether a spreadsheet would show this for a cell of a CSV file that nobody has touched.

    >>> [is_rewriting(*pair) for pair in (("7", "007"), ("1.1", "1.10"), ("02-Jan", "1-2"))]
    [True, True, True]
    >>> [is_rewriting(*pair) for pair in (("8", "007"), ("1.2.1", "1.2"), ("1-3", "1-2"))]
    [False, False, False]
    """
    if text.casefold() in ("true", "false"):
        return shown.casefold() == text.casefold()
    if text[:1] in "=+-@" and FORMULA_ERROR.fullmatch(shown):
        return True
    if _LIKE_A_DATE.fullmatch(text) and _DATE.fullmatch(shown):
        return True
    if (one := _TIME.fullmatch(shown)) and (other := _TIME.fullmatch(text)):
        return (int(one[1]) % 12, int(one[2])) == (int(other[1]) % 12, int(other[2]))
    if shown.endswith("%") and text.endswith("%"):
        shown, text = shown[:-1].strip(), text[:-1].strip()
    if not (_NUMBER.fullmatch(shown) and _NUMBER.fullmatch(text)):
        return False
    new, old = (Decimal(number.replace(",", ".")) for number in (shown, text))
    digits = len(new.as_tuple().digits) if "e" in shown.lower() else _EXCEL_DIGITS
    return Decimal(f"{old:.{digits - 1}e}") == new or shown == re.sub("[.,]", "", text)


def terms_in(cell: str, is_known: Callable[[str], bool]) -> list[str]:
    """Between semicolons, bars or line breaks, unless those are part of a known term.

    >>> terms_in("a; b | c\\nd;", {"b | c"}.__contains__)
    ['a', 'b | c', 'd']
    """
    parts, terms, at = re.split(r"([;|\n])", cell), [], 0
    while at < len(parts):
        ends = range(min(len(parts), at + 2 * _MOST_PIECES - 1), at + 1, -2)
        end = next((end for end in ends if is_known(one_line("".join(parts[at:end])))), at + 1)
        terms.append(one_line("".join(parts[at:end])))
        at = end + 1
    return list(dict.fromkeys(filter(None, terms)))


def notes_in(cell: str, handed_out: Sequence[CellValue]) -> list[str]:
    """A cell is one note, unless it was handed out with several. Those that it still has stay."""
    text = tidy_lines(cell)
    if len(handed_out) < 2:
        return [text] if text else []
    rest, kept = f"\n\n{text}\n\n", []
    for note in sorted(handed_out, key=lambda note: -len(note.text)):
        if f"\n\n{note.text}\n\n" in rest:
            rest = rest.replace(f"\n\n{note.text}\n\n", "\n\n", 1)
            kept.append(note.text)
    return kept + list(filter(None, tidy_lines(rest).split("\n\n")))


def corrected(text: str, gone: Sequence[CellValue]) -> CellValue | None:
    """The note that this text is a correction of, if any."""
    by_text = {note.text: note for note in gone}
    return next((by_text[found] for found in get_close_matches(text, by_text, 1)), None)
