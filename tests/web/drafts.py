"""The sample project with a draft that is written out, so that tests know what is suggested."""

from dataclasses import replace

from tests.review.samples import TERMS, concept, proposals
from thesaurus_builder import Project

HEADINGS = "asset", "expense", "income"
LINES = (
    "current asset BT asset, cash BT current asset, fixed asset BT asset, bank BT asset, "
    "tax BT expense, depreciation BT expense, profit BT income, revenue BT income, "
    "cash UF money, cash DEF Coins and notes., bank RT cash, fixed asset RT depreciation, "
    "revenue UF turnover, bank UF lender"
)


def fix_the_draft(monkeypatch, project):
    suggestions = proposals(", ".join([*TERMS, LINES])).suggestions
    tops = tuple(map(concept, HEADINGS))
    draft = replace(project.proposals, suggestions=suggestions, top_concepts=tops)
    monkeypatch.setattr(Project, "proposals", draft)
