"""Cutting what is left to review into parts, while earlier parts are being answered."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from typing import TypeVar

S = TypeVar("S")
SheetParts = Mapping[int, tuple[str, ...]]
"""The ids of the rows in each part that was handed out, since the last part 1."""


def rows_of_part(
    left: Iterable[S], row_id: Callable[[S], str], part: int, size: int | None, earlier: SheetParts
) -> Iterator[S]:
    """The first rows that no other part has, after room for those not handed out yet."""
    if size is None or part == 1:
        return islice(left, size)
    taken = {key for number, keys in earlier.items() if number != part for key in keys}
    start = (part - 1 - sum(number < part for number in earlier)) * size
    return islice((row for row in left if row_id(row) not in taken), start, start + size)


def parts_after(earlier: SheetParts, part: int, keys: Iterable[str]) -> SheetParts:
    """Part 1 begins a new series."""
    return {part: tuple(keys)} if part == 1 else {**earlier, part: tuple(keys)}
