from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

import param

from dashboard.analysis.compare.before import RunBefore
from dashboard.analysis.compare.items import title_of
from dashboard.analysis.compare.kept import KeptTraces, TraceEntry
from dashboard.analysis.compare.state import FEW, Compared, Comparison
from dashboard.builder.board.views import BoardView
from dashboard.params import held
from dashboard.session.state import uses
from dashboard.ui.exports.views import TableDownloads
from dashboard.ui.files import File, Upload, download
from dashboard.ui.page import Page
from dashboard.ui.view import BaseView, View, follows
from learning.comparing.comparison import OUTCOME_HEADINGS, comparison_tables
from learning.comparing.parting import Parting
from learning.exports.filenames import file_name
from learning.reports import sketch
from learning.traces import tracefile
from learning.traces.trace import LONGEST_LABEL
from model.language.messages import Message, joined


class _Drawn:
    """What the templates need to show a compared trace."""

    few = FEW
    style = staticmethod(sketch.style)


class KeepRunView(_Drawn, View):
    """Keep run, and the other runs on the board with their legend."""

    mount = "keeping"
    template = "analysis/compare/keeping.html"
    always = True

    kept = uses(KeptTraces)
    before = uses(RunBefore)
    comparison = uses(Comparison)

    def looks(self) -> list[dict[str, object]]:
        """The `TraceLook`s of types.d.ts: all that the board needs but the samples, which change far less often."""
        return [
            {"id": it.id, "label": joined((f"{it.number}.", it.label)), "live": it.id == self.kept.live}
            | vars(sketch.style(it.number - 1))
            | {"marks": self._marks(it), "detailed": self.is_detailed(it)}
            for it in self.comparison.compared
        ]

    @follows("comparison.overlays", "comparison.ghost", "comparison.picked", "before.replay")
    def _show_on_board(self) -> None:
        view = self.page.view(BoardView)
        view.board.param.update(ghost=self.comparison.ghost, picked=self.comparison.picked)
        view.show_others(overlays=lambda: self.comparison.overlays, replay=lambda: self.before.replay)

    def is_detailed(self, trace: Compared) -> bool:
        return len(self.comparison.compared) <= FEW or trace.id == self.comparison.picked

    def _marks(self, trace: Compared) -> list[dict[str, object]]:
        if not (found := trace.finding.contrast) or not self.is_detailed(trace):
            return []
        which = f"({trace.number})" if len(self.comparison.compared) > 2 else ""
        texts: list[tuple[Parting | None, str]] = [(found.parting, joined((Message("They part"), which)))]
        if found.ball_parting not in (None, found.parting):
            texts = [(found.parting, ""), (found.ball_parting, joined((Message("Balls part"), which)))]
        return [{"x": at.x, "y": at.y, "time": at.t, "text": text, "kind": "parting"} for at, text in texts if at]


class _Long(_Drawn, View):
    """It can have a hundred traces, so it is rendered again only for the comparison's Params that it shows."""

    shows: ClassVar[Sequence[str]]
    outdated = param.Event()

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.comparison, self.kept = self.session.state(Comparison), self.session.state(KeptTraces)
        self.comparison.param.watch(lambda *_: self.param.trigger("outdated"), list(self.shows))
        self.kept.param.watch(lambda _: self.param.trigger("outdated"), "live")


class TracesTableView(_Long):
    """The table of traces, what can be done with them, and what changed."""

    mount = "comparison"
    template = "analysis/compare/table.html"
    shows = ("entries", "ticked", "compared", "picked", "problem")
    headings, longest_label = OUTCOME_HEADINGS, LONGEST_LABEL

    removed: tuple[int, TraceEntry] | None = held(doc="The latest, with the place where its Undo stands.")
    files: list[list[str]] = held([], doc="The ids in each file of an export that needs several.")

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.before = self.session.state(RunBefore)
        megabytes = tracefile.LARGEST_MEGABYTES
        self.upload = Upload(self, self.take, accept=".json,application/json", megabytes=megabytes, multiple=True)
        self.before.param.watch(lambda _: self.param.trigger("outdated"), "wanted")
        self.comparison.param.watch(lambda _: self._follow_entries(), "entries")
        self.comparison.param.watch(lambda _: self.page.view(TableDownloads).forget(), "lent")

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
        jobs, shown = self.comparison.jobs, self.comparison.shown
        read = await self.comparison.reader([entry.id for entry in shown])
        title = await jobs.do(lambda: title_of("csv", read()))
        await self.page.view(TableDownloads).download(title, lambda: comparison_tables(read()))

    async def export(self) -> None:
        """A browser takes one file a click, so any further ones get a button each."""
        files = await self.comparison.files()
        self.files = files if files[1:] else []
        await self.export_file(tuple(files[0]) if files else (), 1 if self.files else 0)

    async def export_file(self, ids: Sequence[str], number: int) -> None:
        jobs, read = self.comparison.jobs, await self.comparison.reader(ids)

        def written() -> tuple[str, str]:
            # The file holds only a name's text, so it gets the one that is on the page.
            traces = [replace(it, label=self.reader.say(it.label)[:LONGEST_LABEL]) for it in read()]
            kind = joined((Message("traces", context="in a file's name"), str(number or "")))
            return file_name(self.reader.say(title_of(kind, traces)), ".json"), tracefile.dumps(traces)

        await download(self.page, *await jobs.do(written))

    def _follow_entries(self) -> None:
        ids = [entry.id for entry in self.comparison.entries]
        if ids != [name for file in self.files for name in file]:
            self.files = []
        if self.removed and (self.removed[1].id in ids or self.comparison.lent):
            self.removed = None


class Logs(_Long):
    mount = "trace-logs-holder"
    template = "analysis/compare/logs.html"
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


VIEWS: list[type[BaseView]] = [KeepRunView, TracesTableView, Logs]
