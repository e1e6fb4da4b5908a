"""The hierarchy as text: indented for import, or dotted for the eye."""

import re
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from thesaurus_builder.formats.assemble import Fact, Record, TermReference, assemble
from thesaurus_builder.formats.display import Display, one_line
from thesaurus_builder.formats.output import save_lines
from thesaurus_builder.formats.source import Source
from thesaurus_builder.formats.text import text_lines
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import ConceptId, Item, Link

MAX_INDENT = 30
_ELSEWHERE = " (narrower terms shown elsewhere)"
_DOTS = re.compile(r"(\.[ \t]+)+")


class OutlineLine(NamedTuple):
    """`item` is the link to the line above; if `closed`, its narrower terms are elsewhere."""

    depth: int
    concept: ConceptId
    item: Item
    closed: bool


def outline(display: Display) -> Iterator[OutlineLine]:
    """A line per link, so that no number of paths makes it long.

    Narrower terms are listed only where a concept first appears. One that lies too deep is
    continued from the margin, as is a cycle that no top concept leads to.
    """
    thesaurus = display.thesaurus
    starts = deque([*display.tops(), *display.names])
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
    for depth, concept, item, closed in outline(display):
        ending = _ELSEWHERE * closed + mark * (item in thesaurus.suggestions)
        if not depth and any(lines[-1:]):
            lines.append("")
        # A term's own leading dot must not pass for a level.
        lines.append(". " * depth + re.sub(r"^\. ", ".\u00a0", display.name(concept)) + ending)
    save_lines(path, lines)
    return display.notes


def read_hierarchy(source: Source) -> Thesaurus:
    return read_outline(source, dotted=True)


def read_outline(source: Source, dotted: bool | None = None) -> Thesaurus:
    """Levels by tabs, spaces or dots; a plain list of terms is an outline of one level."""
    lines = [(line, mark) for _, line, mark in text_lines(source) if line]
    tabbed = any(line[0] == "\t" for line, _ in lines)
    if dotted is None:
        dotted = not tabbed and any(_DOTS.match(line) for line, _ in lines)
    records = []
    above: list[tuple[int, TermReference]] = []
    for line, mark in lines:
        margin = line[: len(line) - len(line.lstrip())]
        text = line.lstrip().removesuffix(_ELSEWHERE)
        # Among tabs, a stray space or two is not a level.
        indent = len(margin.expandtabs(4)) // (4 if tabbed else 1)
        if dotted and (dots := _DOTS.match(text)):
            indent, text = indent + dots[0].count("."), text[dots.end() :]
        terms = [] if dotted else [*filter(None, map(one_line, text.split("=")))]
        name, *variants = terms or [text]
        while above and above[-1][0] >= indent:
            above.pop()
        facts = [Fact("UF", TermReference(variant)) for variant in variants]
        facts += [Fact("BT", term, mark) for _, term in above[-1:]]
        records.append(Record(TermReference(name), facts, None if above else mark))
        above.append((indent, TermReference(name)))
    return assemble(records, source)
