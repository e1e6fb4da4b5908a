"""What printing adds to prose, and scans."""

import io
import os
import textwrap

import pypdfium2
import pytest

from tests.corpus import samples
from tests.corpus.samples import PROSE, pdf, printed, read, texts
from tests.support import program
from thesaurus_builder.progress import Progress
from thesaurus_builder.workers import Workers

LINES = textwrap.wrap(PROSE[0], 50)
# Each turns the page's content anticlockwise by so many degrees.
TURNS = {
    0: b"1 0 0 1 0 0",
    90: b"0 1 -1 0 792 0",
    180: b"-1 0 0 -1 612 792",
    270: b"0 -1 1 0 -300 792",
}


def turned(content, angle):
    return b"q %s cm %s Q\n" % (TURNS[angle], content)


def in_pieces(lines):
    """Each line as several objects, which PDFium puts in order as the page is shown."""
    return b"".join(
        printed([line[start : start + 20]], 720 - 12 * n, 72 + 6 * start)
        for n, line in enumerate(lines)
        for start in range(0, len(line), 20)
    )


@pytest.mark.parametrize("shown", TURNS)
@pytest.mark.parametrize("drawn", TURNS)
def test_a_page_reads_the_same_however_it_is_turned(tmp_path, drawn, shown):
    assert texts(tmp_path, "a.pdf", pdf(turned(in_pieces(LINES), drawn), rotate=shown)) == PROSE[:1]


@pytest.mark.parametrize("rise", [3, 5])
def test_a_raised_mark_is_no_part_of_its_word(tmp_path, rise):
    def up(mark):
        return b"/F 6 Tf %d Ts (%s) Tj /F 10 Tf 0 Ts" % (rise, mark)

    line = b"BT /F 10 Tf 72 700 Td (The pump) Tj %s ( in hold B2 fills 3 m) Tj %s "
    line += b"( of it) Tj %s (.) Tj %s ET"
    data = pdf(line % (up(b"1,2"), up(b"3"), up(b"a"), up(b"14")))
    assert texts(tmp_path, "a.pdf", data) == ["The pump in hold B2 fills 3 m³ of it."]


@pytest.mark.parametrize(
    "stamp",
    [
        turned(printed(["Printed for a reader"], top=770, left=200), 90),
        b"q .7 .7 -.7 .7 300 0 cm %s Q" % printed(["DRAFT ONLY"], top=300, size=40),
        printed(["Library copy"], top=708, left=500),
    ],
    ids=["up the margin", "slanting", "beside the text"],
)
def test_a_stamp_is_left_out(tmp_path, stamp):
    lines = textwrap.wrap(" ".join(PROSE), 50)
    data = pdf(printed(lines[:6]) + stamp, printed(lines[6:]) + stamp)
    assert texts(tmp_path, "a.pdf", data) == texts(
        tmp_path, "a.pdf", pdf(printed(lines[:6]), printed(lines[6:]))
    )


@pytest.mark.parametrize("left", [40, 420])
@pytest.mark.parametrize("apart", [False, True])
@pytest.mark.parametrize("step", [1, 5])
def test_line_numbers_are_left_out(tmp_path, left, apart, step):
    lines = textwrap.wrap(" ".join(PROSE), 35)
    numbers = [
        printed([str(n + 5)], 720 - 12 * n, left) * (n % step == 0) for n in range(len(lines))
    ]
    rows = [printed([line], 720 - 12 * n) for n, line in enumerate(lines)]
    parts = numbers + rows if apart else map(bytes.__add__, numbers, rows)
    assert " ".join(texts(tmp_path, "a.pdf", pdf(b"".join(parts)))) == " ".join(PROSE)


def test_accents_drawn_over_their_letters(tmp_path):
    line = rb"BT /F 10 Tf 72 700 Td [(La s\264)600(ecurit\264)600(e du gar\270)600"
    line += rb"(con l\264aide `)600(a no\250)600(el.)] TJ ET"
    assert texts(tmp_path, "a.pdf", pdf(line)) == ["La sécurité du garçon l´aide à noël."]


def test_an_address_that_is_wrapped(tmp_path):
    lines = [
        "Read https://example.org/a/long-",
        "way/down/to/the/page/about/the/",
        "pumps.html and www.example.org/b",
        "before you sail.",
    ]
    assert texts(tmp_path, "a.pdf", pdf(printed(lines))) == ["Read […] and […] before you sail."]


def test_spaces_after_ligatures(tmp_path):
    line = "The oil fi lter off ers a diff erent fl ow to the staff room, off shore."
    expected = "The oil filter offers a different flow to the staff room, off shore."
    assert texts(tmp_path, "a.pdf", pdf(printed([line]))) == [expected]


def test_the_cells_of_a_table_stay_apart(tmp_path):
    rows = [
        [["bilge pump"], ["oil filter"], ["hull"]],
        [["anchor", "chain"], ["spare", "mast"], ["deck"]],
    ]
    rows.append([["water hose"], ["rudder"], ["keel"]])
    cells = (
        printed(cell, top, 72 + 76 * column)
        for top, row in zip((700, 688, 664), rows, strict=True)
        for column, cell in enumerate(row)
    )
    expected = [" ".join(cell) for row in rows for cell in row]
    assert texts(tmp_path, "a.pdf", pdf(b"".join(cells))) == expected


def test_a_justified_line_of_few_words_is_no_row_of_cells(tmp_path):
    lines = [
        "The mate must test all of the",
        "pump    hose    and    anchor",
        "on each day that we are at an",
    ]
    lines += ["unfamiliar         anchorage,", "and write it in the log book."]
    assert texts(tmp_path, "a.pdf", pdf(printed(lines))) == [" ".join(" ".join(lines).split())]


def scan(kind, *paragraphs, angle=0):
    """A small page for each paragraph."""
    pages = pypdfium2.PdfDocument(pdf(*(printed(textwrap.wrap(text, 50)) for text in paragraphs)))
    pictures = [page.render(3, crop=(50, 640, 200, 40), grayscale=True).to_pil() for page in pages]
    first, *others = (picture.rotate(angle, expand=True) for picture in pictures)
    first.save(data := io.BytesIO(), kind, save_all=bool(others), append_images=others)
    return data.getvalue()


class Steps(Progress):
    def __init__(self):
        self.scanned = []

    def step(self, name, done=0, total=None):
        if "scanned" in name and total:
            self.scanned.append((done, total))


@pytest.mark.parametrize("kind", ["pdf", "tiff"])
def test_scans_are_read_with_progress_and_once(tmp_path, monkeypatch, kind):
    program("tesseract")
    data, steps = scan(kind, PROSE[0], PROSE[2]), Steps()
    options = {"cache": tmp_path / "cache", "workers": Workers(steps)}
    (document,) = read(tmp_path / "first", {f"a.{kind}": data}, **options).documents
    assert [(p.text, p.page) for p in document.paragraphs] == [(PROSE[0], 1), (PROSE[2], 2)]
    assert steps.scanned == [(0, 2), (1, 2), (2, 2)]
    monkeypatch.setenv("PATH", os.devnull)
    (again,) = read(tmp_path / "moved", {f"b.{kind}": data}, **options).documents
    assert again.paragraphs == document.paragraphs


@pytest.mark.parametrize("angle", [90, 180])
def test_a_scan_that_lies_on_its_side_or_head(tmp_path, angle):
    program("tesseract")
    assert texts(tmp_path, "a.png", scan("png", PROSE[2], angle=angle)) == [PROSE[2]]


def test_a_scan_attached_to_a_message(tmp_path):
    program("tesseract")
    mail = samples.message("Scan", "Here it is.", {"a.pdf": scan("pdf", PROSE[2])})
    documents = read(tmp_path, {"a.eml": mail.as_bytes()}).documents
    assert (documents[1].id, documents[1].paragraphs[0].text) == ("a.eml/a.pdf", PROSE[2])


def test_without_tesseract_or_its_language_the_reason_says_how_to_get_it(tmp_path, monkeypatch):
    program("tesseract")
    files = {"a.pdf": pdf(samples.PICTURE), "b.txt": "Text."}
    assert "tesseract-ocr-cym" in read(tmp_path, files, language="cy").set_aside[0].reason
    monkeypatch.setenv("PATH", os.devnull)
    assert "apt install tesseract-ocr`" in read(tmp_path, files).set_aside[0].reason
