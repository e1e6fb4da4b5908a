"""The displays as they look, and how long they get."""

import pytest

from tests.formats.samples import chain, draft, lattice, sketch
from thesaurus_builder.formats import FORMATS, read_thesaurus, write_thesaurus
from thesaurus_builder.workflows.comparison import compare


def written(tmp_path, thesaurus, format):
    write_thesaurus(thesaurus, tmp_path / "x", format)
    return (tmp_path / "x").read_text(encoding="utf-8-sig")


def test_the_alphabetical_display(tmp_path):
    (thesaurus := draft()).suggestions.clear()
    text = written(tmp_path, thesaurus, "text")
    assert (
        "\n\nCurrent liabilities\n"
        "    SN  Obligations due within a year.\n"
        "    UF  Short-term liabilities\n"
        "    BT  Liabilities\n"
        "    NT  Accounts payable\n"
        "        Accrued expenses\n"
        "    RT  Working capital\n\n"
    ) in text
    assert "\n\nShort-term liabilities\n    U   Current liabilities\n\n" in text


@pytest.mark.parametrize(
    ("format", "expected"),
    [
        ("indented", "assets\n\tpetty cash = float\n"),
        ("hierarchy", "assets\n. petty cash\n"),
        (
            "tagged",
            "assets\nNT: petty cash\n\nfloat\nUSE: petty cash\n\n"
            "petty cash\nUF: float\nBT: assets\n",
        ),
        ("rotated", "      assets\npetty cash\n      float  USE petty cash\n      petty cash\n"),
        ("solr", "petty cash, float\n"),
        (
            "sharepoint",
            "Term Set Name,Term Set Description,LCID,Available for Tagging,Term Description,"
            + ",".join(f"Level {level} Term" for level in range(1, 8))
            + "\nThesaurus,,1033,TRUE,,assets,,,,,,\n,,1033,TRUE,,assets,petty cash,,,,,\n",
        ),
    ],
)
def test_layout(tmp_path, format, expected):
    thesaurus = sketch("petty cash BT assets", "petty cash UF float")
    assert written(tmp_path, thesaurus, format) == expected


def test_the_hierarchy_lists_orphans_after_its_branches(tmp_path):
    thesaurus = sketch("petty cash BT assets", "wages BT expenses", "audit RT budget")
    text = written(tmp_path, thesaurus, "hierarchy")
    assert text == "assets\n. petty cash\n\nexpenses\n. wages\n\naudit\n\nbudget\n"
    read = read_thesaurus(tmp_path / "x", "outline")
    assert sorted(map(read.name, read.top_concepts())) == ["assets", "audit", "budget", "expenses"]


def test_sharepoint_says_what_lies_too_deep(tmp_path):
    notes = write_thesaurus(chain(10), tmp_path / "x.csv", "sharepoint")
    assert "Left out: terms below the seventh level or under a cycle (3)." in notes


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("thesaurus", [chain(5000), lattice(60)], ids=["deep", "many paths"])
def test_output_grows_only_with_the_links(tmp_path, thesaurus, format):
    links = len(list(thesaurus.links()))
    assert len(written(tmp_path, thesaurus, format)) < 1000 * links
    if format in ("turtle", "text", "indented", "hierarchy"):
        scores = compare(read_thesaurus(tmp_path / "x", format), thesaurus).scores["BT"]
        assert scores.ours == scores.theirs == {"agrees": links}
