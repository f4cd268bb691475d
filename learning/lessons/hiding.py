"""Hidden values. A pupil's design has an ordinary value in the place of each, and only the engine gets the truth.

What a pupil may see is decided here: of such a step by `withheld`, and of a lesson's law by `is_covered`.
"""

import hmac
import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from learning.lessons.faults import LessonFault
from learning.lessons.lesson import Lesson, LessonStep
from learning.lessons.progress import CheckedAnswer, Record
from model.designs import buildfile
from model.designs.design import Design
from model.designs.variables import find_variable
from model.errors import Refusal, quote
from model.fields import Field, Quantity
from model.language import amounts
from model.language.messages import Message, joined
from model.parts import Part
from model.runs.measures import Measure, measures_of
from model.runs.run import DEFAULT_RATE, Run
from model.simulate import simulate, starting
from model.units import FORCE, TORQUE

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


def is_covered(lesson: Lesson, records: Sequence[Record], number: int) -> bool:
    """Whether the law of a table that was made in this step, or the cart lab's verdict in it, must still wait.

    It waits for the next questions that are marked `uncovers`, or else for all from here on.
    """
    ahead = list(zip(lesson.steps, records, strict=True))[number:]
    for step, record in ahead:
        if marked := [place for place, it in enumerate(step.asked) if it.uncovers]:
            return not all(record.is_finished(step, place) for place in marked)
    return not all(record.is_finished(step, place) for step, record in ahead for place in range(len(step.asked)))


def comparison_for_pupil(lesson: Lesson, record: Record, number: int, place: int) -> CheckedAnswer | None:
    """What a pupil may see of it: nothing while they have tries, and never a number that could be a hidden value."""
    step = lesson.steps[number]
    question = step.asked[place]
    if not (question.is_checked and record.is_fixed(step, place)):
        return None
    found = record.compared.get(str(place)) or CheckedAnswer(
        bool(record.is_right(step, place)), None, question.true_number
    )
    if not any(it.hidden for it in lesson.steps):
        return found
    return replace(found, true=None) if found.is_right and not question.reads else None


def drawn(lesson: Lesson, seed: str) -> Lesson:
    """With one pupil's own hidden values. Their `seed` is random, and never leaves the server.

    Work that was begun before there were seeds has none, and keeps the values on the board.
    """

    def own(step: LessonStep) -> LessonStep:
        return with_hidden(step, {path: _draw(seed, path, *ends) for path, ends in step.ranges.items()})

    return (
        replace(lesson, steps=tuple(map(own, lesson.steps)))
        if seed and any(it.ranges for it in lesson.steps)
        else lesson
    )


def with_hidden(step: LessonStep, values: Mapping[str, float]) -> LessonStep:
    return replace(step, build=buildfile.dumps(step.design.with_values(values), indent=None)) if values else step


def at_range_ends(step: LessonStep) -> list[LessonStep]:
    """With every hidden value that has a range at its least, and then at its most."""
    ends = ({path: it[end] for path, it in step.ranges.items()} for end in (0, 1))
    return [with_hidden(step, values) for values in ends if values]


def own_values(step: LessonStep) -> str:
    """For the teacher: those of a step that has been `drawn`, in words."""
    found = filter(None, (find_variable(step.design, path) for path in step.ranges))
    return joined((joined((it.title(step.design), amounts.exact(it.value, it.unit)), ": ") for it in found), "; ")


def _draw(seed: str, path: str, low: float, high: float) -> float:
    """One of at least a hundred round values. Steps with the same path and range get the same."""
    digest = hmac.digest(seed.encode(), f"{path} {float(low)} {float(high)}".encode(), "sha256")
    value = low + (high - low) * int.from_bytes(digest[:6], "big") / 256**6
    return min(max(round(value, 2 - math.floor(math.log10(high - low))), low), high) if low < high else low


def can_be_hidden(field: Field) -> bool:
    return isinstance(field, Quantity) and field.unit not in _DRAWN_UNITS and field.name not in ("pivot", "scale")


def check(step: LessonStep, path: str) -> None:
    if not can_be_hidden(step.design.locate(path)[1]):
        raise Refusal("{typed} can be seen on the board, so it cannot be hidden.", typed=quote(path))
    if path in (step.may_change or ()):
        raise LessonFault(
            Message("{typed} is also in may_change. A hidden value cannot be changed.", typed=quote(path)),
            Message("A value cannot be both hidden and free."),
        )


def check_range(step: LessonStep, path: str) -> None:
    if path not in step.hidden:
        raise Refusal("{typed} has a range, so it must be hidden too.", typed=quote(path))
    (low, high), own = step.ranges[path], step.design.value_at(path)
    if not low < high:
        raise Refusal("A range must go from a lower number to a higher one.")
    for end in (low, high):
        starting(step.design.with_values({path: end}))
    if not (isinstance(own, int | float) and low <= own <= high):
        raise Refusal("The value on the board must be inside its range, since you try the step with that one.")


def present_in(design: Design, step: LessonStep) -> list[str]:
    """The hidden paths whose parts are still there."""
    kinds = {thing.id: thing.kind for thing in design.things}

    def is_there(path: str) -> bool:
        owner = step.design.locate(path)[0]
        return not isinstance(owner, Part) or kinds.get(owner.id) == owner.kind

    return list(filter(is_there, step.hidden))


def masked(design: Design, step: LessonStep) -> Design:
    stand_ins = {path: stand_in(step.design.locate(path)[1]) for path in present_in(design, step)}
    return design.with_values(stand_ins) if stand_ins else design


def stand_in(field: Field) -> Any:
    """A torque of 0 would be drawn as no motor at all."""
    return field.step if isinstance(field, Quantity) and field.unit == TORQUE else field.default


def revealed(design: Design, step: LessonStep) -> Design:
    true = {path: step.design.value_at(path) for path in present_in(design, step)}
    return design.with_values(true) if true else design


def run_of(design: Design, step: LessonStep | None, rate: int = DEFAULT_RATE, *, knocks: bool = False) -> Run:
    """It moves by the true values, and holds none of them."""
    if step is None or not step.hidden:
        return simulate(design, rate=rate, knocks=knocks)
    return replace(simulate(revealed(design, step), rate=rate, knocks=knocks), design=design)
