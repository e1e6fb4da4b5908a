import os

import pytest
from hypothesis import settings

from tests.support import program
from thesaurus_builder import build, demo

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything that tests need, so a skip there is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
    return report


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)  # as long as an action may take; 5 s is short under load
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program("chromium"))
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    """A fresh tab; a script error in it fails the test."""
    errors = []
    with browser.new_context(viewport={"width": 1360, "height": 860}) as context:
        tab = context.new_page()
        tab.on("pageerror", errors.append)
        yield tab
    assert errors == []


@pytest.fixture(scope="session")
def sample_draft(tmp_path_factory):
    """The demo project, drafted with the model. Tests only read it."""
    return demo(tmp_path_factory.mktemp("demo"))


@pytest.fixture
def draft(tmp_path_factory):
    """Drafts from one text, without the model. Lists are given as their lines."""

    def drafted(text, **settings):
        folder = tmp_path_factory.mktemp("draft")
        (folder / "text.txt").write_text(text, encoding="utf-8")
        for name, lines in settings.items():
            if isinstance(lines, list):
                settings[name] = folder / f"{name}.list"
                settings[name].write_text("\n".join(lines), encoding="utf-8")
        settings = {"use_model": False, "deduplicate": False} | settings
        return build(folder / "text.txt", folder / "project", **settings)

    return drafted
