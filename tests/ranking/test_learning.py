"""Each decision changes what is suggested next."""

import shutil
from pathlib import Path

import pytest

from tests.ranking.samples import SUBJECTS, build_subjects, confidence, labels, review_of_copy
from thesaurus_builder import Project, ThesaurusBuilderError
from thesaurus_builder.workflows.evidence import CorpusEvidence


def test_a_term_follows_those_like_it(review):
    before = confidence(review.places("whisk", 30), "kitchen")
    review.move("kettle", under="kitchen")
    assert confidence(review.places("whisk", 30), "kitchen") > before
    for subject, terms in SUBJECTS.items():
        review.move(*terms[:4], under=subject)
    offered = [(s, labels(review.places(t))) for s, terms in SUBJECTS.items() for t in terms[4:7]]
    assert all(subject in found for subject, found in offered)
    assert sum(subject == found[0] for subject, found in offered) >= 8
    reason = review.places("whisk")[0].evidence[0].reason
    assert "already there" in reason
    assert any(f"“{term}”" in reason for term in SUBJECTS["kitchen"][:4])


def test_when_they_are_moved_it_follows_them_there(review):
    review.move(*SUBJECTS["kitchen"][:4], under="kitchen")
    review.move(*SUBJECTS["kitchen"][:4], under="garden")
    assert review.places("whisk")[0].label == "garden"


def test_a_rejected_place_is_not_offered_again_and_counts_against_terms_like_it(review):
    before = confidence(review.places("craft knife"), "knife")
    review.reject(("bread knife", "BT", "knife"))
    assert "knife" not in labels(review.places("bread knife", 30))
    assert 0 < confidence(review.places("craft knife"), "knife") < before


def test_a_rejected_concept_is_no_place(review):
    assert review.places("bread knife")[0].label == "knife"
    review.reject("knife")
    assert "knife" not in labels(review.places("bread knife", 30))


def test_a_decided_place_comes_first_with_its_path_and_nothing_below_is_offered(review):
    review.move("kettle", under="kitchen")
    review.move("teapot", under="kettle")
    first = review.places("teapot")[0]
    assert (first.path, first.confidence, first.is_current) == (("kitchen", "kettle"), 1, True)
    assert {"kitchen", "kettle", "teapot"}.isdisjoint(labels(review.places("kitchen", 30)))


def test_nothing_that_is_suggested_below_a_term_is_offered_as_its_place(demo_review):
    thesaurus = demo_review.thesaurus()
    for concept in sorted(thesaurus.with_narrower()):
        offered = {place.concept for place in demo_review.places(concept)}
        assert offered and offered.isdisjoint(thesaurus.descendants(concept)), thesaurus.name(
            concept
        )


def test_the_drafts_place_stays_on_offer(demo_review):
    thesaurus = demo_review.thesaurus()
    for link in [link for link in thesaurus.links() if link.relation == "BT"][::4]:
        assert any(place.is_current for place in demo_review.places(link.source, 2))


def test_a_concept_added_by_hand_is_known_from_the_documents(review, tmp_path):
    """Nothing in its spelling says that a pantry has to do with kettles."""
    review.add("Pantries")
    found = set(labels(review.narrower("Pantries", 4)))
    assert len(found) == 4
    assert found < {*SUBJECTS["kitchen"], "knife"}  # "knife" is used wherever "bread knife" is
    assert labels(review.related("Pantries"))[0] in SUBJECTS["kitchen"]
    project = Project.open(tmp_path / "copy")
    quotes = CorpusEvidence(project, project.state).quotes(
        [project.state.names.find("Pantries")], 99
    )
    assert {q.text[start:end] for q in quotes for start, end, _ in q.marks} == {
        "pantry",
        "pantries",
    }


def test_what_else_belongs_leaves_out_what_is_decided(review):
    review.move(*SUBJECTS["garden"][:4], under="garden")
    review.move("compost", under="kitchen")
    review.reject(("shears", "BT", "garden"))
    found = labels(review.narrower("garden", 30))
    assert set(found[:2]) == {"seedling", "hedge"}
    assert set(found).isdisjoint(SUBJECTS["garden"][:6])
    with pytest.raises(ThesaurusBuilderError, match="no term “moat”"):
        review.narrower("moat")


def test_with_the_model_a_new_concept_draws_drafted_and_undrafted_terms(demo_review):
    demo_review.add("Kinds of taxation")
    found = demo_review.narrower("Kinds of taxation")
    assert len(found) >= 5
    assert all("tax" in one.label.lower() for one in found[:3])
    assert not all(one.concept for one in found)
    from_below = confidence(demo_review.places(found[0].label, 30), "Kinds of taxation")
    assert from_below == pytest.approx(found[0].confidence, abs=0.01)


def test_candidates_like_those_kept_rise_and_like_those_rejected_sink(demo_review):
    def taxes():
        return {one.label: one for one in demo_review.candidates() if "tax" in one.label.split()}

    def places():
        return [n for n, one in enumerate(demo_review.candidates()) if one.label in others]

    judged, others = list(taxes())[::2], list(taxes())[1::2]
    before = sum(places())
    demo_review.withdraw(*judged)
    assert sum(places()) > before
    assert list(taxes()).count(judged[0]) == 0
    demo_review.undo()
    for label in judged:
        demo_review.keep(label)
    assert sum(places()) < before
    assert set(taxes()) == set(others)
    assert any("which was kept" in one.evidence[0].reason for one in taxes().values())


def test_the_thesaurus_being_extended_teaches_as_decisions_do(tmp_path):
    lines = (
        line for top, terms in SUBJECTS.items() for line in (top, *("\t" + t for t in terms[:5]))
    )
    (tmp_path / "base.txt").write_text("\n".join(lines), encoding="utf-8")
    review = review_of_copy(build_subjects(tmp_path, extend=tmp_path / "base.txt"), tmp_path)
    assert [review.places(terms[6])[0].label for terms in SUBJECTS.values()] == list(SUBJECTS)
    first = review.places("kettle")[0]
    assert (first.label, first.confidence) == ("kitchen", 1)
    assert "being extended" in first.evidence[0].reason
    assert "kettle" not in labels(review.candidates())


@pytest.mark.parametrize("name", ["version-2", "version-2-released"])
def test_a_project_of_the_last_release_has_suggestions_without_a_rebuild(name, tmp_path):
    shutil.unpack_archive(Path(__file__).parents[1] / "store" / "stores" / f"{name}.zip", tmp_path)
    review = Project.open(tmp_path).review("A")
    review.add("liquid asset")
    assert review.places("liquid asset")[0].label.lower().startswith("asset")
    assert review.candidates()


@pytest.mark.parametrize("terms", [["kettle"], ["kettle", "moat"], ["+++", "kettle"]])
def test_hardly_any_terms(draft, terms):
    review = draft("The kettle is on.", terms=terms).review("A")
    assert labels(review.places("kettle")) == [term for term in terms if term != "kettle"]
    assert review.places("electric kettle")[0].label == "kettle"
    assert review.places("kettle", 0) == review.narrower("kettle", 0) == []
    review.reject(*terms)
    assert review.places("kettle") == review.related("kettle") == review.candidates() == []
