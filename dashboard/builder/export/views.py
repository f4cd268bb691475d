from dashboard.builder.export.traces import board_trace
from dashboard.builder.workbench.state import Workbench
from dashboard.ui.exports.views import TableDownloads
from dashboard.ui.view import View
from learning.exports.evidence import run_tables
from learning.traces.trace import Trace


class RunExport(View):
    mount = "run-export"
    template = "builder/export/run.html"

    async def download_csv(self) -> None:
        await self._download(await board_trace(self.session.state(Workbench)))

    async def download_forces(self) -> None:
        await self._download(await board_trace(self.session.state(Workbench), forces=True))

    async def _download(self, trace: Trace) -> None:
        await self.page.view(TableDownloads).download(trace.label, lambda: run_tables([trace]))


VIEWS = [RunExport]
