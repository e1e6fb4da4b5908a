"""From the handbook's documents to a release, by keyboard, counting the decisions.

    python -m benchmarks.walk [--cards] [--drafted PROJECT] [--firefox]

A scripted reviewer works towards handbook_thesaurus.txt, and takes no other place for a term than
the one given there. It leaves the ticks as they are offered. It accepts each branch after unticking
its strays or, with --cards, answers every term's card. It fails unless the release has exactly that
hierarchy. --drafted starts from a copy of a project that is built already.

The browser is Chromium. --firefox needs playwright 1.58: 1.66 sends a command that the ESR lacks.
"""

import argparse
import shutil
import tempfile
from collections import Counter
from pathlib import Path

from playwright.sync_api import Browser, Playwright, sync_playwright
from rdflib import RDF, SKOS, Graph

from tests.support import SHARED
from tests.web.taxonomist import Taxonomist, serving
from tests.web.test_firefox import NO_NETWORK
from thesaurus_builder import Project, list_decisions

BRANCH_ROWS = """(rows) => rows.map((row) => [
    row.querySelector(".term").textContent, +row.style.getPropertyValue("--level")])"""
CARD = """() => [".title h2", "button.place strong", ".bar [data-key=a]"].map((selector) =>
    [...document.querySelectorAll(selector)].map((element) => element.textContent))"""


class Aim:
    def __init__(self, path: Path) -> None:
        self.broader: dict[str, str | None] = {}
        self.preferred: dict[str, str] = {}
        above: list[str] = []
        for line in path.read_text(encoding="utf-8").splitlines():
            if not line.startswith("#"):
                term, _, others = map(str.strip, line.partition("="))
                del above[(len(line) - len(line.lstrip())) // 2 :]
                self.broader[term] = above[-1] if above else None
                self.preferred |= {other.strip(): term for other in others.split("|") if other}
                above.append(term)
        self._spellings = {term.casefold(): term for term in (*self.preferred, *self.broader)}

    def spelled(self, term: str) -> str:
        """A draft may have the same term in another case."""
        return self._spellings.get(term.casefold(), term)


class Walker(Taxonomist):
    def __init__(self, page, address, folder, aim):
        super().__init__(page, address)
        self.folder, self.aim = folder, aim
        self.counts = Counter()

    def decide(self, what, *keys, typing=None):
        self.press(*keys)
        if typing:
            self.enter(typing)
        problems = self.page.locator("dialog .problem, .notice.failed").all_inner_texts()
        if self.page.locator(".offers button").count():
            self.counts["(refusals, answered by removing the link in the way)"] += 1
            self.page.locator(".offers button").last.press("Enter")
            self.wait()
        else:
            assert not problems, problems
        self.counts[what] += 1
        assert self.counts[what] < 1000, "It is going round in circles."

    def terms(self):
        thesaurus = Project.open(self.folder).thesaurus()
        return {self.aim.spelled(thesaurus.name(c.id)) for c in thesaurus.concepts_in_use()}

    def settle_outline(self):
        def headings():
            return [*map(self.aim.spelled, self.page.locator(".headings strong").all_inner_texts())]

        def turn_to(heading):
            self.page.locator(".headings li").nth(headings().index(heading)).click()

        aim, drafted = self.aim, headings()
        for heading in drafted:
            turn_to(heading)
            if (name := aim.preferred.get(heading)) and name not in headings():
                self.decide("Outline: rename", "n", typing=name)
            elif name:
                self.decide("Outline: merge", "g", typing=name)
            elif heading not in aim.broader:
                self.decide("Outline: remove", "r", "Enter")
        for heading in headings():
            if aim.broader[heading] in self.terms():
                turn_to(heading)
                self.decide("Outline: put under another", "m", typing=aim.broader[heading])
        self.decide("Outline: accept", "a")

    def add(self, terms):
        """Each from its card if it is a candidate, and otherwise by hand."""
        for term in terms:
            self.find(term)
            if self.aim.spelled(self.term()) == term and self.text(".title .chip") == "Candidate":
                self.answer_card("Candidate")
                continue
            self.press("Shift+N")
            self.page.get_by_label("Broader term").fill(self.aim.broader[term] or "")
            self.page.get_by_label("Preferred label").focus()
            self.decide("Add by hand", typing=term)
        self.press("Shift+B")

    def accept_branch(self, top):
        self.find(top)
        self.press("Shift+B")
        if not self.page.locator("[data-key=b]").count():
            return
        self.press("b")
        rows, above = self.page.locator(".checklist > li"), [top]
        for n, (label, level) in enumerate(rows.evaluate_all(BRANCH_ROWS)):
            term = self.aim.spelled(label)
            del above[level + 1 :]
            box = rows.nth(n).locator("[name=term]")
            if self.aim.broader.get(term) != above[-1] and box.is_enabled():
                box.press("Space")
                self.counts["(strays unticked)"] += 1
            above.append(term)
        self.decide("Accept a branch", "Enter")

    def answer_card(self, kind="Card"):
        (term,), places, keeping = ([*map(self.aim.spelled, x)] for x in self.page.evaluate(CARD))
        place = self.aim.broader.get(term)
        if term in self.aim.preferred:
            self.decide(f"{kind}: make it a UF", "g", typing=self.aim.preferred[term])
        elif term not in self.aim.broader:
            is_accepted = self.text(".title .chip") == "Accepted"
            self.decide(f"{kind}: reject", "r", *(["Enter"] if is_accepted else []))
        elif not places and keeping:
            self.decide(f"{kind}: only its ticks", "a")
        elif place in places:
            self.decide(f"{kind}: one of the five places", str(places.index(place) + 1))
        elif place:
            self.decide(f"{kind}: another place, typed", "m", typing=place)
        else:
            self.decide(f"{kind}: at the top", "m", "ArrowUp", "Enter")

    def answer_cards(self):
        self.page.goto(self.page.url.partition("#")[0])
        self.wait()
        while self.page.locator(".split .card .naming-line").count():
            self.answer_card()

    def move_the_rest(self):
        """Such as a heading whose broader term had not been added when the outline was settled."""
        thesaurus, spelled = Project.open(self.folder).thesaurus(), self.aim.spelled
        for concept in thesaurus.concepts_in_use():
            term = spelled(thesaurus.name(concept.id))
            above = {spelled(thesaurus.name(other)) for other in thesaurus.broader(concept.id)}
            if (place := self.aim.broader[term]) and above != {place}:
                self.find(term)
                self.decide("Move", "m", typing=place)

    def judge_clusters(self):
        """Two siblings are related. The aim says nothing of any other cluster."""
        self.press("Shift+C")
        while terms := self.page.locator(".groups a").all_inner_texts():
            places = {self.aim.broader.get(self.aim.spelled(term)) for term in terms}
            are_siblings = len(terms) == 2 and len(places) == 1 and None not in places
            self.decide("Cluster", *(["g", "4"] if are_siblings else ["u"]))

    def walk(self, by_cards):
        aim = self.aim
        self.go("Outline")
        self.settle_outline()
        present = self.terms()
        needed = {*aim.broader.values(), *aim.preferred.values()} - present
        self.add([term for term in aim.broader if term in needed])
        for top in () if by_cards else (t for t, above in aim.broader.items() if not above):
            self.accept_branch(top)
        self.answer_cards()
        present = self.terms()
        self.add([term for term in aim.broader if term not in present])
        self.move_the_rest()
        self.judge_clusters()
        self.go("Release")
        self.click("Set the base IRI…")
        self.enter("https://example.com/handbook/")
        self.release("1.0")


def check(folder: Path, aim: Aim) -> None:
    graph = Graph().parse(folder / "releases/1.0/thesaurus.ttl")
    concepts = graph.subjects(RDF.type, SKOS.Concept)
    name = {c: aim.spelled(str(graph.value(c, SKOS.prefLabel))) for c in concepts}
    found = {(name[c], name.get(b)) for c in name for b in [*graph.objects(c, SKOS.broader)] or [0]}
    counts = {
        "concepts": len(name),
        "top concepts": sum(above is None for _, above in found),
        "UF": len([*graph.subject_objects(SKOS.altLabel)]),
        "RT": len([*graph.subject_objects(SKOS.related)]) // 2,
        "definitions": len([*graph.subject_objects(SKOS.definition)]),
    }
    print("Released:", ", ".join(f"{count} {what}" for what, count in counts.items()))
    assert found == set(aim.broader.items()), found ^ set(aim.broader.items())


def launch(playwright: Playwright, firefox: bool) -> Browser:
    if not firefox:
        return playwright.chromium.launch(executable_path=shutil.which("chromium"))
    return playwright.firefox.launch(
        channel="moz-firefox",
        executable_path=shutil.which("firefox-esr"),
        firefox_user_prefs=NO_NETWORK,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cards", action="store_true")
    parser.add_argument("--firefox", action="store_true")
    parser.add_argument("--drafted", type=Path)
    options, aim = parser.parse_args(), Aim(Path(__file__).with_name("handbook_thesaurus.txt"))
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch, "handbook")
        if options.drafted:
            shutil.copytree(options.drafted, folder)
        with serving("--project", folder) as (_, address):
            browser = launch(playwright, options.firefox)
            page = browser.new_page(viewport={"width": 1280, "height": 800})
            user = Walker(page, address, folder, aim)
            if not options.drafted:
                user.start("Staff handbook")
                corpus = SHARED / "data/handbook/corpus"  # zipped: Firefox cannot be given a folder
                user.upload("Add files…", shutil.make_archive(f"{scratch}/pages", "zip", corpus))
                user.build()
            print(f"Drafted: {len(user.terms())} concepts")
            try:
                user.walk(options.cards)
            finally:
                for what, count in sorted(user.counts.items()):
                    print(f"{count:5}  {what}")
        print(f"{len(list_decisions(folder)):5}  decisions in the log")
        check(folder, aim)


if __name__ == "__main__":
    main()
