"""Dividing a corpus among a project's languages, by document or, if need be, by paragraph."""

from collections.abc import Mapping, Sequence

from thesaurus_builder.corpus.detection import foreign_text, other_language
from thesaurus_builder.corpus.packing import Packed, unpack
from thesaurus_builder.corpus.spool import Spool
from thesaurus_builder.corpus.summaries import Summary, shortened
from thesaurus_builder.corpus.word_frequencies import word_frequencies, zipf

_SAMPLED_WORDS = 300
_RAREST = 1.0  # Zipf frequency; a word that no language knows says nothing


def share_of(
    summaries: Mapping[int, Summary],
    spool: Spool[Packed],
    language: str,
    languages: Sequence[str],
    *,
    for_repeats: bool,
) -> dict[int, Summary]:
    """What is in `language`. Text in none of the `languages` is left with the first of them."""
    codes, own = [tag.partition("-")[0] for tag in languages], language.partition("-")[0]
    kept = {}
    for place, summary in summaries.items():
        document = unpack(spool[place])
        found = paragraph_languages([paragraph.text for paragraph in document.paragraphs], codes)
        if not (dropped := {number for number, code in enumerate(found) if code != own}):
            kept[place] = summary
        elif rest := shortened(summary, document, dropped, for_repeats=for_repeats):
            kept[spool.append(rest[1])] = rest[0]
    return kept


def paragraph_languages(paragraphs: Sequence[str], codes: Sequence[str]) -> list[str]:
    """
    >>> paragraph_languages(["Les pales du rotor"], ["en", "fr"])
    ['fr']
    """
    whole = _likeliest(" ".join(paragraphs), codes)
    foreign = foreign_text(paragraphs, whole)
    if foreign and foreign.paragraphs is None:
        whole = foreign.language if foreign.language in codes else codes[0]
    elif foreign:
        return [_of_paragraph(text, whole, codes) for text in paragraphs]
    return [whole] * len(paragraphs)


def _of_paragraph(text: str, whole: str, codes: Sequence[str]) -> str:
    """Empty for one in a language that the project does not have."""
    if other := other_language(text, whole):
        return other if other in codes else ""
    return _likeliest(text, [whole, *codes])


def _likeliest(text: str, codes: Sequence[str]) -> str:
    """By how common its words are in each, which also tells a mere title. Ties go to the first."""
    words = text.split()
    sample = [word.strip('.,;:()“”«»"') for word in words[:: 1 + len(words) // _SAMPLED_WORDS]]
    known = [code for code in codes if word_frequencies(code)] or codes
    return max(known, key=lambda code: sum(max(zipf(word, code), _RAREST) for word in sample))
