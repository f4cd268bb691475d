"""Who is at this page, followed live."""

import asyncio
from collections.abc import Callable
from sqlite3 import Connection

import param
from pydantic import ValidationError

from dashboard.params import held
from dashboard.pupil.sign_in.requests import EntryRequests
from dashboard.session.session import Session
from dashboard.session.state import State
from dashboard.storage import devices, people, sign_in
from dashboard.storage.locker import Lockers
from dashboard.storage.people import Person
from dashboard.storage.roster import Pupil
from dashboard.storage.school import School
from dashboard.storage.sign_in import Identity, Keys
from model.errors import Refusal


class Membership(State):
    pupil: Pupil | None = held(doc="Who is at this page, if they are in a class.")
    asking = param.Boolean(doc="Whether the page is asking who is here. Set it to invite a guest to join.")
    identity: Identity | None = held(doc="Of whoever is here, pupil or guest.")
    ended = param.Boolean(doc="Whether the one who was here has gone. The page must then be loaded afresh.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        try:
            self.keys = Keys.model_validate(session.browser.remembers.get("pupil", {}))
        except ValidationError:  # What the device stores is damaged, so it is a stranger.
            self.keys = Keys()
        self._school, self._entry_requests = session.shared(School), session.shared(EntryRequests)
        self._holds, self._looking = self.keys.holds, asyncio.Lock()
        session.at_close.callback(self._school.follow(self._look_soon, "names", "deletion"))
        session.at_close.callback(self._entry_requests.follow_device(self.keys.device, self._look_soon))
        session.start(self._arrive())

    @property
    def guest_id(self) -> int | None:
        return self.identity.person_id if self.identity and not self.pupil else None

    async def change(self, work: Callable[[Connection], object]) -> None:
        """Store a change to who is at this device, which its other tabs follow."""
        await self._school.store.write(work)
        self._entry_requests.note_change(self.keys.device)
        await self.look()

    async def set_own_device(self, ticked: str) -> None:
        if here := self.identity:
            await self.change(lambda db: sign_in.set_own(db, self.keys, here.person_id, own=ticked == "true"))

    async def note_pass(self) -> None:
        if self.identity and not self.identity.knows_pass:
            await self._school.store.write(people.note_pass, self.identity.person_id)
            await self.look()

    async def look(self) -> None:
        async with self._looking:
            found = await self._school.read(sign_in.identify, self.keys)
            if self.ended:
                return
            if self._holds and (found is None or found.person_id != self._holds):
                await self._end()
            elif found is None:
                self.asking = True
            else:
                await self._take_in(found)

    async def _arrive(self) -> None:
        keys = self.keys
        if keys.done or keys.dropped or (keys.arriving and await self._school.read(devices.is_in_use, keys.device)):
            try:
                await self.change(lambda db: sign_in.arrive(db, keys))
            except Refusal:  # The last pupil's keys could not be cancelled, so they must not be used.
                self.keys = Keys()
        await self.look()

    async def _take_in(self, found: Identity) -> None:
        is_new = self.identity is None
        self._holds = found.person_id
        if not self.session.identified:
            await self.session.identify(found.person_id)
        person = Person(found.person_id, *((found.pupil.id, found.pupil.class_id) if found.pupil else (None, None)))
        if self.session.locker.person != person or (self.identity and self.identity.pupil != found.pupil):
            self.session.locker.person = person
            self.session.param.trigger("identified")
        self.param.update(identity=found, pupil=found.pupil, asking=self.asking and not is_new and not found.pupil)
        if is_new:
            self._touch()

    async def _end(self) -> None:
        if self._holds and not await self._school.read(people.find, self._holds):
            self.session.shared(Lockers).open_now.pop(self._holds, None)
        self.param.update(identity=None, pupil=None, asking=False, ended=True)

    def _touch(self) -> None:
        """A sitting lasts while its page is connected, and a little longer. The page itself ends an idle one."""
        if self.session.present and self.identity:
            devices.touch(self._school.store, self.keys.tab)
            people.mark_seen(self._school.store, self.identity.person_id)
            self.session.at_close.callback(
                asyncio.get_running_loop().call_later(devices.TOUCH_EVERY_SECONDS, self._touch).cancel
            )

    def _look_soon(self) -> None:
        self.session.start(self.look())
