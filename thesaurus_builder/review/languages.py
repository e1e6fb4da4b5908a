"""One tag for each language, however it was typed and whatever the main language's tag was.

The log is never rewritten. What was decided under `en` is read under `en-GB` once that is the tag.
"""

from collections.abc import Callable, Iterable
from dataclasses import fields, is_dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

from thesaurus_builder.review.decisions import Assessment, Decision, Naming
from thesaurus_builder.thesaurus.model import Thesaurus, primary_language
from thesaurus_builder.thesaurus.proposals import Proposals
from thesaurus_builder.thesaurus.values import Label, Note, language_tag

T = TypeVar("T")


class LanguageTags:
    """`drafted` are all labels that have had an identifier, and so show the former main tags."""

    def __init__(self, base: Thesaurus, drafted: Iterable[Label]) -> None:
        self._base, self.main = base, base.metadata.language
        self._former = {label.language.lower() for label in drafted}

    @cached_property
    def _inherited(self) -> dict[str, str]:
        concepts = self._base.concepts.values()
        tags = {label.language for concept in concepts for label in concept.labels}
        tags |= {note.language for concept in concepts for note in concept.notes}
        return {tag.lower(): tag for tag in (*sorted(tags), self.main)}

    def spelled(self, tag: str) -> str:
        """As the thesaurus being extended has it, or else in the standard case."""
        if tag == self.main:
            return tag
        standard = language_tag(tag)
        return self._inherited.get(standard.lower(), standard)

    def current(self, value: T, main_then: str = "") -> T:
        """A value from the time when the main tag was `main_then`, or else any former one."""
        former = {main_then.lower()} if main_then else self._former

        def tag_now(tag: str) -> str:
            if tag.lower() in former and primary_language(tag) == primary_language(self.main):
                return self.main
            return self.spelled(tag)

        return retagged(value, tag_now)

    def is_former_main(self, tag: str) -> bool:
        return tag != self.main and primary_language(tag) == primary_language(self.main)

    def respelled(self, value: T) -> T:
        return retagged(value, self.spelled)

    def proposals(self, proposals: Proposals) -> Proposals:
        """They have another tag if the setting was changed after the last build."""
        tag = next((label.language for label in proposals.labels.values()), self.main)
        return proposals if tag == self.main else self.current(proposals, tag)

    def stamped(self, decision: Decision) -> Decision:
        """A new decision, with the main tag under which it is made."""
        assessments = (replace(each, language=self.main) for each in decision.assessments)
        return replace(decision, assessments=tuple(assessments))

    def decision(self, decision: Decision) -> Decision:
        return replace(decision, assessments=tuple(map(self._assessment, decision.assessments)))

    def _assessment(self, assessment: Assessment) -> Assessment:
        if assessment.language == self.main:
            return assessment
        return replace(self.current(assessment, assessment.language), language=self.main)


def retagged(value: T, new_tag: Callable[[str], str]) -> T:
    """A copy in which every label and note, however deep, has the tag that `new_tag` gives."""

    def visit(part: Any) -> Any:
        if isinstance(part, str):
            return part
        if isinstance(part, Label | Note):
            return part._replace(language=new_tag(part.language))
        if isinstance(part, Naming):
            return replace(part, language=new_tag(part.language))
        if isinstance(part, tuple):
            members = map(visit, part)
            return tuple(members) if type(part) is tuple else type(part)(*members)
        if isinstance(part, dict):
            return {visit(key): visit(member) for key, member in part.items()}
        if is_dataclass(part) and not isinstance(part, type):
            return replace(part, **{f.name: visit(getattr(part, f.name)) for f in fields(part)})
        return part

    result: T = visit(value)
    return result
