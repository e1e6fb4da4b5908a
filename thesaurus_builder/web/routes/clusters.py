"""The queue of clusters, and one cluster with its evidence."""

from dataclasses import asdict
from itertools import islice
from typing import Literal

from thesaurus_builder.affinity.clusters import Cluster
from thesaurus_builder.affinity.schemes import SCHEMES
from thesaurus_builder.relations.cluster_types import CLUSTER_TYPES
from thesaurus_builder.reports.dendrogram import LEAVES, merges_under
from thesaurus_builder.review.decisions import Groups, Pairing, RefusedError
from thesaurus_builder.review.judging import MEANINGS, NAMED, SCORES, groups_title
from thesaurus_builder.review.queues import Showing, is_shown
from thesaurus_builder.review.state import Outcome
from thesaurus_builder.web.api import Json, route
from thesaurus_builder.web.parameters import (
    Count,
    MalformedRequestError,
    Params,
)
from thesaurus_builder.web.routes import assistant
from thesaurus_builder.web.views import (
    Action,
    answers_view,
    quotes_view,
)
from thesaurus_builder.web.workspace import ReviewContext
from thesaurus_builder.workflows.evidence import TOP_CLUSTERS
from thesaurus_builder.workflows.review import Review


class ClusterListParams(Params):
    scheme: str = ""
    order: Literal["likeliest", "closest"] = "likeliest"
    top: Count = TOP_CLUSTERS
    showing: Showing = "new"
    text: str = ""
    limit: Count = 100


def queue(context: ReviewContext, params: ClusterListParams) -> Json:
    showing, text = params.showing, params.text.strip().casefold()
    reviewer = context.recorder.known_as(params.reviewer)
    clusters = context.evidence.clusters(params.scheme, by_distance=params.order == "closest")
    top = islice(clusters, params.top)
    wanted = [
        (cluster, groups)
        for cluster, groups in top
        if is_shown(context.state, groups, showing, reviewer)
        if any(text in member.term.casefold() for member in groups.members)
    ]
    return {
        "count": len(wanted),
        "rows": [
            {"key": groups.key, "title": groups_title(groups), "answer": _standing(context, groups)}
            for _, groups in wanted[: params.limit]
        ],
    }


def _standing(context: ReviewContext, groups: Groups) -> str:
    history = context.state.histories.get(groups)
    return history.standing.assessment.answer if history and history.standing else ""


def method(context: ReviewContext, params: Params) -> Json:
    return {
        "schemes": list(map(str, SCHEMES)),
        "scheme": context.project.settings.scheme,
        "types": [
            {"letter": key, "word": word, "meaning": MEANINGS[key], "names": NAMED.get(key)}
            for key, word in CLUSTER_TYPES.items()
        ],
        "scores": SCORES,
    }


class ClusterParams(Params):
    key: str
    scheme: str = ""


def card(context: ReviewContext, params: ClusterParams) -> Json:
    clusters = context.evidence.cluster_queue(params.scheme)
    if not (found := clusters.find(params.key)):
        raise RefusedError("That cluster is no longer in this scheme.")
    cluster, groups = found
    pair = [member.concept for member in groups.pair]
    own = context.state.answers(groups).get(context.recorder.known_as(params.reviewer))
    said, reference = own and own.assessment.judgement, context.reference
    relation = reference and reference.relate(cluster.first_group, cluster.second_group)
    return cluster._asdict() | {
        "key": groups.key,
        "scheme": params.scheme,
        "assisted": assistant.for_cluster(context, groups.key),
        "ids": {member.term: member.concept for member in groups.members},
        "suggested": context.evidence.typer.suggest(cluster)._asdict(),
        "together": quotes_view(context.evidence.quotes(pair, 4)),
        "apart": [quotes_view(context.evidence.quotes([concept], 2)) for concept in pair],
        "dendrogram": merges_under(cluster, clusters.tree.latest_within(cluster, LEAVES)),
        "reference": reference and {"relation": relation},
        "answers": answers_view(context, groups),
        "own": said and asdict(said),
    }


class JudgementParams(Params):
    first_group: tuple[str, ...]
    second_group: tuple[str, ...]
    pair: tuple[str, str]
    type: str
    concept: str = ""
    score: Count | None = None
    explanation: str = ""
    links: tuple[Pairing, ...] = ()


def _judge(review: Review, context: ReviewContext, params: JudgementParams) -> Outcome:
    first, second, pair = params.first_group, params.second_group, params.pair
    if pair[0] not in first or pair[1] not in second or {*first} & {*second}:
        raise MalformedRequestError("pair")
    if not all(map(context.state.names.drafted, first + second)):
        raise MalformedRequestError("first_group")
    return review.judge(
        Cluster(0, first, second, 0, pair),
        params.type,
        params.concept,
        score=params.score,
        explanation=params.explanation,
        links=params.links,
    )


ACTIONS: dict[str, Action] = {
    "judge": _judge,
}
ROUTES = [
    route("/api/clusters", queue),
    route("/api/cluster", card),
    route("/api/method", method),
]
