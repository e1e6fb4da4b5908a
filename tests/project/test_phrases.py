import csv

import pytest

from tests.support import run
from thesaurus_builder import ThesaurusBuilderError
from thesaurus_builder.workflows.build import prepare
from thesaurus_builder.workflows.studies.phrases import find_phrases

TEXT = """We read the balance sheet. Balance sheets are long. A balance sheet has a balance.

We sum the net income. The net income is an income. Our income is the net income.

We find the cost of goods sold. The cost of goods sold is high. That is the cost of goods sold.

They walk slowly. We walk slowly. You walk slowly.

It is a ledger, journal. It is a ledger, journal. It is a ledger, journal."""
PHRASES = {"balance sheet", "net income", "cost of goods sold"}


def made(folder, text=TEXT, **settings):
    (folder / "text.txt").write_text(text, encoding="utf-8")
    (folder / "terms.txt").write_text("ledger")
    return prepare(folder / "text.txt", folder / "project", terms=folder / "terms.txt", **settings)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return made(tmp_path_factory.mktemp("phrases"))


def listed(path, *phrases):
    path.write_text("\n".join(phrases))
    return path


def test_proposals_are_noun_phrases_in_the_order_of_the_text(project):
    found = find_phrases(project)
    assert {(phrase.label, phrase.frequency) for phrase in found.proposed} == {
        (phrase, 3) for phrase in PHRASES
    }
    worded = {(cluster.direction, cluster.words.lower()) for cluster in found.clusters}
    assert {("AB_A", "balance sheet"), ("BA_A", "net income"), ("BA_B", "net income")} <= worded
    assert found.scores == ()


def test_the_evaluation_with_words_from_the_known_phrases(project, tmp_path):
    known = listed(tmp_path / "known.txt", "Balance Sheets", "Income, Net", "sheet metal", "cost")
    scores = find_phrases(project, known=known, split_known=True).scores
    assert [score[:3] for score in scores] == [
        (direction, 1, 1) for direction in ("AB_A", "BA_A", "AB_B", "BA_B")
    ]
    with (project.exports / "phrase-clusters.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.reader(file))
    assert rows[2] == ["BA_A", "net income", "1.000000", "Net Income", "1.00", "yes", ""]


def test_a_valid_phrase_adds_to_the_complete_ones(project, tmp_path):
    known, valid = listed(tmp_path / "k", "balance sheet"), listed(tmp_path / "v", "net income")
    before = find_phrases(project, known=known).scores[1]
    after = find_phrases(project, known=known, valid=valid).scores[1]
    assert before.complete == 0
    assert after.complete == after.unlisted == 1 / after.clusters


def test_the_users_stop_words_are_in_no_phrase(tmp_path):
    project = made(tmp_path, stop_words=listed(tmp_path / "stop.txt", "net"))
    assert {phrase.label for phrase in find_phrases(project).proposed} == PHRASES - {"net income"}


@pytest.mark.parametrize(
    ("language", "text", "phrases"),
    [
        ("fr", "Voici la vitesse de rotation. " * 3, ["vitesse de rotation"]),
        ("de", "Das ist die juristische Person. " * 3, ["juristische Person"]),
        ("fi", "Juokseva kulu. " * 3, ["juokseva kulu"]),
        ("en", "The. Is.", []),
    ],
)
def test_other_languages_and_a_text_with_no_words(tmp_path, language, text, phrases):
    found = find_phrases(made(tmp_path, text, language=language))
    assert [phrase.label for phrase in found.proposed] == phrases


def test_bad_options_are_explained(project, tmp_path):
    for options, message in [
        ({"split_known": True}, "--known"),
        ({"known": tmp_path / "absent.txt"}, "absent.txt"),
        ({"known": listed(tmp_path / "words.txt", "ledger")}, "no phrase of two words"),
        ({"top": 0}, "1 or more"),
        ({"min_support": 0}, "1 or more"),
    ]:
        with pytest.raises(ThesaurusBuilderError, match=message):
            find_phrases(project, **options)


def test_what_the_command_prints_can_be_given_back(project, tmp_path):
    known = listed(tmp_path / "known.txt", "net income")
    printed = run("phrases", "--project", project.folder, "--known", known).stdout
    assert printed.splitlines()[2].split()[:2] == ["#", "BA_A"]
    again = prepare(
        project.settings.corpus,
        tmp_path / "again",
        phrases=listed(tmp_path / "phrases.txt", printed),
        use_model=False,
    )
    assert {label for label in again.vocabulary.labels if " " in label} == PHRASES
