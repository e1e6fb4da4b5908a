"""Adds a project in today's store version to those that every later release must open.

    python -m tests.project.stores.make

Run it when the version changes. Never make a released version's project again.
"""

import shutil
import sqlite3
import tempfile
import zipfile
from contextlib import closing
from pathlib import Path

from thesaurus_builder import build
from thesaurus_builder.review import edits
from thesaurus_builder.store.database import MIGRATIONS
from thesaurus_builder.tables import read_table, write_table
from thesaurus_builder.thesaurus.values import Link
from thesaurus_builder.workflows.review import Review
from thesaurus_builder.workflows.sheets.exporting import export_sheet
from thesaurus_builder.workflows.sheets.importing import import_sheet

DOCUMENTS = {
    "assets.md": "# Assets\n\nA current asset is an asset such as cash or inventory. Petty cash is "
    "cash kept in the office.\n\nLand is a fixed asset. Depreciation reduces a fixed asset.",
    "taxes.txt": "Value added tax (VAT) is a tax on sales. VAT is paid in cash. "
    "Stock is inventory.",
    "photo.jpg": "not a document",
}
TERMS = (
    "asset\ncurrent asset\nfixed asset\ncash\npetty cash\ninventory\nstock\nland\ndepreciation\n"
    "tax\nvalue added tax\n"
)


def decide(folder):
    """Edits, a judgement, an undo and a disagreement; and a sheet that has yet to come back."""
    review = Review(folder)
    thesaurus = review.project.thesaurus()
    ids = {c.preferred[0].text: identifier for identifier, c in thesaurus.concepts.items()}
    link = Link(ids["land"], "BT", ids["fixed asset"])
    review.decide("reviewer A", edits.add_link, link)
    review.decide("reviewer B", edits.answer, [link], "reject")
    review.decide("reviewer A", edits.add_concept, "goodwill", ids["asset"])
    review.decide("reviewer A", edits.rename, ids["tax"], "taxation")
    review.decide("reviewer A", edits.merge, ids["stock"], ids["inventory"])
    review.decide("reviewer A", edits.write_note, ids["cash"], "scopeNote", "Notes and coins.")
    review.decide("reviewer B", edits.add_concept, "a mistake")
    review.undo("reviewer B")
    for name, options, answers in [
        ("returned.csv", {"clusters": "sentence:AB_A"}, {"type": "none", "score": "1"}),
        ("outstanding.csv", {"kinds": ("terms",)}, {"answer": "accept"}),
    ]:
        export_sheet(folder / name, folder, size=1, **options)
        (row,) = (row.cells | answers for row in read_table(folder / name, answers))
        write_table(folder / name, list(row), [list(row.values())])
    import_sheet(folder / "returned.csv", folder, reviewer="reviewer B")


def make(folder):
    (folder / "documents").mkdir()
    for name, text in DOCUMENTS.items():
        (folder / "documents" / name).write_text(text, encoding="utf-8")
    (terms := folder / "terms.txt").write_text(TERMS, encoding="utf-8")
    build(folder / "documents", folder, terms=terms, title="Fixture", use_model=False)
    decide(folder)
    with closing(sqlite3.connect(folder / "project.sqlite")) as database:
        database.execute("VACUUM")
    shutil.copy(folder / "exports/thesaurus.nt", folder / "expected.nt")
    kept = "documents/*", "*.txt", "*.toml", "*.sqlite", "outstanding.csv", "expected.nt"
    path = Path(__file__).with_name(f"version-{len(MIGRATIONS)}.zip")
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in sorted(file for pattern in kept for file in folder.glob(pattern)):
            archive.write(file, file.relative_to(folder))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        make(Path(scratch).resolve())
