"""The decisions made in the outline and the tree: answering, keeping, moving, withdrawing."""

from pydantic import Field

from thesaurus_builder.review.decisions import RefusedError
from thesaurus_builder.review.lookup import concept_in_use
from thesaurus_builder.review.state import Outcome
from thesaurus_builder.review.tree import branch_links
from thesaurus_builder.thesaurus.values import ConceptId
from thesaurus_builder.web.parameters import EditParams
from thesaurus_builder.web.routes.queues import ItemsParams
from thesaurus_builder.web.views import Action, item_key, part_at
from thesaurus_builder.web.workspace import ReviewContext
from thesaurus_builder.workflows.review import Review


class AnswerParams(ItemsParams, EditParams):
    answer: str


def _answer(review: Review, context: ReviewContext, params: AnswerParams) -> Outcome:
    return review.answer(params.items(context), params.answer, comment=params.comment)


class PlaceParams(EditParams):
    """The place is `other`, or `new` under `other`. Without `other`, that is at the top."""

    other: str = ""
    new: str = ""

    def place(self, context: ReviewContext) -> str | list[str] | None:
        if not self.new:
            return self.other.strip() or None
        return [concept_in_use(context.state, self.other), self.new] if self.other else [self.new]


class MoveParams(ItemsParams, PlaceParams):
    pass


def _move(review: Review, context: ReviewContext, params: MoveParams) -> Outcome:
    return review.move(*params.terms(context), under=params.place(context), comment=params.comment)


class TickParams(EditParams):
    concept: ConceptId
    accept: tuple[str, ...] = ()
    reject: tuple[str, ...] = ()


class KeepParams(TickParams, PlaceParams):
    stays: bool = False


def _keep(review: Review, context: ReviewContext, params: KeepParams) -> Outcome:
    return review.keep(
        params.concept,
        under=... if params.stays else params.place(context),
        accept=[part_at(context, key) for key in params.accept],
        reject=[part_at(context, key) for key in params.reject],
        comment=params.comment,
    )


class BranchParams(TickParams):
    """`shown` has the suggested BT of the branch as the reviewer saw it."""

    shown: frozenset[str] = frozenset()
    strays: tuple[ConceptId, ...] = ()


def _accept_branch(review: Review, context: ReviewContext, params: BranchParams) -> Outcome:
    thesaurus = context.state.thesaurus
    links = (link for _, link in branch_links(thesaurus, params.concept))
    if {item_key(link) for link in links if link in thesaurus.suggestions} != params.shown:
        raise RefusedError("The branch has changed since it was shown. Look at it again.")
    return review.accept_branch(
        params.concept,
        strays=params.strays,
        accept=[part_at(context, key) for key in params.accept],
        reject=[part_at(context, key) for key in params.reject],
        comment=params.comment,
    )


class OutlineParams(EditParams):
    concepts: tuple[ConceptId, ...] = Field(min_length=1)


def _accept_outline(review: Review, context: ReviewContext, params: OutlineParams) -> Outcome:
    return review.accept_outline(*params.concepts, comment=params.comment)


class WithdrawParams(ItemsParams, EditParams):
    move_up: bool = False


def _withdraw(review: Review, context: ReviewContext, params: WithdrawParams) -> Outcome:
    return review.withdraw(*params.terms(context), move_up=params.move_up, comment=params.comment)


class TopConceptsParams(EditParams):
    text: str = ""


def _supply_top_concepts(
    review: Review, context: ReviewContext, params: TopConceptsParams
) -> Outcome:
    return review.set_top_concepts(params.text.splitlines(), comment=params.comment)


ACTIONS: dict[str, Action] = {
    "answer": _answer,
    "keep": _keep,
    "accept-branch": _accept_branch,
    "accept-outline": _accept_outline,
    "withdraw": _withdraw,
    "move": _move,
    "top-concepts": _supply_top_concepts,
}
