"""The suggested lines of an entry, which are answered by ticks beside their concept."""

from collections.abc import Container
from typing import NamedTuple

from thesaurus_builder.review.effects import Part
from thesaurus_builder.review.items import ends, parts_of
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.thesaurus.translations import awaits_translation
from thesaurus_builder.thesaurus.values import ConceptId, Link

_LIKELY = 0.5
"""From this confidence, a link starts ticked."""


class Tick(NamedTuple):
    """A line that `is_due` is rejected if it is left unticked. Any other is asked again."""

    part: Part
    is_ticked: bool
    is_due: bool


def ticks_of(
    state: ReviewState, concept: ConceptId, *, with_broader: bool, kept: Container[ConceptId] = ()
) -> list[Tick]:
    """To accept an RT is to accept both its terms, so it is due once the other is `kept` too."""
    suggestions, ticks = state.thesaurus.suggestions, []
    for part in parts_of(state.thesaurus, concept):
        if part not in suggestions or awaits_translation(state.thesaurus, part):
            continue
        if not isinstance(part, Link):
            ticks.append(Tick(part, not suggestions[part].model, True))  # a model's must be chosen
        elif part.relation == "RT" or (with_broader and part.source == concept):
            (other,) = set(ends(part)) - {concept}
            is_due = part.relation == "BT" or other in kept or other not in suggestions
            ticks.append(Tick(part, is_due and suggestions[part].confidence >= _LIKELY, is_due))
    return ticks
