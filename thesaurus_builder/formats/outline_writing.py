"""The hierarchy as text: indented for import, or dotted for the eye."""

import re
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from thesaurus_builder.formats.display import Display
from thesaurus_builder.formats.output import save_lines
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import ConceptId, Item, Link

MAX_INDENT = 30
ELSEWHERE = " (narrower terms shown elsewhere)"


class OutlineLine(NamedTuple):
    """`item` is the link to the line above; if `closed`, its narrower terms are elsewhere."""

    depth: int
    concept: ConceptId
    item: Item
    closed: bool


def outline(display: Display, *, orphans_last: bool = False) -> Iterator[OutlineLine]:
    """A line per link, so that no number of paths makes it long.

    Narrower terms are listed only where a concept first appears. One that lies too deep is
    continued from the margin, as is a cycle that no top concept leads to. Orphans, here,
    have neither BT nor NT.
    """
    thesaurus, tops = display.thesaurus, display.tops()
    starts = deque([*tops, *display.names])
    if orphans_last:
        orphans = {top for top in tops if not display.filed(thesaurus.narrower(top))}
        starts = deque(sorted(starts, key=orphans.__contains__))
    opened: set[ConceptId] = set()
    while starts:
        start = starts.popleft()
        pending: list[tuple[int, ConceptId, Item]] = [] if start in opened else [(0, start, start)]
        while pending:
            depth, concept, item = pending.pop()
            below = display.filed(thesaurus.narrower(concept))
            closed = bool(below) and (concept in opened or depth == MAX_INDENT)
            yield OutlineLine(depth, concept, item, closed)
            if not closed:
                opened.add(concept)
                pending += [(depth + 1, c, Link.broader(c, concept)) for c in reversed(below)]
            elif concept not in opened:
                starts.appendleft(concept)


def write_indented(thesaurus: Thesaurus, path: Path) -> list[str]:
    display = Display(thesaurus)
    lines, listed, changed = [], set(), set()

    def safe(term: str) -> str:
        if "=" in term:
            changed.add(term)
        return term.replace("=", "＝")

    for depth, concept, _, _ in outline(display):
        line = "\t" * depth + safe(display.name(concept))
        variants = [] if concept in listed else display.synonyms(concept)
        lines += [f"{line} = {safe(variant.text)}" for variant in variants] or [line]
        listed.add(concept)
    save_lines(path, lines)
    if changed:
        display.notes.append(f"Given a wide equals sign: terms that have one ({len(changed):,}).")
    return display.notes


def write_hierarchy(thesaurus: Thesaurus, path: Path) -> list[str]:
    display = Display(thesaurus)
    mark, lines = display.mark()
    for depth, concept, item, closed in outline(display, orphans_last=True):
        ending = (ELSEWHERE if closed else "") + (mark if item in thesaurus.suggestions else "")
        if not depth and any(lines[-1:]):
            lines.append("")
        # A term's own leading dot must not pass for a level.
        lines.append(". " * depth + re.sub(r"^\. ", ".\u00a0", display.name(concept)) + ending)
    save_lines(path, lines)
    return display.notes
