"""Integrity checks: errors by the SKOS Reference and thesaurus practice, warnings after qSKOS."""

from collections.abc import Iterator

from thesaurus_builder.thesaurus.checks.labels import label_faults
from thesaurus_builder.thesaurus.checks.rules import RULES, Fault, Finding
from thesaurus_builder.thesaurus.checks.skos import skos_faults
from thesaurus_builder.thesaurus.checks.structure import structure_faults
from thesaurus_builder.thesaurus.memory import collector_paused
from thesaurus_builder.thesaurus.model import Thesaurus

__all__ = ["RULES", "Finding", "check_thesaurus"]


@collector_paused()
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


def _faults(thesaurus: Thesaurus) -> Iterator[Fault]:
    yield from label_faults(thesaurus)
    yield from structure_faults(thesaurus)
    yield from skos_faults(thesaurus)
