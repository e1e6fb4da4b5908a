"""All that has been learnt from the log so far. Each part is worked out when it is first needed."""

from functools import cached_property

from thesaurus_builder.arrays import Floats, Integers
from thesaurus_builder.project.project import Project
from thesaurus_builder.relations.placing.features import shortlists
from thesaurus_builder.relations.placing.model import read_place_model
from thesaurus_builder.review.decisions import Decision
from thesaurus_builder.review.state import ReviewState
from thesaurus_builder.workflows.ranking.candidates import Candidates, Standing
from thesaurus_builder.workflows.ranking.habits import Habits
from thesaurus_builder.workflows.ranking.present import Present, TreeReader
from thesaurus_builder.workflows.ranking.rows import Rows


class Learner:
    def __init__(self, project: Project, state: ReviewState) -> None:
        self._project, self._state = project, state
        self.rows, self.model = Rows(project), read_place_model(project.settings.weights)
        self.space = self.rows.space
        self._habits = Habits(state, self.rows, self.model)
        self._reader = TreeReader(state, self.rows)
        self._latest: Decision | None = None

    def follow_log(self) -> None:
        """By identity, since a decision that was never saved leaves its number to the next."""
        latest = self._state.log[-1] if self._state.log else None
        if latest is not self._latest:
            self._habits.follow_log()
            self._latest = latest
            for name in ("present", "standing"):
                vars(self).pop(name, None)

    @cached_property
    def present(self) -> Present:
        return self._reader.read(self._habits.named)

    @cached_property
    def candidates(self) -> Candidates:
        return Candidates(self._project, self._state, self.rows)

    @cached_property
    def standing(self) -> Standing:
        return self.candidates.standing()

    def weigh(self, terms: Integers, always: int | None = None) -> tuple[Integers, Floats]:
        """Each term's likeliest places, with `always` among them, and their probabilities."""
        habits = self._habits.weights()
        found = shortlists(self.space, self.present.tree, terms, always)
        return found.places, self.model.probabilities(found, habits)
