"""How the documents use each candidate: the counts that tell a term from a mere phrase."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from thesaurus_builder.arrays import Flags, Floats, Hashes, Integers, find, owners
from thesaurus_builder.terms.candidates import Phrases, among
from thesaurus_builder.terms.folding import Folding
from thesaurus_builder.terms.labels import Spelling, joined
from thesaurus_builder.terms.languages.base import Language, WordClass


@dataclass
class Usage:
    """Arrays and lists have an entry per candidate."""

    counts: dict[str, Floats]
    spellings: list[Counter[Spelling]]
    patterns: list[Counter[str]]
    """The word classes that it was seen with, as letters."""
    words: Counter[str]
    """The corpus's folded words."""


def measure_usage(found: Iterable[Phrases], wanted: Hashes, folding: Folding) -> Usage:
    size = len(wanted)
    counts: dict[str, Floats] = defaultdict(lambda: np.zeros(size))
    usage = Usage(counts, [Counter() for _ in wanted], [Counter() for _ in wanted], Counter())
    neighbours: dict[str, list[tuple[Integers, Hashes, Integers]]] = defaultdict(list)
    for every in found:
        shard, numbers = every.shard, find(wanted, every.hashes)
        kept = numbers >= 0
        numbers = numbers[kept]
        phrases = every.only(kept)
        sentences = np.searchsorted(shard.sentence_starts, phrases.starts, side="right") - 1
        paragraphs = owners(shard.paragraph_starts)[sentences]
        documents = owners(shard.document_starts)[paragraphs]
        signs = _signs(phrases, sentences, shard.headings[paragraphs], folding.language)
        for name, flags in signs.items():
            counts[name] += np.bincount(numbers[flags], minlength=size)
        for name, units in (("paragraphs", paragraphs), ("documents", documents)):
            counts[name] += np.bincount(
                np.unique(units * np.int64(size) + numbers) % size, None, size
            )

        keys = folding.hashes(shard.spellings).values
        for side, places in (("left", phrases.starts - 1), ("right", phrases.ends)):
            extends = ~among(phrases.classes[places], "ZDBQ")
            neighbours[side].append(_tally(numbers[extends], keys[shard.words[places[extends]]]))
        _add_spellings(usage, phrases, numbers, signs["telling"], signs["whole"])
        for spelling, count in zip(shard.spellings, np.bincount(shard.words).tolist(), strict=True):
            for word in folding.word_key(spelling):
                usage.words[word] += count
    for side, tallies in neighbours.items():
        numbers, _, totals = _tally(*map(np.concatenate, zip(*tallies, strict=True)))
        np.maximum.at(counts[f"same_{side}"], numbers, totals)
    return usage


def _signs(
    phrases: Phrases, sentences: Integers, in_heading: Flags, language: Language
) -> dict[str, Flags]:
    shard, classes = phrases.shard, phrases.classes
    before, after = classes[phrases.starts - 1], classes[phrases.ends]
    place = phrases.starts - shard.sentence_starts[sentences]
    opens, closes = phrases.opens, phrases.closes
    whole = opens & closes
    subject = (place == 0) | ((place == 1) & (before == WordClass.D))
    defined = opens & phrases.before(rf"(?:\( \S+ \) )?(?:{language.defining})")
    numbers_before = np.cumsum(classes == WordClass.Q)[shard.sentence_starts - 1]
    telling = (place > 0) & ~in_heading
    capital = np.array([spelling[0].isupper() for spelling in shard.spellings])
    return {
        "frequency": np.ones(len(place), bool),
        "opens": opens,
        "closes": closes,
        "whole": whole,
        "telling": telling,
        "capitalised": telling & capital[shard.words[phrases.starts]],
        "plural": classes[phrases.ends - 1] == WordClass.L,
        "after_determiner": before == WordClass.D,
        "after_preposition": among(before, "KP"),
        "after_verb_cue": among(before, "TMRBW"),
        "before_determiner": after == WordClass.D,
        "before_of": after == WordClass.K,
        "before_verb": among(after, "BMV"),
        "before_stop": after == WordClass.Z,
        "coordinated": (before == WordClass.C) | (after == WordClass.C),
        "beside_number": (before == WordClass.Q) | (after == WordClass.Q),
        "among_numbers": np.diff(numbers_before)[sentences] > 1,
        "in_heading": in_heading & whole,
        "is_heading": in_heading & subject & (shard.words[phrases.ends] == 0),
        "subject": subject & closes & ~in_heading,
        "defined": defined,
        "defined_first": defined & subject,
        "named": closes & phrases.after(language.naming),
        "glossed": opens & phrases.before(r"\(|—|:|, (?:which|an?|the|or)"),
    }


def _tally(
    numbers: Integers, words: Hashes, counts: Integers | None = None
) -> tuple[Integers, Hashes, Integers]:
    """Each distinct pair of candidate and word, and how often it occurs."""
    _, first, places = np.unique(words + numbers.astype(np.uint64), True, True)
    return numbers[first], words[first], np.bincount(places, counts).astype(np.int64)


def _add_spellings(
    usage: Usage, phrases: Phrases, numbers: Integers, telling: Flags, whole: Flags
) -> None:
    shard = phrases.shard
    # Occurrences alike in words, classes and flags are spelled out once.
    marks = (shard.words.astype(np.uint64) << 5 | phrases.classes.astype(np.uint64)) + 1
    alike = (2 * telling + whole).astype(np.uint64)
    for offset in range(int((phrases.ends - phrases.starts).max(initial=0))):
        inside = phrases.starts + offset < phrases.ends
        alike[inside] = alike[inside] * 0x9E3779B97F4A7C15 + marks[phrases.starts[inside] + offset]
    _, first, counts = np.unique(alike, return_index=True, return_counts=True)
    letters = "".join(member.name for member in WordClass)
    columns = numbers, phrases.starts, phrases.ends, telling, whole
    rows = zip(*(column[first].tolist() for column in columns), counts.tolist(), strict=True)
    for number, start, end, *flags, count in rows:
        usage.spellings[number][Spelling(joined(shard.spelled(start, end)), *flags)] += count
        pattern = "".join(letters[found] for found in phrases.classes[start:end].tolist())
        usage.patterns[number][pattern] += count
