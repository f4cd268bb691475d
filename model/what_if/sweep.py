"""What if? One design, run for every value of one or two of its fields."""

import math
import os
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from types import MappingProxyType
from typing import Final, Literal, NamedTuple

import numpy as np

from model.designs import carrying
from model.designs.design import Design
from model.designs.placement import Surroundings
from model.engine.pack import Packed, pack, pack_things
from model.errors import Refusal, quote
from model.fields import Declared, Quantity
from model.formats.wrong_values import whole_number_rule, wrong_value
from model.language.messages import joined
from model.parts import Part
from model.pausing import paced, pauses_handled_by
from model.runs.measures import find_measure
from model.runs.run import Outcome
from model.simulate import NO_ROOM, OUTCOMES, simulate, summarise

MOST_CELLS: Final = 10_000
MOST_AXES: Final = 2
_CHUNK: Final = 25
"""Cells. Preparing them holds the GIL for a few milliseconds."""
SURVEYED: Final = ("goal_time", "fallen")
"""Measures that every cell has. Any other needs each run to be recorded as well, which is slower."""
_THREADS: Final = os.cpu_count() or 1


@dataclass(frozen=True)
class SweepAxis:
    """`count` evenly spaced values of the field at a path such as `ramp-1.angle`, both ends included."""

    path: str
    low: float
    high: float
    count: int

    def __post_init__(self) -> None:
        for name in ("low", "high"):
            if not Quantity().allows(value := getattr(self, name)) or abs(value) > 1e12:
                raise Refusal(
                    "{owner}: {name} is {value}, which no field can be.",
                    owner=quote(self.path),
                    name=name,
                    value=quote(value),
                    field=name,
                )
        if isinstance(self.count, bool) or not isinstance(self.count, int) or not 1 <= self.count <= MOST_CELLS:
            problem = wrong_value("count", quote(self.count), whole_number_rule(1, MOST_CELLS))
            raise Refusal(joined((quote(self.path), problem), ": "), field="count")

    @cached_property
    def values(self) -> tuple[float, ...]:
        # Rounded, so that the cell between 0.2 and 0.4 is the design that a user gets by typing 0.3.
        inner = [round(value, 10) + 0.0 for value in np.linspace(self.low, self.high, self.count)[1:-1].tolist()]
        return (self.low + 0.0, *inner, self.high + 0.0)[: self.count]


class Cell(NamedTuple):
    """What `simulate` gives for one design of a sweep. An `invalid` cell has only its values and its problem."""

    number: int
    """Its place in the sweep, in which the last axis changes fastest."""
    values: dict[str, float]
    outcome: Outcome | Literal["invalid"]
    goal_time: float | None = None
    fallen: int | None = None
    closest: float | None = None
    """The least distance in px to a goal from the centre of anything that it wants; None without a goal."""
    problem: str | None = None
    measures: Mapping[str, float | None] = MappingProxyType({})
    """Those that the sweep was asked for, by name."""


@cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(_THREADS, thread_name_prefix="sweep")


class Sweep:
    """A what-if map. Making one checks it and runs nothing. `seconds` takes the place of the design's own.

    If it `carries`, what is fixed to a varied thing goes with it, as on the board. Otherwise only the values change.

    >>> [cell.outcome for cell in Sweep(Design(), [SweepAxis("ball.bounce", 0, 2, 3)]).cells()]
    ['settled', 'timeout', 'invalid']
    """

    def __init__(
        self,
        design: Design,
        axes: Sequence[SweepAxis],
        *,
        seconds: float | None = None,
        measures: Sequence[str] = (),
        carries: bool = False,
    ) -> None:
        self.design, self.axes, self._carries = design.with_ending(seconds), tuple(axes), carries
        self.measures = {name: find_measure(self.design, name) for name in measures}
        if not 1 <= len(self.axes) <= MOST_AXES:
            raise Refusal("A sweep varies one or two fields, not {number}.", number=len(self.axes))
        self.size = math.prod(axis.count for axis in self.axes)
        if self.size > MOST_CELLS:
            raise Refusal(
                "That is {number} runs; a sweep has at most {most}.", number=self.size, most=MOST_CELLS, field="count"
            )
        self._targets = [self._target(axis.path) for axis in self.axes]
        if len(set(self._targets)) < len(self._targets):
            raise Refusal("{name} is varied twice. Choose two different fields.", name=quote(self.axes[0].path))
        self._surroundings = Surroundings(design.things)
        self._may_meet = all(place >= 0 and design.things[place].kept_apart for place, _ in self._targets)
        """Whether the varied parts must be checked together, since one may take the other's place."""
        self._is_joined = any(thing.anchors() or thing.pitch_radius for thing in design.things)
        """Then one part's value can move another, or spoil a rope's path, so each cell's design is made whole."""
        self._changed: dict[tuple[int, tuple[tuple[str, float], ...]], Declared] = {}
        self.cancelled = False

    def values_at(self, number: int) -> dict[str, float]:
        places = divmod(number, self.axes[-1].count)[-len(self.axes) :]
        return {axis.path: axis.values[place] for axis, place in zip(self.axes, places, strict=True)}

    def design_at(self, number: int) -> Design:
        """A cell's design, to load or to `simulate` for its trail. Refused if it is not allowed."""
        return (carrying.with_values if self._carries else Design.with_values)(self.design, self.values_at(number))

    def cells(self) -> list[Cell]:
        return [cell for chunk in self.chunks() for cell in chunk]

    def cells_in(self, numbers: range) -> list[Cell]:
        """Some cells, worked out on this thread, for a server that shares out the cores itself."""
        return self._run(*self._prepared(numbers))

    def chunks(self) -> Iterator[list[Cell]]:
        """The cells in order, a few at a time, worked out on every core."""
        prepared = (self._submit(range(first, min(first + _CHUNK, self.size))) for first in range(0, self.size, _CHUNK))
        waiting = deque(islice(prepared, 2 * _THREADS))
        try:
            while waiting and not self.cancelled:
                cells = waiting.popleft().result()
                if not self.cancelled:
                    waiting.extend(islice(prepared, 1))
                    yield cells
        except CancelledError:
            return
        finally:
            if waiting:  # The reader has gone.
                self.cancel()

    def cancel(self) -> None:
        """From any thread."""
        self.cancelled = True

    def _stop_if_cancelled(self, _: float | None) -> None:
        if self.cancelled:
            raise CancelledError

    def _target(self, path: str) -> tuple[int, str]:
        """The place in `design.things` (-1 for the design itself) and the name of a numeric field."""
        owner, field = self.design.locate(path)
        if not isinstance(field, Quantity):
            raise Refusal("{name} is not a number, so it cannot be varied.", name=quote(path))
        place = next((place for place, thing in enumerate(self.design.things) if thing is owner), -1)
        return place, path.rpartition(".")[2]

    def _packed(self, values: Sequence[float]) -> Packed:
        """What `design_at` would give or refuse for these values, found without building the whole design."""
        by_owner: dict[int, tuple[tuple[str, float], ...]] = {}
        for (place, name), value in zip(self._targets, values, strict=True):
            by_owner[place] = (*by_owner.get(place, ()), (name, value))
        changed = {place: self._change(place, fields) for place, fields in by_owner.items()}
        parts = {place: thing for place, thing in changed.items() if isinstance(thing, Part)}
        if self._may_meet:
            self._surroundings.check(*parts.values())
        own = changed.get(-1, self.design)
        assert isinstance(own, Design)
        things = [parts.get(place, thing) for place, thing in enumerate(self.design.things)]
        return pack_things(things, own)

    def _change(self, place: int, fields: tuple[tuple[str, float], ...]) -> Declared:
        changed = self._changed.get((place, fields))
        if changed is None:
            bare = {"ball": None, "parts": ()} if place < 0 else {}
            changed = (self.design if place < 0 else self.design.things[place]).replace(**dict(fields), **bare)
            if isinstance(changed, Part) and not self._may_meet:
                self._surroundings.check(changed)
            if len(fields) < len(self.axes):  # It comes again for each value of the other axis.
                self._changed[place, fields] = changed
        return changed

    def _submit(self, numbers: range) -> Future[list[Cell]]:
        cells, allowed = self._prepared(numbers)

        def run() -> list[Cell]:
            with pauses_handled_by(self._stop_if_cancelled):
                return self._run(cells, allowed)

        return _pool().submit(run)

    def _prepared(self, numbers: range) -> tuple[list[Cell], list[Packed]]:
        cells, allowed = [], []
        for number in paced(numbers):
            cell = Cell(number, self.values_at(number), "invalid")
            try:
                values = list(cell.values.values())
                allowed.append(pack(self.design_at(number)) if self._is_joined else self._packed(values))
            except Refusal as refusal:
                cell = cell._replace(problem=str(refusal))
            cells.append(cell)
        return cells, allowed

    def _run(self, cells: list[Cell], allowed: list[Packed]) -> list[Cell]:
        """The cells are all `invalid` so far. Each that has no problem has its design in `allowed`."""
        summaries = iter(summarise(allowed).tolist())
        cells = [cell if cell.problem else _filled(cell, *next(summaries)) for cell in cells]
        return [self._measured(cell) for cell in paced(cells)] if self.measures else cells

    def _measured(self, cell: Cell) -> Cell:
        if cell.problem:
            return cell._replace(measures=dict.fromkeys(self.measures))
        if all(name in SURVEYED for name in self.measures):
            return cell._replace(measures={name: getattr(cell, name) for name in self.measures})
        run = simulate(self.design_at(cell.number))
        return cell._replace(measures={name: measure.read(run) for name, measure in self.measures.items()})


def _filled(cell: Cell, goal_time: float, closest: float, outcome: int, fallen: int) -> Cell:
    if outcome not in OUTCOMES:
        return cell._replace(problem=NO_ROOM)
    return Cell(cell.number, cell.values, OUTCOMES[outcome], _finite(goal_time), fallen, _finite(closest))


def _finite(value: float) -> float | None:
    return value if value < math.inf else None
