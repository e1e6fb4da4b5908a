"""Lists as people make them, and the project's memory of how to read a table."""

import pytest

from tests.corpus.samples import write
from tests.formats.reading import Notes, save_book, tree
from tests.support import run
from thesaurus_builder import Project, ThesaurusBuilderError, build
from thesaurus_builder.project.settings import Settings
from thesaurus_builder.terms.lists import list_lines, read_lists

TERMS = ("inventory", "label", "cash")


def read(folder, kind, content, columns="", name="list.csv", notes=None):
    if isinstance(content, dict):
        path = save_book(folder / "list.xlsx", content)
    else:
        path = write(folder, {name: content}) / name
    return getattr(read_lists({kind: path}, {kind: columns}, notes or Notes()), kind)


@pytest.mark.parametrize(
    "content",
    [
        "inventory\nlabel\ncash",
        "Keyword\ninventory\nlabel\ncash",
        "ID;Begriff\n1;inventory\n2;label\n3;cash",
        "Subject,Term\nAsset,inventory\nOther,label\nAsset,cash",
        "Our words\n\nName,Count\ninventory,3\nlabel,2\ncash,1",
        "Serial,Thing\n1,inventory\n2,label\n3,cash",
        "A1,inventory\nA2,label\nA3,cash",
        {"Read me": "Fill these in.", "A": "Term\ninventory\nlabel", "B": "ID|Name\n1|cash"},
        {"A": "inventory\nlabel", "B": "cash"},
    ],
)
def test_a_list_in_a_table(tmp_path, content):
    assert read(tmp_path, "terms", content) == TERMS


@pytest.mark.parametrize(
    "content",
    [
        "Term,Abbreviation\nbalance sheet,BS\nfixed asset,FA\ncash,",
        "Acronym,Meaning\nBS,balance sheet\nFA,fixed asset",
        "balance sheet;BS\nfixed asset;FA",
        "BS = balance sheet\nFA = fixed asset",
        "balance sheet = BS\nfixed asset = FA",
    ],
)
def test_short_forms_are_told_from_long_ones(tmp_path, content):
    assert read(tmp_path, "abbreviations", content) == {"BS": "balance sheet", "FA": "fixed asset"}


def test_every_row_left_out_is_named(tmp_path):
    text = "# Ours\n# of shares\nAIDS\naids\nIT\nit\ncash\nCash\n"
    entries = read(tmp_path, "terms", text, name="list.txt", notes=(notes := Notes()))
    assert entries == ("# of shares", "AIDS", "aids", "IT", "it", "cash")
    assert notes.heard == [
        "left out line 1 (“# Ours”, a comment), line 8 (“Cash”, as “cash” is listed)."
    ]
    entries = read(tmp_path, "terms", "ID,Term\n1,# shares\n2,\n", notes=(notes := Notes()))
    assert "line 3 (“2”, with no entry)" in notes and "“Term” as term" in notes
    assert read(tmp_path, "terms", "\n".join(list_lines(entries)), name="a.txt") == ("# shares",)


def test_an_acronym_and_its_homograph_are_counted_apart(draft):
    project = draft("AIDS is a disease. AIDS spreads. Hearing aids help.", terms=["AIDS", "aids"])
    assert sorted(project.vocabulary.labels) == ["AIDS", "aids"]


def test_two_likely_columns_are_a_question_and_markup_is_no_list(tmp_path):
    content = "Ours,Theirs,N\ncash,money,1\nstock,inventory,2"
    with pytest.raises(ThesaurusBuilderError, match="“Ours” and “Theirs” could both"):
        read(tmp_path, "terms", content)
    assert read(tmp_path, "terms", content, "Theirs=term") == ("money", "inventory")
    with pytest.raises(ThesaurusBuilderError, match="holds XML"):
        read(tmp_path, "terms", "<terms>\n<t>cash</t>\n</terms>", name="list.txt")


def test_a_statement_goes_with_its_input(tmp_path):
    def changed(settings, **changes):
        return settings.changed(changes, tmp_path)

    first = changed(Settings(), extend="a.csv", columns="B=term")
    both = changed(first, terms="t.xlsx", columns=["A=term"])
    assert both.columns == ("extend: B=term", "terms: A=term")
    assert changed(both, extend="newer.xlsx").columns == both.columns
    assert changed(both, extend="a.ttl").columns == ("terms: A=term",)
    assert changed(both, columns="terms:").columns == ("extend: B=term",)
    assert changed(both, columns=[""]).columns == ()
    with pytest.raises(ThesaurusBuilderError, match="“extend:” or “terms:”"):
        changed(both, columns="C=term")


def test_the_project_remembers_the_columns(tmp_path):
    table = "Term,Name,Under\nx1,asset,\nx2 b,cash,asset\n"
    write(tmp_path, {"a.txt": "Cash is an asset. Land is too.", "t.txt": "land", "ours.csv": table})
    options = "build", "a.txt", "--project", "p", "--terms", "t.txt", "--no-model"
    assert "--columns" in run(*options, "--extend", "ours.csv", cwd=tmp_path).stderr
    columns = "--columns", "Name=term; Term=ignore"
    said = run(*options, "--extend", "ours.csv", *columns, cwd=tmp_path).stderr
    assert "read 2 concepts and 1 BT" in said
    write(tmp_path, {"ours.csv": table + "x3 c,coins,cash\n"})
    build((), tmp_path / "p", workers=1)
    assert tree(Project.open(tmp_path / "p").edition.thesaurus) == (
        "asset; cash <asset; coins <cash"
    )
