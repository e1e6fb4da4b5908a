import textwrap

import pytest

from tests.corpus.samples import PROSE, pdf, printed, read, write
from thesaurus_builder import Project, build

NOTICE = "This message is confidential and is meant only for the person to whom it is addressed."
LONG = [f"{text} Case {n}." for n in range(5) for text in PROSE]


def kept(reading):
    return {d.id: [p.text for p in d.paragraphs] for d in reading.documents}


def test_a_document_in_two_formats_is_counted_once(tmp_path):
    files = {"a.txt": PROSE[0], "a copy.pdf": pdf(printed(textwrap.wrap(PROSE[0], 60)))}
    reading = read(tmp_path, files, deduplicate=True)
    assert kept(reading) == {"a.txt": PROSE[:1]}
    assert reading.set_aside == [("a copy.pdf", "is a duplicate of a.txt.")]


def test_of_two_versions_the_longer_stays(tmp_path):
    files = {"draft.txt": "\n".join(["Draft", *LONG[:-1]]), "final.txt": "\n".join(LONG)}
    reading = read(tmp_path, files, deduplicate=True)
    assert kept(reading) == {"final.txt": LONG}
    assert reading.set_aside == [("draft.txt", "is nearly all contained in final.txt.")]


def test_boilerplate_goes_but_a_heading_that_a_few_share_stays(tmp_path):
    own = {f"{n}.txt": ["Land"] * (n < 4) + [text] for n, text in enumerate(LONG)}
    files = {name: "\n\n".join(["Print this page", *texts, NOTICE]) for name, texts in own.items()}
    reading = read(tmp_path, files, deduplicate=True)
    assert kept(reading) == own
    assert reading.set_aside == [
        (f"“{text}”", "is repeated in 15 documents.") for text in ("Print this page", NOTICE)
    ]


def test_the_text_that_many_editions_share_is_counted_once(tmp_path):
    files = {f"{n}.txt": "\n".join([f"Edition {n}.", *PROSE]) for n in range(6)}
    texts = [
        text for texts in kept(read(tmp_path, files, deduplicate=True)).values() for text in texts
    ]
    assert sorted(texts) == sorted([*PROSE, *(f"Edition {n}." for n in range(6))])


def test_the_running_head_of_one_page_documents_goes(tmp_path):
    files = {f"{n}.txt": text for n, text in enumerate(LONG[:8])} | {
        f"{n}.pdf": pdf(printed(["Acme Ltd"], top=760) + printed(["Memo"], size=16) + body)
        for n in range(4)
        for body in [printed([f"The cost of land rose by {n} percent."], top=690)]
    }
    reading = read(tmp_path, files, deduplicate=True)
    assert kept(reading)["0.pdf"] == ["Memo", "The cost of land rose by 0 percent."]


@pytest.mark.parametrize(
    ("settings", "documents"),
    [
        ({}, 1),
        ({"deduplicate": False}, 2),
        ({"terms": "t"}, 2),
        ({"terms": "t", "deduplicate": True}, 1),
    ],
)
def test_it_is_on_unless_terms_are_given(tmp_path, monkeypatch, settings, documents):
    text = "\n".join(LONG)
    monkeypatch.chdir(write(tmp_path, {"t": "book value", "c/a.txt": text, "c/b.txt": text}))
    build("c", "project", use_model=False, **settings)
    (tmp_path / "project/cache/stream.npz").unlink()
    project = Project.open("project")
    commonest = project.vocabulary.terms[0]
    assert len(project.documents) == commonest.documents == documents
    assert (project.stream.terms == 0).sum() == commonest.frequency
