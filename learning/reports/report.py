"""The lab report: one HTML file with its pictures inside, laid out for A4."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from learning.comparing.comparison import OUTCOME_HEADINGS, Contrast, against_first, outcome_cells
from learning.guidance import guide
from learning.reports import charts, sketch
from learning.starters.experiments import EXPERIMENTS
from learning.traces.paths import followed, path
from learning.traces.trace import LONGEST_CONCLUSION, LONGEST_LABEL, LONGEST_PREDICTION, Trace, checked_text
from learning.words import wording
from learning.words.explanations import MODEL_LIMITS, OLDER_MODEL, chain_rows, chain_summary
from model import board
from model.parts import Part
from model.pausing import paced
from model.run import MODEL_VERSION, Run

MOST_LISTED = 12
"""Changes, first contacts or links of one run. The CSV tables have them all."""


def lab_report(traces: Sequence[Trace], *, author: str = "", question: str = "", conclusion: str = "") -> str:
    """The report on one or more traces. Without a question of its own it asks that of their experiment."""
    checked_text(author, "name", LONGEST_LABEL)
    checked_text(question, "question", LONGEST_PREDICTION)
    checked_text(conclusion, "conclusion", LONGEST_CONCLUSION)
    runs, contrasts = [trace.run for trace in traces], against_first(traces)
    subjects = _subjects(runs, contrasts)
    time = charts.Axis.around(0, max(run.duration for run in runs), charts.WIDTH)
    versions = list(dict.fromkeys(run.model_version for run in runs))
    kinds = dict.fromkeys(type(thing) for run in runs for thing in run.design.things)
    pieces = _template().generate(
        title=runs[0].design.name,
        author=author,
        question=question.strip() or question_of(traces),
        conclusion=conclusion.strip(),
        traces=traces,
        contrasts=[None, *contrasts],
        followed=list(dict.fromkeys(part.label for part in subjects if part)),
        trails=[_trail(run, part) if part else "" for run, part in zip(runs, subjects, strict=True)],
        time=time,
        charts=charts.charts(runs, subjects, time),
        versions=versions,
        limits=MODEL_LIMITS if versions == [MODEL_VERSION] else (*MODEL_LIMITS, OLDER_MODEL),
        kinds=kinds if MODEL_VERSION in versions else (),
    )
    return "".join(paced(pieces))


def question_of(traces: Sequence[Trace]) -> str:
    asked = dict.fromkeys(EXPERIMENTS[trace.experiment].question for trace in traces if trace.experiment in EXPERIMENTS)
    return " ".join(asked)


def _subjects(runs: Sequence[Run], contrasts: Sequence[Contrast]) -> list[Part | None]:
    """What is followed in the first run is followed in every run that has it, so that like is set against like."""
    first = followed(runs[0])
    same = (next((new for old, new in found.pairs if old and old is first), None) for found in contrasts)
    return [first, *(part or followed(run) for part, run in zip(same, runs[1:], strict=True))]


def _trail(run: Run, part: Part) -> str:
    places = path(run, part)
    return sketch.points(zip(places.real, places.imag, strict=True))


@cache
def _template() -> Template:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        board=board,
        sketch=sketch,
        wording=wording,
        guide=guide,
        chain_summary=chain_summary,
        chain_rows=chain_rows,
        outcome_cells=outcome_cells,
        headings=OUTCOME_HEADINGS,
        most=MOST_LISTED,
    )
    return environment.get_template("report.html")
