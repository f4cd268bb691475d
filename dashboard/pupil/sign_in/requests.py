"""What all pages have in common: who asks to be let in, and which device has changed hands."""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import param

from dashboard.params import held
from model.errors import Refusal

_NUMBERS = range(10, 100)


@dataclass(frozen=True, eq=False)
class EntryRequest:
    id: str
    number: int
    """Both screens show it, so that the teacher can tell two devices apart."""
    pupil_ids: tuple[int, ...]
    """Whom the name may mean."""
    answer: Callable[[int | None], Awaitable[None]]
    """Takes the pupil to let in, or None for no."""


class EntryRequests(param.Parameterized):
    requests: list[EntryRequest] = held([], doc="The oldest first.")

    def __init__(self) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._followers: dict[str, list[Callable[[], None]]] = {}

    def request(self, pupil_ids: tuple[int, ...], answer: Callable[[int | None], Awaitable[None]]) -> EntryRequest:
        free = sorted(set(_NUMBERS) - {request.number for request in self.requests})
        if not free:
            raise Refusal("Too many are asking just now. Use your pass, or go to your teacher.")
        self.requests = [*self.requests, EntryRequest(secrets.token_hex(8), secrets.choice(free), pupil_ids, answer)]
        return self.requests[-1]

    def withdraw(self, request: EntryRequest | None) -> None:
        if request in self.requests:
            self.requests = [other for other in self.requests if other is not request]

    async def answer(self, request_id: str, pupil_id: int | None) -> None:
        request = next((it for it in self.requests if it.id == request_id and pupil_id in (None, *it.pupil_ids)), None)
        if request is None:
            raise Refusal("That device is no longer asking.")
        self.withdraw(request)
        await request.answer(pupil_id)

    def follow_device(self, device: str, changed: Callable[[], None]) -> Callable[[], None]:
        """Be told when someone sits down or stands up at it. Returns what ends that."""
        self._followers.setdefault(device, []).append(changed)

        def unfollow() -> None:
            self._followers[device].remove(changed)
            if not self._followers[device]:
                del self._followers[device]

        return unfollow

    def note_change(self, device: str) -> None:
        for changed in list(self._followers.get(device, ())):
            changed()
