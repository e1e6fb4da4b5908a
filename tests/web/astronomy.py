"""Extending the Unified Astronomy Thesaurus on the page, checked with rdflib."""

import gzip

from rdflib import DCTERMS, RDF, SKOS, BNode, Graph

PROPOSALS = 10  # of terms, and as many of links


def extend_and_release(user, documents, original, folder):
    """Returns the terms and the links that were added."""
    user.upload("Add files…", documents)
    user.upload("Choose: Thesaurus to extend", original)
    user.build()

    user.filter("")
    terms, links = set(), set()
    for _ in range(PROPOSALS):
        terms.add(user.term())
        user.press("Space", "Shift+A")
    for relation, count in ("BT", PROPOSALS - 4), ("RT", 2), ("UF", 2):
        user.select("List", relation)
        for _ in range(count):
            links.add((user.text(".title .term-0"), relation, user.text(".title .term-1")))
            user.click("Accept")
    assert len(terms) + len(links) == 2 * PROPOSALS
    user.release("6.0")

    old = Graph().parse(data=gzip.decompress(original.read_bytes()), format="xml")
    new = Graph().parse(folder / "releases" / "6.0" / "thesaurus.ttl")
    inherited = set(map(str, old.objects(None, SKOS.prefLabel)))
    ends = {end for term, tag, other in links for end in (term, other)[: 1 + (tag != "UF")]}
    added = terms | ends - inherited  # to accept a link is to accept its terms
    _check_statements(old, new, added, links)

    user.go("Compare")
    user.select("Ours", "Release 6.0")
    user.click("Compare")
    titles = user.page.locator(".fold summary").all_inner_texts()
    tables = {title.rpartition(" ")[0]: user.rows(title) for title in titles}
    assert {row[0] for row in tables.pop("Only ours")} == added
    ours = tables.pop("Our links that differ", []) + tables.pop("Our other links")
    assert {_unordered(*row[:3]) for row in ours} == {_unordered(*link) for link in links}
    assert set(tables) == {"Matches", "Links that agree"}
    return added, links


def _unordered(term, relation, other):
    return (relation, *(sorted if relation == "RT" else list)([term, other]))


def _said_of(concepts, graph):
    """A blank node has no name that lasts, so it is known by its content."""
    return {
        (s, p, frozenset(graph.predicate_objects(o)) if isinstance(o, BNode) else o)
        for s, p, o in graph
        if s in concepts
    }


def _check_statements(old, new, added, links):
    concepts = set(old.subjects(RDF.type, SKOS.Concept))
    # An inherited concept may only lose the date on which it was last changed.
    lost = _said_of(concepts, old) - _said_of(concepts, new)
    assert {p for _, p, _ in lost} <= {DCTERMS.modified}

    def label(iri):
        return str(new.value(iri, SKOS.prefLabel))

    fresh = set(new.subjects(RDF.type, SKOS.Concept)) - concepts
    assert set(map(label, fresh)) == added
    assert all(iri.removeprefix("http://astrothesaurus.org/uat/").isdecimal() for iri in fresh)
    tags = {SKOS.broader: "BT", SKOS.related: "RT", SKOS.altLabel: "UF"}
    gained = {
        _unordered(label(s), tags[p], str(o) if tags[p] == "UF" else label(o))
        for s, p, o in new
        if p in tags and (s, p, o) not in old
    }
    assert gained == {_unordered(*link) for link in links}
