"""Run a design."""

import math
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
    worlds = _started(design, last_step=steps, stride=stride, through_goal=through_goal, with_energy=energy)
    world, ids = worlds[0], body_ids(design)
    notes = (_moved_note(world),) if world["moved"] else ()
    rotors = [ids[body] for body in world["rotors"][: world["rotor_count"]]]
    samples = np.zeros(steps // stride + 2, records.SAMPLE)
    turns = np.empty((len(samples), 2, len(rotors)))
    episodes: list[Episode] = []
    while True:
        entry.advance(worlds, batch or steps, samples, turns)
        for *measured, body in world["episodes"][: world["episode_count"]].tolist():
            episodes.append(Episode(ids[body], *measured))
        world["episode_count"] = 0
        if world["outcome"] != records.RUNNING:
            break
    samples = samples[: world["sample_count"]]
    angles, angular_speeds = np.degrees(turns[: len(samples)].transpose(1, 2, 0), order="C")
    return Run(
        design=design,
        outcome=OUTCOMES[world["outcome"]],
        seconds=float(seconds),
        through_goal=through_goal,
        t=samples["t"].copy(),
        x=samples["x"].copy(),
        y=samples["y"].copy(),
        vx=samples["vx"].copy(),
        vy=samples["vy"].copy(),
        angles=dict(zip(rotors, angles, strict=True)),
        angular_speeds=dict(zip(rotors, angular_speeds, strict=True)),
        events=_events(world, ids),
        episodes=tuple(sorted(episodes, key=lambda episode: episode.start)),
        notes=notes,
        energy=_energy_columns(samples) if energy else {},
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
    ball = _started(design)[0]["ball"]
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
    worlds, summaries = np.zeros(1, records.WORLD), np.zeros(len(tables), records.SUMMARY)
    entry.survey(worlds, worlds.view(np.uint8), tables, steps, summaries, stop)
    return summaries


def _started(design: Design, **options: int) -> Records:
    worlds = np.zeros(1, records.WORLD)
    for name, value in options.items():
        worlds[name] = value
    entry.start(worlds, pack(design))
    if worlds["outcome"][0] == records.NO_ROOM:
        raise Refusal(NO_ROOM)
    return worlds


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
