"""Whatever a file holds, the outcome is clean paragraphs or a message."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.corpus import office, samples
from tests.corpus.samples import PROSE
from thesaurus_builder import ThesaurusBuilderError
from thesaurus_builder.corpus.file_types import ocr
from thesaurus_builder.corpus.reading import read_corpus
from thesaurus_builder.corpus.shards import make_shard
from thesaurus_builder.project.settings_file import SettingsFile, read_settings
from thesaurus_builder.terms.lists import read_lists

PIECES = [
    *" \n\t\f\r\x0b\x1c\x85\xa0\xad\u2028\u200b\u0301\uf0b7\x02-—•.,;:=\"'#<>&{}[]|\\",
    *("\n\n", "-\n", "word", "Word", "é", "ﬁ", "12", "1. ", "- ", "---", "x" * 50, "# ", "```"),
    *("<p>", "</p>", "<h1>", "<br>", "<a href=x>", "<pre>", "<nav>", "<main>", "&amp;", "<?x?>"),
    *(
        "{% x %}",
        "a@b.c",
        "<sup>",
        "²",
        "\ufdd0",
        "\ufdd1",
        "\\'",
        "\\frac",
        "\\super ",
        "$",
        "From: ",
    ),
    *("\\ud800", "\\u0000", "\\n", "text", "term", "title = ", "corpus = ", '"~x"', "true"),
]
TEXT = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
FRAMES = {
    "a.txt": "{}",
    "a.md": "{}",
    "a.html": "{}",
    "a.xml": "<a><b>{}</b></a>",
    "a.csv": "id,text\n{}",
    "a.eml": "Subject: {0}\n\n{0}\n> {0}",
    "a.mbox": "From a 10:00\nSubject: x\nContent-Type: text/html\n\n{}",
    "a.ris": "TY  - JOUR\nTI  - {0}\nAB  - {0}\nKW  - {0}",
    "a.bib": "@article{{a, title = {{{0}}}, abstract = {{{0}}}}}",
    "a.rtf": "{{\\rtf1 {}}}",
    "a.json": '[{{"type": "book", "title": "{}"}}]',
    "a.jsonl": '{{"id": "{0}", "text": "{0}"}}',
}
WHOLE = {
    "a.pdf": samples.pdf(samples.printed(["A long-", "term asset.", "", "Cash"]), samples.PICTURE),
    "a.docx": samples.word("<p><r><t>Cash.</t></r></p>"),
    "a.xlsx": samples.workbook([["text"], [PROSE[0]]]),
    "a.pptx": office.slides(),
    "a.odt": samples.zipped({"content.xml": "<a><body><text><p>Cash.</p></text></body></a>"}),
    "a.epub": samples.book({"a.xhtml": "<p>Cash.</p>"}),
    "a.png": samples.picture_file("PNG", (90, 90)),
    "a.tif": samples.picture_file("TIFF", (9, 9)),
    "b.eml": samples.message("Cash", "Cash.", {"a.txt": "Land."}).as_bytes(),
    "a.zip": samples.zipped({"a.txt": PROSE[0], "b.zip": samples.zipped({"c.md": "Cash."})}),
}


@pytest.fixture(scope="module", autouse=True)
def blank_scans():
    """Pages are still drawn for Tesseract, but running it on each would take most of the time."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ocr, "_run", lambda command, picture: "")
        yield


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz")


def check(folder, name, content):
    samples.write(folder, {name: content})
    try:
        documents = read_corpus([folder / name], deduplicate=True).documents
    except ThesaurusBuilderError as error:
        assert name in str(error)
        return
    for text in (text for d in documents for text in (d.id, *(p.text for p in d.paragraphs))):
        assert text.encode() and text == " ".join(text.split())
    shard = make_shard(documents, "en")
    assert shard.paragraph_starts[-1] == len(shard.sentence_starts) - 1


@pytest.mark.parametrize("name", FRAMES)
@given(text=TEXT)
def test_any_text(folder, name, text):
    check(folder, name, FRAMES[name].format(text))


@pytest.mark.parametrize("name", [*FRAMES, *WHOLE])
@given(data=st.binary())
def test_any_bytes(folder, name, data):
    check(folder, name, data)


@pytest.mark.parametrize("name", WHOLE)
@given(changes=st.dictionaries(st.integers(0, 10_000), st.integers(0, 255), max_size=4))
def test_damaged_files(folder, name, changes):
    data = bytearray(WHOLE[name])
    for place, value in changes.items():
        data[place % len(data)] = value
    check(folder, name, bytes(data))


@given(st.lists(st.tuples(TEXT, st.integers(0, 800), st.integers(0, 600), st.integers(0, 30))))
def test_any_pdf_layout(folder, lines):
    pages = [
        b"".join(
            samples.printed([text.encode("cp1252", "ignore").decode("cp1252")], *place)
            for text, *place in lines[start::2]
        )
        for start in (0, 1)
    ]
    check(folder, "a.pdf", samples.pdf(*pages))


@pytest.mark.parametrize("name", ["list.txt", "list.csv"])
@given(text=TEXT)
def test_any_list(folder, name, text):
    path = samples.write(folder, {name: text}) / name
    with suppress(ThesaurusBuilderError):
        assert all(term and term == term.strip() for term in read_lists({"terms": path}).terms)
    with suppress(ThesaurusBuilderError):
        assert all(map(all, read_lists({"inflections": path}).inflections.items()))


@given(st.sampled_from(["{}", 'title = "{}"', 'terms = "{}"', "corpus = ['{}']"]), TEXT)
def test_any_settings(folder, frame, text):
    samples.write(folder, {"thesaurus.toml": frame.format(text)})
    try:
        settings = read_settings(folder)
    except ThesaurusBuilderError as error:
        assert "thesaurus.toml" in str(error)
        return
    (folder / "thesaurus.toml").unlink()
    SettingsFile(folder).write(settings)
    assert read_settings(folder) == settings
