"""Checking the thesaurus."""

from itertools import groupby

from thesaurus_builder.thesaurus.checks import RULES
from thesaurus_builder.web.api import Json, route
from thesaurus_builder.web.parameters import Params
from thesaurus_builder.web.views import brief
from thesaurus_builder.web.workspace import ReviewContext
from thesaurus_builder.workflows.extend.report import extension_report
from thesaurus_builder.workflows.vocabularies import check

_ROWS = 300
_CONCEPTS = 4


class CheckParams(Params):
    only_accepted: bool = False


def findings(context: ReviewContext, params: CheckParams) -> Json:
    thesaurus = context.project.derived(params.only_accepted)
    rules = []
    for rule, group in groupby(check(thesaurus), lambda finding: finding.rule):
        found = list(group)
        rows = [
            {
                "message": finding.message,
                "concepts": [
                    brief(context, c)
                    for c in finding.concepts[:_CONCEPTS]
                    if c in thesaurus.concepts
                ],
            }
            for finding in found[:_ROWS]
        ]
        rules.append(RULES[rule]._asdict() | {"count": len(found), "rows": rows})
    extension = extension_report(context.project)
    return {
        "concepts": len(thesaurus.concepts),
        "rules": rules,
        "extension": extension and vars(extension),
    }


ROUTES = [route("/api/check", findings)]
