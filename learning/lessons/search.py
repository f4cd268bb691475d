"""Random tries at a step's challenge. Finding none does not show that there is none."""

import random
from functools import partial
from typing import NamedTuple, cast

from learning.lessons import hiding, judging
from learning.lessons.lesson import LessonStep
from learning.lessons.locks import may_set
from model.designs import carrying, edits
from model.designs.blueprints import anchor_fields
from model.designs.design import CONDITIONS, Design
from model.errors import Refusal
from model.fields import Choice, Declared, Flag, Quantity, Reference
from model.geometry.board import FLOOR, WIDTH
from model.geometry.pieces import Point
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
        fields |= {name: Design.fields()[name] for name in CONDITIONS}
        named = {*(step.may_change or ()), *(it.get("value") for it in step.rules)}
        self._free = {
            path: it
            for path, it in fields.items()
            if isinstance(it, Quantity | Choice | Flag)
            and step.is_free(path)
            and (path in named or self._is_in_use(path))
        }
        self._bounded = {it["value"]: it for it in step.rules if it.get("value") in self._free and "minus" not in it}
        self._kit = [kind for kind, count in step.kit.items() for _ in range(count)]
        self._most = min((it["most_changes"] for it in step.rules if "most_changes" in it), default=None)

    def _is_in_use(self, path: str) -> bool:
        """Few pupils would think of a value that is unset, or of air where there is none."""
        return bool(self._start.air) if path == "air" else self._start.value_at(path) is not None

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
        values = {path: self._value(chance, path) for path in (*self._bounded, *changing)}
        design = carrying.with_values(self._start, values)
        for kind in adding:
            part = PART_TYPES[kind]()
            own = {name: field for name, field in part.fields().items() if name not in (*Part.fields(), *part.rare)}
            # A track is tried in any shape, and anything else as it comes.
            shape = (
                {name: _any(chance, field) for name, field in own.items() if isinstance(field, Quantity)}
                if part.track_ends()
                else {}
            )
            place: Point = self._place(chance, part)
            if part.anchors():
                shape = _fixed_anywhere(chance, design, part)
                place = cast(Point, (shape["x"], shape["y"]))
            added = edits.add(design, kind, [place], 0, shape)
            design = added.completed(partial(may_set, self._step)).design
        return design

    def _value(self, chance: random.Random, path: str) -> object:
        rule = self._bounded.get(path, {})
        return _any(chance, self._free[path], rule.get("at_least"), rule.get("at_most"))

    def _place(self, chance: random.Random, part: Part) -> tuple[float, float]:
        """What stands is mostly put on the floor, or level with another of its kind."""
        x, y, base = chance.randint(0, int(WIDTH)), chance.randint(0, int(FLOOR)), part.base()
        levels = [FLOOR - (base or 0), *(other.y for other in self._start.parts_of(type(part)))]
        return x, y if base is None or (not part.is_tile and chance.random() < 0.5) else chance.choice(levels)


def _fixed_anywhere(chance: random.Random, design: Design, part: Part) -> dict[str, object]:
    """Each end is in the middle of a thing or on the backboard. Two things on one pin must both be at that spot."""
    values: dict[str, object] = {}
    for on, x, y in anchor_fields(type(part)):
        field = part.fields()[on]
        assert isinstance(field, Reference)
        things = [it for it in design.things if it.kind in field.kinds and it.id not in values.values()]
        if x in values:
            across, down = cast(Point, (values[x], values[y]))
            boxes = ((it, it.extent()) for it in things)
            things = [it for it, box in boxes if box.left <= across <= box.right and box.top <= down <= box.bottom]
        if things and (not values or x in values or chance.random() < 0.5):
            thing = chance.choice(things)
            values = {on: thing.id, x: thing.placed()[0].x, y: thing.placed()[0].y} | values
        else:
            values = {x: chance.randint(0, int(WIDTH)), y: chance.randint(0, int(FLOOR))} | values
    return values


def _any(chance: random.Random, field: object, least: float | None = None, most: float | None = None) -> object:
    """One of some hundreds of round values, such as a pupil would set."""
    if isinstance(field, Choice):
        return chance.choice(field.objects)
    if isinstance(field, Flag):
        return chance.random() < 0.5
    assert isinstance(field, Quantity)
    low, high = (
        own if given is None else field.clamp(given) for own, given in zip(field.span, (least, most), strict=True)
    )
    digits = 0 if high - low >= 50 else 1 if high - low >= 5 else 2
    return min(max(round(chance.uniform(low, high), digits), low), high)
