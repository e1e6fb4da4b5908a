"""Entries as text: the alphabetical display after Price Waterhouse, and tagged text for import."""

import re
import textwrap
from collections.abc import Iterator, Mapping
from itertools import pairwise
from pathlib import Path

from thesaurus_builder.errors import FileError
from thesaurus_builder.formats.assemble import UNREVIEWED, Fact, Record, TermReference, assemble
from thesaurus_builder.formats.display import (
    LEGEND,
    NOTE_TAGS,
    Display,
    joined_lines,
    one_line,
)
from thesaurus_builder.formats.output import save_lines
from thesaurus_builder.formats.source import Source
from thesaurus_builder.formats.tags import standard_tag
from thesaurus_builder.formats.titles import TopLine, find_title
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import Suggestion

_WITH_COLON = re.compile(r"\s*([A-Za-z]{1,16}(?:[ .-][A-Za-z]{1,16}){0,3}[1-9]?)\.?\s*:\s*")
_BARE = re.compile(r"\s*([A-Za-z]{1,3}[1-9]?)\.?(\s+|$)")
_FLUSH = re.compile(r"([BN]T[GPI]?|RT|UF|USE|SN|NA|DF):")
_NOTES = set(NOTE_TAGS.values())
# TemaTres skips a note under any other tag. NP is its private note, and NC its cataloguer's.
_TEMATRES_TAGS = {"SN": "NA", "DEF": "DF", "HN": "NH", "EN": "NP", "CN": "NC"}
_VALUE_AT = 8
_NEW_LINE_AT = 10  # A note's own line break is told from wrapping by this deeper indent.


def write_text(thesaurus: Thesaurus, path: Path) -> list[str]:
    display = Display(thesaurus)
    mark, out = display.mark()
    entries = display.entries()
    plain_list = not any(entry.lines for entry in entries)
    changed = {
        term: term.replace(":", "：", 1)
        for term, _, _ in entries
        if _FLUSH.match(term) or (plain_list and _tagged(term, flush=True, opens=True))
    }
    for term, concept, lines in entries:
        out.append(changed.get(term, term) + (mark if concept in thesaurus.suggestions else ""))
        previous = ""
        for tag, text, item in lines:
            shown = "U" if tag == "USE" else tag
            first, *rest = _wrapped(text) if tag in _NOTES else [changed.get(text, text)]
            if tag == previous and tag not in _NOTES:
                shown = ""
            elif first[0] == ":":  # It would be taken for the tag's own.
                shown += ":"
            out.append(f"    {shown:4}{first}")
            out += [(" " * _VALUE_AT + more).rstrip() for more in rest]
            if item in thesaurus.suggestions:
                out[-1] += mark
            previous = tag
        out.append("")
    save_lines(path, out[:-1])
    return display.notes + _wide_colons(len(changed))


def _wide_colons(number: int) -> list[str]:
    return [f"Given a wide colon: terms that look like a tag ({number:,})."] if number else []


def _wrapped(note: str) -> list[str]:
    lines: list[str] = []
    for line in note.split("\n"):
        indent = " " * (_NEW_LINE_AT - _VALUE_AT) if lines else ""
        lines += textwrap.wrap(
            line, 88, initial_indent=indent, break_long_words=False, break_on_hyphens=False
        ) or [""]
    return lines


def write_tagged(
    thesaurus: Thesaurus, path: Path, note_tags: Mapping[str, str] = _TEMATRES_TAGS
) -> list[str]:
    display = Display(thesaurus)
    out, notes, colons, changed = [], [], 0, set()

    def safe(term: str) -> str:
        if _tagged(term, flush=True, opens=True):
            changed.add(term)
            return term.replace(":", "：", 1)
        return term

    for term, _, lines in display.entries():
        colons += ":" in safe(term)
        out.append(safe(term))
        for tag, text, _ in lines:
            if tag in _NOTES:
                notes.append(text)
                out.append(f"{note_tags.get(tag, tag)}: {one_line(text)}")
            else:
                out.append(f"{tag}: {safe(text)}")
        out.append("")
    save_lines(path, out[:-1])
    display.notes += joined_lines(notes) + _wide_colons(len(changed))
    if colons:
        display.notes.append(f"TemaTres may misread terms that contain a colon ({colons:,}).")
    return display.notes


def write_tagged_sn(thesaurus: Thesaurus, path: Path) -> list[str]:
    return write_tagged(thesaurus, path, {})


def text_lines(source: Source) -> Iterator[tuple[int, str, Suggestion | None]]:
    """Numbered lines without the heading, and without marks, which come as suggestions."""
    lines = [line.rstrip() for line in textwrap.dedent(source.text).split("\n")]
    start, mark = 0, ""
    for at, line in enumerate(lines[:10]):
        if legend := re.fullmatch(rf"(\*+) {LEGEND}", one_line(line)):
            start, mark = at + 1, " " + legend[1]
        elif at and lines[at - 1] and _is_underline(line):
            start = at + 1  # What is underlined is a title.
    for number, line in enumerate(lines[start:], start + 1):
        if mark and line.endswith(mark):
            yield number, line.removesuffix(mark), UNREVIEWED
        else:
            yield number, line if one_line(line) else "", None


def _is_underline(line: str) -> bool:
    in_a_note = len(line) - len(line.lstrip()) == _NEW_LINE_AT
    return bool(re.fullmatch(r"={3,}|-{3,}", line.strip())) and not in_a_note


def _tagged(line: str, flush: bool, opens: bool) -> tuple[str, int] | None:
    """A line's tag, and where its value starts. `opens` means that an empty line is above it."""
    if not line[0].isspace() and not flush:
        return None
    if (found := _WITH_COLON.match(line)) and (tag := standard_tag(found[1])):
        return tag, found.end()
    if (found := _BARE.match(line)) and (tag := standard_tag(found[1])):
        spaced = len(found[2]) > 1
        if spaced or (found[1].isupper() and (line[0].isspace() or not opens)):
            return tag, found.end()
    return None


def has_tags(source: Source) -> bool:
    """Whether these are entries and not an outline, where a term may happen to begin with "RT"."""
    lines = [line.expandtabs(4) for _, line, _ in text_lines(source)]
    filled = [line for line in lines if line]
    firsts = [below for above, below in pairwise(filled) if below[0] == " " != above[0]]
    if firsts and sum(bool(_tagged(line, False, False)) for line in firsts) * 2 > len(firsts):
        return True
    tagged = [
        line for above, line in pairwise(["", *lines]) if line and _tagged(line, True, not above)
    ]
    return any(_FLUSH.match(line.lstrip()) for line in tagged) or (
        len(tagged) * 4 > len(filled) and not firsts
    )


def read_entries(source: Source) -> Thesaurus:
    """Both layouts: tags indented or at the margin, with or without a colon."""
    lines = [(number, line.expandtabs(4), mark) for number, line, mark in text_lines(source)]
    indented = sum(line[:1] == " " for _, line, _ in lines)
    at_margin = not indented or sum(bool(_FLUSH.match(line)) for _, line, _ in lines) > indented
    records: list[Record] = []
    gaps: list[bool] = []
    tag, tag_at, value_at, opens, levels = "", 0, 0, True, False
    for number, line, mark in lines:
        if not line:
            opens = True
            continue
        indent, text = len(line) - len(line.lstrip()), line.strip()
        continues = bool(tag) and indent >= value_at and not (levels and re.match(r"[BN]T\d", text))
        found = None if continues else _tagged(line, at_margin, opens)
        if found and not records:
            raise FileError(source.path, f"has “{text[:40]}” before any term.", number)
        if found:
            (tag, value_at), tag_at, levels = found, indent, bool(re.match(r"[BN]T\d", text))
            value = line[value_at:]
        elif not continues and not opens and (odd := _unknown_tag(line, at_margin)):
            source.note(f"line {number}: kept as a note, since “{odd}” is no known tag.")
            tag, tag_at, value_at, value = "NB", indent, indent + len(odd) + 1, text
        elif tag and indent and (continues or (indent >= tag_at and not opens)):
            facts = records[-1].facts
            if tag in _NOTES and facts and facts[-1].tag == tag:
                gap = " "
                if (value_at, indent) == (_VALUE_AT, _NEW_LINE_AT):
                    gap = "\n\n" if opens else "\n"
                note = facts[-1].value.text + gap + one_line(text)
                facts[-1], opens = Fact(tag, TermReference(note), mark), False
                continue
            value = text
        else:
            if indent > 1 and records and not opens:
                problem = f"“{text[:40]}” is indented, but has no tag such as BT, NT, RT or UF."
                raise FileError(source.path, problem, number)
            term, *use = re.split(r"(?<=\S)\s{2,}(?:USE|U|SEE):?\s+", text, maxsplit=1)
            uses = [Fact("USE", TermReference(preferred), mark) for preferred in use]
            records.append(Record(TermReference(term), uses, mark))
            gaps.append(opens)
            tag, value = "", ""
        if value := one_line(value):
            records[-1].facts.append(Fact(tag, TermReference(value), mark))
        opens = False
    return assemble(_without_title(source, records, gaps), source)


def _without_title(source: Source, records: list[Record], gaps: list[bool]) -> list[Record]:
    """`gaps` says of each record whether an empty line is above it."""
    tops = [
        TopLine(record.term.text, gap, is_bare=not record.facts and not record.suggestion)
        for record, gap in zip(records, gaps, strict=True)
    ]
    title = find_title(tops, (fact.value.text for record in records for fact in record.facts))
    if title.note:
        source.note(title.note)
    return records[title.length :]


def _unknown_tag(line: str, at_margin: bool) -> str:
    found = re.match(r"\s*([A-Z]{2,4})(:\s|\s\s)", line)
    return found[1] if found and (at_margin or line[0] == " ") else ""
