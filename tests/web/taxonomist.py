"""Someone who does the whole job on the page, by what its buttons and fields are called."""

import json
import subprocess
import sys
import urllib.request
from contextlib import contextmanager
from urllib.error import HTTPError

from tests.web.keyboard import Keyboard


def ask(address, path, body=None, **headers):
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    names = {name.replace("_", "-"): value for name, value in headers.items()}
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        response = direct.open(urllib.request.Request(address + path, data, names))
    except HTTPError as refusal:
        response = refusal
    with response:
        return response.status, response.read().decode()


@contextmanager
def serving(*options, cwd=None):
    """`thesaurus-builder review` in a process of its own, and its address."""
    command = [sys.executable, "-m", "thesaurus_builder", "review", "--no-browser", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=cwd) as server:
        try:
            yield server, server.stdout.readline().split()[-1]
        finally:
            server.kill()


class Taxonomist(Keyboard):
    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).last

    def go(self, screen):
        self.page.locator("nav").get_by_role("link", name=screen).click()
        self.wait()

    def click(self, name):
        self.button(name).click()
        self.wait()

    def fill(self, label, text):
        self.page.get_by_label(label).last.fill(text)
        self.press("Tab")

    def select(self, label, option):
        self.page.get_by_role("combobox", name=label).first.select_option(label=option)
        self.wait()

    def upload(self, name, files):
        with self.page.expect_file_chooser() as chooser:
            self.button(name).click()
        chooser.value.set_files(files)
        self.wait()

    def download(self, name, folder):
        with self.page.expect_download() as download:
            self.click(name)
        download.value.save_as(path := folder / download.value.suggested_filename)
        return path

    def rows(self, title):
        """The rows of the folded table with this title."""
        table = self.page.locator(".fold", has=self.page.locator("summary", has_text=title)).first
        cells = "(rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent))"
        return list(map(tuple, table.locator("tr:has(td)").evaluate_all(cells)))

    def start(self, title):
        self.fill("Title", title)
        self.click("Make the project")

    def build(self):
        self.go("Build")
        self.page.locator("[data-key=b]").click()
        self.wait()
        self.page.wait_for_selector("[data-key=b]", timeout=300_000)
        self.wait()
        assert "The draft is ready" in self.text("main")

    def release(self, version):
        self.go("Release")
        self.click("Release…")
        self.fill("Version", version)
        self.click("Release")
        assert f"Released {version}" in self.text("#notice")
