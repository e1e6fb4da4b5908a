"""The dates that a format may demand of a project's thesaurus."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime

from thesaurus_builder.formats.catalogue import Format
from thesaurus_builder.review.decisions import Decision
from thesaurus_builder.thesaurus.model import Thesaurus


def dated_for(format: Format, thesaurus: Thesaurus, log: Sequence[Decision]) -> Thesaurus:
    """Created on the day of the first decision and modified on that of the last, or else today.

    A thesaurus being extended keeps its own dates until a decision changes it.
    """
    if not format.needs_dates:
        return thesaurus
    days = [datetime.fromisoformat(decision.time).astimezone().date() for decision in log]
    today, metadata = date.today(), thesaurus.metadata
    modified = str(max(days)) if days else metadata.modified or str(today)
    created = metadata.created or min(str(min(days, default=today)), modified)
    dated = thesaurus.copy()
    dated.metadata = replace(metadata, created=created, modified=modified)
    return dated
