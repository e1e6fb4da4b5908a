import csv
import io
import json

import openpyxl
import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st

from tests.support import run, shared
from tests.tagging.samples import BASE, FILLER, THESAURUS, write_records, write_thesaurus_file
from thesaurus_builder import Progress, Thesaurus, ThesaurusBuilderError, tag, write_tags
from thesaurus_builder.corpus.documents import Document, Paragraph
from thesaurus_builder.corpus.packing import pack
from thesaurus_builder.tagging import tagger
from thesaurus_builder.tagging.labels import ConceptTable
from thesaurus_builder.tagging.mentions import find_mentions
from thesaurus_builder.thesaurus.values import Concept, Label

GERMAN = (
    "Die Hypothek ist ein Recht an einem Grundstück, das der Bank als Sicherheit dient. Wer ein "
    "Haus kauft und nicht genug Geld hat, der nimmt in der Regel eine Hypothek auf, und er zahlt "
    "sie über viele Jahre mit den Zinsen an die Bank zurück."
)


@pytest.fixture
def tagged(tmp_path):
    def tagged(texts, thesaurus=THESAURUS, **options):
        files = write_records(tmp_path, texts), write_thesaurus_file(tmp_path, thesaurus)
        return tag(*files, **{"use_model": False, "workers": 1} | options)

    return tagged


def concepts(documents):
    return {one.id: [tag.concept.removeprefix(BASE) for tag in one.tags] for one in documents}


def test_every_kind_of_label_is_found_in_its_inflections(tagged):
    texts = {
        "singular": "We took out a mortgage.",
        "hidden": "Morgages are dear.",
        "inverted": "The smooth muscles contract.",
        "american": "The labor markets are tight.",
        "plural": "They trade in securities.",
        "mass": "The guards see to security.",
        "acronym": "The spread of AIDS.",
        "word": "She has two hearing aids.",
        "deprecated": "A history of usury.",
    }
    assert concepts(tagged(texts)) == {
        "singular": ["mortgage"],
        "hidden": ["mortgage"],
        "inverted": ["muscle"],
        "american": ["labour"],
        "plural": ["securities"],
        "mass": ["security"],
        "acronym": ["aids"],
        "word": [],
        "deprecated": [],
    }


def test_a_label_beats_the_one_inside_it(tagged):
    assert concepts(tagged({"a": "Home loans are large."}))["a"][0] == "mortgage"


@pytest.mark.parametrize("use_model", [False, True])
def test_homographs_are_told_apart_by_context(tagged, use_model):
    texts = {
        "link": "The bank gave us a loan. " + FILLER,
        "other link": "The bank is giving way to erosion. " + FILLER,
        "qualifier": "We sat on the bank of the river. " + FILLER,
    }
    if use_model:
        texts["money"] = "The bank pays interest on deposits and savings accounts."
        texts["water"] = "Willows and reeds grow on the muddy bank of the stream."
    found = concepts(tagged(texts, use_model=use_model))
    for name, tags in found.items():
        sense = "lender" if name in ("link", "money") else "shore"
        assert {"lender", "shore"} & set(tags) == {sense}, name


def test_vectors_find_a_subject_that_is_not_named(tagged):
    (document,) = tagged({"a": "The retreat of alpine ice sheets"}, use_model=True)
    assert document.tags[0][1::2] == ("glaciers", "The retreat of alpine ice sheets")


def test_titles_headings_and_position_count(tagged, tmp_path):
    both = f"{FILLER} There is erosion here. There are glaciers here."
    texts = {
        "erosion": {"title": "Erosion", "text": both},
        "glacier": {"title": "Glaciers", "text": both},
        "early": f"{FILLER}\n\nIt has glaciers. {FILLER * 9} It has erosion.",
        "late": f"{FILLER}\n\nIt has erosion. {FILLER * 9} It has glaciers.",
    }
    firsts = {name: tags[0] for name, tags in concepts(tagged(texts)).items()}
    assert firsts == {
        "erosion": "erosion",
        "glacier": "glacier",
        "early": "glacier",
        "late": "erosion",
    }
    for heading, other in (("Erosion", "glaciers"), ("Glaciers", "erosion")):
        (page := tmp_path / "page.md").write_text(
            f"{FILLER}\n\nOn {other}.\n\n## {heading}\n\nYes."
        )
        (document,) = tag(page, tmp_path / "thesaurus.ttl", use_model=False)
        assert document.tags[0].label == heading.lower()


def test_what_every_document_mentions_is_less_particular(tagged):
    texts = {str(n): f"Erosion and erosion, case {n}." for n in range(300)}
    texts["one"] = f"{FILLER}\n\nHere we have both erosion and glaciers. {FILLER * 5}"
    assert concepts(tagged(texts))["one"] == ["glacier", "erosion"]


def test_a_link_to_another_concept_found_raises_the_score(tagged):
    texts = {"a": "Of mortgages and loans."}
    unlinked = THESAURUS.replace("skos:broader :loan ;", "")
    scores = [
        {t.label: t.score for t in tagged(texts, one)[0].tags} for one in (THESAURUS, unlinked)
    ]
    assert scores[0]["mortgages"] > scores[1]["mortgages"]


def test_the_passage_is_a_whole_sentence_that_mentions_it(tagged):
    sentence = "In the north, the glaciers have been melting for a century."
    (document,) = tagged({"a": {"title": "Glaciers", "text": f"{FILLER}\n\nSo. {sentence} Yes."}})
    assert document.tags[0].passage == sentence


@given(
    st.sets(
        st.lists(st.sampled_from(["oak", "elm", "yew"]), min_size=1, max_size=3).map(tuple),
        min_size=1,
    ),
    st.lists(
        st.lists(st.sampled_from(["oak", "elms", "yew", "of"]), min_size=1), min_size=1, max_size=3
    ),
)
def test_mentions_agree_with_a_naive_search(labels, texts):
    thesaurus = Thesaurus()
    for label in map(" ".join, labels):
        thesaurus.put(Concept(label, (Label(label, "en"),)))
    table = ConceptTable(thesaurus, "en")
    documents = [pack(Document("d", (Paragraph(" ".join(words)),)))[0] for words in texts]
    batch = find_mentions(table.keys, documents)
    mentions = batch.mentions
    found = zip(
        mentions.documents.tolist(), mentions.concepts, mentions.firsts.tolist(), strict=True
    )
    expected = {}
    for number, words in enumerate(texts):
        singular = tuple(word.removesuffix("s") for word in words)
        for start in range(len(words)):
            for label in labels:
                if singular[start : start + len(label)] == label:
                    expected.setdefault((number, " ".join(label)), start)
    assert {(number, table.ids[concept]): first for number, concept, first in found} == expected
    assert batch.words.tolist() == list(map(len, texts))


def test_batches_and_workers_change_nothing(tagged, monkeypatch):
    texts = {str(n): f"The bank has {'loans, ' * n} erosion and a river." for n in range(8)}
    whole = list(tagged(texts))
    monkeypatch.setattr(tagger, "_BATCH_DOCUMENTS", 2)
    assert list(tagged(texts, workers=2)) == whole
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 1, "processes": False, "dashboard_address": None}
    with distributed.LocalCluster(**options, protocol="tcp://", host="127.0.0.1") as cluster:
        assert list(tagged(texts, scheduler=cluster.scheduler_address)) == whole


@pytest.mark.parametrize("use_model", [False, True])
def test_an_empty_document_gets_no_tags(tagged, tmp_path, use_model):
    found = tagged({"empty": " ", "marks": "?! …", "full": "On glaciers."}, use_model=use_model)
    assert [one.id for one in found if one.tags] == ["full"]
    (empty := tmp_path / "empty.txt").touch()
    assert not tag(empty, tmp_path / "thesaurus.ttl")


def test_the_labels_in_the_documents_language_are_used(tagged):
    (document,) = tagged({"a": GERMAN})
    assert [one.label for one in document.tags] == ["Hypothek"]


def test_a_thesaurus_with_no_labels_in_that_language_is_refused(tagged):
    with pytest.raises(ThesaurusBuilderError, match="no labels in German, which the documents"):
        tagged({"a": GERMAN}, THESAURUS.replace("@de", "@fi"))
    with pytest.raises(ThesaurusBuilderError, match=r"no labels in “fr”.*“en”, “de”"):
        tagged({"a": "Texte."}, language="fr")


def test_progress_is_reported(tagged):
    steps = set()
    tagged(
        {"a": "Glaciers."},
        progress=type("Steps", (Progress,), {"step": lambda _, name, *__: steps.add(name)})(),
    )
    assert {"Reading documents", "Finding concepts", "Tagging documents"} <= steps


def test_every_format_holds_the_same_tags(tagged, tmp_path):
    name, iri = '=A "b" <c>', "https://example.com/report/1"
    found = tagged({name: "Glaciers\tand erosion.", iri: "On loans.", "none": "Nothing."})
    expected = {(name, BASE + "glacier"), (name, BASE + "erosion"), (iri, BASE + "loan")}
    for extension in ("csv", "xlsx", "jsonl", "ttl", "nt", "rdf", "jsonld", "tsv"):
        write_tags(found, tmp_path / f"tags.{extension}")

    def lines(extension):
        return (tmp_path / f"tags.{extension}").read_text("utf-8-sig").splitlines()

    assert {
        (r["document"].lstrip("'"), r["concept"]) for r in csv.DictReader(lines("csv"))
    } == expected
    sheet = openpyxl.load_workbook(tmp_path / "tags.xlsx").active
    assert {row[:2] for row in sheet.iter_rows(min_row=2, values_only=True)} == expected
    assert sheet["A2"].data_type == "s"
    records = list(map(json.loads, lines("jsonl")))
    assert {(r["document"], t["concept"]) for r in records for t in r["tags"]} == expected
    for extension in ("ttl", "nt", "rdf", "jsonld"):
        graph = rdflib.Graph().parse(tmp_path / f"tags.{extension}")
        pairs = graph.subject_objects(rdflib.DCTERMS.subject)
        assert {
            (str(graph.value(s, rdflib.DCTERMS.identifier)), str(o)) for s, o in pairs
        } == expected
        assert (rdflib.URIRef(iri), None, None) in graph
    assert f"On loans.\t<{BASE}loan>" in lines("tsv")
    assert [line.count("\t") for line in lines("tsv")] == [1, 1]


def test_the_command(tmp_path):
    (folder := tmp_path / "documents").mkdir()
    (folder / "ice.txt").write_text("Glaciers\n\nGlaciers cause erosion.")
    (folder / "empty.txt").touch()
    arguments = "tag", folder, "--thesaurus", write_thesaurus_file(tmp_path), "--no-model"
    header, *rows = csv.reader(io.StringIO(run(*arguments, "--top", 1).stdout))
    assert header == ["document", "concept", "label", "score"]
    assert [row[:3] for row in rows] == [["ice.txt", BASE + "glacier", "glaciers"]]
    records = write_records(folder, {"a": "Loans."})
    refused = run(*arguments, "-o", records)
    assert refused.returncode == 2 and "among the documents" in refused.stderr
    assert "Loans." in records.read_text()


def test_a_project_tags_with_its_own_iris_and_caches_no_text(sample_draft, tmp_path):
    secret = "Depreciation of the zebra enclosure"
    thesaurus = sample_draft.thesaurus()
    (document,) = tag(write_records(tmp_path, {"a": secret}), sample_draft.folder)
    iris = {thesaurus.name(concept): thesaurus.iri(concept) for concept in thesaurus.concepts}
    assert document.tags[0][:2] == (iris["depreciation"], "depreciation")
    for path in (sample_draft.folder / "cache").glob("vectors-*"):
        assert b"zebra" not in path.read_bytes()


def test_health_pages_are_tagged_with_what_their_titles_name():
    found = tag(shared("data/health/corpus"), shared("data/thesauri/plos.ttl.gz"), use_model=False)
    firsts = {one.text[:40]: one.tags[0].label for one in found if one.tags}
    assert firsts["Adult Acute Lymphoblastic Leukemia Key P"] == "Acute lymphoblastic leukemia"


@pytest.mark.parametrize(
    "name, content",
    [
        ("titles.csv", "id,title\n007,Mortgages today\n1-2,Smooth muscle\n"),
        ("titles.csv", "Year;Title;ID\n2020;Mortgages today;007\n2021;Smooth muscle;1-2\n"),
        (
            "titles.jsonl",
            '{"id": "007", "title": "Mortgages today"}\n{"id": "1-2", "title": "Smooth muscle"}\n',
        ),
    ],
)
def test_a_catalogue_of_titles_alone_is_tagged(tmp_path, name, content):
    (tmp_path / name).write_text(content, encoding="utf-8")
    found = tag(tmp_path / name, write_thesaurus_file(tmp_path, THESAURUS), use_model=False)
    assert {one.id: one.tags[0].passage for one in found} == {
        "007": "Mortgages today",
        "1-2": "Smooth muscle",
    }


def test_a_title_is_no_text_where_other_records_have_one(tmp_path):
    lines = [{"id": "a", "title": "Mortgages"}, {"id": "b", "text": "We took out a mortgage."}]
    (tmp_path / "mixed.jsonl").write_text("\n".join(map(json.dumps, lines)), encoding="utf-8")
    thesaurus = write_thesaurus_file(tmp_path, THESAURUS)
    assert [one.id for one in tag(tmp_path / "mixed.jsonl", thesaurus, use_model=False)] == ["b"]


@pytest.mark.parametrize("option", ["columns", "document_columns"])
def test_the_advice_on_naming_the_column_of_text_can_be_followed(tmp_path, option):
    (tmp_path / "short.csv").write_text("id,topic\n1,Mortgages\n", encoding="utf-8")
    files = tmp_path / "short.csv", write_thesaurus_file(tmp_path, THESAURUS)
    with pytest.raises(ThesaurusBuilderError, match="“documents: B=text”"):
        tag(*files, use_model=False)
    (found,) = tag(*files, use_model=False, **{option: "documents: B=text"})
    assert found.tags[0].passage == "Mortgages"
