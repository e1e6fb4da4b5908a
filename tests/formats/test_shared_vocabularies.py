"""The shared cases and real files, against counts that were made without this program."""

import pytest

from tests.formats.reading import Notes, tree
from tests.support import shared
from thesaurus_builder.formats import read_thesaurus, write_thesaurus
from thesaurus_builder.workflows.vocabularies import check

FOUR = "Boats; Canoes <Boats; Dinghies <Boats; Sailing dinghies <Dinghies"
THREE = "Boats; Canoes <Boats; Dinghies <Boats"
CASES = {
    "template-wrong-sheet.xlsx": "boats =watercraft; canoes <boats; dinghies <boats",
    "unique-id-column.tsv": THREE,
    "unheaded-last-column.tsv": THREE,
    "id-as-language.csv": "Files <Tools; Saws <Tools; Tools",
    "same-name-two-branches.csv": "Accessories (Bicycles) <Bicycles; Accessories (Boats) <Boats; "
    "Bells <Accessories (Bicycles); Bicycles; Boats; Oars <Accessories (Boats)",
    "path-lines.txt": FOUR,
    "numbered-outline.txt": FOUR,
    "tier-columns.tsv": FOUR,
    "tab-outline-tsv.tsv": FOUR,
    "poolparty-columns.xlsx": FOUR.replace("Boats;", "Boats =Watercraft;", 1),
    "language-columns.csv": "Boten; Kano's <Boten",
    "annif-tsv.tsv": "boats; canoes",
    "xls2rdf-wrong-header.xlsx": "boats; canoes <boats",
    "xls2rdf-scheme-rows.xlsx": "boats; canoes <boats",
    "opentheso-csv.csv": "bateau =embarcation =navire; canoë <bateau",
    "repeated-id.csv": "Anchors; Canoes =Dugouts; Oars",
    "comma-synonyms.csv": "canoes =dugouts =open canoes =pirogues; dinghies =skiffs =tenders; "
    "rafts =floats",
    "obo.obo": "boat; canoe <boat =dugout",
    "marc-tbx-xml.xml": "Boats =Watercraft; Canoes <Boats",
    "iri-stray-space.rdf": "boats; canoes <boats",
}


def case(name, **options):
    return read_thesaurus(shared(f"cases/vocabularies/{name}"), **options)


@pytest.mark.parametrize("name", CASES)
def test_a_case_gives_its_tree(name):
    assert tree(case(name)) == CASES[name]


def test_the_rest_of_what_the_cases_hold(tmp_path):
    assert sorted(case("path-lines.txt").concepts) == ["1", "2", "3", "4"]
    assert sorted(case("annif-tsv.tsv").concepts) == ["https://v.example/1", "https://v.example/2"]
    codes = {c.notations[0].text for c in case("numbered-outline.txt").concepts.values()}
    assert codes == {"01", "01-01", "01-02", "01-02-01"}
    for name, label in (
        ("template-wrong-sheet.xlsx", "Hire fleet"),
        ("opentheso-csv.csv", "Flotte"),
    ):
        assert [group.labels[0].text for group in case(name).groups.values()] == [label]
    about = case("xls2rdf-scheme-rows.xlsx").metadata
    assert (about.scheme, about.title) == ("https://v.example/fleet", "Fleet terms")
    assert about.description == "Boats that we hire out"
    assert case("id-as-language.csv").concepts["101"].preferred == (("Tools", "en"),)
    case("unheaded-last-column.tsv", progress=(notes := Notes()))
    assert "“checked” in row 3" in notes
    assert "deprecated-top" in {finding.rule for finding in check(case("deprecated-top.ttl"))}
    write_thesaurus(case("note-as-resource.ttl"), tmp_path / "x.txt")
    assert "DEF Small vessels." in (tmp_path / "x.txt").read_text(encoding="utf-8")


REAL = {
    "vocexcel-043.xlsx": {"concepts": 5, "BT": 12},
    "vocexcel-030.xlsx": {"concepts": 35, "BT": 56, "alternatives": 35},
    "iab-adproduct-2.0.tsv": {"concepts": 583, "BT": 539},
    "uat.csv": {"concepts": 2275, "BT": 2645},
    "sharepoint-products.csv": {"concepts": 52, "BT": 49},
    "omeka-countries.txt": {"concepts": 9, "BT": 7},
    "omeka-countries.tsv": {"concepts": 53, "BT": 50},
    "silknow-en.csv": {"concepts": 666},
    "annif-subjects.tsv": {"concepts": 125},
    "skosifier-betheme.csv": {"concepts": 11, "BT": 0, "preferred": 44},
    "marc-nalt.xml": {"concepts": 1, "alternatives": 8, "BT": 1, "RT": 1},
    "psi-ms.obo.gz": {"concepts": 4113, "BT": 4777},  # One of its 4,778 is_a lines is there twice.
    "xls2rdf-exemple-3.xlsx": {"concepts": 8, "deprecated": 1, "preferred": 15, "alternatives": 14},
    "xls2rdf-use-case-1.xlsx": {"concepts": 184, "BT": 180, "hidden": 13, "definitions": 8},
    "xls2rdf-use-case-4.xlsx": {"concepts": 6, "BT": 4},
}


@pytest.mark.parametrize("name", REAL)
def test_a_real_file_gives_its_counts(name):
    thesaurus = read_thesaurus(shared(f"data/vocabulary-files/{name}"))
    concepts, links = thesaurus.concepts.values(), [link.relation for link in thesaurus.links()]
    counts = {
        "concepts": len(concepts),
        "deprecated": sum(concept.deprecated for concept in concepts),
        "definitions": sum(note.kind == "definition" for c in concepts for note in c.notes),
        **{relation: links.count(relation) for relation in ("BT", "RT")},
        **{
            kind: sum(len(getattr(concept, kind)) for concept in concepts)
            for kind in ("preferred", "alternatives", "hidden")
        },
    }
    assert {key: counts[key] for key in REAL[name]} == REAL[name]
    assert thesaurus.metadata.title or not name.startswith(("xls2rdf", "vocexcel"))
