"""Run a design."""

import math
import threading
from typing import Final, Literal

import numpy as np

from model.design import Design
from model.engine import entry, records
from model.engine.jit import is_cached
from model.engine.pack import body_ids, pack
from model.engine.records import Records
from model.engine.settings import FREE_PLACE_RANGE
from model.errors import Refusal, quote
from model.run import (
    DEFAULT_RATE,
    DEFAULT_SECONDS,
    LONGEST_SECONDS,
    STEPS_PER_SECOND,
    Episode,
    Event,
    Outcome,
    Run,
    Series,
)

OUTCOMES: Final[dict[int, Outcome]] = {
    records.REACHED_GOAL: "goal",
    records.SETTLED: "settled",
    records.TIMED_OUT: "timeout",
}
_EVENT_KINDS: Final[dict[int, Literal["contact", "fallen", "goal"]]] = {
    records.CONTACT: "contact",
    records.FALL: "fallen",
    records.ARRIVAL: "goal",
}
NO_ROOM: Final = (
    f"The ball starts inside a part, and there is no free place within {FREE_PLACE_RANGE:g} px. "
    "Move the ball, or make room for it."
)
RATES: Final = tuple(rate for rate in range(1, STEPS_PER_SECOND + 1) if STEPS_PER_SECOND % rate == 0)


class _Workspace(threading.local):
    """Each thread uses one world again and again: getting fresh memory takes longer than a short run."""

    def __init__(self) -> None:
        self.worlds = np.zeros(1, records.WORLD)
        self.memory = self.worlds.view(np.uint8)


_own: Final = _Workspace()


def simulate(
    design: Design,
    *,
    seconds: float = DEFAULT_SECONDS,
    through_goal: bool = False,
    rate: int = DEFAULT_RATE,
    energy: bool = False,
    batch: int | None = None,
) -> Run:
    """Run a design for at most `seconds`, with `rate` samples a second.

    `batch` is the number of steps taken in one call of the stepper. It makes no difference to the result.

    >>> from model.parts import Ball
    >>> round(simulate(Design(ball=Ball(x=500, y=366))).events[0].t, 4)
    0.8944
    """
    steps = step_count(seconds)
    if isinstance(rate, bool) or rate not in RATES:
        allowed = ", ".join(map(str, RATES))
        raise Refusal(f"The rate is {quote(rate)}; it must divide {STEPS_PER_SECOND}: {allowed}.", field="rate")
    stride = STEPS_PER_SECOND // int(rate)
    world, ids = _started(design, steps, through_goal), body_ids(design)
    notes = (_moved_note(world),) if world["moved"] else ()
    rotors = [ids[body] for body in world["rotors"][: world["rotor_count"]].tolist()]
    most_samples = steps // stride + 2
    columns = np.empty((records.BALL_COLUMNS + 2 * len(rotors), most_samples))
    account = np.zeros(most_samples if energy else 0, records.ENERGY)
    episodes: list[Episode] = []
    while True:
        entry.advance(_own.worlds, batch or steps, stride, columns, account)
        if ended := world["episode_count"]:
            episodes += (Episode(ids[body], *measured) for *measured, body in world["episodes"][:ended].tolist())
            world["episode_count"] = 0
        if world["outcome"] != records.RUNNING:
            break
    t, x, y, vx, vy, *turns = columns[:, : world["sample_count"]].copy()
    return Run(
        design=design,
        outcome=OUTCOMES[world["outcome"]],
        seconds=float(seconds),
        through_goal=through_goal,
        t=t,
        x=x,
        y=y,
        vx=vx,
        vy=vy,
        angles=dict(zip(rotors, turns[: len(rotors)], strict=True)),
        angular_speeds=dict(zip(rotors, turns[len(rotors) :], strict=True)),
        events=_events(world, ids),
        episodes=tuple(sorted(episodes, key=lambda episode: episode.start)),
        notes=notes,
        energy=_energy_columns(account[: len(t)]) if energy else {},
    )


def step_count(seconds: float) -> int:
    """The steps in a time limit, which must be allowed. Part of a step counts as one."""
    if isinstance(seconds, bool) or not isinstance(seconds, int | float) or not 0 < seconds <= LONGEST_SECONDS:
        raise Refusal(
            f"The time limit is {quote(seconds)}; it must be more than 0 and at most {LONGEST_SECONDS:g} seconds.",
            field="seconds",
        )
    return max(math.ceil(seconds * STEPS_PER_SECOND - 1e-6), 1)


def free_start(design: Design) -> tuple[float, float]:
    """Where the ball will start: where it was put, or the nearest place outside every part."""
    ball = _started(design)["ball"]
    return float(ball["x"]), float(ball["y"])


def is_compiled() -> bool:
    """Whether `warm_up` will be quick."""
    return all(map(is_cached, (entry.start, entry.advance, entry.survey)))


def warm_up() -> None:
    """Compile the stepper, or load it from the cache, so that no later run waits."""
    simulate(Design(), seconds=1 / STEPS_PER_SECOND)
    summarise(pack(Design())[np.newaxis], 1, np.zeros(1, np.bool_))


def summarise(tables: Records, steps: int, stop: Records) -> Records:
    """A `SUMMARY` of the run of each packed design, with no samples. Setting `stop[0]` abandons the rest."""
    summaries = np.zeros(len(tables), records.SUMMARY)
    entry.survey(_own.worlds, _own.memory, tables, steps, summaries, stop)
    return summaries


def _started(design: Design, steps: int = 0, through_goal: bool = False) -> Records:
    entry.start(_own.worlds, _own.memory, pack(design), steps, bool(through_goal))
    world = _own.worlds[0]
    if world["outcome"] == records.NO_ROOM:
        raise Refusal(NO_ROOM)
    return world


def _moved_note(world: Records) -> str:
    x, y = world["ball"]["x"], world["ball"]["y"]
    return f"The ball was inside a part, so it starts at the nearest free place: x {x:.1f}, y {y:.1f}."


def _events(world: Records, ids: list[str]) -> tuple[Event, ...]:
    """In order of time; at one time, contacts come before falls and falls before goals."""
    events = []
    logged = world["events"][: world["event_count"]].tolist()
    for t, x, y, before, after, kind, body in sorted(logged, key=lambda event: (event[0], event[5])):
        speeds = (None, None) if kind == records.FALL else (before, after)
        events.append(Event(t, _EVENT_KINDS[kind], ids[body], x, y, *speeds))
    return tuple(events)


def _energy_columns(samples: Records) -> dict[str, Series]:
    stores = {name: samples["stores"][name].copy() for name in samples["stores"].dtype.names}
    flows = {name: samples["account"][name].copy() for name in samples["account"].dtype.names}
    stored = np.sum(list(stores.values()), axis=0)
    lost = flows["impact_loss"] + flows["friction_loss"] + flows["damping_loss"]
    return stores | flows | {"remainder": stored[0] + flows["motor_work"] - lost - stored}
