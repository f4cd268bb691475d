"""A file's runs, and the two carts' motion in one of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from learning.recordings import headings
from learning.recordings.cells import MOST_BLOCKS, TOO_MANY_RUNS, NumberBlock, blocks_of
from learning.recordings.headings import LENGTHS, TIMES, UNITS, RecordingColumn
from model.errors import Refusal, quote
from model.language import amounts
from model.language.messages import Message, joined
from model.language.reader import Phrase
from model.runs.run import Series

LEAST_READINGS = 8
LONGEST_SECONDS = 600
_LONGEST_TRACK = 6
"""In metres. A cart that seems to go further was not measured in them."""
_LEAST_LEAP = 0.02
"""In metres."""
_ONE_BODY = Message("This is a recording of one body. To check momentum, both carts must be in it.")
_TWO_RUNS = Message(
    "{first} and {second} look like two runs of one body. To check momentum, both carts must be in one run. "
    "If these are two carts that were recorded together, choose their columns."
)
_SPEED = Message(
    "The column {heading} holds a speed, which does not say which way the cart went. Export its position x, or vx."
)
_MAY_BE_SPEED = Message(
    "The column {heading} is never negative, so it may hold a speed, which does not say which way the cart went. "
    "Use positions if you have them. If both carts only ever went the same way, choose their columns."
)
_TOO_FEW = Message("The column {heading} has fewer than {number} readings with a time.")
_WHICH = Message("It is not clear which columns are the two carts. Choose them.")


class Unclear(Refusal):
    """A `ColumnChoice` can settle it."""


@dataclass(frozen=True)
class ColumnChoice:
    """What a person says where the file does not. Columns are counted from 1, and 0 leaves one to be found."""

    time: int = 0
    first: int = 0
    second: int = 0
    unit: str = ""
    """Of a cart's column whose heading has none."""
    rate: float = 0
    """Readings a second, in place of a column of times."""


class CartReadings(NamedTuple):
    name: str
    times: Series
    values: Series
    """In m or m/s, by reading and axis. The axis of most motion is the first. It has no gaps."""
    is_position: bool


class CartMotion(NamedTuple):
    tracks: tuple[CartReadings, CartReadings]
    one_frame: bool
    """Whether one camera saw both, so that they share an origin and a direction."""
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class RecordedRun:
    """One run of a recording."""

    above: list[list[str]]
    columns: list[RecordingColumn]
    numbers: Series
    own: list[int]
    """The places of its columns. Other runs may stand beside it."""

    def holding(self, *quantities: str) -> list[int]:
        return [place for place in self.own if self.columns[place].meaning.quantity in quantities]

    def title(self, place: int) -> str:
        return self.columns[place].title or Message("Column {number}", number=place + 1)


def quoted(title: str) -> str:
    """A column's title for a sentence. One that chainlab gave it is still in the reader's language."""
    return joined(('"', title, '"'), "") if isinstance(title, Phrase) else quote(title)


def takes_of(content: bytes) -> list[RecordedRun]:
    takes = [piece for block in blocks_of(content) for take in _side_by_side(block) for piece in _end_to_end(take)]
    if len(takes) > MOST_BLOCKS:
        raise Refusal(TOO_MANY_RUNS)
    return takes


def motion_of(take: RecordedRun, choice: ColumnChoice) -> CartMotion:
    numbers = take.numbers.copy()
    if is_qualisys := headings.is_qualisys(take.above):
        for places in _bodies(take, "position"):  # It writes zeros for a marker that it cannot see.
            numbers[np.ix_((numbers[:, places] == 0).all(axis=1), places)] = np.nan
    is_chosen = bool(choice.first or choice.second)
    bodies = _chosen(take, choice) if is_chosen else _found(take, numbers)
    _check_signed(take, [body[0] for body in bodies], is_chosen=is_chosen)
    axes = min(map(len, bodies))
    spreads = [sum(_spread(numbers[:, body[axis]]) for body in bodies) for axis in range(axes)]
    order = np.argsort(spreads)[::-1]
    tracks, notes = [], list[str]()
    for body in bodies:
        places = [body[axis] for axis in order]
        meaning, title = take.columns[places[0]].meaning, take.title(places[0])
        times, values = _times(take, places[0], choice), numbers[:, places]
        unit = meaning.unit if meaning.unit in UNITS else choice.unit or ("mm" if is_qualisys else "")
        if not unit:
            if meaning.quantity not in ("position", "velocity") or _spread(values[:, 0]) > _LONGEST_TRACK:
                raise Unclear(Message("The heading {heading} gives no unit. Choose one.", heading=quoted(title)))
            unit = "m/s" if meaning.quantity == "velocity" else "m"
            notes.append(Message("The headings give no unit, so lengths are taken to be in metres."))
        is_position = (
            meaning.quantity == "position" if meaning.quantity in ("position", "velocity") else unit in LENGTHS
        )
        whole = np.isfinite(times) & np.isfinite(values).all(axis=1)
        times, firsts = np.unique(times[whole], return_index=True)
        if len(times) < LEAST_READINGS:
            raise Unclear(_TOO_FEW.format(heading=quoted(title), number=LEAST_READINGS))
        if times[-1] - times[0] > LONGEST_SECONDS:
            limit = amounts.exact(LONGEST_SECONDS, "s")
            raise Refusal("A run may last at most {limit}. Export only the seconds around the collision.", limit=limit)
        values = values[whole][firsts] * UNITS[unit]
        usual = ~_leaps(values) if is_position else slice(None)
        is_shared = len({take.columns[it[0]].meaning.label for it in bodies}) == 1
        name = title.removeprefix(f"{meaning.label}:").strip() if is_shared and meaning.label else title
        tracks.append(CartReadings(name, times[usual], values[usual], is_position))
    one_frame = axes > 1 or is_qualisys or headings.is_tracker(take.above)
    return CartMotion((tracks[0], tracks[1]), one_frame, tuple(dict.fromkeys(notes)))


def _check_signed(take: RecordedRun, places: list[int], *, is_chosen: bool) -> None:
    """Tracker's bare v is always a speed. Anyone else's may be a velocity, and a person can say so."""
    for place in places:
        if take.columns[place].meaning.may_be_speed:
            if headings.is_tracker(take.above):
                raise Unclear(_SPEED.format(heading=quoted(take.title(place))))
            if not is_chosen and not (take.numbers[:, places] < 0).any():
                raise Unclear(_MAY_BE_SPEED.format(heading=quoted(take.title(place))))


def _leaps(positions: Series) -> np.ndarray:
    """Stray echoes: readings that are much further from their neighbours than the cart goes between two."""
    from scipy.ndimage import median_filter

    around = median_filter(positions, size=(7, 1), mode="mirror")
    steps = np.abs(np.diff(positions, axis=0, prepend=positions[1:2]))
    allowed = _LEAST_LEAP + 5 * median_filter(steps, size=(15, 1), mode="mirror")
    return np.asarray((np.abs(positions - around) > allowed).any(axis=1))


def _side_by_side(block: NumberBlock) -> list[RecordedRun]:
    columns = headings.columns_under(block.above, block.numbers.shape[1])
    filled = [place for place in range(len(columns)) if np.isfinite(block.numbers[:, place]).any()]

    def take_of(places: list[int]) -> RecordedRun:
        return RecordedRun(block.above, columns, block.numbers, places)

    def has_both(places: list[int]) -> bool:
        return _body_count(take_of(places)) > 1

    labelled: dict[str, list[int]] = {}
    for place in filled:
        labelled.setdefault(columns[place].meaning.label, []).append(place)
    shared = labelled.pop("", [])
    if any(map(has_both, labelled.values())):
        # A clock may have a label of its own, as in "Time (s) Auto".
        others = [it for own in labelled.values() if not _body_count(take_of(own)) for it in own]
        spare = take_of(others).holding("time")
        runs = [sorted(shared + own + ([] if take_of(own).holding("time") else spare)) for own in labelled.values()]
        return [take_of(it) for it in runs if _body_count(take_of(it))]
    clocks = take_of(filled).holding("time")
    runs = [[it for it in filled if start <= it < end] for start, end in pairwise([0, *clocks[1:], len(columns)])]
    runs = [it for it in runs if _body_count(take_of(it))]
    if not any(map(has_both, runs)):  # A clock for each cart.
        runs = [a + b for a, b in zip(runs[::2], runs[1::2], strict=True)] if len(runs) % 2 == 0 else []
        if any(_may_be_two_runs(take_of(it), _carts(take_of(it))) for it in runs):
            runs = []
    return [take_of(it) for it in runs or [filled]]


def _end_to_end(take: RecordedRun) -> Iterator[RecordedRun]:
    """Where the clock starts again, so does a run. Rows that are only out of order are not runs."""
    cuts: list[int] = []
    for clock in take.holding("time")[:1]:
        rows = np.flatnonzero(np.isfinite(take.numbers[:, clock]))
        times = take.numbers[rows, clock]
        restarts = np.flatnonzero((np.diff(times) < 0) & (times[1:] <= np.quantile(times, 0.05))) + 1
        if np.diff([0, *restarts, len(times)]).min() >= LEAST_READINGS:
            cuts = rows[restarts].tolist()
    for numbers in np.split(take.numbers, cuts):
        yield RecordedRun(take.above, take.columns, numbers, take.own)


def _bodies(take: RecordedRun, quantity: str) -> list[list[int]]:
    """Each body's columns, by axis. A heading that comes again is another body's."""
    found: dict[tuple[str, str, int], dict[str, int]] = {}
    for place in take.holding(quantity):
        meaning = take.columns[place].meaning
        name = meaning.label, meaning.body
        again = next(n for n in range(len(take.own)) if meaning.axis not in found.get((*name, n), ()))
        found.setdefault((*name, again), {})[meaning.axis] = place
    # Beside x and y, a column with no axis is their length.
    return [[axes[name] for name in sorted(axes) if name or len(axes) == 1] for axes in found.values()]


def _carts(take: RecordedRun) -> list[list[int]]:
    return max((_bodies(take, quantity) for quantity in ("position", "velocity")), key=len)


def _body_count(take: RecordedRun) -> int:
    return len(_carts(take))


def _may_be_two_runs(take: RecordedRun, bodies: list[list[int]]) -> bool:
    """Whether the first two of these may be one cart, recorded twice. Two runs of one cart look like an explosion."""
    if len(bodies) < 2 or headings.is_tracker(take.above):
        return False
    first, second = (take.columns[body[0]].meaning for body in bodies[:2])
    clocks = take.holding("time")
    if first.label != second.label:
        names = first.label, second.label
        if any(take.columns[it].meaning.label for it in clocks):
            return not all(map(headings.names_body, names))
    elif any(bodies[0][0] < it < bodies[1][0] for it in clocks):
        names = first.body, second.body
    else:  # On one clock, a number is a cart's, unless it is written as programs number their runs.
        return not first.label and "#" in take.title(bodies[0][0]) and headings.is_numbered_run(first.body)
    return names[0] == names[1] or any(map(headings.is_numbered_run, names))


def _found(take: RecordedRun, numbers: Series) -> list[list[int]]:
    """Positions are preferred: a logger smooths its velocities across the impact."""
    for quantity in ("position", "velocity"):
        bodies = _bodies(take, quantity)
        if _may_be_two_runs(take, bodies):
            first, second = (quoted(take.title(body[0])) for body in bodies[:2])
            raise Unclear(_TWO_RUNS.format(first=first, second=second))
        if len(bodies) > 2:  # A marker that never moves is on the track.
            spreads = [max(_spread(numbers[:, place]) for place in body) for body in bodies]
            bodies = [body for body, spread in zip(bodies, spreads, strict=True) if spread > 0.02 * max(spreads)]
        if len(bodies) > 2:
            raise Unclear(_WHICH)
        if len(bodies) == 2:
            return bodies
    others = len(take.own) - len(take.holding("time", "frame"))
    is_one = _body_count(take) == 1 or others < 2
    raise (Unclear if others > 1 else Refusal)(_ONE_BODY if is_one else _WHICH)


def _chosen(take: RecordedRun, choice: ColumnChoice) -> list[list[int]]:
    places = [_place(take, number) for number in (choice.first, choice.second)]
    if places[0] == places[1]:
        raise Unclear(Message("Choose a different column for each cart."))
    bodies = [next((it for it in _bodies(take, "position") if place in it), [place]) for place in places]
    return bodies if bodies[0] != bodies[1] and len(bodies[0]) == len(bodies[1]) else [[place] for place in places]


def _place(take: RecordedRun, number: int) -> int:
    if not number:
        raise Unclear(Message("Choose a column for each cart."))
    if not 1 <= number <= len(take.columns):
        total = len(take.columns)
        raise Unclear(Message("There is no column {number}. The file has {total}.", number=number, total=total))
    return number - 1


def _times(take: RecordedRun, place: int, choice: ColumnChoice) -> Series:
    """From the nearest clock on the left."""
    clocks = [_place(take, choice.time)] if choice.time else take.holding("time") or take.holding("frame")
    if not clocks:
        counted = np.arange(len(take.numbers), dtype=float)
    else:
        clock = max((it for it in clocks if it < place), default=clocks[0])
        counted, meaning = take.numbers[:, clock], take.columns[clock].meaning
        known = counted[np.isfinite(counted)]
        is_count = meaning.quantity == "frame" or (meaning.unit not in TIMES and (known % 1 == 0).all())
        if not is_count:
            return _evened(counted * TIMES.get(meaning.unit, 1))
    if rate := choice.rate or headings.stated_rate(take.above):
        return counted / rate
    raise Unclear(Message("No column gives times in seconds. Choose one, or give the number of readings a second."))


def _evened(times: Series) -> Series:
    """A steady clock whose times were rounded, as 0.03, 0.07, 0.10, is put right. A date's seconds start from 0."""
    rows = np.flatnonzero(np.isfinite(times))
    if len(rows) < LEAST_READINGS:
        return times
    times = times - (start if (start := times[rows].min()) > 1e5 else 0)
    step, start = np.polyfit(rows, times[rows], 1)
    even: Series = start + step * np.arange(len(times))
    return even if 1e-9 < np.abs(even - times)[rows].max() < 0.4 * step else times


def _spread(values: Series) -> float:
    """Without the few furthest readings, which may be stray."""
    known = values[np.isfinite(values)]
    return float(np.ptp(np.quantile(known, [0.02, 0.98]))) if len(known) else 0.0
