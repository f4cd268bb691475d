"""Telling the collision from the launch, the end stops and the hands.

Nothing here knows the masses, so neither the choice of moment nor a sensor's direction can be made to fit momentum.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from learning.recordings.fitting import Interval, VelocityFit, fit
from learning.recordings.recording import CartMotion
from learning.recordings.speeds import Speeds, Steady
from learning.words.wording import seconds
from model.errors import Refusal
from model.language.messages import Message
from model.pausing import paced
from model.runs.run import Series

INTERVAL_SECONDS = 0.4
_LONGEST_IMPACT = 1.0
"""Magnets take some tenths of a second."""
_SUDDEN = 0.1
"""Seconds within which a spring has done its work, and a hand has not."""
_SLACKS = (1, 2, 0.5)
_WEAKEST = 0.2
"""As a share of the top speed. Less is a nudge."""
_MOST_UNEQUAL, _MOST_UNEQUAL_CHOSEN = 12, 50
"""The largest ratio of the two carts' changes, and so of their masses, in an impact that is found or pointed out."""

_NOT_AROUND = Message("The carts meet at {time}, which is not between the two intervals. Put one on each side of it.")
_TOO_NEAR = Message("An interval reaches into the impact at {time}. Move it a little further away.")
_NOTHING_BETWEEN = Message(
    "There is no collision between these intervals: the two carts' velocities do not change together there. "
    "Put one interval on each side of the impact."
)
_UNSTEADY = (
    Message(
        "The carts do not roll steadily from the interval before up to the impact. Move it to just before the impact."
    ),
    Message(
        "The carts do not roll steadily from the impact through the interval after. Move it to just after the impact."
    ),
)


class Intervals(NamedTuple):
    before: Interval
    after: Interval


@dataclass(frozen=True)
class Impact:
    """Two steady intervals, between which both carts' velocities change."""

    intervals: Intervals
    fits: list[list[VelocityFit]]
    """By interval and cart."""
    time: float
    lag: float
    """Seconds between one cart's change and the other's."""
    error: float
    """In m/s. A smaller difference between two velocities may be scatter."""
    is_reversed: bool
    is_sudden: bool

    @cached_property
    def before(self) -> Series:
        """Each cart's velocity as its own sensor has it, carried to the moment of impact."""
        return np.array([it.at(self.time) for it in self.fits[0]])

    @cached_property
    def after(self) -> Series:
        return np.array([it.at(self.time) for it in self.fits[1]])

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
    def is_bump(self) -> bool:
        """Whether it can be neither a launch of both carts nor a catch."""
        return self.bounces_or_sticks and not self.is_at_rest(self.after)

    @property
    def reads_as_one(self) -> bool:
        """Whether the sensors agree on both sides, as they do for carts that are stuck together."""
        allowed = self.error + 0.02 * np.abs([self.before, self.after]).max()
        return bool(max(np.ptp(self.before), np.ptp(self.after)) <= allowed)

    def is_at_rest(self, velocities: Series) -> bool:
        return bool(np.abs(velocities).max() <= self.error + 0.02 * self.strength)


def find(motion: CartMotion, speeds: Speeds, facing: bool | None) -> Impact | None:
    """The first real impact. What follows it is the carts' coming to a stop."""
    for slack in _SLACKS:
        changes = _changes(motion, speeds, facing, slack)
        strong = (it for it in changes if it.strength >= _WEAKEST * speeds.top)
        impacts = (it for it in strong if _could_be_impact(it, speeds, facing))
        for impact, then in pairwise(chain(impacts, [None])):
            if impact and not (then and _is_launch(motion, impact, then)):
                return impact
    return None


def chosen(
    motion: CartMotion, speeds: Speeds, intervals: Intervals, facing: bool | None, found: Impact | None
) -> Impact:
    """The impact between intervals that a person set. There must be one, and nothing else."""
    before, after = intervals
    if before.end > after.start:
        raise Refusal("The interval before must end before the interval after begins.")
    if found and facing is None:  # Moving an interval turns no sensor round.
        facing = found.is_reversed
    impact = _impact_between(motion, speeds, intervals, facing)
    if found and before.end <= found.time <= after.start:
        impact = replace(impact, time=found.time)
        bump = Interval(found.intervals.before.end, found.intervals.after.start)
        if before.end > (bump.start + found.time) / 2 or after.start < (found.time + bump.end) / 2:
            raise Refusal(_TOO_NEAR.format(time=seconds(found.time)))
    else:
        # Beside a known impact, a start from rest is the launch and a stop is the catch.
        is_other = not found or (impact.is_bump and not before.start <= found.time <= after.end)
        if not is_other or not _could_be_impact(impact, speeds, facing, _MOST_UNEQUAL_CHOSEN):
            why = _NOT_AROUND.format(time=seconds(found.time)) if found else _NOTHING_BETWEEN
            raise Refusal(why)
        bump = Interval(impact.time - _LONGEST_IMPACT / 2, impact.time + _LONGEST_IMPACT / 2)
    stretches = (before.start, max(before.end, bump.start)), (min(after.start, bump.end), after.end)
    for fits, (start, end), refusal in zip(impact.fits, stretches, _UNSTEADY, strict=True):
        steps = (speeds.times > start) & (speeds.times < end)
        misses = np.nan_to_num(speeds.lasting[:, steps] - [it.at(speeds.times[steps]) for it in fits])
        if np.abs(misses).max(initial=0) > 1.5 * speeds.wobble or any(it.is_pushed for it in fits):
            raise Refusal(refusal)
    return impact


def _impact_between(motion: CartMotion, speeds: Speeds, intervals: Intervals, facing: bool | None) -> Impact:
    """Carts push each other apart, so their velocities change in opposite directions. Where two sensors show both
    changing the same way, one faces the other way. `facing` overrules that.
    """
    fits = [[fit(track, it, away) for track in motion.tracks] for it, away in zip(intervals, (-1, 1), strict=True)]
    gap = Interval(intervals.before.end, intervals.after.start)
    moments = [_moment(speeds, cart, gap, fits[0][cart], fits[1][cart]) for cart in (0, 1)]
    changes = [float(after.at(at) - before.at(at)) for before, after, at in zip(*fits, moments, strict=True)]
    time = float(np.average(moments, weights=np.square(changes) + 1e-12))
    error = max(0.008, 4 * max(it.scatter for side in fits for it in side))
    same_way = changes[0] * changes[1] > 0 and not motion.one_frame
    is_sudden = _is_sudden(gap.end - gap.start, speeds)
    lag = abs(moments[0] - moments[1])
    return Impact(intervals, fits, time, lag, error, same_way if facing is None else facing, is_sudden)


def _is_sudden(pause: float, speeds: Speeds) -> bool:
    return bool(pause <= max(_SUDDEN, 1.5 * speeds.step) + 1e-6)


def _moment(speeds: Speeds, cart: int, gap: Interval, before: VelocityFit, after: VelocityFit) -> float:
    """When half of this cart's change has happened."""
    steps = slice(*np.searchsorted(speeds.times, gap))
    times = speeds.times[steps]
    with np.errstate(all="ignore"):
        to_come = (speeds.values[cart, steps] - after.at(times)) / (before.at(times) - after.at(times))
    # The first and last quarters count as none and all, so that scatter does not add up over a long gap.
    shares = np.nan_to_num(2 * to_come - 0.5, nan=0.5).clip(0, 1)
    return gap.start + (gap.end - gap.start) * (float(shares.mean()) if len(shares) else 0.5)


def _could_be_impact(impact: Impact, speeds: Speeds, facing: bool | None, unequal: float = _MOST_UNEQUAL) -> bool:
    """Two carts push each other equally, oppositely and at once. A hand or an end stop pushes one, or both alike."""
    change = (impact.after - impact.before) * [1, -1 if impact.is_reversed else 1]
    doubts = [sum(it.uncertainty(impact.time) for it in cart) for cart in zip(*impact.fits, strict=True)]
    least = np.maximum(doubts, max(impact.error, np.abs(change).max() / unequal))
    # A change that appears only once the velocities have been carried is no change.
    seen = np.array([after.velocity[0] - before.velocity[0] for before, after in zip(*impact.fits, strict=True)])
    if change.prod() >= 0 or (np.abs([change, seen]) <= least).any() or impact.lag > max(_SUDDEN, 2 * speeds.step):
        return False
    if any(it.is_pushed for side in impact.fits for it in side):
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


def _changes(motion: CartMotion, speeds: Speeds, facing: bool | None, slack: float) -> Iterator[Impact]:
    for before, after in paced(list(pairwise(speeds.steady(slack)))):
        if (pause := speeds.edges[after.first] - speeds.edges[before.end]) <= _LONGEST_IMPACT:
            intervals = Intervals(_beside(speeds, before, -1), _beside(speeds, after, 1))
            means = [speeds.values[:, slice(*np.searchsorted(speeds.times, it))].mean(axis=1) for it in intervals]
            changes = np.abs(means[1] - means[0])
            if changes.min() < changes.max() / _MOST_UNEQUAL_CHOSEN:  # Plainly one cart's, so not worth fitting.
                continue
            is_sudden = _is_sudden(pause, speeds)
            with suppress(Refusal):  # Too few readings.
                yield replace(_impact_between(motion, speeds, intervals, facing), is_sudden=is_sudden)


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
        # A sensor that is losing its cart reads now faster, now slower. A magnet's push fades evenly.
        is_ragged = np.nan_to_num(speeds.zigzags[cart, settled : dead.first]).max(initial=0) > speeds.wobble
        lingers = (
            len(between) > 1
            and (len(between) < 5 or len(between) * speeds.step < (INTERVAL_SECONDS if is_ragged else 0.18))
            and abs(between[-2:].mean()) > max(0.08 * top, 4 * still)
            and (is_ragged or np.median(np.abs(between)) > 0.6 * np.abs(between).max())
            and abs(between.mean() - impact.before[cart]) > 0.25 * top
        )
        if (has_leapt or lingers) and speeds.edges[dead.first] < impact.intervals.after.end + 2 * speeds.step:
            return cart, float(speeds.edges[dead.first])
    return None


def _is_still(speeds: Speeds, cart: int, steady: Steady, still: float) -> bool:
    return bool(abs(np.nanmedian(speeds.values[cart, steady.first : steady.end][:10])) <= still)
