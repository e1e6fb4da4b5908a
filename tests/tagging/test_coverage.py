import json
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import run
from tests.tagging.samples import BASE, build_extension
from thesaurus_builder import coverage, write_coverage
from thesaurus_builder.reports.treemap import squarified


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return build_extension(tmp_path_factory.mktemp("coverage"))


def test_what_is_covered_and_what_is_left_over(project):
    found = coverage(project, only_accepted=True)
    assert [(one.label, one.documents) for one in found.branches] == [
        ("finance", 7),
        ("landforms", 1),
        ("In no branch", 0),
    ]
    assert [one.document for one in found.uncovered] == ["soup.txt"]
    unused = "AIDS; banks (finance); glaciers; labour market; muscle, smooth; securities; security"
    assert {one.label for one in found.unused} == set(unused.split("; "))
    assert [one.label for one in found.too_common] == ["loans"]
    assert found.lacking[0] == ("interest rate", 6, 6)
    assert not {"loan", "home loan", "erosion"} & {one.phrase for one in found.lacking}


def test_the_command_and_the_clients_page_name_no_folder(project, tmp_path):
    page = tmp_path / "coverage.html"
    result = run("coverage", "--project", project.folder, "--format", "json", "-o", page)
    assert BASE + "glacier" in [one["concept"] for one in json.loads(result.stdout)["unused"]]
    html = page.read_text(encoding="utf-8")
    assert "soup.txt" in html and "&lt;b&gt;Soup" in html
    for text in (html, result.stdout):
        assert "Zebra" not in text and str(project.folder.parent) not in text


def test_an_added_phrase_is_no_longer_lacking(tmp_path):
    project = build_extension(tmp_path)
    project.review("A").add("interest rates")
    write_coverage(found := coverage(project.folder), tmp_path / "coverage.json")
    assert "interest rate" not in [one.phrase for one in found.lacking]
    assert "interest rates" in [one.label for one in found.too_common]


@given(st.lists(st.integers(1, 1000), min_size=1, max_size=20), st.floats(0.3, 4))
def test_tiles_are_in_proportion_and_do_not_overlap(sizes, aspect):
    sizes.sort(reverse=True)
    tiles = squarified(sizes, aspect)
    for size, (left, top, width, height) in zip(sizes, tiles, strict=True):
        assert width * height == pytest.approx(10_000 * size / sum(sizes), abs=0.2)
        assert min(left, top) >= 0 and max(left + width, top + height) <= 100.01
    for one, other in combinations(tiles, 2):
        overlaps = (
            min(one[n] + one[n + 2], other[n] + other[n + 2]) - max(one[n], other[n])
            for n in (0, 1)
        )
        assert min(overlaps) < 0.01
