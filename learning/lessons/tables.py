"""A step's `table`: the columns and the graph that it lays out, and the later steps that go on with it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from learning.lessons import hiding
from learning.lessons.lesson import Lesson, LessonStep
from learning.results.arranging import check_standing, with_column
from learning.results.columns import LONGEST_HEADING, MOST_COLUMNS, ResultsColumn, Role, of_model, standing_for
from learning.results.fitting import SHAPES
from learning.results.formulas import LONGEST_FORMULA
from learning.results.table import Plot, Results, started
from learning.results.units import LONGEST_UNIT
from learning.results.values import GRAVITY, used_by
from learning.traces.trace import text_shape
from model.errors import Refusal, quote
from model.fields import Choice, Text
from model.formats.schema import Shape, list_of, record
from model.language.messages import Message, joined

Layout = Mapping[str, Any]
"""As in the file."""
HIDDEN_GRAVITY = Message("This step hides gravity, so a formula cannot use g.")
_OF_MODEL: dict[str, Role] = {"changes": "changed", "measures": "measured"}


def layout_shape() -> Shape:
    path = Text(longest=120).shape
    longest = {"label": LONGEST_HEADING, "unit": LONGEST_UNIT, "formula": LONGEST_FORMULA}
    column = {name: text_shape(name, most) for name, most in longest.items()}
    column |= dict.fromkeys((*_OF_MODEL, "stands_for"), path)
    graph = {"across": path, "up": path, "fit": Choice("line", shown={str(k): it for k, it in SHAPES.items()}).shape}
    table = {
        **dict.fromkeys(_OF_MODEL, path),
        "columns": list_of(record({"symbol": path, **column}, optional=column), Message("Column"), most=MOST_COLUMNS),
        "graph": record(graph, optional=["fit"]),
        **dict.fromkeys(("continues", "real"), bool),
    }
    return record(table, optional=table)


def home_of(lesson: Lesson, number: int) -> int | None:
    """The step at which this step's table is begun and stored. None if it has no table."""
    if not lesson.steps[number].table:
        return None
    tables = ((place, lesson.steps[place].table) for place in range(number, -1, -1))
    return next((place for place, table in tables if table and not table.get("continues")), None)


def table_for(lesson: Lesson, number: int, seed: int = 0) -> Results:
    """With no rows, as it is laid out by this step. A Refusal says what is wrong with that."""
    if (home := home_of(lesson, number)) is None:
        raise Refusal("No earlier step has a table to go on with.")
    results = Results((), seed)
    for step in (it for it in lesson.steps[home : number + 1] if it.build):
        results = extended(results, step)
    return results


def extended(results: Results, step: LessonStep) -> Results:
    """With what this step adds."""
    if not (layout := step.table):
        return results
    if _OF_MODEL.keys() & layout.keys():
        for column in started(step.design, layout.get("changes", ""), layout.get("measures", ""), 0).columns:
            results = with_column(results, replace(column, is_set=True))
    for number, written in enumerate(layout.get("columns", ()), 1):
        try:
            results = _with_written(results, written, step)
        except Refusal as refusal:
            raise Refusal(joined((Message("Column {number}", number=number), str(refusal)), ": ")) from None
    if len(results.columns) < 2:
        raise Refusal("A table needs at least two columns.")
    if graph := layout.get("graph"):
        if unknown := [it for it in (graph["across"], graph["up"]) if it not in results.by_symbol]:
            raise Refusal("The graph needs a column with the letter {name}.", name=quote(unknown[0]))
        plot = Plot(shape=graph.get("fit"), across_column=graph["across"], up_column=graph["up"])
        results = replace(results, plot=plot)
    return replace(results, real=layout.get("real", results.real))


def uses_hidden_gravity(results: Results, column: ResultsColumn, step: LessonStep | None) -> bool:
    is_hidden = hiding.withheld(step).has_value("gravity") and results.needs_board
    return is_hidden and GRAVITY not in results.by_symbol and GRAVITY in used_by(results, column)


def layout_of(results: Results, earlier: Results | None = None) -> dict[str, Any]:
    """What lays this table out, or adds to an `earlier` one what that lacks."""

    def written(column: ResultsColumn) -> dict[str, str]:
        if column.is_of_model:
            return {"symbol": column.symbol, "changes" if column.role == "changed" else "measures": column.name}
        fields = {"label": column.label, "unit": column.unit, "formula": column.formula, "stands_for": column.name}
        return {"symbol": column.symbol} | {name: it for name, it in fields.items() if it}

    across, up = results.plotted()
    columns = [written(it) for it in results.columns if not earlier or it.symbol not in earlier.by_symbol]
    graph = {"across": across.symbol, "up": up.symbol} | ({"fit": results.plot.shape} if results.plot.shape else {})
    layout = {"continues": bool(earlier), "columns": columns, "graph": graph, "real": results.real}
    return {name: it for name, it in layout.items() if it}


def with_labels(layout: Layout | None, change: Callable[[str], str]) -> Layout | None:
    if not layout or "columns" not in layout:
        return layout
    columns = [it | {"label": change(it["label"])} if "label" in it else it for it in layout["columns"]]
    return {**layout, "columns": columns}


def _with_written(results: Results, written: Mapping[str, str], step: LessonStep) -> Results:
    if len(sources := [it for it in (*_OF_MODEL, "formula") if it in written]) > 1:
        raise Refusal("It can have only one of {names}.", names=", ".join(sources))
    if sources and sources[0] in _OF_MODEL:
        column = of_model(step.design, _OF_MODEL[sources[0]], written[sources[0]])
        if extra := [it for it in ("unit", "stands_for") if it in written]:
            raise Refusal("Only a typed or a calculated column can have {name}.", name=extra[0])
    else:
        role: Role = "calculated" if sources else "typed"
        column = ResultsColumn("", role, unit=written.get("unit", ""), formula=written.get("formula", ""))
        column = standing_for(column, step.design, written.get("stands_for", ""))
    column = replace(column, symbol=written["symbol"], label=written.get("label") or column.label, is_set=True)
    results = with_column(results, column)
    if uses_hidden_gravity(results, column, step):
        raise Refusal(HIDDEN_GRAVITY)
    check_standing(results, column, step.design)
    return results
