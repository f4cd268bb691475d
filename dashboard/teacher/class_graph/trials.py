"""The real cart trials that a class has handed in, as the points of one graph."""

from collections import Counter

from dashboard.params import held
from dashboard.session.session import Session
from dashboard.storage import pools
from dashboard.storage.pools import RealTrial
from dashboard.teacher.class_graph.pooling import Pooling
from dashboard.teacher.grades import OWN_WORK
from dashboard.teacher.ordering import in_order
from learning.carts.momentum_points import MomentumPoint
from learning.exports.tables import Table
from model.errors import Refusal

_COLUMNS = (
    *("group", "momentum_before_kg_m_per_s", "momentum_after_kg_m_per_s", "momentum_uncertainty_kg_m_per_s"),
    *("momentum_kept", "left_out"),
)


class PooledTrials(Pooling):
    trials: list[RealTrial] = held([], doc="Of the shown class, the latest last.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._begin("pooled-trials", "hand-ins", "deletion")

    @property
    def titles(self) -> dict[str, str]:
        """By key, of what has trials. The latest comes first."""
        found = (self.classroom.shown.assignment(it.assignment_id) for it in reversed(self.trials))
        return {str(it and it.id): self.classroom.masked(it.title) if it else OWN_WORK for it in found}

    @property
    def chosen(self) -> str:
        return self.wanted if self.wanted in self.titles else next(iter(self.titles), "")

    @property
    def listed(self) -> dict[str, MomentumPoint]:
        """By a trial's key, in the order of their names."""
        classroom, chosen, seen, found = self.classroom, self.chosen, Counter[str](), []
        for trial in self.trials:
            if str(trial.assignment_id) == chosen and trial.pupil_id in classroom.everyone:
                group = self._group_name(trial.pupil_id, seen)
                found.append(
                    (trial.key, MomentumPoint(group, trial.before, trial.after, trial.margin, trial.conserved))
                )
        return dict(sorted(found, key=lambda it: in_order(it[1].group)))

    @property
    def points(self) -> list[MomentumPoint]:
        return [it for key, it in self.listed.items() if key not in self.left_out]

    def choose(self, key: str) -> None:
        self.wanted = key

    def table(self) -> Table:
        return Table("trials", _COLUMNS, [(*it, key in self.left_out) for key, it in self.listed.items()])

    def show_to_all(self, class_id: int) -> None:
        """As it is now. Later changes are shown only when this is done again."""
        if class_id != self.classroom.shown.id or not self.points:
            raise Refusal("Tick a trial first.")
        assignment_id = int(self.chosen) if self.chosen.isdecimal() else None
        self._screen.show_trials(self.classroom.school, class_id, self.points, (assignment_id, 0))

    async def refresh(self) -> None:
        found = await self.classroom.school.read(pools.real_trials, class_id := self.classroom.shown.id)
        if class_id == self.classroom.shown.id and found != self.trials:
            # It stays chosen when a trial for another assignment comes in.
            self.param.update(wanted=self.chosen or self.wanted, trials=found)

    def _empty(self) -> None:
        self.trials = []
