"""German and French labels, against the forms that a dictionary gives."""

import pytest

from thesaurus_builder.language import language_for

GERMAN, FRENCH = language_for("de"), language_for("fr")


@pytest.mark.parametrize(
    ("written", "cited"),
    [
        ("Börsengesetzes", "Börsengesetz"),
        ("Insolvenzgläubigern", "Insolvenzgläubiger"),
        ("Gläubigers", "Gläubiger"),
        ("Wertpapierinstituten", "Wertpapierinstitut"),
        ("Kühlwasserpumpen", "Kühlwasserpumpe"),
        ("CRR-Kreditinstitute", "CRR-Kreditinstitut"),
        ("Beamten", "Beamter"),
        ("Auskunftspflichtigen", "Auskunftspflichtiger"),
        ("Umwandlungsbeschluß", "Umwandlungsbeschluss"),
        ("Daten", "Daten"),
        ("groben Verschuldens", "grobes Verschulden"),
        ("Konzern", "Konzern"),
        ("selbständiger Arbeit", "selbständige Arbeit"),
        ("inländischen Geschäftsanschrift", "inländische Geschäftsanschrift"),
        ("fehlerhafte Steuerbescheid", "fehlerhafter Steuerbescheid"),
        ("professionellen Kunden", "professioneller Kunde"),
        ("steuerlichen Verlusts", "steuerlicher Verlust"),
        ("elektrischen Generators", "elektrischer Generator"),
        ("vertraulichen Information", "vertrauliche Information"),
        ("laufenden Kalenderjahres", "laufendes Kalenderjahr"),
        ("obersten Finanzbehörde", "oberste Finanzbehörde"),
        ("nachträglichen Herstellungskosten", "nachträgliche Herstellungskosten"),
        ("ausländischen Einkünften", "ausländische Einkünfte"),
        ("Vereinten Nationen", "Vereinte Nationen"),
        ("Europäischen Union", "Europäische Union"),
    ],
)
def test_german_is_cited_in_the_nominative_and_counted_with_it(written, cited):
    assert GERMAN.citation_forms([written], [written]) == [cited]
    keys = [list(map(GERMAN.fold, label.lower().split())) for label in (written, cited)]
    assert keys[0] == keys[1]


def test_a_german_shareholder_is_not_the_company():
    assert GERMAN.fold("gesellschaftern") == GERMAN.fold("gesellschafter") == "gesellschafter"


@pytest.mark.parametrize(
    ("word", "parts"),
    [
        ("konzernabschluss", ("konzern", "abschluss")),
        ("steuerfahndung", ("steuer", "fahndung")),
        ("verkauf", ("verkauf",)),
        ("unternehmen", ("unternehmen",)),
        ("minderheit", ("minderheit",)),
    ],
)
def test_german_compounds_are_parted_and_other_words_are_not(word, parts):
    assert GERMAN.parted((word,), {("kauf",), ("steuer",)}) == parts


@pytest.mark.parametrize(
    ("language", "words"),
    [
        (
            FRENCH,
            "asynchrone supercapacité rotorique stator amoxicilline trastuzumab sur-fréquence",
        ),
        (GERMAN, "Kleinstkapitalgesellschaft Stator Amoxicillin Thyristor Pitch-Regelung"),
    ],
)
def test_a_technical_word_is_no_variable(language, words):
    assert list(filter(language.is_variable, words.split())) == []
    assert all(map(language.is_variable, ["qresref", "NHV1", "Pmeca", "G1"]))


def test_french_terms_are_no_variables_verbs_or_halves_of_phrases(draft):
    text = """Le stockage à court terme limite qresref et NHV1 dans le réseau considéré. On doit
    réduire la supercapacité. Le gain G1 règle la puissance réactive. L'Energie est une énergie. """
    found = set(draft(text * 5, language="fr", max_terms=30).vocabulary.labels)
    assert {"stockage à court terme", "supercapacité", "puissance réactive", "énergie"} <= found
    unwanted = {"qresref", "NHV1", "gain G1", "stockage à court", "réseau considéré", "réduire"}
    assert not found & (unwanted | {"réactive", "Energie"})
