"""A draft's tree in a screenful: each top concept, its size and its main terms."""

from collections.abc import Collection

from thesaurus_builder.formats.display import filed, one_line
from thesaurus_builder.index.vocabulary import Vocabulary
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.values import ConceptId

_MOST_TOPS = 24
_NAME_WIDTH, _SAMPLE_WIDTH = 26, 44


def overview(
    thesaurus: Thesaurus, tops: Collection[ConceptId], vocabulary: Vocabulary
) -> list[str]:
    """Of a great many top concepts, those with the most narrower terms."""
    frequencies = {term.label.casefold(): term.frequency for term in vocabulary.terms}

    def weight(concept: ConceptId) -> tuple[int, int, str]:
        name = thesaurus.name(concept)
        return -len(thesaurus.narrower(concept)), -frequencies.get(name.casefold(), 0), name

    lines = []
    for top in filed(thesaurus, sorted(tops, key=weight)[:_MOST_TOPS]):
        name = one_line(thesaurus.name(top))
        if len(name) > _NAME_WIDTH:
            name = name[: _NAME_WIDTH - 1] + "…"
        below = sorted(thesaurus.narrower(top), key=weight)
        sample = _sample([one_line(thesaurus.name(concept)) for concept in below])
        size = len(thesaurus.descendants(top))
        lines.append(f"{name:<{_NAME_WIDTH}}{size:>4}  {sample}".rstrip())
    if len(tops) > _MOST_TOPS:
        lines.append(f"and {len(tops) - _MOST_TOPS:,} more")
    return lines


def _sample(names: list[str]) -> str:
    """The first name, and those after it that fit on the line."""
    shown = names[:1]
    for name in names[1:]:
        if len(", ".join([*shown, name])) > _SAMPLE_WIDTH:
            break
        shown.append(name)
    return ", ".join(shown)
