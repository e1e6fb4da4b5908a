"""The features from which a fitted model tells whether a candidate is a term of the domain."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from operator import itemgetter

import numpy as np

from thesaurus_builder.arrays import Floats
from thesaurus_builder.language import wordnet
from thesaurus_builder.language.base import Key, Language, NameKind
from thesaurus_builder.models.fitted import Features
from thesaurus_builder.terms.candidates import Candidate
from thesaurus_builder.terms.usage import PASSAGE
from thesaurus_builder.terms.word_counts import WordCounts
from thesaurus_builder.terms.word_weights import WordWeights, word_weights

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
    "adjective_last": ".+[AJX]|J",
    "lettered": ".*Q.*",
}


def corpus_features(
    candidates: Sequence[Candidate],
    names: Sequence[NameKind | None],
    words: WordCounts,
    language: Language,
) -> Features:
    """Those that are known for English only have names that begin with `english_`."""
    stop = language.function_words
    keys = [(c.key[0], *(word for word in c.key[1:] if word not in stop)) for c in candidates]
    usage = _usage_features(candidates, words.total())
    features = (
        usage
        | _burstiness_of_words(keys, usage["burstiness"])
        | _keyness_features(candidates, keys, words, language)
        | _family_features(candidates, language)
        | _shape_features(candidates, keys, language)
        | {
            "name": np.array([kind is not None for kind in names]),
            "person": np.array([kind == "person" for kind in names]),
            "place": np.array([kind == "place" for kind in names]),
        }
    )
    if language.code == "en":
        english = _dictionary_features(candidates, keys) | _weight_features(keys, names)
        features |= {f"english_{name}": values for name, values in english.items()}
    return {name: values.astype(np.float32) for name, values in features.items()}


def _usage_features(candidates: Sequence[Candidate], corpus_size: int) -> Features:
    row = itemgetter(*candidates[0].counts)
    table = np.array([row(c.counts) for c in candidates])
    counts = dict(zip(candidates[0].counts, table.T.copy(), strict=True))
    frequency = counts.pop("frequency")
    telling = counts.pop("telling")
    running, capitalised = counts.pop("running"), counts.pop("running_capitalised")
    # How many passages would have it if it were scattered by chance (Church and Gale, 1995).
    passages = max(corpus_size / PASSAGE, 1)
    scattered = passages * -np.expm1(-frequency / passages)
    for cue in ("as_organisation", "as_product", "as_person"):  # only some languages count these
        counts.pop(cue, None)
    features = {f"{name}_share": count / (frequency + 1) for name, count in counts.items()}
    for name in "whole in_heading is_heading subject defined defined_first named glossed".split():
        features[name] = np.log1p(counts[name])
    return features | {
        "frequency": np.log(frequency),
        "rate": np.log(frequency / corpus_size),
        "capitalised_share": counts["capitalised"] / (telling + 0.5),
        "name_share": capitalised / (running + 0.5),
        "burstiness": np.log(scattered / counts["passages"]),
        "spread": counts["passages"] / passages,
    }


def _columns(rows: Sequence[Sequence[float]], names: str) -> Features:
    return dict(zip(names.split(), np.array(rows, np.float32).T, strict=True))


def _burstiness_of_words(keys: Sequence[Key], burstiness: Floats) -> Features:
    alone = {key[0]: value for key, value in zip(keys, burstiness, strict=True) if len(key) == 1}
    first, last = (np.array([alone.get(key[end], 0) for key in keys]) for end in (0, -1))
    most = np.maximum(first, last)
    return {"first_burstiness": first, "last_burstiness": last, "most_burstiness": most}


def _keyness_features(
    candidates: Sequence[Candidate], keys: Sequence[Key], words: WordCounts, language: Language
) -> Features:
    """How much commoner its words are here than in general use, in Zipf units."""
    per_billion = 1e9 / words.total()
    vocabulary = list({word for key in keys for word in key})
    elsewhere = {word: max(language.commonness(word), 1.5) for word in vocabulary}
    counted = zip(vocabulary, words.of(vocabulary), strict=True)
    here = {word: math.log10(max(count, 1) * per_billion) for word, count in counted}
    rows = []
    for candidate, key in zip(candidates, keys, strict=True):
        general, local = [elsewhere[word] for word in key], [here[word] for word in key]
        keyness = [here[word] - elsewhere[word] for word in key]
        own = math.log10(candidate.counts["frequency"] * per_billion)
        rows.append(
            (
                *(min(general), max(general), general[0], general[-1]),
                *(min(keyness), max(keyness), keyness[0], keyness[-1]),
                *(min(own - word, 0) for word in (local[0], local[-1], min(local))),
                own + math.log10(sum(10**-zipf for zipf in general)),
                own - sum(local) / len(local),
            )
        )
    return _columns(
        rows,
        """rarest_word commonest_word first_word last_word
        least_keyness most_keyness first_keyness last_keyness
        share_of_first share_of_last share_of_rarest phrase_keyness cohesion""",
    )


def _shape_features(
    candidates: Sequence[Candidate], keys: Sequence[Key], language: Language
) -> Features:
    shapes = {
        pattern: [bool(re.fullmatch(shape, pattern)) for shape in _SHAPES.values()]
        for pattern in {candidate.pattern for candidate in candidates}
    }
    return _columns([shapes[c.pattern] for c in candidates], " ".join(_SHAPES)) | {
        "words": np.array([len(key) for key in keys]),
        "letters": np.log([len(c.label) for c in candidates]),
        "abbreviated": np.array([c.abbreviated for c in candidates]),
        "dashed": np.array(["–" in c.label for c in candidates]),
        "generic_first": np.array([key[0] in language.generic_words for key in keys]),
        "generic_last": np.array([key[-1] in language.generic_words for key in keys]),
    }


def _dictionary_features(candidates: Sequence[Candidate], keys: Sequence[Key]) -> Features:
    uses, table = wordnet.words().uses, wordnet.links()
    rows = []
    for candidate, key in zip(candidates, keys, strict=True):
        senses, head = wordnet.senses(candidate.key, "en"), table.senses.get(key[-1], [])
        kind = table.kinds[head[0]] if head else None
        noun, verb, _, _ = uses.get(key[-1], (0, 0, 0, 0))
        _, first_as_verb, first_as_adjective, _ = uses.get(key[0], (0, 0, 0, 0))
        rows.append(
            (
                *(len(senses), bool(senses) and len(key) > 1, len(head), verb / (noun + verb + 1)),
                *(kind in wordnet.ABSTRACT, kind == wordnet.COMMUNICATION, kind == wordnet.PERSON),
                *(key[0] in table.nouns_of_adjectives, first_as_adjective, first_as_verb),
            )
        )
    return _columns(
        rows,
        """senses compound head_senses head_as_verb head_abstract head_message head_person
        first_relational first_as_adjective first_as_verb""",
    )


def _weight_features(keys: Sequence[Key], names: Sequence[NameKind | None]) -> Features:
    table, rare = word_weights("en"), WordWeights()
    rows = []
    for key, name in zip(keys, names, strict=True):
        # A product that is called "Notion" is not the everyday word.
        own = [rare] if name == "product" else [table.get(word, rare) for word in key]
        first, last = own[0], own[-1]
        if len(key) == 1:
            by_length = (last.evenness, last.vague, 0, 0, 0)
        else:
            by_length = (0, 0, first.vague, last.vague, first.passing)
        rows.append(
            (
                *by_length,
                *(first.evenness, last.evenness, first.usual_rate, last.usual_rate),
                min(word.evenness for word in own),
                min(max(word.vague, word.passing) for word in own),
            )
        )
    columns = _columns(
        rows,
        """evenness vague first_vague last_vague passing
        first_evenness last_evenness first_rate last_rate least_evenness least_vague""",
    )
    return {name: hundredths / 100 for name, hundredths in columns.items()}


def _family_features(candidates: Sequence[Candidate], language: Language) -> Features:
    """Terms breed terms: they head and modify others, and resemble those that get defined."""
    all_heads = [list(language.heads(c.key)) for c in candidates]
    heads = [some[0] if some else c.key for c, some in zip(candidates, all_heads, strict=True)]
    firsts, lasts = [c.key[0] for c in candidates], [c.key[-1] for c in candidates]
    cued = [
        c.counts["named"] + c.counts["defined_first"] + c.counts["is_heading"] > 0
        for c in candidates
    ]
    headed = Counter(head for some in all_heads for head in some)
    begun = Counter(c.key[:n] for c in candidates for n in range(1, len(c.key)))
    frequency = {c.key: c.counts["frequency"] for c in candidates}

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
        "inside_longer": np.array([min(c.nested / c.counts["frequency"], 1) for c in candidates]),
        "first_cued": cued_share(firsts),
        "last_cued": cued_share(lasts),
    }
