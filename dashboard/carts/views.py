"""The lab itself, its derivation, and the check of a real collision."""

from typing import Any

from dashboard.carts.kept import KeptTrials
from dashboard.carts.measured import MeasuredCollision
from dashboard.carts.plots import Plots
from dashboard.carts.state import CartLab, PausedLab
from dashboard.carts.table import TrialsTable
from dashboard.params import held
from dashboard.shell.view import View
from dashboard.visit.state import uses
from learning.carts import derivation, links, wording
from learning.carts.lab import CASES, lab_view, typed_inputs
from learning.traces.trace import LONGEST_PREDICTION
from model.carts import Carts, Measurements
from model.errors import Refusal


class Lab(View):
    mount = "cart-lab"
    template = "carts/lab.html"
    fields, longest_prediction = Carts.fields(), LONGEST_PREDICTION

    lab = uses(CartLab)
    linked: dict[str, float] = held({}, doc="The inputs in the link that was copied last.")

    @property
    def typed(self) -> dict[str, str]:
        return typed_inputs(self.lab.carts)

    @property
    def result(self) -> dict[str, Any]:
        return lab_view(self.lab.carts, covered=self.lab.covered)

    @property
    def cases(self) -> dict[str, bool]:
        """Whether each is in the lab."""
        return {name: carts.values() == self.lab.inputs for name, carts in CASES.items()}

    async def keep(self) -> None:
        self._go_to_wrong_box()
        if self.lab.covered and not self.lab.mistyped and not self.lab.prediction.strip():
            self.focus("#cart-prediction")
        await self.visit.state(KeptTrials).keep()

    def copy_link(self) -> None:
        if self.lab.mistyped:
            self._go_to_wrong_box()
            raise Refusal("No link was made. Correct the value in the red box first.")
        self.linked = self.lab.inputs
        self.share("#cart-link-text", links.fragment(self.lab.carts))

    def _go_to_wrong_box(self) -> None:
        if self.lab.mistyped:
            self.focus("#cart-lab [aria-invalid=true]")


class Derivation(View):
    mount = "cart-steps"
    template = "carts/derivation.html"
    steps = derivation.STEPS

    paused = uses(PausedLab)

    @property
    def worked(self) -> dict[str, list[str]]:
        return derivation.worked(self.paused.carts.collision()) if self.paused.carts else {}

    @property
    def spoken(self) -> str:
        return wording.outcome(self.paused.carts.collision()) if self.paused.carts else ""


class RealCollision(View):
    mount = "cart-real"
    template = "carts/real.html"
    fields = Measurements.fields()

    measured = uses(MeasuredCollision)


VIEWS = [Lab, TrialsTable, RealCollision, Derivation, Plots]
