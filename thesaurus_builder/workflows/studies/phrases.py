"""Phrases proposed from a project's adjacent words."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from thesaurus_builder.affinity.clusters import merging_pairs
from thesaurus_builder.affinity.counts import PairCounter
from thesaurus_builder.affinity.phrases import (
    KnownPhrases,
    PhraseMatch,
    PhraseScore,
    phrase_merges,
    score_phrases,
)
from thesaurus_builder.affinity.schemes import DIRECTIONS, Scheme
from thesaurus_builder.affinity.words import WordStream
from thesaurus_builder.corpus.shards import make_shards
from thesaurus_builder.errors import FileError, ThesaurusBuilderError
from thesaurus_builder.index.vocabulary import in_running_text
from thesaurus_builder.language.folding import words_of
from thesaurus_builder.progress import SILENT, Progress
from thesaurus_builder.project.columns import by_input
from thesaurus_builder.project.lists import users_lists
from thesaurus_builder.project.project import Project
from thesaurus_builder.store.staging import staging
from thesaurus_builder.tables import Cell, write_table
from thesaurus_builder.terms.lists import read_lists

MAX_WORDS = 20_000
_MERGES_PROPOSING = 2000
_MERGES_EVALUATED = 50


class Phrase(NamedTuple):
    """A noun phrase that stands in the documents, with the closest merge that led to it."""

    label: str
    frequency: int
    direction: str
    affinity: float


class WordCluster(NamedTuple):
    """A top merge as the method words it, whether or not the documents do."""

    direction: str
    words: str
    affinity: float
    match: PhraseMatch
    valid: bool


@dataclass(frozen=True)
class Phrases:
    """`proposed` is best first. `scores` is empty without a list of known phrases."""

    proposed: tuple[Phrase, ...]
    clusters: tuple[WordCluster, ...]
    scores: tuple[PhraseScore, ...]

    def text(self) -> str:
        """A list that `build --phrases` reads; the evaluation heads it as a comment."""
        shares = PhraseScore._fields[2:]
        table = [("direction", "clusters", *(name.replace("_", " ") for name in shares))]
        for score in self.scores:
            percentages = (f"{getattr(score, name):.1%}" for name in shares)
            table.append((score.direction, str(score.clusters), *percentages))
        lines = ["# " + "".join(f"{cell:<11}" for cell in row).rstrip() for row in table]
        lines = [*lines, ""] if self.scores else []
        return "".join(f"{line}\n" for line in lines + [phrase.label for phrase in self.proposed])


def find_phrases(
    project: Project,
    *,
    known: Path | str | None = None,
    valid: Path | str | None = None,
    split_known: bool = False,
    top: int | None = None,
    min_support: int = 3,
    progress: Progress = SILENT,
) -> Phrases:
    """Cluster adjacent words in all four directions, and write `exports/phrases.csv`.

    `known` and `valid` are files of phrases: those to compare with, and unlisted ones that a
    reviewer accepts. `split_known` keeps to the words of the known ones, as the thesis did.
    """
    if known is None and (split_known or valid):
        raise ThesaurusBuilderError("Name a list of known phrases too, with --known FILE.")
    if top is not None and top < 1:
        raise ThesaurusBuilderError("The number of top clusters must be 1 or more.")
    listed, accepted = _phrases_in(known), _phrases_in(valid)
    if known and not listed:
        raise FileError(known, "lists no phrase of two words or more. Put one on each line.")
    stop_words = (
        read_lists(
            users_lists(project.folder, project.settings), by_input(project.settings.columns)
        ).stop_words
        or ()
    )
    shards = list(make_shards(project.documents, project.vocabulary.language, progress))
    progress.step("Clustering adjacent words")
    words = WordStream(shards, project.vocabulary, stop_words, listed if split_known else None)
    labels = [word.label for word in words.vocabulary.terms if word.frequency >= min_support]
    labels, key = labels[:MAX_WORDS], words.folding.key
    schemes = [Scheme("adjacent", direction) for direction in DIRECTIONS]
    counter = PairCounter(words.stream, "adjacent", len(labels))
    index, valid_keys = KnownPhrases((p, key(p)) for p in listed), set(map(key, accepted))

    phrases, clusters, scores = [], [], []
    forests = merging_pairs(counter, schemes, "single", min_support, top or _MERGES_PROPOSING)
    for scheme, edges in forests.items():
        merged = list(phrase_merges(edges, labels, scheme))
        for merge in merged:
            # A chain of words that nobody wrote still holds the pair that made it.
            found = words.attested(merge.words, min_support)
            if found := found or words.attested(merge.pair, min_support):
                phrases.append(Phrase(*found, scheme.direction, merge.affinity))
        leading = []
        for merge in merged[: top or _MERGES_EVALUATED]:
            text = " ".join(labels[word] for word in merge.words)
            judged = index.match(key(text)), key(text) in valid_keys
            leading.append(WordCluster(scheme.direction, text, merge.affinity, *judged))
        clusters += leading
        judgements = [c.match for c in leading], [c.valid for c in leading]
        scores.append(score_phrases(scheme.direction, *judgements))

    best: dict[tuple[str, ...], Phrase] = {}
    for phrase in sorted(phrases, key=lambda p: (-p.frequency * p.affinity, p.label)):
        best.setdefault(key(phrase.label), phrase)
    if not best:
        progress.note(f"No phrase occurs {min_support} times or more. Try a lower --min-support.")
    result = Phrases(tuple(best.values()), tuple(clusters), tuple(scores) if known else ())
    _write(project, result, progress)
    return result


def _phrases_in(path: Path | str | None) -> list[str]:
    entries = read_lists({"phrases": Path(path)}).phrases if path else None
    return [text for text in map(in_running_text, entries or ()) if len(words_of(text)) > 1]


def _write(project: Project, phrases: Phrases, progress: Progress) -> None:
    def cluster_rows() -> Iterator[tuple[Cell, ...]]:
        for direction, words, affinity, (known, coverage, in_order), valid in phrases.clusters:
            order = "yes" if in_order else "no"
            covered = f"{coverage:.2f}" if phrases.scores else ""
            match = known, covered, order if known else "", "yes" if valid else ""
            yield direction, words, f"{affinity:.6f}", *match

    with staging(project.folder, project.exports, progress) as stage:
        rows = ((*phrase[:3], f"{phrase.affinity:.6f}") for phrase in phrases.proposed)
        write_table(stage / "phrases.csv", ("phrase", *Phrase._fields[1:]), rows)
        header = ("direction", "words", "affinity", *PhraseMatch._fields, "valid")
        write_table(stage / "phrase-clusters.csv", header, cluster_rows())
