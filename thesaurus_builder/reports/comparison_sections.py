"""A comparison in words and tables, the same for the terminal, the workbook and the page."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from thesaurus_builder.thesaurus.comparison import ComparedCluster, Comparison, LoneConcept, Score
from thesaurus_builder.thesaurus.verdicts import (
    ABSENT,
    AGREES,
    IMPLIED,
    OTHER_TYPE,
    REVERSED,
    UNMATCHED,
    VERDICTS,
    ComparedLink,
)
from thesaurus_builder.wording import counted, cut_short

ID, ANSWER, THEIR_IRI = "Id", "Same concept", "Their IRI"
"""The columns of the table of matches that are read back."""
_URGENCY = (REVERSED, OTHER_TYPE, ABSENT, IMPLIED)
_MOST_TERMS = 8


class Section(NamedTuple):
    """`title` also names a worksheet, so it has at most 31 characters."""

    title: str
    note: str
    header: Sequence[str]
    rows: Sequence[Sequence[str | int]]

    def without(self, *headings: str) -> "Section":
        """Without these columns, or any that is empty."""
        kept = [
            at
            for at, heading in enumerate(self.header)
            if heading not in headings and any(row[at] != "" for row in self.rows)
        ]
        header, *rows = ([row[at] for at in kept] for row in (self.header, *self.rows))
        return self._replace(header=list(map(str, header)), rows=rows)

    def for_reading(self) -> "Section":
        """Without the columns that serve only a spreadsheet or a script."""
        return self.without(ID, ANSWER, THEIR_IRI, "IRI")


def summary(comparison: Comparison) -> list[str]:
    """The result in a few plain sentences."""
    c, concepts = comparison, comparison.scores["concepts"]
    said = [
        f"Of our {counted(sum(concepts.ours.values()), 'concept')}, they have {len(c.matched):,}"
        f"{_bracketed(concepts.precision)}. Of their {sum(concepts.theirs.values()):,}, we have "
        f"{concepts.theirs[AGREES]:,}{_bracketed(concepts.recall)}."
    ]
    if concepts.corpus_recall is not None:
        said.append(
            f"Of their concepts that occur in our documents, we have "
            f"{percent(concepts.corpus_recall)} and lack "
            f"{sum(bool(row.frequency) for row in c.only_theirs):,}."
        )
    if swapped := sum(row.preferred not in ("same", "respelled") for row in c.matched):
        said.append(f"They prefer another term for {counted(swapped, 'shared concept')}.")
    for relation, noun in (("BT", "broader-term link"), ("RT", "related-term link")):
        ours, theirs = c.scores[relation][:2]
        if judged := sum(ours.values()) - ours.get(UNMATCHED, 0):
            parts = [
                f"{words} {ours[verdict]:,}"
                for verdict, words in (
                    (AGREES, "have"),
                    (IMPLIED, "imply"),
                    (REVERSED, "reverse"),
                    (OTHER_TYPE, "give another type to"),
                    (ABSENT, "lack"),
                )
                if verdict in ours
            ]
            listed = " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
            said.append(f"Of our {counted(judged, noun)} between shared concepts, they {listed}.")
            said[-1] += f" They have {theirs[ABSENT]:,} that we lack." if ABSENT in theirs else ""
        elif ABSENT in theirs:
            said.append(f"We lack their {counted(theirs[ABSENT], noun)} between shared concepts.")
    if changed := len({change.iri for change in c.changes}):
        said.append(f"Notes, translations or mappings differ for {counted(changed, 'concept')}.")
    if c.clusters:
        related = sum(bool(cluster.relation) for cluster in c.clusters)
        pairs = sum(bool(cluster.pair_relation) for cluster in c.clusters)
        said.append(
            f"Of our top {counted(len(c.clusters), 'cluster')}, they have a term of each group in "
            f"{sum(cluster.known for cluster in c.clusters):,}. They relate the groups in "
            f"{related:,}, and the very pair that merged in {pairs:,}."
        )
    if unsure := sum(row.how not in ("IRI", "confirmed") for row in c.matched):
        doubtful = sum(bool(row.doubt) for row in c.matched)
        in_doubt = f", {doubtful:,} of them in doubt" if doubtful else ""
        said.append(
            f"The same term can mean different things. Matched by their terms alone: "
            f"{counted(unsure, 'concept')}{in_doubt}."
        )
    return said + c.remarks


def percent(share: float | None) -> str:
    """Never rounded to all or none."""
    if share is None:
        return "–"
    return f"{share:.0%}" if share in (0, 1) else f"{min(max(share, 0.001), 0.999):.1%}"


def _bracketed(share: float | None) -> str:
    return "" if share is None else f" ({percent(share)})"


def score_section(comparison: Comparison) -> Section:
    header = ["", "Ours", "Theirs", "Precision", "Direct", "Recall", "Of shared", "In corpus"]
    note = (
        "Precision: the share of ours that they have or imply, counting only links between shared "
        "concepts. Direct: without the implied. Recall: the share of theirs that we have or imply. "
        "Of shared: only their links between shared concepts."
    )
    rows = [[name[0].upper() + name[1:], *_figures(s)] for name, s in comparison.scores.items()]
    if comparison.scores["concepts"].corpus_recall is None:
        return Section("Precision and recall", note, header[:-1], [row[:-1] for row in rows])
    note += " In corpus: only their concepts that occur in our documents."
    return Section("Precision and recall", note, header, rows)


def _figures(score: Score) -> list[str | int]:
    return [sum(score.ours.values()), sum(score.theirs.values()), *map(percent, score[2:])]


def verdict_section(comparison: Comparison) -> Section:
    rows: list[list[str | int]] = [
        [f"{whose} {relation}", *(counts.get(verdict, 0) for verdict in VERDICTS)]
        for relation in ("BT", "RT", "UF")
        for whose, counts in zip(("Our", "Their"), comparison.scores[relation][:2], strict=True)
    ]
    note = (
        "What the other thesaurus says of each link. Implied: it follows from other links there. "
        "Unmatched: a concept at one end is not shared."
    )
    return Section("Links in numbers", note, ["", *map(str.capitalize, VERDICTS)], rows)


def match_section(comparison: Comparison) -> Section:
    header = ("Our term", "Their term", ANSWER, "Doubt", "Matched by", "Our BT", "Their BT")
    rows = [
        (
            *(row.label, row.theirs.label, "", row.doubt, row.how),
            *(_joined(row.broader), _joined(row.theirs.broader or row.theirs.categories)),
            *(_joined(row.theirs.alternatives), " ".join(row.theirs.notes), row.id, row.theirs.iri),
        )
        for row in sorted(comparison.matched, key=lambda row: not row.doubt)
    ]
    note = "Concepts that both have, with doubtful matches first."
    return Section("Matches", note, (*header, "Their UF", "Their note", ID, THEIR_IRI), rows)


def difference_sections(comparison: Comparison) -> list[Section]:
    """Those that have rows."""
    c = comparison
    sections = [
        _lone("Only ours", "Concepts that are new to them.", c.only_ours),
        _lone("Only theirs", "Concepts that we lack.", c.only_theirs),
        Section(
            "Preferred terms",
            "Swapped: one side's preferred term is the other's UF. Their UF: we have several "
            "concepts for their one. Respelled: only case, number, word order, hyphens or a "
            "qualifier differ.",
            ("Our term", "Their term", "Difference"),
            _preferred_terms(c),
        ),
        _differing("Our links that differ", "They have", c.our_links),
        _differing("Their links that differ", "We have", c.their_links),
        Section(
            "Other changes",
            "Notes, translations, notations and mappings of concepts with the same IRI.",
            ("Term", "Part", "Only ours", "Only theirs", "IRI"),
            [(x.label, x.part, "; ".join(x.ours), "; ".join(x.theirs), x.iri) for x in c.changes],
        ),
        Section(
            "Top clusters",
            "How they relate a term of one group to a term of the other, and the pair that merged.",
            ("Cluster", "First group", "Second group", "They have", "Pair", "For the pair"),
            [
                (
                    *(str(x.number), _joined(x.first_group), _joined(x.second_group)),
                    *(_relation(x), " + ".join(x.pair), x.pair_relation),
                )
                for x in c.clusters
            ],
        ),
    ]
    return [section for section in sections if section.rows]


def all_sections(comparison: Comparison) -> list[Section]:
    ours, theirs = comparison.our_links, comparison.their_links
    others = [
        match_section(comparison),
        _plain("Links that agree", "Both have these.", ours, AGREES),
        _plain("Our other links", "A concept at one end is only ours.", ours, UNMATCHED),
        _plain("Their other links", "A concept at one end is only theirs.", theirs, UNMATCHED),
    ]
    return difference_sections(comparison) + [section for section in others if section.rows]


def _preferred_terms(comparison: Comparison) -> list[tuple[str, str, str]]:
    """Where most differ in case, that is a house style and not worth a row each."""
    rows = [(x.label, x.theirs.label, x.preferred) for x in comparison.matched]
    rows = [row for row in rows if row[2] != "same"]
    reworded = [row for row in rows if row[0].casefold() != row[1].casefold()]
    if 3 * (len(rows) - len(reworded)) > len(comparison.matched):
        rows = reworded
    return sorted(rows, key=lambda row: row[2] == "respelled")


def _relation(cluster: ComparedCluster) -> str:
    if cluster.relation:
        return f"“{cluster.terms[0]}” {cluster.relation} “{cluster.terms[1]}”"
    return "no relation" if cluster.known else "not both terms"


def _joined(terms: Sequence[str]) -> str:
    return cut_short(terms, _MOST_TERMS, "; ")


def _lone(title: str, note: str, concepts: list[LoneConcept]) -> Section:
    if concepts and concepts[0].frequency is not None:
        rows = [(c.label, c.frequency or 0, _joined(c.broader), c.remark, c.iri) for c in concepts]
        note += " The commonest in our documents come first."
        return Section(title, note, ("Term", "Occurrences", "BT", "Remark", "IRI"), rows)
    plain = [(c.label, _joined(c.broader), c.remark, c.iri) for c in concepts]
    return Section(title, note, ("Term", "BT", "Remark", "IRI"), plain)


def _differing(title: str, instead: str, links: Iterable[ComparedLink]) -> Section:
    differing = [link for link in links if link.verdict in _URGENCY]
    differing.sort(key=lambda link: (_URGENCY.index(link.verdict), link.relation))
    note = "Between shared concepts, with contradictions first."
    header = ("Term", "Relation", "Other", "Verdict", instead)
    return Section(title, note, header, [link[:5] for link in differing])


def _plain(title: str, note: str, links: Iterable[ComparedLink], verdict: str) -> Section:
    rows = [link[:3] for link in links if link.verdict == verdict]
    return Section(title, note, ("Term", "Relation", "Other"), rows)
