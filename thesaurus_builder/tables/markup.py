"""Telling markup from text, so that it is never read as rows or as a list of terms."""

import re
from pathlib import Path

from thesaurus_builder.errors import FileError

_OPENINGS = {
    "HTML": r"(?is)(<\?xml[^>]*>\s*)?(<!doctype html|<(html|body|table|ul|ol|div|p|select)[ >])",
    "XML": r"(?s)<\?xml|<!DOCTYPE|<!--|<[A-Za-z_][\w.:-]*(\s[^<>]*)?(/>|>.*?(</[\w.:-]+>|/>))",
    "RTF": r"\{\\rtf",
    "JSON": r'[\[{\s]*\{\s*"[^"\n]*"\s*:|\[\s*"[^"\n]*"\s*[,\]]',
    "PDF": r"%PDF-",
    "MARC": r"\d{5}[a-z ]{5}22\d{5}|=LDR  ",
    "YAML": r"(---\n)?(#.*\n)*([\w-]+:\n +- |(- )?[a-z_-]+: .*\n +(- )?[a-z_-]+:[ \n])",
}
_LINES = {
    "Turtle": r"(?im)^(@prefix +[\w.-]*: *<|prefix +[\w.-]*: *<|@base +<|<\S+> +<\S+> +\S.* ?\.$)",
    "OBO": r"(?m)^\[Term\]\s*\nid:",
    "LaTeX": r"(?m)^\\(documentclass|begin\{|newglossaryentry)",
}


def markup_of(text: str) -> str | None:
    """
    >>> markup_of("<terms><term>ash</term></terms>"), markup_of("<trees by height>\\nash")
    ('XML', None)
    """
    start = text[:20_000].lstrip()
    if name := next((name for name, sign in _OPENINGS.items() if re.match(sign, start)), None):
        return name
    if not re.match(r"[^\n]*[,;\t]", start) or start[0] in "#@<":  # A table's cells may hold any.
        lines = start.split("\n")
        tagged = sum(bool(re.fullmatch(r"\s*<.*</[\w.:-]+>\s*", line[:500])) for line in lines)
        if tagged > max(len(lines) / 3, 1):
            return "XML"
        return next((name for name, sign in _LINES.items() if re.search(sign, start)), None)
    return None


def refuse_markup(text: str, path: Path) -> None:
    if name := markup_of(text):
        problem = f"holds {name}, and not a table or a list of terms."
        raise FileError(path, f"{problem} Save what it lists as CSV, xlsx or plain text.")
