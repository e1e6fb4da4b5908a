"""The site of a release, from a plain web server, in Chromium."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import pytest
from lxml import html
from playwright.sync_api import expect

from tests.formats.samples import chain, english, lattice, sketch
from tests.releasing.samples import BASE, editor_at
from thesaurus_builder.progress import SILENT
from thesaurus_builder.reports.site import write_site
from thesaurus_builder.review import edits
from thesaurus_builder.thesaurus.values import Concept, Mapping
from thesaurus_builder.workflows.release.publish import release

HOSTILE = '</script><img src=x onerror="alert(1)">'


@pytest.fixture(scope="module")
def published(template, tmp_path_factory):
    editor = editor_at(template, tmp_path_factory.mktemp("site"))
    editor.link("current asset", "BT", "asset")
    editor.link("cash", "BT", "current asset")
    editor.link("cash", "RT", "bank")
    editor.accept("income", "<b>bold</b>", "007")
    editor.do(edits.add_synonym, editor["cash"], "Espèces")
    editor.do(edits.add_synonym, editor["bank"], HOSTILE)
    editor.do(edits.write_note, editor["bank"], "editorialNote", "Ask the auditors.")
    editor.income = editor.iri("income")
    release("1.0", editor.folder)
    editor.do(edits.merge, editor["income"], editor["revenue"])
    return editor, release("1.1", editor.folder).folder / "site"


@pytest.fixture
def served(published):
    """Turns an IRI into its address on a server that has the site at the base IRI's path."""
    path = urlsplit(BASE).path

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, asked):
            return super().translate_path(asked.replace(path, "/") if path in asked else "/none")

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=published[1])) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield lambda iri: f"http://127.0.0.1:{server.server_port}{urlsplit(iri).path}"
        server.shutdown()


def heading(page):
    return expect(page.get_by_role("heading", level=1))


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).last.click()
    page.wait_for_load_state()


def test_an_iri_leads_to_its_concept(page, published, served):
    editor, _ = published
    page.goto(served(editor.iri("cash")))
    heading(page).to_have_text("cash")
    expect(page.locator(".trail")).to_have_text("asset › current asset ›")
    expect(page.locator("dl")).to_contain_text(editor.iri("cash"))
    follow(page, "bank")
    expect(page.locator("dl")).to_contain_text(HOSTILE)
    assert "auditors" not in page.content()
    page.goto(served(editor.income))
    expect(page.locator(".deprecated")).to_be_visible()
    follow(page, "revenue")
    heading(page).to_have_text("revenue")


def test_a_to_z_and_the_hierarchy(page, served):
    page.goto(served(BASE))
    heading(page).to_have_text("Accounting <terms>")
    follow(page, "A to Z")
    expect(page.locator(".letters a")).to_have_text([*"ABCEIRS", "0-9"])
    follow(page, "I")
    expect(page.locator("main li")).to_have_text(["income use revenue"])
    follow(page, "Hierarchy")
    expect(page.locator("summary").first).to_be_visible()
    expect(page.get_by_role("link", name="cash")).to_be_hidden()
    for branch in page.locator("summary").all():
        branch.press("Enter")
    follow(page, "cash")
    heading(page).to_have_text("cash")


def test_search_also_from_the_disk(page, published, served):
    for home in (served(BASE), (published[1] / "index.html").as_uri()):
        page.goto(home)
        box, results = page.get_by_role("searchbox"), page.locator("#results li")
        box.fill("ASSET")
        box.press("Enter")
        expect(results).to_have_text(["asset", "current asset"])
        for query, found in (
            ("income", ["income use revenue", "income (deprecated)"]),
            ("<", ["<b>bold</b>", f"{HOSTILE} use bank"]),
            ("nothing", []),
            ("especes", ["Espèces use cash"]),
        ):
            box.fill(query)
            expect(results).to_have_text(found)
        follow(page, "cash")
        heading(page).to_have_text("cash")


def test_iris_with_a_fragment(page, tmp_path):
    write_site(sketch("cash BT asset", base="https://ours.test/terms#"), tmp_path, {}, SILENT)
    page.goto(f"{(tmp_path / 'index.html').as_uri()}#cash")
    heading(page).to_have_text("cash")


def broken_links(site):
    return [
        (page, address)
        for page in site.rglob("*.html")
        for _, _, address, _ in html.parse(page).getroot().iterlinks()
        if address != "data:," and not (page.parent / unquote(address)).is_file()
    ]


def test_every_link_leads_to_a_file_of_the_site(published):
    assert broken_links(published[1]) == []


def test_no_iri_can_leave_the_site_or_take_the_place_of_a_page(tmp_path):
    names = "../../up %2e%2e/up /root index.html a/index.html NUL Cash cash a?b a\\b - %00".split()
    names += ["x" * 300, "https://other.test/1", "a", "a/b", "caf%C3%A9", "b/", ".htaccess"]
    thesaurus = sketch()
    for number, name in enumerate(names):
        script = (Mapping("exactMatch", "javascript:alert(1)"),)
        thesaurus.put(Concept(name, english(f"term {number}"), mappings=script))
    write_site(thesaurus, site := tmp_path / "a" / "b" / "site", {}, SILENT)
    (site / "thesaurus.ttl").touch()
    pages = list(tmp_path.rglob("*/index.html"))
    assert len(pages) == len(names) + 1
    folders = {page.parent.relative_to(site).as_posix() for page in pages}
    assert {x for x in folders if x[:2] != "-/"} == {".", "Cash", "a", "a/b", "b", "café"}
    assert broken_links(site) == []


@pytest.mark.parametrize("thesaurus", [chain(1100), lattice(30), sketch("a BT b", "b BT a")])
def test_any_hierarchy_makes_a_page_of_its_own_size(thesaurus, tmp_path):
    write_site(thesaurus, tmp_path, {}, SILENT)
    listed = html.parse(tmp_path / "hierarchy.html").xpath("//main//a")
    assert 2 <= len(listed) <= len(thesaurus.concepts) + len(list(thesaurus.links()))
