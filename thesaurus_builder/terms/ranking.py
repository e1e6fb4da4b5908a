import math

from thesaurus_builder.terms.candidates import noun_phrases, shortlist
from thesaurus_builder.terms.labels import best_label
from thesaurus_builder.terms.usage import measure_usage
from thesaurus_builder.terms.vocabulary import Term


def rank_candidates(shards, folding, abbreviations):
    language = folding.language
    phrases = [noun_phrases(shard, folding) for shard in shards]
    usage = measure_usage(phrases, shortlist(phrases, folding, 6000), folding)
    terms = []
    for n, spellings in enumerate(usage.spellings):
        label = best_label(spellings, language)
        label = abbreviations.get(label, label)
        key = folding.key(label)
        c = {name: counts[n] for name, counts in usage.counts.items()}
        if label in language.generic_words:
            continue
        score = (
            math.log(1 + c["whole"] + 5 * c["named"] + 3 * c["defined_first"])
            * (
                min(len(key), 2)
                + 6
                - min(map(language.commonness, key)) * (len(key) == 1)
                - 4 * (len(key) > 1)
            )
            * (1 - c["capitalised"] / c["frequency"] / 2)
        )
        terms.append(Term(label, (), score / (score + 5), int(c["frequency"]), int(c["documents"])))
    return sorted(terms, key=lambda term: (-term.score, term.label))
