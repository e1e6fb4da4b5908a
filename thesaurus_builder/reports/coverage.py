"""Coverage as text, as JSON, and as a page to send to a client."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from thesaurus_builder.errors import FileError
from thesaurus_builder.files import write_bytes
from thesaurus_builder.reports.pages import render_page
from thesaurus_builder.reports.treemap import squarified
from thesaurus_builder.store.outputs import check_output
from thesaurus_builder.tagging.coverage import Branch, Coverage
from thesaurus_builder.wording import counted

_WIDTH, _HEIGHT = 940, 480  # pixels, about
_MOST_TILES = 40
_TILE_PIXELS, _NARROWEST = 5500, 56  # room for a label
_MOST_ON_PAGE = 2000


def treemap(branches: Sequence[Branch]) -> list[dict[str, Any]]:
    """Each branch's tile, with those of its largest narrower branches inside."""
    tiles = _tiles(branches, _MOST_TILES, _WIDTH / _HEIGHT)
    for tile in tiles:
        width, height = tile["width"] * _WIDTH / 100, tile["height"] * _HEIGHT / 100 - 24
        room = int(width * height / _TILE_PIXELS) if height > 30 else 0
        layouts = (_tiles(tile["narrower"], most, width / height) for most in range(room, 1, -1))
        legible = (
            inner
            for inner in layouts
            if all(one["width"] * width / 100 >= _NARROWEST for one in inner)
        )
        tile["narrower"] = next(legible, [])
    return tiles


def _tiles(branches: Sequence[Branch], most: int, aspect: float) -> list[dict[str, Any]]:
    used = (one for one in branches if one.documents)
    shown = sorted(used, key=lambda one: -one.documents)[:most]
    rectangles = squarified([one.documents for one in shown], aspect)
    return [one._asdict() | place._asdict() for one, place in zip(shown, rectangles, strict=True)]


def coverage_page(coverage: Coverage) -> str:
    return render_page(
        "coverage.html", **vars(coverage), tiles=treemap(coverage.branches), most=_MOST_ON_PAGE
    )


def coverage_json(coverage: Coverage) -> str:
    return json.dumps(_plain(vars(coverage)), ensure_ascii=False, indent=2)


def _plain(value: Any) -> Any:
    """Concepts by IRI alone, since their identifiers mean nothing outside."""
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        fields = {name: _plain(each) for name, each in value.items()}
        if "iri" in fields:
            fields["concept"] = fields.pop("iri")
        return fields
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value


def coverage_text(coverage: Coverage, most: int | None) -> str:
    covered = coverage.documents - len(coverage.uncovered)
    used = coverage.concepts - len(coverage.unused)
    lines = [
        f"The thesaurus covers {covered:,} of {counted(coverage.documents, 'document')}, "
        f"which use {used:,} of its {counted(coverage.concepts, 'concept')}."
    ]
    for title, rows in {
        "Documents per branch": [f"{one.label}: {one.documents:,}" for one in coverage.branches],
        "Concepts never used": [one.label for one in coverage.unused],
        "Concepts so common that they might be split": [
            f"{one.label}: a tag of {one.tagged:,}, and mentioned in {one.mentioned:,}"
            for one in coverage.too_common
        ],
        "Documents that nothing covers": [
            f"{one.document}: {one.opening}" for one in coverage.uncovered
        ],
        "Frequent phrases that the thesaurus lacks": [
            f"{one.phrase}: {one.frequency:,} times in {counted(one.documents, 'document')}"
            for one in coverage.lacking
        ],
    }.items():
        lines += ["", f"{title} ({len(rows):,})", *(f"  {row}" for row in rows[:most])]
        if most and len(rows) > most:
            lines.append(f"  and {len(rows) - most:,} more")
    return "\n".join(lines)


def check_coverage_output(path: Path) -> None:
    if path.suffix.lower() not in (".html", ".htm", ".json"):
        raise FileError(path, "is no format for coverage. End its name in .html or .json.")
    check_output(path)


def write_coverage(coverage: Coverage, path: Path | str) -> None:
    """As a page or as JSON, by the extension."""
    check_coverage_output(path := Path(path))
    is_json = path.suffix.lower() == ".json"
    text = coverage_json(coverage) + "\n" if is_json else coverage_page(coverage)
    write_bytes(path, text.encode(errors="replace"))
