"""A design as a person would set it out: every part a little out of place, and what stands on it put down on it."""

import cmath
import math
import random
from collections.abc import Mapping
from itertools import chain, repeat
from typing import Final, NamedTuple

import numpy as np

from model.designs.design import Design
from model.designs.placement import Surroundings
from model.errors import Refusal
from model.geometry.board import FLOOR, WIDTH
from model.geometry.bodies import Motion
from model.geometry.pieces import Look, Piece, Pose
from model.parts import Part
from model.runs.outlines import Outline, gap_between, outline, outline_of
from model.what_if.tracks import joined_tracks, moved_as_one

RESTING: Final = 2.0
"""px. Something that starts this near a part was meant to be on it or against it."""
_DRAWS: Final = 20
"""A part for which this many draws find no allowed place gets no shift of its own."""
_CLOSE: Final = 1e-7
"""px from where it belongs, for something that is being put down."""
_SINK: Final = 0.05
"""px of overlap that counts as none."""
_NUDGES: Final = 12
_UPWARD: Final = -0.3
"""The y of the normal of a surface that is level enough to carry something."""
_ON_THE_FLOOR: Final = "floor"
_FLOOR: Final = outline_of([Piece(Look(""), 0, 0, 2 * WIDTH, 2 * WIDTH)], Pose(WIDTH / 2, FLOOR + WIDTH))


class _Rest(NamedTuple):
    """One of the things that a loose part starts on or against."""

    on: str
    gap: float
    normal: complex


class Misplacer:
    """What rests on what is worked out once, for any number of copies."""

    def __init__(self, design: Design, amount: float) -> None:
        self._design, self._amount = design, amount
        self._parts = {part.id: part for part in design.things}
        self._outlines = {part.id: outline(part) for part in design.things if not part.body().sensor}
        boxes = {name: shape.boxes()[:, 0] for name, shape in self._outlines.items()}
        loose = [part for part in design.things if _is_loose(part)]
        self._order = [part for part in design.things if not _is_loose(part)]
        self._order += sorted(loose, key=lambda part: (-boxes[part.id][3], part.x))
        self._tracks = joined_tracks(design.things)
        self._rests: dict[str, list[_Rest]] = {part.id: [] for part in design.things}
        self._clear_of: dict[str, list[str]] = {part.id: [] for part in design.things}
        solid = [part for part in self._order if part.id in boxes]
        for place, part in enumerate(solid):
            for other in solid[:place]:
                if _box_gap(boxes[part.id], boxes[other.id]) <= RESTING + 5 * amount:
                    self._relate(part, other)
            if _is_loose(part) and (gap := FLOOR - boxes[part.id][3]) <= RESTING:
                self._rests[part.id].append(_Rest(_ON_THE_FLOOR, gap, -1j))

    def _relate(self, part: Part, earlier: Part) -> None:
        if not (part.body().mass or earlier.body().mass):
            return  # Fixed things and wheels may overlap.
        gap = gap_between(self._outlines[part.id], self._outlines[earlier.id])
        width = float(gap.width[0])
        if _is_loose(part) and width <= RESTING:
            self._rests[part.id].append(_Rest(earlier.id, width, complex(gap.normal[0])))
        if width >= -_SINK:
            self._clear_of[part.id].append(earlier.id)
            if not _is_loose(part):  # It may have to stay where it is, so that place is kept free.
                self._clear_of[earlier.id].append(part.id)

    def copy(self, chance: random.Random) -> Design:
        parts, outlines = dict(self._parts), self._outlines | {_ON_THE_FLOOR: _FLOOR}
        surroundings = Surroundings(self._design.things)
        for part in self._order:
            together = self._tracks.get(part.id, [part])
            for moved in (
                self._misplaced(together, chance, parts, outlines, surroundings) if part is together[0] else ()
            ):
                parts[moved.id] = moved
                if moved is not self._parts[moved.id] and moved.id in outlines:
                    outlines[moved.id] = outline(moved)
                surroundings.put(moved)
        return self._design.with_things(*parts.values())

    def _misplaced(
        self,
        together: list[Part],
        chance: random.Random,
        parts: Mapping[str, Part],
        outlines: Mapping[str, Outline],
        surroundings: Surroundings,
    ) -> list[Part]:
        """One part, or the pieces of one track."""
        part = together[0]
        draws = _DRAWS if self._amount and part.misplaced(0, 0, 0) else 0
        for amount in chain(repeat(self._amount, draws), [0.0]):
            shifts = [chance.uniform(-amount, amount) for _ in range(3)]
            try:
                moved = _shifted(together, *shifts) if amount else together
                if any(parts.get(rest.on) is not self._parts.get(rest.on) for rest in self._rests[part.id]):
                    moved = [self._put_down(self._carried(moved[0], parts), outlines)]
                for piece in moved:
                    surroundings.check(piece)
            except Refusal:
                continue
            if not amount or all(self._fits(piece, outlines) for piece in moved):
                return moved
        return together

    def _carried(self, part: Part, parts: Mapping[str, Part]) -> Part:
        """Shifted and tilted with the most level of the things that it stands on."""
        under = min(reversed(self._rests[part.id]), key=lambda rest: rest.normal.imag)
        if under.on == _ON_THE_FLOOR or under.normal.imag > _UPWARD:
            return part
        before, after = self._parts[under.on].pose(), parts[under.on].pose()
        tilt = math.remainder(after.angle - before.angle, 180)
        arm = complex(part.x - before.x, part.y - before.y) * cmath.rect(1, math.radians(tilt))
        turned = {"angle": math.remainder(part.pose().angle + tilt, 360)} if "angle" in part.fields() else {}
        return part.replace(x=after.x + arm.real, y=after.y + arm.imag, **turned)

    def _put_down(self, part: Part, outlines: Mapping[str, Outline]) -> Part:
        """Nudged until it is as near to each thing as it was. Where it cannot be, it is only kept out of them."""
        shape, rests = outline(part), self._rests[part.id]
        for only_out in (False, True):
            shift = 0j
            for _ in range(_NUDGES):
                before, worst = shift, 0.0
                for rest in rests:
                    short = rest.gap - float(gap_between(shape.shifted(shift), outlines[rest.on]).width[0])
                    short = max(short, 0.0) if only_out else short
                    shift, worst = shift + short * rest.normal, max(worst, abs(short))
                if abs(shift - before) <= _CLOSE:
                    break
            if worst <= _SINK:
                break
        return part.replace(x=part.x + shift.real, y=part.y + shift.imag)

    def _fits(self, part: Part, outlines: Mapping[str, Outline]) -> bool:
        """Whether it is inside nothing new, and still on something if it was."""
        carriers = [rest for rest in self._rests[part.id] if rest.normal.imag <= _UPWARD]
        if not self._clear_of[part.id] and all(rest.on == _ON_THE_FLOOR for rest in carriers):
            return True
        shape = outline(part)
        box = shape.boxes()[:, 0]

        def within(other: str, gap: float) -> bool:
            near = _box_gap(box, outlines[other].boxes()[:, 0]) <= max(gap, 0)
            return near and gap_between(shape, outlines[other]).width[0] <= gap

        is_carried = not carriers or any(within(rest.on, rest.gap + _SINK) for rest in carriers)
        return is_carried and not any(within(other, -_SINK) for other in self._clear_of[part.id])


def _shifted(together: list[Part], across: float, down: float, tilt: float) -> list[Part]:
    first, *others = together
    if others:
        return moved_as_one(together, complex(across, down), tilt)
    return [first.replace(**first.misplaced(across, down, tilt))]


def _is_loose(part: Part) -> bool:
    """Whether a person would put it down on something, and not fix it to the backboard."""
    return part.body().motion is Motion.FREE or part.is_tile


def _box_gap(one: np.ndarray, other: np.ndarray) -> float:
    return float(max(one[0] - other[2], one[1] - other[3], other[0] - one[2], other[1] - one[3]))
