"""A job whose folders have names that nobody else should see.

`old-project.zip` is what `python -m tests.privacy.samples FOLDER` left with store version 2,
less its cache, exports and all of the release but its Turtle.
"""

import csv
import sys
import zipfile
from pathlib import Path

from thesaurus_builder import build, export_sheet, import_sheet, release

SECRET = "hushhush"
PAY = (
    "Severance pay is a payment that an employer makes to an employee on dismissal.\n\n"
    "A bonus is a payment that rewards an employee for good work.\n\n"
    "A pension is a payment that an employee receives after retirement.\n"
)
TERMS = "payment\nseverance pay\nbonus\npension\nemployee\nemployer\nwage\nholiday\n"


def make_documents(folder):
    (inner := folder / f"HR {SECRET}" / f"{SECRET}-2024").mkdir(parents=True)
    (inner / "pay.txt").write_text(PAY)
    (inner / "same again.txt").write_text(PAY)
    (inner / "photo.jpg").write_text("no document")
    (inner / "README").write_text("no document")
    (inner / "rows.csv").write_text("id,text\n,A wage is a payment for an hour of work.\n7,\n")
    with zipfile.ZipFile(inner / f"{SECRET}.zip", "w") as archive:
        text = "A holiday is a day on which an employee need not work for the employer."
        archive.writestr(f"{SECRET}/leave.txt", text)


def answer(sheet, project, answers):
    export_sheet(sheet, project, kinds=["definitions"], reviewed=True)
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        rows = [row | {"answer": answers.get(row["term"], "")} for row in csv.DictReader(file)]
    with sheet.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


def make_project(project):
    """Released with three quoted definitions. One more is rejected, and a sheet is still out."""
    make_documents(project / "documents")
    (project / "terms.txt").write_text(TERMS)
    settings = {"base_iri": "https://terms.example.com/hr/", "deduplicate": True}
    build(project / "documents", project, terms=project / "terms.txt", use_model=False, **settings)
    accepted = dict.fromkeys(("severance pay", "wage", "holiday"), "accept")
    answer(project / "first.csv", project, accepted | {"bonus": "reject"})
    import_sheet(project / "first.csv", project, reviewer="A")
    release("1.0", project)
    answer(project / "outstanding.csv", project, {"pension": "accept", "wage": "reject"})


if __name__ == "__main__":
    make_project(Path(sys.argv[1]))
