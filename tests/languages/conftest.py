import shutil

import pytest

from tests.languages.samples import ENGLISH, FRENCH, REFERENCE, write_documents
from thesaurus_builder import Project, build


@pytest.fixture(scope="session")
def bilingual_draft(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bilingual")
    documents = write_documents(folder / "documents", english=ENGLISH, french=FRENCH)
    (reference := folder / "reference.ttl").write_text(REFERENCE, encoding="utf-8")
    settings = {"language": "en,fr", "reference": reference, "deduplicate": False}
    return build(documents, folder / "project", base_iri="https://example.com/wind/", **settings)


@pytest.fixture
def bilingual(bilingual_draft, tmp_path):
    """A copy to change."""
    shutil.copytree(bilingual_draft.folder.parent, tmp_path / "copy")
    return Project.open(tmp_path / "copy" / "project")
