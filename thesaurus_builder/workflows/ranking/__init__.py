"""What to offer a reviewer: places for a term, terms for a place, and the next candidates."""

from thesaurus_builder.workflows.ranking.ranker import RankedTerm, Ranker, SuggestedPlace

__all__ = ["RankedTerm", "Ranker", "SuggestedPlace"]
