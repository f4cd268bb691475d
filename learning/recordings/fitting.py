"""A cart's velocity over an interval of time."""

from typing import NamedTuple

import numpy as np

from learning.recordings.recording import CartReadings
from model.errors import Refusal
from model.runs.run import Series

SCALE_ERROR, LEAST_ERROR = 0.02, 0.002
"""A sensor's calibration, as a share of the speed, and its resolution in m/s."""
_LEAST_READINGS = 3
_STRAY = 0.003
"""In m, or ten times it in m/s. A reading that is nearer than this to the line is never left out."""


class Interval(NamedTuple):
    start: float
    end: float


class VelocityFit(NamedTuple):
    velocity: Series
    """By axis."""
    scatter: float
    """The standard error along the first."""
    time: float
    """The middle of the readings."""

    def uncertainty(self, impact: float, acceleration: float) -> float:
        """Friction goes on acting between the interval and the impact, so what it takes in that time counts."""
        friction = acceleration * (self.time - impact)
        parts = [2 * self.scatter, friction, SCALE_ERROR * self.velocity[0], LEAST_ERROR]
        return float(np.linalg.norm(parts))


def fit(track: CartReadings, interval: Interval) -> VelocityFit:
    """The least-squares slope of the positions, or the mean of the velocities, without stray echoes."""
    inside = slice(*np.searchsorted(track.times, [interval.start - 1e-6, interval.end + 1e-6]))
    times, values = track.times[inside], track.values[inside]
    if len(times) < _LEAST_READINGS:
        raise Refusal(f"An interval needs at least {_LEAST_READINGS} readings of each cart. Make it longer.")
    usual = _usual(times, values[:, 0], _STRAY if track.is_position else 10 * _STRAY)
    middle = float(times[usual].mean())
    times, values = times[usual] - middle, values[usual]
    order = int(track.is_position)
    line = np.polynomial.polynomial.polyfit(times, values, order)
    # The scatter is taken about a curve, as friction bends the line.
    degree = min(order + 1, len(times) - 2)
    curve = np.polynomial.polynomial.polyfit(times, values[:, 0], degree)
    misses = values[:, 0] - np.polynomial.polynomial.polyval(times, curve)
    variance = (misses**2).sum() / (len(times) - degree - 1) / (times ** (2 * order)).sum()
    return VelocityFit(line[order], float(np.sqrt(variance)), middle)


def _usual(times: Series, values: Series, least: float) -> np.ndarray:
    half = len(times) // 2
    slope = np.median((values[-half:] - values[:half]) / (times[-half:] - times[:half]))
    misses = np.abs(values - slope * times - np.median(values - slope * times))
    usual = misses <= max(least, 6 * np.median(misses))
    return usual if usual.sum() > _LEAST_READINGS else np.ones_like(usual)
