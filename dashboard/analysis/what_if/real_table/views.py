from functools import partial

import param

from dashboard.analysis.what_if.permission import Permission
from dashboard.analysis.what_if.real_table.state import RealTable
from dashboard.builder.workbench.playback import drawing
from dashboard.params import held
from dashboard.session.state import uses
from dashboard.ui.exports.views import TableDownloads
from dashboard.ui.view import View, follows
from learning.exports.tabletests import break_rows, table_test_tables
from learning.words import tabletests
from model.errors import Refusal
from model.geometry import board
from model.language.messages import Message
from model.what_if.real_table import COPIES, verdict
from presets import shown_name


class RealTableView(View):
    mount = "table-test"
    template = "analysis/what_if/real_table/real-table.html"
    all_copies, words, board = COPIES, tabletests, board

    table = uses(RealTable)
    permission = uses(Permission)

    outdated = param.Boolean()
    picture: dict[str, object] = held({})

    _drawn = 0

    def findings(self) -> tuple[object, object]:
        """The verdict on the copies so far, and every place at which they break."""
        assert self.table.test is not None
        found = verdict(self.table.copies)
        return found, break_rows(self.table.test, found)

    async def download_csv(self) -> None:
        self.permission.check()
        if not (self.table.test and self.table.copies):
            raise Refusal("No copies have been tried yet.")
        tables = partial(table_test_tables, self.table.test, self.table.copies)
        title = Message("{name} real table", context="file name", name=shown_name(self.table.test.design.name))
        await self.page.view(TableDownloads).download(title, tables)

    @param.depends("table.test", watch=True)
    def _start_again(self) -> None:
        self._drawn = 0
        if self.table.test:
            self.picture = {"things": drawing(self.table.test.design)["things"]}

    @param.depends("shown", "table.test", "table.bench.design", watch=True)
    def _compare(self) -> None:
        if self.shown and self.table.test:
            self.outdated = self.table.is_outdated()

    @follows("table.copies")
    def _draw_trails(self) -> None:
        """Each is sent once, and so is not in the template."""
        if not (fresh := self.table.copies[self._drawn :]):
            return
        trails = [(copy.succeeded, copy.trail.round().astype(int).ravel().tolist()) for copy in fresh]
        self.page.cue("copies", first=self._drawn, trails=trails)
        if not self._drawn and self.shown:
            self.reveal("#test-result")
        self._drawn += len(fresh)
