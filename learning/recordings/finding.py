"""Telling the collision from the launch, the end stops and the hands.

Nothing here knows the masses, so neither the choice of moment nor a sensor's direction can be made to fit momentum.
"""

from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from learning.recordings.fitting import Interval, VelocityFit, fit
from learning.recordings.recording import CartMotion
from learning.recordings.speeds import Speeds, Steady
from model.errors import Refusal
from model.runs.run import Series

INTERVAL_SECONDS = 0.4
_LONGEST_IMPACT = 1.0
"""Magnets take some tenths of a second."""
_SUDDEN = 0.1
"""Seconds within which a spring has done its work, and a hand has not."""
_SLACKS = (1, 2, 0.5)
_WEAKEST = 0.2
"""As a share of the top speed. Less is a nudge."""


class Intervals(NamedTuple):
    before: Interval
    after: Interval


@dataclass(frozen=True)
class Impact:
    """Two steady intervals, between which both carts' velocities change."""

    intervals: Intervals
    fits: list[list[VelocityFit]]
    """By interval and cart."""
    before: Series
    after: Series
    """Each cart's velocity, as its own sensor has it."""
    error: float
    """In m/s. A smaller difference between two velocities may be scatter."""
    is_reversed: bool
    is_sudden: bool = False

    @property
    def closing(self) -> tuple[float, float]:
        """The first cart's velocity less the second's, before and after."""
        turn = np.array([1, 1 if self.is_reversed else -1])
        return float(self.before @ turn), float(self.after @ turn)

    @property
    def pause(self) -> float:
        return self.intervals.after.start - self.intervals.before.end

    @property
    def strength(self) -> float:
        return abs(self.closing[0] - self.closing[1])

    @property
    def starts_together(self) -> bool:
        return abs(self.closing[0]) <= max(0.1 * abs(self.closing[1]), self.error)

    @property
    def bounces_or_sticks(self) -> bool:
        """Rather than passing through, or speeding away."""
        before, after = self.closing
        return not self.starts_together and after / before <= 0.15 + self.error / abs(before)

    @property
    def reads_as_one(self) -> bool:
        """Whether the sensors agree on both sides, as they do for carts that are stuck together."""
        allowed = self.error + 0.02 * np.abs([self.before, self.after]).max()
        return bool(max(np.ptp(self.before), np.ptp(self.after)) <= allowed)

    def is_at_rest(self, velocities: Series) -> bool:
        return bool(np.abs(velocities).max() <= self.error + 0.02 * self.strength)


def impact_between(motion: CartMotion, intervals: Intervals, facing: bool | None, *, is_sudden: bool = False) -> Impact:
    """Carts push each other apart, so their velocities change in opposite directions. Where two sensors show both
    changing the same way, one faces the other way. `facing` overrules that.
    """
    fits = [[fit(track, interval) for track in motion.tracks] for interval in intervals]
    before, after = (np.array([it.velocity[0] for it in side]) for side in fits)
    error = max(0.008, 4 * max(it.scatter for side in fits for it in side))
    change = after - before
    same_way = bool(change.prod() > 0 and np.abs(change).min() > error) and not motion.one_frame
    return Impact(intervals, fits, before, after, error, same_way if facing is None else facing, is_sudden)


def find(motion: CartMotion, speeds: Speeds, facing: bool | None) -> Impact | None:
    """The first real impact. What follows it is the carts' coming to a stop."""
    impacts: list[Impact] = []
    for slack in _SLACKS:
        impacts = impacts or [it for it in _changes(motion, speeds, facing, slack) if _could_be_impact(it, facing)]
    strong = [it for it in impacts if it.strength >= _WEAKEST * speeds.top]
    real = [it for it, then in pairwise([*strong, None]) if it and not (then and _is_launch(motion, it, then))]
    return next(iter(real), None)


def _could_be_impact(impact: Impact, facing: bool | None) -> bool:
    change = (impact.after - impact.before) * [1, -1 if impact.is_reversed else 1]
    if change.prod() >= 0 or np.abs(change).min() <= max(impact.error, 0.04 * np.abs(change).max()):
        return False
    if impact.reads_as_one and facing is None:  # An end stop or a hand, unless they spring from rest.
        return impact.is_sudden and impact.is_at_rest(impact.before)
    return impact.starts_together or impact.bounces_or_sticks


def _is_launch(motion: CartMotion, start: Impact, then: Impact) -> bool:
    """Two carts that are launched at once and collide look much like two that spring apart and are caught."""
    if not start.starts_together or not then.bounces_or_sticks:
        return False
    goes_straight_on = bool(np.abs(then.before - start.after).max() < 0.25 * start.strength)
    is_still_pushed = np.ptp(start.intervals.after) < INTERVAL_SECONDS / 2
    if is_still_pushed or (goes_straight_on and start.is_reversed != then.is_reversed):
        return True
    if not all(track.is_position for track in motion.tracks):
        closes = False
    else:
        moments = [start.intervals.before.end, then.intervals.before.end]
        first, second = (np.interp(moments, track.times, track.values[:, 0]) for track in motion.tracks)
        # Detectors that face each other each measure from their own end.
        gaps = -(first + second) if then.is_reversed else np.abs(first - second)
        closes = bool(gaps[1] < gaps[0])
        if motion.one_frame:
            return closes
    is_caught = then.is_at_rest(then.after) and (start.is_sudden or not then.is_sudden)
    is_by_hand = not start.is_sudden and then.pause < start.pause + 2 * _SUDDEN
    return goes_straight_on and not is_caught and (closes or is_by_hand)


def _changes(motion: CartMotion, speeds: Speeds, facing: bool | None, slack: float) -> list[Impact]:
    found = []
    for before, after in pairwise(speeds.steady(slack)):
        if (pause := speeds.edges[after.first] - speeds.edges[before.end]) <= _LONGEST_IMPACT:
            intervals = Intervals(_beside(speeds, before, -1), _beside(speeds, after, 1))
            is_sudden = bool(pause <= max(_SUDDEN, 1.5 * speeds.step) + 1e-6)
            with suppress(Refusal):  # Too few readings.
                found.append(impact_between(motion, intervals, facing, is_sudden=is_sudden))
    return found


def _beside(speeds: Speeds, steady: Steady, side: int) -> Interval:
    """The part of a steady interval that is nearest the impact, without the impact's own tail."""
    steps = np.arange(*steady)[::side]
    wanted = max(5, round(INTERVAL_SECONDS / speeds.step))
    for _ in range(wanted):
        values = speeds.values[:, steps[:wanted]]
        miss = np.abs(values[:, 0] - np.nanmedian(values[:, :5], axis=1)).max()
        if len(steps) <= 3 or miss <= 2.5 * speeds.scatter + 0.015 * speeds.top:
            break
        steps = steps[1:]
    steps = steps[1 : wanted + 1] if len(steps) > 5 else steps
    steps = steps[:-1] if 5 < len(steps) < wanted else steps
    return Interval(float(speeds.edges[steps.min()]), float(speeds.edges[steps.max() + 1]))


def lost_cart(speeds: Speeds, impact: Impact) -> tuple[int, float] | None:
    """A cart whose sensor goes dead just after the impact, and when. A cart that is hit stops during the impact."""
    first = int(np.searchsorted(speeds.times, impact.intervals.before.end))
    top, still = speeds.top, 0.006 + speeds.scatter / 2
    for cart in (0, 1):
        settled = next((it.first for it in speeds.steady(1, (1 - cart,)) if it.first >= first), None)
        dead = next(
            (it for it in speeds.steady(0.5, (cart,)) if it.end > first and _is_still(speeds, cart, it, still)), None
        )
        if settled is None or dead is None or dead.first < first:
            continue
        between = np.nan_to_num(speeds.values[cart, settled : dead.first])
        has_leapt = np.abs(np.nan_to_num(speeds.values[cart, first : dead.first])).max(initial=0) > 3 * top
        lingers = (
            len(between) > 1
            and (len(between) < 5 or len(between) * speeds.step < 0.18)
            and abs(between[-2:].mean()) > max(0.08 * top, 4 * still)
            and np.median(np.abs(between)) > 0.6 * np.abs(between).max()  # A magnet's push fades instead.
            and abs(between.mean() - impact.before[cart]) > 0.25 * top
        )
        if (has_leapt or lingers) and speeds.edges[dead.first] < impact.intervals.after.end + 2 * speeds.step:
            return cart, float(speeds.edges[dead.first])
    return None


def _is_still(speeds: Speeds, cart: int, steady: Steady, still: float) -> bool:
    return bool(abs(np.nanmedian(speeds.values[cart, steady.first : steady.end][:10])) <= still)
