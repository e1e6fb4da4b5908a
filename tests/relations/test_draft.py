"""What a draft says, and the evidence that it gives."""

import pytest

from tests.support import relations
from thesaurus_builder import show
from thesaurus_builder.relations.cluster_types import ClusterTyper
from thesaurus_builder.thesaurus.checks import errors_of
from thesaurus_builder.thesaurus.values import Annotation, Link


def test_the_sample_has_the_links_that_any_accountant_expects(sample_draft):
    found = relations(sample_draft)
    assert {("intangible asset", "BT", "Assets"), ("AP", "USE", "accounts payable")} <= found
    assert found & {("credit", "RT", "debit"), ("debit", "RT", "credit")}
    assert errors_of(sample_draft.thesaurus()) == []


def test_every_quotation_is_in_the_document_that_it_names(sample_draft):
    texts = {d.id: " ".join(p.text for p in d.paragraphs) for d in sample_draft.documents}
    suggestions = sample_draft.thesaurus().suggestions
    quoted = [(e.sentence, e.document) for s in suggestions.values() for e in s.evidence]
    defined = [(i.note.text, i.note.source) for i in suggestions if isinstance(i, Annotation)]
    links = [suggestions[item] for item in suggestions if isinstance(item, Link)]
    assert all(sentence in texts[document] for sentence, document in quoted + defined if sentence)
    assert all(link.evidence[0].reason and 0 <= link.confidence <= 1 for link in links)
    assert sum(bool(link.evidence[0].sentence) for link in links) > len(links) / 2
    assert len(defined) > len(sample_draft.vocabulary.terms) / 8


def test_show_gives_the_reason_and_a_sentence(sample_draft):
    entry = " ".join(show("Intangible Assets", sample_draft.folder).split())
    assert "BT Assets Unreviewed" in entry or "BT asset Unreviewed" in entry
    assert "A kind of “asset”. “asset” is the head of “intangible asset”" in entry
    assert ".md)" in entry


@pytest.mark.parametrize(
    ("sentence", "defines"),
    [
        ("A lien is a claim on property that secures the payment of a debt.", True),
        ("A claim on property that secures the payment of a debt is called a lien.", True),
        ("This claim on the property of someone who owes money is called a lien.", False),
        ("A lien is an important matter for any firm that borrows from a bank.", False),
        ("A lien is a great way for a bank to make sure of the payment of a debt.", False),
        ("A lien is one of the best things that a careful lender can ask for.", False),
        ("The bank in the high street will ask for a signed paper called a lien.", False),
        ("A creditor may hold a claim on the property of a debtor, a right called a lien.", True),
        ("The holder of a lien is a creditor who may sell the property of the debtor.", False),
        ("A lien is a claim of $4,000 on a truck that cost $9,000 in 2019.", False),
    ],
)
def test_only_a_sentence_that_stands_alone_is_a_definition(draft, sentence, defines):
    (concept,) = draft(f"The bank lends. {sentence}", terms=["lien"]).thesaurus().concepts.values()
    assert [note.text for note in concept.notes] == [sentence] * defines


def test_a_strong_cluster_becomes_rt_whatever_else_is_known(draft):
    text = "An invoice names a zebra. " * 5 + "A ledger lists a journal. A ledger. A journal."
    project = draft(text, terms=["zebra", "invoice", "ledger", "journal"])
    assert relations(project) & {("invoice", "RT", "zebra"), ("zebra", "RT", "invoice")}
    assert "one of the top clusters" in show("zebra", project.folder)


@pytest.mark.parametrize(
    ("sentence", "terms", "expected"),
    [
        ("Sales, also called turnover, rose.", ["sales", "turnover"], ("a", "sales")),
        ("A direct cost or an indirect cost.", ["direct cost", "indirect cost"], ("b", "")),
        ("A bond such as a junk bond.", ["bond", "junk bond"], ("c", "bond")),
        ("A land tax, then a sales tax.", ["land tax", "sales tax"], ("d", "tax")),
        ("We read the cash flow.", ["cash", "flow"], ("e", "cash flow")),
        ("The auditor reads a ledger.", ["auditor", "ledger"], ("g", "")),
    ],
)
def test_a_type_is_suggested_for_a_cluster(draft, sentence, terms, expected):
    project = draft(f"{sentence} " * 4, terms=terms)
    typer = ClusterTyper(project.term_scores, project.concordance)
    assert typer.suggest(next(project.clusters()))[:2] == expected
