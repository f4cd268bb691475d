"""Both carts' velocities on one clock, and the intervals in which they are steady."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from learning.recordings.recording import CartMotion, CartReadings
from model.errors import Refusal
from model.runs.run import Series

_FINEST, _COARSEST = 0.02, 0.1
"""Seconds between velocities. Faster or noisier readings are averaged."""
_QUIET = 0.045
"""The scatter that is aimed at, as a share of the top speed."""
_LEAST_STEADY_SECONDS, _LEAST_STEADY_STEPS = 0.1, 3


class Steady(NamedTuple):
    """The steps from `first` up to, but without, `end`."""

    first: int
    end: int


@dataclass(frozen=True)
class Speeds:
    edges: Series
    """The times that begin and end the steps."""
    values: Series
    """By cart and step. It is NaN where a sensor gave nothing."""

    @property
    def step(self) -> float:
        return float(self.edges[1] - self.edges[0])

    @cached_property
    def times(self) -> Series:
        return self.edges[1:] - self.step / 2

    @cached_property
    def top(self) -> float:
        """The highest speed that lasts."""
        return float(np.abs(np.nan_to_num(self.lasting[:, 2:-2])).max())

    @cached_property
    def lasting(self) -> Series:
        """The velocities, without what is over in a step or two."""
        return _medians(self.values, 5)

    @cached_property
    def zigzags(self) -> Series:
        """The size of each jump that is taken back at once."""
        return np.abs(self.values - _medians(self.values, 3))

    @cached_property
    def scatter(self) -> float:
        """The standard deviation of a moving cart's velocity. A hand on a cart at rest does not count."""
        moving = np.abs(self.lasting)[:, 1:] > 0.25 * self.top

        def usual(sizes: Series, share: float) -> float:
            each = [it[moves & np.isfinite(it)] for it, moves in zip(sizes, moving, strict=True)]
            return float(max((np.quantile(it, share) for it in each if len(it) > 3), default=0))

        # The larger jumps may be launches and bumps. With normal scatter, 35% of jumps are under 0.64 deviations.
        # An encoder's velocity mostly repeats itself, so its scatter shows only in its zigzags.
        zigzags = np.where(self.zigzags > 1e-6, self.zigzags, np.nan)[:, 1:]
        return max(usual(np.abs(np.diff(self.values)), 0.35) / 0.64, usual(zigzags, 0.35) / 2)

    @property
    def wobble(self) -> float:
        """By how much friction and scatter may change a steady velocity in a moment."""
        return 0.012 + 0.03 * self.top + 2 * self.scatter

    def steady(self, slack: float, carts: tuple[int, ...] = (0, 1)) -> list[Steady]:
        """Where neither velocity changes by more than friction and scatter explain, times `slack`."""
        span = max(_LEAST_STEADY_STEPS, round(_LEAST_STEADY_SECONDS / self.step))
        allowed = slack * self.wobble
        smooth = _medians(self.values[list(carts)], 3)
        calm = (np.ptp(sliding_window_view(smooth, span, axis=1), axis=2) <= allowed).all(axis=0)
        linked = np.convolve(calm, np.ones(span - 1)) > 0
        turns = np.flatnonzero(np.diff(np.concatenate([[False], linked, [False]]))).tolist()
        found: list[Steady] = []
        for first, last in zip(turns[::2], turns[1::2], strict=True):
            end = found[-1].end if found else 0
            is_glitch = (
                found and first - end <= 2 * span and (np.abs(smooth[:, first] - smooth[:, end - 1]) <= allowed).all()
            )
            found.append(Steady(found.pop().first if is_glitch else first, last + 1))
        return found


def speeds_of(motion: CartMotion) -> Speeds:
    start, end = max(it.times[0] for it in motion.tracks), min(it.times[-1] for it in motion.tracks)
    reading = max(map(_interval, motion.tracks))
    readings = max(1, round(_FINEST / reading))
    found = None
    while found is None or (found.scatter > _QUIET * found.top and readings * reading <= _COARSEST * 1.01):
        step = readings * reading
        edges = start + step * np.arange((end - start) / step + 0.01)
        if len(edges) < 8:
            break
        found = Speeds(edges, np.array([_velocities(track, edges) for track in motion.tracks]))
        readings = max(readings + 1, round(1.5 * readings))
    if found is None:
        raise Refusal("The two carts were recorded together for too short a time.")
    return found


def _interval(track: CartReadings) -> float:
    return float(np.median(np.diff(track.times)))


def _velocities(track: CartReadings, edges: Series) -> Series:
    step, times, values = edges[1] - edges[0], track.times, track.values[:, 0]
    sums = np.concatenate([[0], np.cumsum(values)]), np.concatenate([[0], np.cumsum(times)])
    low, high = (np.searchsorted(times, times + side * 0.499 * step) for side in (-1, 1))
    means, moments = ((total[high] - total[low]) / (high - low) for total in sums)
    middles = edges[1:] - step / 2
    found = (
        np.diff(np.interp(edges, moments, means)) / step if track.is_position else np.interp(middles, moments, means)
    )
    later = np.searchsorted(times, middles).clip(1, len(times) - 1)
    return np.where(times[later] - times[later - 1] > 2.5 * step, np.nan, found)


def _medians(values: Series, span: int) -> Series:
    padded = np.pad(values, ((0, 0), (span // 2, span // 2)), mode="edge")
    medians: Series = np.median(sliding_window_view(padded, span, axis=1), axis=2)
    return medians
