from dashboard.exports.views import TableFiles
from dashboard.pooling.carts import PooledCarts
from dashboard.pooling.state import Pooling
from dashboard.results.figures import MARKERS, look_of
from dashboard.results.graph_view import GraphView
from dashboard.shell.view import follows
from dashboard.teacher.room import Room
from dashboard.visit.state import uses
from learning.results.exports import graph_tables, many_tables


class PooledGraph(GraphView):
    mount = "class-graph"
    template = "pooling/pool.html"
    look_of, markers = staticmethod(look_of), MARKERS

    room = uses(Room)
    pooling = uses(Pooling)

    async def download_csv(self) -> None:
        groups, analysis = self.pooling.groups, await self.pooling.analysed()
        if groups is self.pooling.groups:  # Otherwise names may have been hidden meanwhile.
            await self.page.view(TableFiles).download(
                f"{self.room.shown.name} results",
                lambda: [many_tables(list(groups.values()), {"group": list(groups)}), *graph_tables(analysis)],
            )

    @follows("pooling.analysis")
    def _draw(self) -> None:
        self.figure.show(self.pooling.analysis, self.pooling.places)

    @follows("room.hide_names")
    def _withdraw_files(self) -> None:
        self.page.view(TableFiles).forget()


VIEWS = [PooledGraph, PooledCarts]
