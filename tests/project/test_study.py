import csv
from itertools import combinations

import pytest
from hypothesis import given
from playwright.sync_api import expect

from tests.affinity import naive
from tests.support import run
from thesaurus_builder import Project, ThesaurusBuilderError, build
from thesaurus_builder.affinity.schemes import SCHEMES
from thesaurus_builder.affinity.study import top_clusters
from thesaurus_builder.reports.dendrogram import dendrogram
from thesaurus_builder.review.decisions import Judgement
from thesaurus_builder.review.judging import groups_of, judge
from thesaurus_builder.workflows.build import prepare
from thesaurus_builder.workflows.recorder import Recorder
from thesaurus_builder.workflows.studies.study import study

# sentence:AB_A merges oak + elm (4/5), fir + R&D <b> (2/3), then oak; elm + yew (1/5).
# adjacent:AB_A has the first two, since elm comes between oak and yew.
TEXT = "Oak elm. Oak elm. Oak elm. Oak elm yew. Oak. Fir R&D <b>. Fir R&D <b>. Fir."
REFERENCE = """@prefix s: <http://www.w3.org/2004/02/skos/core#> . @prefix : <http://example.org/> .
:oak a s:Concept; s:prefLabel "Quercus"@en; s:altLabel "Oaks"@en; s:related :yew .
:elm a s:Concept; s:prefLabel "Elms"@en; s:broader :tree .
:yew a s:Concept; s:prefLabel "Yews"@en; s:broader :tree .
:tree a s:Concept; s:prefLabel "Trees"@en ."""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "text.txt").write_text(TEXT)
    (tmp_path / "terms.txt").write_text("oak\nelm\nyew\nfir\nR&D <b>")
    (tmp_path / "reference.ttl").write_text(REFERENCE)
    return tmp_path


def made(folder, make=prepare):
    return make(folder / "text.txt", folder / "out", terms=folder / "terms.txt", use_model=False)


def table(folder):
    with (folder / "out/exports/study.csv").open(encoding="utf-8-sig") as file:
        return {row["scheme"]: row for row in csv.DictReader(file)}


def judged(project, reviewer, number, judgement):
    cluster = list(project.clusters("sentence:AB_A"))[number]
    Recorder(project.folder).decide(
        reviewer, lambda state: judge(state, groups_of(state, cluster), judgement)
    )


@pytest.mark.parametrize("linkage", ["single", "complete"])
def test_each_scheme_has_the_clusters_that_the_project_gives(folder, linkage):
    project = made(folder)
    results = study(project, top=2, linkage=linkage).results
    assert list(table(folder)) == [str(scheme) for scheme in SCHEMES]
    for scheme, result in results.items():
        expected = project.clusters(str(scheme), 2, linkage=linkage)
        assert [finding.cluster for finding in result.findings] == list(expected)


def test_overlap_and_reference_match(folder):
    study(made(folder), reference=folder / "reference.ttl")
    rows = table(folder)
    sentence, adjacent = rows["sentence:AB_A"], rows["adjacent:AB_A"]
    assert (sentence["clusters"], sentence["top_cluster"]) == ("3", "oak + elm")
    assert (sentence["reference_match"], sentence["pair_match"]) == ("0.3333", "0.3333")
    assert sentence["overlap_adjacent:AB_A"] == adjacent["overlap_sentence:AB_A"] == "1.0000"
    assert sentence["overlap_sentence:BA_A"] == "0.0000"
    assert rows["document:AB_A"]["reference_match"] == ""


def test_whole_groups_may_match_where_the_merging_pair_does_not(folder):
    (folder / "reference.ttl").write_text(REFERENCE.replace("; s:broader :tree", ""))
    study(made(folder), reference=folder / "reference.ttl")
    row = table(folder)["sentence:AB_A"]
    assert (row["reference_match"], row["pair_match"]) == ("0.3333", "0.0000")


def test_only_reviewers_judgements_count_and_they_carry_over(folder):
    project = made(folder, build)
    assert study(project).recommendation.basis == "agreement"
    unjudged = {(r["judged"], r["mean_score"], r["type_g_other"]) for r in table(folder).values()}
    assert unjudged == {("0", "", "")}

    judged(project, "reviewer A", 0, Judgement("g", score=5))
    judged(project, "reviewer B", 0, Judgement("h", score=4))
    judged(project, "reviewer A", 1, Judgement("h", score=2))
    judged(project, "reviewer A", 2, Judgement("unsure", score=1))
    found = study(Project.open(project.folder))
    for scheme in ("sentence:AB_A", "adjacent:AB_B"):
        row = table(folder)[scheme]
        assert (row["judged"], row["mean_score"]) == ("2", "3.2500")
        assert (row["type_g_other"], row["type_h_none"]) == ("0.5000", "0.5000")
    assert found.recommendation.basis == "reviewers"
    assert "mean of 3.25" in found.recommendation.reason


def test_a_minimum_support_is_advised_and_passed_on(folder):
    project = made(folder)
    assert "--min-support" in study(project).caution
    found = study(project, min_support=3, linkage="Average")
    assert found.options == "--scheme sentence:AB_A --linkage average --min-support 3"
    assert table(folder)["sentence:AB_A"]["clusters"] == "1"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"min_support": 9}, "No two terms occur together 9 times or more"),
        ({"top": 0}, "from 1 to 1,000"),
        ({"linkage": "ward"}, "no linkage"),
        ({"reference": "absent.ttl"}, "absent.ttl"),
    ],
)
def test_what_cannot_be_studied_is_explained(folder, options, message):
    with pytest.raises(ThesaurusBuilderError, match=message):
        study(made(folder), **options)


@given(naive.corpora)
def test_a_dendrogram_keeps_each_cluster_together(corpus):
    vocabulary, stream = naive.counted(corpus, naive.TERMS)
    for clusters in top_clusters(stream, vocabulary.labels, 7).values():
        terms, brackets = dendrogram(clusters)
        assert len(terms) == len(set(terms))
        for cluster, *ends in brackets:
            rows = [sorted(map(terms.index, group)) for group in cluster[1:3]]
            assert rows[0] + rows[1] == list(range(rows[0][0], rows[1][-1] + 1))
            assert all(r[0] <= end.row <= r[-1] for r, end in zip(rows, ends, strict=True))
        assert all(one.first != other.first for one, other in combinations(brackets, 2))


def test_the_page_stands_alone_and_leads_to_each_scheme(folder, page):
    project = made(folder, build)
    judged(project, "reviewer A", 0, Judgement("g", score=5))
    study(project, reference=folder / "reference.ttl")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address := (project.exports / "study.html").as_uri())
    assert requests == [address]
    picture = page.get_by_role("img", name="Dendrogram of adjacent:AB_B")
    assert not picture.is_visible()
    page.get_by_role("table", name="Mean score").get_by_role("link").nth(2).click()
    expect(picture.locator("path")).to_have_count(3)
    expect(page.locator("#adjacent-AB_B").get_by_role("cell", name="R&D <b>")).to_be_visible()


def test_the_command_drafts_nothing_and_build_takes_its_advice(folder):
    options = "--terms terms.txt --project out --reference reference.ttl --min-support 2"
    printed = run("study", "text.txt", *options.split(), cwd=folder).stdout
    exported = {path.name: path.read_bytes() for path in (folder / "out/exports").iterdir()}
    assert sorted(exported) == ["study.csv", "study.html"]
    run("study", *options.split()[2:], cwd=folder, PYTHONHASHSEED="7")
    assert {name: (folder / "out/exports" / name).read_bytes() for name in exported} == exported

    advice = printed.partition("run build with")[2].split()
    assert run("build", "--project", "out", "--no-model", *advice, cwd=folder).returncode == 0
    assert table(folder)[Project.open(folder / "out").settings.scheme]["recommended"] == "yes"
    merged = run("clusters", "--project", "out", cwd=folder).stdout.splitlines()[1:]
    assert merged == ["6,oak,elm,0.200000", "7,fir,R&D <b>,0.333333"]
