"""Run a design."""

import math
import threading
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Final, NamedTuple

import numpy as np

from model.designs.design import Design
from model.designs.joining import assemblies
from model.designs.locking import locked
from model.engine import entry
from model.engine.jit import is_cached
from model.engine.pack import STORES, Packed, pack
from model.engine.records import results
from model.engine.records.bodies import FREE, HINGED, SLIDING
from model.engine.records.layout import NONE, WORD, Array, dtype_of
from model.engine.records.results import (
    ARRIVAL,
    CONTACT,
    CROSSING,
    FALL,
    FLOWS,
    IMPULSES,
    JAM,
    REACHED_GOAL,
    RUNNING,
    SETTLED,
    TIMED_OUT,
    SurveyRecord,
)
from model.engine.records.rows import TANGLED
from model.engine.records.world import World
from model.engine.settings import FREE_PLACE_RANGE, SKID_TIME, SLOP, STEP
from model.errors import Refusal, quote
from model.geometry.joints import Hinge, Motor
from model.geometry.pieces import Point, offset
from model.language import amounts
from model.language.messages import Message
from model.parts import Part
from model.pausing import pause
from model.runs.chain import between_parts
from model.runs.forces import COUNTERWEIGHT, Forces, Kind, Loaded
from model.runs.notes import AT_LIMIT, lock_note, moved_note, moved_together_note, skid_note, wheelspin_note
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
_MOST_IMPULSES: Final = 1_500_000
"""They take 120 MB."""
_MOST_LOCK_NOTES: Final = 3
_IMPULSE: Final = dtype_of(results.ImpulseRecord)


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
    notes = _moved_notes(design, _moved(world, packed))
    samples = np.empty((packed.steps // stride + 2, layout.columns))
    account = np.zeros((len(samples), len(ENERGY_COLUMNS))) if energy else _NO_ACCOUNT
    loaded = _ask_for_forces(design, world, forces, stride) if forces else None
    impulses: list[Array] = []
    while True:
        entry.advance(_own.worlds, batch or packed.steps, stride, samples, account)
        outcome = int(world["outcome"])
        if forces:
            _collect(world, impulses, outcome != RUNNING)
        if outcome != RUNNING:
            break
        pause(int(world["step"]) / packed.steps)
    columns = list(samples[: world["sample_count"]].T.copy())
    notes += _skid_notes(design, world, packed) if layout.rolls else ()
    ids, angles = packed.ids, {name: columns[at] for name, at in layout.angles}
    notes += _lock_notes(layout.locked, angles) if layout.locked else ()
    events = _events(world, ids)
    chain = tuple(
        Link(t, ids[by], ids[target], None if gate == NONE else ids[gate])
        for t, _, by, target, gate in sorted(_listed(world, "link"))
    )
    if packed.counterweights:
        events = _first_contacts(events)
    if chain and world["joint_count"]:
        chain = tuple(between_parts(design, chain))
    return Run(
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
        forces=None if loaded is None else Forces(columns[0], STEP, _joined(impulses), loaded, ids),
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
    locked: list[tuple[Part, str, str]]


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
            column + 2 * len(cords), tracks, angles, travel, cords, rolls, locked(design.things)
        )
    layout: _Layout = vars(design)["_layout"]
    return layout


def _loaded(design: Design) -> dict[str, Loaded]:
    """Each body that has a mass, in the order of the design."""
    if "_loaded" not in vars(design):
        packed, found = pack(design), {}
        fields = packed.bodies[["mass", "motion", "surface.swivels", "launch.waits_for"]].tolist()
        for number, (mass, motion, swivels, gate) in enumerate(fields):
            held_by = (
                None if motion == FREE else Kind.TENSION if swivels else Kind.PIN if motion == HINGED else Kind.NORMAL
            )
            if mass:
                name = packed.ids[number] + COUNTERWEIGHT * (number in packed.counterweights)
                part = design.find(packed.ids[number])
                centre = offset((0, 0), part.pose().angle, *part.body().centre) if motion == HINGED else (0.0, 0.0)
                found[name] = Loaded(number, mass * design.gravity, held_by, bool(gate), centre)
        names = (thing.id + ending for thing in design.things for ending in ("", COUNTERWEIGHT))
        vars(design)["_loaded"] = {name: found[name] for name in names if name in found}
    loaded: dict[str, Loaded] = vars(design)["_loaded"]
    return loaded


def _ask_for_forces(design: Design, world: Array, wanted: bool | Collection[str], stride: int) -> dict[str, Loaded]:
    loaded = _loaded(design)
    if not isinstance(wanted, bool):
        loaded = {name: it for name, it in loaded.items() if name in wanted or pack(design).ids[it.number] in wanted}
    world["force_stride"] = stride
    world["bodies"]["log"]["forces"][[it.number for it in loaded.values()]] = 1
    return loaded


def _collect(world: Array, impulses: list[Array], is_over: bool) -> None:
    """Empty the stepper's log. They are copied as words, which is several times as fast."""
    impulses.append(world["impulses"][: world["impulse_count" if is_over else "impulses_kept"]].view(WORD).copy())
    if world["impulse_count"] == IMPULSES or sum(it.nbytes for it in impulses) > _MOST_IMPULSES * _IMPULSE.itemsize:
        raise Refusal(
            "This run has too many forces to list. Try a shorter time limit, or fewer moving parts.", field="forces"
        )
    world["impulse_count"] = world["impulses_kept"] = 0


def _joined(impulses: Sequence[Array]) -> Array:
    return (np.concatenate(impulses) if len(impulses) > 1 else impulses[0]).view(_IMPULSE)


def _first_contacts(events: Iterable[Event]) -> tuple[Event, ...]:
    """A body and its counterweight have one first contact with each thing."""
    firsts: dict[object, Event] = {}
    for number, event in enumerate(events):
        firsts.setdefault((event.kind, event.by, event.target) if event.kind in ("contact", "jam") else number, event)
    return tuple(firsts.values())


def _lock_notes(locks: Sequence[tuple[Part, str, str]], angles: Mapping[str, Series]) -> list[str]:
    """A linkage that starts at its dead point only seems to be locked."""
    unmoved = (part for part, a, b in locks if np.ptp(angles.get(a, 0.0) - angles.get(b, 0.0)) < 0.5)
    return [lock_note(part) for part in unmoved][:_MOST_LOCK_NOTES]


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


def _moved_notes(design: Design, moved: Mapping[str, Point]) -> list[str]:
    """One for each thing or assembly. None is needed for a move too small to see or to write."""
    notes: list[str] = []
    together = {name: names for names in assemblies(design.things) for name in names} if moved else {}
    for name, place in moved.items():
        part = design.find(name)
        if math.dist(place, (part.x, part.y)) < SLOP:
            continue
        if name not in together:
            notes.append(moved_note(part, place))
        elif name == next(it for it in moved if it in together[name]):
            notes.append(moved_together_note(part))
    return notes


def _skid_notes(design: Design, world: Array, packed: Packed) -> list[str]:
    """A ball that is glued or braked is meant to slide."""
    skids = zip(packed.ids, world["bodies"]["log"]["skid_time"][: len(packed.ids)].tolist(), strict=True)
    skidding = [design.find(name) for name, time in skids if time >= SKID_TIME]
    joints = [joint for thing in design.things for joint in thing.joints()] if skidding else []
    driven = {name for it in joints if isinstance(it, Motor) and it.speed for name in (it.a, it.b)}
    held = {
        name for it in joints if isinstance(it, Motor) or (isinstance(it, Hinge) and it.rigid) for name in (it.a, it.b)
    }
    return [(wheelspin_note if it.id in driven else skid_note)(it) for it in skidding if it.id not in held - driven]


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
