"""Designs and runs in the form in which the browser draws them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

import numpy as np

from dashboard.builder.workbench.noises import noises
from dashboard.builder.workbench.packing import Rows
from learning.words.wording import happening
from model.designs import buildfile
from model.designs.design import Design
from model.geometry.bodies import Motion
from model.language.reader import ENGLISH, Reader
from model.parts.ball import OWN_BALL
from model.pausing import paced
from model.runs.run import DEFAULT_RATE, Run, Series, in_tables

MOST_SAMPLE_BYTES = 14_000_000
"""With the longest log, a run is then under 25 MB."""
LIGHT_SAMPLE_BYTES = 1_000_000
"""Samples between the rows of the CSV only make slow motion smoother, so they are sent only if they are this light."""
_BYTES_AT_RATE = {120: LIGHT_SAMPLE_BYTES} | dict.fromkeys((DEFAULT_RATE, 30, 20, 15, 10), MOST_SAMPLE_BYTES)
_Entry = tuple[dict[str, Any], dict[str, Series]]
"""What is said of a thing, and its columns."""


def drawing(design: Design) -> dict[str, Any]:
    """The design's own values, and `things`: the ball and the parts as in a build file, but without their names."""
    data = buildfile.to_data(design)
    ball, parts = data.pop("ball"), data.pop("parts")
    entries = [{"id": OWN_BALL, "type": design.ball.kind, **ball}, *parts] if design.ball else parts
    return data | {"things": [{name: it for name, it in entry.items() if name != "label"} for entry in entries]}


def poses(run: Run, sample: int = -1) -> list[tuple[str, dict[str, float]]]:
    """Where everything that moves is in one sample. `new Map(…)` of this is what `thumbnail` takes."""
    return [(name, pose._asdict()) for name, pose in run.poses(sample).items()]


def playback(run: Run, reader: Reader = ENGLISH) -> dict[str, Any]:
    """A heavy run loses samples but no digits, so that what the page reads out is always a row of the CSV."""
    samples, allowed = _samples(run), LIGHT_SAMPLE_BYTES
    for rate, allowed_at_rate in _BYTES_AT_RATE.items():
        if _size(samples) <= allowed:
            break
        samples, allowed = _samples(run.thinned(rate)), allowed_at_rate
    return {
        **samples,
        **noises(run),
        "outcome": run.outcome,
        "duration": run.duration,
        "events": Rows(
            [it._asdict() | {"text": reader.say(happening(run, it, blank=True))} for it in paced(run.events)]
        ),
        "episodes": Rows([episode._asdict() for episode in paced(run.episodes)]),
    }


def light_playback(run: Run) -> dict[str, Any]:
    """Only to be watched: it has no log, and a heavy run is thinned so that it fits one message on a slow network."""
    for rate in (DEFAULT_RATE, 30, 15, 10, 5):
        if _size(samples := _samples(run.thinned(rate))) <= LIGHT_SAMPLE_BYTES:
            break
    return samples | noises(run) | {"duration": run.duration}


def _samples(run: Run) -> dict[str, Any]:
    tracks, angles, travel, cords = [], [], [], []
    for thing in run.design.things:
        name = thing.id
        if name in run.tracks:
            body = thing.body()
            about = {"id": name, "datum": body.datum, "free": body.motion is Motion.FREE}
            tracks.append((about, run.tracks[name]._asdict()))
        if name in run.angles:
            about = {"id": name, "sign": thing.angle_sign}
            angles.append((about, {"values": run.angles[name], "speeds": run.angular_speeds[name]}))
        if name in run.travel:
            travel.append(({"id": name}, {"values": run.travel[name], "speeds": run.travel_speeds[name]}))
        if name in run.tensions:
            cords.append(({"id": name}, {"tension": run.tensions[name], "extension": run.extensions[name]}))
    kinds: dict[str, list[_Entry]] = {"tracks": tracks, "angles": angles, "travel": travel, "cords": cords}
    spans = _changing([it for entries in kinds.values() for _, columns in entries for it in columns.values()])
    moving = {
        kind: [about | _while_moving(columns, islice(spans, len(columns))) for about, columns in entries]
        for kind, entries in kinds.items()
    }
    acting = [{"id": name, "start": start, "end": end} for name, (start, end) in run.acting.items()]
    return {"t": run.t, **moving, "acting": acting}


def _changing(columns: Sequence[Series]) -> Iterator[range]:
    """For each column, the samples from just before it first changes until it last does. Empty if it never does."""
    for table in paced(in_tables(columns)):
        leading, trailing = ((it != it[:, :1]).argmax(1).tolist() for it in (table, table[:, ::-1]))
        for before, after in zip(leading, trailing, strict=True):
            yield range(before - 1, table.shape[1] - after + 1) if before else range(0)


def _while_moving(columns: Mapping[str, Series], spans: Iterable[range]) -> dict[str, Any]:
    """Most parts are still most of the time."""
    spans = [it for it in spans if it] or [range(1)]
    first, stop = min(it.start for it in spans), max(it.stop for it in spans)
    return {"first": first, **{name: column[first:stop] for name, column in columns.items()}}


def _size(value: object) -> int:
    if isinstance(value, np.ndarray):
        return value.nbytes
    entries: Sequence[object] = (
        [*value.values()] if isinstance(value, dict) else value if isinstance(value, list) else ()
    )
    return sum(map(_size, entries))
