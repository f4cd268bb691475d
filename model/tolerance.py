"""Would it work on a real table? Seeded copies of a design, each with every part a little out of place."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Final, Literal

import numpy as np
from numpy.typing import NDArray

from model.design import DEFAULT_SECONDS, Design
from model.errors import Refusal, quote
from model.fields import Quantity
from model.parts import Domino, Goal, Part, Ramp
from model.placement import Surroundings
from model.run import Event, Run
from model.simulate import simulate

COPIES: Final = 200
AMOUNT: Final = Quantity(
    3.0, bounds=(0, 50), step=1, unit="px", label="Misplacement", doc="How far a part may be from its place."
)
CONFIDENCE: Final = 0.95
TRAIL_RATE: Final = 20
TRAIL_POINTS: Final = 200
_DRAWS: Final = 20
"""A part for which this many draws find no allowed place stays where it was."""

Aim = Literal["goal", "dominoes", "contacts"]
"""Success: reaching a goal; without a goal, every domino falling; without either, the original's contacts."""


@dataclass(frozen=True, eq=False)
class Copy:
    number: int
    succeeded: bool
    broken_link: int | None
    """For a failure, the place in `chain` of the first event that it lacks; None if it lacks none."""
    trail: NDArray[np.float32]
    """Rows of x, y: at most `TRAIL_POINTS`, with the first and the last."""


@dataclass(frozen=True)
class Verdict:
    copies: int
    successes: int
    interval: tuple[float, float]
    """Wilson's interval for the share, at `CONFIDENCE`."""
    breaks: dict[int | None, int]
    """The number of failures at each `broken_link`, commonest first."""

    @property
    def share(self) -> float:
        return self.successes / self.copies


class TableTest:
    """Making one runs the original; `copies()` runs the rest.

    Each part is shifted by up to `amount` px across and down, evenly at random. A ramp is also tilted so that its
    ends move by up to that much. A domino keeps its level, since it stands on something. The ball is not moved.
    """

    def __init__(self, design: Design, amount: float, *, seconds: float = DEFAULT_SECONDS, seed: int = 0) -> None:
        if AMOUNT.checked(amount) is None:
            raise Refusal(f"The misplacement is {quote(amount)}; it must be {AMOUNT.allowed}.", field="amount")
        self.design, self.amount, self.seconds, self.seed = design, amount, seconds, seed
        self.aim: Aim = "goal" if design.parts_of(Goal) else "dominoes" if design.parts_of(Domino) else "contacts"
        self.original = simulate(design, seconds=seconds)
        self.chain = _chain(self.original, self.aim)
        """The original's events that lead to its result, in order."""

    def design_at(self, number: int) -> Design:
        """One copy's design. It depends only on the design, the amount, the seed and the number."""
        chance = random.Random(f"{self.seed}/{number}")
        surroundings = Surroundings(self.design.parts_of(Domino))
        return self.design.replace(parts=[self._misplaced(part, chance, surroundings) for part in self.design.parts])

    def copies(self, count: int = COPIES) -> Iterator[Copy]:
        """One copy at a time; stop reading to cancel. This blocks, so a server reads it on a thread."""
        for number in range(count):
            try:
                run = simulate(self.design_at(number), seconds=self.seconds, rate=TRAIL_RATE)
            except Refusal:  # The parts have closed in on the ball.
                yield Copy(number, False, 0 if self.chain else None, np.empty((0, 2), np.float32))
                continue
            succeeded = self.succeeds(run)
            yield Copy(number, succeeded, None if succeeded else self._broken_link(run), _trail(run))

    def succeeds(self, run: Run) -> bool:
        if self.aim == "goal":
            return run.goal_time is not None
        if self.aim == "dominoes":
            return run.fallen == len(self.design.parts_of(Domino))
        return self._broken_link(run) is None

    def _broken_link(self, run: Run) -> int | None:
        happened = {(event.kind, event.target) for event in run.events}
        return next((place for place, link in enumerate(self.chain) if (link.kind, link.target) not in happened), None)

    def _misplaced(self, part: Part, chance: random.Random, surroundings: Surroundings) -> Part:
        for _ in range(_DRAWS):
            across, down, tilt = (chance.uniform(-self.amount, self.amount) for _ in range(3))
            changes = {"x": part.x + across, "y": part.y if isinstance(part, Domino) else part.y + down}
            if isinstance(part, Ramp):
                angle = part.angle + math.degrees(math.atan2(tilt, part.length / 2))
                changes["angle"] = math.remainder(angle, 180)
            try:
                moved = part.replace(**changes)
                surroundings.check(moved)
            except Refusal:
                continue
            if isinstance(moved, Domino):
                surroundings.put(moved)
            return moved
        return part


def verdict(copies: Sequence[Copy]) -> Verdict:
    """Of one or more copies, so that it can be shown while the rest run."""
    breaks = Counter(copy.broken_link for copy in copies if not copy.succeeded)
    successes = len(copies) - breaks.total()
    return Verdict(len(copies), successes, wilson_interval(successes, len(copies)), dict(breaks.most_common()))


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    middle = (successes + z * z / 2) / (trials + z * z)
    half = z * math.sqrt(successes * (trials - successes) / trials + z * z / 4) / (trials + z * z)
    return (middle - half if successes else 0.0), (middle + half if successes < trials else 1.0)


def _chain(run: Run, aim: Aim) -> tuple[Event, ...]:
    first_fall = next((event.t for event in run.events if event.kind == "fallen"), math.inf)
    # Where the ball wanders after it has started the dominoes is no link of their chain.
    return tuple(event for event in run.events if aim != "dominoes" or event.kind != "contact" or event.t <= first_fall)


def _trail(run: Run) -> NDArray[np.float32]:
    """Evenly spaced in time, over the samples in which the ball moves."""
    moves = np.flatnonzero(np.diff(run.ball.x) ** 2 + np.diff(run.ball.y) ** 2 > 0)
    moving = np.append(moves, len(run.t) - 1)
    kept = moving[np.linspace(0, len(moving) - 1, min(len(moving), TRAIL_POINTS)).round().astype(int)]
    return np.column_stack((run.ball.x[kept], run.ball.y[kept])).astype(np.float32)
