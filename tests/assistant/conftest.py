import shutil

import pytest

from tests.assistant.mock import mock_server
from tests.review.samples import build_sample
from thesaurus_builder import Project, build, connect_assistant
from thesaurus_builder.workflows.assistant import planning


@pytest.fixture(autouse=True)
def computer(tmp_path, monkeypatch):
    """The folder of this computer's own settings."""
    monkeypatch.setattr("typer.get_app_dir", lambda name: str(tmp_path / "computer" / name))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "computer"))
    monkeypatch.delenv("THESAURUS_BUILDER_ASSISTANT_KEY", raising=False)
    return tmp_path / "computer"


@pytest.fixture
def server():
    with mock_server() as server:
        yield server


@pytest.fixture(scope="session")
def sample_job(tmp_path_factory):
    return build_sample(tmp_path_factory.mktemp("job")).folder.parent


@pytest.fixture
def folder(sample_job, tmp_path):
    """A drafted project with no assistant."""
    return shutil.copytree(sample_job, tmp_path / "job") / "project"


@pytest.fixture
def connected(folder, server):
    connect_assistant(folder, server.address)
    return folder


@pytest.fixture
def german(folder, server):
    """The same, with German as a language to translate into."""
    build((), folder, workers=1, language="en,de")
    connect_assistant(folder, server.address)
    return folder


@pytest.fixture
def grouped(connected, monkeypatch):
    """With a level whose terms count as alike, since the sample is drafted without vectors."""
    monkeypatch.setattr(
        planning, "like_terms", lambda project, level: [tuple(level)] if level else []
    )
    Project.open(connected).review("A").move("current asset", "fixed asset", under="asset")
    return connected
