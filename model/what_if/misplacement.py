"""A design as a person would set it out: every part a little out of place, and what stands on it put down on it.

Things that are pinned, glued or geared together are put down as one, and what is fixed on a thing stays on its spot.
"""

import cmath
import math
import random
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import chain, repeat
from typing import Final, NamedTuple

import numpy as np

from model.designs.blueprints import anchor_fields
from model.designs.carrying import carried
from model.designs.design import Design
from model.designs.joining import gearings, groups, hinges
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
        self._parts = {part.id: part for part in design.things if not part.anchors()}
        self._outlines = {name: outline(part) for name, part in self._parts.items() if part.is_solid}
        boxes = {name: shape.boxes()[:, 0] for name, shape in self._outlines.items()}
        self._joined = _joined(design)
        self._together = (
            {name: [part] for name, part in self._parts.items()} | joined_tracks(design.things) | self._joined
        )
        pinned = {hinge.a or hinge.b for hinge in hinges(design.things) if not (hinge.a and hinge.b)}
        self._loose = {
            name
            for name, together in self._together.items()
            if all(_is_loose(it) and it.id not in pinned for it in together)
        }

        def lowest_first(part: Part) -> tuple[float, float, str]:
            first = (together := self._together[part.id])[0]
            return -max(boxes[it.id][3] for it in together), first.x, first.id if together[1:] else ""

        self._order = [part for part in self._parts.values() if part.id not in self._loose]
        self._order += sorted((part for part in self._parts.values() if part.id in self._loose), key=lowest_first)
        self._rests: dict[str, list[_Rest]] = {part.id: [] for part in design.things}
        self._clear_of: dict[str, list[str]] = {part.id: [] for part in design.things}
        solid = [part for part in self._order if part.id in boxes]
        for place, part in enumerate(solid):
            for other in solid[:place]:
                if _box_gap(boxes[part.id], boxes[other.id]) <= RESTING + 5 * amount:
                    self._relate(part, other)
            if part.id in self._loose and (gap := FLOOR - boxes[part.id][3]) <= RESTING:
                self._rests[part.id].append(_Rest(_ON_THE_FLOOR, gap, -1j))

    def _relate(self, part: Part, earlier: Part) -> None:
        if not (part.body().mass or earlier.body().mass):
            return  # Fixed things and wheels may overlap.
        if earlier in self._joined.get(part.id, ()):
            return
        gap = gap_between(self._outlines[part.id], self._outlines[earlier.id])
        width = float(gap.width[0])
        if part.id in self._loose and width <= RESTING:
            self._rests[part.id].append(_Rest(earlier.id, width, complex(gap.normal[0])))
        if width >= -_SINK:
            self._clear_of[part.id].append(earlier.id)
            if part.id not in self._loose:  # It may have to stay where it is, so that place is kept free.
                self._clear_of[earlier.id].append(part.id)

    def copy(self, chance: random.Random) -> Design:
        parts, outlines = dict(self._parts), self._outlines | {_ON_THE_FLOOR: _FLOOR}
        surroundings = Surroundings(self._design.things)
        for part in self._order:
            together = self._together[part.id]
            for moved in (
                self._misplaced(together, chance, parts, outlines, surroundings) if part is together[0] else ()
            ):
                parts[moved.id] = moved
                if moved is not self._parts[moved.id] and moved.id in outlines:
                    outlines[moved.id] = outline(moved)
                surroundings.put(moved)
        if len(parts) == len(self._design.things):
            return self._design.with_things(*parts.values())
        design = self._design.with_things(*carried(self._design, *parts.values()))
        return design.with_things(*self._on_the_backboard(design, chance))

    def _on_the_backboard(self, design: Design, chance: random.Random) -> Iterator[Part]:
        """A sheave or an end that is on nothing else is out of place by itself."""
        for part in design.things:
            fields = anchor_fields(type(part))
            held = {it.x for it in fields if getattr(part, it.on)}
            spots = (pair for it in fields if it.x not in held for pair in ((it.x, WIDTH), (it.y, FLOOR)))
            values = {
                name: min(max(getattr(part, name) + chance.uniform(-self._amount, self._amount), 0), most)
                for name, most in spots
            }
            with suppress(Refusal):  # A coil would be shorter than its stretch.
                yield part.replace(**values) if values else part

    def _misplaced(
        self,
        together: list[Part],
        chance: random.Random,
        parts: Mapping[str, Part],
        outlines: Mapping[str, Outline],
        surroundings: Surroundings,
    ) -> list[Part]:
        """One part, the pieces of one track, or things that are joined."""
        is_joined = together[0].id in self._joined
        draws = _DRAWS if self._amount and any(part.misplaced(0, 0, 0) for part in together) else 0
        rests = [rest for part in together for rest in self._rests[part.id]]
        for amount in chain(repeat(self._amount, draws), [0.0]):
            shifts = [chance.uniform(-amount, amount) for _ in range(3)]
            try:
                moved = (self._shifted_whole if is_joined else _shifted)(together, *shifts) if amount else together
                if any(parts.get(rest.on) is not self._parts.get(rest.on) for rest in rests):
                    moved = self._put_down([self._carried(part, rests, parts) for part in moved], outlines)
                for piece in moved:
                    surroundings.check(piece)
            except Refusal:
                continue
            if not amount or all(self._fits(piece, outlines) for piece in moved):
                return moved
        return together

    def _shifted_whole(self, together: list[Part], across: float, down: float, _tilt: float) -> list[Part]:
        """What stands on something keeps its level, even if it is glued there."""
        stands = together[0].id in self._loose or any(part.base() is not None for part in together)
        return [part.replace(x=part.x + across, y=part.y + (0 if stands else down)) for part in together]

    def _carried(self, part: Part, rests: list[_Rest], parts: Mapping[str, Part]) -> Part:
        """Shifted and tilted with the most level of the things that it stands on."""
        under = min(reversed(rests), key=lambda rest: rest.normal.imag)
        if under.on == _ON_THE_FLOOR or under.normal.imag > _UPWARD:
            return part
        before, after = self._parts[under.on].pose(), parts[under.on].pose()
        tilt = math.remainder(after.angle - before.angle, 180)
        arm = complex(part.x - before.x, part.y - before.y) * cmath.rect(1, math.radians(tilt))
        turned = {"angle": math.remainder(part.pose().angle + tilt, 360)} if "angle" in part.fields() else {}
        return part.replace(x=after.x + arm.real, y=after.y + arm.imag, **turned)

    def _put_down(self, together: list[Part], outlines: Mapping[str, Outline]) -> list[Part]:
        """Nudged until it is as near to each thing as it was. Where it cannot be, it is only kept out of them."""
        shapes = {part.id: outline(part) for part in together}
        rests = [(shape, rest) for name, shape in shapes.items() for rest in self._rests[name]]
        for only_out in (False, True):
            shift = 0j
            for _ in range(_NUDGES):
                before, worst = shift, 0.0
                for shape, rest in rests:
                    short = rest.gap - float(gap_between(shape.shifted(shift), outlines[rest.on]).width[0])
                    short = max(short, 0.0) if only_out else short
                    shift, worst = shift + short * rest.normal, max(worst, abs(short))
                if abs(shift - before) <= _CLOSE:
                    break
            if worst <= _SINK:
                break
        return [part.replace(x=part.x + shift.real, y=part.y + shift.imag) for part in together]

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


def _joined(design: Design) -> dict[str, list[Part]]:
    """By the id of each: all the things that are pinned, glued or geared together, in the design's order."""
    ties = [(it.a, it.b) for it in hinges(design.things)] + [(it.a.id, it.b.id) for it in gearings(design.things)]
    wholes = ([part for part in design.things if part.id in group] for group in groups(ties))
    return {part.id: whole for whole in wholes for part in whole}


def _is_loose(part: Part) -> bool:
    """Whether a person would put it down on something, and not fix it to the backboard."""
    return part.body().motion is Motion.FREE or part.is_tile


def _box_gap(one: np.ndarray, other: np.ndarray) -> float:
    return float(max(one[0] - other[2], one[1] - other[3], other[0] - one[2], other[1] - one[3]))
