"""Writing a small file, reading it, and saying in a line what came of it."""

from openpyxl import Workbook

from thesaurus_builder import Progress
from thesaurus_builder.formats import read_thesaurus


class Notes(Progress):
    def __init__(self):
        self.heard = []

    def note(self, message):
        self.heard.append(message.partition(": ")[2])

    def __contains__(self, words):
        return any(words in note for note in self.heard)


def save_book(path, sheets, change=None):
    """Each sheet is text with bars between its cells, or else its rows."""
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows.split("\n") if isinstance(rows, str) else rows:
            sheet.append([cell or None for cell in row.split("|")] if isinstance(row, str) else row)
    if change:
        change(book.worksheets[0])
    book.save(path)
    return path


def read(folder, name, content, change=None, **options):
    if isinstance(content, dict):
        save_book(folder / name, content, change)
    else:
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return read_thesaurus(folder / name, **options)


def tree(thesaurus):
    """As `Boats =Vessels; Canoes <Boats`, where < is BT, ~ is RT and = is UF."""
    name, entries = thesaurus.name, []
    for concept in thesaurus.concepts.values():
        parts = [f"<{name(other)}" for other in thesaurus.broader(concept.id)]
        parts += [f"~{name(other)}" for other in thesaurus.related(concept.id)]
        parts += [f"={label.text}" for label in concept.alternatives]
        entries.append(" ".join([name(concept.id), *sorted(parts)]))
    return "; ".join(sorted(entries))
