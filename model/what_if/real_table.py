"""Would it work on a real table? Seeded copies of a design, each with every part a little out of place."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Final, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from model.designs.carrying import joined_to
from model.designs.design import Design
from model.errors import Refusal
from model.fields import Quantity
from model.formats.wrong_values import given
from model.geometry.pieces import Point
from model.language.messages import Message
from model.pausing import paced
from model.runs.chain import steps_of
from model.runs.outlines import outline_during
from model.runs.run import Event, Link, Outcome, Run
from model.runs.trails import followed, trail, wanted
from model.simulate import simulate
from model.what_if.misplacement import Misplacer

COPIES: Final = 200
AMOUNT: Final = Quantity(
    3.0,
    bounds=(0, 50),
    step=1,
    unit="px",
    label=Message("Misplacement"),
    doc=Message("How far a part may be from its place."),
)
CONFIDENCE: Final = 0.95
TRAIL_RATE: Final = 20

Aim = Literal["goal", "tiles", "contacts"]
"""Success: reaching a goal; without a goal, every tile falling; without either, all that the original does."""
Break = int | Literal["limit"] | None
"""The place in `stages` of the first that a failure lacks; None if it lacks none; or that its run was cut short."""
_Key = tuple[str, ...]
_ARRIVAL: Final[_Key] = ("goal",)


class Stage(NamedTuple):
    """Something that happens on the way to the original's result."""

    what: Event | Link
    purpose: _Key | None = None
    """For a touch or a crossing: what it leads to. A copy that gets there another way did not break here."""


@dataclass(frozen=True, eq=False)
class Copy:
    number: int
    succeeded: bool
    broke_at: Break
    trail: NDArray[np.float32]
    """Of the thing that is followed in the original."""
    outcome: Outcome | Literal["invalid"] = "invalid"
    """A copy is invalid if it could not be set out."""
    goal_time: float | None = None


@dataclass(frozen=True)
class TableTestVerdict:
    copies: int
    successes: int
    interval: tuple[float, float]
    """Wilson's interval for the share, at `CONFIDENCE`."""
    breaks: dict[Break, int]
    """The number of failures at each, commonest first."""

    @property
    def share(self) -> float:
        return self.successes / self.copies


class TableTest:
    """Making one runs the original; `copies()` runs the rest. `Part.misplaced` says how each kind is put out."""

    def __init__(self, design: Design, amount: float, *, seed: int = 0) -> None:
        self.design, self.amount, self.seed = design.with_ending(through_goal=False), checked_amount(amount), seed
        self.aim: Aim = "goal" if design.goals else "tiles" if design.tiles else "contacts"
        self.original = simulate(self.design)
        self.followed = followed(self.original)
        self.stages = _stages(self.original, self.aim)
        self._misplacer = Misplacer(self.design, amount)

    def design_at(self, number: int) -> Design:
        """One copy's design. It depends only on the design, the amount, the seed and the number."""
        return self._misplacer.copy(random.Random(f"{self.seed}/{number}"))

    def copies(self, count: int = COPIES) -> Iterator[Copy]:
        """One copy at a time; stop reading to cancel."""
        return map(self._copy, range(count))

    def copies_in(self, numbers: range) -> list[Copy]:
        """Several threads may ask at once."""
        return [self._copy(number) for number in paced(numbers)]

    def _copy(self, number: int) -> Copy:
        try:
            run = simulate(self.design_at(number), rate=TRAIL_RATE)
        except Refusal:  # The parts have closed in on a ball or block.
            return Copy(number, False, 0 if self.stages else None, trail(self.original, None))
        succeeded = self.succeeds(run)
        broke_at: Break = None if succeeded else "limit" if run.outcome == "limit" else self._first_lacking(run)
        return Copy(number, succeeded, broke_at, trail(run, self.followed), run.outcome, run.goal_time)

    def succeeds(self, run: Run) -> bool:
        if self.aim == "goal":
            return run.goal_time is not None
        if self.aim == "tiles":
            return run.fallen == len(self.design.tiles)
        return self._first_lacking(run) is None

    def place_of(self, stage: Stage) -> Point:
        """Where on the board it happens in the original."""
        what = stage.what
        if isinstance(what, Event):
            return what.x, what.y
        middle = outline_during(self.original, self.design.find(what.target), np.array([what.t])).centre.mean()
        return float(middle.real), float(middle.imag)

    def _first_lacking(self, run: Run) -> int | None:
        happened = {*map(_key, run.events), *map(_key, run.chain)}
        happened |= {("set off", name) for name in joined_to(run.design, {link.target for link in run.chain})}
        lacking = (_key(what) not in happened and purpose not in happened for what, purpose in self.stages)
        return next((place for place, lacks in enumerate(lacking) if lacks), None)


def checked_amount(amount: float) -> float:
    if not AMOUNT.allows(amount):
        raise Refusal(
            "The misplacement is {value}; {rule}", value=given(amount, AMOUNT.unit), rule=AMOUNT.rule, field="amount"
        )
    return amount


def verdict(copies: Sequence[Copy]) -> TableTestVerdict:
    """Of one or more copies, so that it can be shown while the rest run."""
    in_order = sorted(copies, key=lambda copy: copy.number)  # so that ties fall the same way whichever ran first
    breaks = Counter(copy.broke_at for copy in in_order if not copy.succeeded)
    successes = len(copies) - breaks.total()
    return TableTestVerdict(len(copies), successes, wilson_interval(successes, len(copies)), dict(breaks.most_common()))


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    middle = (successes + z * z / 2) / (trials + z * z)
    half = z * math.sqrt(successes * (trials - successes) / trials + z * z / 4) / (trials + z * z)
    return (middle - half if successes else 0.0), (middle + half if successes < trials else 1.0)


def _key(what: Event | Link) -> _Key:
    """What must be the same for it to count as having happened in a copy."""
    if isinstance(what, Link):
        return "set off", what.target
    if what.kind == "contact":
        return "contact", *sorted((what.target, what.by or ""))
    return _ARRIVAL if what.kind == "goal" else (what.kind, what.target)


def _stages(run: Run, aim: Aim) -> list[Stage]:
    """In order of time. Where a thing wanders once it has done its work is no stage."""
    links = [step.link for step in steps_of(run) if step.link and not step.again]
    work: dict[str, list[tuple[float, _Key]]] = defaultdict(list)
    for link in links:
        work[link.by].append((link.t, _key(link)))
    arrivers = [event.by for event in run.events if event.kind == "goal" and event.by]
    for name in arrivers or [thing.id for thing in wanted(run.design)]:
        work[name].append((math.inf, _ARRIVAL))
    stages = [Stage(link) for link in links]
    for event in run.events:
        if event.kind not in ("contact", "gate") or aim == "contacts":
            stages += [Stage(event)] if event.kind != "jam" else []
        elif purpose := next((key for t, key in work[event.by or ""] if t >= event.t), None):
            stages.append(Stage(event, purpose))
    stages.sort(key=lambda stage: (stage.what.t, isinstance(stage.what, Link)))
    firsts = {_key(stage.what): stage for stage in reversed(stages)}
    return [stage for stage in stages if firsts[_key(stage.what)] is stage]
