"""A results table's rows, in words."""

from collections.abc import Sequence

from learning.results.table import INSTRUMENTS, Results, ResultsRow
from model.language import amounts
from model.units import Units, with_minus

NO_READING = "none"
_MOST_FLAGS = 3
_DECIMALS = {"s": 3, "": 0}


def cells(results: Results, row: ResultsRow, units: Units) -> tuple[str, str]:
    """Its value and its reading, without their units."""
    unit = results.measured.unit
    value = with_minus(units.spelt(row.value, results.changed.unit))
    if row.reading is None:
        return value, NO_READING
    decimals = INSTRUMENTS[unit][1] if row.error else _DECIMALS.get(unit, 1)
    return value, amounts.fixed(units.value(row.reading, unit), decimals + units.places(unit))


def last_row(results: Results, units: Units) -> str:
    row, (changed, measured) = results.rows[-1], (units.unit(it.unit) for it in (results.changed, results.measured))
    value, reading = cells(results, row, units)
    said = f"{with_unit(value, changed)} gave {with_unit(reading, measured)}."
    if row.reading is None:
        said = f"{with_unit(value, changed)} gave no reading."
    return f"{said} Something else changed too." if results.also_changed[-1] else said


def flag(others: Sequence[str]) -> str:
    listed = "; ".join(others[:_MOST_FLAGS])
    if (more := len(others) - _MOST_FLAGS) > 0:
        return f"Also changed: {listed}; and {more} more."
    return f"Also changed: {listed}."


def reading_error(results: Results) -> str:
    unit = results.measured.unit
    return f"Each new reading is off by about {INSTRUMENTS[unit][0]:g} {unit}. Repeat a value to get a mean."


def with_unit(number: str, unit: str) -> str:
    return number + unit if unit in ("", "°") else f"{number} {unit}"
