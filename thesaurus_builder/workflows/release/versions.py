"""The version to offer for the next release."""

import re
from datetime import date, timedelta

_DATE = re.compile(r"((?:19|20)\d\d)(?:-(0[1-9]|1[0-2])(?:-(0[1-9]|[12]\d|3[01]))?)?")
_LAST_NUMBER = re.compile(r"(.*?)(\d+)(\D*)")


def next_version(previous: str, today: date) -> str:
    """A date moves on to today, or by one step if it is today's. Else the last number goes up.

    >>> [next_version(v, date(2025, 9, 3)) for v in ("", "1.9", "v007", "2025-06", "2025-12")]
    ['1.0', '1.10', 'v008', '2025-09', '2026-01']
    """
    if not previous:
        return "1.0"
    if found := _DATE.fullmatch(previous):
        return max(today, _after(*found.groups())).isoformat()[: len(previous)]
    if found := _LAST_NUMBER.fullmatch(previous):
        before, number, after = found.groups()
        return f"{before}{int(number) + 1:0{len(number)}}{after}"
    return f"{previous}-2"


def _after(year: str, month: str | None, day: str | None) -> date:
    """A day in the following year or month, or the following day."""
    if month is None:
        return date(int(year) + 1, 1, 1)
    return date(int(year), int(month), 1) + timedelta(days=int(day or 31))
