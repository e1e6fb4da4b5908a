"""A result or a clear error, never a traceback."""

import gzip
import io
import random
import zipfile

import pytest

from tests.formats.samples import draft
from thesaurus_builder.errors import FileError
from thesaurus_builder.formats import FORMATS, read_thesaurus, source, write_thesaurus
from thesaurus_builder.workflows.comparison import compare
from thesaurus_builder.workflows.vocabularies import check, repair

RDF = (
    '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" '
    'xmlns:skos="http://www.w3.org/2004/02/skos/core#">\n{}\n</rdf:RDF>'
)
CONCEPT = (
    '<skos:Concept rdf:about="http://a.test/1"><skos:prefLabel>{}</skos:prefLabel></skos:Concept>'
)
NOISE = [*"\"'<>{}[]();,.:@^\\\t\n =*#&%_|\x00\u2028é", "BT", "USE", '""', "_:b", "1e999", "null"]


def mutated(data, chance):
    for _ in range(chance.randint(1, 3)):
        at, span = chance.randrange(len(data) + 1), chance.choice([0, 1, 1, 5, 40])
        lines = data.split(b"\n")
        match chance.randrange(4):
            case 0:
                data = data[:at] + chance.choice(NOISE).encode() + data[at + span :]
            case 1:
                data = data[:at] + data[at + span :]
            case 2:
                lines.insert(chance.randrange(len(lines)), chance.choice(lines))
                data = b"\n".join(lines)
            case 3:
                del lines[chance.randrange(len(lines))]
                data = b"\n".join(lines)
    return data


def fuzz(folder, format, rounds, seed=0):
    path = folder / f"x{FORMATS[format].extensions[0]}"
    write_thesaurus(draft(), path, format)
    clean, chance, read = path.read_bytes(), random.Random(seed), 0
    for _ in range(rounds):
        path.write_bytes(mutated(clean, chance))
        try:
            thesaurus = read_thesaurus(path)
        except FileError as error:
            assert str(error).startswith(str(path))
            continue
        read += 1
        compare(repair(thesaurus)[0], thesaurus)
        write_thesaurus(thesaurus, folder / "copy", chance.choice(list(FORMATS)))
    return read


@pytest.mark.parametrize("format", [name for name in FORMATS if FORMATS[name].reader])
def test_damaged_files(tmp_path, format):
    assert fuzz(tmp_path, format, 60) > 0


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("x.ttl", "<a> <b> <c> .\n\n<a> <b> .\n", "line 3: is not valid RDF"),
        (
            "x.ttl",
            "<a> <b> <c> .\n<a> skos:b <c> .",
            "line 2: .*prefix skos: has not been declared",
        ),
        ("x.nt", "<http://a> <http://b> <http://c> .\n<http://a> oops\n", "line 2"),
        ("x.ttl", "<a> <b> <c> .", "holds no SKOS concept"),
        ("x.ttl", "\n<a> <b> " + "<< <a> <b> " * 50_000, "line 2: uses RDF-star"),
        ("x.ttl", " \n", "is empty"),
        ("x.rdf", RDF.format("<skos:Concept>\n</skos:Thing>"), "line 3: is not readable XML"),
        ("x.rdf", RDF.format("\n<skos:Concept>text</skos:Concept>"), "line 3: is not valid RDF"),
        ("x.rdf", "<a>" * 1000, "line 1: is not readable XML: Excessive depth"),
        ("x.jsonld", '{\n"a": 1,\n}', "line [23]: is not JSON"),
        ("x.jsonld", "[" * 100_000, "nested more than 200 levels"),
        ("x.jsonld", '{"@context": {"@import": "c.json"}, "@id": "a"}', "remote context c.json"),
        ("x.txt", "BT: assets\ncash\n", "line 1: has “BT: assets” before any term"),
        ("x.csv", "a,b\n1,2\n", "has no column that looks like terms"),
        ("x.csv", "term,relation,other\na,BT,b\na,XX,c\n", "line 3: “XX” is no known relation"),
        ("x.csv", 'term,relation,other\n"a,BT,b\nc,BT,d\n', "line 2: has a quotation mark"),
        ("x.csv", "term,relation,other\n1,3-butadiene,BT,dienes\n", "line 2: has more cells"),
        ("x.xlsx", "PK\x03\x04 broken", "is not a whole xlsx, xls or ods workbook"),
        ("x.ttl.gz", "not packed", "cannot be unpacked"),
        ("x.doc", "cash", "has no known extension"),
    ],
    ids=lambda value: value[:30],
)
def test_an_error_names_the_file_and_line(tmp_path, name, content, message):
    (path := tmp_path / name).write_text(content, encoding="utf-8")
    with pytest.raises(FileError, match=message) as caught:
        read_thesaurus(path)
    assert str(caught.value).startswith(str(path))


def test_an_external_entity_is_not_followed(tmp_path):
    (other := tmp_path / "other.txt").write_text("from another file")
    doctype = f'<!DOCTYPE rdf:RDF [<!ENTITY x SYSTEM "{other.as_uri()}">]>'
    (path := tmp_path / "x.rdf").write_text(doctype + RDF.format(CONCEPT.format("&x;")))
    with pytest.raises(FileError, match="entities in other files are never read"):
        read_thesaurus(path)


def test_entities_that_multiply_are_refused(tmp_path):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    doctype = f'<!DOCTYPE rdf:RDF [<!ENTITY e0 "ha">{entities}]>'
    (path := tmp_path / "x.rdf").write_text(doctype + RDF.format(CONCEPT.format("&e9;")))
    with pytest.raises(FileError, match="is not readable XML"):
        read_thesaurus(path)


def test_deep_brackets_do_not_overflow_the_stack(tmp_path):
    nested = "[ <http://p.test/p> " * 20_000 + "1" + " ]" * 20_000
    (path := tmp_path / "x.ttl").write_text(
        f"<http://a.test/1> a <http://www.w3.org/2004/02/skos/core#Concept>; <p> {nested} ."
    )
    assert "missing-label" in {finding.rule for finding in check(path)}


def test_files_that_unpack_past_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(source, "MAX_THESAURUS_BYTES", 1024**2)
    monkeypatch.setattr("thesaurus_builder.tables.workbooks.MAX_TABLE_BYTES", 1024**2)
    (tmp_path / "x.ttl.gz").write_bytes(gzip.compress(b" " * 3 * 1024**2))
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", b" " * 3 * 1024**2)
    (tmp_path / "x.xlsx").write_bytes(packed.getvalue())
    for name in ("x.ttl.gz", "x.xlsx"):
        with pytest.raises(FileError, match="more than 1 MB"):
            read_thesaurus(tmp_path / name)
