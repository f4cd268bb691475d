"""Who is at this page, followed live."""

import asyncio
import time
from collections.abc import Callable
from sqlite3 import Connection

import param
from pydantic import ValidationError

from dashboard.classroom.register import Pupil
from dashboard.classroom.school import School
from dashboard.params import held
from dashboard.pupil import standing
from dashboard.pupil.door import Door
from dashboard.pupil.standing import Keys, Standing
from dashboard.store import devices, people
from dashboard.store.locker import Lockers
from dashboard.store.people import Person
from dashboard.visit.state import State
from dashboard.visit.visit import Visit
from model.errors import Refusal


class Membership(State):
    pupil: Pupil | None = held(doc="Who is at this page, if they are in the class being taught.")
    asking = param.Boolean(doc="Whether the page is asking who is here. Set it to invite a guest to join.")
    standing: Standing | None = held(doc="Of whoever is here, pupil or guest.")
    ended = param.Boolean(doc="Whether the one who was here has gone. The page must then be loaded afresh.")

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        try:
            self.keys = Keys.model_validate(visit.browser.remembers.get("pupil", {}))
        except ValidationError:  # What the device stores is damaged, so it is a stranger.
            self.keys = Keys()
        self._school, self._door = visit.shared(School), visit.shared(Door)
        self._holds, self._looking = self.keys.holds, asyncio.Lock()
        visit.at_close.callback(self._school.follow(self._look_soon, "classes", "names", "deletion"))
        visit.watch(self._door, self._device_changed, "changed_device")
        visit.start(self._arrive())

    @property
    def guest_id(self) -> int | None:
        return self.standing.person_id if self.standing and not self.pupil else None

    async def change(self, work: Callable[[Connection], object]) -> None:
        """Store a change to who is at this device, which its other tabs follow."""
        await self._school.store.write(work)
        self._door.note_change(self.keys.device)
        await self.look()

    async def set_own_device(self, ticked: str) -> None:
        if here := self.standing:
            await self.change(lambda db: standing.set_own(db, self.keys, here.person_id, own=ticked == "true"))

    async def note_pass(self) -> None:
        if self.standing and not self.standing.knows_pass:
            await self._school.store.write(people.note_pass, self.standing.person_id)
            await self.look()

    async def look(self) -> None:
        async with self._looking:
            found = await self._school.read(standing.standing, self.keys)
            void = None if found else await self._school.read(devices.sitter, self.keys.tab)
            if void:
                await self._school.store.write(standing.end_if_void, self.keys)
            if self.ended:
                return
            if self._holds and (found is None or found.person_id != self._holds):
                await self._end()
            elif found is None:
                self.asking = True
            else:
                await self._seat(found)

    async def _arrive(self) -> None:
        keys = self.keys
        if keys.done or keys.dropped or (keys.arriving and await self._school.read(devices.is_in_use, keys.device)):
            try:
                await self.change(lambda db: standing.arrive(db, keys))
            except Refusal:  # The last pupil's keys could not be cancelled, so they must not be used.
                self.keys = Keys()
        await self.look()

    async def _seat(self, found: Standing) -> None:
        is_new = self.standing is None
        self._holds = found.person_id
        if not self.visit.seated:
            await self.visit.seat(found.person_id)
        if self.visit.locker.person != (person := Person(found.person_id, found.pupil.id if found.pupil else None)):
            self.visit.locker.person = person
            self.visit.param.trigger("seated")
        self.param.update(standing=found, pupil=found.pupil, asking=self.asking and not is_new and not found.pupil)
        if is_new:
            self._touch()

    async def _end(self) -> None:
        if self._holds and not await self._school.read(people.find, self._holds):
            self.visit.shared(Lockers).open_now.pop(self._holds, None)
        self.param.update(standing=None, pupil=None, asking=False, ended=True)

    def _touch(self) -> None:
        """A sitting lasts while its page is connected, and a little longer. The page itself ends an idle one."""
        if self.visit.present and self.standing:
            tab, now, store = devices.hashed(self.keys.tab), time.time(), self._school.store
            store.later(("sitting", tab), devices.TOUCH, (now, tab))
            store.later((self._holds, "seen"), "UPDATE people SET seen_at = ? WHERE id = ?", (now, self._holds))
            self.visit.at_close.callback(
                asyncio.get_running_loop().call_later(devices.TOUCH_EVERY_SECONDS, self._touch).cancel
            )

    def _look_soon(self) -> None:
        self.visit.start(self.look())

    def _device_changed(self) -> None:
        if self._door.changed_device == self.keys.device:
            self._look_soon()
