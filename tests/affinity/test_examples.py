"""The thesis's test file, and a generated corpus that depends on every tie-break."""

import csv

import pytest

from tests.support import run, shared
from thesaurus_builder import build
from thesaurus_builder.affinity.schemes import SCHEMES


@pytest.fixture(scope="module", params=["worked-example", "generated-example"])
def example(request, tmp_path_factory):
    data = shared(f"data/{request.param}")
    folder = tmp_path_factory.mktemp("project")
    return data, build(data / "corpus", folder, terms=data / "given-terms.txt", use_model=False)


def expected(data, name, scheme):
    with (data / f"expected-{name}.csv").open(encoding="utf-8") as file:
        return [row[1:] for row in csv.reader(file) if row[0] in ("scheme", str(scheme))]


@pytest.mark.parametrize("scheme", [str(scheme) for scheme in SCHEMES])
def test_library(example, scheme):
    data, project = example
    assert [
        [*map(str, pair), f"{pair.affinity:.6f}"] for pair in project.affinities(scheme)
    ] == expected(data, "affinities", scheme)[1:]
    assert [
        [str(c.number), "; ".join(c.first_group), "; ".join(c.second_group), f"{c.distance:.6f}"]
        for c in project.clusters(scheme)
    ] == expected(data, "clusters", scheme)[1:]


@pytest.mark.parametrize("command", ["affinities", "clusters"])
def test_command(example, command):
    data, project = example
    printed = run(command, "--project", project.folder, "--scheme", "window:BA_A").stdout
    assert list(csv.reader(printed.splitlines())) == expected(data, command, "window:BA_A")
