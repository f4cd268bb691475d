"""What a pupil measured on a real track, and the check of it."""

from dashboard.params import held
from dashboard.visit.state import State
from dashboard.visit.visit import Visit
from learning.carts import real
from learning.carts.numbers import read_typed
from model.carts import Measurements
from model.units import LONGEST_TYPED


class MeasuredCollision(State):
    typed: dict[str, str] = held({}, doc="The text in each box.")
    checked: dict[str, str] = held({}, doc="The same, when it was last checked and could be read.")

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.remember("carts.measured", "typed", "checked")

    @property
    def findings(self) -> real.Check | None:
        return real.check(read_typed(Measurements, self.checked).collision()) if self.checked else None

    def type_in(self, name: str, text: str) -> None:
        self.typed = self.typed | {name: text[:LONGEST_TYPED]}

    def check(self) -> None:
        read_typed(Measurements, self.typed)
        self.checked = self.typed
