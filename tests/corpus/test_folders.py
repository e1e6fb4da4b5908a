"""What is read from a folder, what is skipped, and the limits."""

import gzip
import struct

import pytest

from tests.corpus import samples
from tests.corpus.samples import PROSE, pdf, printed, read, write, zipped
from tests.support import run
from thesaurus_builder import ThesaurusBuilderError
from thesaurus_builder.corpus import archives, sources
from thesaurus_builder.corpus.reading import read_corpus

GOOD = {"good.txt": PROSE[0]}


def nested(depth):
    return zipped({"a.txt": "Text."} if depth == 1 else {"in.zip": nested(depth - 1)})


def with_entries_changed(archive, offset, value):
    """Overwrite a field of each entry in a zip file's directory."""
    first, *entries = archive.split(b"PK\x01\x02")
    changed = (e[: offset - 4] + value + e[offset - 4 + len(value) :] for e in entries)
    return b"PK\x01\x02".join([first, *changed])


def claiming(size, files):
    return with_entries_changed(zipped(files), 24, struct.pack("<I", size))


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
BAD = {
    "scan.pdf": (pdf(samples.PICTURE), "is a scan"),
    "locked.pdf": (pdf(printed(["Text."]), locked=True), "is encrypted"),
    "cut.pdf": (pdf(printed(["Text."]))[:150], "is damaged"),
    "blank.pdf": (pdf(b""), "is empty"),
    "locked.docx": (b"\xd0\xcf\x11\xe0" + bytes(600), "is encrypted"),
    "cut.docx": (samples.word("<p/>")[:90], "is damaged"),
    "other.docx": (zipped({"a.txt": "Text."}), "not a Word document"),
    "cut.xlsx": (samples.workbook([["text"]])[:900], "xlsx"),
    "figures.csv": ("year,amount\n2020,5", "has no column of text"),
    "cut.xml": ("<a><p>Text.", "is damaged XML"),
    "scripts.html": ("<script>go()</script>", "is empty"),
    "empty.txt": ("", "is empty"),
    "spaces.md": (" \n\n", "is empty"),
    "binary.txt": (bytes(range(256)), "is not text"),
    "cut.txt.gz": (gzip.compress(PROSE[0].encode())[:40], "is damaged"),
    "broken.jsonl": ('{"text": "Fine."}\n{"text": ', "line 2 is not valid JSON"),
    "textless.jsonl": ('{"body": 1}', 'line 1 needs an object with a "text"'),
    "numbers.jsonl": ('{"year": 2020}', 'has no record with a "text"'),
    "note.msg": ("x", "unsupported kind. Save it as eml"),
    "film.mp4": ("x", "unsupported"),
    "other.doc": ("x", "is not a doc file"),
    "other.ppt": ("x", "is not a ppt file"),
    "locked.pptx": (b"\xd0\xcf\x11\xe0" + bytes(600), "is encrypted"),
    "other.pptx": (zipped({"a.txt": "Text."}), "not a PowerPoint file"),
    "other.odp": (zipped({"a.txt": "Text."}), "not an OpenDocument file"),
    "locked.odt": (zipped({"META-INF/manifest.xml": "<encryption-data/>"}), "is encrypted"),
    "other.epub": (zipped({"a.txt": "Text."}), "not an EPUB book"),
    "locked.epub": (samples.book({"a.xhtml": "x"}, locked="a.xhtml"), "protected against copying"),
    "large.pptx": (claiming(2**28, {"ppt/presentation.xml": "x"}), "holds more than 128 MB"),
    "large.odt": (claiming(2**28, {"content.xml": "x"}), "holds more than 128 MB"),
    "large.epub": (claiming(2**28, {"META-INF/container.xml": "x"}), "holds more than 128 MB"),
    "huge.pptx": (claiming(2**31, dict.fromkeys("abc", "x")), "unpacks to more than 4 GB"),
    "deep.odt": (zipped({"content.xml": "<a>" * 3000 + "</a>" * 3000}), "nested more than"),
    "cut.rtf": (r"{\rtf1 {\b Text", "is damaged"),
    "other.eml": ("Only text.", "is not a mail message"),
    "locked.eml": ("Content-Type: application/pkcs7-mime\n\nAAAA", "is encrypted"),
    "long.eml": ("Subject: " + "x " * 40_000 + "\n\nText.", "header of more than 64 KB"),
    "other.mbox": ("Only text.", "is not a mailbox"),
    "other.mht": ("Only text.", "is damaged"),
    "other.ris": ("Only text.", "is not a bibliographic export"),
    "cut.bib": ("@article{a, title = {Pum", "is damaged"),
    "other.json": ('{"a": 1}', "Save it as JSON Lines"),
    "other.rdf": ("<RDF><Concept>Text.</Concept></RDF>", "not a bibliography"),
    "cut.png": (samples.picture_file("PNG", (900, 900))[:80], "is damaged"),
    "logo.png": (samples.picture_file("PNG", (90, 90)), "not a page of text"),
    "photo.jpg": (samples.picture_file("JPEG", (900, 900), "navy"), "not a page of text"),
    "huge.png": (samples.picture_file("PNG", (13_000, 13_000), mode="1"), "million pixels"),
    "unknown.html": ('<meta charset="x-none">Text.', "unknown character set"),
    "wrong.html": (b'<meta charset="windows-1251">\xe0\x98 text', "is not all in windows-1251"),
    "locked.zip": (with_entries_changed(zipped(GOOD), 8, b"\x01"), "good.txt is encrypted"),
    "deep.zip": (nested(5), "more than 4 archives"),
    "huge.zip": (claiming(2**31, dict.fromkeys("abc", "x")), "unpacks to more than 4 GB"),
    "large.zip": (claiming(2**30, GOOD), "holds more than 512 MB"),
    "large.docx": (claiming(2**28, {"word/document.xml": "x"}), "holds more than 128 MB"),
    "deep.xml": ("<a>" * 3000 + "Text." + "</a>" * 3000, "nested more than"),
    "deep.html": ("<p>Text.</p>" + "<div>" * 3000 + "More.", "nested more than"),
    "deep.jsonl": ("[" * 100_000, "is not valid JSON"),
    "laughs.xml": (f'<!DOCTYPE a [<!ENTITY e0 "ha">{LAUGHS}]><a>&e10;</a>', "entities that expand"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_is_skipped_with_its_reason_unless_strict(tmp_path, name):
    content, reason = BAD[name]
    reading = read(tmp_path, GOOD | {name: content})
    assert [document.id for document in reading.documents] == ["good.txt"]
    (entry,) = reading.set_aside
    assert entry.what.startswith(name) and reason in " ".join(entry)
    with pytest.raises(ThesaurusBuilderError, match=name):
        read_corpus([tmp_path], strict=True)


def test_a_file_over_the_limit_is_refused_by_its_size_alone(tmp_path):
    with (tmp_path / "big.txt").open("wb") as file:
        file.truncate(sources.MAX_DOCUMENT_BYTES + 1)
    assert read(tmp_path, GOOD).set_aside == [("big.txt", "holds more than 512 MB. Split it up.")]


def test_archives_within_an_archive_share_its_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 10_000)
    inner = zipped({"a.txt": "Text. " * 1000})
    reading = read(tmp_path, {"all.zip": zipped({"1.zip": inner, "2.zip": inner})})
    assert [document.id for document in reading.documents] == ["all.zip/1.zip/a.txt"]
    assert [entry.what for entry in reading.set_aside] == ["all.zip/2.zip"]


CLUTTER = [
    *("~$report.docx", ".~lock.a.docx#", ".DS_Store", "Thumbs.db", ".git/a.txt", "__MACOSX/a.txt"),
    *("page_files/frame.html", "old/project.sqlite", "old/thesaurus.toml", "old/exports/a.txt"),
]


@pytest.mark.parametrize("packed", [False, True])
def test_nested_folders_are_read_and_clutter_is_ignored(tmp_path, packed):
    files = dict.fromkeys(
        ["a/b/10.txt", "a/b/9.TXT", "cafe\u0301.txt", "page.html", *CLUTTER], "Hi."
    )
    reading = read(tmp_path, {"z.zip": zipped(files)} if packed else files, strict=True)
    names = [document.id.removeprefix("z.zip/") for document in reading.documents]
    assert names == ["a/b/9.TXT", "a/b/10.txt", "café.txt", "page.html"]


def test_links_are_followed_once(tmp_path):
    corpus = write(tmp_path / "corpus", GOOD)
    (corpus / "loop").symlink_to(corpus)
    (corpus / "more").symlink_to(write(tmp_path / "elsewhere", {"b.txt": "Text."}))
    (corpus / "gone.txt").symlink_to(tmp_path / "nothing")
    reading = read_corpus([corpus, corpus / "good.txt"])
    assert [document.id for document in reading.documents] == ["good.txt", "more/b.txt"]
    assert [entry.what for entry in reading.set_aside] == ["gone.txt"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (None, "there is no such file or folder"),
        ({".hidden": ""}, "There is no text in"),
        ({"a.jsonl": '{"text": "Fine."}\n{broken'}, "a.jsonl, line 2: is not valid JSON."),
        ({"a.txt": "Hello."}, "too short to yield terms"),
    ],
)
def test_with_nothing_to_build_from_the_command_says_why(tmp_path, files, message):
    corpus = write(tmp_path / "corpus", files or {})
    result = run("build", corpus, "--project", tmp_path / "project", "--no-model")
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr and "Traceback" not in result.stderr
    assert not (tmp_path / "project").exists()


def test_the_terminal_and_the_report_list_what_was_skipped(tmp_path):
    write(tmp_path, {"terms.txt": "land", "corpus/scan.pdf": BAD["scan.pdf"][0]})
    write(tmp_path / "corpus", GOOD)
    command = "build", "corpus", "--project", "project", "--terms", "terms.txt", "--no-model"
    result = run(*command, cwd=tmp_path)
    assert result.returncode == 0 and "scan.pdf: is a scan" in result.stderr
    report = (tmp_path / "project/exports/report.html").read_text(encoding="utf-8")
    assert "scan.pdf" in report and "is a scan" in report
    assert run(*command, "--strict", cwd=tmp_path).returncode == 2
