"""What the last build did not count."""

from thesaurus_builder.web.api import Json, route
from thesaurus_builder.web.parameters import Params
from thesaurus_builder.web.workspace import ReviewContext


def listing(context: ReviewContext, params: Params) -> Json:
    return {"rows": context.project.set_aside}


ROUTES = [route("/api/set-aside", listing)]
