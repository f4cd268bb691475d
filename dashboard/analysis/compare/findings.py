"""What a comparison finds. It holds no names, so renaming changes none of it; and no samples but the board's."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from dashboard.builder.workbench.history import setup_of, step_of
from dashboard.builder.workbench.packing import pack
from dashboard.builder.workbench.playback import drawing, playback
from learning.comparing.comparison import Contrast, against_first
from learning.traces import tracefile
from learning.traces.paths import followed
from learning.traces.trace import Trace
from learning.words import wording
from model.pausing import paced
from model.runs.run import DEFAULT_RATE, Event, Run

MOST_LOG_ROWS = 200
_MOST_DRAWN = 4_000_000
"""Sample values that one comparison sends to the board. More are thinned there, and only there."""


class Finding(NamedTuple):
    setup: str
    contrast: Contrast | None
    """Against the first, which has none."""
    log: list[tuple[Event, str]]
    unlisted: int
    """Events past the end of `log`."""


def findings_of(traces: Mapping[str, Trace]) -> dict[str, Finding]:
    """By the traces' ids."""
    contrasts = [None, *(replace(found, pairs=()) for found in against_first(list(traces.values())))]
    pairs = zip(traces.items(), contrasts, strict=True)
    return {name: _finding(trace.run, contrast) for (name, trace), contrast in pairs}


def _finding(run: Run, contrast: Contrast | None) -> Finding:
    log = [(event, wording.happening(run, event)) for event in run.events[:MOST_LOG_ROWS]]
    return Finding(setup_of(step_of(run.design)), contrast, log, len(run.events) - len(log))


def overlays_of(traces: Mapping[str, Trace]) -> bytes:
    """The `Overlay`s of types.d.ts. Their order is fixed, so that another base gives the board nothing new."""
    numbers = sum(tracefile.numbers_in(trace.run) for trace in traces.values())
    rate = next((rate for rate in (DEFAULT_RATE, 30, 15) if numbers * rate / DEFAULT_RATE <= _MOST_DRAWN), 1)

    thinning = None if numbers <= _MOST_DRAWN else rate
    return pack([overlay_of(name, traces[name].run, thinning) for name in paced(sorted(traces))])


def overlay_of(name: str, run: Run, rate: int | None = None) -> dict[str, object]:
    return {
        "id": name,
        "things": drawing(run.design)["things"],
        "run": playback(replace(run.thinned(rate) if rate else run, events=(), episodes=())),
        "followed": getattr(followed(run), "id", None),
    }
