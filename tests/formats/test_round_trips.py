"""Whatever a format can hold comes back, and whatever it cannot is reported."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.formats.samples import draft, english, sketch
from thesaurus_builder.formats import FORMATS, read_thesaurus, write_thesaurus
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import (
    BROADER_TAGS,
    NOTE_KINDS,
    Concept,
    Label,
    Link,
    Mapping,
    Metadata,
    Note,
    Statement,
    Value,
)

# Pieces that mean something in one format or another.
PIECES = [
    *"cash Tax é 税 1,3- 007 1-2 BT RT USE U SN: NA: * ** . = => # @ + -".split(),
    *";|:&<>'\"\\",
    *["(x)", "<b>", "=SUM(A1)", ", ", " ", " ", "term", "---", "{{"],
]
texts = (
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=4)
    .map(lambda pieces: " ".join("".join(pieces).split()))
    .filter(lambda text: text.strip("-="))  # A row of these underlines a title.
)


@st.composite
def thesauri(draw):
    """With polyhierarchy and cycles, but no label twice."""
    names = draw(st.lists(texts, min_size=2, max_size=9, unique_by=str.casefold))
    size = draw(st.integers(2, len(names)))
    ids = [f"c{number}" for number in range(size)]
    owners = {name: draw(st.sampled_from(ids)) for name in names[size:]}
    thesaurus = Thesaurus(Metadata(base_iri="https://ours.test/"))
    notes = st.builds(Note, st.sampled_from(NOTE_KINDS), texts, st.just("en"), st.just(""))
    for identifier, name in zip(ids, names, strict=False):
        rich = draw(st.booleans())
        thesaurus.put(
            Concept(
                identifier,
                (Label(name, "en"), *[Label(f"{name} auf Deutsch", "de")] * rich),
                tuple(Label(text, "en") for text in owners if owners[text] == identifier),
                hidden=(Label(f"{name} hidden", "en"),) * rich,
                notes=tuple(draw(st.lists(notes, max_size=2))),
                notations=(Value(f"0{identifier}"),) * rich,
                mappings=(Mapping("closeMatch", f"https://theirs.test/{identifier}"),) * rich,
                created="2024-01-31" * rich,
                statements=(Statement("https://p.test/colour", Value(name, "en-GB")),) * rich,
            )
        )
    pairs = st.lists(st.permutations(ids).map(lambda order: order[:2]), max_size=6)
    for make in (Link.broader, Link.related):
        for pair in draw(pairs):
            thesaurus.link(make(*pair), draw(st.sampled_from(list(BROADER_TAGS))))
    return thesaurus


def parts(thesaurus):
    """By the keys of `losses.PARTS`."""
    name, concepts = thesaurus.name, thesaurus.concepts.values()

    def each(values):
        return {(name(concept.id), value) for concept in concepts for value in values(concept)}

    return {
        "unlinked": each(lambda c: [None]),
        "BT": each(lambda c: map(name, thesaurus.broader(c.id))),
        "kinds": {(name(x.source), name(x.target), kind) for x, kind in thesaurus.kinds.items()},
        "RT": each(lambda c: map(name, thesaurus.related(c.id))),
        "UF": each(lambda c: c.alternatives),
        "hidden": each(lambda c: c.hidden),
        "languages": each(lambda c: c.preferred),
        "notes": each(lambda c: c.notes),
        "notations": each(lambda c: c.notations),
        "mappings": each(lambda c: c.mappings),
        "dates": each(lambda c: [c.created]),
        "IRIs": each(lambda c: [thesaurus.iri(c.id)]),
        "statements": each(lambda c: c.statements),
    }


def round_trip(thesaurus, format, extension):
    with tempfile.TemporaryDirectory() as folder:
        notes = write_thesaurus(thesaurus, path := Path(folder, f"x{extension}"), format)
        return read_thesaurus(path, format), notes


# They add to a thesaurus, respell its languages, or do not say which labels are hidden.
OWN_TESTS = ("vocpub", "sharepoint-skos", "solr")
CASES = [
    *((n, f.extensions[0]) for n, f in FORMATS.items() if f.reader and n not in OWN_TESTS),
    *[("relations", ".xlsx"), ("concepts", ".xlsx"), ("concepts", ".tsv"), ("turtle", ".ttl.gz")],
]


@pytest.mark.parametrize(("format", "extension"), CASES)
@settings(max_examples=30)
@given(thesaurus=thesauri())
def test_what_a_format_holds_comes_back(format, extension, thesaurus):
    before = parts(thesaurus)
    if format == "relations" and not (before["BT"] or before["RT"] or before["UF"]):
        thesaurus.link(Link.related("c0", "c1"))
        before = parts(thesaurus)
    if format == "sharepoint":  # It holds a tree.
        for link in [link for link in thesaurus.links() if link.source < link.target]:
            thesaurus.unlink(link)
        before = parts(thesaurus)
    copy, notes = round_trip(thesaurus, format, extension)
    if any(note.startswith(("Given a wide", "Changed")) for note in notes):
        return  # The format has no way to spell some term, and says so; see the next test.
    after = parts(copy)
    held = (FORMATS[format].holds or " ".join(before)).split()
    for part in before.keys() & held:
        reported = {"BT": "BT links beyond", "notes": "notes beyond"}.get(part, "never")
        if format == "sharepoint" and part == "notes":
            assert {(c, n.text) for c, n in after[part]} <= {(c, n.text) for c, n in before[part]}
        elif any(reported in note for note in notes):
            assert after[part] < before[part]
        else:
            assert after[part] == before[part], part


@given(st.lists(texts.filter(lambda text: any(map(str.isalnum, text))), min_size=2, unique=True))
def test_solr_s_synonyms_come_back(terms):
    thesaurus = Thesaurus()
    thesaurus.put(Concept("c0", english(terms[0]), english(*terms[1:])))
    assert parts(round_trip(thesaurus, "solr", ".txt")[0])["UF"] == parts(thesaurus)["UF"]


@pytest.mark.parametrize(
    ("format", "term", "respelled"),
    [("tagged", "BT: x", "BT： x"), ("indented", "E=mc2", "E＝mc2"), ("sharepoint", "a;b", "a；b")],
)
def test_a_term_that_a_format_cannot_spell_is_reported(format, term, respelled):
    copy, notes = round_trip(sketch(f"{term} BT top"), format, FORMATS[format].extensions[0])
    assert parts(copy)["BT"] == {(respelled, "top")}
    assert notes[-1].startswith(("Given a wide", "Changed")) and notes[-1].endswith("(1).")


@pytest.mark.parametrize("name", FORMATS)
def test_a_format_marks_suggestions_or_the_user_is_told(tmp_path, name):
    reviewed, path = draft(), tmp_path / f"x{FORMATS[name].extensions[0]}"
    reviewed.suggestions.clear()
    assert not any("look accepted" in note for note in write_thesaurus(reviewed, path, name))
    unmarked = path.read_bytes()
    notes = write_thesaurus(draft(), path, name)
    marks = path.read_bytes() != unmarked
    assert FORMATS[name].marks_suggestions == marks
    assert any("look accepted. The thesaurus has 4." in note for note in notes) != marks


@pytest.mark.parametrize(
    ("format", "extension"),
    [case for case in CASES if "notes" in (FORMATS[case[0]].holds or "notes")],
)
def test_a_note_keeps_its_line_breaks_or_the_format_says_otherwise(format, extension):
    text = "Includes:\n---\nBT: coins\n\n" + "and so on, " * 12 + "to the end."
    thesaurus = Thesaurus(Metadata(base_iri="https://ours.test/"))
    thesaurus.put(Concept("c0", (Label("cash", "en"),), notes=(Note("definition", text, "en"),)))
    copy, notes = round_trip(thesaurus, format, extension)
    on_one_line = format in ("tagged", "tagged-sn", "sharepoint")
    assert ("Put on one line: notes with line breaks (1)." in notes) == on_one_line
    expected = " ".join(text.split()) if on_one_line else text
    assert [note.text for _, note in parts(copy)["notes"]] == [expected]


def test_losses_are_counted(tmp_path):
    assert write_thesaurus(draft(), tmp_path / "x.txt", "indented")[1:] == [
        "Left out: related links (1).",
        "Left out: notes and definitions (2).",
        "Left out: groups (1).",
        "Left out: concepts' IRIs (5).",
        "Left out: the thesaurus's own details, such as its title (1).",
    ]
    assert write_thesaurus(draft(), tmp_path / "x.ttl") == []


@pytest.mark.parametrize(("format", "extension"), [("turtle", ".ttl"), ("text", ".txt")])
def test_suggestions_stay_marked(format, extension):
    copy, _ = round_trip(draft(), format, extension)
    assert sorted(type(item).__name__ for item in copy.suggestions) == [
        *("Annotation", "Link", "Synonym", "str")
    ]


@pytest.mark.parametrize(
    ("format", "extension"), [case for case in CASES if case[1] in (".txt", ".csv", ".xlsx")]
)
def test_the_content_tells_formats_with_one_extension_apart(tmp_path, format, extension):
    write_thesaurus(draft(), path := tmp_path / f"x{extension}", format)
    assert parts(read_thesaurus(path)) == parts(read_thesaurus(path, format))


@pytest.mark.parametrize("format", FORMATS)
def test_the_order_of_entry_does_not_change_the_bytes(tmp_path, format):
    lines = ["b BT a", "c BT a", "d BT b", "d BT c", "b RT c", "a UF x", "a UF y"]
    for name, order in (("one", lines), ("two", lines[::-1])):
        write_thesaurus(sketch(*order), tmp_path / name, format)
    assert (tmp_path / "one").read_bytes() == (tmp_path / "two").read_bytes()
