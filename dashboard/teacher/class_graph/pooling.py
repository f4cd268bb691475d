"""What the class's two graphs share: choosing a pool, leaving work out, and showing it to the class."""

from collections import Counter
from typing import Any

import param

from dashboard.analysis.results.class_graph import SharedGraphs
from dashboard.params import held
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.teacher.classroom import Classroom
from dashboard.teacher.following import follow_gathered
from model.language.messages import joined


class Pooling(State):
    classroom = uses(Classroom)

    wanted = param.String(doc="The key of the pool to show. Otherwise it is that of the latest work.")
    left_out: list[Any] = held([], doc="The keys of pieces of work.")
    is_on_screen = param.Boolean(doc="Whether a graph is being shown to the class.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._screen = session.shared(SharedGraphs)

    def use(self, key: int | str, text: str) -> None:
        others = [it for it in self.left_out if it != key]
        self.left_out = others if text == "true" else [*others, key]

    def take_down(self, class_id: int) -> None:
        self._screen.clear(class_id)

    async def refresh(self) -> None:
        raise NotImplementedError

    def _empty(self) -> None:
        """Let go of the work of the class that was shown."""
        raise NotImplementedError

    def _begin(self, stored_as: str, *topics: Any) -> None:
        self._follow_screen()
        self.remember(stored_as, "left_out")
        self.remember_for_page("wanted")
        self.session.watch(self._screen, self._follow_screen, "by_class")
        follow_gathered(self.session, self.refresh, *topics)

    def _group_name(self, pupil_id: int, seen: Counter[str]) -> str:
        """For a pupil's first, second or later piece of work, which it counts. "Sam (2)" is a second Sam."""
        seen[name := self.classroom.name_of(self.classroom.everyone[pupil_id])] += 1
        return joined((name, f"#{seen[name]}")) if seen[name] > 1 else name

    def _follow_screen(self) -> None:
        self.is_on_screen = self.classroom.shown.id in self._screen.by_class

    @param.depends("classroom.wanted", watch=True)
    def _show_another(self) -> None:
        self._empty()
        self._follow_screen()
        self.session.start(self.refresh())
