"""A results table's rows, in words."""

from collections.abc import Sequence

from learning.results.table import INSTRUMENTS, Results, ResultsRow
from model.language import amounts
from model.language.amounts import Amount
from model.language.messages import Message, Plural, joined

NO_READING = Message("none", context="no reading")
_MOST_FLAGS = 3
_DECIMALS = {"s": 3, "rad/s": 3, "": 0}


def decimals_of(unit: str) -> int:
    """How finely a run's measure is shown, in the model's unit."""
    return _DECIMALS.get(unit, 1)


def measured(value: float, unit: str) -> Amount:
    return amounts.fixed(value, decimals_of(unit), unit)


def cells(results: Results, row: ResultsRow) -> tuple[str, str]:
    """Its value and its reading, without their units."""
    value, reading = _amounts(results, row)
    return value.number, reading.number if reading else NO_READING


def last_row(results: Results) -> str:
    value, reading = _amounts(results, results.rows[-1])
    said = Message("{value} gave no reading.", value=value)
    if reading:
        said = Message("{value} gave {reading}.", value=value, reading=reading)
    return joined((said, Message("Something else changed too."))) if results.also_changed[-1] else said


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
    unit = results.measured.unit
    error = amounts.exact(INSTRUMENTS[unit][0], unit)
    return Message("Each new reading is off by about {amount}. Repeat a value to get a mean.", amount=error)


def _amounts(results: Results, row: ResultsRow) -> tuple[Amount, Amount | None]:
    value, unit = amounts.exact(row.value, results.changed.unit), results.measured.unit
    if row.reading is None:
        return value, None
    return value, amounts.fixed(row.reading, INSTRUMENTS[unit][1], unit) if row.error else measured(row.reading, unit)
