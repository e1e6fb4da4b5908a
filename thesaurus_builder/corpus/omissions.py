"""What stands among prose and is not prose: addresses, code, template tags and citation marks.

A reader puts `GAP` where it leaves something out, so that the words on either side do not become
a phrase, and wraps a superscript with `raised`. Both are characters that no text should hold.
"""

import re

GAP = "\ufdd0"
OMISSION = "[…]"
"""How a gap inside a paragraph is shown."""

RAISE, LOWER = "\ufdd1", "\ufdd2"
CODE_STYLE = re.compile(
    r"(?:inline |source |html )?code(?: char| block)?|source text|verbatim char|teletype"
    r"|html (?:keyboard|sample|typewriter)"
)
"""The names that word processors and converters give to styles for code, in lower case."""

_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_RAISE = str.maketrans("0123456789", _SUPERSCRIPTS)

# No repeat runs past the start of another tag, so that unclosed tags take linear time.
TEMPLATE_TAG = (
    r"(?s)\{%-?\s*(comment|highlight|capture|codeblock)\b(?:(?!\{%-?\s*(?:end)?\1\b).)*+"
    r"\{%-?\s*end\1\s*-?%\}"
    r"|\{%(?:(?!%\}|\{%).)*+%\}|<%(?:(?!%>|<%).)*+%>|\{#\s(?:(?!#\}|\{#).)*+#\}"
    r"|\{\{\{?[^{}]*+\}\}\}?|\$\{[\w.]+\}"
)
"""Liquid, Jinja, Nunjucks, Hugo, Handlebars and ERB; with the content of comments and code."""

_REST = r"""(?:[^\s<>"“”()\[\]]|\([^\s()]*+\))*(?<![.,;:!?'’*])"""
_TEMPLATE_TAG = re.compile(TEMPLATE_TAG)
_CODE = re.compile(r"`(?<![\w`]`)`?[^`'\s][^`']{0,200}+``?(?!\w)")
_ADDRESS = re.compile(
    r"(?<![\w.+%-])(?:mailto:)?[\w.+%'-]{0,64}+@\w[\w-]*+(?:\.\w[\w-]*+)*+"
    r"|(?<![\w&])#[a-z0-9]++(?:[-_][a-z0-9]++)++"  # a chat channel
    rf"|\b(?i:[a-z]{{2,8}}://|www\.|(?:doi:)?10\.\d{{4,9}}/){_REST}"
    r"|(?<![\w.-])(?:[A-Za-z0-9-]++\.){1,5}"
    rf"(?:gov|com|org|net|edu|mil|int|io|[a-z]{{2}})/{_REST}"
)
_NUMBERED_CITATION = re.compile(r"\[(?<=..)\d{1,3}(?: ?[-–,;] ?\d{1,3})*+\](?!\w)")
_AUTHOR = r"(?:(?:van|von|de) )?[A-ZÀ-Þ][^\W\d_]++(?:[-'’][^\W\d_]++)?"
_WORK = (
    rf"{_AUTHOR}(?:(?:(?:, {_AUTHOR}){{0,5}},? (?:&|and|und|et) {_AUTHOR}| et al\.?),?|,)"
    r" (?:19|20)\d\d[a-z]?(?:, (?:pp?\. ?)?[\d–-]++)?"
)
_NAMED_CITATION = re.compile(rf"\((?:(?:see|e\.g\.|cf\.|vgl\.),? )?{_WORK}(?:; {_WORK})*+\)")
_GAPS = re.compile(rf"[(<\[]{GAP}[ ,;{GAP}]*+[)>\]]|{GAP}(?:[ ,;/|]*+{GAP})*+")
_RAISED = re.compile(
    rf"{RAISE}([^{RAISE}{LOWER}]*+){LOWER}|[{_SUPERSCRIPTS}]+(?:[,⁻][{_SUPERSCRIPTS}]+)*"
)
_MARK = re.compile(
    r"[\[(]?(?:\d{1,3}[a-z]?|[a-z]|[ivx]{2,4}|[*†‡§¶]+)(?:[-–⁻,;\[\]() ]+\w{1,3}|[*†‡,])*[\])]?"
)
_TAKES_EXPONENT = re.compile(
    r"(?:\d|(?<![^\W\d_])(?:[^\W\d_]|[kcmdµμn]m|ft|yd|mi|mc|sin|cos|tan))$"
)
_TAKES_ENDING = re.compile(r"(?:\d|\b[IVXLM]+|\b\w)$")


def raised(text: str) -> str:
    return f"{RAISE}{text}{LOWER}"


def without_marks(text: str) -> str:
    """Without the superscripts that point to notes. Exponents and the like stay.

    >>> without_marks(f"pump{raised('1,4')} of 3 m{raised('2')}, 1{raised('st')} hull.²³ Then")
    'pump of 3 m², 1st hull. Then'
    """
    joined = text.replace(LOWER + RAISE, "")
    return _RAISED.sub(_unless_mark, joined).replace(RAISE, "").replace(LOWER, "")


def _unless_mark(found: re.Match[str]) -> str:
    text = found[0] if found[1] is None else found[1]
    before = found.string[max(found.start() - 8, 0) : found.start()]
    after = found.string[found.end() : found.end() + 3]
    mark = text.strip()
    if found[1] is not None and not _MARK.fullmatch(mark[:60]):
        return text
    if mark.isalpha() and _TAKES_ENDING.search(before):  # XIXe, 2d, xi
        return text
    isotope = not before[-1:].strip() and after[:1].isupper() and not after.isalpha()
    exponent = _TAKES_EXPONENT.search(before) and not re.search(r"\d{4}$", before)
    if mark.isdigit() and (exponent or isotope):
        return text.translate(_RAISE)
    return " " if text != mark or (before[-1:].isalnum() and after[:1].isalnum()) else ""


def prose(text: str) -> str:
    """One clean line, with an omission mark for each thing within it that is not prose.

    >>> prose("{% if x %} Write to jo@example.org (https://example.org/a_(b)). Run `ls` first.")
    'Write to […]. Run […] first.'
    """
    # Looking for one character is many times faster than any pattern.
    if not text.isascii() and _may_have_marks(text):
        text = " ".join(without_marks(text).split())
    if "{" in text or "<" in text:
        text = _TEMPLATE_TAG.sub(GAP, text)
    if "`" in text:
        text = _CODE.sub(GAP, text)
    for sign in ("/", "@", "#", "www."):
        if sign in text:
            text = _without_addresses(text, sign)
    if "[" in text:
        text = " ".join(_NUMBERED_CITATION.sub("", text).split())
    if "(" in text:
        text = _NAMED_CITATION.sub(GAP, text)
    if GAP not in text:
        return text
    text = text.replace(f"doi: {GAP}", GAP).replace(f"DOI: {GAP}", GAP)
    text = _GAPS.sub(GAP, _GAPS.sub(GAP, text)).strip(f" {GAP}")
    return text.replace(GAP, OMISSION) if any(map(str.isalnum, text)) else ""


def _without_addresses(text: str, sign: str) -> str:
    """Only the words that hold `sign` are searched."""
    parts: list[str] = []
    done = 0
    while (at := text.find(sign, done)) >= 0:
        start, end = max(text.rfind(" ", done, at), done), text.find(" ", at)
        end = len(text) if end < 0 else end
        parts += text[done:start], _ADDRESS.sub(GAP, text[start:end])
        done = end
    return "".join([*parts, text[done:]])


def _may_have_marks(text: str) -> bool:
    return any(map(text.__contains__, RAISE + LOWER + _SUPERSCRIPTS))
