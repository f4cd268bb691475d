"""The hand-ins as a table or as pictures, and what is done with several at once."""

import param

from dashboard.classroom import export
from dashboard.classroom.limits import LONGEST_NAME
from dashboard.exports.views import TableFiles
from dashboard.params import held
from dashboard.shell.files import File, Upload
from dashboard.shell.page import Page
from dashboard.shell.view import View
from dashboard.teacher.importing import Importing
from dashboard.teacher.opening import Opening
from dashboard.teacher.room import Room
from dashboard.teacher.sifting import COLUMNS, PAGE, Sifting
from dashboard.teacher.thumbnails import Thumbnail, thumbnails
from dashboard.teacher.viewing import Viewing
from dashboard.units.state import Scale
from dashboard.visit.state import uses
from learning.traces import tracefile


class HandIns(View):
    mount = "hand-ins"
    template = "teacher/hand-ins.html"
    columns, page_size = COLUMNS, PAGE

    room = uses(Room)
    scale = uses(Scale)
    sifting = uses(Sifting)
    pictures: dict[int, Thumbnail] = held({}, doc="Of the page that is shown.")

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._opening = self.visit.state(Opening)
        self.upload = Upload(
            self,
            self.import_files,
            accept=".json,application/json",
            megabytes=tracefile.LARGEST_MEGABYTES,
            multiple=True,
        )

    async def view(self, hand_in: int) -> None:
        await self.page.view(Viewing).marking.view(hand_in, [it.id for it in self.sifting.sifted.hand_ins])

    def turn_to(self, page: int) -> None:
        self.sifting.turn_to(page)
        self.reveal("#tally")

    async def compare(self) -> None:
        """The others are set against the one that was ticked first."""
        ticked = self.sifting.ticked
        runs = [it.id for it in ticked if it.kind == "run"]
        unread = await self._opening.compare(runs)
        if self._opening.compared:
            await self._opening.open_in_lab(self._opening.compared[0])
            self.reveal("#comparison")
            self.reveal("#viewer")  # the board, with every trail on it
            self.focus("#run")
        if len(runs) < len(ticked):
            self.visit.say("Only runs of machines can be overlaid, so the rest are left out.")
        self._say_unread(unread)

    async def export(self) -> None:
        found = await self._opening.opened([it.id for it in self.sifting.ticked or self.sifting.sifted.hand_ins])
        title = "classes" if self.room.every_class else self.room.shown.name
        await self.page.view(TableFiles).download(title, lambda: export.tables(found))
        self._say_unread(found.unread)

    async def import_files(self, files: list[File]) -> None:
        await self.page.view(ImportDialog).importing.take(files)

    def _say_unread(self, sentences: list[str]) -> None:
        if sentences:
            self.visit.say(" ".join([*sentences, "You can delete a hand-in under View."]), problem=True)

    @param.depends("sifting.sifted", "sifting.page", "sifting.layout", watch=True, on_init=True)
    def _want_pictures(self) -> None:
        if self.sifting.layout == "pictures":
            self.visit.start(self._fetch_pictures())

    async def _fetch_pictures(self) -> None:
        if missing := [row.id for row in self.sifting.on_page if row.id not in self.pictures]:
            found = await thumbnails(self.visit, missing) | self.pictures
            self.pictures = {row.id: found[row.id] for row in self.sifting.on_page if row.id in found}


class ImportDialog(View):
    mount = "importing"
    template = "teacher/importing.html"
    longest_name = LONGEST_NAME

    room = uses(Room)
    importing = uses(Importing)
