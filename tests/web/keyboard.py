"""A reviewer who has no mouse."""

from tests.review.samples import lines
from thesaurus_builder import Project


class Keyboard:
    def __init__(self, page, address):
        self.page = page
        page.goto(address)
        self.wait()

    def wait(self):
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        self.page.wait_for_selector("body[aria-busy=false]", timeout=120_000)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.wait()

    def enter(self, text):
        self.page.keyboard.insert_text(text)
        self.press("Enter")

    def find(self, screen, text):
        self.press(screen, "/")
        self.enter(text)

    def activate(self, name):
        """Tab to the control with this name, and press it."""
        focused = "document.activeElement.ariaLabel ?? document.activeElement.innerText"
        for _ in range(200):
            if self.page.evaluate(focused) == name:
                return self.press("Enter")
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {name}")

    def text(self, selector):
        return self.page.inner_text(selector)


def accepted(project):
    return lines(Project.open(project.folder).thesaurus(only_accepted=True))
