"""What `check` found and repaired, as text or JSON."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby

from thesaurus_builder.formats.display import one_line
from thesaurus_builder.thesaurus.checks import RULES, Finding
from thesaurus_builder.thesaurus.checks.repairs import REPAIRS
from thesaurus_builder.thesaurus.model import Thesaurus
from thesaurus_builder.wording import counted

_MOST_IRIS = 6


def findings_text(
    thesaurus: Thesaurus, findings: Sequence[Finding], repaired: Sequence[Finding], most: int | None
) -> str:
    """Every error and repair, and `most` warnings of each kind."""
    return "\n".join(_lines(thesaurus, findings, repaired, most))


def _lines(
    thesaurus: Thesaurus, findings: Sequence[Finding], repaired: Sequence[Finding], most: int | None
) -> Iterator[str]:
    for rule, group in _by_rule(repaired):
        yield f"Repaired [{rule}]: {RULES[rule].title} ({len(group):,}). {REPAIRS[rule]}"
        yield from (f"    {one_line(finding.message)}" for finding in group)
        yield ""
    for rule, group in _by_rule(findings):
        severity, title, advice = RULES[rule]
        yield f"{severity.title()} [{rule}]: {title} ({len(group):,}). {advice}"
        shown = group if severity == "error" else group[:most]
        for finding in shown:
            yield f"    {one_line(finding.message)}"
            if severity == "error":
                iris = dict.fromkeys(map(thesaurus.iri, finding.concepts[:_MOST_IRIS]))
                yield from (f"        <{one_line(iri)}>" for iri in iris)
        if len(shown) < len(group):
            yield f"    … and {len(group) - len(shown):,} more; --all lists them."
        yield ""
    errors = sum(finding.severity == "error" for finding in findings)
    done = f", after {counted(len(repaired), 'repair')}" if repaired else ""
    yield (
        f"{counted(errors, 'error')} and {counted(len(findings) - errors, 'warning')} "
        f"in {counted(len(thesaurus.concepts), 'concept')}{done}."
    )


def _by_rule(findings: Sequence[Finding]) -> list[tuple[str, list[Finding]]]:
    return [(rule, list(group)) for rule, group in groupby(findings, lambda each: each.rule)]


def findings_json(
    thesaurus: Thesaurus, findings: Sequence[Finding], repaired: Sequence[Finding]
) -> str:
    def record(finding: Finding) -> dict[str, object]:
        concepts = [{"iri": thesaurus.iri(c), "label": thesaurus.name(c)} for c in finding.concepts]
        return finding._asdict() | {"concepts": concepts}

    errors = sum(finding.severity == "error" for finding in findings)
    whole = {
        "concepts": len(thesaurus.concepts),
        "errors": errors,
        "warnings": len(findings) - errors,
        "findings": list(map(record, findings)),
        "repairs": [record(finding) | {"repair": REPAIRS[finding.rule]} for finding in repaired],
    }
    return json.dumps(whole, ensure_ascii=False)
