"""A release's folder can be read as a thesaurus, and nothing is written into it."""

import pytest

from tests.review.samples import build_sample, concept
from tests.support import files
from thesaurus_builder import ThesaurusBuilderError, check, compare, convert, export_sheet, release
from thesaurus_builder.project.inputs import change_settings
from thesaurus_builder.review import edits
from thesaurus_builder.workflows.recorder import Recorder


@pytest.fixture(scope="module")
def twice_released(tmp_path_factory):
    project = build_sample(tmp_path_factory.mktemp("released"))
    change_settings(project.folder, {"base_iri": "https://example.com/terms/"})
    for version, term in ("1.0", "cash"), ("1.1", "tax"):
        Recorder(project.folder).decide("A", edits.answer, [concept(term)], "accept")
        release(version, project.folder)
    return project


def test_a_release_is_named_by_its_folder(twice_released, tmp_path):
    old, new = sorted((twice_released.folder / "releases").iterdir())
    assert [row.label for row in compare(new, old).only_ours] == ["tax"]
    assert check(new) == check(new / "thesaurus.ttl")
    convert(old, tmp_path / "old.txt", to_format="indented")
    assert (tmp_path / "old.txt").read_text() == "cash\n"


def test_nothing_is_written_over_a_release_the_store_or_the_settings(twice_released):
    folder = twice_released.folder

    before = files(folder)
    for name in (
        "releases/1.0/relations.csv",
        "releases/x.csv",
        "project.sqlite",
        "thesaurus.toml",
    ):
        for write in (
            lambda path: twice_released.export(path, "turtle"),
            lambda path: convert(folder, path, to_format="turtle"),
            lambda path: export_sheet(path, folder),
        ):
            with pytest.raises(ThesaurusBuilderError, match="Write somewhere else"):
                write(folder / name)
    assert files(folder) == before
