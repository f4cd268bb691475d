"""Random tries at a step's challenge. Finding none does not show that there is none."""

import random
from typing import NamedTuple

from learning.lessons import hiding, judging
from learning.lessons.lesson import LessonStep
from model.designs import edits
from model.designs.design import Design
from model.errors import Refusal
from model.fields import Choice, Declared, Quantity
from model.geometry.board import FLOOR, WIDTH
from model.parts import PART_TYPES, Part
from model.pausing import paced

_MOST_AT_ONCE = 4
"""Values that one try changes. With more, nearly every try at a large machine would wreck it."""


class Try(NamedTuple):
    allowed: bool
    answer: Design | None = None


class Search:
    """A try depends only on the step and on its number."""

    def __init__(self, step: LessonStep) -> None:
        self._step, self._start = step, hiding.masked(step.design, step)
        owners: list[tuple[str, Declared]] = [(f"{it.id}.", it) for it in self._start.things]
        fields = {prefix + name: field for prefix, owner in owners for name, field in owner.fields().items()}
        fields["gravity"] = Design.fields()["gravity"]
        self._free = {
            path: it for path, it in fields.items() if isinstance(it, Quantity | Choice) and step.is_free(path)
        }
        self._bounded = {it["value"]: it for it in step.rules if it.get("value") in self._free and "minus" not in it}
        self._kit = [kind for kind, count in step.kit.items() for _ in range(count)]
        self._most = min((it["most_changes"] for it in step.rules if "most_changes" in it), default=None)

    @property
    def has_freedom(self) -> bool:
        return bool(self._free or self._kit)

    def tries(self, numbers: range) -> list[Try]:
        return [self._try(random.Random(number)) for number in paced(numbers)]

    def _try(self, chance: random.Random) -> Try:
        try:
            design = self._random_design(chance)
        except Refusal:
            return Try(False)
        return Try(True, design if judging.is_met(self._step, design) else None)

    def _random_design(self, chance: random.Random) -> Design:
        """Values that a rule bounds are always set within it."""
        loose = [path for path in self._free if path not in self._bounded]
        adding = chance.sample(self._kit, chance.randint(0, len(self._kit)) or int(not loose and bool(self._kit)))
        most = min(len(loose), _MOST_AT_ONCE)
        changing = chance.sample(loose, chance.randint(min(int(not adding), most), most))
        if self._most is not None:
            adding = adding[: self._most]
            changing = changing[: self._most - len(adding)]
        design = self._start.with_values({path: self._value(chance, path) for path in (*self._bounded, *changing)})
        for kind in adding:
            part = PART_TYPES[kind]()
            own = {name: field for name, field in part.fields().items() if name not in Part.fields()}
            # A track is tried in any shape, and anything else as it comes.
            shape = {name: _any(chance, field) for name, field in own.items()} if part.track_ends() else {}
            design = edits.add(design, kind, [self._place(chance, part)], 0, shape).design
        return design

    def _value(self, chance: random.Random, path: str) -> object:
        rule = self._bounded.get(path, {})
        return _any(chance, self._free[path], rule.get("at_least"), rule.get("at_most"))

    def _place(self, chance: random.Random, part: Part) -> tuple[float, float]:
        """What stands is mostly put on the floor, or level with another of its kind."""
        x, y, base = chance.randint(0, int(WIDTH)), chance.randint(0, int(FLOOR)), part.base()
        levels = [FLOOR - (base or 0), *(other.y for other in self._start.parts_of(type(part)))]
        return x, y if base is None or (not part.is_tile and chance.random() < 0.5) else chance.choice(levels)


def _any(chance: random.Random, field: object, least: float | None = None, most: float | None = None) -> object:
    """One of some hundreds of round values, such as a pupil would set."""
    if isinstance(field, Choice):
        return chance.choice(field.objects)
    assert isinstance(field, Quantity)
    low, high = (
        own if given is None else field.clamp(given) for own, given in zip(field.span, (least, most), strict=True)
    )
    digits = 0 if high - low >= 50 else 1 if high - low >= 5 else 2
    return min(max(round(chance.uniform(low, high), digits), low), high)
