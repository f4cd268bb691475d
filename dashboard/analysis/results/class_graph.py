"""The class's graph, while the teacher shows it to all. It is not stored, and names nobody."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import param

from dashboard.params import held
from dashboard.storage.school import School
from learning.carts.momentum_points import MomentumPoint
from learning.results.analysis import GraphAnalysis
from model.language.messages import Message
from model.units import Units

Source = tuple[int | None, int]
"""The id of an assignment, and the place of a step."""


class ClassGraph(NamedTuple):
    """Of results tables, or else of real cart trials."""

    analyses: Mapping[Units, GraphAnalysis]
    """In each of the units that a pupil may be reading."""
    places: dict[str, int]
    """By group."""
    trials: tuple[MomentumPoint, ...] = ()
    source: Source = (None, 0)
    is_covered: bool = False

    def covered(self) -> "ClassGraph":
        """The graph of trials is itself the verdict on them."""
        analyses = {units: it.covered() for units, it in self.analyses.items()}
        return self._replace(analyses=analyses, trials=(), is_covered=True)


class SharedGraphs(param.Parameterized):
    """The server has one."""

    by_class: dict[int, ClassGraph] = held({})

    _following = False

    def show(
        self,
        school: School,
        class_id: int,
        analyses: Mapping[Units, GraphAnalysis],
        places: dict[str, int],
        source: Source,
    ) -> None:
        names = {group: Message("Group {number}", number=place + 1) for group, place in places.items()}
        unnamed = {}
        for units, analysis in analyses.items():
            points = [point._replace(group=names[point.group]) for point in analysis.graph.points]
            unnamed[units] = replace(analysis, graph=replace(analysis.graph, points=points))
        self._put(school, class_id, ClassGraph(unnamed, {names[it]: n for it, n in places.items()}, source=source))

    def show_trials(self, school: School, class_id: int, points: Sequence[MomentumPoint], source: Source) -> None:
        """Not in the order of the names, which would give them away."""
        in_order = enumerate(sorted(points, key=lambda it: it.before), 1)
        self._put(
            school,
            class_id,
            ClassGraph(
                {}, {}, tuple(it._replace(group=Message("Trial {number}", number=n)) for n, it in in_order), source
            ),
        )

    def _put(self, school: School, class_id: int, graph: ClassGraph) -> None:
        if not self._following:  # A deleted pupil's rows must not stay up.
            self._following = True
            school.follow(self._clear_all, "deletion")
        self.by_class = self.by_class | {class_id: graph}

    def _clear_all(self) -> None:
        self.by_class = {}

    def clear(self, class_id: int) -> None:
        self.by_class = {other: it for other, it in self.by_class.items() if other != class_id}
