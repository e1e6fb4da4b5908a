"""The features from which a fitted model tells whether a candidate is a term of the domain."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from thesaurus_builder.arrays import Floats
from thesaurus_builder.language import wordnet
from thesaurus_builder.language.base import Key, Language
from thesaurus_builder.models.fitted import Features

_SHAPES = {
    "linked": ".*[KPT].*",
    "with_article": ".*D.*",
    "conjoined": ".*C.*",
    "adjective_first": "[AJ].+",
    "participle_first": "(E|RX).+",
    "ing_first": "G.+",
    "plural_inside": ".*L[AJNLG].*",
    "participle_inside": ".*[NL][XG].+",
    "possessive": ".*S.*",
    "ing_last": ".*G",
    "adjective_last": ".*[AJX]",
    "lettered": ".*Q.*",
}


@dataclass(frozen=True)
class Candidate:
    label: str
    key: Key
    pattern: str
    """Its usual word classes, as letters."""
    counts: dict[str, float]
    spellings: Counter[str]
    abbreviated: bool


def corpus_features(
    candidates: Sequence[Candidate], words: Counter[str], language: Language
) -> Features:
    return (
        _usage_features(candidates, words.total())
        | _word_features(candidates, words, language)
        | _family_features(candidates, language)
        | {
            name: np.array([bool(re.fullmatch(shape, c.pattern)) for c in candidates], float)
            for name, shape in _SHAPES.items()
        }
        | {"abbreviated": np.array([c.abbreviated for c in candidates], float)}
    )


def _usage_features(candidates: Sequence[Candidate], corpus_size: int) -> Features:
    counts = {name: np.array([c.counts[name] for c in candidates]) for name in candidates[0].counts}
    frequency = counts.pop("frequency")
    telling = counts.pop("telling")
    features = {f"{name}_share": count / (frequency + 1) for name, count in counts.items()}
    for name in "whole in_heading is_heading subject defined defined_first named glossed".split():
        features[name] = np.log1p(counts[name])
    return features | {
        "frequency": np.log(frequency),
        "rate": np.log(frequency / corpus_size),
        "capitalised_share": counts["capitalised"] / (telling + 0.5),
    }


def _word_features(
    candidates: Sequence[Candidate], words: Counter[str], language: Language
) -> Features:
    per_billion = 1e9 / words.total()
    rows = []
    for candidate in candidates:
        key = [word for word in candidate.key if word not in language.function_words]
        key = key or list(candidate.key)
        general = [max(language.commonness(word), 1.5) for word in key]
        local = [np.log10(max(words[word], 1) * per_billion) for word in key]
        keyness = [here - elsewhere for here, elsewhere in zip(local, general, strict=True)]
        own = np.log10(candidate.counts["frequency"] * per_billion)
        rows.append(
            {
                "words": len(key),
                "letters": np.log(len(candidate.label)),
                "rarest_word": min(general),
                "commonest_word": max(general),
                "first_word": general[0],
                "last_word": general[-1],
                "least_keyness": min(keyness),
                "most_keyness": max(keyness),
                "first_keyness": keyness[0],
                "last_keyness": keyness[-1],
                "share_of_first": min(own - local[0], 0),
                "share_of_last": min(own - local[-1], 0),
                "share_of_rarest": min(own - min(local), 0),
                "generic_first": key[0] in language.generic_words,
                "generic_last": key[-1] in language.generic_words,
                "senses": np.log1p(len(wordnet.senses(candidate.key, language.code))),
            }
        )
    return {name: np.array([row[name] for row in rows], float) for name in rows[0]}


def _family_features(candidates: Sequence[Candidate], language: Language) -> Features:
    """Terms breed terms: they head and modify others, and resemble those that get defined."""
    heads = [next(language.heads(c.key), c.key) for c in candidates]
    firsts, lasts = [c.key[0] for c in candidates], [c.key[-1] for c in candidates]
    cued = [
        c.counts["named"] + c.counts["defined_first"] + c.counts["is_heading"] > 0
        for c in candidates
    ]
    headed = Counter(head for c in candidates for head in language.heads(c.key))
    begun = Counter(c.key[:n] for c in candidates for n in range(1, len(c.key)))
    frequency = {c.key: c.counts["frequency"] for c in candidates}
    longer: Counter[Key] = Counter()
    for c in candidates:
        for part in {c.key[a:b] for a in range(len(c.key)) for b in range(a + 1, len(c.key) + 1)}:
            if part != c.key:
                longer[part] = max(longer[part], int(c.counts["frequency"]))

    def cued_share(families: Sequence[object]) -> Floats:
        sizes = Counter(families)
        hits = Counter(family for family, hit in zip(families, cued, strict=True) if hit)
        pairs = zip(families, cued, strict=True)
        return np.array([(hits[family] - own + 0.2) / (sizes[family] + 1) for family, own in pairs])

    return {
        "heads_others": np.log1p([headed[c.key] for c in candidates]),
        "modifies_others": np.log1p([begun[c.key] for c in candidates]),
        "modifier_spread": np.log1p([begun[c.key[:1]] for c in candidates]),
        "head_frequency": np.log1p([frequency.get(head, 0) for head in heads]),
        "inside_longer": np.array([min(longer[c.key] / frequency[c.key], 1) for c in candidates]),
        "first_cued": cued_share(firsts),
        "last_cued": cued_share(lasts),
    }
