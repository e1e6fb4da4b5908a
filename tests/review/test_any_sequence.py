"""Any sequence of decisions, undos and rebuilds leaves a valid thesaurus."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.review.samples import Table, concept, errors, item, lines, proposals
from thesaurus_builder.review import edits
from thesaurus_builder.review.decisions import Pairing, RefusedError
from thesaurus_builder.review.items import ends, parts_of

TERMS = ["oak", "elm", "ash", "yew", "fir", "ash oak"]
LABELS = [*TERMS, "Oak", "tree", "elm (x)"]


def random_draft(random):
    terms = random.sample(TERMS, random.randint(2, len(TERMS)))
    parts = [random_part(random, terms) for _ in range(random.randint(0, 10))]
    return proposals(", ".join(terms + parts))


def random_part(random, terms):
    one, other = random.sample(terms, 2)
    tag = random.choice(["BT", "BT", "RT", "UF", "DEF"])
    return f"{one} {tag} {random.choice(LABELS) if tag == 'UF' else other}"


def random_decision(random, table):
    state, by = table.state, random.choice("AAB")
    pick, thesaurus = random.choice, state.thesaurus
    one, other = (pick(sorted(thesaurus.concepts) or [concept("oak")]) for _ in range(2))
    parts = parts_of(thesaurus, one) if one in thesaurus.concepts else []
    items = [one, *parts, concept(pick(TERMS)), item(random_part(random, TERMS))]
    link = pick([*thesaurus.links(), item("oak BT elm")])
    members = random.sample(TERMS, random.randint(2, 4))
    cut, letter = random.randint(1, len(members) - 1), pick("abcdefgh")
    history = pick([*state.disagreements(), None])
    if random.random() < 0.25:
        named = pick(LABELS if letter in "de" else members)
        links = (Pairing(members[0], pick(["BT", "RT", "USE"]), members[1]),)
        groups = "; ".join(members[:cut]), "; ".join(members[cut:])
        return table.judge(*groups, letter, named, 3, "why", links, by=by)
    edit, *arguments = pick(
        [
            (edits.answer, random.sample(items, 2), pick(["accept", "reject", "unsure"])),
            (edits.answer, [pick(items)], "accept"),
            (edits.answer, [pick(items)], "reject"),
            (edits.add_link, edits.link_between(one, pick(["BT", "RT"]), other)),
            (edits.change_link, link, pick(["BT", "NT", "RT", "USE", "UF"])),
            (edits.add_concept, pick(LABELS), pick([one, None])),
            (edits.rename, one, pick(LABELS), random.random() < 0.5),
            (edits.add_synonym, one, pick(LABELS)),
            (edits.write_note, one, "definition", pick(TERMS)),
            (edits.move, [one], pick([other, None])),
            (edits.merge, one, other),
            (edits.split, one, {"x": parts[::2], "y": parts[1::2]}),
            (edits.supply_top_concepts, [pick(LABELS)]),
            (edits.settle, *((history.key, pick(sorted(history.current))) if history else "??")),
        ]
    )
    return table.decide(edit, *arguments, by=by)


def snapshot(thesaurus):
    return dict(thesaurus.concepts), list(thesaurus.links()), thesaurus.suggestions


def check(table):
    for thesaurus in (table.result(), table.result(only_accepted=True)):
        assert errors(thesaurus) == []
        for link in thesaurus.links():
            assert not any(thesaurus.concepts[end].deprecated for end in ends(link))
        for key, entry in thesaurus.concepts.items():
            assert len(entry.preferred) == 1
            assert entry.deprecated or not entry.replaced_by
            assert set(entry.replaced_by) <= thesaurus.concepts.keys() - {key}
    assert table.accepted == {line for line in table.lines if not line.endswith("?")}


@settings(max_examples=100)
@given(st.randoms(use_true_random=True))
def test_any_sequence_leaves_a_valid_thesaurus(random):
    table = Table(draft := random_draft(random))
    for _ in range(30):
        before, accepted = snapshot(table.result()), table.result(only_accepted=True)
        step = random.random()
        try:
            if step < 0.15:
                table.rebuild(draft := random_draft(random))
                assert lines(accepted) == table.accepted
                assert accepted.concepts.keys() == table.result(True).concepts.keys()
            elif step < 0.3:
                table.undo(random.randint(0, len(table.state.log)))
            else:
                number = random_decision(random, table).decision.number
                if step > 0.9:
                    table.undo(number)
                    assert snapshot(table.result()) == before
        except RefusedError:
            assert snapshot(table.result()) == before
        check(table)
    # What was kept up to date step by step is what a fresh reading of the log gives.
    kept = snapshot(table.result())
    table.rebuild(draft)
    assert snapshot(table.result()) == kept
