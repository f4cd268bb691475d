"""The report's charts: one moving thing in each run, against time."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from learning.charts.axes import ChartAxis
from learning.charts.svg import Polyline, chart
from learning.reports import sketch
from model.language import amounts
from model.language.messages import Message
from model.parts import Part
from model.runs.run import Run, Series
from model.units import Units


@dataclass(frozen=True)
class Chart:
    title: str
    runs: list[int]
    """Their places in the report."""
    svg: Markup


def charts(
    runs: Sequence[Run], subjects: Sequence[Part | None], partings: Sequence[float | None], units: Units
) -> list[Chart]:
    """Two for each way of moving that is among the subjects. `partings` are when each run parts from the first."""
    by_name: dict[tuple[str, str], dict[int, Series]] = {}
    for index, (run, part) in enumerate(zip(runs, subjects, strict=True)):
        for named, values in _quantities(run, part).items() if part else ():
            by_name.setdefault(named, {})[index] = values
    found, time = [], ChartAxis.around(0, max(run.duration for run in runs), amounts.titled(Message("Time"), "s"))
    for (label, unit), series in by_name.items():
        everything = np.concatenate(list(series.values()))
        up = ChartAxis.around(float(everything.min()), float(everything.max()), scale=units.value(1.0, unit))
        lines = (
            Polyline(runs[index].t, values, sketch.style(index).colour, sketch.style(index).dash, partings[index])
            for index, values in series.items()
        )
        found.append(Chart(amounts.titled(label, unit), list(series), chart(time, up, lines)))
    return found


def _quantities(run: Run, part: Part) -> dict[tuple[str, str], Series]:
    if part.id in run.tracks:
        # A ball that lies on the floor may be a hair below it.
        return {
            (Message("Speed"), "px/s"): run.tracks[part.id].speed,
            (Message("Height"), "px"): np.maximum(run.height(part), 0),
        }
    if part.id in run.travel:
        return {
            (Message("Speed of travel"), "px/s"): run.travel_speeds[part.id],
            (Message("Travel"), "px"): run.travel[part.id],
        }
    return {
        (Message("Turning speed"), "°/s"): run.angular_speeds[part.id],
        (Message("Angle"), "°"): run.angles[part.id],
    }
