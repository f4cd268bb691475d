"""The lab report: one HTML file with its pictures inside, laid out for A4."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from learning import sketch, wording
from learning.comparison import OUTCOME_HEADINGS, against_first, outcome_cells
from learning.experiments import EXPERIMENTS
from learning.explanations import MODEL_LIMITS
from learning.guidance import guide
from learning.trace import LONGEST_CONCLUSION, LONGEST_LABEL, LONGEST_PREDICTION, Trace, checked_text
from model import board
from model.pieces import Point
from model.run import Run, Series

CHART_WIDTH, CHART_HEIGHT = 300, 150
_MOST_STEPS = 6


@dataclass(frozen=True)
class Axis:
    """From zero to a round number, drawn over `length` units."""

    step: float
    steps: int
    length: float

    @classmethod
    def up_to(cls, largest: float, length: float) -> "Axis":
        largest = max(largest, 1.0)
        power = 10 ** math.floor(math.log10(largest / _MOST_STEPS))
        step = next(power * factor for factor in (1, 2, 5, 10, 20) if power * factor * _MOST_STEPS >= largest)
        return cls(step, math.ceil(largest / step), length)

    @property
    def scale(self) -> float:
        return self.length / (self.step * self.steps)

    @property
    def ticks(self) -> list[tuple[float, str]]:
        return [(self.length * index / self.steps, f"{index * self.step:g}") for index in range(self.steps + 1)]


def lab_report(traces: Sequence[Trace], *, author: str = "", question: str = "", conclusion: str = "") -> str:
    """The report on one or more traces. Without a question of its own it asks that of their experiment."""
    checked_text(author, "name", LONGEST_LABEL)
    checked_text(question, "question", LONGEST_PREDICTION)
    checked_text(conclusion, "conclusion", LONGEST_CONCLUSION)
    runs = [trace.run for trace in traces]
    time = Axis.up_to(max(run.duration for run in runs), CHART_WIDTH)
    return _template().render(
        title=runs[0].design.name,
        author=author,
        question=question.strip() or question_of(traces),
        conclusion=conclusion.strip(),
        traces=traces,
        contrasts=[None, *against_first(traces)],
        time=time,
        charts=[
            _chart("Speed (px/s)", time, runs, [run.speed for run in runs]),
            _chart("Height (px)", time, runs, [run.height for run in runs]),
        ],
        versions=list(dict.fromkeys(run.model_version for run in runs)),
    )


def question_of(traces: Sequence[Trace]) -> str:
    asked = dict.fromkeys(EXPERIMENTS[trace.experiment].question for trace in traces if trace.experiment in EXPERIMENTS)
    return " ".join(asked)


def _chart(title: str, time: Axis, runs: Sequence[Run], values: Sequence[Series]) -> dict[str, object]:
    axis = Axis.up_to(max(float(series.max()) for series in values), CHART_HEIGHT)
    lines = [
        zip(run.t * time.scale, CHART_HEIGHT - series * axis.scale, strict=True)
        for run, series in zip(runs, values, strict=True)
    ]
    return {"title": title, "axis": axis, "lines": lines}


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


@cache
def _template() -> Template:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["points"] = _points
    environment.globals.update(
        board=board,
        sketch=sketch,
        wording=wording,
        guide=guide,
        zip=zip,
        outcome_cells=outcome_cells,
        headings=OUTCOME_HEADINGS,
        limits=MODEL_LIMITS,
    )
    return environment.get_template("report.html")
