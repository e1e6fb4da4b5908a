"""The server's routes: a module for each part of the page."""

from thesaurus_builder.web.routes import clusters, concepts, deciding, downloads, history, queues

ROUTES = [
    route
    for module in (clusters, concepts, deciding, downloads, history, queues)
    for route in module.ROUTES
]
