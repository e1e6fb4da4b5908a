"""Whatever reviewers do between releases, IRIs last and the list of changes is complete."""

from hypothesis import given
from hypothesis import strategies as st

from tests.review.samples import Table, concept, errors
from thesaurus_builder.review import edits
from thesaurus_builder.review.decisions import RefusedError
from thesaurus_builder.store.codec import pack, unpack
from thesaurus_builder.thesaurus.changes import changes_between, is_stamp
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.workflows.release.content import releasable, stamped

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


@given(st.lists(st.lists(steps, max_size=6), min_size=2, max_size=4))
def test_any_history(periods):
    table, released = Table("a, b, c, d, e, b BT a, c RT d, e UF f"), Thesaurus()
    for version, period in enumerate(periods):
        for edit, *arguments in period:
            try:
                table.undo(*arguments) if edit == "undo" else table.decide(edit, *arguments)
            except RefusedError:
                continue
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
