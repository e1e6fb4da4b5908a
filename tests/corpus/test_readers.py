import gzip
import json
import subprocess
import textwrap

import docx
import pytest

from tests.corpus import samples
from tests.corpus.samples import (
    EXPECTED,
    HEADING,
    PROSE,
    outline,
    paragraphs,
    pdf,
    printed,
    read,
    texts,
)
from tests.support import ROOT, program
from thesaurus_builder import build
from thesaurus_builder.corpus.documents import Document, Paragraph
from thesaurus_builder.corpus.reading import read_corpus


def page(number, content):
    head = printed([f"Handbook, chapter {number}"], top=760)
    return head + content + printed([str(number)], top=40, left=300)


def test_a_pdf_gives_paragraphs_headings_and_pages(tmp_path):
    first, second, third = (textwrap.wrap(text, 60) for text in PROSE)
    data = pdf(
        page(1, printed([HEADING], size=16) + printed([*first, "", *second[:2]], top=690)),
        page(2, printed([*second[2:], "", *third])),
    )
    assert paragraphs(tmp_path, "a.pdf", data) == (
        Paragraph(HEADING, True, 1),
        Paragraph(PROSE[0], False, 1),
        Paragraph(PROSE[1], False, 1),
        Paragraph(PROSE[2], False, 2),
    )


def test_a_pdf_in_columns_with_nothing_between_its_paragraphs(tmp_path):
    lines = [line for text in PROSE for line in textwrap.wrap(text, 38)]
    assert texts(tmp_path, "a.pdf", pdf(printed(lines[:7]) + printed(lines[7:], left=330))) == PROSE


def test_a_pdf_s_hyphens_and_contents(tmp_path):
    lines = [
        "Assets ........ 12",
        "",
        "The yearly depre-",
        "ciation is straight-",
        "line as a rule.",
    ]
    assert texts(tmp_path, "a.pdf", pdf(printed(lines))) == [
        "The yearly depreciation is straight-line as a rule."
    ]


def test_a_scanned_page_among_others_is_listed(tmp_path):
    reading = read(tmp_path, {"a.pdf": pdf(printed([PROSE[0][:73]]), samples.PICTURE)})
    assert len(reading.documents) == 1
    ((what, reason),) = reading.set_aside
    assert what == "a.pdf, p. 2" and reason.startswith("is a scan")


def test_a_word_document(tmp_path):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Running head"
    document.add_heading(HEADING)
    for text in PROSE:
        paragraph = document.add_paragraph(text[:5])
        paragraph.add_run(text[5:]).bold = True
        paragraph.add_run("hidden").font.hidden = True
    document.add_table(1, 1).cell(0, 0).text = "Land"
    assert outline(tmp_path, "a.docx", samples.saved(document)) == [*EXPECTED, ("Land", False)]


def test_word_s_tracked_changes_fields_text_boxes_and_pages(tmp_path):
    box = "<txbxContent><p><r><t>In a box.</t></r></p></txbxContent>"
    body = (
        "<p><del><r><delText>Old</delText></r></del><ins><r><t>New</t><tab/><t>long</t></r></ins>"
        "<r><noBreakHyphen/><instrText>PAGE</instrText><t>term.</t></r></p>"
        "<p><r><lastRenderedPageBreak/><t>Over.</t></r>"
        f"<r><Choice>{box}</Choice><Fallback>{box}</Fallback></r></p>"
    )
    found = [(p.text, p.page) for p in paragraphs(tmp_path, "a.docx", samples.word(body))]
    assert found == [("New long-term.", 1), ("Over.", 2), ("In a box.", 2)]


def test_a_web_page_loses_its_navigation_and_scripts(tmp_path):
    first = PROSE[0].replace("cost", '<a href="/c">co<b>st</b></a><sup><a href="#1">1</a></sup>')
    html = f"""<title>Site</title><style>p {{}}</style><body class="sidebar">
        <header>Site name</header><nav>Home</nav><div id="main-menu">Shop</div>
        <ul><li><a href="/a">About us</a> | <a href="/b">Contact</a></ul>
        <div class="menu"><h1>{HEADING}</h1><p>{first}<script>var a;</script><!-- note -->
        <div>{PROSE[1]}<br><br>{PROSE[2].replace(" ", "<br>", 1)}</div><p hidden>Secret</div>
        <footer>All rights reserved</footer>"""
    assert outline(tmp_path, "a.html", html) == EXPECTED


def test_xml_of_any_schema(tmp_path):
    first = PROSE[0].replace("cost", "<keyword>cost</keyword>").replace(" ", "&nbsp;", 1)
    xml = f"""<!DOCTYPE book SYSTEM "book.dtd"><book xmlns="urn:x"><metadata>x</metadata>
        <title>{HEADING}</title><para>{first}</para>
        <row><one>{PROSE[1]}</one><two><![CDATA[{PROSE[2]}]]></two></row></book>"""
    assert outline(tmp_path, "a.xml", xml) == EXPECTED


def test_xml_reads_no_other_file(tmp_path):
    (secret := tmp_path / "secret").write_text("Hidden words.")
    xml = f'<!DOCTYPE a [<!ENTITY s SYSTEM "{secret.as_uri()}">]><a>Seen &s;</a>'
    assert "Hidden" not in str(read(tmp_path / "corpus", {"a.xml": xml, "b.txt": "Text."}))


ROWS = [["ID", "Title", "Category", "Abstract"], [7, "T", "c", "One, two."], [8, "", "", ""]]
RECORDS = '{"id": 7, "title": "T", "category": "c", "text": "One, two."}\n{"text": null}'
EXPORTS = {
    "a.csv": 'ID,Title,Category,Text\n7,T,c,"One, two."\n8,,,',
    "b.csv": "Export of May\n\nid;title;category;summary;body\n;;;\n7;T;c;x;One, two.\n8;;;;",
    "a.tsv": "id\ttitle\tcategory\ttext\n7\tT\tc\tOne, two.\n8",
    "a.xlsx": samples.workbook([["Notes"]], ROWS),
    "a.jsonl": RECORDS,
    "b.jsonl": '{"id": 7, "title": "T", "category": "c", "Abstract": "One, two."}\n{"id": 8}',
    "html.csv": 'id,title,category,body\n7,T,c,"<p>One,&nbsp;<b>two</b>.</p>"\n8,,,<br>',
    "error.csv": 'id,title,category,text\n7,T,c,"One, two."\n8,,,#NAME?',
    "A.JSONL.GZ": gzip.compress(RECORDS.encode()),
}


@pytest.mark.parametrize("name", EXPORTS)
def test_each_record_of_an_export_is_a_document(tmp_path, name):
    reading = read(tmp_path, {name: EXPORTS[name]})
    assert reading.documents == [Document("7", (Paragraph("One, two."),), "T", "c")]
    assert [reason for _, reason in reading.set_aside] == ["has no text."]


def test_a_single_column_may_have_unquoted_commas_and_long_cells(tmp_path):
    long = "Cash, land. " * 20_000 + "End."
    documents = read(tmp_path, {"a.csv": f'text\nOne, two.\n"{long}"'}).documents
    assert [(d.id, d.paragraphs[0].text) for d in documents] == [
        ("a.csv:2", "One, two."),
        ("a.csv:3", long),
    ]


def test_ids_are_made_unique_whatever_the_order(tmp_path):
    records = [("x", "One."), ("x", "Two."), ("x (2)", "Three.")]
    lines = [json.dumps({"id": name, "text": text}) for name, text in records]
    forwards = read(tmp_path, {"a.jsonl": "\n".join(lines)}).documents
    assert [d.id for d in forwards] == ["x", "x (3)", "x (2)"]
    assert read(tmp_path, {"a.jsonl": "\n".join(reversed(lines))}).documents == forwards


def test_every_occurrence_leads_back_to_its_sentence_and_document(tmp_path):
    files = {
        "deep/a.md": "# Land\n\nCash is king. Petty cash buys no land.",
        "b.jsonl": '{"id": "memo", "text": "Count the cash."}',
        "c.pdf": pdf(printed(["Nothing."]), printed(["Sell the land."])),
    }
    terms = samples.write(tmp_path, {"terms.txt": "cash\npetty cash\nland"}) / "terms.txt"
    corpus = samples.write(tmp_path / "corpus", files)
    concordance = build(corpus, tmp_path / "project", terms=terms, use_model=False).concordance
    traced = {
        (label, sentence.text[mention.start : mention.end], sentence.text, sentence.source)
        for term, label in enumerate(concordance.vocabulary.labels)
        for number in concordance.sentences_with(term)
        for sentence in [concordance.sentence(number)]
        for mention in concordance.mentions(number)
        if mention.term == term
    }
    assert traced == {
        ("land", "Land", "Land", "deep/a.md"),
        ("land", "land", "Petty cash buys no land.", "deep/a.md"),
        ("land", "land", "Sell the land.", "c.pdf, p. 2"),
        ("cash", "Cash", "Cash is king.", "deep/a.md"),
        ("cash", "cash", "Count the cash.", "memo"),
        ("petty cash", "Petty cash", "Petty cash buys no land.", "deep/a.md"),
    }


@pytest.mark.parametrize("kind", ["pdf", "docx"])
def test_what_libreoffice_makes_of_the_sample_reads_as_the_sample_does(tmp_path, kind):
    source = ROOT / "vocabularies/accounting/documents/13-controls-and-audit.txt"
    profile = f"-env:UserInstallation={(tmp_path.parent / 'office').as_uri()}"
    options = ["--headless", "--infilter=Text (encoded):UTF8", "--convert-to", kind, "--outdir"]
    subprocess.run([program("soffice"), profile, *options, tmp_path, source], check=True)
    (original,), (converted,) = (read_corpus([path]).documents for path in (source, tmp_path))
    assert [p[:2] for p in converted.paragraphs] == [p[:2] for p in original.paragraphs]


@pytest.mark.parametrize("line", ["title: Leave: a guide", 'title: "Leave: a guide" '])
def test_markdown_has_the_title_of_its_front_matter(tmp_path, line):
    files = {"a.md": f"---\nsubtitle: No\n{line}\n---\nText.", "b.md": "Text.\n\ntitle: No"}
    assert [one.title for one in read(tmp_path, files).documents] == ["Leave: a guide", ""]
