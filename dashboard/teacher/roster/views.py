from functools import partial

import param

from dashboard.addresses import ServerAddress
from dashboard.params import held
from dashboard.pupil.sign_in.requests import EntryRequest, EntryRequests
from dashboard.session.state import uses
from dashboard.storage.locker import Lockers
from dashboard.storage.roster import Pupil
from dashboard.teacher.classroom import Classroom
from dashboard.teacher.deleting.views import DeleteDialog
from dashboard.teacher.roster import encodings, spreadsheet
from dashboard.teacher.roster.class_list import ClassList
from dashboard.teacher.roster.state import Roster
from dashboard.ui.files import File, Upload
from dashboard.ui.page import Page
from dashboard.ui.view import View
from learning.classroom.limits import LONGEST_NAME
from model.errors import Refusal
from model.language.messages import Message, Plural
from model.language.reader import isolated


class RosterView(View):
    """The table of pupils, the small dialogs about one of them, and the pass cards."""

    mount = "roster-dialog"
    template = "teacher/roster/roster.html"

    classroom = uses(Classroom)
    roster = uses(Roster)
    asked: tuple[str, int] | None = held(doc="The id of the small dialog that is open, and whom it is about.")
    new_name = param.String()
    other_id = param.String(doc="Of the entry that is to be merged into that pupil's.")
    card_address: str | None = held(doc="Where pupils go, while the cards are laid out for printing.")

    longest_name = LONGEST_NAME

    def about(self, dialog: str) -> Pupil | None:
        return self.classroom.everyone.get(self.asked[1]) if self.asked and self.asked[0] == dialog else None

    def ask(self, dialog: str, pupil_id: int) -> None:
        name = "" if self.classroom.hide_names else self.roster.find(pupil_id).name
        self.param.update(asked=(dialog, pupil_id), new_name=name, other_id="")

    def keep_asking(self, dialog: str, is_open: str) -> None:
        if is_open == "false" and self.about(dialog):
            self.asked = None

    async def rename(self, pupil_id: int) -> None:
        await self.roster.rename(pupil_id, self.new_name)
        self._done()

    async def merge(self, pupil_id: int) -> None:
        other = next((it for it in self.classroom.pupils if str(it.id) == self.other_id), None)
        if other is None:
            raise Refusal("Choose the other entry.", field="other_id")
        await self.roster.merge(pupil_id, other.id)
        self._done()

    def delete(self, pupil_id: int) -> None:
        name = isolated(self.classroom.name_of(self.roster.find(pupil_id)))
        text = Plural(
            "This removes the name, all their work and {count} hand-in from this computer. It cannot be undone.",
            "This removes the name, all their work and {count} hand-ins from this computer. It cannot be undone.",
            count=self.roster.hand_ins.get(pupil_id, 0),
        )
        self.page.view(DeleteDialog).ask(
            Message("Delete {name}?", name=name),
            text,
            partial(self.roster.delete, pupil_id),
            done=Message("Deleted {name}.", name=name),
            focus="#roster-title",
        )

    def add_list(self) -> None:
        self.page.view(ClassListDialog).listed.open = True

    async def print_cards(self) -> None:
        await self.roster.refresh()
        self.card_address = next(iter(self.session.shared(ServerAddress).pupil_urls()), "")
        self.page.cue("print")

    def _done(self) -> None:
        self.asked = None
        self.focus("#roster-title")

    @param.depends("classroom.hide_names", watch=True)
    def _put_away(self) -> None:
        self.param.update(asked=None, new_name="", card_address=None)


class ClassListDialog(View):
    mount = "class-list"
    template = "teacher/roster/list.html"

    classroom = uses(Classroom)
    listed = uses(ClassList)

    encoding_names = encodings.NAMES

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.upload = Upload(self, self.take_file, accept=".csv,.tsv,.txt,.xlsx", megabytes=spreadsheet.MOST_MEGABYTES)

    async def take_file(self, files: list[File]) -> None:
        self.refusals = {}
        try:
            await self.listed.read_file(files[0].content)
        except Refusal as refusal:
            self.refusals = {self.listed.paste.__name__: refusal}

    async def add(self, class_id: int) -> None:
        if self.listed.sheet is None:  # A second press.
            return
        count = await self.listed.add(class_id)
        self.listed.open = False
        added = Plural("Added {count} pupil.", "Added {count} pupils.", count=count)
        self.session.say(added if count else Message("Saved the ids."))
        self.focus("#print-cards")


class EntryRequestsView(View):
    """Whoever asks to be let in, over every tab."""

    mount = "entry-requests"
    template = "teacher/roster/requests.html"
    always = True

    classroom = uses(Classroom)
    requests: list[EntryRequest] = held([])

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.entry_requests = self.session.shared(EntryRequests)
        self.session.watch(self.entry_requests, self._follow, "requests")
        self._follow()

    def pupils_of(self, request: EntryRequest) -> list[Pupil]:
        return [self.classroom.everyone[it] for it in request.pupil_ids if it in self.classroom.everyone]

    def is_working(self, pupil: Pupil) -> bool:
        return any(it.pages and it.person.pupil_id == pupil.id for it in self.session.shared(Lockers).open_now.values())

    def _follow(self) -> None:
        self.requests = self.entry_requests.requests


VIEWS = [RosterView, ClassListDialog, EntryRequestsView]
