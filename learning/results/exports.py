"""Results tables and their fits, for a spreadsheet."""

from collections.abc import Iterator, Mapping, Sequence

from learning.exports.scaling import AmountCell, UnitCell, column_name
from learning.exports.tables import Cell, Table
from learning.results.analysis import GraphAnalysis
from learning.results.table import Results
from model.language.messages import joined
from model.language.reader import ENGLISH

_ABOUT_A_ROW = ("left_out", "also_changed", "error_seed", "model_version")


def own_table(results: Results) -> Table:
    changed, measured = results.changed, results.measured
    named = (changed.name, changed.unit), (measured.name, measured.unit), ("reading_error", measured.unit)
    rows = (
        (number, row.value, row.reading, row.error, *about)
        for number, (row, about) in enumerate(zip(results.rows, _about_rows(results), strict=True), 1)
    )
    return Table("results", ("row", *(column_name(*it) for it in named), *_ABOUT_A_ROW), rows)


def many_tables(tables: Sequence[Results], extra: Mapping[str, Sequence[Cell]], first: int = 1) -> Table:
    """`extra` adds columns, each with one value a table. Tables are numbered from `first`."""

    def rows() -> Iterator[Sequence[Cell]]:
        for index, results in enumerate(tables):
            changed, measured = results.changed, results.measured
            for number, (row, about) in enumerate(zip(results.rows, _about_rows(results), strict=True), 1):
                reading = None if row.reading is None else AmountCell.of(row.reading, measured.unit)
                yield (
                    *(first + index, *(values[index] for values in extra.values()), number),
                    *(changed.name, AmountCell.of(row.value, changed.unit), UnitCell(changed.unit)),
                    *(
                        measured.name,
                        reading,
                        AmountCell.of(row.error, measured.unit),
                        UnitCell(measured.unit),
                        *about,
                    ),
                )

    columns = ("row", "changed", "value", "value_unit", "measured", "reading", "reading_error", "reading_unit")
    return Table("results", ("table", *extra, *columns, *_ABOUT_A_ROW), rows())


def graph_tables(analysis: GraphAnalysis) -> list[Table]:
    """They are in the graph's own units, which they name."""
    graph, fit = analysis.graph, analysis.fit
    residuals = fit.residuals if fit else [None] * len(graph.points)
    points = [(it.group, it.row, it.x, it.y, residual) for it, residual in zip(graph.points, residuals, strict=True)]
    headings = ("group", "row", graph.across.title, graph.up.title, "residual")
    code = ENGLISH.say  # A fit's equation and units are the same in every language, as its constants' names are.
    constants = [(code(analysis.equation), it.key, *it.estimate, code(it.unit)) for it in analysis.constants]
    if found := analysis.law_found:
        constants.append((found.law.statement, found.law.symbol, *found.constant, code(found.unit)))
    return [
        Table("graph", headings, points, has_users_headings=True),
        Table("fit", ("equation", "constant", "value", "standard_error", "unit"), constants),
    ]


def _about_rows(results: Results) -> Iterator[tuple[Cell, ...]]:
    for row, others in zip(results.rows, results.also_changed, strict=True):
        yield row.left_out, joined(others, ". "), results.seed if row.error else None, row.model_version
