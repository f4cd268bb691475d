"""What the views that use graph.html share."""

from functools import cached_property

from dashboard.results.figures import GraphFigure
from dashboard.shell.view import View
from learning.results.fitting import SHAPES
from learning.results.graph import FORMS


class GraphView(View):
    forms, shapes, most_means = FORMS, SHAPES, 100

    @cached_property
    def figure(self) -> GraphFigure:
        return GraphFigure("Graph of results")
