from functools import partial

import param

from dashboard.classroom.limits import LONGEST_NAME
from dashboard.classroom.register import Pupil
from dashboard.hosting.addresses import Place
from dashboard.params import held
from dashboard.pupil.door import Door, Knock
from dashboard.roll import sheets
from dashboard.roll.listing import ClassList
from dashboard.roll.state import Roll
from dashboard.shell.files import File, Upload
from dashboard.shell.page import Page
from dashboard.shell.view import View
from dashboard.store.locker import Lockers
from dashboard.teacher.deleting import Deleting
from dashboard.teacher.room import Room
from dashboard.visit.state import uses
from learning.words.wording import isolated
from model.errors import Refusal


class Managing(View):
    """The table of pupils, the small dialogs about one of them, and the pass cards."""

    mount = "managing"
    template = "roll/roll.html"

    room = uses(Room)
    roll = uses(Roll)
    asked: tuple[str, int] | None = held(doc="The id of the small dialog that is open, and whom it is about.")
    new_name = param.String()
    other_id = param.String(doc="Of the entry that is to be merged into that pupil's.")
    card_address: str | None = held(doc="Where pupils go, while the cards are laid out for printing.")

    longest_name = LONGEST_NAME

    def about(self, dialog: str) -> Pupil | None:
        return self.room.everyone.get(self.asked[1]) if self.asked and self.asked[0] == dialog else None

    def ask(self, dialog: str, pupil_id: int) -> None:
        name = "" if self.room.hide_names else self.roll.find(pupil_id).name
        self.param.update(asked=(dialog, pupil_id), new_name=name, other_id="")

    def keep_asking(self, dialog: str, is_open: str) -> None:
        if is_open == "false" and self.about(dialog):
            self.asked = None

    async def rename(self, pupil_id: int) -> None:
        await self.roll.rename(pupil_id, self.new_name)
        self._done()

    async def merge(self, pupil_id: int) -> None:
        other = next((it for it in self.room.pupils if str(it.id) == self.other_id), None)
        if other is None:
            raise Refusal("Choose the other entry.", field="other_id")
        await self.roll.merge(pupil_id, other.id)
        self._done()

    def delete(self, pupil_id: int) -> None:
        name, count = isolated(self.room.name_of(self.roll.find(pupil_id))), self.roll.hand_ins.get(pupil_id, 0)
        text = (
            "This removes the name, all their work and 1 hand-in from this computer. It cannot be undone."
            if count == 1
            else f"This removes the name, all their work and {count} hand-ins from this computer. It cannot be undone."
        )
        delete = partial(self.roll.delete, pupil_id)
        self.page.view(Deleting).ask(f"Delete {name}?", text, delete, done=f"Deleted {name}.", focus="#roll-title")

    def add_list(self) -> None:
        self.page.view(Listing).listed.open = True

    async def print_cards(self) -> None:
        await self.roll.refresh()
        self.card_address = next(iter(self.visit.shared(Place).pupil_urls()), "")
        self.page.cue("print")

    def _done(self) -> None:
        self.asked = None
        self.focus("#roll-title")

    @param.depends("room.hide_names", watch=True)
    def _put_away(self) -> None:
        self.param.update(asked=None, new_name="", card_address=None)


class Listing(View):
    mount = "class-list"
    template = "roll/list.html"

    room = uses(Room)
    listed = uses(ClassList)

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.upload = Upload(self, self.take_file, accept=".csv,.tsv,.txt,.xlsx", megabytes=sheets.MOST_MEGABYTES)

    async def take_file(self, files: list[File]) -> None:
        self.refusals = {}
        try:
            await self.listed.read_file(files[0].content)
        except Refusal as refusal:
            self.refusals = {self.listed.paste.__name__: refusal}

    async def add(self) -> None:
        count = await self.listed.add()
        self.listed.open = False
        self.visit.say("Added 1 pupil." if count == 1 else f"Added {count} pupils.")
        self.focus("#print-cards")


class Knocks(View):
    """Whoever asks to be let in, over every tab."""

    mount = "knocks"
    template = "roll/knocks.html"
    always = True

    room = uses(Room)
    knocks: list[Knock] = held([])

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.door = self.visit.shared(Door)
        self.visit.watch(self.door, self._follow, "knocks")
        self._follow()

    def pupils_of(self, knock: Knock) -> list[Pupil]:
        return [self.room.everyone[it] for it in knock.pupil_ids if it in self.room.everyone]

    def is_working(self, pupil: Pupil) -> bool:
        return any(it.pages and it.person.pupil_id == pupil.id for it in self.visit.shared(Lockers).open_now.values())

    def _follow(self) -> None:
        self.knocks = self.door.knocks


VIEWS = [Managing, Listing, Knocks]
