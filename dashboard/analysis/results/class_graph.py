"""The class's graph, while the teacher shows it to all. It is not stored, and names nobody."""

from dataclasses import replace
from typing import NamedTuple

import param

from dashboard.params import held
from dashboard.storage.school import School
from learning.results.analysis import GraphAnalysis


class ClassGraph(NamedTuple):
    class_id: int
    analysis: GraphAnalysis
    places: dict[str, int]
    """By group."""


class SharedGraph(param.Parameterized):
    """The server has one."""

    graph: ClassGraph | None = held()

    _following = False

    def show(self, school: School, class_id: int, analysis: GraphAnalysis, places: dict[str, int]) -> None:
        if not self._following:  # A deleted pupil's rows must not stay up.
            self._following = True
            school.follow(self.clear, "deletion")
        names = {group: f"Group {place + 1}" for group, place in places.items()}
        points = [point._replace(group=names[point.group]) for point in analysis.graph.points]
        unnamed = replace(analysis, graph=replace(analysis.graph, points=points))
        self.graph = ClassGraph(class_id, unnamed, {names[group]: place for group, place in places.items()})

    def clear(self) -> None:
        self.graph = None
