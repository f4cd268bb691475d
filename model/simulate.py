"""Run a design."""

import threading
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Final, NamedTuple

import numpy as np

from model.designs.design import Design
from model.designs.jamming import jammed
from model.engine import entry
from model.engine.force_reader import ForceReader
from model.engine.jit import is_cached
from model.engine.knock_reader import KnockReader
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
from model.engine.run_notes import lock_notes, moved_notes, skid_notes
from model.engine.settings import FREE_PLACE_RANGE
from model.errors import Refusal, quote
from model.geometry.pieces import Point
from model.language import amounts
from model.language.messages import Message
from model.parts import Part
from model.pausing import pause
from model.runs.catches import loads_on_waiting
from model.runs.chain import between_parts
from model.runs.notes import AT_LIMIT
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
ENERGY_COLUMNS: Final = (
    *(f"{kind}_{form}" for kind in STORES for form in ("kinetic", "potential")),
    "coil_potential",
    *FLOWS,
)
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
    forces: bool | Collection[str] = False,
    knocks: bool = False,
    batch: int | None = None,
) -> Run:
    """Run a design, with `rate` samples a second. `seconds` and `through_goal` take the place of its own.

    `forces` may be the ids of the only things whose forces are wanted.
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
    notes = moved_notes(design, _moved(world, packed))
    samples = np.empty((packed.steps // stride + 2, layout.columns))
    account = np.zeros((len(samples), len(ENERGY_COLUMNS))) if energy else _NO_ACCOUNT
    assert not (forces and knocks), "They share one log, and a run's forces have its knocks too."
    reader = ForceReader(design, world, forces, stride) if forces else None
    listener = KnockReader(design, world) if knocks else None
    while True:
        entry.advance(_own.worlds, batch or packed.steps, stride, samples, account)
        outcome = int(world["outcome"])
        if reader:
            reader.empty_log(outcome != RUNNING)
        if listener:
            listener.empty_log()
        if outcome != RUNNING:
            break
        pause(int(world["step"]) / packed.steps)
    columns = list(samples[: world["sample_count"]].T.copy())
    notes += skid_notes(design, world, packed) if layout.rolls else ()
    ids, angles = packed.ids, {name: columns[at] for name, at in layout.angles}
    notes += lock_notes(layout.jammed, angles) if layout.jammed else ()
    events = _events(world, ids)
    chain = tuple(
        Link(t, ids[by], ids[target], None if gate == NONE else ids[gate])
        for t, _, by, target, gate in sorted(_listed(world, "link"))
    )
    if packed.counterweights:
        events = _first_contacts(events)
    if chain and world["joint_count"]:
        chain = tuple(between_parts(design, chain))
    run = Run(
        design=design,
        outcome=OUTCOMES[outcome],
        t=columns[0],
        tracks={name: Track(*columns[at : at + 4]) for name, at in layout.tracks},
        angles=angles,
        angular_speeds={name: columns[at + 1] for name, at in layout.angles},
        travel={name: columns[at] for name, at in layout.travel},
        travel_speeds={name: columns[at + 1] for name, at in layout.travel},
        events=events,
        episodes=tuple(
            Episode(ids[wheel], start, end, entering, leaving, ids[by])
            for start, end, entering, leaving, wheel, by in _listed(world, "episode")
        ),
        chain=chain,
        notes=(*notes, AT_LIMIT) if outcome == results.AT_LIMIT else tuple(notes),
        energy=_energy_columns(account[: len(columns[0])]) if energy else {},
        tensions={name: columns[at] for name, at in layout.cords},
        extensions={name: columns[at + 1] for name, at in layout.cords},
        knocks=listener.knocks() if listener else None,
    )
    if reader:
        return replace(run, forces=replace(reader.forces(run.t), on_waiting=partial(loads_on_waiting, run)))
    return run


def starting(design: Design) -> Start:
    """Refused if there is no room for a ball or block."""
    packed = pack(design)
    world, ids = _started(packed), packed.ids
    tangled = np.flatnonzero(world["pair_flags"][: len(ids) * (len(ids) + 1) // 2] & TANGLED)
    higher, lower = np.tril_indices(len(ids) if len(tangled) else 0)  # It is slow, and seldom needed.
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
    """A `SUMMARY` of each run of some designs, with no samples."""
    summaries, done = np.zeros(len(designs), dtype_of(SurveyRecord)), 0
    words = np.empty((len(designs), max((len(it.words) for it in designs), default=0)), WORD)
    for row, design in zip(words, designs, strict=True):
        row[: len(design.words)] = design.words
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
    cords: list[tuple[str, int]]
    rolls: bool
    jammed: list[tuple[Part, str, str]]


def _layout(design: Design) -> _Layout:
    if "_layout" not in vars(design):
        packed, column = pack(design), 1
        places: tuple[dict[str, int], ...] = ({}, {}, {})
        for number, (tracked, turns, motion) in enumerate(
            packed.bodies[["log.tracked", "log.turns", "motion"]].tolist()
        ):
            for found, has, width in zip(places, (tracked, turns, motion == SLIDING), (4, 2, 2), strict=True):
                if has and number not in packed.counterweights:
                    found[packed.ids[number]] = column
                column += width * bool(has)
        places += ({packed.ids[number]: column + 2 * place for place, number in enumerate(packed.cords)},)
        tracks, angles, travel, cords = (
            [(it.id, found[it.id]) for it in design.things if it.id in found] for found in places
        )
        rolls = bool(((packed.bodies["sweeps"] == 0) & (packed.bodies["inertia"] > 0)).any())
        vars(design)["_layout"] = _Layout(
            column + 2 * len(cords), tracks, angles, travel, cords, rolls, jammed(design.things)
        )
    layout: _Layout = vars(design)["_layout"]
    return layout


def _first_contacts(events: Iterable[Event]) -> tuple[Event, ...]:
    """A body and its counterweight have one first contact with each thing."""
    firsts: dict[object, Event] = {}
    for number, event in enumerate(events):
        firsts.setdefault((event.kind, event.by, event.target) if event.kind in ("contact", "jam") else number, event)
    return tuple(firsts.values())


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
    stored = samples[:, : -len(FLOWS)].sum(axis=1)
    gained = sum(account[name] if name.endswith("_work") else -account[name] for name in FLOWS)
    return account | {"remainder": stored[0] + gained - stored}
