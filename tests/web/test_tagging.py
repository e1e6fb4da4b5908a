"""Coverage, and the thesaurus as a searcher meets it."""

import pytest

from tests.tagging.samples import build_extension
from tests.web.conftest import listening
from tests.web.taxonomist import Taxonomist
from thesaurus_builder.web.workspace import Workspace


@pytest.fixture
def project(tmp_path):
    return build_extension(tmp_path)


@pytest.fixture
def user(page, project):
    with listening(Workspace(project.folder, "A")) as address:
        yield Taxonomist(page, address)


def found(user):
    return sorted(
        text.rpartition("/")[2] for text in user.page.locator(".hit cite").all_inner_texts()
    )


def search(user, text):
    user.page.get_by_label("Search the documents").fill(text)
    user.press("Enter")


def test_a_lacking_phrase_is_one_key_from_being_added(user, project, tmp_path):
    def labels():
        thesaurus = project.thesaurus(only_accepted=True)
        return set(map(thesaurus.name, thesaurus.concepts))

    user.go("Coverage")
    assert user.rows("Documents that nothing covers")[0][:2] == ("soup.txt", "<b>Soup</b>")
    before, phrase = labels(), user.text(".lacking h2")
    user.press("a")
    assert "Added" in user.text("#notice")
    assert labels() - before == {phrase} and user.text(".lacking h2") != phrase
    assert "before your additions" in user.text(".banner")
    user.press("z")
    assert labels() == before and user.text(".lacking h2") == phrase
    page = user.download("Page for a client", tmp_path).read_text(encoding="utf-8")
    assert "soup.txt" in page and "Zebra" not in page
    assert "glacier" not in user.download("CSV", tmp_path).read_text(encoding="utf-8")


def test_a_search_finds_synonyms_and_narrower_terms_and_offers_related_ones(user):
    loans = [f"loan-{n}.txt" for n in range(6)]
    user.go("Search")
    search(user, "Borrowing")
    assert found(user) == ["house.txt", *loans]
    assert "See also banks (finance)" in " ".join(user.text(".expansion").split())
    search(user, "finance")
    assert found(user) == ["house.txt", *loans]
    user.press("Escape", "n")
    assert found(user) == []
    search(user, "morgage")
    assert found(user) == ["house.txt"] and user.text(".hit mark").lower().startswith("home loan")
    search(user, "erosion of banks")
    assert found(user) == ["river.txt"]
    search(user, "glac")
    assert "Did you mean glaciers?" in user.text(".empty")


def test_from_the_treemap_to_a_branch_and_to_an_entry(user):
    user.go("Coverage")
    user.page.locator(".treemap").get_by_role("link", name="landforms").click(
        position={"x": 20, "y": 10}
    )
    user.wait()
    assert found(user) == ["river.txt"]
    user.page.locator(".branches").get_by_role("link", name="erosion").click()
    user.wait()
    user.page.get_by_role("link", name="Open its entry").click()
    user.wait()
    user.press("d")
    assert found(user) == ["river.txt"]
