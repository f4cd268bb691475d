"""How near things came to each other in a run, whatever their kinds."""

import math
from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

import numpy as np

from model.geometry.bodies import Motion
from model.geometry.pieces import Box, Point
from model.parts import Part
from model.pausing import paced
from model.runs.outlines import Outline, centre_during, gap_between, outline, outline_during
from model.runs.run import Run, Series

SAME_PASS: Final = 0.5
"""px. A later pass must come this much nearer than the first to be told in its place."""
APPROACH: Final = 1.0
"""px by which a gap must close to count as coming nearer."""
MOST_WORK: Final = 800_000
"""Pairs of pieces times samples, in one search: about a second."""
_CALL: Final = 400
"""What measuring any gap costs, in those units."""
_INTERVAL: Final = 32
"""Samples that share a bounding box."""
_FINER: Final = 33
"""Moments tried around the nearest sample, since a fast thing passes its nearest point between two."""
_ZOOMS: Final = 2
"""Times that is done. At a bounce the gap closes at full speed up to its least, so once is not enough."""


class Miss(NamedTuple):
    mover: Part
    target: Part
    t: float
    distance: float
    """Between surfaces; to a goal or a gate, from the mover's centre."""
    points: tuple[Point, Point]


def nearest(
    run: Run,
    movers: Sequence[Part],
    targets: Sequence[Part],
    allowed: Callable[[Part, Part], bool] = lambda mover, target: True,
    since: float | None = None,
) -> Miss | None:
    """The least gap from a mover to a target. With `since`, only gaps that closed after that time count.

    None if there is none, or if so much came so near that the search would take more than `MOST_WORK`.
    """
    first = 0 if since is None else max(int(run.t.searchsorted(since, "right")) - 1, 0)
    times = run.t[first:]
    pairs = _bounds(run, movers, targets, allowed, times)
    found: list[Miss] = []
    least, work = np.inf, 0
    for bounds, mover, target in paced(sorted(pairs, key=lambda pair: float(pair[0].min()))):
        if bounds.min() > least or least <= 0:
            break
        near = np.repeat(bounds <= least + SAME_PASS, _INTERVAL)[: len(times)]
        near[0] = True
        one, other = _shapes(run, mover, target, times[near])
        work += _CALL + len(one.centre) * len(other.centre) * max(one.centre.shape[1], other.centre.shape[1])
        if work > MOST_WORK:
            return None
        widths = np.full(len(times), np.inf)
        widths[near] = gap_between(one, other).width
        if since is None or max(widths.min(), 0) <= widths[0] - APPROACH:
            found.append(_first_pass(run, mover, target, times, widths))
            least = min(least, found[-1].distance)
    return min(found, key=lambda miss: (round(miss.distance, 6), miss.t), default=None)


def _shapes(run: Run, mover: Part, target: Part, times: Series) -> tuple[Outline, Outline]:
    if target.body().sensor:
        return centre_during(run, mover, times), outline(target)
    return outline_during(run, mover, times), outline_during(run, target, times)


def _bounds(
    run: Run, movers: Sequence[Part], targets: Sequence[Part], allowed: Callable[[Part, Part], bool], times: Series
) -> list[tuple[Series, Part, Part]]:
    """For each pair and each interval of time, a gap that they do not go under."""
    if not movers or not targets:
        return []
    left, top, right, bottom = np.stack([_swept(run, target, times) for target in paced(targets)], axis=1)
    pairs = []
    for mover in paced(movers):
        if places := [place for place, target in enumerate(targets) if target is not mover and allowed(mover, target)]:
            box = _swept(run, mover, times)
            across = np.maximum(np.maximum(left - box[2], box[0] - right), 0)
            bounds = np.hypot(across, np.maximum(np.maximum(top - box[3], box[1] - bottom), 0))
            pairs += [(bounds[place], mover, targets[place]) for place in places]
    return pairs


def _swept(run: Run, part: Part, times: Series) -> Series:
    """Left, top, right and bottom of where it is in each interval and at the start of the next."""
    if part.body().motion is Motion.DRIVEN:  # It goes round and round in one place.
        far = max(math.dist(point, (part.x, part.y)) + it.rounding for it in part.placed() for point in it.core())
        boxes = np.array(Box.around((part.x, part.y), margin=far))[:, None]
    else:
        boxes = outline_during(run, part, times).boxes()
    boxes = np.broadcast_to(boxes, (4, len(times)))
    starts = np.arange(0, len(times), _INTERVAL)
    after = boxes[:, np.minimum(starts + _INTERVAL, len(times) - 1)]
    low = np.minimum(np.minimum.reduceat(boxes[:2], starts, axis=1), after[:2])
    return np.concatenate((low, np.maximum(np.maximum.reduceat(boxes[2:], starts, axis=1), after[2:])))


def _first_pass(run: Run, mover: Part, target: Part, times: Series, widths: Series) -> Miss:
    """A swing passes again and again, and which sample is nearest is luck, so each pass is looked at closely.

    The time is the first pass's, and the distance the least of any, as a what-if map gives it.
    """
    padded = np.concatenate(([np.inf], widths, [np.inf]))
    dips = np.flatnonzero((widths < padded[:-2] - 1e-9) & (widths <= padded[2:] + 1e-9))
    with np.errstate(invalid="ignore"):
        slopes = np.nan_to_num(np.abs(np.diff(padded)), posinf=0.0)
    dips = dips[widths[dips] - np.maximum(slopes[dips], slopes[dips + 1]) <= widths.min() + SAME_PASS]
    dips = dips if len(dips) else np.array([widths.argmin()])
    before, after = times[np.maximum(dips - 1, 0)], times[np.minimum(dips + 1, len(times) - 1)]
    for _ in range(_ZOOMS):
        moments = np.linspace(before, after, _FINER, axis=1)
        gap = gap_between(*_shapes(run, mover, target, moments.ravel()))
        close = np.maximum(np.broadcast_to(gap.width, moments.size), 0).reshape(moments.shape)
        best = np.argmax(close <= close.min(1, keepdims=True) + 1e-6, axis=1)
        before, after = (moments[np.arange(len(dips)), np.clip(best + side, 0, _FINER - 1)] for side in (-1, 1))
    row = int(np.argmax(close.min(1) <= close.min() + SAME_PASS))
    at = row * _FINER + int(best[row])
    width, normal, start = (np.broadcast_to(column, moments.size)[at] for column in gap)
    ends = complex(start), complex(start - normal * max(width, 0))
    points = (ends[0].real, ends[0].imag), (ends[1].real, ends[1].imag)
    return Miss(mover, target, float(moments.flat[at]), float(close.min()), points)
