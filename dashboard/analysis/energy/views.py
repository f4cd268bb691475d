import numpy as np
import param

from dashboard.analysis.energy.figures import EnergyFigure
from dashboard.analysis.energy.state import Energy, EnergyAccount
from dashboard.builder.export.traces import board_trace
from dashboard.builder.workbench.packing import pack
from dashboard.session.state import uses
from dashboard.ui.component import Component
from dashboard.ui.exports.views import TableDownloads
from dashboard.ui.page import Page
from dashboard.ui.view import BaseView, View, follows
from learning.exports.evidence import run_tables
from model.language.messages import Message

NOT_RUN = Message("Press Run to see where the energy goes.")
SECRET = Message("This step hides a value, and the energy would give it away.")


class Bars(Component):
    stores = param.Bytes(b"", doc="As bars.js describes them, or empty.")
    unit = param.String()
    why_not = param.String()


class BarsView(BaseView):
    mount = "energy"

    energy = uses(Energy)

    def __init__(self, page: Page) -> None:
        self._bars = Bars(role="stores")
        super().__init__(page)

    def __panel__(self) -> Bars:
        return self._bars

    @param.depends("shown", watch=True)
    def _want(self) -> None:
        self.energy.wanted = self.shown

    @follows("energy.account", "reader", "energy.bench.place")
    def _draw(self) -> None:
        account, say = self.energy.shown, self.reader.say
        self._bars.why_not = say(SECRET if self.energy.bench.has_secret else NOT_RUN)
        self._bars.param.update(stores=pack(_bars_of(account)) if account else b"", unit=f"({say(self.energy.unit)})")


class DetailView(View):
    mount = "energy-detail"
    template = "analysis/energy/energy.html"

    energy = uses(Energy)

    def __init__(self, page: Page) -> None:
        self.figure = EnergyFigure()
        super().__init__(page)

    async def download_csv(self) -> None:
        trace = await board_trace(self.energy.bench, energy=True)
        await self.page.view(TableDownloads).download(trace.label, lambda: run_tables([trace]))

    @follows("energy.account", "reader")
    def _draw(self) -> None:
        self.figure.show(self.energy.shown, self.energy.unit, self.reader)

    @follows("energy.account", "energy.alone", "reader")
    def _chart(self) -> None:
        account = self.energy.shown
        self.figure.chart(account, self.energy.alone)


def _bars_of(account: EnergyAccount) -> dict[str, object]:
    stacked, sources = np.cumsum(account.stores, axis=0), list(account.sources.values())
    start = stacked[-1, 0]
    reached = np.concatenate([[0], *stacked, *account.stores, *(start + np.cumsum(sources, axis=0))])
    low, high = reached.min(), reached.max()
    span = {"low": low, "high": high if high > low else 1, "start": start, "decimals": account.decimals}
    return {"t": account.t, **account.stores._asdict(), "sources": account.sources, **span}


VIEWS: list[type[BaseView]] = [BarsView, DetailView]
