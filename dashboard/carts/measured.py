"""What a pupil measured on a real track, and the check of it."""

import param

from dashboard.carts.inputs import remember_boxes
from dashboard.params import held
from dashboard.session.session import Session
from dashboard.session.state import State
from learning.carts import real
from learning.carts.lab import typed_inputs
from learning.carts.numbers import read_typed
from model.carts import Measurements, Uncertainties
from model.errors import Refusal
from model.language.reader import Reader
from model.typed_numbers import LONGEST_TYPED

ERROR_IN = "error_"
"""Before a field's name, it names the box for its uncertainty."""


class MeasuredCollision(State):
    typed: dict[str, str] = held({}, doc="The text in each box.")
    checked: dict[str, str] = held({}, doc="The same, when it was last checked and could be read.")
    with_errors = param.Boolean(doc="Whether uncertainties are typed too.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.remember("carts.measured", "with_errors")
        for name in ("typed", "checked"):
            remember_boxes(self, "carts.measured", name, lambda box: "kg" if "mass" in box else "m/s")

    @property
    def in_use(self) -> dict[str, str]:
        return {name: text for name, text in self.typed.items() if self.with_errors or not name.startswith(ERROR_IN)}

    @property
    def findings(self) -> real.Check | None:
        if not self.checked:
            return None
        measured, errors = _read(self.checked, self.session.reader)
        return real.check(measured.collision(), errors)

    def type_in(self, name: str, text: str) -> None:
        self.typed = self.typed | {name: text[:LONGEST_TYPED]}

    def check(self) -> None:
        self.values()

    def values(self) -> tuple[Measurements, Uncertainties | None]:
        """What is in the boxes now, which is checked first."""
        found = _read(self.in_use, self.session.reader)
        self.checked = self.in_use
        return found

    def load(self, measured: Measurements, errors: Uncertainties | None) -> None:
        reader = self.session.reader
        typed = typed_inputs(measured, reader) | {
            ERROR_IN + name: it for name, it in (typed_inputs(errors, reader) if errors else {}).items()
        }
        self.param.update(typed=typed, checked=typed, with_errors=errors is not None)


def _read(typed: dict[str, str], typist: Reader) -> tuple[Measurements, Uncertainties | None]:
    """An uncertainty that is left empty is 0, unless all are."""
    measured = read_typed(Measurements, {name: typed.get(name, "") for name in Measurements.fields()}, typist)
    given = {name: typed.get(ERROR_IN + name, "").strip().lstrip("±") for name in Uncertainties.fields()}
    try:
        errors = read_typed(Uncertainties, {name: text or "0" for name, text in given.items()}, typist)
    except Refusal as refusal:
        raise Refusal(str(refusal), field=f"{ERROR_IN}{refusal.field}") from None
    return measured, errors if any(errors.values().values()) else None
