"""Checking an answer against a formula of the pupil's own graph, readings and earlier answers."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

import numpy as np

from learning.lessons import hiding, tables
from learning.lessons.faults import LessonFault
from learning.lessons.lesson import Lesson, LessonStep, Question
from learning.lessons.progress import CheckedAnswer, Record, is_near
from learning.results import findings
from learning.results.analysis import analysis_of
from learning.results.columns import is_symbol
from learning.results.formulas import calculate, names_in
from learning.results.table import MOST_ROWS, Results
from learning.results.units import Quantity, number_in, quantity, unit_in
from learning.results.values import values_of
from model.designs.variables import find_variable, variables_of
from model.errors import Refusal, quote
from model.language.messages import Message, joined
from model.runs.measures import find_measure, measures_of
from model.runs.run import Run
from model.units import METRES

USUAL_PERCENT = 1
"""For a formula whose question gives no tolerance. It allows for rounding on the way."""
OF_GRAPH = ("slope", "intercept", "factor", "power", "constant")
_ROWS_FIRST = Message("Put your readings in the results table first.")
_FIT_FIRST = Message("Fit a line to your graph first.")
_OTHER_AXES = Message("Your graph does not give this yet. Choose axes that make it straight, and fit a line.")
_NO_NUMBER = Message("Your results give no number for this yet. Look at them again.")
_Names = dict[str, Quantity]


class OwnData(NamedTuple):
    table: Results | None = None
    runs: Sequence[Run] = ()
    """Of this step, the latest first."""


def compare(lesson: Lesson, records: Sequence[Record], number: int, place: int, data: OwnData) -> CheckedAnswer:
    """Of the answer that is typed. A Refusal tells the pupil what to do first."""
    step, record = lesson.steps[number], records[number]
    record.check_given(step, place)
    question = step.asked[place]
    given, earlier = question.number_in(record.answer(place)), _earlier(lesson, number, place)
    assert given is not None

    def nearest(formula: str) -> float:
        columns = data.table.by_symbol if data.table else _columns(lesson, number)
        used = names_in(formula, [*question.reads, *earlier, *OF_GRAPH, *_columns(lesson, number), *columns])
        reads = {name: path for name, path in question.reads.items() if name in used}
        answers = {name: _answer(lesson, records, *earlier[name]) for name in used - {*reads} if name in earlier}
        of_table = _of_table(used - {*reads, *answers}, question, data.table)
        found = []
        for names in (answers | run | row for run in _of_runs(reads, step, data) for row in of_table):
            with suppress(Refusal):
                found.append(float(number_in(calculate(formula, names), question.unit)))
        if not found:
            why = _OTHER_AXES if {*of_table[0]} & {*OF_GRAPH} else _NO_NUMBER
            raise Refusal(why)
        return min(found, key=lambda it: abs(it - given))

    if not question.own:
        true = nearest(question.true_formula)
        return CheckedAnswer(_agrees(question, given, true), None, true)
    own = nearest(question.own)
    with suppress(Refusal):
        if question.true_formula:
            return CheckedAnswer(_agrees(question, given, own), own, nearest(question.true_formula))
    return CheckedAnswer(_agrees(question, given, own), own, question.true_number)


def table_steps(lesson: Lesson, number: int) -> list[int]:
    """Where the pupil's table for this step may be stored, the likeliest first. They may have begun one themselves."""
    for place in range(number, -1, -1):
        if (home := tables.home_of(lesson, place)) is not None:
            return [home]
    return list(range(number, -1, -1))


def readable(step: LessonStep) -> dict[str, tuple[str, str]]:
    """What `reads` can name, each with its label and its unit."""
    if step.carts:
        return {}
    measures = {name: (it.label, it.unit) for name, it in measures_of(step.design).items()}
    return measures | {name: (it.title(step.design), it.unit) for name, it in variables_of(step.design).items()}


def names_to_read(lesson: Lesson, number: int, place: int) -> list[str]:
    """For its writer: those in `reads`, and any others in its formulas that stand for nothing yet."""
    question = lesson.steps[number].questions[place]
    known, found = [*_earlier(lesson, number, place), *OF_GRAPH, *_columns(lesson, number)], list(question.reads)
    for word in re.findall(r"[^\W\d²³][^\W²³]*", re.sub(r"\{[^{}]*\}", "", f"{question.own} {question.true_formula}")):
        try:
            names_in(f"{word}(1)", [*known, *found])
        except Refusal:
            found.append(word)
    return found


def uses_columns(lesson: Lesson, number: int, place: int) -> bool:
    question, columns = lesson.steps[number].questions[place], _columns(lesson, number)
    others = {*question.reads, *_earlier(lesson, number, place), *OF_GRAPH}
    with suppress(Refusal):
        return bool(names_in(question.own, [*others, *columns]) - others)
    return False


def check(lesson: Lesson, number: int, place: int) -> None:
    """Refuses a question whose formulas could never be worked out."""
    step, earlier = lesson.steps[number], _earlier(lesson, number, place)
    question = step.asked[place]
    if (question.own or question.name or question.reads) and question.kind != "number":
        raise Refusal("Only a question that is answered with a number can have a formula or a name.")
    if question.when == "before" and (question.own or question.uncovers):
        raise Refusal("A prediction is never checked, and uncovers nothing.")
    if question.row not in (None, "mean") and not (type(question.row) is int and 1 <= question.row <= MOST_ROWS):
        raise Refusal('row must be a whole number from 1 to {most}, or "mean".', most=MOST_ROWS)
    for name in filter(None, (question.name, *question.reads)):
        if not is_symbol(name.replace("_", "")[-8:]) or not name.isidentifier() or name in OF_GRAPH:
            raise Refusal("{typed} cannot be a name. Use a letter or a word, such as t.", typed=quote(name))
    known = readable(step) if question.reads else {}
    if unknown := [path for path in question.reads.values() if path not in known]:
        raise Refusal("The board has nothing called {name} to change or measure.", name=quote(unknown[0]))
    if not (question.own or question.true_formula):
        return
    # An array may hold a gap, so only the units can be refused.
    ones = {name: quantity(np.ones(1), unit_in(it)) for name, it in _columns(lesson, number).items()}
    ones |= {name: quantity(np.ones(1), lesson.steps[n].asked[at].unit) for name, (n, at) in earlier.items()}
    ones |= {name: quantity(np.ones(1), known[path][1]) for name, path in question.reads.items()}
    of_graph = () if step.carts else OF_GRAPH
    for field, formula in (("own", question.own), ("answer", question.true_formula)):
        try:
            if formula and names_in(formula, [*ones, *of_graph]).isdisjoint(OF_GRAPH):
                number_in(calculate(formula, ones), question.unit)
        except Refusal as refusal:
            why = str(refusal)
            raise LessonFault(joined((field, why), ": "), why) from None


def _agrees(question: Question, given: float, expected: float) -> bool:
    percent = question.percent or (0 if question.within else USUAL_PERCENT)
    is_rounded = any(is_near(given, float(f"{expected:.{figures}g}"), 0, 0) for figures in (2, 3, 4))
    return is_rounded or is_near(given, expected, question.within, percent)


def _earlier(lesson: Lesson, number: int, place: int) -> dict[str, tuple[int, int]]:
    """By name, the step and the place of each question that is answered before this one. The latest counts."""
    return {
        it.name: (n, at)
        for n, step in enumerate(lesson.steps[: number + 1])
        for at, it in enumerate(step.asked)
        if it.name and (n, at) != (number, place) and ((n, at) < (number, place) or it.when == "before")
    }


def _columns(lesson: Lesson, number: int) -> _Names:
    """Those of the table that the lesson lays out, with no rows."""
    last = next((n for n in range(number, -1, -1) if lesson.steps[n].table), None)
    with suppress(Refusal):
        if last is not None:
            return {name: it.amounts for name, it in values_of(tables.table_for(lesson, last), METRES).items()}
    return {}


def _answer(lesson: Lesson, records: Sequence[Record], number: int, place: int) -> Quantity:
    """Right or not: a slip is counted once."""
    question = lesson.steps[number].asked[place]
    if (value := question.number_in(records[number].given(place))) is None:
        raise Refusal(
            "Answer this with a number first, in step {number}: {question}", number=number + 1, question=question.ask
        )
    return quantity(value, question.unit)


def _of_runs(reads: Mapping[str, str], step: LessonStep, data: OwnData) -> Iterator[_Names]:
    """What each run gave, and then what the table's last row shows, since real instruments add an error to that."""
    if not reads:
        yield {}
        return
    if not data.runs:
        raise Refusal("Run it first.")
    found = [{name: _reading(path, step, run) for name, path in reads.items()} for run in data.runs]
    if table := data.table:
        cells = {it.name: findings.column(table, it.symbol)[-1:] for it in table.columns if it.is_of_model}
        found.append(found[0] | {name: cell for name, path in reads.items() for cell in cells.get(path, ())})
    whole = [{name: it for name, it in names.items() if it is not None} for names in found]
    if all(len(names) < len(reads) for names in whole):
        raise Refusal("Your last run gave no reading for this. Change something, and run it again.")
    yield from (names for names in whole if len(names) == len(reads))


def _reading(path: str, step: LessonStep, run: Run) -> "Quantity | None":
    if path in measures_of(run.design):
        measure = find_measure(run.design, path)
        return None if (value := measure.read(run)) is None else quantity(value, measure.unit)
    variable = find_variable(hiding.revealed(run.design, step), path)
    return quantity(variable.value, variable.unit) if variable else None


def _of_table(names: set[str], question: Question, table: Results | None) -> list[_Names]:
    """One for each row that may be meant."""
    if not names:
        return [{}]
    if table is None or not table.rows or names - {*OF_GRAPH, *table.by_symbol}:
        raise Refusal(_ROWS_FIRST)
    of_graph = _of_graph(names & {*OF_GRAPH}, table)
    if not (columns := {name: findings.column(table, name) for name in names - {*OF_GRAPH}}):
        return [of_graph]
    places = range(len(table.rows))
    if isinstance(question.row, int):
        places = places[question.row - 1 : question.row]
    cells = ({name: cell for name, it in columns.items() if (cell := it[place]) is not None} for place in places)
    if not (rows := [row for row in cells if len(row) == len(columns)]):
        by_number = Message("Fill in row {number} of your table first.", number=question.row or 0)
        why = by_number if isinstance(question.row, int) else _ROWS_FIRST
        raise Refusal(why)
    if question.row == "mean":
        rows = [{name: sum((row[name] for row in rows[1:]), rows[0][name]) / len(rows) for name in columns}]
    return [of_graph | row for row in rows]


def _of_graph(names: set[str], table: Results) -> _Names:
    if not names:
        return {}
    found, analysis = findings.quantities(table), analysis_of({"": table}, table.plot, METRES)
    if not found:
        raise Refusal(analysis.problem or _FIT_FIRST)
    if names & {"factor", "power"} - {*found}:
        raise Refusal("Fit a power to your graph first.")
    if "intercept" in names - {*found} and "slope" in found:
        raise Refusal("A proportion has no intercept. Fit a line to your graph.")
    if names - {*found}:
        raise Refusal(_OTHER_AXES)
    if (line := analysis.own_line) and not (analysis.fit and analysis.fit.shape != "power") and "power" not in names:
        # A line that was drawn to give the textbook's value is not the pupil's own result.
        best = analysis_of({"": table}, replace(table.plot, shape="line"), METRES)
        if best.fit is None:
            raise Refusal(best.problem)
        points = analysis.graph.points
        allowed = 2 * fmean(map(abs, best.fit.residuals)) + max(abs(it.y) for it in points) / 50
        if fmean(abs(it.y - line.at(it.x)) for it in points) > allowed:
            raise Refusal("Your line is far from your points. Move it until it goes through them.")
    return {name: found[name] for name in names}
