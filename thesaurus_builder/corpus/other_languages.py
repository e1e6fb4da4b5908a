"""Leaving out text in other languages, whose words would be drafted as terms of this one."""

from collections import Counter
from collections.abc import Mapping, Sequence

from thesaurus_builder import advice
from thesaurus_builder.corpus.detection import (
    ForeignText,
    foreign_text,
    is_script,
    lacks_prose,
    language_name,
)
from thesaurus_builder.corpus.documents import SetAside
from thesaurus_builder.corpus.packing import Packed, unpack
from thesaurus_builder.corpus.spool import Spool
from thesaurus_builder.corpus.summaries import Summary, shortened
from thesaurus_builder.wording import counted

_SAMPLED_DOCUMENTS = 300
_SHORT_DOCUMENT = 300  # characters
_DRAFTED = "en", "de", "fr"


def wrong_language(summaries: Mapping[int, Summary], spool: Spool[Packed], language: str) -> str:
    """A message if most of the text, in at least half of the documents, is in other languages."""
    sizes: Counter[str] = Counter()
    names, short = [], []
    for place, summary in summaries.items():
        if summary.foreign and summary.foreign.paragraphs is None:
            sizes[summary.foreign.language] += summary.characters
            names.append(summary.id)
        elif summary.characters < _SHORT_DOCUMENT:
            short.append(place)
    # Titles or short answers may each be too short to tell, but not all together.
    if pooled := foreign_text([_pooled(short, spool)], language):
        sizes[pooled.language] += sum(summaries[place].characters for place in short)
        names += (summaries[place].id for place in short)
    total = sum(summary.characters for summary in summaries.values())
    if 2 * sizes.total() <= total or 2 * len(names) < len(summaries):
        return ""
    other = sizes.most_common(1)[0][0]
    problem = (
        f"Most of the text, such as {names[0]}, seems to be in {language_name(other)}, "
        f"but the language is set to “{language}”. "
    )
    if is_script(other):
        remedy = advice.CHECK_LANGUAGE + " That language needs " + advice.GIVE_TERMS + "."
    elif other in _DRAFTED:
        remedy = "If it is, " + advice.build_in(other) + "."
    else:
        remedy = "If it is, give " + advice.GIVE_TERMS + ", and " + advice.build_in(other) + "."
    if len(names) < len(summaries):
        remedy += " To use only the other documents, take these away."
        if other in _DRAFTED:
            remedy += " For a thesaurus in both, " + advice.build_in(f"{language},{other}") + "."
    return problem + remedy


def prose_warning(places: Sequence[int], spool: Spool[Packed], language: str) -> str:
    """For text that is not recognised at all: it may be tables, or a rarer language."""
    if not lacks_prose(_pooled(places, spool), language):
        return ""
    name = language_name(language.partition("-")[0])
    return f"The documents do not seem to be prose in {name}. " + advice.CHECK_LANGUAGE


def _pooled(places: Sequence[int], spool: Spool[Packed]) -> str:
    """A sample of these documents, as one text."""
    texts: list[str] = []
    for place in places[:: len(places) // _SAMPLED_DOCUMENTS + 1]:
        paragraphs = unpack(spool[place]).paragraphs
        texts += (p.text[:_SHORT_DOCUMENT] for p in paragraphs[:: len(paragraphs) // 20 + 1])
    return " ".join(texts)


def without_other_languages(
    summaries: Mapping[int, Summary], spool: Spool[Packed], *, for_repeats: bool
) -> tuple[dict[int, Summary], list[SetAside]]:
    """The documents that remain, in order and by place in the spool; and what was set aside."""
    kept, set_aside = {}, []
    for place, summary in summaries.items():
        if not summary.foreign:
            kept[place] = summary
            continue
        set_aside.append(SetAside(summary.id, _reason(summary.foreign)))
        if summary.foreign.paragraphs:
            document, dropped = unpack(spool[place]), set(summary.foreign.paragraphs)
            if rest := shortened(summary, document, dropped, for_repeats=for_repeats):
                kept[spool.append(rest[1])] = rest[0]
    return kept, set_aside


def _reason(foreign: ForeignText) -> str:
    name = language_name(foreign.language)
    if foreign.paragraphs is None:
        return f"seems to be in {name}."
    return f"has {counted(len(foreign.paragraphs), 'paragraph')} in {name}. The rest is counted."
