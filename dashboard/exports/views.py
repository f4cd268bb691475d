import param

from dashboard.exports.state import MakeTables, TableFormat, Written
from dashboard.params import held
from dashboard.shell.files import download
from dashboard.shell.view import View
from dashboard.units.state import Scale
from dashboard.visit.state import uses
from dashboard.workbench.state import Workbench
from learning.exports.evidence import run_tables
from learning.traces.trace import Trace

GUARDED = "Text that starts like a formula has a ' before it. A workbook has none."


class Settings(View):
    mount = "settings"
    template = "exports/settings.html"

    table_format = uses(TableFormat)
    scale = uses(Scale)


class TableFiles(View):
    """Downloads tables. At a plain-HTTP address a browser holds back a .zip, so there it offers each CSV by itself."""

    mount = "table-files"
    template = "exports/files.html"

    table_format = uses(TableFormat)
    names: list[str] = held([], doc="Of the tables on offer.")
    open = param.Boolean()

    _title = ""
    _make: MakeTables = list

    async def download(self, title: str, make: MakeTables, *, several: bool = True) -> None:
        self._title, self._make = title, make
        if self.table_format.chosen == "xlsx":
            await self.download_workbook()
        elif self.visit.browser.secure or not several:
            await self._deliver(await self.table_format.csv(title, make, zipped=several))
        else:
            self.names = await self.visit.errands.do(lambda: [table.name for table in make()])
            self.open = True

    async def download_one(self, name: str) -> None:
        make = self._make
        one = await self.table_format.csv(
            f"{self._title} {name}", lambda: [it for it in make() if it.name == name], zipped=False
        )
        await self._deliver(one)

    async def download_workbook(self) -> None:
        await self._deliver(await self.table_format.workbook(self._title, self._make))

    def forget(self) -> None:
        """What is on offer may no longer be shown, as when names are hidden."""
        self._make, self.open = list, False

    async def _deliver(self, file: Written) -> None:
        said = await download(self.page, file.name, file.content)
        if file.guarded:
            self.visit.say(f"{said} {GUARDED}", offer="Get .xlsx", accept=self.download_workbook)


class RunExport(View):
    mount = "run-export"
    template = "exports/run.html"

    async def download_csv(self) -> None:
        """The design is run first if need be. An edit does not give this up: it is of the run that was asked for."""
        bench = self.visit.state(Workbench)
        run = await bench.evidence()
        assert bench.attempt is not None
        trace = Trace(run, run.design.name, bench.attempt.prediction, bench.starter or "")
        await self.page.view(TableFiles).download(trace.label, lambda: run_tables([trace]))


VIEWS = [Settings, TableFiles, RunExport]
