import unicodedata
from pathlib import Path

import pytest

from tests.corpus.samples import PROSE, workbook, write
from tests.support import run
from thesaurus_builder import ThesaurusBuilderError, build
from thesaurus_builder.index.vocabulary import Term
from thesaurus_builder.terms.lists import LIST_NAMES, MAX_TERMS, read_lists

TERMS = ("Börse", "café", "Muscle, Smooth")
PAIRS = {"SÉ": "société européenne", "P&L": "profit, and loss"}
PAIRED = ("abbreviations", "inflections")


def read(folder, kind, content, name="list.txt"):
    return getattr(read_lists({kind: write(folder, {name: content}) / name}), kind)


@pytest.mark.parametrize("kind", LIST_NAMES)
def test_encoding_line_ends_and_spaces_make_no_difference(tmp_path, kind):
    lines = [f"{a} = {b}" for a, b in PAIRS.items()] if kind in PAIRED else TERMS
    untidy = [
        "# a comment",
        "",
        *(f" {line.replace(' ', chr(0xA0) + ' ')}\t" for line in lines),
        " ",
    ]
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
        for line_end in ("\n", "\r\n", "\r", "\n\n"):
            for text in (line_end.join(lines), line_end.join(untidy)):
                form = "NFC" if encoding == "cp1252" else "NFD"
                data = unicodedata.normalize(form, text).encode(encoding)
                assert read(tmp_path, kind, data) == (PAIRS if kind in PAIRED else TERMS)


@pytest.mark.parametrize("term", ["€", "élève", "Öl", "BT ×", "“x”"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_very_short_lists_are_decoded_rightly(tmp_path, term, encoding):
    assert read(tmp_path, "terms", term.encode(encoding)) == (term,)


SHEETS = {
    "plain.csv": 'Börse,,\n,,\ncafé,,\n"Muscle, Smooth",,\nCAFÉ',
    "headed.csv": "Term\nBörse\ncafé\nMuscle, Smooth",
    "wide.csv": "My list\n\nno;Preferred term;note\n1;Börse;x\n2;café\n3\n4;Muscle, Smooth;y",
    "pasted.csv": '```\nterm,note\nBörse,x\ncafé,y\n"Muscle,\tSmooth",z\n```',
    "plain.xlsx": workbook([[term, "note"] for term in TERMS]),
    "headed.xlsx": workbook([["id", "Label"], *enumerate(TERMS)]),
}


@pytest.mark.parametrize("name", SHEETS)
def test_a_list_saved_from_a_spreadsheet(tmp_path, name):
    assert read(tmp_path, "terms", SHEETS[name], name) == TERMS


def test_pairs_with_any_separator(tmp_path):
    for separator in "=\t;,:":
        text = "\n".join(f'{a}{separator}"{b}"' for a, b in PAIRS.items())
        assert read(tmp_path, "abbreviations", text) == PAIRS
    sheet = workbook([["Long form", "Abbreviation"], *((b, a) for a, b in PAIRS.items())])
    assert read(tmp_path, "abbreviations", sheet, "list.xlsx") == PAIRS


@pytest.mark.parametrize(
    ("kind", "content", "message"),
    [
        ("terms", "# nothing\n", "lists no terms"),
        ("terms", "cash\n" + "land, " * 100, "line 2: is longer than 300"),
        ("terms", "land\ncash\t12", "line 2: has several columns"),
        ("terms", "a\n" * (MAX_TERMS + 1), "has more than 200,000 entries"),
        ("abbreviations", "\nVAT", "line 2: needs two parts"),
        ("inflections", "bases = base\nbases = basis", "line 2: “bases” is already listed"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_list_is_refused_with_its_place(tmp_path, kind, content, message):
    with pytest.raises(ThesaurusBuilderError, match=f"list.txt.*{message}"):
        read(tmp_path, kind, content)


def test_a_derived_list_is_rewritten_until_it_is_edited(tmp_path):
    corpus = write(tmp_path / "corpus", {"a.txt": "\n\n".join(PROSE * 4)})
    build(corpus, tmp_path / "p", use_model=False, max_terms=3)
    path = tmp_path / "p/lists/terms.txt"

    resaved = path.read_text(encoding="utf-8").replace("\n", " \r\n\r\n") + "# my note"
    path.write_bytes(resaved.encode("utf-16"))
    second = build((), tmp_path / "p", max_terms=5)
    assert len(second.vocabulary.terms) == 5
    assert "# my note" in path.read_text(encoding="utf-8")

    path.write_bytes(edited := path.read_bytes() + b"goodwill\n")
    labels = {*second.vocabulary.labels, "goodwill"}
    assert set(build((), tmp_path / "p").vocabulary.labels) == labels
    assert path.read_bytes() == edited


def test_an_edited_list_keeps_its_terms_scores_and_synonyms(draft):
    text = "We book unearned revenue, also called deferred revenue. " + " ".join(PROSE)
    first = draft(f"{text} " * 4)
    with (first.folder / "lists/terms.txt").open("a") as file:
        file.write("zeppelin\n")
    second = build((), first.folder)
    assert set(second.vocabulary.terms) - set(first.vocabulary.terms) == {Term("zeppelin")}
    assert any(term.variants for term in second.vocabulary.terms)


def test_bullets_numbers_and_excels_unicode_text(tmp_path):
    for text in ("• cash\n• land", "1. cash\n2. land", "Term\tNote\ncash\tx\nland\ty"):
        assert read(tmp_path, "terms", text.encode("utf-16")) == ("cash", "land")
    assert read(tmp_path, "terms", "1. FC Köln\nland") == ("1. FC Köln", "land")


def test_absent_terms_and_dropped_documents_are_mentioned(tmp_path):
    write(tmp_path, {"a.txt": "Cash.", "b.txt": "Land.", "terms.txt": "cash\ncash,stock\n:c1 a"})
    options = "--project", "p", "--terms", "terms.txt", "--no-model"
    said = run("build", "a.txt", *options, cwd=tmp_path).stderr
    assert "2 of the 3 terms, as “cash,stock”" in said and "--extend" in said
    assert "No longer reading" in run("build", "b.txt", *options, cwd=tmp_path).stderr


def test_an_export_that_is_open_elsewhere_holds_up_no_other(draft, monkeypatch):
    project, replace = draft("Cash and land.", terms=["cash"]), Path.replace

    def as_on_windows(file, target):
        if target.name == "terms.csv" and target.exists():
            raise PermissionError(13, "Access is denied")
        return replace(file, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    with pytest.raises(ThesaurusBuilderError, match=r"terms\.csv.*close it"):
        build((), project.folder, title="Renamed")
    assert "Renamed" in (project.exports / "thesaurus.ttl").read_text(encoding="utf-8")
