"""Adds a project in today's store version to those that every later release must open.

    python -m tests.store.stores.make

Run it when the version changes. Never make a released version's project again.
"""

import json
import re
import shutil
import sqlite3
import tempfile
import zipfile
from contextlib import closing
from pathlib import Path

from thesaurus_builder import (
    build,
    export_sheet,
    import_sheet,
    judge_match,
    list_decisions,
    list_disagreements,
    release,
)
from thesaurus_builder.review import edits, group_edits
from thesaurus_builder.store.schema import VERSION
from thesaurus_builder.tables import read_table, write_table
from thesaurus_builder.thesaurus.values import Link
from thesaurus_builder.workflows.recorder import Recorder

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
EDITION = """
@prefix : <https://v.example/> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
: a skos:ConceptScheme ; skos:hasTopConcept :7 ; :steward [ :name "The ledger office" ] .
:7 a skos:Concept ; skos:prefLabel "finance"@en, "Finanzen"@de ; skos:hiddenLabel "finanse"@en ;
    skos:notation "F"^^:code ; skos:closeMatch <https://other.example/1> ; :rank 3 .
:8 a skos:Concept ; skos:prefLabel "banks"@en ; skos:broader :7 ; skos:definition "Lenders."@en .
:9 a skos:Collection ; skos:prefLabel "Basics"@en ; skos:member :7 .
"""


def decide(folder):
    """Edits, a judgement, an undo and a disagreement; and a sheet that has yet to come back."""
    review = Recorder(folder)
    thesaurus = review.project.thesaurus()
    ids = {thesaurus.name(identifier): identifier for identifier in thesaurus.concepts}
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
    release("1.0", folder)
    review.decide("reviewer A", edits.split, ids["banks"], {"finance": [], "rivers": []})
    review.decide("reviewer A", edits.supply_top_concepts, ["law"])
    review.decide(
        "reviewer A", group_edits.rename_group, next(iter(thesaurus.groups)), "First things"
    )
    judge_match("cash", "https://other.example/2", True, folder, reviewer="reviewer A")


def make(folder):
    (folder / "documents").mkdir()
    for name, text in DOCUMENTS.items():
        (folder / "documents" / name).write_text(text, encoding="utf-8")
    (terms := folder / "terms.txt").write_text(TERMS, encoding="utf-8")
    (edition := folder / "edition.ttl").write_text(EDITION, encoding="utf-8")
    settings = {"terms": terms, "extend": edition, "title": "Fixture", "use_model": False}
    build(folder / "documents", folder, **settings)
    decide(folder)
    with closing(sqlite3.connect(folder / "project.sqlite")) as database:
        database.execute("VACUUM")
    shutil.copy(folder / "exports/thesaurus.nt", folder / "expected.nt")
    expected = {"log": list_decisions(folder), "disagreements": list_disagreements(folder)}
    (folder / "expected.json").write_text(json.dumps(expected), encoding="utf-8")
    settings_file = folder / "thesaurus.toml"  # without this machine's path
    settings_file.write_text(re.sub(r"(?m)^project_folder = .*", "", settings_file.read_text()))
    kept = "documents/*", "*.txt", "*.toml", "*.sqlite", "*.ttl", "outstanding.csv", "expected.*"
    path = Path(__file__).with_name(f"version-{VERSION}-released.zip")
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in sorted(file for pattern in kept for file in folder.glob(pattern)):
            archive.write(file, file.relative_to(folder))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        make(Path(scratch).resolve())
