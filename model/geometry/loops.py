"""Where a line of sections crosses itself."""

import math
from functools import lru_cache

import numpy as np

from model.geometry.board import RAMP_THICKNESS
from model.geometry.sections import sections_in

_STEP = 6.0
"""px between the places that are compared, at the size that it was drawn."""
_LEAST_TAIL = 30.0
"""px. If neither end leads this far from a loop, it is a ring whose ends overlap, and it holds what is inside."""


@lru_cache(maxsize=256)
def loop_bends(text: str) -> tuple[float, ...]:
    """Each section's bend if it is part of a loop, or else 0. With no loop, there are none."""
    lengths, bends = np.array(sections_in(text)).T
    joints, headings = (np.append(0, np.cumsum(it)) for it in (lengths, np.radians(bends)))
    if np.ptp(headings) <= math.pi:
        return ()
    along, step = np.linspace(0, joints[-1], math.ceil(joints[-1] / _STEP) + 1, retstep=True)
    places = np.append(0, np.cumsum(step * np.exp(1j * np.interp(along[1:] - step / 2, joints, headings))))
    turned = np.interp(along, joints, np.append(0, np.cumsum(np.abs(bends))))
    apart = np.abs(places.astype(np.complex64)[:, None] - places.astype(np.complex64))
    starts, ends = np.nonzero(apart < RAMP_THICKNESS)
    is_loop = turned[ends] - turned[starts] > 180
    starts, ends = starts[is_loop], ends[is_loop]
    if not len(starts) or apart[starts.min() : ends.max() + 1].min(0).max() < _LEAST_TAIL:
        return ()
    looped = (along[starts, None] < joints[1:]) & (along[ends, None] > joints[:-1])
    return tuple((bends * looped.any(0)).tolist())
