"""Small thesauri for the tests of formats, checks and comparison."""

from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import (
    Annotation,
    Concept,
    Evidence,
    Group,
    Label,
    Link,
    Metadata,
    Note,
    Suggestion,
    Synonym,
)


def english(*texts):
    return tuple(Label(text, "en") for text in texts)


def sketch(*lines, base="https://ours.test/"):
    """From lines such as `cash BT assets`, `cash UF money` or `cash`; a term is its identifier."""
    thesaurus = Thesaurus(Metadata(base_iri=base))
    rows = [
        next((line.partition(t) for t in (" BT ", " RT ", " UF ") if t in line), (line, "", ""))
        for line in lines
    ]
    variants = [(term, other) for term, tag, other in rows if tag == " UF "]
    for term, tag, other in rows:
        for name in (term, other) if tag in (" BT ", " RT ") else (term,):
            synonyms = [variant for owner, variant in variants if owner == name]
            thesaurus.put(Concept(name, english(name), english(*synonyms)))
        if tag in (" BT ", " RT "):
            thesaurus.link((Link.broader if tag == " BT " else Link.related)(term, other))
    return thesaurus


def chain(depth):
    return sketch(*(f"t{level} BT t{level - 1}" for level in range(1, depth)))


def lattice(depth):
    """Two concepts a level, each under both above it: 2 ** depth paths."""
    levels = range(1, depth)
    return sketch(*(f"{a}{n} BT {b}{n - 1}" for n in levels for a in "ab" for b in "ab"))


def draft():
    """A bit of everything that a draft holds."""
    thesaurus = Thesaurus(Metadata(title="Accounting", base_iri="https://ours.test/"))
    scope = Note("scopeNote", "Obligations due within a year.", "en")
    quoted = Note("definition", 'Current assets less <current> "liabilities".', "en", "ch1.txt")
    for concept in (
        Concept("c1", english("Liabilities")),
        Concept(
            "c2", english("Current liabilities"), english("Short-term liabilities"), (), (scope,)
        ),
        Concept("c3", english("Accounts payable")),
        Concept("c4", english("Accrued expenses")),
        Concept("c5", english("Working capital"), notes=(quoted,)),
    ):
        thesaurus.put(concept)
    for link in (Link.broader("c2", "c1"), Link.broader("c3", "c2"), Link.broader("c4", "c2")):
        thesaurus.link(link)
    thesaurus.link(Link.related("c2", "c5"))
    thesaurus.groups["g1"] = Group("g1", english("Balance sheet"), ("c1", "c5"))
    evidence = (Evidence("Often in one sentence.", "A private sentence.", "ch1.txt"),)
    thesaurus.suggestions = {
        "c5": Suggestion(0.8),
        Link.related("c2", "c5"): Suggestion(0.25, evidence),
        Synonym("c2", Label("Short-term liabilities", "en")): Suggestion(0.9),
        Annotation("c5", quoted): Suggestion(0.5),
    }
    return thesaurus
