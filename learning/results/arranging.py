"""Adding, changing and removing a table's columns."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from learning.results import formulas
from learning.results.columns import LONGEST_HEADING, MOST_COLUMNS, ResultsColumn, free_symbol, is_symbol, named
from learning.results.table import Plot, Results, ResultsCell
from learning.results.units import LONGEST_UNIT, size_in
from learning.results.values import GRAVITY, used_by, values_of
from model.designs import buildfile
from model.designs.design import Design
from model.designs.variables import find_variable
from model.errors import Refusal, quote
from model.language.messages import Message, joined
from model.pausing import paced
from model.units import METRES

_IS_SET = Message("The lesson needs this column, so it stays as it is.")


def with_column(results: Results, column: ResultsColumn, instead_of: str = "") -> Results:
    """At the end, or in the place of the one with this symbol, whose cells it takes."""
    old = results.by_symbol.get(instead_of)
    _check(results, column, old)
    if old:
        results = with_symbols(results, {old.symbol: column.symbol})
        changed = replace(
            results, columns=tuple(column if it.symbol == column.symbol else it for it in results.columns)
        )
        if (old.unit, old.formula) != (column.unit, column.formula):
            changed = replace(changed, plot=replace(changed.plot, own_line=None))
    else:
        changed = _filled_in(replace(results, columns=(*results.columns, column)), column).flagged_since(results)
    for it in values_of(changed, METRES).values() if changed.of_role("calculated") else ():
        if it.problem and it.column is column:
            raise Refusal(it.problem, field="formula")
        if it.problem:
            raise Refusal(joined((it.column.heading, it.problem), ": "))
    return changed


def check_standing(results: Results, column: ResultsColumn, design: Design) -> None:
    """A column can stand only for an amount of its own kind."""
    if column.name and not column.is_of_model:
        size_in(values_of(results, METRES)[column.symbol].powers, METRES.unit(named(design, column.name).unit))


def without_column(results: Results, symbol: str) -> Results:
    if (column := results.by_symbol.get(symbol)) is None:
        return results
    if column.is_set:
        raise Refusal(_IS_SET)
    if user := next((it for it in results.columns if symbol in used_by(results, it)), None):
        raise Refusal("The formula {formula} needs this column. Change or remove that first.", formula=user.formula)
    left = replace(results, columns=tuple(it for it in results.columns if it is not column))
    if len(left.columns) < 2:
        raise Refusal("A table needs at least two columns.")
    if results.rows and (column.role == "changed" or left.needs_board != results.needs_board):
        raise Refusal("The rows were made with this column, so it stays.")
    rows = (replace(row, cells={name: it for name, it in row.cells.items() if name != symbol}) for row in left.rows)
    return replace(left, rows=tuple(rows), plot=Plot() if column in results.plotted() else left.plot)


def laid_out(results: Results, wanted: Results) -> Results:
    """With a lesson's columns first. It keeps every cell, and the pupil's own columns."""
    if wanted.needs_board != results.needs_board and results.rows:
        return results

    def identity(column: ResultsColumn) -> tuple[str, str]:
        if column.is_of_model:
            return column.role, column.name
        return column.role, column.symbol if column.is_set else ""

    symbols = {identity(it): it.symbol for it in wanted.columns}
    names = {it.symbol: symbols[identity(it)] for it in results.columns if identity(it) in symbols}
    for column in results.columns:
        if column.symbol not in names and column.symbol in wanted.by_symbol:
            names[column.symbol] = free_symbol([*results.by_symbol, *wanted.by_symbol, *names.values()])
    changed = with_symbols(results, names)
    own = [replace(it, is_set=False) for it in changed.columns if it.symbol not in wanted.by_symbol]
    new = [it for it in wanted.columns if it.symbol not in changed.by_symbol]
    across, up = changed.plotted()
    changed = replace(changed, columns=(*wanted.columns, *own))
    if [it.symbol for it in changed.plotted()] != [across.symbol, up.symbol]:
        changed = replace(changed, plot=replace(changed.plot, across_column=across.symbol, up_column=up.symbol))
    for column in new:
        changed = _filled_in(changed, column)
    return changed.flagged_since(results) if new else changed


def _check(results: Results, column: ResultsColumn, old: ResultsColumn | None) -> None:
    others = [it for it in results.columns if it is not old]
    if old and old.is_set:
        raise Refusal(_IS_SET)
    if len(others) >= MOST_COLUMNS:
        raise Refusal("A table has room for {most} columns.", most=MOST_COLUMNS)
    if column.is_of_model and any((it.role, it.name) == (column.role, column.name) for it in others):
        raise Refusal("The table has that column already.")
    if column.is_of_model and results.rows and not results.needs_board:
        raise Refusal("These rows were typed, so the board cannot add to them.")
    if not is_symbol(column.symbol):
        raise Refusal(
            "{typed} cannot stand for a column. Use a letter or a short word, such as L or t1.",
            typed=quote(column.symbol),
            field="symbol",
        )
    if any(it.symbol == column.symbol for it in others):
        raise Refusal("Another column has the letter {name}.", name=column.symbol, field="symbol")
    if old and old.symbol != column.symbol == GRAVITY and any(GRAVITY in used_by(results, it) for it in others):
        raise Refusal("A formula uses g for gravity. Choose another letter.", field="symbol")
    if len(column.unit) > LONGEST_UNIT or (len(column.label) > LONGEST_HEADING and not column.is_of_model):
        raise Refusal(
            "A column's name can have {first} characters, and its unit {second}.",
            first=LONGEST_HEADING,
            second=LONGEST_UNIT,
        )


def with_symbols(results: Results, names: Mapping[str, str]) -> Results:
    """With other symbols in its columns, cells, formulas and plot."""
    if not (names := {old: new for old, new in names.items() if old != new}):
        return results
    columns, known = [], [GRAVITY]
    for column in results.columns:
        formula = column.formula
        with suppress(Refusal):
            formula = formulas.renamed(formula, known, {it: names[it] for it in known[1:] if it in names})
        columns.append(replace(column, symbol=names.get(column.symbol, column.symbol), formula=formula))
        known.append(column.symbol)
    rows = (replace(row, cells={names.get(name, name): it for name, it in row.cells.items()}) for row in results.rows)
    across, up = (names.get(it, it) for it in (results.plot.across_column, results.plot.up_column))
    plot = replace(results.plot, across_column=across, up_column=up)
    return replace(results, columns=tuple(columns), rows=tuple(rows), plot=plot)


def _filled_in(results: Results, column: ResultsColumn) -> Results:
    """Until now such a value was part of each row's set-up, so their designs have it."""
    if column.role != "changed":
        return results
    found = {setup: find_variable(buildfile.reopened(build), column.name) for setup, build in paced(results.builds)}
    cells = {setup: {column.symbol: ResultsCell(it.value)} for setup, it in found.items() if it}
    return replace(
        results, rows=tuple(replace(it, cells={**it.cells, **cells.get(it.setup, {})}) for it in results.rows)
    )
