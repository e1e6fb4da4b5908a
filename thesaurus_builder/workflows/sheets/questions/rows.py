"""The rows of a review sheet: their columns, and what a filled-in one says."""

import re
from collections.abc import Callable
from dataclasses import replace
from difflib import get_close_matches

from thesaurus_builder.relations.cluster_types import CLUSTER_TYPES
from thesaurus_builder.review import edits
from thesaurus_builder.review.assisted import AssistantSuggestion
from thesaurus_builder.review.decisions import (
    ACCEPT,
    REJECT,
    UNSURE,
    Assessment,
    Groups,
    Judgement,
    Member,
    Pairing,
    RefusedError,
    short_key,
)
from thesaurus_builder.review.items import ends
from thesaurus_builder.review.judging import MEANINGS, NAMED, SCORES, checked, judge, parse_type
from thesaurus_builder.review.names import note_tag, typed_text
from thesaurus_builder.review.queues import relation_of
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.thesaurus.values import Annotation, ConceptId, Item, Link, Synonym
from thesaurus_builder.workflows.sheets.layout import Cells

RowSubject = Item | Groups | AssistantSuggestion

CLUSTER_COLUMNS = (
    "id first_group second_group suggested_type suggested_concept type concept score explanation "
    "links reviewer definition example"
).split()
ASSISTED_CLUSTER_COLUMNS = [*CLUSTER_COLUMNS[:5], "assistant", *CLUSTER_COLUMNS[5:]]
ITEM_COLUMNS = (
    "id term relation other answer comment reviewer definition example confidence".split()
)
OFFERED_PLACES = [f"place_{number}" for number in range(1, 6)]
PLACING_COLUMNS = [*ITEM_COLUMNS[:5], "place", *ITEM_COLUMNS[5:], *OFFERED_PLACES]
_CLUSTER_ANSWERS = "type", "concept", "score", "explanation", "links"
_ITEM_ANSWERS = "answer", "comment"
LINK_ANSWERS = (ACCEPT, REJECT, UNSURE, "reverse", "BT", "NT", "RT", "USE", "UF")

_ANY_SHEET = (
    "Put your name in the reviewer column, once. Leave a row empty to skip it. Sort and filter "
    "the rows or add columns as you like, but keep the headings and the id column."
)
_PARTIAL = " In the links column say which, as in: cash BT asset; cash RT bank"
CLUSTER_INSTRUCTIONS = (
    "Each row has two groups of terms that the documents use together. Judge only the relation "
    "between the two groups. In the type column give a letter or its word:",
    *(
        f"{letter} {word}: {MEANINGS[letter]}."
        + (f" In the concept column name {NAMED[letter]}." if letter in NAMED else "")
        + (_PARTIAL if letter == "f" else "")
        for letter, word in CLUSTER_TYPES.items()
    ),
    "unsure: You cannot tell.",
    "In the score column give " + "; ".join(f"{n} for {why}" for n, why in SCORES.items()) + ".",
    "Give your reason in the explanation column. The suggested type counts only if you copy it.",
    _ANY_SHEET,
)
ITEM_INSTRUCTIONS = (
    "In the answer column give accept, reject or unsure. Comments are kept with your answer; "
    "a comment alone counts as unsure.",
    "To define a term, write in the definition column of its own row. To correct its spelling, "
    "say so in the comment.",
    "To put a term somewhere, choose one of its likeliest places in the place column, or type any "
    "other term there. That accepts the term, under that broader term alone.",
    "A row with no relation asks whether the term belongs in the thesaurus.",
    "Other rows ask whether a link is right. BT: the other term is broader. RT: the two are "
    "related. UF: the other term is another name for this one. DEF: the text defines the term. "
    "SN: the text says how the term is to be used.",
    "To correct a link, answer reverse, or give the relation that the term has to the other: BT, "
    "NT (the other is narrower), RT, USE (the other is the preferred name) or UF.",
    "Accepting a term accepts none of its links. Accepting a link accepts both of its terms.",
    _ANY_SHEET,
)
_ANSWERS = {
    spelling: answer
    for answer, spellings in {
        ACCEPT: "accept accepted a yes y ok true keep",
        REJECT: "reject rejected r no n false",
        UNSURE: "unsure u ? maybe notsure",
        "reverse": "reverse reversed",
        "BT": "bt broader",
        "NT": "nt narrower",
        "RT": "rt related",
        "USE": "use",
        "UF": "uf usedfor",
    }.items()
    for spelling in spellings.split()
}
# In lower case a tag may be a word of a term, as in "land use".
_TAGS_BY_CERTAINTY = "BT|NT|RT|UF|USE", "(?i:bt|nt|rt|uf)", "(?i:use)"


def row_id(subject: RowSubject) -> str:
    if isinstance(subject, AssistantSuggestion):
        return short_key("r", subject.key)
    return subject.key if isinstance(subject, Groups) else short_key("r", subject)


def row_relation(item: Item) -> str:
    return note_tag(item.note) if isinstance(item, Annotation) else relation_of(item)


def is_row_id(text: str) -> bool:
    return bool(re.fullmatch("[krs][0-9a-f]{12}", text.lower()))


def has_answer(cells: Cells) -> bool:
    return bool(cells["answer"] if "answer" in cells else cells["type"])


def answer_in(cells: Cells) -> str:
    """As in `LINK_ANSWERS`, or else as it was typed."""
    typed = cells.get("answer") or UNSURE
    return _ANSWERS.get(re.sub(r"[\s.]", "", typed.lower()), typed)


def is_filled(cells: Cells) -> bool:
    return any(map(cells.get, _ITEM_ANSWERS if "answer" in cells else _CLUSTER_ANSWERS))


def subject_by_terms(
    state: ReviewState, cells: Cells, paired: Callable[[Groups], Groups]
) -> Item | Groups:
    """For a row with no identifier that we know. `paired` finds the pair that caused a merge."""

    def drafted(term: str) -> ConceptId:
        if not term:
            raise RefusedError("It has no id that this project gave out, and no term.")
        concept = state.names.drafted(term) or state.names.find(term)
        if not concept:
            raise RefusedError(
                f"It has no id that this project gave out, and no known term “{term}”."
            )
        return concept

    def group(column: str) -> tuple[Member, ...]:
        terms = map(str.strip, cells.get(column, "").split(";"))
        return tuple(Member(drafted(term), term) for term in terms)

    if "answer" not in cells:
        first, second = group("first_group"), group("second_group")
        if {member.concept for member in first} & {member.concept for member in second}:
            raise RefusedError("It has the same term in both groups.")
        return paired(Groups.of(first, second, (first[0], second[0])))
    concept, relation = drafted(cells.get("term", "")), cells.get("relation", "").upper()
    if not relation:
        return concept
    if relation == "UF":
        return Synonym(concept, state.names.typed(cells.get("other", "")))
    return edits.link_between(concept, relation, drafted(cells.get("other", "")))


def check_alignment(state: ReviewState, subject: Item | Groups, cells: Cells) -> None:
    """Sorting only some of the columns would put every answer beside another row's identifier."""
    if isinstance(subject, Groups):
        shown, ours = cells.get("first_group", ""), [m.concept for m in subject.members]
    else:
        shown, ours = cells.get("term", ""), list(ends(subject))
    concept = state.names.drafted(shown) if re.search(r"[^\W\d]", shown) else None
    if concept:
        same = {state.derivation.survivor(c) for c in ours} | set(ours)
        if same.isdisjoint({concept, state.names.find(shown)}):
            raise RefusedError(
                f"Its id belongs to another row than “{shown}”. Was that retyped, or were only "
                "some columns sorted?"
            )


def assessment_in(state: ReviewState, subject: Item | Groups, cells: Cells) -> Assessment:
    if isinstance(subject, Groups) == ("answer" in cells):
        raise RefusedError("Its id belongs to another kind of sheet.")
    if isinstance(subject, Groups):
        return judge(state, subject, _judgement_in(subject, cells)).assessments[0]
    typed, comment, answer = cells["answer"], cells.get("comment", ""), answer_in(cells)
    if answer in (ACCEPT, REJECT, UNSURE):
        return edits.assessment_of(state, subject, answer, comment)
    if (
        isinstance(subject, Link)
        and answer in LINK_ANSWERS
        and (answer != "reverse" or subject.relation == "BT")
    ):
        change = edits.change_link(state, subject, "NT" if answer == "reverse" else answer)
    elif isinstance(subject, Synonym) and answer == "UF":
        change = edits.answer(state, [subject], ACCEPT)
    elif isinstance(subject, Synonym) and answer in ("reverse", "USE"):
        change = edits.rename(state, subject.concept, subject.label.text)
    else:
        more = ", or BT, NT, RT, USE or UF" if isinstance(subject, Link) else ""
        raise RefusedError(f"“{typed}” is no answer here. Give accept, reject or unsure{more}.")
    return replace(change.assessments[0], comment=typed_text(comment))


def definition_in(state: ReviewState, subject: Item | Groups, cells: Cells) -> Assessment:
    """For a row whose definition the reviewer has written, or corrected."""
    if not isinstance(subject, str):
        raise RefusedError(
            "Its definition was changed. Write a definition in the row of the term itself, or "
            "give it in a comment."
        )
    if is_filled(cells) and assessment_in(state, subject, cells).answer != ACCEPT:
        raise RefusedError("Its definition was changed, so its answer can only be accept.")
    concept, text = state.derivation.survivor(subject), cells["definition"]
    entry = state.thesaurus.concepts.get(concept)
    definitions = {n.text: n for n in entry.notes if n.kind == "definition"} if entry else {}
    closest = get_close_matches(text, definitions, 1)
    corrected = definitions[closest[0]] if closest else None
    return edits.write_note(state, concept, "definition", text, corrected).assessments[0]


def unused_in(judgement: Judgement, cells: Cells) -> str:
    """A remark on what a cluster's row gives that its type has no use for."""
    unused = []
    held_the_links = judgement.links and not cells.get("links")
    if cells.get("concept") and not (judgement.concept or held_the_links):
        unused.append("“concept”")
    if cells.get("links") and not judgement.links:
        unused.append("“links”")
    return f"With this type, its text under {' and '.join(unused)} is not read." if unused else ""


def _judgement_in(groups: Groups, cells: Cells) -> Judgement:
    concept, score, links = (cells.get(name, "") for name in ("concept", "score", "links"))
    if not cells["type"] and (concept or score or links):
        raise RefusedError("It has no type. Give one, or unsure.")
    letter = parse_type(cells["type"] or UNSURE)
    if score and not re.fullmatch(r"[1-5]([.,]0+)?([eE]\+?0+)?(\s+[^\s\d].*)?", score):
        raise RefusedError(f"The score must be a whole number from 1 to 5, not “{score}”.")
    # A spreadsheet that rewrote a term such as 007 has rewritten the reviewer's copy of it too.
    for name, group in (("first_group", groups.first), ("second_group", groups.second)):
        if len(group) == 1 and concept and concept == cells.get(name):
            concept = group[0].term
    pairings = parse_pairings(links or concept) if letter == "f" else ()
    explanation = cells.get("explanation", "")
    return checked(
        Judgement(letter, concept, int(score[0]) if score else None, explanation, pairings)
    )


def parse_pairings(text: str) -> tuple[Pairing, ...]:
    """
    >>> [tuple(pairing) for pairing in parse_pairings("land use BT land; cash rt bank")]
    [('land use', 'BT', 'land'), ('cash', 'RT', 'bank')]
    """
    pairings = []
    for part in filter(None, map(typed_text, re.split(r"[;\n]", text))):
        readings = (re.fullmatch(f"(.+?) ({tags}) (.+)", part) for tags in _TAGS_BY_CERTAINTY)
        found = next(filter(None, readings), None)
        if not found:
            raise RefusedError(f"“{part}” is not a link. Write links as in: cash BT asset.")
        pairings.append(Pairing(found[1], found[2].upper(), found[3]))
    return tuple(pairings)
