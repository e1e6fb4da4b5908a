"""A BT is accepted with the kind that the reviewer saw, so that no later build can change it."""

from dataclasses import replace

from thesaurus_builder.review.decisions import Decision
from thesaurus_builder.review.effects import Accept, Effect
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import Link


def with_suggested_kinds(decision: Decision, thesaurus: Thesaurus) -> Decision:
    def as_seen(effect: Effect) -> Effect:
        match effect:
            case Accept(Link() as link, ""):
                return Accept(link, thesaurus.kind_of(link))
        return effect

    if not thesaurus.kinds:
        return decision
    assessments = (replace(a, effects=tuple(map(as_seen, a.effects))) for a in decision.assessments)
    return replace(decision, assessments=tuple(assessments))
