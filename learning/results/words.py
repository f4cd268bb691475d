"""A results table's rows, in words."""

from collections.abc import Sequence

from learning.results.columns import ResultsColumn, Role
from learning.results.formulas import in_print
from learning.results.table import INSTRUMENTS, Results, ResultsRow
from learning.results.values import ColumnValues, values_of
from model.language import amounts
from model.language.amounts import Amount
from model.language.messages import Message, Plural, all_of, joined, one_of
from model.units import Units

NO_READING = Message("none", context="no reading")
ROLES: dict[Role, str] = {
    "changed": Message("Set on the board"),
    "measured": Message("Measured by the model"),
    "typed": Message("Typed by hand"),
    "calculated": Message("Calculated"),
}
_MOST_FLAGS = 3
_DECIMALS = {"s": 3, "rad/s": 3, "": 0}


def decimals_of(unit: str) -> int:
    """How finely a run's measure is shown, in the model's unit."""
    return _DECIMALS.get(unit, 1)


def measured(value: float, unit: str) -> Amount:
    return amounts.fixed(value, decimals_of(unit), unit)


def cells(results: Results, units: Units) -> list[list[str]]:
    """For each row, its cells without their units."""
    shown = values_of(results, units).values()
    return [[_cell(it, row, place) for it in shown] for place, row in enumerate(results.rows)]


def last_row(results: Results) -> str:
    """What the last run gave."""
    row, measures = results.rows[-1], results.of_role("measured")
    value = all_of(it for column in results.of_role("changed") if (it := _amount(column, row)))
    readings = [it for column in measures if (it := _amount(column, row))]
    if not (value and measures):
        said = joined(readings or [value], "; ")
    elif readings:
        said = Message("{value} gave {reading}.", value=value, reading=all_of(readings))
    else:
        said = Message("{value} gave no reading.", value=value)
    return joined((said, Message("Something else changed too."))) if results.also_changed[-1] else said


def source(column: ResultsColumn) -> str:
    """Where its numbers came from."""
    return joined((column.symbol, "=", in_print(column.formula))) if column.formula else ROLES[column.role]


def lettered(column: ResultsColumn) -> str:
    """The same, with its symbol."""
    return source(column) if column.formula else joined((column.symbol, source(column)), ": ")


def flag(others: Sequence[str]) -> str:
    listed = joined(others[:_MOST_FLAGS], "; ")
    if (more := len(others) - _MOST_FLAGS) > 0:
        return Plural(
            "Also changed: {changes}; and {count} more.",
            "Also changed: {changes}; and {count} more.",
            count=more,
            changes=listed,
        )
    return Message("Also changed: {changes}.", changes=listed)


def reading_error(results: Results) -> str:
    """Empty if nothing that it measures has an instrument."""
    units = dict.fromkeys(it.unit for it in results.of_role("measured") if it.unit in INSTRUMENTS)
    errors = one_of(amounts.exact(INSTRUMENTS[unit][0], unit) for unit in units)
    said = Message("Each new reading is off by about {amount}. Repeat a value to get a mean.", amount=errors)
    return said if units else ""


def _cell(values: ColumnValues, row: ResultsRow, place: int) -> str:
    column = values.column
    if column.role == "calculated":
        return "" if (number := values.numbers[place]) is None else _calculated(number)
    if (cell := row.cells.get(column.symbol)) is None:
        return ""
    if column.role == "typed":
        return cell.text if cell.value is None else Amount.of(cell.text, "", True, False)
    return amount.number if (amount := _amount(column, row)) else NO_READING


def _calculated(number: float) -> Amount:
    return amounts.fixed(number, 0) if 1e4 <= abs(number) < 1e9 else amounts.significant(number, figures=4)


def _amount(column: ResultsColumn, row: ResultsRow) -> Amount | None:
    if (value := row.value(column.symbol)) is None:
        return None
    if column.role == "changed":
        return amounts.exact(value, column.unit)
    has_error = row.cells[column.symbol].error
    return amounts.fixed(value, INSTRUMENTS[column.unit][1], column.unit) if has_error else measured(value, column.unit)
