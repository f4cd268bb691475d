from collections.abc import Sequence
from typing import ClassVar

import param

from dashboard.carts.kept import KeptTrials
from dashboard.exports.views import TableFiles
from dashboard.params import held
from dashboard.results.state import Notebook
from dashboard.shell.files import File, Upload, download
from dashboard.shell.page import Page
from dashboard.shell.view import Part, View
from dashboard.traces.before import RunBefore
from dashboard.traces.kept import Entry, Kept
from dashboard.traces.report import LONGEST, Report, title_of
from dashboard.traces.state import FEW, Compared, Comparison
from dashboard.units.state import Scale
from dashboard.visit.state import uses
from learning.comparing.comparison import OUTCOME_HEADINGS, comparison_tables
from learning.comparing.parting import Parting
from learning.exports.filenames import file_name
from learning.reports import sketch
from learning.traces import tracefile
from learning.traces.trace import LONGEST_LABEL
from learning.words import wording


class _Drawn:
    """What the templates need to show a compared trace."""

    few = FEW
    style = staticmethod(sketch.style)
    fixed = staticmethod(wording.fixed)


class Keeping(_Drawn, View):
    """Keep run, and the legend on the board."""

    mount = "keeping"
    template = "traces/keeping.html"
    always = True

    kept = uses(Kept)
    before = uses(RunBefore)
    scale = uses(Scale)
    comparison = uses(Comparison)

    def looks(self) -> list[dict[str, object]]:
        """The `TraceLook`s of types.d.ts: all that the board needs but the samples, which change far less often."""
        return [
            {"id": it.id, "label": f"{it.number}. {it.label}", "live": it.id == self.kept.live}
            | vars(sketch.style(it.number - 1))
            | {"marks": self._marks(it), "detailed": self.is_detailed(it)}
            for it in self.comparison.compared
        ]

    def is_detailed(self, trace: Compared) -> bool:
        return len(self.comparison.compared) <= FEW or trace.id == self.comparison.picked

    def _marks(self, trace: Compared) -> list[dict[str, object]]:
        if not (found := trace.finding.contrast) or not self.is_detailed(trace):
            return []
        which = f" ({trace.number})" if len(self.comparison.compared) > 2 else ""
        texts: list[tuple[Parting | None, str]] = [(found.parting, f"They part{which}")]
        if found.ball_parting not in (None, found.parting):
            texts = [(found.parting, ""), (found.ball_parting, f"Balls part{which}")]
        return [{"x": at.x, "y": at.y, "time": at.t, "text": text, "kind": "parting"} for at, text in texts if at]


class _Long(_Drawn, View):
    """It can have a hundred traces, so it is rendered again only for the comparison's Params that it shows."""

    shows: ClassVar[Sequence[str]]
    scale = uses(Scale)
    outdated = param.Event()

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.comparison, self.kept = self.visit.state(Comparison), self.visit.state(Kept)
        self.comparison.param.watch(lambda *_: self.param.trigger("outdated"), list(self.shows))
        self.kept.param.watch(lambda _: self.param.trigger("outdated"), "live")


class Table(_Long):
    """The table of traces, what can be done with them, and what changed."""

    mount = "comparison"
    template = "traces/table.html"
    shows = ("entries", "ticked", "compared", "picked", "problem")
    headings, longest_label = OUTCOME_HEADINGS, LONGEST_LABEL

    removed: tuple[int, Entry] | None = held(doc="The latest, with the place where its Undo stands.")
    files: list[list[str]] = held([], doc="The ids in each file of an export that needs several.")

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.before = self.visit.state(RunBefore)
        megabytes = tracefile.LARGEST_MEGABYTES
        self.upload = Upload(self, self.take, accept=".json,application/json", megabytes=megabytes, multiple=True)
        self.before.param.watch(lambda _: self.param.trigger("outdated"), "wanted")
        self.comparison.param.watch(lambda _: self._follow_entries(), "entries")
        self.comparison.param.watch(lambda _: self.page.view(TableFiles).forget(), "lent")

    def tick(self, trace_id: str, text: str) -> None:
        self.comparison.tick([trace_id], text == "true")

    def tick_all(self, text: str) -> None:
        self.comparison.tick([entry.id for entry in self.comparison.entries], text == "true")

    def bring_forward(self, trace_id: str) -> None:
        self.comparison.pick("" if self.comparison.picked == trace_id else trace_id)
        if self.comparison.picked:
            self.reveal("#viewer")

    def remove(self, trace_id: str) -> None:
        for place, entry in enumerate(self.kept.entries):
            if entry.id == trace_id:
                self.kept.remove(trace_id)
                self.removed = place, entry
                self.focus("#undo-removal")

    def bring_back(self, trace_id: str) -> None:
        self.kept.restore(trace_id)
        self.focus(f'#traces [data-key="{trace_id}"] [type=checkbox]')

    async def take(self, files: list[File]) -> None:
        await self.comparison.take(files)

    async def download_csv(self) -> None:
        errands, shown = self.comparison.errands, self.comparison.shown
        read = await self.comparison.reader([entry.id for entry in shown])
        title = await errands.do(lambda: title_of("csv", read()))
        await self.page.view(TableFiles).download(title, lambda: comparison_tables(read()))

    async def export(self) -> None:
        """A browser takes one file a click, so any further ones get a button each."""
        files = await self.comparison.files()
        self.files = files if files[1:] else []
        await self.export_file(tuple(files[0]) if files else (), 1 if self.files else 0)

    async def export_file(self, ids: Sequence[str], number: int) -> None:
        errands, read = self.comparison.errands, await self.comparison.reader(ids)

        def written() -> tuple[str, str]:
            traces = read()
            kind = f"traces {number}" if number else "traces"
            return file_name(title_of(kind, traces), ".json"), tracefile.dumps(traces)

        await download(self.page, *await errands.do(written))

    def _follow_entries(self) -> None:
        ids = [entry.id for entry in self.comparison.entries]
        if ids != [name for file in self.files for name in file]:
            self.files = []
        if self.removed and (self.removed[1].id in ids or self.comparison.lent):
            self.removed = None


class Logs(_Long):
    mount = "trace-logs-holder"
    template = "traces/logs.html"
    shows = ("compared",)

    open = param.Boolean(True)
    _were_few = True

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.comparison.param.watch(lambda _: self._fold_many(), "compared")
        self._fold_many()

    def _fold_many(self) -> None:
        if (few := len(self.comparison.compared) <= FEW) != self._were_few:
            self.open = self._were_few = few


class ReportForm(View):
    mount = "report-form"
    template = "traces/report.html"
    longest = LONGEST

    report = uses(Report)
    notebook = uses(Notebook)

    @param.depends("shown", watch=True)
    def _take_up(self) -> None:
        if self.shown:
            self.report.take_up()
        else:
            self.report.trials = []

    async def open_in_tab(self) -> None:
        """The browser has opened an empty tab in the click itself, since a pop-up blocker would stop a later one."""
        html = None
        try:
            _, html = await self.report.file()
        finally:
            self.page.cue("report", html=html)

    async def save(self) -> None:
        await download(self.page, *await self.report.file())


class CartReport(View):
    mount = "cart-report"
    template = "traces/cart-report.html"

    kept = uses(KeptTrials)

    def open_form(self) -> None:
        self.visit.state(Report).trials = self.kept.readable()
        self.reveal("#report-form")


VIEWS: list[type[Part]] = [Keeping, Table, Logs, ReportForm, CartReport]
