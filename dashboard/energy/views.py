import param

from dashboard.energy.figures import EnergyFigure
from dashboard.energy.state import Energy
from dashboard.exports.views import TableFiles
from dashboard.shell.page import Page
from dashboard.shell.view import View, follows
from dashboard.visit.state import uses
from learning.exports.evidence import run_tables


class EnergyView(View):
    mount = "energy"
    template = "energy/energy.html"

    energy = uses(Energy)

    def __init__(self, page: Page) -> None:
        self.figure = EnergyFigure()
        super().__init__(page)

    async def download_csv(self) -> None:
        trace = await self.energy.trace()
        await self.page.view(TableFiles).download(trace.label, lambda: run_tables([trace]))

    @param.depends("shown", watch=True)
    def _want(self) -> None:
        self.energy.wanted = self.shown

    @follows("energy.account")
    def _draw(self) -> None:
        self.figure.show(self.energy.account)

    @follows("energy.account", "energy.alone")
    def _chart(self) -> None:
        self.figure.chart(self.energy.account.lines if self.energy.account else [], self.energy.alone)


VIEWS = [EnergyView]
