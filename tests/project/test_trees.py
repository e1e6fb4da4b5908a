import json

import pytest

from tests.support import run
from thesaurus_builder import ThesaurusBuilderError, build
from thesaurus_builder.affinity.clusters import Cluster
from thesaurus_builder.formats import read_thesaurus
from thesaurus_builder.reports.cohesion_tree import CohesionNode, Tree
from thesaurus_builder.review.decisions import Judgement
from thesaurus_builder.review.judging import groups_of, judge
from thesaurus_builder.workflows.build import prepare
from thesaurus_builder.workflows.recorder import Recorder
from thesaurus_builder.workflows.studies import trees
from thesaurus_builder.workflows.studies.trees import evaluate_trees, reading_order, term_outline

TERMS = "oak acorn timber beam salmon river estuary tide larch"
TEXTS = {
    "oaks": ("wood", "An oak drops an acorn. The acorn becomes an oak. An acorn gives timber."),
    "sawmill": ("wood", "Oak is sawn as timber. Timber makes a beam."),
    "roofs": ("wood", "A beam holds the roof. Each beam is timber."),
    "fish": ("water", "Salmon swim up the river. The river feeds salmon."),
    "deltas": ("water", "A river ends in an estuary. The estuary has a tide."),
    "deltas again": ("water", "A river ends in an estuary. The estuary has a tide."),
    "nothing": ("water", "None of the words is here."),
}
TITLE = "<img src=x onerror=alert(1)> & oaks"


def made(folder, texts=TEXTS, make=prepare):
    records = (
        {"id": name, "category": category, "text": text, "title": TITLE * (name == "oaks")}
        for name, (category, text) in texts.items()
    )
    (folder / "texts.jsonl").write_text("\n".join(map(json.dumps, records)))
    (folder / "terms.txt").write_text(TERMS.replace(" ", "\n"))
    terms = folder / "terms.txt"
    return make(folder / "texts.jsonl", folder / "project", terms=terms, use_model=False)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return made(tmp_path_factory.mktemp("trees"))


def test_a_reading_order_follows_the_topic_before_it_leaves_it(project):
    nodes = reading_order(project, document="oaks").nodes
    assert [(node.id, node.parent, node.depth) for node in nodes[:3]] == [
        ("oaks", None, 0),
        ("sawmill", "oaks", 1),
        ("roofs", "sawmill", 2),
    ]
    assert sorted(node.id for node in nodes) == sorted(TEXTS)
    assert nodes[0].terms == ("acorn", "oak", "timber")
    assert {node.id: node.parent for node in nodes}["deltas again"] == "deltas"


@pytest.mark.parametrize("model", ["VS", "m1", "M2", "M3"])
def test_top_keeps_the_closest(project, model):
    nodes = reading_order(project, document="DELTAS", top=3, model=model).nodes
    assert [node.id for node in nodes] == ["deltas", "deltas again", "fish"]
    assert nodes[1].similarity == 1


def test_a_concept_leads_through_the_documents_that_mention_it(project):
    assert [node.id for node in reading_order(project, concept="Beams").nodes] == [
        "roofs",
        "sawmill",
    ]


def test_a_term_outline_reads_back_as_a_hierarchy(project, tmp_path):
    tree = term_outline(project, "estuary")
    assert tree.text() == "estuary\n  tide\n  river\n    salmon\n"[: len(tree.text())]
    assert len(tree.nodes) > 2
    (tmp_path / "branch.txt").write_text(tree.text())
    read = read_thesaurus(tmp_path / "branch.txt")
    assert {read.name(c): list(map(read.name, read.broader(c))) for c in read.concepts} == {
        node.id: [node.parent] * bool(node.parent) for node in tree.nodes
    }


def test_a_concept_of_a_draft_need_not_be_a_term_of_the_documents(tmp_path):
    drafted = made(tmp_path, make=build)
    concept = next(c for c, label in drafted.proposals.labels.items() if label.text == "salmon")
    assert reading_order(drafted, concept=concept).nodes[0].id == "fish"
    cluster = Cluster(0, ("acorn",), ("salmon",), 0, ("acorn", "salmon"))
    Recorder(drafted.folder).decide(
        "reviewer A", lambda state: judge(state, groups_of(state, cluster), Judgement("d", "food"))
    )
    assert {node.id for node in reading_order(drafted, concept="food").nodes} == {"oaks", "fish"}
    with pytest.raises(ThesaurusBuilderError, match="The nearest: “salmon”"):
        term_outline(drafted, "samon")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"document": "sawmil"}, "no document “sawmil”. Give an id, such as “sawmill”"),
        ({"document": ""}, "no document “”"),
        ({"concept": "timbre"}, "no term “timbre”. The nearest: “timber”"),
        ({"concept": "larch"}, "in none of the documents"),
        ({"concept": "oak", "document": "oaks"}, "not from both"),
        ({"model": "M4"}, "Choose from: VS, M1, M2, M3"),
        ({"tree": "oak"}, "no kind of tree “oak”"),
        ({"top": 0}, "1 or more"),
    ],
)
def test_a_bad_start_is_named(project, options, message):
    with pytest.raises(ThesaurusBuilderError, match=message):
        reading_order(project, **options)


def test_a_root_that_was_set_aside_says_why(project, tmp_path):
    settings = {"terms": project.settings.terms, "deduplicate": True}
    without_copies = prepare(project.settings.corpus, tmp_path, **settings)
    with pytest.raises(ThesaurusBuilderError, match=r"“deltas again” was set aside: .*deltas"):
        reading_order(without_copies, document="deltas again")


def test_too_many_documents_are_refused_with_a_way_out(project, monkeypatch):
    monkeypatch.setattr(trees, "MAX_NODES", 5)
    monkeypatch.setattr(trees, "MAX_EVALUATED", 5)
    with pytest.raises(ThesaurusBuilderError, match="--top"):
        reading_order(project)
    with pytest.raises(ThesaurusBuilderError, match="--sample"):
        evaluate_trees(project)
    assert len(reading_order(project, top=5).nodes) == 5
    assert evaluate_trees(project, sample=5) == evaluate_trees(project, sample=5)


@pytest.mark.parametrize(
    ("categories", "use", "message"),
    [
        (["a"], reading_order, "two documents or more"),
        (["", "", ""], evaluate_trees, "these have none"),
        (["a", "A", "a"], evaluate_trees, "these have only one"),
        (["a", "b", ""], evaluate_trees, "and there are 2"),
    ],
)
def test_too_little_is_explained(tmp_path, categories, use, message):
    texts = {f"d{n}": (category, "An oak.") for n, category in enumerate(categories)}
    with pytest.raises(ThesaurusBuilderError, match=message):
        use(made(tmp_path, texts))


@pytest.mark.parametrize(("text", "cohesion"), [("An oak. A tide.", 1), ("No term.", 0)])
def test_identical_and_empty_documents_can_be_measured(tmp_path, text, cohesion):
    scores = evaluate_trees(made(tmp_path, {f"d{n}": ("ab"[n % 2], text) for n in range(4)}))
    paths = [s for s in scores if s.measure == "path_cohesion" and s.model == "VS"]
    assert [(s.mean, s.wins) for s in paths] == [(pytest.approx(cohesion), 0)] * 6
    assert all(-1.001 <= score.mean <= 3 for score in scores)


def test_the_page_folds_and_keeps_text_as_text(project, page):
    page.set_content(reading_order(project, document="oaks").page())
    assert page.locator("b").first.inner_text() == TITLE
    assert page.locator("img").count() == 0
    assert page.get_by_text("A beam holds").is_visible()
    page.get_by_text("Oak is sawn").click()
    assert not page.get_by_text("A beam holds").is_visible()
    assert page.get_by_text("Salmon swim").is_visible()


def test_a_very_deep_tree_loses_nothing_on_the_page(page):
    nodes = tuple(CohesionNode(f"t{n}", f"t{n}", f"t{n - 1}", n, 0) for n in range(1500))
    page.set_content(Tree("Chain", "", nodes).page())
    assert page.locator("meter").count() == 1500


def test_commands(project):
    folder = "--project", project.folder
    tree = json.loads(run("trees", *folder, "--root", "fish", "--format", "json").stdout)
    assert (tree["root"], len(tree["nodes"])) == ("fish", len(TEXTS))
    assert "Salmon swim" in (project.exports / "tree.html").read_text(encoding="utf-8")
    table = run("trees", *folder, "--evaluate").stdout.splitlines()
    star = next(line.split() for line in table if line.startswith("M3    MDT"))
    assert float(star[2]) == round((3 * 2 + 4 * 3) / 6 / 7, 3)  # links within a category
    refused = run("trees", *folder, "--root", "fish", "--term", "oak")
    assert (refused.returncode, "only one of" in refused.stderr) == (2, True)
