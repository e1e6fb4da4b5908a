import pytest
import rdflib

from tests.languages.samples import ENGLISH, FRENCH, GERMAN, REFERENCE, labels, write_documents
from thesaurus_builder import Project, ThesaurusBuilderError, build, read_thesaurus, tag
from thesaurus_builder.corpus.mixed_languages import paragraph_languages
from thesaurus_builder.corpus.shards import make_shards
from thesaurus_builder.language import LANGUAGES, language_for
from thesaurus_builder.language.folding import Folding
from thesaurus_builder.project.inputs import change_settings
from thesaurus_builder.project.settings import Settings
from thesaurus_builder.project.settings_file import read_settings
from thesaurus_builder.relations.features.base import CorpusIndex
from thesaurus_builder.relations.outline import general
from thesaurus_builder.review.items import strip_suggestions
from thesaurus_builder.thesaurus.values import Label, Synonym

PAIRS = {"generator": "générateur", "battery": "batterie", "electricity": "électricité"}


def test_a_term_is_a_translation_or_a_concept_of_its_own(bilingual_draft):
    french = labels(bilingual_draft.thesaurus(), "fr")
    assert french.items() >= (PAIRS | {"cadastre": "cadastre"}).items()
    assert "brake" not in french and "batterie" not in french
    assert labels(bilingual_draft.thesaurus(only_accepted=True), "fr") == {}
    assert bilingual_draft.set_aside == []


def test_the_export_has_translations_as_marked_preferred_labels(bilingual_draft):
    file = bilingual_draft.exports / "thesaurus.ttl"
    graph, label = rdflib.Graph().parse(file), rdflib.SKOS.prefLabel
    battery = graph.value(None, label, rdflib.Literal("battery", "en"))
    assert (battery, label, rdflib.Literal("batterie", "fr")) in graph
    read = read_thesaurus(file)
    (concept,) = read.labelled(Label("battery", "en"))
    assert Synonym(concept, Label("batterie", "fr")) in read.suggestions
    del read.suggestions[concept]
    strip_suggestions(read)
    assert read.concepts[concept].labels == (Label("battery", "en"),)


@pytest.mark.parametrize(("first", "then"), [("en", "en,fr"), ("fr", "fr,en"), ("fr", "en,fr")])
def test_a_project_gains_a_language_and_loses_no_decision(tmp_path, first, then):
    texts = {"en": ENGLISH, "fr": FRENCH}
    documents = write_documents(tmp_path / "documents", **{first: texts[first]})
    settings = {"use_model": False, "deduplicate": False}
    with build(documents, tmp_path / "p", language=first, **settings).review("A") as review:
        review.move("rotor", under="turbine")
        review.reject("machine")
        review.write_note("rotor", "A note.")
        before = review.thesaurus(only_accepted=True)
    write_documents(documents, **texts)
    project = build((), tmp_path / "p", language=then)
    after = project.thesaurus(only_accepted=True)
    assert after.concepts == before.concepts and list(after.links()) == list(before.links())
    assert project.state.conflicts == {}
    assert not project.thesaurus().labelled(Label("machine", first))
    assert len(labels(project.thesaurus(), "en")) > 5 < len(labels(project.thesaurus(), "fr"))


def test_a_rebuild_follows_what_was_decided_of_translations(bilingual):
    with bilingual.review("A") as review:
        review.translate("battery", "accumulateur", "fr")
        review.reject_translations("generator", ["générateur"], "fr")
        review.translate("storm", "oiseau", "fr")
    french = labels(build((), bilingual.folder).thesaurus(), "fr")
    assert (french["battery"], french["storm"]) == ("accumulateur", "oiseau")
    assert french["batterie"] == "batterie" and french["générateur"] == "générateur"
    assert "oiseau" not in french and "generator" not in french


def test_a_concept_has_a_label_in_each_of_three_languages(bilingual):
    write_documents(bilingual.folder.parent / "documents", german=GERMAN)
    thesaurus = build((), bilingual.folder, language="en,fr,de").thesaurus()
    assert [labels(thesaurus, code)["battery"] for code in ("fr", "de")] == ["batterie", "Batterie"]
    assert labels(thesaurus, "de")["Fluss"] == "Fluss"


def test_a_language_with_no_documents_can_still_be_translated_into(tmp_path):
    documents = write_documents(tmp_path / "documents", english=ENGLISH)
    with build(documents, tmp_path / "p", language="en,es", use_model=False).review("A") as review:
        review.translate("turbine", "turbina", "es")
    assert labels(Project.open(tmp_path / "p").thesaurus(), "es") == {"turbine": "turbina"}
    with pytest.raises(ThesaurusBuilderError, match="No document is in the main language"):
        build((), tmp_path / "p", language="de,en")


def test_a_bilingual_document_is_divided_by_paragraph():
    paragraphs = ["The grid operator", ENGLISH, "Les pales du rotor", FRENCH]
    assert paragraph_languages(paragraphs, ["en", "fr"]) == ["en", "en", "fr", "fr"]
    assert paragraph_languages([FRENCH], ["en", "de"]) == ["en"]  # whose reading sets it aside


@pytest.mark.parametrize("typed", ["en,fr", "EN, French", "en fr", "en;fr;fr", ["en", "fr"]])
def test_languages_as_people_type_them(typed, tmp_path):
    assert Settings().changed({"language": typed}, tmp_path).languages == ("en", "fr")


def test_naming_one_language_drops_the_others_however_the_file_lists_them(tmp_path):
    (tmp_path / "thesaurus.toml").write_text('language = "en, fr"\n')
    assert change_settings(tmp_path, {"title": "T"}).languages == ("en", "fr")
    change_settings(tmp_path, {"language": "en"})
    assert read_settings(tmp_path).languages == ("en",)
    with pytest.raises(ThesaurusBuilderError, match="each language once"):
        change_settings(tmp_path, {"language": "en,en-GB"})


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_general_heading_has_one_place(code):
    headings = general.broader_headings(code)
    assert len(set(map(Folding(language_for(code)).key, headings))) == len(headings) > 700


def test_a_general_heading_needs_the_documents_words(draft):
    text = """Le réseau relie la turbine au serveur. Le stockage de l'énergie aide le réseau. La
    production d'électricité suit le marché de l'électricité. Les réseaux électriques ont une
    connexion. """
    project = draft(text * 5, language="fr", use_model=False, deduplicate=False)
    concordance = project.concordance
    corpus = CorpusIndex(concordance, list(make_shards(concordance.documents, "fr")))
    assert general._attested({"électricité", "réseaux informatiques"}, corpus) == {"électricité"}


@pytest.mark.parametrize(
    ("language", "labels", "title", "wanted"),
    [
        ("de", "Pferd Krankheit Musik Steuer", "Ein Konzert mit Klavier und Geige", "Musik"),
        ("fr", "cheval maladie musique impôt", "Un concert de piano et de violon", "musique"),
    ],
)
def test_a_title_is_tagged_by_its_meaning(tmp_path, language, labels, title, wanted):
    concept = '<http://example.com/{0}> a skos:Concept ; skos:prefLabel "{0}"@' + language + " ."
    lines = [REFERENCE.splitlines()[0], *map(concept.format, labels.split())]
    (file := tmp_path / "thesaurus.ttl").write_text("\n".join(lines), encoding="utf-8")
    (document := tmp_path / "title.txt").write_text(title, encoding="utf-8")
    (tagged,) = tag(document, file, language=language, workers=1)
    assert [one.label for one in tagged.tags][:1] == [wanted]
