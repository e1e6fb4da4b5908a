"""The order in which a reviewer is asked about clusters."""

import csv

import pytest

from thesaurus_builder.workflows.evidence import CorpusEvidence
from thesaurus_builder.workflows.sheets.exporting import export_sheet

TEXT = (
    "An invoice fed the zebra. "
    + "A bond such as a junk bond pays. " * 4
    + "A bond is sold. A junk bond is bought. " * 3
)


@pytest.fixture
def project(draft):
    return draft(TEXT, terms=["zebra", "invoice", "bond", "junk bond"])


@pytest.mark.parametrize(
    ("by_distance", "expected"),
    [
        (False, [{"bond", "junk bond"}, {"zebra", "invoice"}]),
        (True, [{"zebra", "invoice"}, {"bond", "junk bond"}]),
    ],
)
def test_a_real_relation_comes_before_a_chance_meeting(project, tmp_path, by_distance, expected):
    path = tmp_path / "clusters.csv"
    export_sheet(path, project.folder, clusters="sentence:AB_B", by_distance=by_distance)
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = [{row["first_group"], row["second_group"]} for row in csv.DictReader(file)]
    assert rows == expected


def test_the_queue_has_the_methods_clusters_and_no_others(sample_draft):
    queue = CorpusEvidence(sample_draft, sample_draft.state).cluster_queue()
    asked = list(queue.clusters())
    assert sorted(cluster for cluster, _ in asked) == list(sample_draft.clusters())
    assert queue.find(asked[-1][1].key) == asked[-1]
    assert queue.find("no such key") is None
