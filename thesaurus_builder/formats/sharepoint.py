"""The SharePoint term set, and other tables with a column for each level."""

import locale
import re
from pathlib import Path

from thesaurus_builder.formats.assemble import Fact, Record, TermReference, assemble
from thesaurus_builder.formats.display import Display, joined_lines, one_line
from thesaurus_builder.formats.output import save_table
from thesaurus_builder.formats.rdf.describe import UNTITLED
from thesaurus_builder.formats.source import Source
from thesaurus_builder.tables import Table, column_name
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import ConceptId

LEVELS = 7
HEADER = (
    *("Term Set Name", "Term Set Description", "LCID", "Available for Tagging", "Term Description"),
    *(f"Level {level} Term" for level in range(1, LEVELS + 1)),
)
# SharePoint refuses these in a term's name; their wide forms look the same.
_WIDE = str.maketrans(';"<>|', "；＂＜＞｜")
_MOST_CHARACTERS = 255


def write_sharepoint(thesaurus: Thesaurus, path: Path) -> list[str]:
    """Each term once, on a shortest path from the top: a term set has no polyhierarchy."""
    display = Display(thesaurus)
    names = {c: name.translate(_WIDE)[:_MOST_CHARACTERS] for c, name in display.names.items()}
    tops = display.tops()
    paths: dict[ConceptId, tuple[ConceptId, ...]] = {top: (top,) for top in tops}
    for concept in (reached := list(tops)):
        for below in display.filed(thesaurus.narrower(concept)):
            if below not in paths and len(paths[concept]) < LEVELS:
                paths[below] = (*paths[concept], below)
                reached.append(below)
    metadata = thesaurus.metadata
    rank = {concept: place for place, concept in enumerate(names)}
    about = [one_line(metadata.title or UNTITLED).translate(_WIDE), one_line(metadata.description)]
    rows, notes = [], sum(len(concept.notes) for concept in thesaurus.concepts.values())
    descriptions = []
    for steps in sorted(paths.values(), key=lambda steps: [rank[step] for step in steps]):
        said = [line.text for line in display.annotations(steps[-1]) if line.tag in ("SN", "DEF")]
        levels = [names[step] for step in steps] + [""] * (LEVELS - len(steps))
        descriptions.append(said[-1][:1000] if said else "")
        rows.append([*about, _lcid(metadata.language), "TRUE", one_line(descriptions[-1]), *levels])
        about, notes = ["", ""], notes - bool(said)
    save_table(path, HEADER, rows)
    links = sum(link.relation == "BT" for link in thesaurus.links())
    counts = {
        "Left out: terms below the seventh level or under a cycle": len(names) - len(paths),
        "Left out: BT links beyond one path to each term": links - (len(paths) - len(tops)),
        "Left out: notes beyond one definition or scope note for each term": notes,
        'Changed: terms with ; " < > | or over 255 characters': sum(
            names[concept] != display.names[concept] for concept in paths
        ),
    }
    display.notes += joined_lines(descriptions)
    return display.notes + [f"{what} ({number:,})." for what, number in counts.items() if number]


def _lcid(language: str) -> str:
    name = locale.normalize(language.replace("-", "_")).partition(".")[0]
    return str(
        min((code for code, known in locale.windows_locale.items() if known == name), default="")
    )


def level_columns(header: list[str]) -> list[int]:
    found = (re.fullmatch(r"level_?(\d\d?)(_term)?", column_name(cell)) for cell in header)
    return [at for _, at in sorted((int(each[1]), at) for at, each in enumerate(found) if each)]


def read_levels(table: Table, source: Source) -> Thesaurus:
    """An empty cell to the left of a term repeats the one above it."""
    columns = level_columns(table.header)
    records: list[Record] = []
    metadata: dict[str, str] = {}
    path: list[str] = []
    for _, row in table.rows:
        row += [""] * (len(table.header) - len(row))
        cells = dict(zip(map(column_name, table.header), row, strict=False))
        for field, column in (("title", "term_set_name"), ("description", "term_set_description")):
            if cells.get(column):
                metadata.setdefault(field, cells[column])
        if cells.get("lcid", "").isdecimal() and len(cells["lcid"]) < 9 and not source.language:
            name = locale.windows_locale.get(int(cells["lcid"]), "en")
            metadata.setdefault("language", name.partition("_")[0])
        for level, at in enumerate(columns):
            if term := one_line(row[at]):
                path = [*path[:level], *[""] * (level - len(path)), term]
                above = [Fact("BT", TermReference(each)) for each in path[:-1] if each]
                records.append(Record(TermReference(term), above[-1:]))
        definition = cells.get("term_description") or cells.get("definition")
        if definition and any(one_line(row[at]) for at in columns):
            records[-1].facts.append(Fact("DEF", TermReference(definition)))
    return assemble(records, source, **metadata)
