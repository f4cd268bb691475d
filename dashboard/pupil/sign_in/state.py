"""Saying who one is: joining, coming back with a pass or the teacher's word, or going on as a guest."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from sqlite3 import Connection

import param

from dashboard.params import held
from dashboard.pupil.sign_in.membership import Membership
from dashboard.pupil.sign_in.requests import EntryRequest, EntryRequests
from dashboard.pupil.sign_in.throttle import Throttle
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.storage import sign_in
from dashboard.storage.school import School
from dashboard.storage.sign_in import Keys, KnownPerson
from learning.classroom import names
from model.errors import Refusal


class SignIn(State):
    membership = uses(Membership)

    code = param.String()
    typed_name = param.String()
    typed_pass = param.String()
    own_device = param.Boolean()
    known_people: list[KnownPerson] = held([], doc="Those who have worked at this device.")
    claimed: list[KnownPerson] = held([], doc="Whom the one at the page may be. They have yet to show it.")
    claimed_name = param.String(doc="As typed or pressed. A guest has none.")
    may_be_new = param.Boolean(doc="Whether they typed that name, and so may be another who has it.")
    unlisted = param.Boolean(doc="Whether nobody has that name, though a listed pupil may go by it.")
    request: EntryRequest | None = held(doc="The question to the teacher that is not yet answered.")
    turned_away = param.Boolean()
    released_names: list[dict[str, object] | None] | None = held(doc="By the device's released keys.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._school, self._entry_requests = session.shared(School), session.shared(EntryRequests)
        self._trying = False
        self.param.update(code=self._keys.code, typed_name=self._keys.name)
        session.at_close.callback(self._school.follow(self._look_soon, "names", "deletion"))
        session.param.watch(lambda _: self._withdraw(), "present")
        self._look_soon()

    @property
    def _keys(self) -> Keys:
        return self.membership.keys

    async def join(self) -> None:
        """As a new pupil, unless the name may be that of one who is in the class."""
        code, name = self.code, self.typed_name
        async with self._try("code"):
            found = await self._school.read(sign_in.namesakes, code, name)
            if found:
                self._claim(found, names.checked_name(name), may_be_new=True)
            elif awaited := await self._school.read(sign_in.awaited, code):
                self._claim(awaited, names.checked_name(name), may_be_new=True, unlisted=True)
            else:
                await self._join(name)

    async def join_as_another(self) -> None:
        async with self._try("code"):
            if self.may_be_new:
                await self._join(self.claimed_name)

    async def carry_on(self, person_id: int) -> None:
        known_person, guest_id = (
            next(it for it in self.known_people if it.person_id == person_id),
            self.membership.guest_id,
        )
        if known_person.needs_pass and known_person.pupil:
            self._claim([known_person], known_person.pupil.name)
        else:
            await self._enter(lambda db: sign_in.come_back_by_key(db, self._keys, person_id, guest_id))

    def carry_on_as_guest(self) -> None:
        self._claim([it for it in self.known_people if not it.pupil], "")

    async def give_pass(self) -> None:
        among, typed, own = [it.person_id for it in self.claimed], self.typed_pass, self.own_device
        async with self._try("typed_pass"):
            guest_id = self.membership.guest_id
            await self._enter(lambda db: sign_in.come_back_by_pass(db, self._keys, among, typed, guest_id, own=own))

    def ask_teacher(self) -> None:
        pupil_ids = tuple(it.pupil.id for it in self.claimed if it.pupil)
        if pupil_ids and not self.request:
            self.param.update(request=self._entry_requests.request(pupil_ids, self._answered), turned_away=False)

    def go_back(self) -> None:
        self._claim([], "")

    async def go_on_as_guest(self) -> None:
        if not self.membership.identity:
            await self._enter(lambda db: sign_in.go_on_as_guest(db, self._keys, self.session.reader.language))
        self.membership.asking = False

    async def _join(self, name: str) -> None:
        code, guest_id = self.code, self.membership.guest_id
        await self._enter(lambda db: sign_in.join(db, self._keys, code, name, guest_id, self.session.reader.language))

    async def _answered(self, pupil_id: int | None) -> None:
        self.param.update(request=None, turned_away=pupil_id is None)
        if pupil_id:
            guest_id, own = self.membership.guest_id, self.own_device
            await self._enter(lambda db: sign_in.come_back_as(db, self._keys, pupil_id, guest_id, own=own))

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

    def _claim(
        self, claimed: list[KnownPerson], name: str, *, may_be_new: bool = False, unlisted: bool = False
    ) -> None:
        self._withdraw()
        self.unlisted = unlisted
        self.param.update(claimed=claimed, claimed_name=name, may_be_new=may_be_new, typed_pass="", turned_away=False)

    def _withdraw(self) -> None:
        self._entry_requests.withdraw(self.request)
        self.request = None

    @param.depends("membership.asking", watch=True)
    def _look_soon(self) -> None:
        if self.membership.asking:
            self.session.start(self._look())
        else:
            self.go_back()

    async def _look(self) -> None:
        found = await self._school.read(sign_in.known_people, self._keys)
        self.known_people = sorted(found, key=lambda it: it.pupil.name.casefold() if it.pupil else "")
        self.released_names = await self._school.read(sign_in.released_names, self._keys)
        if self.claimed and not await self._school.read(sign_in.all_exist, [it.person_id for it in self.claimed]):
            self.go_back()

    @asynccontextmanager
    async def _try(self, guessed: str) -> AsyncIterator[None]:
        if self._trying:
            raise Refusal("Wait a moment: your last try is still being checked.")
        throttle, self._trying = self.session.shared(Throttle), True
        try:
            await throttle.turn(self.session.address)
            yield
        except Refusal as refusal:
            if refusal.field == guessed:
                throttle.missed(self.session.address)
            raise
        finally:
            self._trying = False
