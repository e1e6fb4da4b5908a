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
    order = {rule: place for place, rule in enumerate(RULES)}
    faults = sorted(set(_faults(thesaurus)), key=lambda fault: (order[fault[0]], fault))
    return [
        Finding(rule, RULES[rule].severity, message, RULES[rule].advice, concepts)
        for rule, message, concepts in faults
    ]


def _faults(thesaurus: Thesaurus) -> Iterator[Fault]:
    yield from label_faults(thesaurus)
    yield from structure_faults(thesaurus)
    yield from skos_faults(thesaurus)
