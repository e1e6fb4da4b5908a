"""How quickly the review page answers a decision in a thesaurus of 5,000 concepts.

    python benchmarks/review.py [PROJECT]

The project is drafted from four textbooks, unless it is there already, and a copy is reviewed in
Chromium. The peers are what a decision would cost if the thesaurus were derived again each time,
and what the disk alone takes to commit a row.
"""

import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles

from data_sets import DATA
from playwright.sync_api import Page, sync_playwright

from thesaurus_builder import Project, build

CORPORA = [DATA / name / "corpus" for name in ("accounting", "economics", "astronomy", "anatomy")]
CONCEPTS, PRESSES = 5_000, 40

# From the key to the confirmation, to the next card as painted, and until nothing is left to draw.
TIMED_PRESS = """(key) => {
    const start = performance.now();
    const elapsed = () => performance.now() - start;
    const change = (selector, options, isAwaited = () => true) => new Promise((done) => {
        const observer = new MutationObserver(() => isAwaited() && done(observer.disconnect()));
        observer.observe(document.querySelector(selector), options);
    });
    const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const times = [
        change("#notice", {childList: true}),
        change(".detail", {childList: true}).then(painted),
        change("body", {attributes: true}, () => document.body.ariaBusy === "false"),
    ].map((moment) => moment.then(elapsed));
    document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
    return Promise.all(times);
}"""


def spread(milliseconds: list[float]) -> str:
    return f"{median(milliseconds):6.0f} {quantiles(milliseconds, n=20)[-1]:6.0f}"


def press(page: Page, screen: str, keys: str) -> str:
    page.evaluate("(screen) => { location.hash = screen }", screen)
    page.wait_for_selector(f"body[aria-busy=false] a[href='#{screen}'][aria-current]", timeout=0)
    times = []
    for n in range(PRESSES):
        page.wait_for_timeout(300)  # a very quick reviewer
        times.append(page.evaluate(TIMED_PRESS, keys[n % len(keys)]))
    return " ".join(spread(list(column)) for column in zip(*times, strict=True))


def review(folder: Path) -> None:
    command = [sys.executable, "-m", "thesaurus_builder", "review", "--no-browser", "--project"]
    with (
        subprocess.Popen([*command, folder], stdout=subprocess.PIPE, text=True) as server,
        sync_playwright() as playwright,
    ):
        try:
            assert server.stdout
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.goto(server.stdout.readline().split()[-1])
            print(f"{'':26}    confirmed     next card     all drawn")
            print(f"{'ms':26}" + " median    95%" * 3)
            for name, screen, keys in [
                ("Judge a cluster", "clusters", "4"),
                ("Keep or reject a term", "tree", "12r"),
                ("Undo", "tree", "z"),
            ]:
                print(f"{name:27}{press(page, screen, keys)}", flush=True)
        finally:
            server.kill()


def peers(folder: Path) -> None:
    derivations, commits = [], []
    with closing(sqlite3.connect(folder / "peer.sqlite", isolation_level=None)) as database:
        database.execute("CREATE TABLE rows (n)")
        for _ in range(10):
            start = time.perf_counter()
            Project.open(folder).review_state()
            middle = time.perf_counter()
            database.execute("INSERT INTO rows VALUES (1)")
            derivations.append(1000 * (middle - start))
            commits.append(1000 * (time.perf_counter() - middle))
    print(f"{'Peer: derive it all again':27}{median(derivations):6.0f}")
    print(f"{'Peer: commit one row':27}{median(commits):6.0f}")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        drafted = Path(sys.argv[1]) if sys.argv[1:] else Path(scratch, "drafted")
        if not drafted.exists():
            build(CORPORA, drafted, max_terms=CONCEPTS, use_model=False)
        folder = Path(shutil.copytree(drafted, Path(scratch, "reviewed")))
        thesaurus = Project.open(folder).thesaurus()
        print(f"{len(thesaurus.concepts):,} concepts, {len(thesaurus.suggestions):,} suggestions")
        review(folder)
        peers(folder)


if __name__ == "__main__":
    main()
