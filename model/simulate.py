"""Run a design."""

import math
import threading
from collections.abc import Sequence
from typing import Final, NamedTuple

import numpy as np

from model.designs.design import Design
from model.engine import entry
from model.engine.jit import is_cached
from model.engine.pack import STORES, Packed, pack
from model.engine.records import results
from model.engine.records.bodies import SLIDING
from model.engine.records.layout import NONE, WORD, Array, dtype_of
from model.engine.records.results import (
    ARRIVAL,
    CONTACT,
    CROSSING,
    FALL,
    FLOWS,
    JAM,
    REACHED_GOAL,
    RUNNING,
    SETTLED,
    TIMED_OUT,
    SurveyRecord,
)
from model.engine.records.rows import TANGLED
from model.engine.records.world import World
from model.engine.settings import FREE_PLACE_RANGE, SKID_TIME, SLOP
from model.errors import Refusal, quote
from model.geometry.pieces import Point
from model.language import amounts
from model.language.messages import Message
from model.parts import Part
from model.pausing import pause
from model.runs.notes import AT_LIMIT, moved_note, skid_note
from model.runs.run import DEFAULT_RATE, STEPS_PER_SECOND, Episode, Event, EventKind, Link, Outcome, Run, Series, Track

OUTCOMES: Final[dict[int, Outcome]] = {
    REACHED_GOAL: "goal",
    SETTLED: "settled",
    TIMED_OUT: "timeout",
    results.AT_LIMIT: "limit",
}
_EVENT_KINDS: Final[dict[int, EventKind]] = {
    CONTACT: "contact",
    JAM: "jam",
    CROSSING: "gate",
    FALL: "fallen",
    ARRIVAL: "goal",
}
NO_ROOM: Final = Message(
    "A ball or block starts inside a part, and there is no free place within {distance}. Move it, or make room for it.",
    distance=amounts.exact(FREE_PLACE_RANGE, "px"),
)
RATES: Final = tuple(rate for rate in range(1, STEPS_PER_SECOND + 1) if STEPS_PER_SECOND % rate == 0)
ENERGY_COLUMNS: Final = (*(f"{kind}_{form}" for kind in STORES for form in ("kinetic", "potential")), *FLOWS)
_NO_ACCOUNT: Final = np.zeros((0, len(ENERGY_COLUMNS)))


class _Workspace(threading.local):
    """Each thread uses one world again and again: getting fresh memory takes longer than a short run."""

    def __init__(self) -> None:
        self.worlds = np.zeros(1, dtype_of(World))
        self.memory = self.worlds.view(WORD)


_own: Final = _Workspace()


class Start(NamedTuple):
    """What is done about things that are placed inside each other."""

    moved: dict[str, Point]
    """Where each ball or block starts that is not where it was put."""
    overlapped: list[tuple[str, str]]
    """Other pairs, which ignore each other until they are apart."""


def simulate(
    design: Design,
    *,
    seconds: float | None = None,
    through_goal: bool | None = None,
    rate: int = DEFAULT_RATE,
    energy: bool = False,
    batch: int | None = None,
) -> Run:
    """Run a design, with `rate` samples a second. `seconds` and `through_goal` take the place of its own.

    `batch` is the number of steps taken in one call of the stepper. It makes no difference to the result.
    It calls `pause` about every 5 ms, with this thread's world in use.

    >>> from model.parts import Ball
    >>> round(simulate(Design(ball=Ball(x=500, y=366))).events[0].t, 4)
    0.8944
    """
    design = design.with_ending(seconds, through_goal)
    if isinstance(rate, bool) or rate not in RATES:
        allowed = ", ".join(map(str, RATES))
        raise Refusal(
            "The rate is {value}; it must divide {number}: {names}.",
            value=quote(rate),
            number=STEPS_PER_SECOND,
            names=allowed,
            field="rate",
        )
    packed, stride = pack(design), STEPS_PER_SECOND // int(rate)
    world, layout = _started(packed), _layout(design)
    notes = [note for name, place in _moved(world, packed).items() if (note := _moved_note(design.find(name), place))]
    samples = np.empty((packed.steps // stride + 2, layout.columns))
    account = np.zeros((len(samples), len(ENERGY_COLUMNS))) if energy else _NO_ACCOUNT
    while True:
        entry.advance(_own.worlds, batch or packed.steps, stride, samples, account)
        if (outcome := int(world["outcome"])) != RUNNING:
            break
        pause(int(world["step"]) / packed.steps)
    columns = list(samples[: world["sample_count"]].T.copy())
    notes += _skid_notes(design, world, packed) if layout.rolls else ()
    ids = packed.ids
    return Run(
        design=design,
        outcome=OUTCOMES[outcome],
        t=columns[0],
        tracks={name: Track(*columns[at : at + 4]) for name, at in layout.tracks},
        angles={name: columns[at] for name, at in layout.angles},
        angular_speeds={name: columns[at + 1] for name, at in layout.angles},
        travel={name: columns[at] for name, at in layout.travel},
        travel_speeds={name: columns[at + 1] for name, at in layout.travel},
        events=_events(world, ids),
        episodes=tuple(
            Episode(ids[wheel], start, end, entering, leaving, ids[by])
            for start, end, entering, leaving, wheel, by in _listed(world, "episode")
        ),
        chain=tuple(
            Link(t, ids[by], ids[target], None if gate == NONE else ids[gate])
            for t, _, by, target, gate in sorted(_listed(world, "link"))
        ),
        notes=(*notes, AT_LIMIT) if outcome == results.AT_LIMIT else tuple(notes),
        energy=_energy_columns(account[: len(columns[0])]) if energy else {},
    )


def starting(design: Design) -> Start:
    """Refused if there is no room for a ball or block."""
    packed = pack(design)
    world, ids = _started(packed), packed.ids
    higher, lower = np.tril_indices(len(ids))
    tangled = np.flatnonzero(world["pair_flags"][: len(higher)] & TANGLED)
    return Start(_moved(world, packed), [(ids[lower[pair]], ids[higher[pair]]) for pair in tangled])


def is_compiled() -> bool:
    """Whether `warm_up` will be quick."""
    return all(map(is_cached, (entry.start, entry.advance, entry.survey)))


def warm_up() -> None:
    """Compile the stepper, or load it from the cache, so that no later run waits."""
    design = Design(seconds=1 / STEPS_PER_SECOND)
    simulate(design)
    summarise([pack(design)])


def summarise(designs: Sequence[Packed]) -> Array:
    """A `SUMMARY` of each run of some designs of one size, with no samples."""
    summaries, words, done = np.zeros(len(designs), dtype_of(SurveyRecord)), np.array([it.words for it in designs]), 0
    while done < len(designs):
        pause(done / len(designs))
        done = entry.survey(_own.worlds, _own.memory, words, summaries, done)
    return summaries[["goal_time", "closest", "outcome", "fallen"]]


class _Layout(NamedTuple):
    """The first column of each thing's samples, in the order of the design."""

    columns: int
    tracks: list[tuple[str, int]]
    angles: list[tuple[str, int]]
    travel: list[tuple[str, int]]
    rolls: bool


def _layout(design: Design) -> _Layout:
    if "_layout" not in vars(design):
        packed, column = pack(design), 1
        places: tuple[dict[str, int], ...] = ({}, {}, {})
        for name, (tracked, turns, motion) in zip(
            packed.ids, packed.bodies[["log.tracked", "log.turns", "motion"]].tolist(), strict=True
        ):
            for found, has, width in zip(places, (tracked, turns, motion == SLIDING), (4, 2, 2), strict=True):
                if has:
                    found[name], column = column, column + width
        tracks, angles, travel = ([(it.id, found[it.id]) for it in design.things if it.id in found] for found in places)
        rolls = bool(((packed.bodies["sweeps"] == 0) & (packed.bodies["inertia"] > 0)).any())
        vars(design)["_layout"] = _Layout(column, tracks, angles, travel, rolls)
    layout: _Layout = vars(design)["_layout"]
    return layout


def _started(packed: Packed) -> Array:
    entry.start(_own.worlds, _own.memory, packed.words)
    world = _own.worlds[0]
    if world["outcome"] == results.NO_ROOM:
        raise Refusal(NO_ROOM)
    return world


def _listed(world: Array, table: str) -> Array:
    count = world[f"{table}_count"]
    return world[f"{table}s"][:count].tolist() if count else ()


def _moved(world: Array, packed: Packed) -> dict[str, Point]:
    if not world["shifted_count"]:
        return {}
    bodies = world["bodies"][: len(packed.ids)]
    places = zip(packed.ids, bodies["launch"]["shifted"].tolist(), bodies[["x", "y"]].tolist(), strict=True)
    return {name: place for name, shifted, place in places if shifted}


def _moved_note(part: Part, place: Point) -> str:
    """None is needed for a move too small to see or to write."""
    return "" if math.dist(place, (part.x, part.y)) < SLOP else moved_note(part, place)


def _skid_notes(design: Design, world: Array, packed: Packed) -> list[str]:
    skids = zip(packed.ids, world["bodies"]["log"]["skid_time"][: len(packed.ids)].tolist(), strict=True)
    return [skid_note(design.find(name)) for name, time in skids if time >= SKID_TIME]


def _events(world: Array, ids: Sequence[str]) -> tuple[Event, ...]:
    events = []
    for t, x, y, before, after, kind, target, by in sorted(_listed(world, "event"), key=lambda row: (row[0], row[5])):
        if kind in (FALL, JAM):
            before = after = None
        elif kind == ARRIVAL:  # It is dated at the end of its step, so it has the speed of then.
            before = after
        events.append(Event(t, _EVENT_KINDS[kind], ids[target], x, y, before, after, ids[by] if by >= 0 else None))
    return tuple(events)


def _energy_columns(samples: Series) -> dict[str, Series]:
    account = dict(zip(ENERGY_COLUMNS, samples.T.copy(), strict=True))
    stored = samples[:, : 2 * len(STORES)].sum(axis=1)
    lost = account["impact_loss"] + account["friction_loss"] + account["damping_loss"]
    return account | {"remainder": stored[0] + account["motor_work"] - lost - stored}
