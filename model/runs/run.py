"""A run: everything that one simulation recorded. The rest of chainlab only reads it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import Any, Final, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from model.designs.design import Design
from model.geometry.bodies import Motion
from model.geometry.joints import Stream, Thrust
from model.geometry.pieces import Pose
from model.parts import Part
from model.parts.ball import OWN_BALL
from model.parts.part import Drive
from model.runs.forces import Forces
from model.runs.knocks import Knocks

MODEL_VERSION: Final = "3"
"""Changes whenever a release gives other numbers for the same design."""
STEPS_PER_SECOND: Final = 240
DEFAULT_RATE: Final = 60
_NUMBERS_IN_A_TABLE: Final = 120_000
_COLUMNS_BY_NAME: Final = ("angles", "angular_speeds", "travel", "travel_speeds", "energy", "tensions", "extensions")

Series = NDArray[np.float64]
Outcome = Literal["goal", "settled", "timeout", "limit"]
"""`limit` is a run that reached its bound on work or on size."""
EventKind = Literal["contact", "fallen", "goal", "gate", "jam"]


class Event(NamedTuple):
    """Something that happened to `target` at x, y. The speeds are those of `by`, for a contact, a goal or a gate.

    Two things have one contact between them, at their first touch. A jam is `by` what the wheel would have crushed,
    and a fall by nothing.
    """

    t: float
    kind: EventKind
    target: str
    x: float
    y: float
    speed_before: float | None
    speed_after: float | None
    by: str | None


class Episode(NamedTuple):
    """One unbroken contact between a wheel and a ball, block or bob."""

    wheel: str
    start: float
    end: float
    entry_speed: float
    exit_speed: float
    by: str


class Link(NamedTuple):
    """`by` changed what `target` does: by a touch, pull or drive, by letting go, or by crossing the gate `through`."""

    t: float
    by: str
    target: str
    through: str | None


class Track(NamedTuple):
    """The path of a ball's, a block's or a bob's centre."""

    x: Series
    y: Series
    vx: Series
    vy: Series

    @property
    def speed(self) -> Series:
        return np.hypot(self.vx, self.vy)


@dataclass(frozen=True)
class MotorReadings:
    """What is set on a wheel, and what its latest contact measured (None before any contact)."""

    rpm: float
    rim_speed: float
    episodes: int
    entry_speed: float | None
    exit_speed: float | None
    change: float | None


@dataclass(frozen=True, eq=False)
class Run:
    """Each mapping of samples is by id, in the order of the design's things."""

    design: Design
    """With the time limit and the choice of ending that this run had."""
    outcome: Outcome
    """Why the run ended."""
    t: Series
    tracks: Mapping[str, Track]
    angles: Mapping[str, Series]
    """Degrees, for everything that turns, signed as in the build file."""
    angular_speeds: Mapping[str, Series]
    travel: Mapping[str, Series]
    """px, for everything that slides: a plate's distance beyond its rest, or a right bucket's below its start."""
    travel_speeds: Mapping[str, Series]
    events: tuple[Event, ...]
    episodes: tuple[Episode, ...]
    chain: tuple[Link, ...]
    """In order of time."""
    notes: tuple[str, ...] = ()
    """What the user must be told, such as that the ball was moved to a free place."""
    energy: Mapping[str, Series] = field(default_factory=dict)
    """The energy account's columns by name; empty unless it was asked for."""
    tensions: Mapping[str, Series] = field(default_factory=dict)
    """Of each rope and coil, and of a pulley's cord. A coil that pushes has a negative one."""
    extensions: Mapping[str, Series] = field(default_factory=dict)
    """px beyond its own length, for the same. A slack rope has a negative one."""
    forces: Forces | None = None
    knocks: Knocks | None = None
    """Each, if it was asked for."""
    model_version: str = MODEL_VERSION

    @property
    def duration(self) -> float:
        return float(self.t[-1])

    @property
    def ball(self) -> Track | None:
        """The track of the design's own ball."""
        return self.tracks.get(OWN_BALL)

    def height(self, part: Part) -> Series:
        """Of a tracked part, above where it would have no potential energy: for a ball, the gap under it."""
        return part.body().datum - self.tracks[part.id].y

    def pose(self, part: Part, sample: int) -> Pose:
        pose = part.pose()
        if part.body().motion is Motion.FREE:
            pose = pose._replace(x=float(self.tracks[part.id].x[sample]), y=float(self.tracks[part.id].y[sample]))
        if part.id in self.angles:
            pose = pose._replace(angle=part.angle_sign * float(self.angles[part.id][sample]))
        if part.id in self.travel:
            pose = pose._replace(travel=float(self.travel[part.id][sample]))
        if part.id in self.extensions:
            pose = pose._replace(slack=0.0 - float(self.extensions[part.id][sample]))
        if self.t[sample] > 0 and (spell := self.acting.get(part.id)):
            pose = pose._replace(idle=not spell[0] <= self.t[sample] <= spell[1])
        return pose

    def poses(self, sample: int) -> dict[str, Pose]:
        """By id, of all whose pose can change."""
        changing = {*self.tracks, *self.angles, *self.travel, *self.extensions, *self.acting}
        return {thing.id: self.pose(thing, sample) for thing in self.design.things if thing.id in changing}

    @cached_property
    def acting(self) -> dict[str, tuple[float, float]]:
        """From when to when each push and fan acts. One that never does begins after the run."""
        never = self.duration + 1
        crossed = {event.target: event.t for event in reversed(self.events) if event.kind == "gate"}
        found = {}
        for part in self.design.parts:
            for joint in part.joints():
                if isinstance(joint, Thrust | Stream):
                    start = crossed.get(gate, never) if (gate := getattr(part, "waits_for", "")) else 0.0
                    found[part.id] = start, start + joint.seconds if isinstance(joint, Thrust) else never
        return found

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
    def motors(self) -> dict[str, MotorReadings]:
        return {part.id: self._motor(part.id, drive) for part in self.design.parts if (drive := part.drive())}

    def _motor(self, wheel: str, drive: Drive) -> MotorReadings:
        own = [episode for episode in self.episodes if episode.wheel == wheel]
        if not own:
            return MotorReadings(drive.rpm, drive.rim_speed, 0, None, None, None)
        entry, leaving = own[-1].entry_speed, own[-1].exit_speed
        return MotorReadings(drive.rpm, drive.rim_speed, len(own), entry, leaving, leaving - entry)

    def thinned(self, rate: int) -> "Run":
        """The same run with only the samples that it would hold at a lower rate."""
        keep = np.rint(self.t * STEPS_PER_SECOND) % (STEPS_PER_SECOND // rate) == 0
        keep[-1] = True
        kept, named = np.flatnonzero(keep), {kind: getattr(self, kind) for kind in _COLUMNS_BY_NAME}
        groups = *self.tracks.values(), *(it.values() for it in named.values())
        thin = (row for table in in_tables([it for group in groups for it in group]) for row in table.take(kept, 1))
        tracks = {name: Track(*islice(thin, len(track))) for name, track in self.tracks.items()}
        others: dict[str, Any] = {kind: {name: next(thin) for name in names} for kind, names in named.items()}
        t = self.t[kept]
        forces = None if self.forces is None else replace(self.forces, t=t)
        return replace(self, t=t, tracks=tracks, forces=forces, **others)


def in_tables(columns: Sequence[Series]) -> Iterator[Series]:
    """Columns of one length, in order, as the rows of a few tables.

    NumPy gives up the GIL in each call on a long array, and a busy server is slow to give it back. So a call for each
    of a large machine's columns can take twenty times as long as it does alone. Copying their bytes keeps the GIL.
    """
    count = max(_NUMBERS_IN_A_TABLE // len(columns[0]), 1) if columns else 1
    for first in range(0, len(columns), count):
        rows = [column.tobytes() for column in columns[first : first + count]]
        yield np.frombuffer(b"".join(rows)).reshape(len(rows), -1)
