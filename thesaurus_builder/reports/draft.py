"""`report.html`: one page, with no server behind it, to search and browse a draft."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from thesaurus_builder.corpus.citations import citation, set_aside_citations
from thesaurus_builder.files import write_bytes
from thesaurus_builder.formats.display import filed, filing_key
from thesaurus_builder.project.project import Project
from thesaurus_builder.reports.entry import entry_lines
from thesaurus_builder.reports.pages import render_page
from thesaurus_builder.review.tree import top_level
from thesaurus_builder.thesaurus.model import Thesaurus, primary_language
from thesaurus_builder.thesaurus.values import Evidence, Item


def write_report(project: Project, thesaurus: Thesaurus, path: Path) -> None:
    in_use = filed(thesaurus, (concept.id for concept in thesaurus.concepts_in_use()))
    numbers = {id: number for number, id in enumerate(in_use)}
    suggestions: dict[Item, int] = {}  # a link is in two entries, and its evidence is stored once

    def suggested(item: Item) -> int | None:
        found = item in thesaurus.suggestions
        return suggestions.setdefault(item, len(suggestions)) if found else None

    entries, tags = [], Counter[str]()
    for id in in_use:
        lines = [
            (line.tag, numbers.get(line.concept, line.text), suggested(line.item))
            for line in entry_lines(thesaurus, id)
        ]
        tags.update(tag for tag, _, _ in lines)
        entries.append((id, thesaurus.name(id), suggested(id), lines))
    groups = (
        (group.labels[0].text, sorted(numbers[id] for id in group.members if id in numbers))
        for group in thesaurus.groups.values()
        if group.labels
    )
    reasons = (thesaurus.suggestions[item] for item in suggestions)
    headings, unplaced = top_level(project.state.derivation)
    page = render_page(
        "report.html",
        metadata=thesaurus.metadata,
        concepts=len(in_use),
        tags=tags,
        headings=len(headings),
        unplaced=len(unplaced),
        unreviewed=len(suggestions),
        set_aside=set_aside_citations(project.set_aside, _document_ids(project)),
        without_model=project.snapshot.build and project.snapshot.build.used_model is False,
        english=primary_language(thesaurus.metadata.language) == "en",
        data={
            "entries": entries,
            "headings": sorted(numbers[id] for id in headings),
            "unplaced": sorted(numbers[id] for id in unplaced),
            "groups": sorted(groups, key=lambda group: (filing_key(group[0]), group)),
            "suggestions": [(round(one.confidence, 2), _cited(one.evidence)) for one in reasons],
        },
    )
    write_bytes(path, page.encode())


def _cited(evidence: Iterable[Evidence]) -> list[Evidence]:
    return [one._replace(document=citation(one.document)) for one in evidence]


def _document_ids(project: Project) -> Iterator[str]:
    """Seldom needed, so they are loaded only on demand."""
    with project.store.reading() as transaction:
        ids = transaction.document_ids()
    yield from ids
