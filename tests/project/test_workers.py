"""Whoever does the work, here or on a Dask cluster, the draft is the same to the byte."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time

import psutil
import pytest

from tests.support import ROOT, run
from thesaurus_builder import Progress, ThesaurusBuilderError, build
from thesaurus_builder.corpus import contents, shards
from thesaurus_builder.workers import Workers, cluster
from thesaurus_builder.workflows import corpora, counting
from thesaurus_builder.workflows.build import prepare
from thesaurus_builder.workflows.preloading import preload

DOCUMENTS = ROOT / "vocabularies/accounting/documents"
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def drafted(folder, corpus=DOCUMENTS, **options):
    """In many small pieces, so that there is work to share."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shards, "SHARD_CHARACTERS", 5000)
        patch.setattr(contents, "BATCH_BYTES", 5000)
        build(corpus, folder, use_model=False, **options)
    files = [*folder.glob("exports/*"), *folder.glob("lists/*")]
    return {file.name: file.read_bytes() for file in files}


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    return drafted(tmp_path_factory.mktemp("alone") / "project", workers=1)


def test_one_shard_is_made_by_a_running_worker_while_the_build_preloads(tmp_path, monkeypatch):
    calls = []
    monkeypatch.setattr(contents, "BATCH_BYTES", 5000)
    monkeypatch.setattr(counting, "preload", lambda *a, **k: calls.append(preload(*a, **k)))
    exports = []
    for workers in (1, 2):
        project = build(DOCUMENTS, tmp_path / str(workers), use_model=False, workers=workers)
        assert len(calls) == workers - 1
        exports.append({file.name: file.read_bytes() for file in project.exports.iterdir()})
    assert exports[0] == exports[1]


class Midway(Progress):
    """Acts once, when two shards have been made."""

    def __init__(self, act):
        self._act, self.acted = act, False

    def step(self, name, done=0, total=None):
        if name == "Splitting sentences" and done == 2:
            assert total > 10
            self._act()
            self.acted = True


def local_workers(parent=None):
    children = psutil.Process(parent).children()
    return [child for child in children if "workers.processes" in " ".join(child.cmdline())]


def test_processes_give_the_same_bytes_and_then_end(tmp_path, alone):
    seen = []
    progress = Midway(lambda: seen.extend(local_workers()))
    assert drafted(tmp_path / "project", workers=2, progress=progress) == alone
    assert [process.is_running() for process in seen] == [False, False]


def test_a_rebuild_with_more_documents_is_as_a_fresh_build(tmp_path):
    """Under given top concepts, since those that a draft chose are meant to last."""
    (tops := tmp_path / "tops.txt").write_text("Assets\nLiabilities\nAuditing", encoding="utf-8")
    fresh = drafted(tmp_path / "fresh", workers=1, top_concepts=tops)
    corpus = shutil.copytree(DOCUMENTS, tmp_path / "corpus", ignore=shutil.ignore_patterns("?3-*"))
    fewer = drafted(tmp_path / "project", corpus, workers=1, top_concepts=tops)
    assert fewer["terms.csv"] != fresh["terms.csv"]
    again = drafted(tmp_path / "project", workers=1)
    assert [again[name] == fresh[name] for name in ("terms.csv", "relations.csv")] == [True, True]


def test_a_killed_process_is_a_clear_error(tmp_path):
    progress = Midway(lambda: local_workers()[0].kill())
    with pytest.raises(ThesaurusBuilderError, match="A worker process was stopped"):
        drafted(tmp_path / "project", workers=2, progress=progress)
    assert not (tmp_path / "project").exists() and not local_workers()


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_no_process_outlives_the_command(tmp_path, ending):
    for number in range(12):
        (tmp_path / f"{number}.txt").write_text(f"Cash {number} is an asset. " * 60_000)
    arguments = ["build", tmp_path, "--project", tmp_path / "project", "--workers", "2"]
    with subprocess.Popen(
        [sys.executable, "-m", "thesaurus_builder", *arguments, "--no-model"],
        stderr=subprocess.PIPE,
        encoding="utf-8",
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        assert any(line.startswith("Splitting") for line in command.stderr)
        workers = local_workers(command.pid)
        command.send_signal(ending)
        messages = command.stderr.read()  # which ends only when the workers have closed it too
    assert len(workers) == 2 and command.returncode in (130, -signal.SIGTERM)
    assert "Traceback" not in messages and "Error" not in messages


class Cluster:
    def __init__(self, folder):
        self._folder, self.processes = folder, []
        file = folder / "scheduler.json"
        self._start("scheduler", "--port", "0", "--scheduler-file", file)
        while not (file.exists() and file.read_text().endswith("}")):
            assert self.processes[0].poll() is None
            time.sleep(0.1)
        self.address = json.loads(file.read_text())["address"]

    def _start(self, *arguments):
        command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
        self.processes.append(psutil.Popen(command, cwd=ROOT))

    def add_workers(self, count):
        from distributed import Client

        for _ in range(count):
            options = ["--no-nanny", "--nthreads", "1", "--local-directory", self._folder]
            self._start("worker", self.address, *options)
        with Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(count, timeout=120)
        sockets = (one for process in self.processes for one in process.net_connections())
        assert {one.laddr.ip for one in sockets} == {"127.0.0.1"}


@pytest.fixture
def dask(tmp_path):
    yield (started := Cluster(tmp_path))
    for process in started.processes:
        if process.poll() is None:
            process.kill()
        process.wait()


def test_dask_gives_the_same_bytes_even_if_a_worker_is_killed(tmp_path, dask, alone):
    dask.add_workers(2)
    seen = []
    progress = Midway(lambda: seen.extend(local_workers()))
    assert drafted(tmp_path / "a/project", scheduler=dask.address, progress=progress) == alone
    assert progress.acted and not seen
    progress = Midway(dask.processes[1].kill)
    assert drafted(tmp_path / "b/project", scheduler=dask.address, progress=progress) == alone
    assert progress.acted


def test_no_workers_other_code_and_a_lost_scheduler_are_clear_errors(tmp_path, dask, monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE", 3)
    project = tmp_path / "project"
    with pytest.raises(ThesaurusBuilderError, match="has no workers"):
        drafted(project, scheduler=dask.address)
    dask.add_workers(1)
    with (
        pytest.raises(ThesaurusBuilderError, match="Install the same release"),
        cluster.cluster_workers(dask.address, os.getpid, Progress()),
    ):
        pass
    with pytest.raises(ThesaurusBuilderError, match="was lost"):
        drafted(project, scheduler=dask.address, progress=Midway(dask.processes[0].kill))
    assert not project.exists()


def test_work_handed_to_a_scheduler_that_is_already_lost_is_not_waited_for(dask, monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE", 3)
    dask.add_workers(1)
    with (
        pytest.raises(ThesaurusBuilderError, match="was lost"),
        cluster.cluster_workers(dask.address, str, Progress()) as workers,
    ):
        dask.processes[0].kill()
        time.sleep(0.5)
        list(workers.map(abs, range(9)))


def test_an_absent_scheduler_is_a_clear_error(tmp_path):
    with socket.socket() as reserved:  # bound, so that it is no one else's, but not listening
        reserved.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{reserved.getsockname()[1]}"
        result = run("build", DOCUMENTS, "--project", tmp_path / "project", "--scheduler", address)
    assert result.returncode == 2 and not (tmp_path / "project").exists()
    assert result.stderr.startswith(f"Error: No Dask scheduler answers at {address}.")


def test_workers_start_ahead_only_for_a_new_project_with_much_to_read(tmp_path, monkeypatch):
    started = []
    monkeypatch.setattr(Workers, "start", lambda *_: started.append(True))
    for name, batch, expected in [("a", 10**7, 0), ("b", 100, 1), ("b", 100, 1)]:
        monkeypatch.setattr(corpora, "BATCH_BYTES", batch)
        prepare(DOCUMENTS, tmp_path / name, use_model=False, workers=1)
        assert len(started) == expected
