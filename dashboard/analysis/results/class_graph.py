"""The class's graph, while the teacher shows it to all. It is not stored, and names nobody."""

from dataclasses import replace
from typing import NamedTuple

import param

from dashboard.params import held
from dashboard.storage.school import School
from learning.results.analysis import GraphAnalysis


class ClassGraph(NamedTuple):
    analysis: GraphAnalysis
    places: dict[str, int]
    """By group."""


class SharedGraphs(param.Parameterized):
    """The server has one."""

    by_class: dict[int, ClassGraph] = held({})

    _following = False

    def show(self, school: School, class_id: int, analysis: GraphAnalysis, places: dict[str, int]) -> None:
        if not self._following:  # A deleted pupil's rows must not stay up.
            self._following = True
            school.follow(self._clear_all, "deletion")
        names = {group: f"Group {place + 1}" for group, place in places.items()}
        points = [point._replace(group=names[point.group]) for point in analysis.graph.points]
        unnamed = replace(analysis, graph=replace(analysis.graph, points=points))
        self.by_class = self.by_class | {class_id: ClassGraph(unnamed, {names[it]: n for it, n in places.items()})}

    def _clear_all(self) -> None:
        self.by_class = {}

    def clear(self, class_id: int) -> None:
        self.by_class = {other: it for other, it in self.by_class.items() if other != class_id}
