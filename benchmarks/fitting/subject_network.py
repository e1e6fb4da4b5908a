"""Fit the network that tells a term's subject, and a subject heading from other phrases."""

import gzip
import random
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np
import pyoxigraph
from wordfreq import top_n_list

from benchmarks.data_sets import DATA, REFERENCES, WORK
from benchmarks.fitting.wordnet_tables import synsets
from thesaurus_builder.index.vocabulary import in_running_text
from thesaurus_builder.language import language_for, wordnet
from thesaurus_builder.models.encoder import DIMENSIONS, open_encoder
from thesaurus_builder.relations.outline.subject_network import SubjectNetwork

SOURCES = {
    "stw": 6_000,
    "eurovoc": 7_000,
    "plos": 7_000,
    "uat": 2_300,
    "mesh": 8_000,
    "nasa": 4_000,
    "oefos": 1_500,
    "ykl": 1_500,
    "wordnet": 8_000,
}
"""With the most terms that are taken from each."""
HEADING_SIZES = {"stw": 12, "eurovoc": 12, "plos": 12, "uat": 12, "mesh": 120, "oefos": 1, "ykl": 3}
"""So many concepts below a concept make its label a subject heading."""
FEWEST_BELOW, HIDDEN, STEPS, DROPOUT, GAIN, SHARPNESS = 12, 192, 500, 0.2, 8, 16
INVERTING = ("mesh", "nasa")
SKOS = "http://www.w3.org/2004/02/skos/core#"
TOP_NOUNS, ANIMALS, PLANTS = 3, 5, 20  # lexicographer files


@cache
def encoder():
    (WORK / "subjects").mkdir(parents=True, exist_ok=True)
    return open_encoder(cache=WORK / "subjects")


@cache
def hierarchy(name):
    """Labels, and all that is below each concept. Categories and collections count as concepts."""
    labels, narrower = _wordnet() if name == "wordnet" else _thesaurus(name)
    below = {}
    for concept in sorted(labels.keys() & narrower.keys()):
        found, pending = set(), [concept]
        for one in pending:
            pending += (new := narrower.get(one, set()) - found)
            found |= new
        below[concept] = found & labels.keys()
    return labels, below


def _thesaurus(name):
    path = REFERENCES.get(name, DATA / "thesauri" / f"{name}.ttl.gz")
    syntax = pyoxigraph.RdfFormat.from_extension(path.suffixes[-2][1:])
    labels, narrower = {}, defaultdict(set)
    for triple in pyoxigraph.parse(gzip.decompress(path.read_bytes()), syntax, lenient=True):
        subject, value = triple.subject.value, triple.object.value
        match triple.predicate.value.removeprefix(SKOS):
            case "prefLabel" if (triple.object.language or "en")[:2] == "en":
                label = re.sub(r"^([A-Z][\d.]*  |\d+ )", "", value).lstrip("~ ").lower()
                labels.setdefault(subject, in_running_text(label) if name in INVERTING else label)
            case "broader":
                narrower[value].add(subject)
            case "narrower" | "member":
                narrower[subject].add(value)
    return labels, narrower


def _wordnet():
    """A sense is below its classes and its field. Its label is a word that usually means it."""
    senses, labels, narrower = wordnet.links().senses, {}, defaultdict(set)
    nouns = synsets(Path("/usr/share/wordnet/data.noun"))
    for number, (offset, (kind, lemmas, pointers)) in enumerate(nouns.items()):
        usual = [word.lower() for word in lemmas if senses[word.lower()][0] == number]
        if usual and kind not in (TOP_NOUNS, ANIMALS, PLANTS):
            labels[offset] = usual[0]
        for symbol, to, part, _ in pointers:
            if part == "n" and symbol in ("@", "@i", ";c"):
                narrower[to].add(offset)
    return labels, narrower


@cache
def examples(name):
    """The vectors of terms and of subjects, and which term is under which subject."""
    labels, below = hierarchy(name)
    below = {c: some for c, some in below.items() if FEWEST_BELOW <= len(some) <= 0.3 * len(labels)}
    terms = sorted(set().union(*below.values()))
    terms = random.Random(0).sample(terms, min(SOURCES[name], len(terms)))
    under = np.array([[term in some for some in below.values()] for term in terms])
    kept = under.sum(axis=0) >= 8
    subjects = [labels[concept] for concept, keep in zip(below, kept, strict=True) if keep]
    vectors = encoder().vectors
    return vectors([labels[term] for term in terms]), vectors(subjects), under[:, kept]


def fit_subjects(sources):
    """Each of a term's subjects is to score above all the subjects that it is not under."""
    import torch
    from torch.nn import Linear, functional

    torch.manual_seed(0)
    sources = [tuple(map(torch.tensor, source)) for source in sources]
    shares = torch.tensor([len(terms) ** 0.5 for terms, _, _ in sources])
    hidden, as_term, as_subject = (
        Linear(DIMENSIONS, HIDDEN),
        Linear(HIDDEN, DIMENSIONS),
        Linear(HIDDEN, DIMENSIONS + 1),  # the last takes up how large the subject is
    )
    for parameter in (*as_term.parameters(), *as_subject.parameters()):
        torch.nn.init.zeros_(parameter)
    parameters = [p for layer in (hidden, as_term, as_subject) for p in layer.parameters()]
    optimiser = torch.optim.AdamW(parameters, weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, total_steps=STEPS)

    def inner(vectors):
        active = functional.relu(hidden(GAIN * functional.dropout(vectors, DROPOUT)))
        return functional.dropout(active, DROPOUT) / GAIN

    for _ in range(STEPS):
        terms, subjects, under = sources[torch.multinomial(shares, 1)]
        rows, columns = torch.randint(len(terms), (256,)), torch.randperm(len(subjects))[:200]
        terms, subjects, under = terms[rows], subjects[columns], under[rows][:, columns]
        moves = as_subject(inner(subjects))
        below = functional.normalize(terms + as_term(inner(terms)))
        above = functional.normalize(subjects + moves[:, :-1])
        odds = SHARPNESS * below @ above.T + GAIN * moves[:, -1]
        rivals = odds.masked_fill(under, -1e4).logsumexp(1, keepdim=True)
        losses = (functional.softplus(rivals - odds) * under).sum(1) / under.sum(1).clamp(min=1)
        optimiser.zero_grad()
        losses.mean().backward()
        optimiser.step()
        schedule.step()
    weights, bias, term, term_bias, subject, subject_bias = (p.detach().numpy() for p in parameters)
    output, output_bias = np.vstack([term, subject[:-1]]), np.append(term_bias, subject_bias[:-1])
    return weights, bias / GAIN, output, output_bias


def fit_headings(names):
    """Subject headings against common nouns and the thesauri's own leaves."""
    from sklearn.linear_model import LogisticRegression

    english, uses = language_for("en"), wordnet.words().uses
    headings, others = set(), []
    for word in top_n_list("en", 12_000):
        if len(word) > 2 and (use := uses.get(english.fold(word))) and use[0] >= 0.3 * sum(use):
            others.append(word)
    others = others[:4_500]
    for name in sorted(HEADING_SIZES.keys() & set(names)):
        labels, below = hierarchy(name)
        for concept, some in below.items():
            if len(some) >= HEADING_SIZES[name]:
                parts = re.split(r"[.,;] | and ", re.sub(r"\s*\(.*?\)", "", labels[concept]))
                headings.update(part for part in parts if 0 < len(part.split()) <= 3)
        leaves = [label for concept, label in sorted(labels.items()) if concept not in below]
        others += random.Random(0).sample(leaves, 400)

    def key(phrase):
        return tuple(map(english.fold, phrase.split()))

    keys, phrases = set(map(key, headings)), sorted(headings.union(others))
    wanted = [key(phrase) in keys for phrase in phrases]
    model = LogisticRegression(C=2, max_iter=300).fit(encoder().vectors(phrases), wanted)
    return model.coef_[0], model.intercept_[0]


def fit_network(without):
    names = [name for name in SOURCES if name != without]
    return SubjectNetwork(*fit_subjects(map(examples, names)), *fit_headings(names))


def save_network(network, folder):
    folder.mkdir(parents=True, exist_ok=True)
    arrays = {name: np.float16(values) for name, values in network._asdict().items()}
    np.savez_compressed(folder / "subject-network.npz", **arrays)
