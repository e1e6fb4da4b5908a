"""Extend the Unified Astronomy Thesaurus from a whole textbook, by the page alone.

    python -m benchmarks.extend_on_page

Twenty proposals are accepted and released. It fails unless the release differs from the original
by just those, both in `compare` and statement by statement. The tests use a few chapters.
"""

import shutil
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support import SHARED
from tests.web.astronomy import extend_and_release
from tests.web.taxonomist import Taxonomist, serving


def main() -> None:
    documents = sorted((SHARED / "data/astronomy/corpus").iterdir())
    original = SHARED / "data/references/uat.rdf.gz"
    with (
        tempfile.TemporaryDirectory() as scratch,
        serving(cwd=scratch) as (_, address),
        sync_playwright() as playwright,
    ):
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        start, user = time.perf_counter(), Taxonomist(page, address)
        user.start("Astronomy")
        terms, links = extend_and_release(user, documents, original, Path(scratch, "astronomy"))
        seconds = time.perf_counter() - start
    print(f"From {len(documents)} documents to a checked release in {seconds:.0f} s. It adds:")
    print(*sorted(terms), *sorted(map(" ".join, links)), sep="\n")


if __name__ == "__main__":
    main()
