"""Squarified treemaps (Bruls, Huizing and van Wijk, 2000)."""

from collections.abc import Sequence
from typing import NamedTuple


class Rectangle(NamedTuple):
    """In percent of the whole's width and height."""

    left: float
    top: float
    width: float
    height: float


def squarified(sizes: Sequence[float], aspect: float) -> list[Rectangle]:
    """For positive sizes, largest first, in a whole that is `aspect` times as wide as high.

    >>> squarified([2, 1, 1], 2)[0]
    Rectangle(left=0.0, top=0.0, width=50.0, height=100.0)
    """
    areas = [size * aspect / sum(sizes) for size in sizes]
    left = top = 0.0
    found = []
    while areas:
        is_column = aspect - left >= 1 - top
        side, count = 1 - top if is_column else aspect - left, 1
        while count < len(areas) and _worst(areas[: count + 1], side) <= _worst(
            areas[:count], side
        ):
            count += 1
        thickness, along = sum(areas[:count]) / side, 0.0
        for length in (area / thickness for area in areas[:count]):
            found.append(
                (left, top + along, thickness, length)
                if is_column
                else (left + along, top, length, thickness)
            )
            along += length
        left, top = (left + thickness, top) if is_column else (left, top + thickness)
        areas = areas[count:]
    return [
        Rectangle(*(round(100 * value, 3) for value in (x / aspect, y, width / aspect, height)))
        for x, y, width, height in found
    ]


def _worst(row: Sequence[float], side: float) -> float:
    """The aspect ratio of the row's least square rectangle."""
    squared = (sum(row) / side) ** 2
    return max(max(row) / squared, squared / min(row))
