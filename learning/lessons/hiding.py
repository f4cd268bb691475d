"""Hidden values. A pupil's design has the field's default in the place of each, and only the engine gets the truth.

What a pupil may see of such a step is decided here, by `withheld`.
"""

from contextlib import suppress
from dataclasses import dataclass, replace

from learning.lessons.faults import LessonFault
from learning.lessons.lesson import LessonStep
from model.designs.design import Design
from model.errors import Refusal, quote
from model.fields import Field, Quantity
from model.language.messages import Message
from model.parts import Part
from model.runs.measures import Measure, measures_of
from model.runs.run import DEFAULT_RATE, Run
from model.simulate import simulate
from model.units import FORCE

_DRAWN_UNITS = ("px", "°", "s")
_ALSO_READ_IN = {"px/s": ("balls·px/s",), "rad/s": ("°/s",), "px/s²": (FORCE,), FORCE: ("px/s²",)}
"""An ordinary ball's momentum is the same number as its speed, and the force on it as its acceleration."""


@dataclass(frozen=True)
class Withheld:
    """What a pupil's page leaves out. It is false for a step that hides nothing."""

    paths: tuple[str, ...] = ()
    """Of the hidden values."""
    units: frozenset[str] = frozenset()
    """Of the readings that could be a hidden value, with no working. Whose they are makes no difference: a knock can
    hand a whole speed on."""

    def __bool__(self) -> bool:
        return bool(self.paths)

    @property
    def on_board(self) -> frozenset[str]:
        """The same, for what follows the playhead. A force there gives a mass, a friction or a stiffness away too."""
        return self.units | {FORCE} if self.paths else self.units

    def has_value(self, *paths: str) -> bool:
        return any(path in self.paths for path in paths)

    def has_measure(self, design: Design, name: str, unit: str) -> bool:
        """The acceleration of two buckets that pull against each other is only ever a share of gravity."""
        shares = (f"{thing.id}.acceleration" for thing in design.things if thing.opposed_masses)
        return unit in self.units and name not in shares

    def measures_left(self, design: Design) -> dict[str, Measure]:
        return {name: it for name, it in measures_of(design).items() if not self.has_measure(design, name, it.unit)}

    def caption(self, thing: Part) -> str:
        """A motor's says which way it turns, which would be the stand-in's way."""
        return thing.label if thing.drive() and self.has_value(f"{thing.id}.speed") else thing.caption


def withheld(step: LessonStep | None) -> Withheld:
    if step is None:
        return Withheld()
    fields = []
    for path in step.hidden:
        with suppress(Refusal):  # A step that is being written may name a part that has been removed.
            fields.append(step.design.locate(path)[1])
    own = {it.unit for it in fields if isinstance(it, Quantity) and it.unit}  # A count is no reading of a friction.
    return Withheld(step.hidden, frozenset(it for unit in own for it in (unit, *_ALSO_READ_IN.get(unit, ()))))


def can_be_hidden(field: Field) -> bool:
    return isinstance(field, Quantity) and field.unit not in _DRAWN_UNITS and field.name != "pivot"


def check(step: LessonStep, path: str) -> None:
    if not can_be_hidden(step.design.locate(path)[1]):
        raise Refusal("{typed} can be seen on the board, so it cannot be hidden.", typed=quote(path))
    if path in (step.may_change or ()):
        raise LessonFault(
            Message("{typed} is also in may_change. A hidden value cannot be changed.", typed=quote(path)),
            Message("A value cannot be both hidden and free."),
        )


def present_in(design: Design, step: LessonStep) -> list[str]:
    """The hidden paths whose parts are still there."""
    kinds = {thing.id: thing.kind for thing in design.things}

    def is_there(path: str) -> bool:
        owner = step.design.locate(path)[0]
        return not isinstance(owner, Part) or kinds.get(owner.id) == owner.kind

    return list(filter(is_there, step.hidden))


def masked(design: Design, step: LessonStep) -> Design:
    stand_ins = {path: step.design.locate(path)[1].default for path in present_in(design, step)}
    return design.with_values(stand_ins) if stand_ins else design


def revealed(design: Design, step: LessonStep) -> Design:
    true = {path: step.design.value_at(path) for path in present_in(design, step)}
    return design.with_values(true) if true else design


def run_of(design: Design, step: LessonStep | None, rate: int = DEFAULT_RATE) -> Run:
    """It moves by the true values, and holds none of them."""
    if step is None or not step.hidden:
        return simulate(design, rate=rate)
    return replace(simulate(revealed(design, step), rate=rate), design=design)
