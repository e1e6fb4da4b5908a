"""Phrases against the glossaries: beside gensim's, and on words chosen as the thesis chose them.

python benchmarks/phrases.py
"""

import tempfile
import time
from collections import Counter
from pathlib import Path

from data_sets import DATA, judge, listed
from gensim.models.phrases import ENGLISH_CONNECTOR_WORDS, Phrases

from thesaurus_builder.corpus.sentences import WORD, split_sentences
from thesaurus_builder.language import language_for
from thesaurus_builder.workflows.build import prepare
from thesaurus_builder.workflows.studies.phrases import find_phrases

GLOSSARIES = "accounting", "economics", "astronomy", "anatomy"


def gensim_phrases(documents):
    """Two passes with its defaults, commonest first; and the same without function words."""
    texts = (paragraph.text for document in documents for paragraph in document.paragraphs)
    sentences = [WORD.findall(s.lower()) for text in texts for s in split_sentences(text, "en")]
    for _ in range(2):
        model = Phrases(sentences, connector_words=ENGLISH_CONNECTOR_WORDS, delimiter=" ").freeze()
        sentences = [model[sentence] for sentence in sentences]
    counts = Counter(token for sentence in sentences for token in sentence if " " in token)
    ranked = [p for p, _ in counts.most_common() if all(word[0].isalpha() for word in p.split())]
    small = language_for("en").function_words
    return ranked, [p for p in ranked if p.split()[0] not in small and p.split()[-1] not in small]


def row(name, method, phrases, gold, seconds):
    keys = list(dict.fromkeys(map(judge().key, phrases)))
    at_100, at_500, in_all = (len(gold.intersection(keys[:n])) for n in (100, 500, None))
    figures = f"{at_100} | {at_500} | {in_all} of {len(gold)} | {len(keys):,} | {seconds:.1f}"
    print(f"| {name} | {method} | {figures} |")


def main(folder):
    print("| Glossary | Method | In first 100 | In first 500 | In all | Proposed | Seconds |")
    as_thesis = {}
    for name in GLOSSARIES:
        glossary = DATA / name / "gold-terms.txt"
        project = prepare(DATA / name / "corpus", folder / name, terms=glossary)
        gold = {judge().key(term) for term in listed(name, glossary.name) if " " in term}
        as_thesis[name] = find_phrases(project, known=glossary, split_known=True, min_support=1)
        start = time.perf_counter()
        ours = [phrase.label for phrase in find_phrases(project).proposed]
        row(name, "ours", ours, gold, time.perf_counter() - start)
        start = time.perf_counter()
        plain, filtered = gensim_phrases(project.documents)
        seconds = time.perf_counter() - start
        row(name, "gensim", plain, gold, seconds)
        row(name, "gensim, filtered", filtered, gold, seconds)

    for figure in ("coverage", "complete", "in_order", "unmatched"):
        print(f"\n| {figure} | AB_A | BA_A | AB_B | BA_B |")
        for name, found in as_thesis.items():
            shares = (f"{100 * getattr(score, figure):.1f}" for score in found.scores)
            print(f"| {name} | {' | '.join(shares)} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
