"""Hidden values. A pupil's design has the field's default in the place of each, and only the engine gets the truth."""

from dataclasses import replace

from learning.lessons.lesson import LessonStep
from model.designs.design import Design
from model.errors import Refusal, quote
from model.fields import Field, Quantity
from model.parts import Part
from model.runs.run import DEFAULT_RATE, Run
from model.simulate import simulate

_DRAWN_UNITS = ("px", "°", "s")


def can_be_hidden(field: Field) -> bool:
    return isinstance(field, Quantity) and field.unit not in _DRAWN_UNITS and field.name != "pivot"


def check(step: LessonStep, path: str) -> None:
    if not can_be_hidden(step.design.locate(path)[1]):
        raise Refusal(f"{quote(path)} can be seen on the board, so it cannot be hidden.")
    if path in (step.may_change or ()):
        raise Refusal(f"{quote(path)} is also in may_change. A hidden value cannot be changed.")


def value_at(design: Design, path: str) -> object:
    return getattr(design.locate(path)[0], path.rpartition(".")[2])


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
    true = {path: value_at(step.design, path) for path in present_in(design, step)}
    return design.with_values(true) if true else design


def run_of(design: Design, step: LessonStep | None, rate: int = DEFAULT_RATE) -> Run:
    """It moves by the true values, and holds none of them."""
    if step is None or not step.hidden:
        return simulate(design, rate=rate)
    return replace(simulate(revealed(design, step), rate=rate), design=design)
