from thesaurus_builder.affinity.clusters import Cluster
from thesaurus_builder.affinity.recommendation import recommend
from thesaurus_builder.affinity.schemes import SCHEMES, parse_scheme
from thesaurus_builder.affinity.study import RatedCluster, SchemeResult


def recommended(**said):
    """Each scheme has thirty clusters of its own, of which the first are as `said`."""
    said = {parse_scheme(name): findings for name, findings in said.items()}
    results = {}
    for scheme in SCHEMES:
        findings = []
        for n, values in enumerate([*said.get(scheme, []), *[{}] * 30][:30]):
            values = dict(values)
            other = values.pop("other", str(scheme))
            findings.append(
                RatedCluster(Cluster(n, (f"t{n}",), (other,), 0, ("", "")), False, **values)
            )
        results[scheme] = SchemeResult(scheme, tuple(findings))
    scheme, basis, _ = recommend(results)
    return str(scheme), basis


def scored(score, times=10):
    return [{"type": "g", "score": score}] * times


def matched(times):
    return [{"relation": "RT", "pair_relation": "RT"}] * times


def test_reviewers_come_before_the_reference():
    found = recommended(windowBA_A=scored(4), documentAB_B=scored(5), adjacentAB_A=matched(30))
    assert found == ("document:AB_B", "reviewers")


def test_a_few_high_scores_do_not_decide():
    assert recommended(windowBA_A=scored(4), documentAB_B=scored(5, 9))[0] == "window:BA_A"


def test_a_scheme_that_reviewers_scored_low_is_passed_over():
    poor = scored(2) + matched(20)
    assert recommended(windowBA_A=poor, adjacentBA_B=matched(5)) == ("adjacent:BA_B", "reference")
    assert recommended(sentenceAB_A=scored(1)) == ("adjacent:AB_A", "agreement")


def test_a_few_matches_do_not_decide():
    assert recommended(documentAB_A=matched(4)) == ("sentence:AB_A", "agreement")


def test_a_chain_does_not_win_by_its_size():
    found = recommended(documentAB_B=[{"relation": "RT"}] * 30, windowAB_A=matched(5))
    assert found == ("window:AB_A", "reference")


def test_without_evidence_it_is_the_favoured_scheme_that_others_share_most():
    common = [{"other": "shared"}] * 5
    assert recommended() == ("sentence:AB_A", "agreement")
    assert recommended(adjacentBA_A=common, documentAB_B=common) == ("adjacent:BA_A", "agreement")
