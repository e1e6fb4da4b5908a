"""Integrity checks: errors by the SKOS Reference and thesaurus practice, warnings after qSKOS."""

from collections import defaultdict
from collections.abc import Iterator

from thesaurus_builder.thesaurus.checks.labels import label_faults
from thesaurus_builder.thesaurus.checks.rules import RULES, Fault, Finding
from thesaurus_builder.thesaurus.checks.skos import skos_faults
from thesaurus_builder.thesaurus.checks.structure import structure_faults
from thesaurus_builder.thesaurus.model import Thesaurus

__all__ = ["RULES", "Finding", "check_thesaurus", "errors_of", "split_errors"]


def check_thesaurus(thesaurus: Thesaurus) -> list[Finding]:
    """Every finding, errors first, in a fixed order. Nothing is changed."""
    faults: dict[str, dict[Fault, None]] = {rule: {} for rule in RULES}
    for fault in _faults(thesaurus):
        faults[fault[0]][fault] = None
    return [
        Finding(rule, severity, message, advice, concepts)
        for rule, (severity, _, advice) in RULES.items()
        for _, message, concepts in sorted(faults[rule])
    ]


def errors_of(thesaurus: Thesaurus) -> list[Finding]:
    return [finding for finding in check_thesaurus(thesaurus) if finding.severity == "error"]


def split_errors(thesaurus: Thesaurus, base: Thesaurus) -> tuple[list[Finding], list[Finding]]:
    """Its own errors, and those that the thesaurus it extends had among the same concepts."""
    errors = errors_of(thesaurus)
    had: dict[tuple[str, str], list[set[str]]] = defaultdict(list)
    for error in errors_of(base) if errors else ():
        concepts = set(error.concepts or [""])
        for concept in concepts:
            had[error.rule, concept].append(concepts)
    own: list[Finding] = []
    inherited: list[Finding] = []
    for error in errors:
        earlier = had[error.rule, min(error.concepts, default="")]
        (inherited if any(c.issuperset(error.concepts) for c in earlier) else own).append(error)
    return own, inherited


def _faults(thesaurus: Thesaurus) -> Iterator[Fault]:
    yield from label_faults(thesaurus)
    yield from structure_faults(thesaurus)
    yield from skos_faults(thesaurus)
