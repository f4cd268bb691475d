"""Saying who one is: joining, coming back with a pass or the teacher's word, or going on as a guest."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from sqlite3 import Connection

import param

from dashboard.classroom import names
from dashboard.classroom.school import School
from dashboard.params import held
from dashboard.pupil import standing
from dashboard.pupil.door import Door, Knock
from dashboard.pupil.membership import Membership
from dashboard.pupil.standing import Keys, Regular
from dashboard.pupil.throttle import Throttle
from dashboard.visit.state import State, uses
from dashboard.visit.visit import Visit
from model.errors import Refusal


class Entrance(State):
    membership = uses(Membership)

    code = param.String()
    typed_name = param.String()
    typed_pass = param.String()
    own_device = param.Boolean()
    regulars: list[Regular] = held([], doc="Those who have worked at this device.")
    claimed: list[Regular] = held([], doc="Whom the one at the page may be. They have yet to show it.")
    claimed_name = param.String(doc="As typed or pressed. A guest has none.")
    may_be_new = param.Boolean(doc="Whether they typed that name, and so may be another who has it.")
    knock: Knock | None = held(doc="The question to the teacher that is not yet answered.")
    turned_away = param.Boolean()
    released_names: list[dict[str, object] | None] | None = held(doc="By the device's released keys.")

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._school, self._door = visit.shared(School), visit.shared(Door)
        self._trying = False
        self.param.update(code=self._keys.code, typed_name=self._keys.name)
        visit.at_close.callback(self._school.follow(self._look_soon, "classes", "names", "deletion"))
        visit.param.watch(lambda _: self._withdraw(), "present")
        self._look_soon()

    @property
    def _keys(self) -> Keys:
        return self.membership.keys

    async def join(self) -> None:
        """As a new pupil, unless the name may be that of one who is in the class."""
        code, name = self.code, self.typed_name
        async with self._try("code"):
            found = await self._school.read(standing.namesakes, code, name)
            if found:
                self._claim(found, names.checked_name(name), may_be_new=True)
            else:
                await self._join(name)

    async def join_as_another(self) -> None:
        async with self._try("code"):
            if self.may_be_new:
                await self._join(self.claimed_name)

    async def carry_on(self, person_id: int) -> None:
        regular, guest_id = next(it for it in self.regulars if it.person_id == person_id), self.membership.guest_id
        if regular.needs_pass and regular.pupil:
            self._claim([regular], regular.pupil.name)
        else:
            await self._enter(lambda db: standing.come_back_by_key(db, self._keys, person_id, guest_id))

    def carry_on_as_guest(self) -> None:
        self._claim([it for it in self.regulars if not it.pupil], "")

    async def give_pass(self) -> None:
        among, typed, own = [it.person_id for it in self.claimed], self.typed_pass, self.own_device
        async with self._try("typed_pass"):
            guest_id = self.membership.guest_id
            await self._enter(lambda db: standing.come_back_by_pass(db, self._keys, among, typed, guest_id, own=own))

    def ask_teacher(self) -> None:
        pupil_ids = tuple(it.pupil.id for it in self.claimed if it.pupil)
        if pupil_ids and not self.knock:
            self.param.update(knock=self._door.knock(pupil_ids, self._answered), turned_away=False)

    def go_back(self) -> None:
        self._claim([], "")

    async def go_on_as_guest(self) -> None:
        if not self.membership.standing:
            await self._enter(lambda db: standing.go_on_as_guest(db, self._keys))
        self.membership.asking = False

    async def _join(self, name: str) -> None:
        code, guest_id = self.code, self.membership.guest_id
        await self._enter(lambda db: standing.join(db, self._keys, code, name, guest_id))

    async def _answered(self, pupil_id: int | None) -> None:
        self.param.update(knock=None, turned_away=pupil_id is None)
        if pupil_id:
            guest_id, own = self.membership.guest_id, self.own_device
            await self._enter(lambda db: standing.come_back_as(db, self._keys, pupil_id, guest_id, own=own))

    async def _enter(self, work: Callable[[Connection], object]) -> None:
        if self.membership.pupil or self.membership.ended:
            raise Refusal("")
        was_guest = self.membership.guest_id
        await self.membership.change(work)
        self._school.announce("pupils")
        if was_guest:  # Their work may now be a pupil's, who has it open on another device.
            self._school.announce("names")
        self.go_back()
        self.param.update(code="", typed_name="")

    def _claim(self, claimed: list[Regular], name: str, *, may_be_new: bool = False) -> None:
        self._withdraw()
        self.param.update(claimed=claimed, claimed_name=name, may_be_new=may_be_new, typed_pass="", turned_away=False)

    def _withdraw(self) -> None:
        self._door.withdraw(self.knock)
        self.knock = None

    @param.depends("membership.asking", watch=True)
    def _look_soon(self) -> None:
        if self.membership.asking:
            self.visit.start(self._look())
        else:
            self.go_back()

    async def _look(self) -> None:
        found = await self._school.read(standing.regulars, self._keys)
        self.regulars = sorted(found, key=lambda it: it.pupil.name.casefold() if it.pupil else "")
        self.released_names = await self._school.read(standing.released_names, self._keys)
        if self.claimed and not await self._school.read(standing.may_come, [it.person_id for it in self.claimed]):
            self.go_back()

    @asynccontextmanager
    async def _try(self, guessed: str) -> AsyncIterator[None]:
        if self._trying:
            raise Refusal("Wait a moment: your last try is still being checked.")
        throttle, self._trying = self.visit.shared(Throttle), True
        try:
            await throttle.turn(self.visit.address)
            yield
        except Refusal as refusal:
            if refusal.field == guessed:
                throttle.missed(self.visit.address)
            raise
        finally:
            self._trying = False
