"""Word processors' files, slides and e-books."""

import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import docx
import pytest

from tests.corpus import office, samples
from tests.corpus.samples import outline, paragraphs, read, texts, word, write
from thesaurus_builder.corpus.file_types import libreoffice

FIRST = "The bilge pump drains 3 m² of the café's floor daily."
NOTE = "Księgowość is in a footnote."


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    files = {"report.fodt": office.REPORT, "slides.pptx": office.slides()}
    return write(tmp_path_factory.mktemp("originals"), files)


@pytest.mark.parametrize("kind", ["odt", "docx", "doc", "rtf"])
def test_a_report_has_the_same_prose_in_every_format(originals, tmp_path, kind):
    data = office.converted(originals / "report.fodt", kind).read_bytes()
    prose = [FIRST, "Type […] and wait.", "anchor", "chain", "The end.", NOTE]
    assert outline(tmp_path, f"a.{kind}", data) == [
        ("Bilge pumps", True),
        *((text, False) for text in prose),
    ]


@pytest.mark.parametrize("kind", ["pdf", "epub"])
def test_a_report_as_it_is_published(originals, tmp_path, kind):
    data = office.converted(originals / "report.fodt", kind).read_bytes()
    found = texts(tmp_path, f"a.{kind}", data)
    shown = FIRST.replace("café", "deleted café")  # LibreOffice prints its tracked changes
    assert {"Bilge pumps", "anchor", "chain", "The end."} <= set(found)
    assert shown in " ".join(found)
    assert found[-1].endswith(NOTE)


@pytest.mark.parametrize("kind", ["pptx", "odp", "ppt"])
def test_slides_have_the_same_prose_in_every_format(originals, tmp_path, kind):
    path = originals / "slides.pptx"
    data = (path if kind == "pptx" else office.converted(path, kind)).read_bytes()
    first = ["Test the bilge pump", "Oil the anchor chain", "Say why it matters."]
    assert list(paragraphs(tmp_path, f"a.{kind}", data)) == [
        ("Bilge pumps", True, 1),
        *((text, False, 1) for text in first),
        ("Spares", True, 3),
        *((text, False, 3) for text in ("oil", "filter", "In a group.")),
    ]


def test_a_damaged_doc_file_is_not_read_as_text(tmp_path):
    files = {"a.doc": b"\xd0\xcf\x11\xe0" + b"Only words. " * 99, "b.txt": "Text."}
    ((what, reason),) = read(tmp_path, files).set_aside
    assert what == "a.doc" and reason.startswith("is damaged or encrypted")


def test_without_libreoffice_the_reason_says_where_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setattr(libreoffice, "find_libreoffice", lambda: None)
    files = {"a.ppt": b"\xd0\xcf\x11\xe0" + bytes(600), "b.txt": "Text."}
    assert "libreoffice.org" in read(tmp_path, files).set_aside[0].reason


def test_libreoffice_fetches_no_picture_that_a_document_links_to(tmp_path):
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

        do_HEAD = do_OPTIONS = do_PROPFIND = do_GET

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        picture = (
            '<d:frame xmlns:d="urn:oasis:names:tc:opendocument:xmlns:drawing:1.0" '
            'text:anchor-type="as-char"><d:image xmlns:x="http://www.w3.org/1999/xlink" '
            f'x:href="http://127.0.0.1:{server.server_port}/a.png"/></d:frame>The end.'
        )
        write(tmp_path, {"a.fodt": office.REPORT.replace("The end.", picture)})
        data = office.converted(tmp_path / "a.fodt", "doc").read_bytes()
        assert b"127.0.0.1" in data.replace(b"\0", b"")
        asked.clear()
        assert FIRST in texts(tmp_path / "corpus", "a.doc", data)
        server.shutdown()
    assert asked == []


EMBEDDED = {
    "html": "<html><body><p>Caf&eacute; text.</p></body></html>",
    "mht": samples.message("", "<p>Café text.</p>", subtype="html", cte="base64").as_bytes(),
    "rtf": r"{\rtf1\ansi Caf\'e9 text.\par}",
    "docx": word("<p><r><t>Café text.</t></r></p>"),
    "txt": "Café text.",
}


def embedding(part):
    listing = '<a><Relationship Id="r1" Type="x/aFChunk" Target="/word/part%201.dat"/></a>'
    body = '<p><r><t>Before.</t></r></p><altChunk w:id="r1"/><p><r><t>After.</t></r></p>'
    return word(body, {"word/_rels/document.xml.rels": listing, "word/part 1.dat": part})


@pytest.mark.parametrize("kind", EMBEDDED)
def test_an_embedded_part_is_read_where_it_stands(tmp_path, kind):
    found = texts(tmp_path, "a.docx", embedding(EMBEDDED[kind]))
    assert found == ["Before.", "Café text.", "After."]


@pytest.mark.parametrize("kind", ["html", "mht", "rtf", "docx"])
def test_what_programs_save_as_doc_needs_no_libreoffice(tmp_path, kind):
    assert texts(tmp_path, "a.doc", EMBEDDED[kind]) == ["Café text."]


def test_embedding_has_a_limit(tmp_path):
    data = embedding(embedding(embedding(embedding("Text."))))
    assert "within one another" in read(tmp_path, {"a.docx": data, "b.txt": "T."}).set_aside[0][1]


def test_text_hidden_by_a_style_or_one_that_it_is_based_on(tmp_path):
    document = docx.Document()
    styles = document.styles
    styles.add_style("Guidance", 1).font.hidden = True
    styles.add_style("More guidance", 1).base_style = styles["Guidance"]
    styles.add_style("Aside", 2).font.hidden = True
    document.add_paragraph("Hidden. ", "More guidance").add_run("Shown.").font.hidden = False
    document.add_paragraph("Plain.").add_run(" Hidden.", "Aside")
    document.add_paragraph("", "Guidance").add_run("Toggled twice.", "Aside")
    found = texts(tmp_path, "a.docx", samples.saved(document))
    assert found == ["Shown.", "Plain.", "Toggled twice."]


def test_word_s_placeholders_switches_and_tabs(tmp_path):
    body = (
        "<sdt><sdtPr><showingPlcHdr/></sdtPr><sdtContent><p><r><t>Click here.</t></r></p>"
        "</sdtContent></sdt><p><sdt><sdtPr/><sdtContent><r><t>Bilge</t><ptab/></r></sdtContent>"
        '</sdt><r><rPr><vanish w:val="off"/></rPr><t>pump.</t></r></p>'
    )
    assert texts(tmp_path, "a.docx", word(body)) == ["Bilge pump."]


def test_rtf_as_wordpad_writes_it(tmp_path):
    rtf = r"{\rtf1\ansi\ansicpg1250 The pump\super 12\nosupersub  is "
    rtf += r"\v not \v0 in \'a3\'f3d\'9f, C:\\v.}"
    assert texts(tmp_path, "a.rtf", rtf) == [r"The pump is in Łódź, C:\v."]


def test_code_in_rtf_as_word_writes_it(tmp_path):
    rtf = r"""{\rtf1{\stylesheet{\s2\f1 Source Code;}{\*\cs1 \additive \b Strong;}
{\*\cs15 \additive \f1\fs20 \sbasedon10 HTML Code;}}
\pard Run {\rtlch\fcs1 \ltrch\cs15\f1 ls}{\cs15 -l} and {\cs1 wait}.\par\pard\s2 x = 1\par}"""
    assert texts(tmp_path, "a.rtf", rtf) == ["Run […] and wait."]


def test_a_book_is_read_in_the_order_of_its_spine(tmp_path):
    page = '<html xmlns="http://www.w3.org/1999/xhtml"><head><title/><link href="a.css"/></head>'
    chapters = {
        "a b.xhtml": f'{page}<body><p>Second&nbsp;one<span class="n">3</span>.</p></body></html>',
        "z.xhtml": "<p>First.<br>",
        "unused.xhtml": "<p>Not in it.</p>",
    }
    sheet = {"a.css": ".n { vertical-align: super }"}
    data = samples.book(chapters, ["z.xhtml", "a b.xhtml"], "font.otf", sheet)
    assert texts(tmp_path, "a.epub", data) == ["First.", "Second one."]


def test_zip_names_in_utf_8_without_the_flag(tmp_path):
    name = "Księgowość.txt".encode()
    data = samples.zipped({"x" * len(name): "Text."}).replace(b"x" * len(name), name)
    (document,) = read(tmp_path, {"a.zip": data}).documents
    assert document.id == "a.zip/Księgowość.txt"
    assert zipfile.ZipFile(tmp_path / "a.zip").namelist() != ["Księgowość.txt"]
