"""The lab report: one HTML file with its pictures inside, laid out for A4."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from jinja2 import FileSystemLoader, Template

from learning.carts import accounts
from learning.carts.trials import Trial
from learning.charts.svg import points
from learning.classroom.copies import AnswerCopy
from learning.comparing.comparison import OUTCOME_HEADINGS, Contrast, against_first, outcome_cells
from learning.guidance import guide
from learning.lessons.lessonfile import LONGEST
from learning.lessons.library import starter_step
from learning.reports import charts, sketch
from learning.reports.measurements import measure_rows
from learning.results import words as row_words
from learning.results.analysis import analysis_of
from learning.results.picture import picture
from learning.results.table import Results
from learning.results.values import values_of
from learning.traces.packing import FIRST_MODEL
from learning.traces.paths import followed, path
from learning.traces.trace import LONGEST_CONCLUSION, LONGEST_LABEL, Trace, checked_text
from learning.words import wording
from learning.words.explanations import MODEL_LIMITS, OLDER_MODEL, SCALE, chain_rows, chain_summary
from model.geometry import board
from model.language.messages import Message, joined
from model.language.reader import ENGLISH, Reader
from model.language.templates import environment
from model.parts import Part
from model.pausing import paced
from model.runs.run import MODEL_VERSION, Run
from model.units import Units
from presets import shown_name

MOST_LISTED = 12
"""Changes, first contacts or links of one run. The CSV tables have them all."""


def lab_report(
    traces: Sequence[Trace],
    *,
    results: Results | None = None,
    trials: Sequence[Trial] = (),
    reader: Reader = ENGLISH,
    author: str = "",
    question: str = "",
    conclusion: str = "",
    is_covered: bool = False,
    answers: Sequence[AnswerCopy] = (),
) -> str:
    """On traces, a results table or both, or on cart trials. It asks their experiment's question, if given none."""
    checked_text(author, "name", LONGEST_LABEL)
    checked_text(question, "question", LONGEST["ask"])
    checked_text(conclusion, "conclusion", LONGEST_CONCLUSION)
    units = reader.units
    runs, rows = [trace.run for trace in traces], results.rows if results else ()
    designs = [run.design for run in runs] + [it for it in [results and results.usual_design] if it]
    versions = list(
        dict.fromkeys([*(run.model_version for run in runs), *(row.model_version for row in rows if row.setup)])
    )
    kinds = dict.fromkeys(type(thing) for design in designs for thing in design.things)
    limits = [*MODEL_LIMITS, *[SCALE] * (not units.is_si), *[OLDER_MODEL] * (FIRST_MODEL in versions)]
    if trials:
        limits, versions = list(accounts.LIMITS), list(dict.fromkeys(trial.model_version for trial in trials))
    analysis = results and analysis_of({"": results}, results.plot, units)
    analysis = analysis.covered() if analysis and is_covered else analysis
    with reader.reading():
        pieces = _template().generate(
            title=Message("Cart collisions")
            if trials
            else results.title
            if results and not runs
            else shown_name(designs[0].name),
            author=author,
            question=question.strip() or question_of(traces),
            conclusion=conclusion.strip(),
            answers=answers,
            traces=traces,
            results=results,
            trials=[(trial, accounts.account_of(trial)) for trial in trials],
            row_words=row_words,
            columns=results and list(values_of(results, units).values()),
            cells=results and row_words.cells(results, units),
            analysis=analysis,
            graph=analysis and picture(analysis),
            versions=versions,
            limits=limits,
            kinds=kinds if MODEL_VERSION in versions else (),
            **(_about_runs(traces, units) if traces else {}),
        )
        return "".join(paced(pieces))


def _about_runs(traces: Sequence[Trace], units: Units) -> dict[str, object]:
    runs, contrasts = [trace.run for trace in traces], against_first(traces)
    subjects = _subjects(runs, contrasts)
    partings = [None, *(found.parting.t if found.parting else None for found in contrasts)]
    return {
        "contrasts": [None, *contrasts],
        "followed": list(dict.fromkeys(part.label for part in subjects if part)),
        "trails": [_trail(run, part) if part else "" for run, part in zip(runs, subjects, strict=True)],
        "charts": charts.charts(runs, subjects, partings, units),
    }


def question_of(traces: Sequence[Trace]) -> str:
    asked = dict.fromkeys(step.title for trace in traces if (step := starter_step(trace.experiment)))
    return joined(asked)


def _subjects(runs: Sequence[Run], contrasts: Sequence[Contrast]) -> list[Part | None]:
    """What is followed in the first run is followed in every run that has it, so that like is set against like."""
    first = followed(runs[0])
    same = (next((new for old, new in found.pairs if old and old is first), None) for found in contrasts)
    return [first, *(part or followed(run) for part, run in zip(same, runs[1:], strict=True))]


def _trail(run: Run, part: Part) -> str:
    places = path(run, part)
    return points(zip(places.real, places.imag, strict=True))


@cache
def _template() -> Template:
    templates = environment(FileSystemLoader(Path(__file__).parent))
    templates.globals.update(
        board=board,
        sketch=sketch,
        wording=wording,
        guide=guide,
        chain_summary=chain_summary,
        chain_rows=chain_rows,
        measure_rows=measure_rows,
        outcome_cells=outcome_cells,
        headings=OUTCOME_HEADINGS,
        most=MOST_LISTED,
    )
    return templates.get_template("report.html")
