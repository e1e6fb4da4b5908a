"""The files of a release."""

import shutil
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from thesaurus_builder.files import write_bytes
from thesaurus_builder.formats import FORMATS, write_thesaurus
from thesaurus_builder.formats.display import UNTITLED
from thesaurus_builder.formats.output import save_lines
from thesaurus_builder.formats.rdf.writers import write_every_syntax
from thesaurus_builder.progress import Progress
from thesaurus_builder.reports.pages import render_page
from thesaurus_builder.reports.site import write_site
from thesaurus_builder.tables import write_workbook
from thesaurus_builder.thesaurus.changes import Change, changes_between
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.statements import without_editorial_notes

_FILES = {
    "thesaurus.ttl": "turtle",
    "thesaurus.rdf": "rdfxml",
    "thesaurus.jsonld": "jsonld",
    "thesaurus.nt": "ntriples",
    "thesaurus.txt": "text",
    "hierarchy.txt": "hierarchy",
    "tagged.txt": "tagged",
    "relations.csv": "relations",
    "concepts.csv": "concepts",
    "thesaurus.zthes": "zthes",
    "synonyms.txt": "solr",
    "sharepoint.csv": "sharepoint",
}
_ON_THE_SITE = ("thesaurus.ttl", "thesaurus.rdf", "thesaurus.jsonld", "thesaurus.txt")


def write_release(
    folder: Path,
    thesaurus: Thesaurus,
    before: Thesaurus,
    changes: Sequence[Change],
    since: str,
    progress: Progress,
    other_languages: Sequence[str] = (),
) -> None:
    """The `changes` are counted from `before`, which `since` names unless it is empty."""
    metadata = thesaurus.metadata
    title = f"{metadata.title or UNTITLED}, version {metadata.version}"
    contents = [f"{title} ({metadata.modified})", ""]
    notes = write_every_syntax(thesaurus, folder / "thesaurus")
    for done, (name, format) in enumerate(_FILES.items()):
        progress.step("Writing the formats", done, len(_FILES))
        contents.append(f"{name:18}{FORMATS[format].description}")
        if name not in notes:
            notes[name] = write_thesaurus(thesaurus, folder / name, format)
        contents += (" " * 20 + loss for loss in notes[name])
    contents += [
        f"{'changes.html':18}The list of changes; also as changes.xlsx",
        f"{'site':18}Web pages, to be served at {metadata.base_iri}",
    ]
    save_lines(folder / "README.txt", contents)

    progress.step("Listing the changes")
    heading = f"Changes since {since}" if since else "The first release: everything is new"
    kinds = Counter(change.kind for change in changes).most_common()
    rows = [(change.term, change.kind, change.old, change.new, change.iri) for change in changes]
    summary = [(title, None), (f"Released on {metadata.modified}", None), (heading, None), *kinds]
    write_workbook(
        folder / "changes.xlsx",
        {
            "Changes": (("Term", "Change", "Before", "After", "IRI"), rows),
            "Summary": (("Change", "Count"), summary),
        },
    )
    _write_changes_page(folder, title, metadata.modified, heading, changes)

    downloads = {name: FORMATS[_FILES[name]].description for name in _ON_THE_SITE}
    downloads["changes.html"] = "List of changes"
    site, public = folder / "site", without_editorial_notes(thesaurus)
    write_site(public, site, downloads, progress, other_languages)
    for name in _ON_THE_SITE:
        if public is thesaurus:
            shutil.copyfile(folder / name, site / name)
        else:
            write_thesaurus(public, site / name, _FILES[name])
    public_before = without_editorial_notes(before)
    if public is not thesaurus or public_before is not before:
        changes = changes_between(public_before, public)
    _write_changes_page(site, title, metadata.modified, heading, changes)


def _write_changes_page(
    folder: Path, title: str, date: str, heading: str, changes: Sequence[Change]
) -> None:
    page = render_page(
        "changes.html",
        title=title,
        date=date,
        heading=heading,
        kinds=Counter(change.kind for change in changes).most_common(),
        changes=[list(rows) for _, rows in groupby(changes, lambda change: change.iri)],
    )
    write_bytes(folder / "changes.html", page.encode())
