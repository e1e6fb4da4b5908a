"""Whatever reviewers do between releases, IRIs last and the list of changes is complete."""

from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.review.samples import Table, concept, errors
from thesaurus_builder.project.released_iris import with_released_iris
from thesaurus_builder.review import edits
from thesaurus_builder.review.decisions import Decision, RefusedError
from thesaurus_builder.store.codec import pack, unpack
from thesaurus_builder.thesaurus.changes import changes_between, is_stamp
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.renaming import renamed
from thesaurus_builder.thesaurus.values import Label, Metadata
from thesaurus_builder.workflows.extend.carrying_over import carry_over
from thesaurus_builder.workflows.release.content import releasable, stamped

DRAFT = "a, b, c, d, e, b BT a, c RT d, e UF f"
terms = st.sampled_from("abcde").map(concept)
steps = st.one_of(
    st.tuples(st.just(edits.answer), st.tuples(terms), st.sampled_from(["accept", "reject"])),
    st.tuples(
        st.just(edits.add_link),
        st.builds(edits.link_between, terms, st.sampled_from(["BT", "RT"]), terms),
    ),
    st.tuples(st.just(edits.merge), terms, terms),
    st.tuples(st.sampled_from([edits.rename, edits.add_synonym]), terms, st.sampled_from("xyz")),
    st.tuples(st.just("undo"), st.integers(1, 8)),
)


def facts(thesaurus):
    found = set(thesaurus.links())
    for key, entry in thesaurus.concepts.items():
        labels = () if entry.deprecated else (entry.preferred, frozenset(entry.alternatives))
        found.add((key, entry.deprecated, entry.replaced_by, *labels))
    return found


def extend_edited_copy(table, released, source, term, label):
    """Renames one concept in a copy of our own export, and extends that. All else must stay."""
    draft = table.state.thesaurus
    copy = released.copy()
    if source != "release":
        exported, _ = with_released_iris(table.state.derivation, released, source == "accepted")
        copy = renamed(exported, draft.iri)
        copy.metadata = replace(copy.metadata, version="", modified="")
    iri = draft.iri(term)
    if not copy.in_use(iri):
        return
    copy.put(replace(copy.concepts[iri], preferred=(Label(label, "en"),)))
    expected = releasable(table.state.derivation, released)
    if expected.in_use(iri):
        expected.put(replace(expected.concepts[iri], preferred=(Label(label, "en"),)))

    table.base, _, taken_in = carry_over(copy, copy, table.state, released)
    table.state.log.append(Decision(len(table.state.log) + 1, "", "Copy", "", taken_in))
    table.rebuild(DRAFT)
    assert (table.state.thesaurus.name(term), errors(table.result())) == (label, [])
    assert facts(releasable(table.state.derivation, released)) == facts(expected)


copies = st.none() | st.tuples(st.sampled_from(["release", "accepted", "draft"]), terms)


@settings(max_examples=150)
@given(st.lists(st.tuples(st.lists(steps, max_size=6), copies), min_size=2, max_size=4))
def test_any_history(periods):
    table = Table(DRAFT, Thesaurus(Metadata(base_iri="https://terms.test/")))
    released = Thesaurus()
    for version, (period, copy) in enumerate(periods):
        if copy and copy[0] == "release":
            extend_edited_copy(table, released, *copy, f"edited {version}")
        for edit, *arguments in period:
            try:
                table.undo(*arguments) if edit == "undo" else table.decide(edit, *arguments)
            except RefusedError:
                continue
        if copy and copy[0] != "release":
            extend_edited_copy(table, released, *copy, f"edited {version}")
        for only_accepted in (True, False):
            exported, _ = with_released_iris(table.state.derivation, released, only_accepted)
            assert set(map(exported.iri, exported.concepts)) >= released.concepts.keys()
            assert errors(exported) == []
        now = releasable(table.state.derivation, released)
        assert now.concepts.keys() >= released.concepts.keys()
        assert (errors(now), now.suggestions) == ([], {})
        for entry in now.concepts.values():
            assert not (entry.deprecated and now.links_of(entry.id))
            assert not any(now.concepts[heir].deprecated for heir in entry.replaced_by)

        changes = changes_between(released, now)
        changed = {change.iri for change in changes}
        differences = facts(now) ^ facts(released)
        assert all(changed.intersection(fact) for fact in differences)
        assert all(any(iri in fact for fact in differences) for iri in changed)

        released = unpack(pack(stamped(now, released, changes, str(version), "2025-01-31")))
        assert changed == {
            key
            for key, entry in released.concepts.items()
            if any(is_stamp(n) and n.text.startswith(f"Version {version} ") for n in entry.notes)
        }
