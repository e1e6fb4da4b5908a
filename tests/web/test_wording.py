"""Messages on the page name its own controls, and those in the terminal name options."""

import ast
import json
import re
import time

import pytest

from tests.support import ROOT
from tests.web.conftest import listening
from tests.web.taxonomist import ask
from thesaurus_builder import ThesaurusBuilderError, advice, build
from thesaurus_builder.messages import Message
from thesaurus_builder.project.inputs import change_settings
from thesaurus_builder.web.workspace import Workspace

FOR_THE_TERMINAL = re.compile(
    r"(?<![\w-])--[a-z]|thesaurus-builder (build|review|export|matches|decisions|sheet|release)"
    r"|\b(base_iri|max_terms|min_support|use_model|stop_words)\b"
)
NEVER_ON_THE_PAGE = (
    *("cli/", "advice.py", "web/server.py"),
    *("reports/findings.py", "workers/cluster.py", "workflows/studies/"),
)


def sentences(path):
    tree = ast.parse(path.read_text(encoding="utf-8"))
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and node not in docstrings:
            text = node.value if isinstance(node.value, str) else ""
            if re.search(r"\w \S|\S \w", text) and re.search("[.:]", text):
                yield text


def test_the_library_names_options_only_through_its_advice():
    package = ROOT / "thesaurus_builder"
    found = [
        (path.name, text)
        for path in package.rglob("*.py")
        if not path.relative_to(package).as_posix().startswith(NEVER_ON_THE_PAGE)
        for text in sentences(path)
        if FOR_THE_TERMINAL.search(text)
    ]
    assert found == []


def test_no_advice_for_the_page_names_an_option():
    worded = [value.on_page for value in vars(advice).values() if isinstance(value, Message)]
    assert worded and not list(filter(FOR_THE_TERMINAL.search, worded))


def test_a_failed_build_is_worded_for_whoever_started_it(tmp_path):
    (book := tmp_path / "book.txt").write_text("De kat zit op de mat.", encoding="utf-8")
    folder = tmp_path / "project"
    change_settings(folder, {"corpus": [book], "language": "nl", "use_model": False})
    with pytest.raises(ThesaurusBuilderError, match="with --terms"):
        build((), folder)
    workspace = Workspace(folder)
    with listening(workspace) as address:
        ask(address, "api/build/start", {})
        while workspace.is_building:
            time.sleep(0.05)
        error = json.loads(ask(address, "api/build")[1])["error"]
    assert error.endswith("Give a term list under Build.")


@pytest.mark.parametrize(
    ("path", "body", "said"),
    [
        ("api/setting", {"name": "max_terms", "value": 0}, "“Number of terms”"),
        ("api/release/make", {"version": "1.0"}, "Set it to a web address of your own."),
        (
            "api/inputs/add?as=reference&name=a.jsonld",
            b'{"@context": "https://library.test/context"}',
            "Use the thesaurus as Turtle",
        ),
    ],
)
def test_a_refusal_names_what_the_page_has(address, path, body, said):
    error = json.loads(ask(address, path, body)[1])["error"]
    assert said in error and not FOR_THE_TERMINAL.search(error)


def test_a_refused_undo_names_no_internal_id(address):
    added = json.loads(ask(address, "api/decide", {"action": "add-concept", "text": "vault"})[1])
    ask(address, "api/decide", {"action": "add-concept", "text": "safe", "other": "vault"})
    error = json.loads(ask(address, "api/undo", {"number": added["number"]})[1])["error"]
    assert "needs the concept “vault”" in error and added["concept"] not in error
