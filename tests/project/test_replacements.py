import pytest

from tests.corpus.samples import PROSE, write
from thesaurus_builder.project.inputs import add_document, change_settings, remove_documents
from thesaurus_builder.workflows.build import prepare


@pytest.mark.parametrize(
    ("named", "name"),
    [("reports", "a.txt"), ("reports", "reports/a.txt"), ("reports/a.txt", "a.txt")],
)
def test_a_file_added_on_the_page_replaces_one_that_is_read_where_it_is(tmp_path, named, name):
    write(tmp_path, {"reports/a.txt": PROSE[0], "new.txt": PROSE[1], "terms.txt": "asset"})
    folder = tmp_path / "project"
    change_settings(folder, {"corpus": tmp_path / named, "terms": tmp_path / "terms.txt"})

    def counted():
        return {p.text for one in prepare((), folder).documents for p in one.paragraphs}

    assert add_document(folder, tmp_path / "new.txt", name) == (name, True)
    assert counted() == {PROSE[1]}
    assert (tmp_path / "reports/a.txt").read_text(encoding="utf-8") == PROSE[0]
    write(tmp_path, {"reports/a.txt": PROSE[2]})
    assert counted() == {PROSE[1], PROSE[2]}
    write(tmp_path, {"reports/a.txt": PROSE[0]})
    remove_documents(folder, [name])
    assert counted() == {PROSE[0]}
