"""The server's routes: a module for each part of the page."""

from thesaurus_builder.web.routes import (
    assistant,
    cards,
    checking,
    clusters,
    comparing,
    deciding,
    documents,
    downloads,
    history,
    inputs,
    mappings,
    previews,
    project,
    queues,
    record,
    releases,
    settings,
    sheets,
    status,
    tagging,
    translations,
    tree,
)

ROUTES = [
    route
    for module in (
        *(status, project, inputs, previews, documents, settings),
        *(tree, cards, record, queues, clusters, translations),
        *(deciding, sheets, history, assistant),
        *(tagging, checking, comparing, mappings, downloads, releases),
    )
    for route in module.ROUTES
]
