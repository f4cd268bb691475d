"""What all pages have in common: who asks to be let in, and which device has changed hands."""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import param

from dashboard.params import held
from model.errors import Refusal

_NUMBERS = range(10, 100)


@dataclass(frozen=True, eq=False)
class Knock:
    id: str
    number: int
    """Both screens show it, so that the teacher can tell two devices apart."""
    pupil_ids: tuple[int, ...]
    """Whom the name may mean."""
    answer: Callable[[int | None], Awaitable[None]]
    """Takes the pupil to let in, or None for no."""


class Door(param.Parameterized):
    knocks: list[Knock] = held([], doc="The oldest first.")
    changed_device = param.String(doc="The key of the device at which someone last sat down or stood up.")

    def knock(self, pupil_ids: tuple[int, ...], answer: Callable[[int | None], Awaitable[None]]) -> Knock:
        free = sorted(set(_NUMBERS) - {knock.number for knock in self.knocks})
        if not free:
            raise Refusal("Too many are asking just now. Use your pass, or go to your teacher.")
        self.knocks = [*self.knocks, Knock(secrets.token_hex(8), secrets.choice(free), pupil_ids, answer)]
        return self.knocks[-1]

    def withdraw(self, knock: Knock | None) -> None:
        if knock in self.knocks:
            self.knocks = [other for other in self.knocks if other is not knock]

    async def answer(self, knock_id: str, pupil_id: int | None) -> None:
        knock = next((it for it in self.knocks if it.id == knock_id and pupil_id in (None, *it.pupil_ids)), None)
        if knock is None:
            raise Refusal("That device is no longer asking.")
        self.withdraw(knock)
        await knock.answer(pupil_id)

    def note_change(self, device: str) -> None:
        self.changed_device = device
        self.changed_device = ""
