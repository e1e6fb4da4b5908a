"""Counts and lists as messages word them."""

from collections.abc import Iterable, Sequence


def counted(number: int, noun: str) -> str:
    """
    >>> counted(1, "row"), counted(1200, "row")
    ('1 row', '1,200 rows')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def quoted(texts: Iterable[str]) -> list[str]:
    return [f"“{text}”" for text in texts]


def cut_short(texts: Sequence[str], most: int, separator: str = ", ") -> str:
    """
    >>> cut_short(quoted(["ash", "elm", "oak"]), 2)
    '“ash”, “elm” and 1 more'
    """
    more = f" and {len(texts) - most:,} more" if len(texts) > most else ""
    return separator.join(texts[:most]) + more
