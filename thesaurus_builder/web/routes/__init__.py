"""The server's routes: a module for each part of the page."""

from thesaurus_builder.web.routes import (
    assistant,
    cards,
    checking,
    clusters,
    deciding,
    documents,
    downloads,
    history,
    inputs,
    mappings,
    project,
    queues,
    record,
    releases,
    set_aside,
    settings,
    sheets,
    tagging,
    translations,
    tree,
)

ROUTES = [
    route
    for module in (
        *(project, inputs, documents, set_aside, settings),
        *(tree, cards, record, queues, clusters, translations),
        *(deciding, sheets, history, assistant),
        *(tagging, checking, mappings, downloads, releases),
    )
    for route in module.ROUTES
]
