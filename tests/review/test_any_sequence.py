"""Any sequence of decisions, undos and rebuilds leaves a valid thesaurus."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.review.samples import Table, concept, errors, item, lines, proposals
from thesaurus_builder.review import edits, group_edits, record_edits, tree_edits
from thesaurus_builder.review.decisions import UNSURE, Assessment, Edit, Pairing, RefusedError
from thesaurus_builder.review.items import ends, parts_of
from thesaurus_builder.thesaurus.values import BROADER_TAGS, MAPPING_KINDS, Label, Link

TERMS = ["oak", "elm", "ash", "yew", "fir", "ash oak"]
LABELS = [*TERMS, "Oak", "tree", "elm (x)"]


def random_draft(random):
    terms = random.sample(TERMS, random.randint(2, len(TERMS)))
    parts = [random_part(random, terms) for _ in range(random.randint(0, 10))]
    draft = proposals(", ".join(terms + parts))
    for proposed, why in draft.suggestions.items():
        if isinstance(proposed, Link):
            draft.suggestions[proposed] = replace(why, kind=random.choice(list(BROADER_TAGS)))
    return draft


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
    new, ticks = state.names.typed(pick(LABELS)), (parts[::2], parts[1::2])
    if random.random() < 0.25:
        named = pick(LABELS if letter in "de" else members)
        links = (Pairing(members[0], pick(["BT", "RT", "USE"]), members[1]),)
        groups = "; ".join(members[:cut]), "; ".join(members[cut:])
        return table.judge(*groups, letter, named, 3, "why", links, by=by)
    if random.random() < 0.3:
        return table.decide(*random_record_edit(random, state, one, link), by=by)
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
            (tree_edits.merge, one, other),
            (tree_edits.keep, pick([one, new]), pick([None, [], [other], [other, new]]), *ticks),
            (tree_edits.move, [one, pick([other, new])], pick([[], [other], [new]])),
            (tree_edits.withdraw, [one, pick([other, new])], True),
            (tree_edits.accept_branch, one, {other} & thesaurus.descendants(one), *ticks),
            (edits.restore, pick([one, *state.derivation.merged, *state.derivation.withdrawn])),
            (unsure_of, pick([one, *state.histories])),
            (edits.rename, one, pick(LABELS), False, "de"),
            (edits.split, one, {"x": parts[::2], "y": parts[1::2]}),
            (edits.supply_top_concepts, [pick(LABELS)]),
            (edits.settle, *((history.key, pick(sorted(history.current))) if history else "??")),
        ]
    )
    return table.decide(edit, *arguments, by=by)


def random_record_edit(random, state, one, link):
    pick, entry = random.choice, state.thesaurus.concepts.get(one)
    label = pick([*(entry.labels if entry else ()), Label("tree", "en")])
    role, language = pick(["prefLabel", "altLabel", "hiddenLabel"]), pick(["en", "de"])
    group, iri = pick([*sorted(state.thesaurus.groups), "none"]), pick(["urn:x:1", "urn:x:2"])
    return pick(
        [
            (record_edits.set_kind, link, pick(list(BROADER_TAGS))),
            (record_edits.add_label, one, role, pick(LABELS), language),
            (record_edits.remove_label, one, label),
            (record_edits.change_label, one, label, role, pick([label.text, *LABELS]), language),
            (record_edits.set_notations, one, random.sample("123", random.randint(0, 2))),
            (record_edits.judge_matches, [(one, iri, pick([*MAPPING_KINDS, False, None]))]),
            (record_edits.remove_mapping, one, iri),
            (edits.write_note, one, "definition", pick(TERMS), None, "de"),
            (group_edits.add_to_group, pick("xy"), [one]),
            (group_edits.add_to_group, pick("xy"), [link.source], link.target),
            (group_edits.remove_from_group, group, [one]),
            (group_edits.rename_group, group, pick("xyz"), language),
            (group_edits.remove_group, group),
        ]
    )


def unsure_of(state, subject):
    return Edit("", (Assessment(subject, "", UNSURE),))


def snapshot(thesaurus):
    return (
        dict(thesaurus.concepts),
        list(thesaurus.links()),
        thesaurus.suggestions,
        *record(thesaurus),
    )


def record(thesaurus):
    rest = {c.id: (c.hidden, c.notations, c.mappings) for c in thesaurus.concepts.values()}
    return rest, thesaurus.kinds, thesaurus.groups


def in_use(thesaurus):
    return {entry.id for entry in thesaurus.concepts_in_use()}


def check(table):
    for thesaurus in (table.result(), table.result(only_accepted=True)):
        assert errors(thesaurus) == []
        for link in thesaurus.links():
            assert not any(thesaurus.concepts[end].deprecated for end in ends(link))
        assert all(link.relation == "BT" and thesaurus.has_link(link) for link in thesaurus.kinds)
        for group in thesaurus.groups.values():
            assert group.members and all(map(thesaurus.in_use, group.members))
            assert not group.under or set(group.members) <= thesaurus.narrower(group.under)
        for key, entry in thesaurus.concepts.items():
            assert len({mapping.iri for mapping in entry.mappings}) == len(entry.mappings)
            assert [label.language for label in entry.preferred].count("en") == 1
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
                assert record(accepted) == record(table.result(True))
                assert accepted.concepts.keys() == table.result(True).concepts.keys()
            elif step < 0.3:
                table.undo(random.randint(0, len(table.state.log)))
            else:
                asked = set(table.state.histories)
                decision, opposed, *_ = random_decision(random, table)
                subjects = [assessment.subject for assessment in decision.assessments]
                if step > 0.9:
                    table.undo(decision.number)
                    assert snapshot(table.result()) == before
                elif step > 0.75 and len(subjects) == 1 and subjects[0] not in asked:
                    table.decide(unsure_of, subjects[0], by=decision.reviewer)
                    assert snapshot(table.result()) == before
                elif decision.summary.startswith("Restored") and not opposed:
                    assert subjects[0] in in_use(table.result(True))
                    survivors = map(table.state.derivation.survivor, in_use(accepted))
                    assert set(survivors) <= in_use(table.result())
        except RefusedError:
            assert snapshot(table.result()) == before
        check(table)
    # What was kept up to date step by step is what a fresh reading of the log gives.
    kept = snapshot(table.result())
    table.rebuild(draft)
    assert snapshot(table.result()) == kept


@pytest.mark.parametrize("question", ["oak", "elm RT oak", "oak UF tree", "cluster"])
@given(
    st.lists(
        st.tuples(st.sampled_from("ABC"), st.sampled_from(["accept", "reject", "unsure"])),
        max_size=8,
    )
)
def test_only_each_reviewers_last_answer_counts(question, answers):
    table, last = Table("oak, elm, elm RT oak, oak UF tree"), {}
    line = "elm RT oak" if question == "cluster" else question
    for reviewer, answer in answers:
        if question == "cluster":
            table.judge(
                "oak", "elm", {"accept": "g", "reject": "h"}.get(answer, answer), by=reviewer
            )
        else:
            table.answer(answer, question, by=reviewer)
        last[reviewer] = answer
        said = set(last.values()) - {"unsure"}
        found = {line, f"{line}?"} & table.lines
        assert len(table.state.disagreements()) == (len(said) == 2)
        if not said:
            assert (found, table.accepted) == ({f"{line}?"}, set())
        elif len(said) == 1:
            assert found == ({line} if said == {"accept"} else set())
