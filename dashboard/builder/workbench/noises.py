"""What is heard of a run, and what is celebrated, for builder/sound."""

from collections import defaultdict
from typing import Any, Final

import numpy as np

from dashboard.builder.workbench.packing import Rows
from model.runs.knocks import first_few
from model.runs.run import Run

_FULL_IMPULSE: Final = 1500.0
"""Of an ordinary ball that falls the height of the board and bounces back. Nothing is louder."""
_FULL_RING: Final = 500.0
"""px/s. A bell is as loud as its own kick, since it is made light so as not to be felt."""
_LEVELS: Final = 100
_MOMENT_S: Final = 1 / 30
_MOST_IN_A_MOMENT: Final = 3
_RINGS_AGAIN_S: Final = 0.35
_SHELLS_IN_A_FIREWORK: Final = 3


def noises(run: Run) -> dict[str, Any]:
    return {"knocks": Rows(_knocks(run)), "arrivals": _arrivals(run)}


def _knocks(run: Run) -> list[dict[str, Any]]:
    """Masses are those of the run's design, which holds no hidden value."""
    if run.knocks is None or not len(run.knocks.t):
        return []
    t, thing, by, kick, ids = run.knocks
    known = {it.id: it for it in run.design.things}
    parts = [known.get(name) for name in ids]
    materials = [it.material if it else "wood" for it in parts]
    masses, pitches = np.array([(it.body().mass, it.pitch) if it else (0, 0) for it in parts]).T
    rings = pitches[thing] > 0
    loudness = np.sqrt(np.minimum(np.where(rings, kick / _FULL_RING, kick * masses[thing] / _FULL_IMPULSE), 1))
    moment = (t / _MOMENT_S).astype(np.int64)
    # Two that meet make one sound, which is a bell's if either is one.
    pair = np.where(rings, thing * (len(ids) + 1), np.minimum(thing, by) * len(ids) + np.maximum(thing, by))
    kept = np.flatnonzero(rings | (pitches[by] == 0))
    kept = kept[first_few((moment * len(ids) ** 2 + pair)[kept], loudness[kept], 1)]
    kept = kept[first_few((2 * moment + rings)[kept], loudness[kept], _MOST_IN_A_MOMENT)]
    rows, rung = [], dict[int, tuple[float, float]]()
    for time, own, other, level in zip(*(it[kept].tolist() for it in (t, thing, by, loudness)), strict=True):
        if pitches[own]:
            # A bell that is pushed along chatters on what pushes it, which is heard as one note.
            last, was = rung.get(own, (-np.inf, 0))
            is_chatter = time - last < _RINGS_AGAIN_S and level < 1.5 * was
            rung[own] = time, was if is_chatter else level
            if is_chatter:
                continue
        heard = {"level": round(level * _LEVELS) / _LEVELS, "pitch": pitches[own]}
        rows.append({"t": time, "thing": ids[own], "material": materials[own], "against": materials[other], **heard})
    return rows


def _arrivals(run: Run) -> list[dict[str, Any]]:
    """The first at each goal. The very first also bursts the `fireworks`."""
    firsts = {event.target: event for event in reversed(run.events) if event.kind == "goal"}
    return [
        {
            "t": it.t,
            "goal": it.target,
            "by": it.by,
            "x": it.x,
            "y": it.y,
            "fireworks": [] if place else _fireworks(run, it.t, it.by),
        }
        for place, it in enumerate(sorted(firsts.values()))
    ]


def _fireworks(run: Run, time: float, scorer: str | None) -> list[str]:
    """Three or more balls that one gate has let go, unless the one that scored is among them."""
    crossed = {event.target for event in run.events if event.kind == "gate" and event.t <= time}
    released = defaultdict(list)
    for thing in run.design.things:
        if (gate := getattr(thing, "waits_for", "")) in crossed and thing.body().scores:
            released[gate].append(thing.id)
    return [it for ids in released.values() if len(ids) >= _SHELLS_IN_A_FIREWORK and scorer not in ids for it in ids]
