"""The rest of a concept's record: kinds of BT, labels of each role, notations and mappings."""

import re
from collections.abc import Iterable
from typing import Literal, get_args

from thesaurus_builder.review import edits, effects
from thesaurus_builder.review.decisions import (
    ACCEPT,
    ANSWERED,
    REJECT,
    UNSURE,
    Assessment,
    Edit,
    MatchQuestion,
    Naming,
    Property,
    RefusedError,
)
from thesaurus_builder.review.effects import Effect
from thesaurus_builder.review.names import MAX_LABEL, typed_text
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.thesaurus.model import Thesaurus, label_key
from thesaurus_builder.thesaurus.values import (
    BROADER_TAGS,
    MAPPING_KINDS,
    BroaderKind,
    ConceptId,
    Label,
    Link,
    MappingKind,
    Synonym,
    Value,
)

LabelRole = Literal["prefLabel", "altLabel", "hiddenLabel"]
MatchAnswer = MappingKind | bool | None
"""True is `exactMatch`, False is no match, and None is "unsure"."""

_KINDS: dict[str, BroaderKind] = {
    word: kind for kind, tag in BROADER_TAGS.items() for word in (kind, tag.lower())
} | {"plain": "", "instantial": "instance", "part": "partitive", "kind": "generic"}
_IRI = re.compile(r'[A-Za-z][\w+.-]*:[^\s<>"{}|^`\\]+')


def broader_kind(typed: str) -> BroaderKind:
    """
    >>> [broader_kind(typed) for typed in ("Instance", "BTP", "plain")]
    ['instance', 'partitive', '']
    """
    if (key := typed.strip().casefold()) not in _KINDS:
        raise RefusedError(
            f"“{typed}” is not a kind of BT. Give generic, partitive, instance or plain."
        )
    return _KINDS[key]


def mapping_kind(typed: str) -> MappingKind | None:
    """
    >>> [mapping_kind(typed) for typed in ("close", "skos:broadMatch", "Narrower match", "yes")]
    ['closeMatch', 'broadMatch', 'narrowMatch', None]
    """
    word = re.sub(r"^skos:|(er)?[ _-]?match$|er$", "", typed.strip().casefold())
    return next((kind for kind in MAPPING_KINDS if kind == f"{word}Match"), None)


def set_kind(state: ReviewState, link: Link, kind: BroaderKind) -> Edit:
    """It accepts the BT, which is added if it is not there."""
    if link.relation != "BT":
        raise RefusedError("Only a BT or NT can be generic, partitive or instance.")
    names = state.names
    accepting = edits.add_link(state, link)
    made = (*accepting.assessments[0].effects, effects.SetKind(link, kind))
    subject, title = Property(link.source, "kind", link.target), f"The kind of {names.title(link)}"
    said = f"{names.title(link.source)} {BROADER_TAGS[kind]} {names.title(link.target)}"
    return Edit(f"Made it “{said}”", (Assessment(subject, title, kind or "plain", made),))


# Labels


def add_label(
    state: ReviewState, concept: ConceptId, role: LabelRole, text: str, language: str | None = None
) -> Edit:
    """A preferred label takes the place of any in its language, which stays as a UF."""
    if role == "prefLabel":
        return edits.rename(state, concept, text, language=language)
    if role == "altLabel":
        return edits.add_synonym(state, concept, text, language)
    label = state.names.typed(text, language)
    edits.using(state, concept)
    if label_key(label) in map(label_key, state.thesaurus.concepts[concept].preferred):
        raise RefusedError(f"“{label.text}” is the concept's preferred label.")
    assessment = hiding(state, concept, label, True)
    return Edit(f"Added “{assessment.title}”", (assessment,))


def remove_label(state: ReviewState, concept: ConceptId, label: Label) -> Edit:
    """A UF, a hidden label, or the preferred label in another language."""
    keep, entry = edits.using(state, concept), state.thesaurus.concepts[concept]
    name = state.names.title(concept)
    role, label = _held_label(state.thesaurus, concept, label)
    if role == "altLabel":
        assessment = edits.assessment_of(state, Synonym(concept, label), REJECT)
    elif role == "hiddenLabel":
        assessment = hiding(state, concept, label, False)
    elif label == state.names.label(concept) or len(entry.preferred) == 1:
        raise RefusedError(f"“{name}” needs its preferred label. Rename it instead.")
    else:
        made: tuple[Effect, ...] = (*keep, effects.RemovePreferred(concept, label))
        subject = Naming(concept, label.language)
        assessment = Assessment(subject, f"The label of {name}", "no label", made)
    return Edit(f"Removed the label “{label.text}” of “{name}”", (assessment,))


def change_label(
    state: ReviewState,
    concept: ConceptId,
    old: Label,
    role: LabelRole | None,
    text: str,
    language: str | None = None,
) -> Edit:
    """Give a label another spelling, role or language."""
    edits.using(state, concept)
    was, old = _held_label(state.thesaurus, concept, old)
    role, new = role or was, state.names.typed(text, language or old.language)
    if was == role == "prefLabel" and new.language.lower() == old.language.lower():
        return edits.rename(state, concept, text, keep_old=False, language=new.language)
    removal = remove_label(state, concept, old).assessments
    if was == "prefLabel" and label_key(new) == label_key(old):  # It is free once it is removed.
        if role == "altLabel":
            addition: tuple[Assessment, ...] = (
                edits.assessment_of(state, Synonym(concept, new), ACCEPT),
            )
        else:
            addition = (hiding(state, concept, new, True),)
    else:
        addition = add_label(state, concept, role, text, new.language).assessments
    if (was, old) == (role, new):
        removal = ()
    summary = f"Changed the label “{old.text}” of “{state.names.title(concept)}”"
    return Edit(summary, removal + addition)


def _held_label(thesaurus: Thesaurus, concept: ConceptId, label: Label) -> tuple[LabelRole, Label]:
    """Its role, and its spelling there."""

    def key(one: Label) -> Label:
        return label_key(one._replace(language=one.language or thesaurus.metadata.language))

    by_role = thesaurus.concepts[concept].labels_by_kind()
    found = [
        (role, x) for role in get_args(LabelRole) for x in by_role[role] if key(x) == key(label)
    ]
    if not found:
        raise RefusedError(f"“{thesaurus.name(concept)}” has no label “{label.text}”.")
    return min(found, key=lambda each: each[1] != label)


def hiding(state: ReviewState, concept: ConceptId, label: Label, present: bool) -> Assessment:
    made: tuple[Effect, ...] = (*state.names.keep(concept), effects.Hide(concept, label, present))
    title = f"{state.names.title(concept)} hidden label {label.text}"
    subject = Property(concept, "hiddenLabel", label_key(label))
    return Assessment(subject, title, ACCEPT if present else REJECT, made)


# Notations


class Notations:
    """Those of the concepts in use, for checking many new ones."""

    def __init__(self, thesaurus: Thesaurus, base: Thesaurus) -> None:
        self._thesaurus = thesaurus
        self._holders = {n: c.id for c in thesaurus.concepts_in_use() for n in c.notations}
        inherited = (n for concept in base.concepts.values() for n in concept.notations)
        datatypes = {notation.datatype for notation in (*self._holders, *inherited)}
        self._datatype = datatypes.pop() if len(datatypes) == 1 else ""

    def claim(self, concept: ConceptId, text: str, like: Value | None = None) -> Value:
        """It has the datatype of the one that it replaces, or else the one that all others have."""
        notation = Value(typed_text(text, MAX_LABEL), datatype=self._datatype)
        if not notation.text:
            raise RefusedError("A notation cannot be empty.")
        if like:
            notation = like._replace(text=notation.text)
        if (holder := self._holders.setdefault(notation, concept)) != concept:
            name = self._thesaurus.name(holder)
            raise RefusedError(f"{notation.text} is already the notation of “{name}”.")
        return notation


def notating(state: ReviewState, concept: ConceptId, notation: Value, present: bool) -> Assessment:
    made = (*edits.using(state, concept), effects.Notate(concept, notation, present))
    title = f"{state.names.title(concept)} notation {notation.text}"
    subject = Property(concept, "notation", notation.text)
    return Assessment(subject, title, ACCEPT if present else REJECT, made)


def set_notations(state: ReviewState, concept: ConceptId, texts: Iterable[str]) -> Edit:
    """These in place of any that it has."""
    edits.using(state, concept)
    wanted = list(dict.fromkeys(filter(None, (typed_text(text, MAX_LABEL) for text in texts))))
    old = state.thesaurus.concepts[concept].notations
    notations = Notations(state.thesaurus, state.derivation.base)
    gone = [notation for notation in old if notation.text not in wanted]
    new = [
        notations.claim(concept, text, gone[0] if gone else None)
        for text in wanted
        if text not in (notation.text for notation in old)
    ]
    assessments = [notating(state, concept, notation, False) for notation in gone]
    assessments += (notating(state, concept, notation, True) for notation in new)
    name = state.names.title(concept)
    if not wanted:
        return Edit(f"Removed the notation of “{name}”", tuple(assessments))
    return Edit(f"Gave “{name}” the notation {'; '.join(wanted)}", tuple(assessments))


# Mappings


def match_answer(answer: MatchAnswer) -> str:
    """As the log has it."""
    if answer is None:
        return UNSURE
    if answer is False:
        return REJECT
    return ACCEPT if answer is True or answer == "exactMatch" else answer


def judge_matches(
    state: ReviewState, matches: Iterable[tuple[ConceptId, str, MatchAnswer]]
) -> Edit:
    """Say how each concept maps to the one with that IRI. Two concepts have one mapping at most."""
    distinct = list(dict.fromkeys(matches))
    assessments = tuple(_match(state, *match) for match in distinct)
    if len(assessments) != 1:
        return Edit(f"Judged {len(assessments):,} matches", assessments)
    (concept, iri, _), answer = distinct[0], assessments[0].answer
    if answer in MAPPING_KINDS:
        return Edit(f"Gave “{state.names.title(concept)}” the {answer} {iri}", assessments)
    return Edit(f"{ANSWERED[answer]} the match “{assessments[0].title}”", assessments)


def remove_mapping(state: ReviewState, concept: ConceptId, iri: str) -> Edit:
    """Of whatever kind, even an inherited one."""
    edits.using(state, concept)
    mappings = [m for m in state.thesaurus.concepts[concept].mappings if m.iri == iri]
    title = f"{state.names.title(concept)} = {iri}"
    if not mappings:
        raise RefusedError(f"“{state.names.title(concept)}” has no mapping to {iri}.")
    made = tuple(effects.Map(concept, iri, False, mapping.kind) for mapping in mappings)
    assessment = Assessment(MatchQuestion(concept, iri), title, REJECT, made)
    return Edit(f"Removed the mapping “{title}”", (assessment,))


def _match(state: ReviewState, concept: ConceptId, iri: str, answer: MatchAnswer) -> Assessment:
    if not _IRI.fullmatch(iri) or typed_text(iri) != iri:
        raise RefusedError(f"“{iri}” is not an IRI, so nothing can be matched to it.")
    if isinstance(answer, str) and answer not in MAPPING_KINDS:
        raise RefusedError(f"“{answer}” is no mapping. Give one of {', '.join(MAPPING_KINDS)}.")
    keep, title = edits.using(state, concept), f"{state.names.title(concept)} = {iri}"
    made: tuple[Effect, ...] = ()
    if answer:
        made = (*keep, effects.Map(concept, iri, True, "exactMatch" if answer is True else answer))
    elif answer is False:  # That two concepts differ is no reason to drop an inherited closeMatch.
        base = state.derivation.base.concepts.get(concept)
        inherited = {m.kind for m in base.mappings if m.iri == iri} if base else set()
        kinds = (kind for kind in MAPPING_KINDS if kind == "exactMatch" or kind not in inherited)
        made = tuple(effects.Map(concept, iri, False, kind) for kind in kinds)
    return Assessment(MatchQuestion(concept, iri), title, match_answer(answer), made)
