"""The lab itself, its derivation, explosions, and the check of typed measurements."""

from typing import Any

import param

from dashboard.carts.cover import CartCover
from dashboard.carts.explosion import ExplosionLab
from dashboard.carts.figures import Plots
from dashboard.carts.measured import ERROR_IN, MeasuredCollision
from dashboard.carts.recording.views import RecordingView
from dashboard.carts.state import CartLab, PausedLab
from dashboard.carts.transfer import try_on_board
from dashboard.carts.trials.state import NOT_KEPT, KeptTrials
from dashboard.carts.trials.views import TrialsTable
from dashboard.params import held
from dashboard.session.state import uses
from dashboard.ui.view import View
from learning.carts import derivation, links, wording
from learning.carts.accounts import Row, before_and_after
from learning.carts.lab import CASES, lab_view, typed_inputs
from learning.traces.trace import LONGEST_PREDICTION
from model.carts import Carts, Explosion, Measurements, Uncertainties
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
        await self.session.state(KeptTrials).keep()

    def copy_link(self) -> None:
        if self.lab.mistyped:
            self._go_to_wrong_box()
            raise Refusal("No link was made. Correct the value in the red box first.")
        if self.lab.awaits_prediction:
            raise Refusal("Make your prediction first. Then you can share these values.")
        self.linked = self.lab.inputs
        self.share("#cart-link-text", links.fragment(self.lab.carts))

    def try_on_board(self) -> None:
        if self.lab.covered:
            raise Refusal("Make your prediction first.")
        self.reveal(try_on_board(self.session, self.lab.carts.collision()))

    def _go_to_wrong_box(self) -> None:
        if self.lab.mistyped:
            self.focus("#cart-lab [aria-invalid=true]")


class Derivation(View):
    mount = "cart-steps"
    template = "carts/derivation.html"
    steps = derivation.STEPS

    paused = uses(PausedLab)
    cover = uses(CartCover)

    @property
    def worked(self) -> dict[str, list[str]]:
        return derivation.worked(self.paused.carts.collision()) if self.paused.carts else {}

    @property
    def spoken(self) -> str:
        return wording.outcome(self.paused.carts.collision()) if self.paused.carts else ""


class Conclusion(View):
    mount = "cart-conclusion"
    template = "carts/conclusion.html"

    cover = uses(CartCover)


class ExplosionView(View):
    mount = "cart-explosion"
    template = "carts/explosion.html"
    fields, steps = Explosion.fields(), derivation.EXPLOSION_STEPS

    explosion = uses(ExplosionLab)
    cover = uses(CartCover)
    shows_steps = param.Boolean()

    @property
    def worked(self) -> dict[str, list[str]]:
        return derivation.worked_explosion(self.explosion.carts)

    @property
    def result(self) -> dict[str, Any]:
        return lab_view(self.explosion.carts)

    @property
    def rows(self) -> list[Row]:
        return before_and_after(self.explosion.carts.collision())

    async def keep(self) -> None:
        if self.explosion.mistyped:
            self.focus("#cart-explosion [aria-invalid=true]")
            raise Refusal(NOT_KEPT)
        await self.session.state(KeptTrials).keep_other(self.explosion.carts)


class RealCollision(View):
    mount = "cart-real"
    template = "carts/real.html"
    fields = dict(Measurements.fields()) | {ERROR_IN + name: it for name, it in Uncertainties.fields().items()}
    error_in = ERROR_IN

    measured = uses(MeasuredCollision)
    cover = uses(CartCover)

    async def keep(self) -> None:
        await self.session.state(KeptTrials).keep_other(*self.measured.values())

    def try_on_board(self) -> None:
        self.reveal(try_on_board(self.session, self.measured.values()[0].collision()))


VIEWS = [Lab, TrialsTable, ExplosionView, RecordingView, RealCollision, Derivation, Conclusion, Plots]
