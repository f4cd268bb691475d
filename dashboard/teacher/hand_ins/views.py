"""The hand-ins as a table or as pictures, and what is done with several at once."""

import param

from dashboard.params import choice, held
from dashboard.session.state import uses
from dashboard.teacher import export
from dashboard.teacher.classroom import Classroom
from dashboard.teacher.export.items import listed
from dashboard.teacher.hand_ins.filters import COLUMNS, PAGE, HandInFilter
from dashboard.teacher.hand_ins.importing import HandInImport
from dashboard.teacher.marking.opening import HandInOpener, check_amount
from dashboard.teacher.marking.thumbnails import Thumbnail, thumbnails
from dashboard.teacher.marking.views import MarkingDialog
from dashboard.ui.exports.views import TableDownloads
from dashboard.ui.files import File, Upload
from dashboard.ui.page import Page
from dashboard.ui.view import View
from learning.classroom.limits import LONGEST_NAME
from learning.traces import tracefile
from model.language.messages import Message, joined


class HandIns(View):
    mount = "hand-ins"
    template = "teacher/hand_ins/hand-ins.html"
    columns, page_size = COLUMNS, PAGE

    classroom = uses(Classroom)
    hand_in_filter = uses(HandInFilter)
    pictures: dict[int, Thumbnail] = held({}, doc="By item, for the page that is shown.")
    detail: export.Detail = choice(
        {
            Message("Answers and marks"): "marks",
            Message("With runs, trials and tables"): "items",
            Message("With every sample too"): "samples",
        },
        doc="How much an export holds.",
    )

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

    @property
    def ticked_runs(self) -> list[int]:
        """The last run of each ticked hand-in; or, of just one, all its runs."""
        runs = [[item.id for item in it.items if item.kind == "run"] for it in self.hand_in_filter.ticked]
        return runs[0] if len(runs) == 1 else [own[-1] for own in runs if own]

    async def view(self, hand_in: int) -> None:
        await self.page.view(MarkingDialog).marking.view(
            hand_in, [it.id for it in self.hand_in_filter.filtered.hand_ins]
        )

    def turn_to(self, page: int) -> None:
        self.hand_in_filter.turn_to(page)
        self.reveal("#tally")

    async def compare(self) -> None:
        """The others are set against the one that was ticked first."""
        ticked, runs = self.hand_in_filter.ticked, self.ticked_runs
        unread = await self._opening.compare(runs)
        if self._opening.compared:
            await self._opening.open_in_lab(self._opening.compared[0])
            self.reveal("#comparison")
            self.reveal("#viewer")  # the board, with every trail on it
            self.focus("#run")
        if any(all(item.kind != "run" for item in it.items) for it in ticked):
            self.session.say(Message("Only runs of machines can be overlaid, so the rest are left out."))
        self._say_unread(unread)

    async def export(self, class_id: int) -> None:
        """Of what is ticked, or else of what passes the filters. With no filter, unsent answers go too."""
        listing, detail = self.hand_in_filter, self.detail
        is_whole = not listing.ticked and len(listing.filtered.hand_ins) == listing.filtered.among
        ids = None if is_whole else frozenset(it.id for it in listing.ticked or listing.filtered.hand_ins)
        found = await self.classroom.read_for_export(export.Selection(class_id, hand_ins=ids))
        if detail == "samples":
            check_amount(listed(found))
        title, unread = joined(it.name for it in found.classes), dict[int, str]()
        await self.page.view(TableDownloads).download(
            title,
            lambda: export.tables(found, detail, unread),
            afterwards=lambda: self._say_unread([*map(self.classroom.masked, unread.values())]),
        )

    async def import_files(self, files: list[File]) -> None:
        await self.page.view(ImportDialog).importing.take(files)

    def _say_unread(self, sentences: list[str]) -> None:
        if sentences:
            self.session.say(joined([*sentences, Message("You can delete a hand-in under View.")]), problem=True)

    @param.depends("hand_in_filter.filtered", "hand_in_filter.page", "hand_in_filter.layout", watch=True, on_init=True)
    def _want_pictures(self) -> None:
        if self.hand_in_filter.layout == "pictures":
            self.session.start(self._fetch_pictures())

    @param.depends("reader", watch=True)
    def _redraw_pictures(self) -> None:
        self.pictures = {}
        self._want_pictures()

    async def _fetch_pictures(self) -> None:
        def wanted() -> list[int]:
            return [item.id for row in self.hand_in_filter.on_page if (item := row.hand_in.main_item)]

        if missing := [it for it in wanted() if it not in self.pictures]:
            found = await thumbnails(self.session, missing) | self.pictures
            self.pictures = {it: found[it] for it in wanted() if it in found}


class ImportDialog(View):
    mount = "importing"
    template = "teacher/hand_ins/importing.html"
    longest_name = LONGEST_NAME

    classroom = uses(Classroom)
    importing = uses(HandInImport)
