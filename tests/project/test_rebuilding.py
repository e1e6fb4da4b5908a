"""A rebuild skips what it can, and gives just what a build that skips nothing would give."""

import gzip
import json
import os
import random
import shutil
from dataclasses import asdict, fields
from itertools import count

import pytest
from threadpoolctl import threadpool_limits

from tests.languages.samples import ENGLISH, FRENCH, write_documents
from tests.support import ROOT
from thesaurus_builder import Project, ThesaurusBuilderError, build, demo, prepare
from thesaurus_builder.corpus import contents, shards
from thesaurus_builder.corpus.file_types.catalogue import READERS
from thesaurus_builder.errors import FileError
from thesaurus_builder.messages import on_page
from thesaurus_builder.models import batches
from thesaurus_builder.models.fitted import SHIPPED
from thesaurus_builder.progress import Progress
from thesaurus_builder.project.settings import Settings
from thesaurus_builder.workflows import build as building
from thesaurus_builder.workflows.counting import settings_for_stages

DOCUMENTS = ROOT / "vocabularies/accounting/documents"
TEXTS = [path.read_text(encoding="utf-8")[:1100] for path in sorted(DOCUMENTS.iterdir())]
NUMBERS = count()


class Heard(Progress):
    def __init__(self):
        self.steps, self.notes = set(), []

    def step(self, name, done=0, total=None):
        self.steps.add(name)

    def note(self, message):
        self.notes.append((str(message), on_page(message)))


def results(folder):
    """All that a user, or the review page, gets from a build."""
    project, files = Project.open(folder), [*folder.glob("exports/*"), *folder.glob("lists/*")]
    arrays = project.term_scores.arrays() | asdict(project.stream)
    return {file.name: file.read_bytes() for file in files} | {
        "terms": (project.vocabulary, project.runners_up),
        "proposals": project.proposals,
        "documents": (list(project.documents), project.set_aside),
        **{name: one.tobytes() for name, one in arrays.items()},
    }


def differences(one, other):
    return [name for name in one.keys() | other.keys() if one.get(name) != other.get(name)]


def overwrite(path, text):
    """Leaving no trace in the file's time."""
    before = path.stat() if path.exists() else None
    path.write_text(text, encoding="utf-8")
    if before:
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


class Desk:
    """A project and its inputs. A change returns the settings that the next build is given."""

    def __init__(self, folder, seed):
        self.random, self.folder, self.project = random.Random(seed), folder, folder / "project"
        self.corpus = write_documents(folder / "documents")
        for number, text in enumerate([*TEXTS[:4], TEXTS[0]]):
            overwrite(self.corpus / f"{number}.md", text)
        overwrite(self.corpus / "film.mp4", "It is skipped, with a note.")
        overwrite(self.corpus / "blank.txt", "\n")
        unused = shutil.ignore_patterns("tags*", "breadth*", "*network*", "*languages*", "proj*")
        self.weights = shutil.copytree(SHIPPED, folder / "weights", ignore=unused)
        build(self.corpus, self.project, use_model=False, weights=self.weights, workers=1)

    def rebuilt(self, settings):
        build((), self.project, progress=(heard := Heard()), workers=1, **settings)
        return results(self.project) | {"notes": heard.notes}, heard.steps

    def rebuilt_without_cache(self, settings, *, redraft):
        """In the same place, so that notes name the same files. The project stays as it was."""
        shutil.copytree(self.project, saved := self.folder / "saved")
        shutil.rmtree(self.project / "cache", ignore_errors=True)
        with pytest.MonkeyPatch.context() as patch:
            if redraft:
                patch.setattr(building, "installation", lambda: "another")
            expected, steps = self.rebuilt(settings)
        assert "Counting terms" in steps and ("Weighing links" in steps) == redraft
        shutil.rmtree(self.project)
        saved.rename(self.project)
        return expected

    def any(self, pattern):
        return self.random.choice(sorted(self.folder.glob(pattern)))

    def terms(self, many):
        project = Project.open(self.project)
        return self.random.sample(project.subjects[:25], many)

    def edit_document(self):
        text = (path := self.any("documents/*.md")).read_text(encoding="utf-8")
        overwrite(path, text.replace(" the ", " tax ", 1))

    def add_document(self):
        overwrite(self.corpus / f"new{(number := next(NUMBERS))}.md", TEXTS[4 + number % 10])

    def remove_document(self):
        self.any("documents/*.md").unlink()

    def rename_document(self):
        self.any("documents/*.md").rename(self.corpus / f"renamed{next(NUMBERS)}.md")

    def edit_list(self):
        path = self.project / "lists" / "stop-words.txt"
        overwrite(path, path.read_text(encoding="utf-8") + self.terms(1)[0] + "\n")

    def name_list(self):
        overwrite(path := self.folder / "subjects.txt", "\n".join(self.terms(12)))
        return {"subjects": path}

    def edit_top_concepts(self):
        overwrite(path := self.folder / "tops.txt", "\n".join(self.terms(3)))
        return {"top_concepts": path}

    def edit_base(self):
        overwrite(path := self.folder / "base.csv", "term,BT\n{},{}\n".format(*self.terms(2)))
        return {"extend": path}

    def edit_weights(self):
        path = self.weights / "terms.json.gz"
        trees = json.loads(gzip.decompress(path.read_bytes()))
        path.write_bytes(gzip.compress(json.dumps(trees[: -len(trees) // 4]).encode()))

    def change_counting(self):
        now = Project.open(self.project).settings
        return self.random.choice(
            [
                {"max_terms": (now.max_terms or 60) - 1},
                {"plural": not now.plural},
                {"deduplicate": now.deduplicate is False},
            ]
        )

    def change_clustering(self):
        return {"min_support": Project.open(self.project).settings.min_support + 1}

    def decide(self):
        with Project.open(self.project).review("A") as review:
            review.add(f"heading {next(NUMBERS)}")
            review.reject(self.terms(1)[0])

    def change_nothing(self):
        pass

    def change_description(self):
        number = next(NUMBERS)
        extends = Project.open(self.project).settings.extend
        iri = {} if extends else {"base_iri": f"https://example.com/{number}/"}
        return {"title": f"Title {number}", **iri}

    def edit_reference(self):
        overwrite(path := self.folder / "reference.csv", "term,BT\n{},{}\n".format(*self.terms(2)))
        return {"reference": path}

    def delete_output(self):
        self.any("project/exports/*").unlink()
        overwrite(self.any("project/exports/*"), "A user's own work, which is kept as a copy.")
        (self.project / "lists" / "terms.txt").unlink()

    def harm_cache(self):
        for path in self.random.sample(sorted(self.project.glob("cache/**/*.npz")), 5):
            data = bytearray(path.read_bytes())
            data[self.random.randrange(len(data))] ^= 0xFF
            path.write_bytes(self.random.choice([data, data[: len(data) // 2]]))
        self.any("project/cache/**/*.npz").unlink()


OF_TERMS = [
    *(Desk.edit_document, Desk.add_document, Desk.remove_document, Desk.rename_document),
    *(Desk.edit_list, Desk.name_list, Desk.edit_base, Desk.edit_weights, Desk.change_counting),
]
OF_DRAFT = [Desk.edit_top_concepts, Desk.change_clustering, Desk.decide]
OF_NOTHING = [Desk.change_nothing, Desk.change_description, Desk.edit_reference, Desk.delete_output]


@pytest.mark.parametrize("seed", range(int(os.environ.get("REBUILD_SEEDS", "1"))))
def test_after_any_change_a_rebuild_is_as_one_without_a_cache(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(shards, "SHARD_CHARACTERS", 2500)
    monkeypatch.setattr(contents, "WORTH_KEEPING", 0)
    desk, changes = Desk(tmp_path, seed), [*OF_TERMS, *OF_DRAFT, *OF_NOTHING]
    # Twice, so that the second changes only a file that the settings name already.
    changes += desk.random.sample([Desk.name_list, Desk.edit_top_concepts, Desk.edit_base], 2)
    for change in desk.random.sample(changes, len(changes)):
        before, settings = Project.open(desk.project).proposals, change(desk) or {}
        if harmed := desk.random.random() < 0.3:
            desk.harm_cache()
        expected = desk.rebuilt_without_cache(settings, redraft=change not in OF_NOTHING)
        found, steps = desk.rebuilt(settings)
        assert differences(found, expected) == [], change
        assert any("film.mp4" in note for note, _ in found["notes"])
        if change in OF_NOTHING:
            assert found["proposals"] == before
            assert harmed or steps == {"Saving the project"}, change
        elif change in OF_DRAFT:
            assert harmed or "Counting terms" not in steps, change


def test_only_settings_that_are_named_are_kept_from_the_stages():
    marked = Settings(**{field.name: "changed" for field in fields(Settings)})
    kept_back = {
        name for name, value in vars(settings_for_stages(marked)).items() if value != "changed"
    }
    described = {"title", "description", "creator", "publisher", "licence", "base_iri"}
    assert kept_back == described | {"corpus", "extend", "model", "top_concepts", "reference"}


def test_a_file_that_failed_is_tried_again(tmp_path, monkeypatch):
    def fail(source, _):
        raise FileError(source.name, "could not be converted in time.")

    desk = Desk(tmp_path, 0)
    overwrite(desk.corpus / "late.txt", TEXTS[5])
    with monkeypatch.context() as patch:
        patch.setitem(READERS, ".txt", fail)
        first, again = desk.rebuilt({}), desk.rebuilt({})
    assert differences(first[0], again[0]) == []
    assert again[1] == {"Reading documents", "Saving the project"}
    documents, _ = desk.rebuilt({})[0]["documents"]
    assert "late.txt" in [document.id for document in documents]


def test_a_document_that_changes_during_a_rebuild_is_noticed(tmp_path):
    class Editing(Progress):
        def set_aside(self, title, entries):
            desk.edit_document()

    desk = Desk(tmp_path, 0)
    desk.add_document()
    prepare((), desk.project)  # so that the files are known, but their text is not in the store
    with pytest.raises(ThesaurusBuilderError, match="The documents have just changed"):
        build((), desk.project, progress=Editing())
    expected = desk.rebuilt_without_cache({}, redraft=True)
    assert differences(desk.rebuilt({})[0], expected) == []


def test_what_is_said_of_other_languages_is_said_again(tmp_path):
    documents = write_documents(tmp_path / "documents", english=ENGLISH, french=FRENCH)
    first, again, options = Heard(), Heard(), {"language": "en,fr", "deduplicate": False}
    for heard in (first, again):
        build(documents, tmp_path / "project", use_model=False, progress=heard, **options)
    assert first.notes == again.notes and "French: 1 document" in again.notes[-1][0]
    assert again.steps == {"Saving the project"}


def test_results_depend_on_neither_shards_nor_batches_nor_threads(
    tmp_path, monkeypatch, sample_draft
):
    """The sample was drafted in one shard, where the threads were as many as the cores."""
    monkeypatch.setattr(shards, "SHARD_CHARACTERS", 5000)
    monkeypatch.setattr(batches, "_SIZE", 23)  # as if some vectors had been in the cache
    with threadpool_limits(3):
        demo(tmp_path / "project")
    assert differences(results(tmp_path / "project"), results(sample_draft.folder)) == []
