import pytest

from tests.support import relations
from thesaurus_builder import ThesaurusBuilderError

GERMAN = """
Die Steuer wird jedes Jahr erhoben. Die Einkommensteuer ist eine Steuer auf das Einkommen. Der
Satz der Umsatzsteuer steigt, und die Steuern fließen dem Finanzamt zu. Das Finanzamt prüft die
Bilanz des Unternehmens mit dem gezeichneten Kapital. Ein gezeichnetes Kapital hat jedes
Unternehmen. Das gilt für den Sanierungs- und Abwicklungsplan der juristischen Person und für
deren Handelsbilanz.
"""
FRENCH = """
Le réseau relie les centrales. Le réseau électrique transporte la puissance des éoliennes. Les
réseaux électriques dépendent du réseau de transport. La turbine à vapeur est une turbine. La
puissance réactive limite la tension du réseau de transport et de la turbine à vapeur.
"""


def test_german_is_in_the_nominative_and_a_compound_is_under_its_head(draft):
    project = draft(GERMAN * 5, language="de", max_terms=30)
    labels = set(project.vocabulary.labels)
    assert {"Unternehmen", "gezeichnetes Kapital", "juristische Person"} <= labels
    assert not labels & {"Steuern", "Unternehmens", "Sanierungs", "Jahr"}
    below = {("Einkommensteuer", "BT", "Steuer"), ("Handelsbilanz", "BT", "Bilanz")}
    assert below <= relations(project)


def test_a_french_phrase_is_under_its_first_word(draft):
    project = draft(FRENCH * 5, language="fr", max_terms=30)
    assert not {"réseau relie", "limite"} & set(project.vocabulary.labels)
    found = relations(project)
    assert {("réseau électrique", "BT", "réseau"), ("turbine à vapeur", "BT", "turbine")} <= found


def test_another_language_needs_given_terms(draft):
    text = "Podatek dochodowy to podatek. Bilans i podatek dochodowy."
    with pytest.raises(ThesaurusBuilderError, match="--terms"):
        draft(text, language="pl")
    project = draft(text, language="pl", terms=["podatek", "podatek dochodowy", "bilans"])
    counts = {term.label: term.frequency for term in project.vocabulary.terms}
    assert counts == {"podatek dochodowy": 2, "podatek": 1, "bilans": 1}
    assert '"bilans"@pl' in (project.exports / "thesaurus.ttl").read_text(encoding="utf-8")
