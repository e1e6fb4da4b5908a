"""The manual says what the product does."""

import re
import shlex
import shutil
from dataclasses import fields

import openpyxl
import pytest
import rdflib
import typer

import thesaurus_builder
from tests.support import ROOT, run
from thesaurus_builder.cli import app
from thesaurus_builder.formats import FORMATS
from thesaurus_builder.project.settings import Settings

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
COMMAND = typer.main.get_command(app)


def text_of(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def accept_all(path):
    book = openpyxl.load_workbook(path)
    header, *rows = book.worksheets[0].iter_rows()
    for row in rows:
        row[[cell.value for cell in header].index("answer")].value = "accept"
    book.save(path)


def test_the_walk_through_ends_in_published_skos(tmp_path):
    shutil.copytree(ROOT / "vocabularies", tmp_path / "vocabularies")
    for line in re.findall(r"^thesaurus-builder (.*)", text_of("walk-through.md"), re.MULTILINE):
        result = run(*shlex.split(line), cwd=tmp_path)
        assert result.returncode == 0, f"{line}: {result.stderr}"
        if line.startswith("sheet export"):
            accept_all(tmp_path / "assets.xlsx")
    graph = rdflib.Graph().parse(tmp_path / "out/releases/1.0/thesaurus.ttl")
    asset, intangible = (
        graph.value(None, rdflib.SKOS.prefLabel, rdflib.Literal(label, "en"))
        for label in ("Assets", "intangible asset")
    )
    assert (intangible, rdflib.SKOS.broader, asset) in graph
    assert asset.startswith("https://example.com/accounting/")


def test_the_library_example_runs(tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "vocabularies", tmp_path / "vocabularies")
    monkeypatch.chdir(tmp_path)
    for example in re.findall(r"```python(.*?)```", text_of("reference/library.md"), re.DOTALL):
        exec(example, {})
    assert "CASH FLOAT" in (tmp_path / "out/exports/thesaurus.txt").read_text("utf-8").upper()
    assert "intangible asset BT Assets" in capsys.readouterr().out


@pytest.mark.parametrize("name", thesaurus_builder.__all__)
def test_every_public_name_exists_and_is_described(name):
    assert getattr(thesaurus_builder, name) and f"`{name}" in text_of("reference/library.md")


def test_the_formats_that_cannot_mark_suggestions_are_named():
    named = re.search(r"\. ([^.]*) cannot\smark them", text_of("reference/formats.md"))[1]
    unmarked = [name for name, format in FORMATS.items() if not format.marks_suggestions]
    assert re.findall(r"`(.+?)`", named) == unmarked


def commands(command, path=()):
    for name, below in getattr(command, "commands", {}).items():
        yield from commands(below, (*path, name))
    if not hasattr(command, "commands"):
        yield " ".join(path), command


def options_of(command):
    return {o for p in command.params for o in p.opts + p.secondary_opts if o[0] == "-"}


def test_every_command_and_option_is_listed():
    sections = text_of("reference/commands.md").split("\n### `")[1:]
    for name, command in commands(COMMAND):
        (section,) = (one for one in sections if re.match(f"{name}[ `]", one))
        assert options_of(command) <= set(re.findall(r"-[-a-z]+", section)), name


def test_no_page_names_an_option_that_does_not_exist():
    known = {"--help", "--version"}.union(*map(options_of, dict(commands(COMMAND)).values()))
    names = "|".join(COMMAND.commands)
    for page in PAGES:
        text = page.read_text("utf-8")
        quoted = re.findall(rf"`(?:(?:{names}) [^`]*)?(--[a-z][-a-z]*)", text)
        lines = re.findall(r"^ *thesaurus-builder .*", text, re.MULTILINE)
        assert {*quoted, *re.findall(r" (--[-a-z]+)", " ".join(lines))} <= known, page


def test_every_setting_is_listed():
    rows = re.findall(r"^\| (`.*?) \|", text_of("reference/settings.md"), re.MULTILINE)
    listed = set(re.findall(r"`(\w+)`", " ".join(rows)))
    assert listed == {field.name for field in fields(Settings)} | {"project_folder"}


def test_every_screen_is_listed():
    scripts = (ROOT / "thesaurus_builder/web/static/scripts/screens").glob("*.js")
    named = (re.search(r'name: "\w+",\s+title: "(\w+)"', one.read_text("utf-8")) for one in scripts)
    rows = re.findall(r"^\| ([A-Z][\w, ]+) \|", text_of("page.md"), re.MULTILINE)
    assert set(", ".join(rows[1:]).split(", ")) == {found[1] for found in named if found}


def links_of(page):
    found = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    assert ("", "") not in found
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in links_of(page):
        assert target.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_the_readme_leads_to_every_page():
    assert set(PAGES[1:]) <= {target for target, _ in links_of(PAGES[0])}


def test_the_pages_that_the_code_names_exist():
    sources = [*(ROOT / "thesaurus_builder").rglob("*.py"), *(ROOT / "benchmarks").rglob("*.py")]
    named = {p for one in sources for p in re.findall(r"docs/[\w/-]+\.md", one.read_text("utf-8"))}
    assert named and {ROOT / path for path in named} <= set(PAGES)
