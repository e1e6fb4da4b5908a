"""The queue of clusters, and one cluster with its evidence."""

from dataclasses import asdict
from itertools import islice

from thesaurus_builder.affinity.schemes import SCHEMES
from thesaurus_builder.project.evidence import TOP_CLUSTERS
from thesaurus_builder.project.studies.dendrogram import merges_under
from thesaurus_builder.proposals.cluster_types import CLUSTER_TYPES
from thesaurus_builder.review.decisions import Groups, RefusedError
from thesaurus_builder.review.judging import MEANINGS, NAMED, SCORES, groups_title
from thesaurus_builder.review.queues import is_shown
from thesaurus_builder.web.api import Fields, Json, route
from thesaurus_builder.web.routes.queues import showing_in
from thesaurus_builder.web.views import answers_view, quotes_view
from thesaurus_builder.web.workspace import Desk


def queue(desk: Desk, fields: Fields) -> Json:
    showing, text = showing_in(fields), fields.text("text").strip().casefold()
    reviewer = desk.review.known_as(fields.text("reviewer"))
    top = islice(desk.evidence.clusters(fields.text("scheme")), fields.number("top", TOP_CLUSTERS))
    wanted = [
        (cluster, groups)
        for cluster, groups in top
        if is_shown(desk.state, groups, showing, reviewer)
        if any(text in member.term.casefold() for member in groups.members)
    ]
    return {
        "count": len(wanted),
        "rows": [
            {"key": groups.key, "title": groups_title(groups), "answer": _standing(desk, groups)}
            for _, groups in wanted[: fields.number("limit", 100)]
        ],
    }


def _standing(desk: Desk, groups: Groups) -> str:
    debate = desk.state.debates.get(groups)
    return debate.standing.ruling.answer if debate and debate.standing else ""


def method(desk: Desk, fields: Fields) -> Json:
    return {
        "schemes": list(map(str, SCHEMES)),
        "scheme": desk.project.settings.scheme,
        "types": [
            {"letter": key, "word": word, "meaning": MEANINGS[key], "names": NAMED.get(key)}
            for key, word in CLUSTER_TYPES.items()
        ],
        "scores": SCORES,
    }


def card(desk: Desk, fields: Fields) -> Json:
    earlier = []
    for cluster, groups in desk.evidence.clusters(fields.text("scheme")):
        if groups.key == fields.text("key"):
            break
        earlier.append(cluster)
    else:
        raise RefusedError("That cluster is no longer in this scheme.")
    pair = [member.concept for member in groups.pair]
    own = desk.state.answers(groups).get(desk.review.known_as(fields.text("reviewer")))
    said, reference = own and own.ruling.judgement, desk.reference
    relation = reference and reference.relate(cluster.first_group, cluster.second_group)
    return cluster._asdict() | {
        "ids": {member.term: member.concept for member in groups.members},
        "suggested": desk.evidence.typer.suggest(cluster)._asdict(),
        "together": quotes_view(desk.evidence.quotes(pair, 4)),
        "apart": [quotes_view(desk.evidence.quotes([concept], 2)) for concept in pair],
        "dendrogram": merges_under(cluster, earlier),
        "reference": reference and {"relation": relation},
        "answers": answers_view(desk, groups),
        "own": said and asdict(said),
    }


ROUTES = [
    route("/api/clusters", queue),
    route("/api/cluster", card),
    route("/api/method", method),
]
