from hypothesis import given
from hypothesis import strategies as st

from tests.formats.samples import sketch
from thesaurus_builder.thesaurus.checks import check_thesaurus
from thesaurus_builder.thesaurus.conflicts import label_conflict, link_conflict
from thesaurus_builder.thesaurus.values import Label, Link

ends = st.sampled_from("abcde")


@given(st.lists(st.builds(Link.broader, ends, ends) | st.builds(Link.related, ends, ends)))
def test_a_link_is_refused_exactly_if_it_would_be_an_error(links):
    thesaurus = sketch(*"abcde")
    for link in links:
        (trial := thesaurus.copy()).link(link)
        sound = all(finding.severity != "error" for finding in check_thesaurus(trial))
        assert (link_conflict(thesaurus, link) is None) == sound
        thesaurus = trial if sound else thesaurus


def test_a_refusal_names_the_path_or_label():
    thesaurus = sketch("b BT a", "c BT b", "a UF x")
    assert link_conflict(thesaurus, Link.broader("a", "c")).endswith("a → c → b → a.")
    assert label_conflict(thesaurus, "b", Label("X", "en")) == "“X” is already a label of “a”."
