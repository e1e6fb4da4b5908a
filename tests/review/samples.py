"""A draft written out as text, to review in memory; and a small project on disk."""

from itertools import islice
from pathlib import Path

from thesaurus_builder import build
from thesaurus_builder.affinity.clusters import Cluster
from thesaurus_builder.review import edits, judging
from thesaurus_builder.review.decisions import Decision, Judgement
from thesaurus_builder.review.items import parts_of
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.store import codec
from thesaurus_builder.thesaurus.checks import check_thesaurus
from thesaurus_builder.thesaurus.identifiers import new_identifier
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.thesaurus.proposals import Proposals
from thesaurus_builder.thesaurus.values import Annotation, Label, Link, Note, Suggestion, Synonym
from thesaurus_builder.workflows.evidence import CorpusEvidence


def concept(term):
    return new_identifier(Label(term, "en"), ())


def item(text):
    """From "cash", "cash BT asset", "cash UF money" or "cash DEF Coins."."""
    for tag in ("BT", "RT", "UF", "DEF"):
        term, found, other = text.partition(f" {tag} ")
        if found and tag == "UF":
            return Synonym(concept(term), Label(other, "en"))
        if found and tag == "DEF":
            return Annotation(concept(term), Note("definition", other, "en"))
        if found:
            return (Link.broader if tag == "BT" else Link.related)(concept(term), concept(other))
    return concept(text)


def proposals(text, groups=()):
    """Items between commas, by falling confidence."""
    parts = [part.strip() for part in text.split(",") if part.strip()]
    labels = {item(part): Label(part, "en") for part in parts if isinstance(item(part), str)}
    suggestions = {item(part): Suggestion(1 - n / 100) for n, part in enumerate(parts)}
    return Proposals(labels, suggestions, groups)


def lines(thesaurus):
    """Everything in use, with a question mark after what is only suggested."""
    name, found = thesaurus.name, set()
    for key, entry in thesaurus.concepts.items():
        for part in [] if entry.deprecated else [key, *parts_of(thesaurus, key)]:
            match part:
                case Link(source, "RT", target):
                    text = " RT ".join(sorted([name(source), name(target)]))
                case Link(source, _, target):
                    text = f"{name(source)} BT {name(target)}"
                case Synonym(_, label):
                    text = f"{name(key)} UF {label.text}"
                case Annotation(_, note):
                    text = (
                        f"{name(key)} {'DEF' if note.kind == 'definition' else 'NOTE'} {note.text}"
                    )
                case _:
                    text = name(key)
            found.add(text + "?" * (part in thesaurus.suggestions))
    return found


def errors(thesaurus):
    return [f.message for f in check_thesaurus(thesaurus) if f.severity == "error"]


class Table:
    """Reviewers around one draft. Every decision passes through the log's stored form."""

    def __init__(self, draft, base=None):
        self.base, self.register = base or Thesaurus(), {}
        self.state = None
        self.rebuild(draft)

    def rebuild(self, draft):
        draft = proposals(draft) if isinstance(draft, str) else draft
        self.register |= {label: key for key, label in draft.labels.items()}
        self.state = ReviewState(
            self.base, draft, self.state.log if self.state else (), self.register
        )

    def decide(self, edit, *arguments, by="A", **options):
        summary, assessments = edit(self.state, *arguments, **options)
        stored = codec.loads(codec.dumps(assessments))
        assert stored == assessments
        return self.state.record(Decision(len(self.state.log) + 1, "", by, summary, stored))

    def answer(self, answer, *texts, by="A"):
        return self.decide(edits.answer, map(item, texts), answer, by=by)

    def judge(self, first, second, *judgement, by="A", **more):
        groups = judging.groups_of(self.state, cluster(first, second))
        return self.decide(judging.judge, groups, Judgement(*judgement, **more), by=by)

    def undo(self, number):
        return self.state.record(Decision(len(self.state.log) + 1, "", "A", "", (), number))

    def result(self, only_accepted=False):
        return self.state.derivation.result(only_accepted)

    @property
    def lines(self):
        return lines(self.result())

    @property
    def accepted(self):
        return lines(self.result(only_accepted=True))


def queued_clusters(project, count):
    clusters = CorpusEvidence(project, project.state).clusters()
    return [cluster for cluster, _ in islice(clusters, count)]


def cluster(first, second):
    first, second = tuple(first.split("; ")), tuple(second.split("; "))
    return Cluster(0, first, second, 0.5, (first[-1], second[0]))


TEXT = """\
An asset is anything of value. A current asset turns into cash within a year, unlike a fixed asset.
Cash is the most liquid current asset. A fixed asset wears out, and depreciation spreads its cost.

Revenue less expense is profit. Profit and loss are reported each year, with revenue first.
Income is another word for revenue. A tax expense follows the profit, and a loss lowers the tax.

Capital is raised from a bank, or from owners in the capital of the country. The bank holds cash.
Form 007 goes with schedule 1-2. The formula =SUM(A1) adds up schedule 1-2 and form 007.
The tag <b>bold</b> marks a loss.
"""
TERMS = (
    "asset, current asset, fixed asset, cash, depreciation, revenue, income, expense, tax expense, "
    "tax, profit, loss, capital, bank, 007, 1-2, =SUM(A1), <b>bold</b>"
).split(", ")


def build_sample(folder: Path, text=TEXT, terms=TERMS):
    """Builds `folder/project`, or builds it again from other text and terms."""
    (folder / "book.txt").write_text(text, encoding="utf-8")
    (folder / "terms.txt").write_text("\n".join(terms), encoding="utf-8")
    return build(
        folder / "book.txt", folder / "project", terms=folder / "terms.txt", use_model=False
    )
