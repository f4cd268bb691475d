"""A run: everything that one simulation recorded. The rest of chainlab only reads it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Final, Literal

import numpy as np
from numpy.typing import NDArray

from model.board import FLOOR
from model.design import Design
from model.parts import Wheel

MODEL_VERSION: Final = "1"
"""Changes whenever a release gives other numbers for the same design."""
STEPS_PER_SECOND: Final = 240
DEFAULT_RATE: Final = 60
DEFAULT_SECONDS: Final = 30.0
LONGEST_SECONDS: Final = 120.0

Series = NDArray[np.float64]
Outcome = Literal["goal", "settled", "timeout"]


@dataclass(frozen=True)
class Event:
    """A first contact, a fall or a goal entry. x, y is where; the speeds are the ball's, if it took part."""

    t: float
    kind: Literal["contact", "fallen", "goal"]
    target: str
    x: float
    y: float
    speed_before: float | None
    speed_after: float | None


@dataclass(frozen=True)
class Episode:
    """One unbroken contact between the ball and a wheel."""

    wheel: str
    start: float
    end: float
    entry_speed: float
    exit_speed: float


@dataclass(frozen=True)
class Motor:
    """What is set on a wheel, and what its latest contact measured (None before any contact)."""

    rpm: float
    rim_speed: float
    episodes: int
    entry_speed: float | None
    exit_speed: float | None
    change: float | None


@dataclass(frozen=True, eq=False)
class Run:
    design: Design
    outcome: Outcome
    """Why the run ended."""
    seconds: float
    """The time limit that was set."""
    through_goal: bool
    t: Series
    x: Series
    y: Series
    vx: Series
    vy: Series
    angles: Mapping[str, Series]
    """Degrees, for every domino, wheel and pendulum by id, signed as in the build file."""
    angular_speeds: Mapping[str, Series]
    events: tuple[Event, ...]
    episodes: tuple[Episode, ...]
    notes: tuple[str, ...] = ()
    """What the user must be told, such as that the ball was moved to a free place."""
    energy: Mapping[str, Series] = field(default_factory=dict)
    """The energy account's columns by name; empty unless it was asked for."""
    model_version: str = MODEL_VERSION

    @property
    def duration(self) -> float:
        return float(self.t[-1])

    @property
    def speed(self) -> Series:
        return np.hypot(self.vx, self.vy)

    @property
    def height(self) -> Series:
        return FLOOR - self.y - self.design.ball.radius

    @property
    def goal_time(self) -> float | None:
        return next((event.t for event in self.events if event.kind == "goal"), None)

    @property
    def contacts(self) -> int:
        return sum(event.kind == "contact" for event in self.events)

    @property
    def fallen(self) -> int:
        return sum(event.kind == "fallen" for event in self.events)

    @property
    def motors(self) -> dict[str, Motor]:
        return {wheel.id: self._motor(wheel) for wheel in self.design.parts_of(Wheel)}

    def _motor(self, wheel: Wheel) -> Motor:
        own = [episode for episode in self.episodes if episode.wheel == wheel.id]
        if not own:
            return Motor(wheel.rpm, wheel.rim_speed, 0, None, None, None)
        entry, leaving = own[-1].entry_speed, own[-1].exit_speed
        return Motor(wheel.rpm, wheel.rim_speed, len(own), entry, leaving, leaving - entry)

    def thinned(self, rate: int) -> "Run":
        """The same run with only the samples that it would hold at a lower rate."""
        keep = np.rint(self.t * STEPS_PER_SECOND) % (STEPS_PER_SECOND // rate) == 0
        keep[-1] = True

        def thin(columns: Mapping[str, Series]) -> dict[str, Series]:
            return {name: column[keep] for name, column in columns.items()}

        return replace(
            self,
            t=self.t[keep],
            x=self.x[keep],
            y=self.y[keep],
            vx=self.vx[keep],
            vy=self.vy[keep],
            angles=thin(self.angles),
            angular_speeds=thin(self.angular_speeds),
            energy=thin(self.energy),
        )
