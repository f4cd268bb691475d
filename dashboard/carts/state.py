"""The lab's five inputs, the prediction, and whether the results may be seen yet."""

import asyncio
from collections.abc import Iterable, Mapping
from typing import Any

import param

from dashboard.carts.inputs import Mistyped, entered, remember_mistyped
from dashboard.params import held
from dashboard.session.notebooks import NotebookList, Progress
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from learning.carts import links
from learning.carts.lab import CASES
from learning.lessons.locks import may_set
from learning.traces.trace import LONGEST_PREDICTION, checked_text
from model.carts import Carts
from model.errors import Refusal
from model.language.reader import ENGLISH, Reader

PAUSE_SECONDS = 0.2
INPUTS = tuple(Carts.fields())


def _input(name: str) -> Any:
    field: Any = Carts.fields()[name]
    return param.Number(getattr(Carts(), name), bounds=field.span)


class CartLab(State):
    notebook_list = uses(NotebookList)
    progress = uses(Progress)

    locked: tuple[str, ...] = held((), doc="The inputs that a lesson's step holds.")
    awaits_prediction = param.Boolean(doc="Whether a lesson's step covers the results.")
    mass_a: float = _input("mass_a")
    mass_b: float = _input("mass_b")
    velocity_a: float = _input("velocity_a")
    velocity_b: float = _input("velocity_b")
    restitution: float = _input("restitution")
    mistyped: Mistyped = held({})
    prediction = param.String()
    predicts_first = param.Boolean(doc="Whether results are covered until they have been predicted.")
    predicted: dict[str, Any] = held({}, doc="The `inputs` and the `words` of the prediction that was kept last.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.remember("carts", *INPUTS, "prediction", "predicts_first", "predicted")
        remember_mistyped(self, "carts", Carts)
        session.watch(session, self._follow_link, "link")
        self._follow_step()
        self._follow_link()

    @property
    def inputs(self) -> dict[str, float]:
        return {name: getattr(self, name) for name in INPUTS}

    @property
    def carts(self) -> Carts:
        return Carts(**self.inputs)

    @property
    def covered(self) -> bool:
        return self.awaits_prediction or (self.predicts_first and self.predicted.get("inputs") != self.inputs)

    def type_in(self, name: str, text: str) -> None:
        """A slider sends a decimal point, but never the three decimals that would make it unclear in German."""
        self._enter({name: text}, self.session.reader)

    def predict(self, text: str) -> None:
        self.prediction = checked_text(text, "prediction", LONGEST_PREDICTION)

    def load(self, carts: Carts) -> None:
        self._check_free(name for name, value in carts.values().items() if value != getattr(self, name))
        self.set_out(carts)

    def set_out(self, carts: Carts) -> None:
        """Whatever is locked."""
        self.param.update(**carts.values(), mistyped={})

    def try_case(self, name: str) -> None:
        self.load(CASES[name])

    def reset(self) -> None:
        place = self.notebook_list.cart_place
        self.load((place and place.step.carts) or Carts())

    def _check_free(self, names: Iterable[str]) -> None:
        if name := next((it for it in names if it in self.locked), None):
            raise Refusal("{label} is locked in this step of the lesson.", label=Carts.fields()[name].label)

    @param.depends("notebook_list.in_cart_lab", "notebook_list.revision", watch=True)
    def _follow_step(self) -> None:
        place = self.notebook_list.cart_place
        waits = self.progress.awaits_prediction(place)
        locked = tuple(name for name in INPUTS if waits or (place and not may_set(place.step, name)))
        if (locked, waits) != (self.locked, self.awaits_prediction):
            self.param.update(locked=locked, awaits_prediction=waits)

    def _enter(self, typed: Mapping[str, str], typist: Reader) -> None:
        self._check_free(typed)
        carts, mistyped = entered(self.carts, self.mistyped, typed, typist)
        self.param.update(**carts.values(), mistyped=mistyped)

    def _follow_link(self) -> None:
        if not links.is_for_carts(fragment := self.session.link):
            return
        self.session.link = ""
        try:
            self._enter(links.read(fragment), ENGLISH)
        except Refusal as refusal:
            self.session.say(str(refusal), problem=True)


class PausedLab(State):
    """The lab as it stood at the last pause, for drawing that would hold up a quick drag."""

    lab = uses(CartLab)
    carts: Carts | None = held(doc="None while the results are covered.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._waiting: asyncio.Task[None] | None = None
        self._catch_up()

    @param.depends(
        *(f"lab.{name}" for name in (*INPUTS, "predicts_first", "predicted", "awaits_prediction")), watch=True
    )
    def _follow(self) -> None:
        if self._waiting:
            self._waiting.cancel()
        if self.lab.covered or self.carts is None:
            self._catch_up()
        else:
            self._waiting = self.session.start(self._after_a_pause())

    async def _after_a_pause(self) -> None:
        await asyncio.sleep(PAUSE_SECONDS)
        self._catch_up()

    def _catch_up(self) -> None:
        self.carts = None if self.lab.covered else self.lab.carts
