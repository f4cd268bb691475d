"""Results tables and their fits, for a spreadsheet."""

from collections.abc import Iterator, Mapping, Sequence

from learning.exports.scaling import AmountCell, UnitCell, column_name
from learning.exports.tables import Cell, Table
from learning.results.analysis import GraphAnalysis
from learning.results.columns import ResultsColumn
from learning.results.table import Results, ResultsRow
from learning.results.units import titled
from learning.results.values import ColumnValues, values_of
from learning.results.words import source
from model.language.messages import joined
from model.language.reader import ENGLISH
from model.units import METRES, Units

_ABOUT_A_ROW = ("left_out", "also_changed", "error_seed", "model_version")


def own_table(results: Results, units: Units) -> Table:
    """In these units. The model's columns have their names, and the others their own headings."""
    headings: list[str] = []
    columns: list[Sequence[Cell]] = []
    for values in values_of(results, units).values():
        column, unit = values.column, units.unit(values.column.unit)
        if not column.is_of_model:
            headings.append(ENGLISH.say(titled(_heading(column), values.unit)))
            columns.append(_typed_or_calculated(results, values))
            continue
        headings.append(column_name(column.name, unit))
        columns.append(values.numbers)
        if column.role == "measured":
            name = f"{column.name}_error" if results.of_role("measured")[1:] else "reading_error"
            headings.append(column_name(name, unit))
            columns.append([units.value(_error(row, column), column.unit) for row in results.rows])
    rows = (
        (place + 1, *(cells[place] for cells in columns), *about) for place, about in enumerate(_about_rows(results))
    )
    return Table("results", ("row", *headings, *_ABOUT_A_ROW), rows, has_users_headings=True)


def many_tables(tables: Sequence[Results], extra: Mapping[str, Sequence[Cell]], first: int = 1) -> Table:
    """A line for each reading, beside its row's first column. `extra` adds columns, each with one value a table.

    Tables are numbered from `first`.
    """

    def rows() -> Iterator[Sequence[Cell]]:
        for index, results in enumerate(tables):
            (changed, values, value_unit), *others = (_whole(results, it) for it in values_of(results, METRES).values())
            for place, (row, about) in enumerate(zip(results.rows, _about_rows(results), strict=True)):
                for column, readings, unit in others:
                    error = AmountCell.of(_error(row, column), column.unit) if column.role == "measured" else None
                    yield (
                        *(first + index, *(cells[index] for cells in extra.values()), place + 1),
                        *(_name(changed), values[place], value_unit),
                        *(_name(column), readings[place], error, unit, *about),
                        *(changed.role, column.role),
                    )

    columns = ("row", "changed", "value", "value_unit", "measured", "reading", "reading_error", "reading_unit")
    return Table("results", ("table", *extra, *columns, *_ABOUT_A_ROW, "value_source", "reading_source"), rows())


def graph_tables(analysis: GraphAnalysis) -> list[Table]:
    """They are in the graph's own units, which they name."""
    graph, fit = analysis.graph, analysis.fit
    residuals = fit.residuals if fit else [None] * len(graph.points)
    points = [(it.group, it.row, it.x, it.y, residual) for it, residual in zip(graph.points, residuals, strict=True)]
    code = ENGLISH.say  # Headings, equations and units are the same in every language, as constants' names are.
    headings = ("group", "row", code(graph.across.title), code(graph.up.title), "residual")
    constants = [(code(analysis.equation), it.key, *it.estimate, code(it.unit)) for it in analysis.constants]
    if found := analysis.law_found:
        constants.append((found.law.statement, found.law.symbol, *found.constant, code(found.unit)))
    return [
        Table("graph", headings, points, has_users_headings=True),
        Table("fit", ("equation", "constant", "value", "standard_error", "unit"), constants),
    ]


def _whole(results: Results, values: ColumnValues) -> tuple[ResultsColumn, Sequence[Cell], str]:
    """A column with its cells and its unit. The model's follow the reader's units."""
    column = values.column
    if not column.is_of_model:
        return column, _typed_or_calculated(results, values), ENGLISH.say(values.unit)
    own = (row.value(column.symbol) for row in results.rows)
    return column, [None if it is None else AmountCell.of(it, column.unit) for it in own], UnitCell(column.unit)


def _typed_or_calculated(results: Results, values: ColumnValues) -> list[Cell]:
    """What was typed is kept even if it is no number."""
    cells = (row.cells.get(values.column.symbol) for row in results.rows)
    return [cell.text if cell and it is None else it for it, cell in zip(values.numbers, cells, strict=True)]


def _name(column: ResultsColumn) -> str:
    return column.name if column.is_of_model else _heading(column)


def _heading(column: ResultsColumn) -> str:
    """With its symbol, so that no two are the same and formulas can be followed."""
    label = column.label if column.label != column.symbol else ""
    return joined((label, source(column) if column.formula else column.symbol), ", ")


def _error(row: ResultsRow, column: ResultsColumn) -> float:
    return row.cells[column.symbol].error if column.symbol in row.cells else 0.0


def _about_rows(results: Results) -> Iterator[tuple[Cell, ...]]:
    for row, others in zip(results.rows, results.also_changed, strict=True):
        yield row.left_out, joined(others, ". "), results.seed if row.has_errors else None, row.model_version
