"""A small project whose terms fall into subjects that only the documents tell apart."""

import random
import shutil

from thesaurus_builder import Project, build

SUBJECTS = {
    "kitchen": "kettle, ladle, saucepan, colander, whisk, grater, teapot, bread knife".split(", "),
    "garden": "rake, trowel, hose, wheelbarrow, compost, shears, seedling, hedge".split(", "),
    "workshop": "chisel, lathe, anvil, mallet, sandpaper, pliers, rivet, craft knife".split(", "),
}
TERMS = [*SUBJECTS, "knife", *(term for terms in SUBJECTS.values() for term in terms)]
UNCOUNTED = {"kitchen": "pantry", "garden": "orchard", "workshop": "forge"}
"""Each is used with one subject's terms, and is no term itself."""


def text():
    chance, paragraphs = random.Random(0), []
    for subject, terms in list(SUBJECTS.items()) * 25:
        one, other, third = chance.sample(terms, 3)
        paragraphs.append(
            f"We put the {one} by the {other} in the {UNCOUNTED[subject]}. We took the {third}."
        )
    return "\n\n".join([*paragraphs, "All pantries are cool. A knife is sharp."])


def build_subjects(folder, **settings):
    (folder / "book.txt").write_text(text(), encoding="utf-8")
    (folder / "terms.txt").write_text("\n".join(TERMS), encoding="utf-8")
    settings = {"terms": folder / "terms.txt", "use_model": False, "deduplicate": False} | settings
    return build(folder / "book.txt", folder / "project", **settings)


def review_of_copy(project, folder):
    return Project.open(shutil.copytree(project.folder, folder / "copy")).review("A")


def offers(review, terms):
    """All that is suggested of these terms, with confidences and evidence."""
    thesaurus = review.thesaurus()
    in_use = {thesaurus.name(concept.id) for concept in thesaurus.concepts_in_use()}
    found = [one for term in terms for one in (*review.places(term, 8), *review.related(term))]
    found += (one for term in terms if term in in_use for one in review.narrower(term))
    return list(map(repr, found + review.candidates(300)))


def labels(found):
    return [one.label for one in found]


def confidence(found, label):
    return next((one.confidence for one in found if one.label == label), 0)
