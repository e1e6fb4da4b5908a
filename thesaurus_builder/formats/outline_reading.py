"""Reading an outline: levels by tabs, spaces, dots, numbers or Markdown's headings."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from thesaurus_builder.formats.assemble import Fact, TermReference, assemble
from thesaurus_builder.formats.display import filing_key, one_line
from thesaurus_builder.formats.forest import Node, NodeForest
from thesaurus_builder.formats.outline_writing import ELSEWHERE
from thesaurus_builder.formats.output import extension
from thesaurus_builder.formats.source import Source
from thesaurus_builder.formats.tabular.headings import is_heading
from thesaurus_builder.formats.tabular.reading import TableReader
from thesaurus_builder.formats.text import text_lines
from thesaurus_builder.formats.titles import TopLine, find_title
from thesaurus_builder.tables import Sheet
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import Suggestion
from thesaurus_builder.wording import counted, cut_short, quoted

_DOTS = re.compile(r"(\.[ \t]+)+")
_BULLET = re.compile(r"[-*+•–◦▪·o]\s+")
_BRANCH = re.compile(r"[\s│|]*[├└|`+][─-]{2,} ?")
_HEADING = re.compile(r"(#+)\s+")
_NUMBER = re.compile(r"([A-Z]?\d+(?:[-.]\d+)*)[.)]?\s+(?=\S)")
_SYNONYM, _CATEGORY = re.compile(r"\{([^{}]+)\}"), re.compile(r"\[([^\[\]]+)\]")  # as in Lightroom
_ITEM = re.compile(r"\(?([IVXL]+|[ivxl]+|[A-Za-z]|\d+)[.)]\s+(?=\S)")


class _Line(NamedTuple):
    """Only the order of `indent` among the other lines' matters."""

    number: int
    indent: tuple[int, ...]
    text: str
    mark: Suggestion | None
    code: str = ""


def read_indented(source: Source) -> Thesaurus:
    """As we write it: every line is a term, and a term names one concept."""
    return _read(source, _lines(source, dotted=False), dotted=False, is_ours=True)


def read_hierarchy(source: Source) -> Thesaurus:
    return _read(source, _lines(source, dotted=True), dotted=True, is_ours=True)


def read_outline(source: Source) -> Thesaurus:
    """As people type it. With no indentation it is one column, of paths, numbers or plain terms."""
    texts = [line for _, line, _ in text_lines(source) if line]
    dotted = not any(line[0] == "\t" for line in texts) and any(map(_DOTS.match, texts))
    lines = _without_title(source, _without_hashes(source, _lines(source, dotted)))
    lines = _without_markers(source, lines)
    is_flat = len({line.indent for line in lines}) < 2
    if is_flat and not any(line.mark or "=" in line.text for line in lines) and lines:
        sheet = Sheet("", [(line.number, [line.text]) for line in lines])
        return TableReader(source, [sheet]).read()
    return _read(source, lines, dotted, is_ours=False)


def _lines(source: Source, dotted: bool) -> list[_Line]:
    found = [each for each in text_lines(source) if each[1]]
    tabbed = any(line[0] == "\t" for _, line, _ in found)
    lines = []
    for number, line, mark in found:
        text = line.lstrip()
        # Among tabs, a stray space or two is not a level.
        indent = len(line[: len(line) - len(text)].expandtabs(4)) // (4 if tabbed else 1)
        if dotted and (dots := _DOTS.match(text)):
            indent, text = indent + dots[0].count("."), text[dots.end() :]
        lines.append(_Line(number, (1, indent), text, mark))
    return lines


def _without_title(source: Source, lines: list[_Line]) -> list[_Line]:
    margin = min((line.indent for line in lines), default=(0,))
    if not margin[0] or lines[0].indent != margin or lines[0].mark:
        return lines
    if all(x.indent == margin for x in lines) and any(is_heading(x.text) for x in lines[:4]):
        return lines  # It is a column with a header.

    def is_under(line: _Line, above: _Line) -> bool:
        is_item = _BRANCH.match(line.text) or _BULLET.match(line.text)
        follows = line.number == above.number + 1
        return line.indent > margin or bool(is_item and follows and not _BULLET.match(above.text))

    tops = [
        TopLine(
            line.text,
            follows_gap=at > 0 and line.number > lines[at - 1].number + 1,
            is_bare=not any(is_under(other, line) for other in lines[at + 1 : at + 2]),
        )
        for at, line in enumerate(lines)
        if line.indent == margin
    ]
    title = find_title(tops, (line.text for line in lines if line.indent != margin))
    if title.note:
        source.note(title.note)
    return lines[title.length :]


def _without_markers(source: Source, lines: list[_Line]) -> list[_Line]:
    """Bullets and numbering, where a file uses them throughout."""
    items = [line for line in lines if line.indent[0]]

    def is_usual(pattern: re.Pattern[str]) -> bool:
        margin = min((line.indent for line in items), default=())
        inner = [line for line in items if line.indent != margin]
        return any(
            sum(bool(pattern.match(line.text)) for line in some) > max(0.9 * len(some), 1)
            for some in (items, inner)
        )

    def is_common(pattern: re.Pattern[str]) -> bool:
        return sum(bool(pattern.match(line.text)) for line in items) > 0.5 * len(items)

    if is_common(_BRANCH):
        return [_off_branch(line) for line in lines if line.text != "."]
    if is_usual(_BULLET) or is_common(_BULLET):
        return [_off_bullet(line) if line.indent[0] else line for line in lines]
    if is_usual(_ITEM):
        return _off_items(lines)
    if len({line.indent for line in lines}) > 1:
        numbers = [_NUMBER.match(line.text) for line in lines]
        if all(numbers) and len({each[1] for each in numbers if each}) == len(lines):
            pairs = zip(lines, filter(None, numbers), strict=True)
            return [line._replace(text=line.text[n.end() :], code=n[1]) for line, n in pairs]
        # One stray space is not a level.
        indents = Counter(line.indent for line in lines)
        if (
            indents.keys() == {(1, 0), (1, 1)}
            and "\t" not in source.text
            and indents[1, 1] < 0.3 * len(lines)
            and not any(map(_DOTS.match, source.text.split("\n")))
        ):
            return [line._replace(indent=(1, 0)) for line in lines]
    return lines


def _without_hashes(source: Source, lines: list[_Line]) -> list[_Line]:
    """They mark Markdown's headings, or else comments. A lone first heading is the title."""
    marks = {
        at: found
        for at, line in enumerate(lines)
        if (found := _HEADING.match(line.text)) and not line.text.startswith("# of ")
    }
    is_markdown = extension(source.path) == ".md" or any(len(m[1]) > 1 for m in marks.values())
    tops = [at for at, found in marks.items() if found[1] == "#"]
    skipped = set(marks)
    if is_markdown:
        skipped = set(tops) if tops == [0] else set()
    if skipped:
        numbers = [f"{lines[at].number}" for at in sorted(skipped)]
        source.note(f"left out, as a title or comments: line {cut_short(numbers, 10)}.")
    return [
        line._replace(indent=(0, len(marks[at][1])), text=line.text[marks[at].end() :])
        if at in marks
        else line
        for at, line in enumerate(lines)
        if at not in skipped
    ]


def _off_branch(line: _Line) -> _Line:
    """The lines that the `tree` command draws."""
    found = _BRANCH.match(line.text)
    width = found.end() if found else 0
    return line._replace(indent=(1, line.indent[1] + width), text=line.text[width:])


def _off_bullet(line: _Line) -> _Line:
    """A bullet stands under a line with none, even at the same margin."""
    found = _BULLET.match(line.text)
    text = line.text[found.end() :].strip("*") if found else line.text
    return line._replace(indent=(*line.indent, bool(found)), text=text or line.text)


def _off_items(lines: list[_Line]) -> list[_Line]:
    """Under I. come A., 1. and a.: each new style of numbering is a level further down."""
    styles: list[str] = []
    result, letters = [], {True: "", False: ""}
    for line in lines:
        if not (found := _ITEM.match(line.text)):
            result.append(line)
            continue
        number = found[1]
        follows = len(number) == 1 and letters[number.isupper()] == chr(ord(number) - 1)
        if number.isdigit():
            style = "1"
        elif re.fullmatch(r"(?i)[ivxl]+", number) and not follows:
            style = "I" if number.isupper() else "i"
        else:
            style, letters[number.isupper()] = "A" if number.isupper() else "a", number
        styles = styles[: styles.index(style) + 1] if style in styles else [*styles, style]
        result.append(
            line._replace(indent=(*line.indent, len(styles)), text=line.text[found.end() :])
        )
    return result


def _read(source: Source, lines: list[_Line], dotted: bool, *, is_ours: bool) -> Thesaurus:
    forest = NodeForest()
    above: list[tuple[tuple[int, ...], Node]] = []
    is_lightroom = not is_ours and any(_SYNONYM.fullmatch(line.text) for line in lines)
    for line in lines:
        text = line.text.removesuffix(ELSEWHERE)
        is_ours = is_ours or text != line.text
        while above and above[-1][0] >= line.indent:
            above.pop()
        if is_lightroom and above and (synonym := _SYNONYM.fullmatch(text)):
            above[-1][1].facts.append(Fact("UF", TermReference(synonym[1])))
            continue
        if is_lightroom and (category := _CATEGORY.fullmatch(text)):
            text = category[1]
        terms = [] if dotted else [*filter(None, map(one_line, text.split("=")))]
        name, *variants = terms or [text]
        node = forest.add(above[-1][1] if above else None, TermReference(name), (name, line.code))
        node.suggestion, node.code = line.mark, line.code
        node.facts += [Fact("UF", TermReference(variant)) for variant in variants]
        if line.code:
            node.facts.append(Fact("notation", TermReference(line.code)))
        above.append((line.indent, node))
    if is_ours or _lists_branches_once(forest, source):
        forest.identify_by_name()
    else:
        forest.identify()
    records, arrays = forest.records(node_labels=not is_ours)
    thesaurus = assemble(records, source, arrays)
    broader = sum(len(thesaurus.broader(each)) for each in thesaurus.concepts)
    source.how_read(
        f"read {counted(len(thesaurus.concepts), 'concept')} and {broader:,} BT, as an outline."
    )
    for note in forest.notes:
        source.note(note)
    return thesaurus


def _lists_branches_once(forest: NodeForest, source: Source) -> bool:
    """Our own outlines are alphabetical, and give narrower terms only at a term's first place."""
    below = defaultdict(list)
    for node in forest.nodes:
        below[node.parent].append(node.term.text)
    inner = {node.term.text for node in forest.nodes if node.parent}
    below[None] = [text for text in below[None] if text not in inner]
    opened = Counter(node.term.text for node in below if node)
    repeated = [n.term.text for n in forest.nodes if n not in below and n.term.text in opened]
    if not repeated or max(opened.values()) > 1 or any(node.code for node in forest.nodes):
        return False
    if any(texts != sorted(texts, key=filing_key) for texts in below.values()):
        return False
    names = cut_short(quoted(dict.fromkeys(repeated)), 4)
    source.note(f"took a term that has narrower terms in one place only for one concept: {names}.")
    return True
