"""A comparison as text, JSON, a workbook or a page."""

import json
import textwrap
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from thesaurus_builder import advice
from thesaurus_builder.errors import FileError
from thesaurus_builder.files import write_bytes
from thesaurus_builder.formats.display import one_line
from thesaurus_builder.reports.comparison_sections import (
    ANSWER,
    Section,
    all_sections,
    difference_sections,
    match_section,
    score_section,
    summary,
    verdict_section,
)
from thesaurus_builder.reports.pages import render_page
from thesaurus_builder.tables import fill_sheet, save_workbook, write_table
from thesaurus_builder.thesaurus.comparison import Comparison

MAX_PAGE_ROWS = 3000
_WIDEST_CELL = 44


def comparison_text(comparison: Comparison, most: int | None = None) -> str:
    """The summary, the figures and `most` rows of each kind of difference."""
    lines = [f"Ours:   {one_line(comparison.ours)}", f"Theirs: {one_line(comparison.theirs)}", ""]
    lines += [textwrap.fill(one_line(sentence), 100) for sentence in summary(comparison)]
    for section in (score_section(comparison), verdict_section(comparison)):
        lines += ["", section.title, *_columns(section, None, figures=True)]
    doubts = [(row.label, row.theirs.label, row.doubt) for row in comparison.matched if row.doubt]
    doubtful = Section("Doubtful matches", "", ("Our term", "Their term", "Doubt"), doubts)
    differences = difference_sections(comparison)
    for section in [doubtful, *differences] if doubts else differences:
        shown = section._replace(rows=section.rows[:most]).without("IRI")
        lines += ["", f"{section.title} ({len(section.rows):,})", *_columns(shown, most)]
        if most is not None and len(section.rows) > most:
            lines.append(f"  … and {len(section.rows) - most:,} more")
    return "\n".join(lines)


def _columns(section: Section, most: int | None, figures: bool = False) -> Iterator[str]:
    rows = [
        [f"{cell:,}" if isinstance(cell, int) else one_line(cell) for cell in row]
        for row in (section.header, *section.rows)
    ]
    if most is not None:
        cut = _WIDEST_CELL
        rows = [
            [*(x if len(x) <= cut else x[: cut - 1] + "…" for x in r[:-1]), r[-1]] for r in rows
        ]
    widths = [min(max(map(len, column)), _WIDEST_CELL) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = ((x.rjust if figures and at else x.ljust)(widths[at]) for at, x in enumerate(row))
        yield ("  " + "  ".join(cells)).rstrip()


def comparison_json(comparison: Comparison) -> str:
    return json.dumps(_plain(vars(comparison)), ensure_ascii=False)


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if hasattr(value, "_fields"):
        return {k: _plain(x) if isinstance(x, tuple) else x for k, x in value._asdict().items()}
    return list(map(_plain, value)) if isinstance(value, list) else value


def comparison_html(comparison: Comparison) -> str:
    """One page that needs no other file."""
    return render_page(
        "comparison.html",
        comparison=comparison,
        summary=summary(comparison),
        columns=list(_examples(comparison)),
        figures=[score_section(comparison), verdict_section(comparison)],
        sections=[section.for_reading() for section in all_sections(comparison)],
        most=MAX_PAGE_ROWS,
    ).rstrip()


def _examples(comparison: Comparison) -> Iterator[tuple[str, str, list[str]]]:
    for title, rows in (
        ("Only ours", comparison.only_ours),
        ("Shared", comparison.matched),
        ("Only theirs", comparison.only_theirs),
    ):
        order = "commonest first" if rows and rows[0].frequency else "from A to Z"
        yield title, order, [row.label for row in rows]


def _write_workbook(comparison: Comparison, path: Path) -> None:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    sections = [score_section(comparison), verdict_section(comparison), *all_sections(comparison)]
    said = [
        f"Ours: {comparison.ours}",
        f"Theirs: {comparison.theirs}",
        "",
        *summary(comparison),
        "",
    ]
    said += [f"Sheet “{section.title}”. {section.note}" for section in sections]
    said += [
        "",
        f"To review a project's matches, answer yes or no under “{ANSWER}” in the sheet “Matches”, "
        f"save, and {advice.IMPORT_MATCHES}",
    ]
    first = book.worksheets[0]
    first.title = "Summary"
    fill_sheet(first, ["Two thesauri compared"], [[line] for line in said])
    first.auto_filter.ref, first.column_dimensions["A"].width = None, 100
    for cell in first["A"]:
        cell.alignment = Alignment(wrap_text=True)
    for title, _, header, rows in sections:
        fill_sheet(sheet := book.create_sheet(title), header, rows)
        if ANSWER in header:
            column = get_column_letter(header.index(ANSWER) + 1)
            cells = f"{column}2:{column}{len(rows) + 1}"
            sheet.add_data_validation(DataValidation("list", '"yes,no,unsure"', sqref=cells))
    save_workbook(path, book)


def _saving(render: Callable[[Comparison], str]) -> Callable[[Comparison, Path], None]:
    return lambda comparison, path: write_bytes(path, f"{render(comparison)}\n".encode())


WRITERS = {
    ".html": _saving(comparison_html),
    ".xlsx": _write_workbook,
    ".json": _saving(comparison_json),
    ".txt": _saving(comparison_text),
    ".csv": lambda comparison, path: write_table(path, *match_section(comparison)[2:]),
}


def writer_for(path: Path) -> Callable[[Comparison, Path], None]:
    if path.suffix.lower() not in WRITERS:
        raise FileError(path, f"cannot hold a comparison. Use one of {', '.join(WRITERS)}.")
    return WRITERS[path.suffix.lower()]


def write_comparison(comparison: Comparison, path: Path | str) -> None:
    """As HTML, xlsx, JSON or text, by the extension. A CSV file holds only the matches."""
    writer_for(Path(path))(comparison, Path(path))
