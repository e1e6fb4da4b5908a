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

    def find(self, text):
        """Open the card of the first term that a search finds."""
        self.press("Shift+T", "Shift+B", "/")
        self.enter(text)

    def filter(self, text, listing="Terms"):
        self.press("Shift+T", "Shift+F")
        self.page.get_by_label("List", exact=True).select_option(label=listing)
        self.wait()
        self.press("Escape", "/")
        self.page.keyboard.insert_text(text)
        self.wait()
        self.press("Enter")

    def choose(self, text, option):
        """In the dialog that finds a term."""
        self.page.keyboard.insert_text(text)
        self.page.wait_for_selector(f".options [aria-selected=true] strong:text-is('{option}')")
        self.press("Enter")

    def term(self):
        return self.text(".title h2").strip()

    def listed(self):
        return self.page.locator(".rows .text").all_inner_texts()

    def row(self, label):
        return self.page.locator(".tree li", has=self.page.get_by_text(label, exact=True))

    def ticks(self):
        read = """(ticks) => ticks.map((tick) =>
            [tick.querySelector(".text").firstChild.data, tick.control.checked])"""
        return list(map(tuple, self.page.locator(".card .tick").evaluate_all(read)))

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
