from dashboard.builder.workbench.state import Workbench
from dashboard.ui.exports.views import TableDownloads
from dashboard.ui.view import View
from learning.exports.evidence import run_tables
from learning.traces.trace import Trace


class RunExport(View):
    mount = "run-export"
    template = "builder/export/run.html"

    async def download_csv(self) -> None:
        """The design is run first if need be. An edit does not give this up: it is of the run that was asked for."""
        bench = self.session.state(Workbench)
        run = await bench.evidence()
        assert bench.attempt is not None
        trace = Trace(run, bench.title, bench.attempt.prediction, bench.starter or "")
        await self.page.view(TableDownloads).download(trace.label, lambda: run_tables([trace]))


VIEWS = [RunExport]
