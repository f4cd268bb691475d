from functools import cached_property

from dashboard.analysis.results.figures import MARKERS, GraphView, look_of
from dashboard.carts.momentum.figures import MomentumFigure
from dashboard.session.state import uses
from dashboard.teacher.class_graph.state import PooledResults
from dashboard.teacher.class_graph.trials import PooledTrials
from dashboard.teacher.classroom import Classroom
from dashboard.ui.exports.views import TableDownloads
from dashboard.ui.view import BaseView, View, follows
from learning.results.exports import graph_tables, many_tables
from model.language.messages import Message


class PooledGraph(GraphView):
    mount = "class-graph"
    template = "teacher/class_graph/pool.html"
    look_of, markers = staticmethod(look_of), MARKERS

    classroom = uses(Classroom)
    pooling = uses(PooledResults)

    async def download_csv(self) -> None:
        groups, analysis = self.pooling.groups, await self.pooling.analysed()
        if groups is self.pooling.groups:  # Otherwise names may have been hidden meanwhile.
            await self.page.view(TableDownloads).download(
                Message("{group} results", group=self.classroom.shown.name),
                lambda: [many_tables(list(groups.values()), {"group": list(groups)}), *graph_tables(analysis)],
            )

    @follows("pooling.analysis")
    def _draw(self) -> None:
        self.figure.show(self.pooling.analysis, self.pooling.places)

    @follows("classroom.hide_names")
    def _withdraw_files(self) -> None:
        self.page.view(TableDownloads).forget()


class PooledCarts(View):
    mount = "cart-pool"
    template = "teacher/class_graph/real-trials.html"

    classroom = uses(Classroom)
    pooling = uses(PooledTrials)

    @cached_property
    def figure(self) -> MomentumFigure:
        return MomentumFigure()

    async def download_csv(self) -> None:
        title, table = Message("{group} real collisions", group=self.classroom.shown.name), self.pooling.table()
        await self.page.view(TableDownloads).download(title, lambda: [table], several=False)

    @follows("pooling.trials", "pooling.wanted", "pooling.left_out", "classroom.everyone", "classroom.hide_names")
    def _draw(self) -> None:
        self.figure.show(self.pooling.points)


VIEWS: list[type[BaseView]] = [PooledGraph, PooledCarts]
