import textwrap

import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from tests.corpus.samples import PROSE, pdf, printed, read, write
from tests.support import shared
from thesaurus_builder import Project, build
from thesaurus_builder.cache.fingerprints import fingerprint
from thesaurus_builder.corpus.documents import Document, Paragraph
from thesaurus_builder.corpus.packing import unpack
from thesaurus_builder.corpus.repeats import without_repeats
from thesaurus_builder.corpus.spool import Spool
from thesaurus_builder.corpus.summaries import summarised
from thesaurus_builder.project.inputs import list_text, use_list

NOTICE = "This message is confidential and is meant only for the person to whom it is addressed."
LONG = [f"{text} Case {n}." for n in range(5) for text in PROSE]


def kept(reading):
    return {d.id: [p.text for p in d.paragraphs] for d in reading.documents}


def test_a_document_in_two_formats_is_counted_once(tmp_path):
    files = {"a.txt": PROSE[0], "a copy.pdf": pdf(printed(textwrap.wrap(PROSE[0], 60)))}
    reading = read(tmp_path, files, deduplicate=True)
    assert kept(reading) == {"a.txt": PROSE[:1]}
    assert reading.set_aside == [("a copy.pdf", "is a duplicate of a.txt.")]


def test_of_a_near_copy_what_is_new_is_kept(tmp_path):
    new = ["Draft", "A crypto asset is kept in a cold wallet."]
    files = {
        "draft.txt": "\n\n".join([new[0], "Land", *LONG[:-1], new[1]]),
        "final.txt": "\n\n".join(["Land", *LONG]),
        "part.txt": "\n\n".join(text.upper() for text in LONG[:4]).replace("É", "é"),
    }
    reading = read(tmp_path, files, deduplicate=True)
    assert kept(reading) == {"draft.txt": new, "final.txt": ["Land", *LONG]}
    assert reading.set_aside == [
        ("draft.txt", "repeats 15 paragraphs of final.txt. The rest is counted."),
        ("part.txt", "is all contained in final.txt."),
    ]


def test_boilerplate_counts_once_but_a_heading_that_a_few_share_stays(tmp_path):
    own = {f"{n}.txt": ["Land"] * (n < 4) + [text] for n, text in enumerate(LONG)}
    files = {name: "\n\n".join(["Print this page", *texts, NOTICE]) for name, texts in own.items()}
    reading = read(tmp_path, files, deduplicate=True)
    longest = max(files, key=lambda name: len("".join(own[name])))
    found = kept(reading)
    (holder,) = (name for name in own if found[name] != own[name])
    assert len(files[holder]) == len(files[longest])
    assert found[holder] == ["Print this page", *own[holder], NOTICE]
    assert reading.set_aside == [
        (f"“{text}”", "is in 15 documents, and is counted once.")
        for text in ("Print this page", NOTICE)
    ]


@pytest.mark.parametrize(
    ("case", "term", "count"), [("contracts", "escrow account", 3), ("versions", "crypto asset", 4)]
)
def test_a_shared_clause_and_a_new_one_give_terms(tmp_path, case, term, count):
    project = build(shared(f"cases/documents/{case}"), tmp_path, use_model=False)
    assert {one.label: one.frequency for one in project.vocabulary.terms}[term] == count


def deduplicated(corpus):
    spool = Spool()
    summaries = {}
    for name, texts in corpus.items():
        document = Document(name, tuple(map(Paragraph, texts)))
        summary, packed = summarised(document, for_repeats=True)
        summaries[spool.append(packed)] = summary
    remaining, _ = without_repeats(summaries, spool)
    documents = (unpack(spool[place]) for place in remaining)
    return [[p.text for p in document.paragraphs] for document in documents]


def naively_deduplicated(corpus):
    """The manual's rules, by comparing each document with all that are longer."""

    def longest_first(texts):
        return -len("".join(texts)), fingerprint("".join(texts).replace(" ", "").encode())

    documents = sorted(set(map(tuple, corpus.values())), key=longest_first)
    result = []
    for place, texts in enumerate(documents):
        earlier = [text for text in texts if any(text in other for other in documents[:place])]
        near_copy = len("".join(earlier)) >= max(500, len("".join(texts)) / 2)
        own = []
        for text in texts:
            holders, prose = sum(text in other for other in documents), len(text) >= 50
            share = holders / len(documents)
            boilerplate = (prose and holders >= 3 and share >= 1 / 4) or (
                holders >= 5 and share >= 1 / 2
            )
            if text in earlier and (prose or near_copy):
                continue
            if not (boilerplate and text in [*earlier, *own]):
                own.append(text)
        result += [own] if own else []
    return result


PARAGRAPHS = [f"{'word ' * size}{end}." for size in (0, 1, 10, 60, 120) for end in "ab"]
corpora = st.lists(st.lists(st.sampled_from(PARAGRAPHS), min_size=1, max_size=8), max_size=12)


@hypothesis_settings(max_examples=300)
@given(corpora, st.randoms(use_true_random=False))
def test_it_agrees_with_a_naive_version_whatever_the_names_and_loses_nothing(texts, random):
    random.shuffle(texts)
    corpus = {f"{random.choice(['a', 'bb'])}{n}": own for n, own in enumerate(texts)}
    found = deduplicated(corpus)
    assert sorted(found) == sorted(naively_deduplicated(corpus))
    for text in set().union(*texts):
        holders = sum(text in own for own in found)
        assert holders == 1 if len(text) >= 50 else holders >= 1


@pytest.mark.parametrize(("drafted", "documents"), [(False, 2), (True, 1)])
def test_a_list_from_the_page_is_given_terms_unless_it_is_the_draft_s(tmp_path, drafted, documents):
    text = "\n".join(LONG)
    write(tmp_path, {"c/a.txt": text, "c/b.txt": text})
    folder = build(tmp_path / "c", tmp_path / "project", use_model=False).folder
    start = list_text(folder, "terms") if drafted else ""
    use_list(folder, "terms", write(tmp_path, {"t.txt": f"{start}useful life\n"}) / "t.txt")
    assert len(build((), folder).documents) == documents


def test_the_text_that_many_editions_share_is_counted_once(tmp_path):
    files = {f"{n}.txt": "\n".join([f"Edition {n}.", *PROSE]) for n in range(6)}
    texts = [
        text for texts in kept(read(tmp_path, files, deduplicate=True)).values() for text in texts
    ]
    assert sorted(texts) == sorted([*PROSE, *(f"Edition {n}." for n in range(6))])


def test_the_running_head_of_one_page_documents_counts_once(tmp_path):
    files = {f"{n}.txt": text for n, text in enumerate(LONG[:8])} | {
        f"{n}.pdf": pdf(printed(["Acme Ltd"], top=760) + printed(["Memo"], size=16) + body)
        for n in range(4)
        for body in [printed([f"The cost of land rose by {n} percent."], top=690)]
    }
    reading = read(tmp_path, files, deduplicate=True)
    texts = [text for n in range(4) for text in kept(reading)[f"{n}.pdf"]]
    assert (texts.count("Acme Ltd"), texts.count("Memo"), len(texts)) == (1, 4, 9)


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
