"""Examples of links in German and French, for which no text may be fitted on.

An English text's terms are given their thesaurus's labels in the other language. What the labels
say, by their words and their vectors, is then that language's, and their use is the English text's.
"""

from dataclasses import replace
from functools import cache

from benchmarks.data_sets import concepts_of, reference
from benchmarks.fitting import projection, vocabularies
from thesaurus_builder.index.concordance import Concordance
from thesaurus_builder.index.vocabulary import Term, in_running_text
from thesaurus_builder.models.encoder import projected
from thesaurus_builder.relations.features.base import CorpusIndex
from thesaurus_builder.relations.features.breadth import read_breadth_network
from thesaurus_builder.relations.features.meaning import Meaning, in_context
from thesaurus_builder.relations.features.patterns import Patterns
from thesaurus_builder.relations.features.proximity import Proximity
from thesaurus_builder.relations.features.structure import Structure

LANGUAGES = {"eurovoc": "fr", "stw": "de", "idai": "de"}


@cache
def _projection(name):
    """Fitted without these labels, whose vectors would be better than any draft's."""
    return projection.fit_projection(*projection.examples(name))


def translated_example(text, name, weights):
    """`weights` is the breadth network's folder."""
    english, language = vocabularies.corpus(text, name), LANGUAGES[name]
    concepts, theirs = concepts_of(reference(name), english.labels), reference(name, language)
    labels = [theirs.preferred.get(c, own) for c, own in zip(concepts, english.labels, strict=True)]
    vocabulary = replace(
        english.concordance.vocabulary, language=language, terms=tuple(map(Term, labels))
    )
    translated = CorpusIndex(Concordance(vocabulary, english.concordance.stream, ()), ())
    own = projection.multilingual().own_vectors(list(map(in_running_text, labels)))
    vectors = in_context(projected(own, *_projection(name)), translated.topics)
    extractors = {
        "structure": Structure(translated),
        "patterns": Patterns(english),
        "proximity": Proximity(translated),
        "meaning": Meaning(vectors, read_breadth_network(weights), labels),
    }
    pairs, features, names = vocabularies.extracted(extractors, len(labels))
    links, found = vocabularies.reference_links(reference(name), english.labels, pairs)
    return vocabularies.Example(text, name, labels, pairs, features, names, links, found)
