"""An expert with a spreadsheet can answer all that the assistant suggests."""

import csv

import pytest

from tests.assistant.mock import MODEL
from tests.assistant.test_suggestions import now
from tests.review.samples import errors
from thesaurus_builder import (
    Project,
    ThesaurusBuilderError,
    ask_assistant,
    export_sheet,
    import_sheet,
)

GROUP = "current asset; fixed asset"


class Sheet:
    def __init__(self, folder, **options):
        self.folder, self.path = folder, folder.parent / "sheet.csv"
        export_sheet(self.path, folder, **options)
        with self.path.open(encoding="utf-8-sig", newline="") as file:
            self.rows = list(csv.DictReader(file))

    def row(self, **cells):
        (found,) = (row for row in self.rows if cells.items() <= row.items())
        return found

    def hand_in(self, reviewer="B"):
        with self.path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, self.rows[0])
            writer.writeheader()
            writer.writerows(self.rows)
        return import_sheet(self.path, self.folder, reviewer=reviewer)


@pytest.fixture
def sheet(grouped):
    ask_assistant(grouped, "asset", tasks=["broader"])
    ask_assistant(grouped, "cash", tasks=["synonym", "scope-note"])
    return Sheet(grouped, kinds=["terms", "links", "definitions"], reviewed=True)


def test_each_is_a_marked_row_and_a_sheet_counts_once(sheet):
    asked = [sheet.row(term=GROUP), sheet.row(other="ready money"), sheet.row(relation="SN")]
    assert all(MODEL in row["example"] for row in asked)
    assert "“bookkeeping” does not occur in the documents" in asked[0]["example"]
    for row in *asked, sheet.row(term="fixed asset", relation="BT", other="asset"):
        row["answer"] = "Yes"
    sheet.hand_in("A")
    accepted = now(sheet.folder, only_accepted=True)
    assert {"cash UF ready money", "cash NOTE Use for cash in the books."} <= accepted
    assert {"fixed asset BT bookkeeping", "bookkeeping BT asset"} <= accepted
    assert "fixed asset BT asset" not in now(sheet.folder)
    assert sheet.hand_in("A").decision is None
    assert errors(Project.open(sheet.folder).thesaurus()) == []


def test_an_unsigned_sheet_may_come_again_with_more_answers(connected, server):
    Project.open(connected).review("A").add("vault")
    server.answer = lambda *_: "room"
    ask_assistant(connected, "vault", tasks=["broader"])
    sheet = Sheet(connected)
    for row in sheet.row(other="room"), sheet.row(term="cash", relation=""):
        row["answer"] = "accept"
        sheet.hand_in(None)
    assert {"vault BT room", "cash"} <= now(connected, only_accepted=True)


def test_a_rejected_broader_concept_is_closed_and_a_late_answer_is_noted(sheet):
    row = sheet.row(term=GROUP)
    row["comment"] = "Too vague?"
    sheet.hand_in()
    assert "broader" in {one.task for one in Project.open(sheet.folder).assistant_suggestions()}
    row["answer"] = "reject"
    sheet.hand_in()
    assert "broader" not in {one.task for one in Project.open(sheet.folder).assistant_suggestions()}
    row["answer"] = "accept"
    report = sheet.hand_in("C")
    assert report.decision is None and "has been answered" in str(report.notes)


@pytest.mark.parametrize(
    ("term", "cells", "refusal"),
    [
        (GROUP, {"other": "ledgers"}, "“other” was changed"),
        (GROUP, {"place": "bank"}, "“place” was changed"),
        (GROUP, {"answer": "NT"}, "“NT” is no answer here"),
        ("fixed asset", {"place": "bank"}, "gives the term another place"),
    ],
)
def test_a_row_that_could_be_misread_is_refused(sheet, term, cells, refusal):
    sheet.row(term=GROUP)["answer"] = "accept"
    sheet.row(term=term, relation="BT" if term == GROUP else "").update(cells)
    with pytest.raises(ThesaurusBuilderError, match=refusal):
        sheet.hand_in("A")


def test_a_clusters_concept_is_shown_beside_the_drafts(connected):
    assert "assistant" not in Sheet(connected, clusters="sentence:AB_A").rows[0]
    count = len(ask_assistant(connected, tasks=["cluster"]))
    sheet = Sheet(connected, clusters=Project.open(connected).settings.scheme)
    assert sheet.rows[0]["assistant"].startswith(
        f"bookkeeping\nSuggested by the language model {MODEL}"
    )
    sheet.rows[0] |= {"type": "subgroup", "concept": "bookkeeping"}
    assert sheet.hand_in().remarks == []
    assert len(Project.open(connected).assistant_suggestions()) == count - 1
