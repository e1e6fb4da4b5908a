# ruff: noqa: E501
import json
from itertools import zip_longest

import pytest

from tests.corpus.samples import PROSE, read, texts, write
from tests.support import ROOT
from thesaurus_builder import build
from thesaurus_builder.tables import StatedLayout

TITLE, ABSTRACT = "Bilge pumps of the café boat", "Pumps fail in 5% of boats & yards. Test them."
KEYWORDS = ["bilge pump", "marine safety"]
EXPORTS = {
    "a.ris": f"""Provider: A publisher\n\nTY  - JOUR\nAU  - Author, A.\nT1  - {TITLE}\nJO  - Boats
AB  - {ABSTRACT} © 2020 A Publisher Ltd\nKW  - bilge pump\nmarine safety\nER  - \n""",
    "ris.txt": f"TY  - JOUR\nTI  - {TITLE}\nN2  - {ABSTRACT}\nKW  - bilge pump\nKW  - marine safety",
    "savedrecs.txt": f"""\ufeffFN Clarivate Analytics Web of Science\nVR 1.0\nPT J\nAU Author, A
TI Bilge pumps of\n   the café boat\nDE bilge pump; marine\n   safety\nID OTHER\nAB {ABSTRACT}
CR Author A, 2001, BOATS\nER\n\nEF""",
    "tabbed.txt": f"PT\tAU\tTI\tDE\tID\tAB\tUT\nJ\tA\t{TITLE}\t{'; '.join(KEYWORDS)}\tX\t{ABSTRACT}\tW:1",
    "a.nbib": """\nPMID- 1\nOWN - NLM\nTI  - Bilge pumps of the\n      café boat
AB  - BACKGROUND: Pumps fail in 5% of\n      boats & yards. CONCLUSIONS: Test them.
FAU - Author, A\nMH  - Humans\nOT  - *bilge pump\nOT  - marine safety\n""",
    "a.enw": f"%0 Journal Article\n%T {TITLE}\n%A Author\n%X {ABSTRACT}\n%K bilge pump\nmarine safety",
    "a.bib": r"""@string{j = "Boats"} @Article{key, journal = j,
  Title = {{Bilge} pumps of the caf{\'e} \emph{boat}}, keywords = "bilge pump, marine safety",
  abstract = {Pumps fail in 5% of
    boats \& yards. Test them.}}""",
    "scopus.csv": f"""Authors,Title,Source title,Abstract,Author Keywords,Index Keywords,EID
A,{TITLE},Boats,{ABSTRACT} © 2020,bilge pump; marine safety,Other,2-s2.0-1""",
    "scopus.txt": f"""Scopus\nEXPORT DATE: 1 May 2024\n\nAuthor A.\n{TITLE}\n(2020) Boats, 1.\n
ABSTRACT: {ABSTRACT}\nAUTHOR KEYWORDS: bilge pump; marine safety\nSOURCE: Scopus\n""",
    "zotero.csv": f"""Key,Item Type,Title,Abstract Note,Manual Tags,Automatic Tags
K1,journalArticle,{TITLE},{ABSTRACT},bilge pump; marine safety,Other""",
    "zotero.json": json.dumps(
        [{"type": "book", "title": TITLE, "abstract": ABSTRACT, "keyword": ", ".join(KEYWORDS)}]
    ),
    "zotero.rdf": f"""<RDF xmlns="urn:x"><Article><itemType>journalArticle</itemType>
<title>{TITLE}</title><abstract>{ABSTRACT.replace("&", "&amp;")}</abstract><subject>bilge pump
</subject><subject>marine safety</subject><subject><AutomaticTag>Other</AutomaticTag></subject>
</Article><Attachment><itemType>attachment</itemType><title>PDF</title></Attachment></RDF>""",
    "endnote.xml": f"""<?xml version="1.0" encoding="UTF-8" ?><xml><records><record>
<database name="Boats.enl">Boats.enl</database><ref-type name="Journal Article">17</ref-type>
<contributors><authors><author><style face="normal">Author, A.</style></author></authors></contributors>
<titles><title><style face="normal">Bilge pumps of the </style><style face="italic">café boat</style></title>
<secondary-title><style face="normal">Boats</style></secondary-title></titles>
<keywords><keyword><style face="normal">bilge pump&#xD;marine safety</style></keyword></keywords>
<abstract><style face="normal">{ABSTRACT.replace("&", "&amp;")}</style></abstract>
<notes><style face="normal">Cited by 3</style></notes></record></records></xml>""",
    "pubmed.xml": f"""<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>1</PMID><Article>
<Journal><Title>Boats</Title></Journal><ArticleTitle>{TITLE}</ArticleTitle><Abstract><AbstractText
>{ABSTRACT.replace("&", "&amp;")}</AbstractText></Abstract></Article><KeywordList><Keyword>bilge pump
</Keyword><Keyword>marine safety</Keyword></KeywordList></MedlineCitation></PubmedArticle>
</PubmedArticleSet>""",
}


@pytest.mark.parametrize("name", EXPORTS)
def test_a_record_is_its_title_abstract_and_authors_keywords(tmp_path, name):
    reading = read(tmp_path, {name: EXPORTS[name]})
    (document,) = reading.documents
    assert [p[:2] for p in document.paragraphs] == [
        (TITLE, True),
        (ABSTRACT, False),
        *((keyword, True) for keyword in KEYWORDS),
    ]
    assert document.title == TITLE and reading.summaries[0].keywords == KEYWORDS
    assert reading.set_aside == []


@pytest.mark.parametrize("name", ["a.ris", "savedrecs.txt", "a.nbib", "a.enw", "a.bib"])
def test_exports_joined_end_to_end(tmp_path, name):
    documents = read(tmp_path, {name: f"{EXPORTS[name]}\n" * 3}).documents
    assert [len(document.paragraphs) for document in documents] == [4] * 3


def test_an_export_pasted_from_a_page(tmp_path):
    pasted = EXPORTS["ris.txt"].replace("  - ", "\xa0 –\xa0")
    assert texts(tmp_path, "a.txt", pasted) == [TITLE, ABSTRACT, *KEYWORDS]


def test_a_keyword_that_every_author_chose_is_no_boilerplate(tmp_path):
    record = "TY  - JOUR\nTI  - Study {0}\nAB  - {1} {0}\nKW  - audit quality\nER  -\n"
    export = "".join(record.format(n, PROSE[0]) for n in range(60))
    for _ in ("read", "recalled"):
        reading = read(tmp_path / "in", {"a.ris": export}, deduplicate=True, cache=tmp_path / "c")
        assert [list(one.keywords) for one in reading.summaries] == [["audit quality"]] * 60


def test_a_keyword_is_drafted_where_the_same_words_as_a_heading_are_not(tmp_path):
    text = (ROOT / "vocabularies/accounting/documents/04-inventory.md").read_text("utf-8")
    abstracts = [block for block in text.split("\n\n") if len(block) > 200]

    def drafted(tag):
        extra = [f"{tag}  - {one}\n" for one in ("shelf life", "shelf life", "Shelf Life")]
        records = (
            f"TY  - JOUR\nAB  - {a}\n{more}"
            for a, more in zip_longest(abstracts, extra, fillvalue="")
        )
        corpus = write(tmp_path / tag, {"a.ris": "".join(records)})
        project = build(
            corpus, tmp_path / f"{tag} project", use_model=False, max_terms=3, workers=1
        )
        return project.vocabulary.labels

    assert "shelf life" in drafted("KW") and "shelf life" not in drafted("TI")


def test_a_damaged_bibtex_entry_is_listed(tmp_path):
    reading = read(tmp_path, {"a.bib": "@book{a, title = {Pumps\n\n@book{b, title = {Boats}}"})
    assert [document.id for document in reading.documents] == ["b"]
    assert reading.set_aside == [("a.bib, line 1", "is a damaged BibTeX entry.")]


def test_titles_alone_are_documents(tmp_path):
    assert texts(tmp_path, "a.csv", f"PMID,Title,Authors\n1,{TITLE},A") == [TITLE]


def table(*headings):
    rows = [
        headings,
        *([str(n), text, text[::-1]][: len(headings)] for n, text in enumerate(PROSE)),
    ]
    return "\n".join("\t".join(row) for row in rows)


def test_a_text_column_is_found_by_its_values(tmp_path):
    reading = read(tmp_path, {"a.tsv": table("Number", "Transcript")})
    assert [document.paragraphs[0].text for document in reading.documents] == PROSE
    assert "Only “Transcript” is read" in reading.set_aside[0].reason


def test_of_two_text_columns_one_must_be_named(tmp_path):
    files = {"a.tsv": table("Number", "Question", "Answer"), "b.txt": "Text."}
    assert "both “Question” and “Answer”" in read(tmp_path, files).set_aside[0].reason
    reading = read(tmp_path, files, layout=StatedLayout.parse("question=text; A=id"))
    found = {document.id: document.paragraphs[0].text for document in reading.documents}
    assert found == {**dict(zip("012", PROSE, strict=True)), "b.txt": "Text."}
    assert reading.set_aside == []


def test_a_named_column_that_is_missing_is_reported(tmp_path):
    reading = read(tmp_path, {"a.tsv": table("id", "text")}, layout=StatedLayout.parse("Txt=text"))
    assert reading.set_aside == [("a.tsv", "has no column “Txt”. Its text is read from “text”.")]
