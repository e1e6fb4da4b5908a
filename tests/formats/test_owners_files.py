"""Vocabularies as their owners keep them: read right, or refused with the cause."""

import shlex

import pytest

from tests.formats.reading import Notes, read, tree
from thesaurus_builder.errors import FileError, ThesaurusBuilderError
from thesaurus_builder.formats import read_thesaurus

FLEET = "Boats; Canoes <Boats; Dinghies <Boats; Optimists <Dinghies"
FLEETS = {
    "shop.csv": "term_id,name,slug,parent,count\n15,Boats,b,0,3\n16,Canoes,c,15,2\n"
    "17,Dinghies,d,15,1\n18,Optimists,o,17,0",
    "opaque.csv": "k,x,y\nb7,Boats,\nb9,Canoes,b7\nc2,Dinghies,b7\nc3,Optimists,c2",
    "own-parent.csv": "ID,Name,Parent\n1,Boats,1\n2,Canoes,1\n3,Dinghies,1\n4,Optimists,3",
    "null.tsv": "7\tBoats\tNULL\n8\tCanoes\t7\n9\tDinghies\t7\n12\tOptimists\t9",
    "kind-of.csv": "Class,Kind of\nBoats,\nCanoes,Boats\nDinghies,Boats\nOptimists,Dinghies",
    "edges.csv": "Parent,Child\nBoats,Canoes\nBoats,Dinghies\nDinghies,Optimists",
    "children.csv": 'Code,Label,Children\nB,Boats,"C, D"\nC,Canoes,\nD,Dinghies,O\nO,Optimists,',
    "titled.csv": "Bestand;;\nStand: 12.03.2024;;\n;;\nNr.;Begriff;Oberbegriff\n1;Boats;\n"
    "2;Canoes;Boats\n3;Dinghies;Boats\n4;Optimists;Dinghies",
    "depths.csv": "Level,Heading\n1,Boats\n2,Canoes\n2,Dinghies\n3,Optimists",
    "dashes.csv": "id,name\n1,Boats\n2,-- Canoes\n3,-- Dinghies\n4,---- Optimists",
    "spaces.csv": "Term,Owner\nBoats,A\n  Canoes,A\n  Dinghies,B\n    Optimists,B",
    "filled-down.csv": "Category,Subcategory,Item\nBoats,Canoes,\n,Dinghies,Optimists",
    "padded.csv": "L1,L2,L3\nBoats,Canoes,Canoes\nBoats,Dinghies,Optimists",
    "series.csv": "Kat 1,Kat 2,Kat 3\nBoats,,\nBoats,Canoes,\nBoats,Dinghies,Optimists",
    "coded.csv": "Division,Group,Class\n1 Boats,1.1 Canoes,\n1 Boats,1.2 Dinghies,1.2.1 Optimists",
    "prefixes.csv": "Seq. No.,US Code,US Title\n1,11,Boats\n2,111,Canoes\n3,112,Dinghies\n"
    "4,1121,Optimists",
    "accounts.csv": "Account,Description\n1000,Boats\n1100,Canoes\n1200,Dinghies\n1210,Optimists",
    "decimal.csv": "Notation,Caption\n600,Boats\n610,Canoes\n620,Dinghies\n623.8,Optimists",
    "parent-paths.csv": "Name,Parent\nBoats,\nCanoes,Boats\nDinghies,Boats\n"
    "Optimists,Boats > Dinghies",
    "tree-numbers.txt": "Boats;A01\nCanoes;A01.111\nDinghies;A01.236\nOptimists;A01.236.500",
    "slashes.txt": "/Boats\n/Boats/Canoes\n/Boats/Dinghies\n/Boats/Dinghies/Optimists",
    "leaves.txt": "Boats > Canoes\nBoats > Dinghies > Optimists",
    "numbers.txt": "1. Boats\n1.1. Canoes\n1.2. Dinghies\n1.2.1. Optimists",
    "numbers-in.txt": "1 Boats\n  1.1 Canoes\n  1.2 Dinghies\n    1.2.1 Optimists",
    "roman.txt": "I. Boats\nA. Canoes\nB. Dinghies\n1. Optimists",
    "drawn.txt": "Boats\n├── Canoes\n└── Dinghies\n    └── Optimists",
    "wiki.txt": "| Term | Broader |\n|---|---|\n| Boats | |\n| Canoes | Boats |\n"
    "| Dinghies | Boats |\n| Optimists | Dinghies |",
    "notes.md": "# Fleet\n\n## Boats\n\n- Canoes\n- Dinghies\n  - Optimists",
    "pandas.csv": "k,x,y\n7,Boats,\n8,Canoes,7.0\n9,Dinghies,7.0\n12,Optimists,9.0",
    "retyped.csv": "L1,L2,L3\nBoats,,\nBOATS,Canoes,\nboats.,Dinghies,Optimists",
    "sections.csv": "Code,Description\nA,Boats\n01,Canoes\n02,Dinghies\n021,Optimists",
    "stepped-codes.csv": "Major,Minor,Detail,Title\n10,,,Boats\n,21,,Canoes\n,35,,Dinghies\n"
    ",,47,Optimists",
    "addresses.txt": "# Shop\ngid://s/a   : Boats\ngid://s/b : Boats > Canoes\n"
    "gid://s/c : Boats > Dinghies\ngid://s/d : Boats > Dinghies > Optimists",
    "headed.txt": "Fleet classification\n\n1 Boats\n1.1 Canoes\n1.2 Dinghies\n1.2.1 Optimists",
    "bars.txt": "Boats|Canoes\nBoats|Dinghies\nBoats|Dinghies|Optimists",
    "offset.xlsx": {
        "S": "|Fleet 2024\n\n||Main heading|Sub-heading|Detail\n||Boats\n|||Canoes\n"
        "|||Dinghies\n||||Optimists"
    },
    "two-sheets.xlsx": {
        "Terms": "Code|Name\nB|Boats\nC|Canoes\nD|Dinghies\nO|Optimists",
        "Hierarchy": "Parent|Child\nB|C\nB|D\nD|O",
        "Change log": "Date|Term|Change\n2024-01-01|Punts|removed",
    },
}


@pytest.mark.parametrize("name", FLEETS)
def test_one_tree_in_many_layouts(tmp_path, name):
    assert tree(read(tmp_path, name, FLEETS[name], progress=(notes := Notes()))) == FLEET
    assert "read 4 concepts and 3 BT" in notes


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            "Level 1,Level 2,Level 3\nA,Parts,Oars\nB,Parts,Bells",
            "A; B; Bells <Parts (B); Oars <Parts (A); Parts (A) <A; Parts (B) <B",
        ),
        ("Level 1,Level 2,Level 3\nA,Parts,Oars\nB,Parts,Oars", "A; B; Oars <Parts; Parts <A <B"),
        (
            "L1 Code,L1 Name,L2 Code,L2 Name\n1,Boats,9,Other\n2,Cars,9,Other",
            "Boats; Cars; Other (Boats) <Boats; Other (Cars) <Cars",
        ),
        (
            "Term,Status,Use\nBoats,Preferred,\nWatercraft,Non-preferred,Boats",
            "Boats =Watercraft",
        ),
        ("ID,Term,Type\n1,Boats,preferred\n1,Watercraft,synonym", "Boats =Watercraft"),
        ("Term,Synonym\nBoats,Watercraft\n,Vessels\nRafts,", "Boats =Vessels =Watercraft; Rafts"),
        ("Term,Synonym 1,Synonym 2\nBoats,Watercraft,Vessels", "Boats =Vessels =Watercraft"),
        (
            'Term,Synonyms\ndiene,"1,3-butadiene, divinyl, erythrene"\n'
            'smooth muscle,"Muscle, Smooth"\nrafts,"Boats, inflatable"',
            "diene =1,3-butadiene =divinyl =erythrene; rafts =Boats, inflatable; "
            "smooth muscle =Muscle, Smooth",
        ),
        ("ID,Name\n" + "\n".join(f"{n},t{n:02}" for n in (1, 2, 10, 11)), "t01; t02; t10; t11"),
        ("Term\nInput/output\nTCP/IP\nInput", "Input; Input/output; TCP/IP"),
        ("Term\n1984 election\n2001 census", "1984 election; 2001 census"),
        ("Concept,Label,Label type\nC1,Boats,prefLabel\nC1,Ships,altLabel", "Boats =Ships"),
        ("Term,Rank\nBoats,\nCanoes,1\nRafts,2", "Boats; Canoes; Rafts"),
    ],
)
def test_what_a_table_says(tmp_path, content, expected):
    assert tree(read(tmp_path, "x.csv", content)) == expected


def test_namesakes_in_an_outline_stay_apart(tmp_path):
    text = "Cars\n\tParts\nBoats\n\tParts\n\t\tOars\n"
    expected = "Boats; Cars; Oars <Parts (Boats); Parts (Boats) <Boats; Parts (Cars) <Cars"
    assert tree(read(tmp_path, "x.txt", text)) == expected


OUTLINE = "Boats\n\tCanoes\nCars\n\tVans"
TITLED = {
    "tabs.txt": f"Our fleet\n\n{OUTLINE}",
    "close.txt": f"Fleet taxonomy\n{OUTLINE}",
    "two-lines.txt": "Our fleet\nVersion 2\n\nBoats\n\tCanoes\n\nCars\n\tVans",
    "bullets.txt": "Fleet taxonomy\n\n- Boats\n  - Canoes\n- Cars\n  - Vans",
    "numbers.txt": "Our fleet\n\n1 Boats\n  1.1 Canoes\n2 Cars\n  2.1 Vans",
    "roman.txt": "Our fleet\n\nI. Boats\nA. Canoes\nII. Cars\nA. Vans",
    "paths.txt": "Fleet taxonomy\n\nBoats\nBoats > Canoes\nCars\nCars > Vans",
    "entries.txt": "Fleet thesaurus\n\nBoats\n    NT Canoes\n\nCars\n    NT Vans",
    "columns.csv": "Our fleet,\n,\nBoats,\n,Canoes\nCars,\n,Vans",
    "spaces.csv": "Fleet taxonomy\nBoats\n  Canoes\nCars\n  Vans",
    "sheet.xlsx": {"S": "|Fleet taxonomy\n|Boats\n||Canoes\n|Cars\n||Vans"},
}


@pytest.mark.parametrize("name", TITLED)
def test_a_title_with_no_header_under_it_is_no_term(tmp_path, name):
    thesaurus = read(tmp_path, name, TITLED[name], progress=(notes := Notes()))
    assert tree(thesaurus) == "Boats; Canoes <Boats; Cars; Vans <Cars"
    assert "left out, as a title: “" in notes


@pytest.mark.parametrize(
    ("content", "is_in_doubt"),
    [
        (f"Rafts\n{OUTLINE}", False),
        ("Anchors\n\nBoats\n. Canoes\n\nCars\n. Vans", False),
        ("Payment terms\n\nPayment terms > Credit\nTaxes", False),
        (f"Asset classification\n{OUTLINE}", True),
        ("Rafts\n\nBoats\nCars", True),
    ],
)
def test_a_first_term_with_nothing_under_it_stays(tmp_path, content, is_in_doubt):
    thesaurus = read(tmp_path, "x.txt", content, progress=(notes := Notes()))
    assert content.split("\n")[0] in map(thesaurus.name, thesaurus.concepts)
    assert ("If it is a title" in notes) == is_in_doubt


def test_a_stated_absence_of_a_header_keeps_the_first_row(tmp_path):
    thesaurus = read(tmp_path, "x.csv", TITLED["columns.csv"], columns="header=none")
    assert "Our fleet" in tree(thesaurus)


CPV = {
    "03000000-1": "Farming",
    "03100000-2": "Crops",
    "03111000-2": "Seeds",
    "30000000-9": "Office",
    "30100000-0": "Supplies",
    "31000000-6": "Electrical",
}


@pytest.mark.parametrize(
    "row",
    ["{0},{1}", "{0} {1}", "{0:.8},{1}", "{2},{1}"],
    ids=["whole", "in one cell", "no check digit", "no leading zero"],
)
def test_cpv_codes(tmp_path, row):
    lines = [row.format(code, term, int(code[:8])) for code, term in CPV.items()]
    content = "\n".join(["Code,EN", *lines] if "," in row else lines)
    expected = "Crops <Farming; Electrical; Farming; Office; Seeds <Crops; Supplies <Office"
    assert tree(read(tmp_path, "x.csv", content)) == expected


def test_codes_with_two_digits_a_level_as_unspsc_has(tmp_path):
    rows = "10000000,Live\n10100000,Animals\n10101500,Stock\n10101510,Ewes\n10101511,Pigs\n"
    rows += "10110000,Pet goods\n11000000,Minerals"
    assert tree(read(tmp_path, "x.csv", f"Code,Name\n{rows}")) == (
        "Animals <Live; Ewes <Stock; Live; Minerals; Pet goods <Live; Pigs <Stock; Stock <Animals"
    )


def test_lightroom_s_keywords(tmp_path):
    text = "[Fleet]\n\tBoats\n\t\t{Vessels}\n\t\t{Craft}\n\t\tCanoes\nCars\n\t{Autos}\n"
    expected = "Boats <Fleet =Craft =Vessels; Canoes <Boats; Cars =Autos; Fleet"
    assert tree(read(tmp_path, "x.txt", text)) == expected


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("synonyms.txt", "boats,craft,vessels\ncars,autos\nvans,lorries", "boats =craft =vessels"),
        ("x.txt", "# Fleet\ncraft, boats => boats, vessels\ncars, autos", "boats =craft =vessels"),
        ("synonyms.txt", r"butadiene, 1\,3-butadiene", "butadiene =1,3-butadiene"),
        ("synonyms.txt", "Term,Synonyms\nboats,craft\ncars,autos", "boats =craft"),
        ("x.txt", "Boats, inflatable\nMuscle, Smooth", "Boats, inflatable"),
    ],
)
def test_solr_s_synonyms_and_what_only_looks_like_them(tmp_path, name, content, expected):
    assert tree(read(tmp_path, name, content)).split("; ")[0] == expected


def test_commas_that_may_separate_synonyms_are_asked_about(tmp_path):
    with pytest.raises(FileError, match="--from solr or --from outline"):
        read(tmp_path, "x.txt", "boats, craft\ncars, autos")
    assert tree(read_thesaurus(tmp_path / "x.txt", "solr")) == "boats =craft; cars =autos"
    assert tree(read_thesaurus(tmp_path / "x.txt", "outline")) == "boats, craft; cars, autos"


def test_a_node_label_is_an_array(tmp_path):
    thesaurus = read(tmp_path, "x.txt", "Boats\n\t<boats by use>\n\t\tFerries\n\tRafts\n")
    assert tree(thesaurus) == "Boats; Ferries <Boats; Rafts <Boats"
    ((label,), (member,), under), = (
        (g.labels, g.members, g.under) for g in thesaurus.groups.values()
    )  # fmt: skip
    assert (label.text, *map(thesaurus.name, (member, under))) == (
        "boats by use",
        "Ferries",
        "Boats",
    )


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("x.csv", "Term,BTP,NTI\nHull,Ship,\nShip,,Argo"),
        ("x.csv", "Hull,BTP,Ship\nShip,NTI,Argo"),
        ("x.txt", "Hull\n    BTP Ship\nShip\n    NTI Argo"),
    ],
)
def test_kinds_of_bt(tmp_path, name, content):
    thesaurus = read(tmp_path, name, content)
    kinds = {thesaurus.name(link.source): kind for link, kind in thesaurus.kinds.items()}
    assert kinds == {"Hull": "partitive", "Argo": "instance"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("x.csv", "id,lang,label,parent\n1,en,Boats,\n1,de,Boote,\n2,en,Canoes,1\n2,de,Kanus,1"),
        ("x.csv", "Level 1 EN,Level 2 EN,Level 1 DE,Level 2 DE\nBoats,Canoes,Boote,Kanus"),
        ("x.csv", "English,Deutsch,Parent\nBoats,Boote,\nCanoes,Kanus,Boats"),
        ("x.csv", "concept,concept,prefLabel@de\nBoats,,Boote\n,Canoes,Kanus"),
        ("x.xlsx", {"S": "ID|Label||Parent\n|English|German\n1|Boats|Boote\n2|Canoes|Kanus|1"}),
        (
            "x.xlsx",
            {
                "English": "ID|Label|Parent\n1|Boats\n2|Canoes|1",
                "Deutsch": "ID|Label|Parent\n1|Boote\n2|Kanus|1",
            },
        ),
    ],
)
def test_languages(tmp_path, name, content):
    thesaurus = read(tmp_path, name, content)
    assert tree(thesaurus) == "Boats; Canoes <Boats"
    assert {concept.preferred for concept in thesaurus.concepts.values()} == {
        (("Boats", "en"), ("Boote", "de")),
        (("Canoes", "en"), ("Kanus", "de")),
    }


@pytest.mark.parametrize(
    ("name", "content", "cause", "then"),
    [
        ("x.csv", "Boats,Canoes\nBoats,Rafts\nCars,Vans", "may be a level below", "Canoes <Boats"),
        ("x.csv", "ships,vessels\ncanoes,dugouts\nrafts,", "whether row 1", None),
        ("x.csv", "Term,Name\nBoats,Ships\nRafts,Floats", "could both hold the terms", "Boats;"),
        ("x.csv", 'Term,UF\nboats,"ships, vessels"', "one term, or several", "=ships =vessels"),
        ("x.csv", "ID,Name,Parent\n1,Boats,\n2,Rafts,9", "row 3 has “9” in “Parent”", "; Rafts"),
        ("x.csv", "ID,Name,X\n1,A b,0\n2,C d,1\n3,E f,1\n4,G h,2", "parent, or its level", "<C d"),
        ("x.csv", "Term,X\nBoats,Rafts\nRafts,Boats", "BT, NT, RT or USE", "Boats <Rafts"),
        ("x.csv", "Term,English\nBoote,Boats", "the language of “Term”", "Boote"),
        ("x.csv", "Day,Who,Sum\n4,Acme,2.5\n4,Acme,3\n5,Bolt,7\n9,Bolt,7", "repeats its", "Acme"),
        ("x.xlsx", {"A": "Term\nBoats\nRafts", "B": "Term\nBoats\nRafts\nTugs"}, "each be", "Tugs"),
    ],
)
def test_it_asks_and_its_own_advice_settles_it(tmp_path, name, content, cause, then):
    with pytest.raises(FileError, match=cause) as caught:
        read(tmp_path, name, content)
    advice = shlex.split(str(caught.value).partition("--columns ")[2].removesuffix("."))[0]
    assert not then or then in tree(read_thesaurus(tmp_path / name, columns=advice))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("x.csv", "ID,Term,BT\n1,Oars,\n1,Bells,\n2,Grips,1", "could be row 2 and row 3"),
        ("x.csv", "ID,Term,BT\n1,Boats,\n2,Tugs,1\n3,Rafts,about 1", "row 4 has “about 1”"),
        ("x.csv", "Term,BT\nBoats,#N/A", "B2 shows #N/A"),
        ("x.csv", "Category,Group\nTugs,Vans\nRafts,Taxis", "do not lie within"),
        ("x.csv", "Code,Term\n1,Boats\n1.1,Canoes\n1.1,Tugs", "row 3 and row 4 have the same"),
        ("x.csv", "Term,BT\nCanoes,Boats, small", "line 2: has more cells than the header"),
        ("x.txt", "This is our handbook. It explains.\nEach boat is checked daily.", "no column"),
        ("x.txt", '[{"name": "Boats"}]', "holds JSON"),
        ("x.txt", "<html><body><p>Boats</p></body></html>", "holds HTML"),
        ("x.txt", "<fleet>\n<T>Boats</T>\n</fleet>", r"XML of a kind .*<fleet>"),
        ("x.xls", "<table><tr><td>Boats</td></tr></table>", "holds HTML"),
        ("x.csv", "@prefix a: <http://a.test/> .\na:b a:c a:d, a:e .", "holds Turtle"),
        ("x.xlsx", {"T": "Term|BT\nBoats\nCanoes|=A2"}, "B3 of the sheet “T” has a formula"),
        ("x.xlsx", {"T": "Term|BT\nBoats|#N/A"}, "B2 of the sheet “T” shows #N/A"),
    ],
)
def test_refusals_name_the_cause(tmp_path, name, content, cause):
    with pytest.raises(FileError, match=cause):
        read(tmp_path, name, content)


def test_a_stated_layout_overrules_everything(tmp_path):
    sheets = {"Terms": "Term|BT\nDecoy", "Raw": "x|y|z\nTerm|Id|Note\nq|Boats|\nr|Canoes|Boats"}
    columns = "sheet=raw; header=2; Term=notation; id=term@nl; C=BT"
    thesaurus = read(tmp_path, "x.xlsx", sheets, columns=columns)
    assert (tree(thesaurus), thesaurus.metadata.language) == ("Boats; Canoes <Boats", "nl")
    for wrong, cause in [
        ("sheet=Nope", "no sheet “Nope”. Its sheets are “Terms”, “Raw”"),
        ("Nope=term", "no column “Nope”"),
        ("Term=colour", "cannot hold “colour”"),
        ("Term", "does not say what a column holds"),
    ]:
        with pytest.raises(ThesaurusBuilderError, match=cause):
            read_thesaurus(tmp_path / "x.xlsx", columns=wrong)


def test_sheets_that_each_count_from_one_and_sheets_that_add(tmp_path):
    facets = {
        t: f"ID|Name|Parent\n1|{t}\n2|{u}|1" for t, u in (("Boats", "Tugs"), ("Cars", "Vans"))
    }
    assert tree(read(tmp_path, "x.xlsx", facets)) == "Boats; Cars; Tugs <Boats; Vans <Cars"
    sheets = {
        "Terms": "ID|Term\nT1|Boats\nT2|Canoes\nT3|Oars",
        "Synonyms": "Term ID|Synonym\nT1|Watercraft\nT1|Vessels",
        "Relations": "From|Relation|To\nT2|BT|T1\nT2|RT|T3",
    }
    expected = "Boats =Vessels =Watercraft; Canoes <Boats ~Oars; Oars ~Canoes"
    assert tree(read(tmp_path, "x.xlsx", sheets)) == expected


def test_a_voc4cat_workbook(tmp_path):
    sheets = {
        "Concept Scheme": "Concept Scheme\n\nVocabulary IRI|https://v.test/\nPrefix|ex\n"
        "Title|Fleet\nDescription|Our boats\nCreated Date|2025-01-01",
        "Concepts": [
            "Concepts",
            "skos:Concept||skos:prefLabel|skos:definition|skos:broader,\nskos:broaderTransitive",
            "Yes|Yes|Yes|Yes|No|No",
            "Concept IRI*|Language Code*|Preferred Label*|Definition*|Parent IRIs|"
            "Member of collection(s)",
            "ex:1|en|boats|Small vessels.",
            "ex:1|de|Boote|Kleine Schiffe.",
            "ex:2|en|canoes|Paddled.|ex:1 (boats)|ex:9 (Hire)",
        ],
        "Collections": "Collection IRI*|Language Code*|Preferred Label*\nex:9|en|Hire",
        "Mappings": "Concept IRI*|Related Matches|Close Matches\nex:1 (boats)||https://o.test/1",
        "Prefixes": "Prefix|Namespace\nex|https://v.test/",
    }
    thesaurus = read(tmp_path, "x.xlsx", sheets)
    boats, about = thesaurus.concepts["https://v.test/1"], thesaurus.metadata
    assert tree(thesaurus) == "boats; canoes <boats"
    assert [note.language for note in boats.notes] == ["de", "en"]
    assert boats.mappings == (("closeMatch", "https://o.test/1"),)
    assert thesaurus.groups["https://v.test/9"].members == ("https://v.test/2",)
    assert (about.title, about.scheme, about.created) == ("Fleet", "https://v.test/", "2025-01-01")


def test_xls2rdf_with_a_scheme_on_each_sheet(tmp_path):
    rows = "ConceptScheme URI|https://v.test/{0}\ndct:title|{0}\nURI|skos:prefLabel\nx:{0}|a {0}"
    thesaurus = read(tmp_path, "x.xlsx", {title: rows.format(title) for title in ("boat", "car")})
    schemes = {
        thesaurus.name(concept): thesaurus.schemes_of(concept) for concept in thesaurus.concepts
    }
    assert schemes == {"a boat": ("https://v.test/boat",), "a car": ("https://v.test/car",)}


def test_poolparty_with_two_schemes(tmp_path):
    rows = (
        "uri|scheme|concept|concept|altLabel\nhttps://v.test/s1|Fleet\n"
        "https://v.test/1||Boats||Watercraft\n||||Ships\nhttps://v.test/2|||Canoes\n"
        "https://v.test/s2|Staff\nhttps://v.test/3||Crew"
    )
    thesaurus = read(tmp_path, "x.xlsx", {"S": rows})
    assert tree(thesaurus) == "Boats =Ships =Watercraft; Canoes <Boats; Crew"
    assert [thesaurus.schemes_of(f"https://v.test/{n}")[0][-2:] for n in "123"] == [
        "s1",
        "s1",
        "s2",
    ]
