"""Typing into a table. What is no number stays in its cell, to be mended."""

from dataclasses import replace

from learning.results.columns import ResultsColumn
from learning.results.table import FULL, MOST_ROWS, Results, ResultsCell, ResultsRow
from learning.results.units import dimension_of, size_in
from model.errors import Refusal, quote
from model.language.messages import Message
from model.language.reader import ENGLISH, Reader
from model.typed_numbers import LONGEST_TYPED, parse_number, plainly, read_answer, split_unit
from model.units import PIXELS


def with_typed(results: Results, place: int, symbol: str, text: str, reader: Reader) -> Results:
    """Rows are counted from 0. A table with no board grows to have this one, and ends at its last cell."""
    column = results.by_symbol.get(symbol)
    if column is None or column.role != "typed":
        raise Refusal("That column is no longer in the table.")
    return with_cell(results, place, symbol, cell_of(text, column.unit, reader))


def with_cell(results: Results, place: int, symbol: str, cell: ResultsCell | None) -> Results:
    rows = list(results.rows)
    if place >= MOST_ROWS:
        raise Refusal(FULL)
    if place >= len(rows) and results.needs_board:
        raise Refusal("In this table each run makes a row. Run first, and then put your reading in.")
    rows += [ResultsRow(f"row-{number}") for number in range(len(rows), place + 1)]
    cells = {name: it for name, it in rows[place].cells.items() if name != symbol}
    rows[place] = replace(rows[place], cells=cells | ({symbol: cell} if cell else {}))
    return _trimmed(replace(results, rows=tuple(rows)))


def cell_of(text: str, unit: str, reader: Reader) -> ResultsCell | None:
    """None for an empty one."""
    if not plainly(text):
        return None
    try:
        value = _read(text, unit, reader)
    except Refusal:
        return ResultsCell(text=text.strip()[:LONGEST_TYPED])
    digits = plainly(split_unit(text)[0]).replace(" ", "").replace(",", ".")
    return ResultsCell(value, text=digits if value and value == parse_number(digits, ENGLISH) else f"{value:.12g}")


def problem_of(cell: ResultsCell, column: ResultsColumn, reader: Reader) -> str:
    """Why what was typed is no number."""
    if cell.value is not None:
        return ""
    try:
        _read(cell.text, column.unit, reader)
    except Refusal as refusal:
        return str(refusal)
    return Message("{typed} could not be read. Type it again.", typed=quote(cell.text))


def timed_columns(results: Results) -> list[ResultsColumn]:
    return [it for it in results.of_role("typed") if dimension_of(it.unit) == dimension_of("s")]


def with_time(results: Results, seconds: float) -> tuple[Results, int]:
    """In the next empty cell for a time: of the last run, or else after the last time. Also gives the row's place."""
    columns, rows = timed_columns(results), results.rows
    if not columns:
        raise Refusal("This table has no column for a typed time. Add one with the unit s.")
    timed = [place for place, row in enumerate(rows) if any(it.symbol in row.cells for it in columns)]
    place = max(len(rows) - 1, 0) if results.needs_board else max(timed, default=0)
    column = next((it for it in columns if not rows or it.symbol not in rows[place].cells), None)
    if column is None:
        place, column = place + 1, columns[0]
    size = size_in("s", column.unit)
    digits = f"{seconds:.2f}" if size == 1 else f"{seconds * size:.6g}"
    return with_typed(results, place, column.symbol, digits, ENGLISH), place


def restored(results: Results, before: Results) -> Results:
    """With the columns and cells that it had. Rows that runs have added since stay, and so do the ticks."""
    earlier, known = {row.attempt: row for row in before.rows}, before.by_symbol
    if results.needs_board != before.needs_board:
        return results if results.rows else before
    symbols = {(it.role, it.name): it.symbol for it in before.columns if it.is_of_model}
    names = {it.symbol: symbols.get((it.role, it.name), it.symbol) for it in results.columns}

    def as_it_was(row: ResultsRow) -> ResultsRow:
        if row.attempt in earlier:
            return replace(earlier[row.attempt], left_out=row.left_out)
        kept = {names[name]: it for name, it in row.cells.items() if names.get(name) in known and not it.text}
        return replace(row, cells=kept)

    rows = (*map(as_it_was, results.rows), *before.rows[len(results.rows) :])
    plot = results.plot if results.columns == before.columns else before.plot
    return _trimmed(replace(results, columns=before.columns, rows=rows, plot=plot)).flagged_since(results)


def _read(text: str, unit: str, reader: Reader) -> float:
    """A bare number is in the column's own unit, whichever units the reader has."""
    return read_answer(text, unit, replace(reader, units=PIXELS))


def _trimmed(results: Results) -> Results:
    last = max((place for place, row in enumerate(results.rows) if row.cells or row.setup), default=-1)
    return replace(results, rows=results.rows[: last + 1])
