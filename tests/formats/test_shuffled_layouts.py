"""A thesaurus in any layout, with its columns shuffled and renamed, comes back or is refused."""

import csv
import random
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.formats.reading import Notes, save_book
from thesaurus_builder.errors import LayoutError
from thesaurus_builder.formats import read_thesaurus

WORDS = "oak elm ash fir yew box bay fig pine lime teak palm plum pear beech birch larch".split()
USUAL = {
    "id": ["ID", "Unique ID", "Concept IRI", "Term No", "identifier"],
    "term": ["Term", "Name", "Preferred label", "Begriff", "skos:prefLabel", "LABEL"],
    "parent": ["Parent", "Parent ID", "Broader term", "BT", "Oberbegriff", "parent_id"],
    "children": ["Children", "Narrower terms", "NT"],
    "UF": ["Synonyms", "UF", "Alternative labels"],
    "note": ["Definition", "Description"],
    "path": ["Path", "Full path", "Category"],
    "code": ["Code", "Notation", "Number"],
    "depth": ["Level", "Depth"],
    "French": ["fr", "French", "Label (fr)", "name_fr"],
}
LEVELS = ["Level {}", "Tier {}", "L{}", "Ebene {}", "category_{}"]
MEANINGLESS = "Alpha Beta Gamma Delta Epsilon Zeta Eta Theta Iota Kappa Lambda".split()


def forest(chance):
    """Paths from the top, in the order of an outline. Some term has several below it."""
    names = chance.sample([f"{a} {b}" for a in WORDS for b in WORDS], chance.randint(6, 25))
    paths = [(names[0],), (names[0], names[1]), (names[0], names[2])]
    for name in names[3:]:
        paths.append((*chance.choice([(), *(path for path in paths if len(path) < 4)]), name))
    return sorted(paths)


def columns_of(layout, paths, chance):
    pattern = chance.choice(["{}", "C{}", "https://v.test/{}"])
    start = chance.choice([1, 100])
    numbers = chance.sample(range(start, start + len(paths)), len(paths))
    ids = {path: pattern.format(number) for path, number in zip(paths, numbers, strict=True)}
    terms = {"term": [path[-1] for path in paths]}
    depths = range(max(map(len, paths)))
    match layout:
        case "parent identifiers":
            return terms | {"id": [*ids.values()], "parent": [ids.get(p[:-1], "") for p in paths]}
        case "parent terms":
            return terms | {"parent": ["".join(path[-2:-1]) for path in paths]}
        case "children":
            below = ["|".join(ids[q] for q in paths if q[:-1] == path) for path in paths]
            return terms | {"id": [*ids.values()], "children": below}
        case "full levels":
            return {n: ["".join(path[n : n + 1]) for path in paths] for n in depths}
        case "stepped levels":
            return {n: [path[n] if len(path) == n + 1 else "" for path in paths] for n in depths}
        case "paths":
            return {"path": list(map(" > ".join, paths)), "id": [*ids.values()]}
        case "numbers":
            codes = {(): ""}
            for path in paths:
                place = sum(other[:-1] == path[:-1] for other in codes if other) + 1
                codes[path] = f"{codes[path[:-1]]}.{place}".lstrip(".")
            return terms | {"code": [codes[path] for path in paths]}
        case "depths":
            return terms | {"depth": [str(len(path)) for path in paths]}
        case "languages":
            french = {"French": [f"le {path[-1]}" for path in paths]}
            return columns_of("parent identifiers", paths, chance) | french


LAYOUTS = [
    *("parent identifiers", "parent terms", "children", "full levels", "stepped levels"),
    *("paths", "numbers", "depths", "languages"),
]


def read_back(layout, seed, renamed):
    """`renamed` is the share of headings that mean nothing. Gives whether it was read."""
    chance = random.Random(seed)
    paths = forest(chance)
    columns = columns_of(layout, paths, chance)
    if chance.random() < 0.5:
        columns["UF"] = [f"{path[-1]} wood" if chance.random() < 0.4 else "" for path in paths]
    if chance.random() < 0.5:
        columns["note"] = [f"What is known as {path[-1]} in the timber trade." for path in paths]
    level, unused = chance.choice(LEVELS), chance.sample(MEANINGLESS, len(MEANINGLESS))
    renames_levels, headings = chance.random() < renamed, {}
    for key in chance.sample(list(columns), len(columns)):
        if isinstance(key, int):
            headings[key] = unused.pop() if renames_levels else level.format(key + 1)
        else:
            headings[key] = unused.pop() if chance.random() < renamed else chance.choice(USUAL[key])
    rows = [[*headings.values()], *map(list, zip(*map(columns.get, headings), strict=True))]
    with tempfile.TemporaryDirectory() as folder:
        if chance.random() < 0.1:
            path = save_book(Path(folder, "x.xlsx"), {"S": rows})
        else:
            with (path := Path(folder, "x.csv")).open("w", encoding="utf-8", newline="") as file:
                csv.writer(file, delimiter=chance.choice(",;\t")).writerows(rows)
        try:
            thesaurus = read_thesaurus(path, language="en", progress=(notes := Notes()))
        except LayoutError as error:
            assert any(heading in error.problem for heading in headings.values()), error
            return False
    name, concepts = thesaurus.name, thesaurus.concepts.values()
    said = f"{seed} {rows[:4]} {notes.heard}"
    links = {(name(link.source), name(link.target)) for link in thesaurus.links()}
    assert sorted(map(name, thesaurus.concepts)) == sorted(path[-1] for path in paths), said
    assert links == {(path[-1], path[-2]) for path in paths if path[1:]}, said
    found = {
        "UF": {label.text for concept in concepts for label in concept.alternatives},
        "note": {note.text for concept in concepts for note in concept.notes},
        "French": {text for concept in concepts for text, tag in concept.preferred if tag == "fr"},
    }
    for key, values in found.items():
        if values != set(columns.get(key, ())) - {""}:
            ignored = [note for note in notes.heard if note.startswith("ignored")]
            assert not values and headings[key] in MEANINGLESS and headings[key] in ignored[0], said
    return True


@pytest.mark.parametrize("layout", LAYOUTS)
@settings(max_examples=30)
@given(seed=st.integers(0, 10**9))
def test_under_usual_headings_it_is_always_read(layout, seed):
    assert read_back(layout, seed, renamed=0)


@pytest.mark.parametrize("layout", LAYOUTS)
@settings(max_examples=60)
@given(seed=st.integers(0, 10**9), renamed=st.sampled_from([0.5, 1]))
def test_under_any_headings_it_is_read_the_same_or_refused_by_name(layout, seed, renamed):
    read_back(layout, seed, renamed)


@pytest.mark.parametrize("layout", ["parent identifiers", "stepped levels", "paths", "numbers"])
def test_values_alone_mostly_suffice(layout):
    assert sum(read_back(layout, seed, renamed=1) for seed in range(20)) >= 12
