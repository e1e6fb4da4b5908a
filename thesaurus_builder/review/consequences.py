"""What an answer does to the thesaurus, in sentences."""

from thesaurus_builder.review import effects
from thesaurus_builder.review.decisions import ACCEPT, Assessment
from thesaurus_builder.review.effects import Effect, Part
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.review.tree import orphans
from thesaurus_builder.thesaurus.changes import NOTE_NAMES
from thesaurus_builder.thesaurus.values import ConceptId, Link, Synonym
from thesaurus_builder.wording import cut_short, quoted


def consequences(state: ReviewState, assessment: Assessment) -> list[str]:
    subject, wording = assessment.subject, _Wording(state)
    if assessment.answer == ACCEPT and isinstance(subject, str) and not assessment.effects:
        return [f"{wording.name(subject)} is in the thesaurus."]
    said = (
        wording.of_effect(effect)
        for effect in assessment.effects
        if not isinstance(effect, effects.Keep) or effect.concept == subject
    )
    return list(dict.fromkeys(filter(None, said))) or [f"The answer is “{assessment.answer}”."]


class _Wording:
    def __init__(self, state: ReviewState) -> None:
        self._state = state

    def name(self, concept: ConceptId) -> str:
        return f"“{self._state.names.title(concept)}”"

    def _names(self, concepts: tuple[ConceptId, ...]) -> str:
        return cut_short(quoted(map(self._state.names.title, concepts)), 4)

    def of_effect(self, effect: Effect) -> str:
        name = self.name
        match effect:
            case effects.Keep(concept) | effects.Add(concept) | effects.Restore(concept):
                return f"{name(concept)} is in the thesaurus."
            case effects.Prefer(_, label):
                return f"The preferred label is “{label.text}”."
            case effects.Withdraw(concept, ()):
                left = tuple(one.concept for one in orphans(self._state.thesaurus, {concept}))
                unplaced = f", which leaves {self._names(left)} unplaced" if left else ""
                return f"{name(concept)} is left out of the thesaurus{unplaced}."
            case effects.Withdraw(concept, senses):
                return f"{name(concept)} is replaced by {self._names(senses)}."
            case effects.Merge(_, label, into):
                return f"“{label.text}” is a UF of {name(into)}, which takes its links and notes."
            case effects.Accept(part) | effects.Imply(part):
                return self._of_part(part, "is")
            case effects.Reject(part):
                return self._of_part(part, "is not")
            case effects.Separate(first, second):
                return f"No link is suggested from {self._names(first)} to {self._names(second)}."
            case effects.MakeTop(concept):
                return f"{name(concept)} is a top concept."
            case effects.NameGroup(_, label):
                return f"The group is called “{label.text}”."
            case effects.Include(group, concept, present):
                groups = self._state.thesaurus.groups
                where = f"“{self._state.thesaurus.group_name(group)}”" if group in groups else "it"
                return f"{name(concept)} {_is(present)} in {where}."
            case effects.RemoveGroup():
                return "The group is removed."
            case effects.SetKind(_, kind):
                return f"The link is {kind}." if kind else "The link is a plain BT."
            case effects.RemovePreferred(concept, label):
                return f"{name(concept)} has no preferred label in “{label.language}”."
            case effects.Hide(concept, label, present):
                return f"“{label.text}” {_is(present)} a hidden label of {name(concept)}."
            case effects.Notate(concept, notation, present):
                return f"{notation.text} {_is(present)} a notation of {name(concept)}."
            case effects.Map(concept, iri, confirmed, relation):
                how = f" as {relation}" if confirmed else ""
                return f"{name(concept)} {_is(confirmed)} mapped to {iri}{how}."
        return ""

    def _of_part(self, part: Part, verb: str) -> str:
        if isinstance(part, Link):
            how = "under" if part.relation == "BT" else "related to"
            return f"{self.name(part.source)} {verb} {how} {self.name(part.target)}."
        if isinstance(part, Synonym):
            return f"“{part.label.text}” {verb} a UF of {self.name(part.concept)}."
        kind = NOTE_NAMES[part.note.kind].lower()
        return f"“{part.note.text}” {verb} the {kind} of {self.name(part.concept)}."


def _is(holds: bool) -> str:
    return "is" if holds else "is not"
