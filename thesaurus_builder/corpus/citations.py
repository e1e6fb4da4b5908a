"""A document's name for other people, who should not learn how its owner's folders are named."""

import re
from collections.abc import Iterable

_WEB_ADDRESS = re.compile(r"https?://", re.IGNORECASE)
_ABSOLUTE = re.compile(r"[/\\~]|[A-Za-z]:[/\\]|file:")
# A page, a row or a copy's number may follow the extension.
_FILE_NAME = re.compile(r"\.[A-Za-z][A-Za-z0-9]{1,7}($|[:, ])")


def citation(source: str) -> str:
    r"""A document's id, and any page or row, without folders or archives.

    >>> citation("HR/2024.zip/pay.pdf, p. 3"), citation("HR/a.csv:7"), citation(r"C:\HR\pay")
    ('pay.pdf, p. 3', 'a.csv:7', 'pay')

    The id that a record gives itself stays whole, unless it is a path.

    >>> citation("C-131/12"), citation("10.1000/j.12"), citation("https://example.com/a/b.html")
    ('C-131/12', '10.1000/j.12', 'https://example.com/a/b.html')
    """
    if _WEB_ADDRESS.match(source):
        return source
    name = _last_part(source)
    return name if _ABSOLUTE.match(source) or _FILE_NAME.search(name) else source


def set_aside_citations(
    entries: Iterable[tuple[str, str]], ids: Iterable[str]
) -> list[tuple[str, str]]:
    """What was set aside and why. A reason may name one of the documents that have these `ids`.

    >>> set_aside_citations([("x/README", "is a duplicate of HR/a.txt."), ("HR/", "is locked.")],
    ...                     ["HR/a.txt"])
    [('README', 'is a duplicate of a.txt.'), ('A folder', 'is locked.')]
    """
    entries = list(entries)
    folders = set()
    if any(_last_part(reason) != reason for _, reason in entries):
        names = (*ids, *(what for what, _ in entries if not _is_quotation(what)))
        folders = {name.removesuffix(citation(name)) for name in names} - {""}
    pattern = re.compile("|".join(map(re.escape, sorted(folders, key=len, reverse=True))))
    return [
        (what if _is_quotation(what) else _last_part(what) or "A folder", pattern.sub("", reason))
        for what, reason in entries
    ]


def _is_quotation(what: str) -> bool:
    return what.startswith("“") and what.endswith("”")


def _last_part(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2]
