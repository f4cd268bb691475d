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
_REACHES = (0.9, 0.6, 0.4, 0.25)
"""Seconds beyond an interval, longest first."""
_ROUGHER = 1.3
"""If more readings lie this much further from a smooth curve, they hold a launch, a hand or an end stop."""
_USUAL_FRICTION, _MOST_FRICTION = 0.05, 0.6
"""In m/s²."""
_LEAST_ROLL = 0.12
"""Seconds. A cart that stops sooner may have been stopped by the end of a magnet's push."""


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
    acceleration: float
    """From friction or a slope, along the first axis."""
    acceleration_scatter: float

    @property
    def is_pushed(self) -> bool:
        return abs(self.acceleration) > _MOST_FRICTION

    def at(self, time: float | Series) -> Series:
        """The velocity along the first axis, carried to another time."""
        return np.asarray(self.velocity[0] + self.acceleration * (time - self.time))

    def uncertainty(self, time: float) -> float:
        """Friction need not stay the same all the way to that time, so half of what it takes counts."""
        carrying = np.hypot(2 * self.acceleration_scatter, self.acceleration / 2) * (time - self.time)
        return float(np.linalg.norm([2 * self.scatter, carrying, SCALE_ERROR * self.velocity[0], LEAST_ERROR]))


class _Curve(NamedTuple):
    """Of constant acceleration, through some readings."""

    acceleration: float
    variance: float
    """Of the acceleration."""
    miss: float
    """The standard deviation of the readings about it."""


def fit(track: CartReadings, interval: Interval, away: int) -> VelocityFit:
    """The least-squares slope of the positions, or the mean of the velocities, without stray echoes.

    An interval is too short to show friction well. That is read from as much more of the same smooth motion as there
    is on the side `away` from the impact, which is −1 for earlier and 1 for later.
    """
    times, values = _readings(track, interval)
    middle, order = float(times.mean()), int(track.is_position)
    line = np.polynomial.polynomial.polyfit(times - middle, values, order)
    own = curve = _curve(times, values[:, 0], order)
    if away > 0 and (stopping := _rolling_to_rest(track, interval, own)):
        return stopping
    for reach in _REACHES:
        # The half that is nearer the impact is left out, as magnets begin to push there.
        far = interval.end + reach if away > 0 else interval.start - reach
        try:
            more_times, more_values = _readings(track, Interval(min(middle, far), max(middle, far)))
        except Refusal:
            break
        wider = _curve(more_times, more_values[:, 0], order)
        agrees = abs(wider.acceleration - own.acceleration) <= 3 * np.sqrt(own.variance) + _USUAL_FRICTION
        if agrees and len(more_times) >= len(times) and wider.miss <= _ROUGHER * own.miss + 1e-5:
            curve = wider
            break
    # Readings that say little about friction must not be carried far by their scatter.
    trust = 1 / (1 + curve.variance / _USUAL_FRICTION**2)
    scatter = own.miss / float(np.sqrt(((times - middle) ** (2 * order)).sum()))
    doubt = _USUAL_FRICTION * float(np.sqrt(1 - trust))
    return VelocityFit(line[order], scatter, middle, trust * curve.acceleration, doubt)


def _rolling_to_rest(track: CartReadings, interval: Interval, own: _Curve) -> VelocityFit | None:
    """A slow cart that friction stops, in the interval or just after. Its rest says nothing of its velocity."""
    times, values = _readings(track, Interval(interval.start, interval.end + _REACHES[-1]))
    order, stops = int(track.is_position), np.linspace(times[0] + _LEAST_ROLL, times[-1], 30)
    if len(times) <= 2 * _LEAST_READINGS or stops[0] >= stops[-1]:
        return None
    shapes = np.maximum(stops[:, None] - times, 0) ** (order + 1)
    if track.is_position:  # It may come to rest anywhere.
        shapes, values = shapes - shapes.mean(axis=1, keepdims=True), values - values.mean(axis=0)
    sizes = np.square(shapes).sum(axis=1)
    terms = shapes @ values / sizes[:, None]
    misses = np.linalg.norm(values[:, 0] - terms[:, :1] * shapes, axis=1) / np.sqrt(len(times) - 3)
    best = int(misses.argmin())
    miss, acceleration = misses[best], terms[best] * (2 if order else -1)
    is_better = _ROUGHER * miss < _curve(times, values[:, 0], order).miss and miss <= _ROUGHER * own.miss + 1e-5
    if not is_better or best == 0 or abs(acceleration[0]) > _MOST_FRICTION:
        return None
    roll, doubt = (stops[best] - times[0]) / 2, float((order + 1) * miss / np.sqrt(sizes[best]))
    return VelocityFit(-acceleration * roll, doubt * roll, float(stops[best] - roll), float(acceleration[0]), doubt)


def _readings(track: CartReadings, interval: Interval) -> tuple[Series, Series]:
    inside = slice(*np.searchsorted(track.times, [interval.start - 1e-6, interval.end + 1e-6]))
    times, values = track.times[inside], track.values[inside]
    if len(times) < _LEAST_READINGS:
        raise Refusal(
            "An interval needs at least {number} readings of each cart. Make it longer.", number=_LEAST_READINGS
        )
    usual = _usual(times, values[:, 0], _STRAY if track.is_position else 10 * _STRAY)
    return times[usual], values[usual]


def _curve(times: Series, values: Series, order: int) -> _Curve:
    """`order` is 1 for positions and 0 for velocities."""
    degree = min(order + 1, len(times) - 2)
    powers = np.vander(times - times.mean(), degree + 1)
    solver = np.linalg.pinv(powers)
    terms = solver @ values
    miss = float(np.sqrt(((values - powers @ terms) ** 2).sum() / (len(times) - degree - 1)))
    if degree <= order:
        return _Curve(0, np.inf, miss)
    return _Curve(float(degree * terms[0]), float((degree * miss) ** 2 * (solver[0] ** 2).sum()), miss)


def _usual(times: Series, values: Series, least: float) -> np.ndarray:
    half = len(times) // 2
    slope = np.median((values[-half:] - values[:half]) / (times[-half:] - times[:half]))
    misses = np.abs(values - slope * times - np.median(values - slope * times))
    usual = misses <= max(least, 6 * np.median(misses))
    return usual if usual.sum() > _LEAST_READINGS else np.ones_like(usual)
