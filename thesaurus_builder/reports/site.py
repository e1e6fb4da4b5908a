"""A thesaurus as static pages, to be served at its base IRI. All links are relative."""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

from thesaurus_builder.corpus.detection import own_name
from thesaurus_builder.formats.display import UNTITLED, Display, filed, filing_key
from thesaurus_builder.progress import Progress
from thesaurus_builder.reports.pages import render_page
from thesaurus_builder.reports.site_wording import worded, wording_language
from thesaurus_builder.store.file_names import is_portable
from thesaurus_builder.thesaurus.changes import NOTE_NAMES
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.translations import preferred_in, shown_in
from thesaurus_builder.thesaurus.values import ConceptId, Group, Link

_OWN_FILE = re.compile(r".*\.(html|css|js|ttl|rdf|jsonld|txt)", re.IGNORECASE)
_ELSEWHERE = "-"
"""The folder for concepts whose IRI is no path below the base IRI, and for other languages."""
_LONGEST_PATH, _DEEPEST_LEVEL, _LONGEST_TRAIL = 150, 40, 12


class Pointer(NamedTuple):
    """A term that leads to a page; `via` is the UF that it is to be used for."""

    term: str
    page: str
    via: str = ""


def write_site(
    thesaurus: Thesaurus,
    folder: Path,
    downloads: Mapping[str, str],
    progress: Progress,
    other_languages: Iterable[str] = (),
) -> None:
    """The caller supplies the `downloads`, which are file names with their descriptions.

    Each other language in which a concept has a label gets the same pages, in a folder of its own.
    """
    folders = {thesaurus.metadata.language: ""}
    for tag in other_languages:
        if any(preferred_in(thesaurus, concept, tag) for concept in thesaurus.concepts):
            folders[tag] = f"{_ELSEWHERE}/{tag}/"
    for tag, own in folders.items():
        shown = shown_in(thesaurus, tag) if own else thesaurus
        _write_pages(shown, folder / own, folders, downloads, progress)


def _write_pages(
    thesaurus: Thesaurus,
    folder: Path,
    languages: Mapping[str, str],
    downloads: Mapping[str, str],
    progress: Progress,
) -> None:
    """`languages` has each one's folder, from the top of the site."""
    site = _Site(thesaurus)
    depth = languages[thesaurus.metadata.language].count("/")
    wording = wording_language(thesaurus.metadata.language)

    def write(name: str, text: str) -> None:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())

    def page(name: str, template: str, **values: object) -> None:
        common = {"root": "../" * name.count("/"), "about": thesaurus.metadata, "site": site}
        common |= {"wording": wording, "say": partial(worded, language=wording)}
        top = "../" * (depth + name.count("/"))
        same = "a-z.html" if template == "letter" else quote(name)  # each has its own letters
        versions = [(tag, own_name(tag), top + own + same) for tag, own in languages.items()]
        text = render_page(f"site/{template}.html", top=top, versions=versions, **common, **values)
        write(name, text)

    for name in ("site.css", "site.js"):
        write(
            name, (files("thesaurus_builder.reports") / "templates/site" / name).read_text("utf-8")
        )
    page("index.html", "home", downloads=downloads)
    page("hierarchy.html", "hierarchy")
    page("search.html", "search")
    for letter, name in site.letter_pages.items():
        page(name, "letter", letter=letter)
    write("terms.js", f"const TERMS = {json.dumps(site.searchable())};\n")
    if thesaurus.metadata.base_iri.endswith("#"):  # all such IRIs lead to the home page
        base = thesaurus.metadata.base_iri
        ends = [[thesaurus.iri(c).removeprefix(base), site.page(c)] for c in site.folders]
        write("fragments.js", f"const FRAGMENTS = new Map({json.dumps(ends)});\n")
    for done, (concept, path) in enumerate(site.folders.items()):
        if done % 100 == 0:
            progress.step("Writing the site", done, len(site.folders))
        if concept in thesaurus.concepts:
            page(f"{path}/index.html", "concept", concept=thesaurus.concepts[concept])
        else:
            page(f"{path}/index.html", "group", group=thesaurus.groups[concept])


class _Site:
    """What the templates ask about the thesaurus."""

    def __init__(self, thesaurus: Thesaurus) -> None:
        self.thesaurus, self.display = thesaurus, Display(thesaurus)
        self.title = thesaurus.metadata.title or UNTITLED
        self.folders = _folders(thesaurus)
        self.tops = self.display.filed(thesaurus.top_concepts())
        self.collections: list[str] = []
        self.collections_of: dict[ConceptId, list[str]] = defaultdict(list)
        self._arrays: dict[ConceptId, list[Group]] = defaultdict(list)
        for key in sorted(self.folders.keys() - thesaurus.concepts.keys(), key=self._group_order):
            if (group := thesaurus.groups[key]).under:
                self._arrays[group.under].append(group)
            elif group.members:
                self.collections.append(key)
                for member in group.members:
                    self.collections_of[member].append(key)
        self.note_names = {kind: n for kind, n in NOTE_NAMES.items() if kind != "editorialNote"}
        self.letters: dict[str, list[Pointer]] = defaultdict(list)
        for pointer in sorted(self._pointers(), key=lambda p: (filing_key(p.via or p.term), p)):
            self.letters[_letter(pointer.via or pointer.term)].append(pointer)
        first, *others = sorted(self.letters, key=lambda x: (len(x) > 1, x)) or ["A"]
        self.letter_pages = {first: "a-z.html"} | {
            x: f"a-z-{x.lower() if x.isascii() else ord(x)}.html" for x in others
        }

    def page(self, concept: ConceptId) -> str:
        return f"{quote(self.folders[concept])}/index.html"

    def kind(self, concept: ConceptId, relation: str, other: ConceptId) -> str:
        return self.thesaurus.kind_of(Link.of(concept, relation, other))

    def group_title(self, group: str) -> str:
        name = self.thesaurus.group_name(group)
        return f"<{name}>" if self.thesaurus.groups[group].under else name

    def _group_order(self, group: str) -> tuple[tuple[str, str], str]:
        return filing_key(self.thesaurus.group_name(group)), group

    def arranged(self, concept: ConceptId) -> list[tuple[str, list[ConceptId]]]:
        """Its narrower concepts: first those in no array, under "", and then each array's."""
        narrower = set(self.thesaurus.narrower(concept))
        arrays = {array.id: narrower & {*array.members} for array in self._arrays.get(concept, ())}
        loose = narrower.difference(*arrays.values())
        return [(key, self.filed(some)) for key, some in {"": loose, **arrays}.items() if some]

    def _below(self, concept: ConceptId) -> Iterator[tuple[str, ConceptId]]:
        """Each narrower concept, with a step before and after those of an array."""
        for array, members in self.arranged(concept):
            if array:
                yield "array", array
            yield from (("", member) for member in members if member in self.display.names)
            if array:
                yield "end of array", array

    def filed(self, concepts: Iterable[ConceptId]) -> list[ConceptId]:
        """Also those that are deprecated, or outside the thesaurus."""
        return filed(self.thesaurus, concepts)

    def trail(self, concept: ConceptId) -> list[ConceptId]:
        """One way down to it: from the top, unless that is very far."""
        trail = [concept]
        while len(trail) <= _LONGEST_TRAIL:
            above = self.display.filed(self.thesaurus.broader(trail[-1]) - set(trail))
            if not above:
                break
            trail.append(above[0])
        return trail[:0:-1]

    def tree(self) -> Iterator[tuple[str, ConceptId]]:
        """Steps: "open" and "close" a branch, a "leaf", or one with "more" on its own page.

        Each concept is opened once, so that the page grows no faster than the thesaurus.
        """
        opened: set[ConceptId] = set()
        below_a_top = {*self.tops}
        for concept in (pending := [*self.tops]):
            pending += (new := self.thesaurus.narrower(concept) - below_a_top)
            below_a_top |= new
        in_loops = self.display.filed(self.display.names.keys() - below_a_top)
        path: list[Iterator[tuple[str, ConceptId]]] = [(("", c) for c in self.tops + in_loops)]
        while path:
            around, step = next(path[-1], ("close", ""))
            if around == "close":
                path.pop()
            if around:
                if path:
                    yield around, step
            elif len(path) == 1 and step in opened:
                continue
            elif not self.thesaurus.narrower(step):
                opened.add(step)
                yield "leaf", step
            elif step in opened or len(path) > _DEEPEST_LEVEL:
                yield "more", step
            else:
                opened.add(step)
                path.append(self._below(step))
                yield "open", step

    def searchable(self) -> list[tuple[str, str, bool, list[str], list[str]]]:
        """Each concept's name, page, whether it is deprecated, its other labels and hidden ones."""
        return [
            (
                name := self.thesaurus.name(key),
                self.page(key),
                concept.deprecated,
                sorted({label.text for label in concept.preferred + concept.alternatives} - {name}),
                sorted(label.text for label in concept.hidden),
            )
            for key, concept in sorted(self.thesaurus.concepts.items())
        ]

    def _pointers(self) -> Iterator[Pointer]:
        for concept, name in self.display.names.items():
            yield Pointer(name, page := self.page(concept))
            yield from (Pointer(name, page, line.text) for line in self.display.synonyms(concept))


def _letter(term: str) -> str:
    first = filing_key(term)[0][:1].upper()[:1]
    return first if first.isupper() else "0-9" if first.isdigit() else "Other"


def _folders(thesaurus: Thesaurus) -> dict[ConceptId, str]:
    """The rest of each IRI after the base, if it can be a path on any system; else a hash."""
    base, folders, taken = thesaurus.metadata.base_iri, {}, set()
    for concept in sorted(thesaurus.concepts) + sorted(
        thesaurus.groups.keys() - thesaurus.concepts
    ):
        iri = thesaurus.iri(concept)
        parts = [unquote(part) for part in iri.removeprefix(base).removesuffix("/").split("/")]
        path = "/".join(parts)
        if not (
            iri.startswith(base)
            and len(path.encode()) <= _LONGEST_PATH
            and all(is_portable(part) and not _OWN_FILE.fullmatch(part) for part in parts)
            and parts[0] != _ELSEWHERE
            and path.casefold() not in taken
        ):
            path = f"{_ELSEWHERE}/{hashlib.sha256(iri.encode()).hexdigest()[:16]}"
        taken.add(path.casefold())
        folders[concept] = path
    return folders
