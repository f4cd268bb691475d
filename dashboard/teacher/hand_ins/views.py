"""The hand-ins as a table or as pictures, and what is done with several at once."""

import param

from dashboard.params import held
from dashboard.session.state import uses
from dashboard.session.units import UnitsSetting
from dashboard.teacher import export
from dashboard.teacher.classroom import Classroom
from dashboard.teacher.hand_ins.filters import COLUMNS, PAGE, HandInFilter
from dashboard.teacher.hand_ins.importing import HandInImport
from dashboard.teacher.marking.opening import HandInOpener
from dashboard.teacher.marking.thumbnails import Thumbnail, thumbnails
from dashboard.teacher.marking.views import MarkingDialog
from dashboard.ui.exports.views import TableDownloads
from dashboard.ui.files import File, Upload
from dashboard.ui.page import Page
from dashboard.ui.view import View
from learning.classroom.limits import LONGEST_NAME
from learning.traces import tracefile


class HandIns(View):
    mount = "hand-ins"
    template = "teacher/hand_ins/hand-ins.html"
    columns, page_size = COLUMNS, PAGE

    classroom = uses(Classroom)
    units_setting = uses(UnitsSetting)
    hand_in_filter = uses(HandInFilter)
    pictures: dict[int, Thumbnail] = held({}, doc="Of the page that is shown.")

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._opening = self.session.state(HandInOpener)
        self.upload = Upload(
            self,
            self.import_files,
            accept=".json,application/json",
            megabytes=tracefile.LARGEST_MEGABYTES,
            multiple=True,
        )

    async def view(self, hand_in: int) -> None:
        await self.page.view(MarkingDialog).marking.view(
            hand_in, [it.id for it in self.hand_in_filter.filtered.hand_ins]
        )

    def turn_to(self, page: int) -> None:
        self.hand_in_filter.turn_to(page)
        self.reveal("#tally")

    async def compare(self) -> None:
        """The others are set against the one that was ticked first."""
        ticked = self.hand_in_filter.ticked
        runs = [it.id for it in ticked if it.kind == "run"]
        unread = await self._opening.compare(runs)
        if self._opening.compared:
            await self._opening.open_in_lab(self._opening.compared[0])
            self.reveal("#comparison")
            self.reveal("#viewer")  # the board, with every trail on it
            self.focus("#run")
        if len(runs) < len(ticked):
            self.session.say("Only runs of machines can be overlaid, so the rest are left out.")
        self._say_unread(unread)

    async def export(self) -> None:
        found = await self._opening.opened(
            [it.id for it in self.hand_in_filter.ticked or self.hand_in_filter.filtered.hand_ins]
        )
        title = "classes" if self.classroom.every_class else self.classroom.shown.name
        await self.page.view(TableDownloads).download(title, lambda: export.tables(found))
        self._say_unread(found.unread)

    async def import_files(self, files: list[File]) -> None:
        await self.page.view(ImportDialog).importing.take(files)

    def _say_unread(self, sentences: list[str]) -> None:
        if sentences:
            self.session.say(" ".join([*sentences, "You can delete a hand-in under View."]), problem=True)

    @param.depends("hand_in_filter.filtered", "hand_in_filter.page", "hand_in_filter.layout", watch=True, on_init=True)
    def _want_pictures(self) -> None:
        if self.hand_in_filter.layout == "pictures":
            self.session.start(self._fetch_pictures())

    async def _fetch_pictures(self) -> None:
        if missing := [row.id for row in self.hand_in_filter.on_page if row.id not in self.pictures]:
            found = await thumbnails(self.session, missing) | self.pictures
            self.pictures = {row.id: found[row.id] for row in self.hand_in_filter.on_page if row.id in found}


class ImportDialog(View):
    mount = "importing"
    template = "teacher/hand_ins/importing.html"
    longest_name = LONGEST_NAME

    classroom = uses(Classroom)
    importing = uses(HandInImport)
