"""Ollama, serving the smallest SmolLM2. Its answers are poor, but it is a true server."""

from tests.assistant import ollama
from tests.assistant.mock import Notes
from tests.assistant.test_faults import exports
from tests.review.samples import errors
from thesaurus_builder import build

MODEL = "SmolLM2-135M-Instruct"
TEXT = """\
The invoice goes to the customer, who pays within a month. Each invoice is entered in the ledger.
The ledger shows what is owed. An auditor compares the ledger with each invoice.
"""


def test_a_build_gets_suggestions_and_a_rebuild_needs_no_server(draft):
    with ollama.serving(f"HuggingFaceTB/{MODEL}", MODEL) as address:
        notes = Notes()
        project = draft(TEXT, terms=["invoice", "ledger"], assistant=address, progress=notes)
    found = project.assistant_suggestions()
    assert "unanswered" not in notes.said and {one.model for one in found} == {MODEL}
    assert {"definition", "scope-note"} & {one.task for one in found}
    assert errors(project.thesaurus()) == [] and not project.thesaurus(only_accepted=True).concepts
    first = exports(project.folder)
    build((), project.folder, progress=notes)
    assert exports(project.folder) == first and "unanswered" not in notes.said
