"""The compiled loops that keep each row's highest scores."""

import numpy as np

from thesaurus_builder.arrays import Floats, Integers
from thesaurus_builder.compiling import compiled


@compiled
def insert(scores: Floats, columns: Integers, score: np.floating, column: int) -> None:
    """Into one row's best, which fall from first to last. Of equals, the lower column is first."""
    place = len(scores)
    while place and (
        score > scores[place - 1] or (score == scores[place - 1] and column < columns[place - 1])
    ):
        place -= 1
    if place == len(scores) or (place and columns[place - 1] == column):
        return
    for later in range(len(scores) - 1, place, -1):
        scores[later], columns[later] = scores[later - 1], columns[later - 1]
    scores[place], columns[place] = score, column


@compiled
def insert_block(
    scores: Floats, found: Integers, block: Floats, rows: Integers, columns: Integers
) -> None:
    """`block` has the scores of these `rows` with these `columns`."""
    for n, row in enumerate(rows):
        least = scores[row, -1]
        for m in range(len(columns)):
            if block[n, m] >= least:
                insert(scores[row], found[row], block[n, m], columns[m])
                least = scores[row, -1]
