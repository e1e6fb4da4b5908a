"""axe-core finds nothing serious on any screen or dialog, in light or in dark."""

import shutil

import pytest

from tests.support import ROOT
from tests.web.conftest import listening
from tests.web.taxonomist import Taxonomist
from thesaurus_builder import Project
from thesaurus_builder.web.workspace import Workspace

AXE = ROOT / "node_modules/axe-core/axe.min.js"
FIND = """async (options) => (await axe.run({ ...options, resultTypes: ["violations"] })).violations
  .filter(({ impact }) => impact === "serious" || impact === "critical")
  .flatMap(({ id, nodes }) => nodes.slice(0, 3).map((node) => `${id}: ${node.html.slice(0, 150)}`))
"""


class Inspector(Taxonomist):
    def __init__(self, page, address):
        if not AXE.exists():
            pytest.skip("needs axe-core, which .ci/run installs with npm")
        super().__init__(page, address)
        page.evaluate(AXE.read_text(encoding="utf-8"))
        self.found = []

    def inspect(self, name):
        found = self.page.evaluate(FIND, {})
        self.page.emulate_media(color_scheme="dark")
        found += self.page.evaluate(FIND, {"runOnly": ["color-contrast", "link-in-text-block"]})
        self.page.emulate_media(color_scheme="light")
        self.found += (f"{name}: {violation}" for violation in found)


def test_the_first_screen(page, tmp_path):
    with listening(Workspace(None, home=tmp_path)) as address:
        user = Inspector(page, address)
        user.inspect("Start")
    assert not user.found, "\n".join(user.found)


def test_every_screen_and_dialog(page, sample_draft, tmp_path):
    project = Project.open(shutil.copytree(sample_draft.folder, tmp_path / "copy"))
    project.review("A").accept("asset", "liability")
    project.review("B").reject("liability", comment="Too broad.")
    with listening(Workspace(project.folder, "A")) as address:
        user = Inspector(page, address)
        for link in page.locator("nav a").all():
            link.click()
            user.wait()
            user.inspect(page.url.split("#")[1])
        user.press("Shift+Q", "/")
        user.enter("asset")
        user.inspect("Found")
        user.press("Escape")
        user.find("asset")
        for name, keys in {
            "Record": ["o"],
            "Documents": ["d"],
            "Place": ["m"],
            "Branch": ["Escape", "b", "Space"],
            "Belonging": ["Escape", "e"],
            "Withdraw": ["Escape", "r"],
            "Split": ["Escape", "p"],
            "Keys": ["Escape", "?"],
            "Candidates": ["Escape", "Shift+D", "Space", "1"],
            "Filter": ["Escape", "Shift+F"],
        }.items():
            user.press(*keys)
            user.inspect(name)
        user.select("List", "RT")
        user.inspect("Link")
    assert not user.found, "\n".join(user.found)
