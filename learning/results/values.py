"""A table's numbers as a reader is shown them, with its formulas worked out."""

import math
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from learning.results.columns import ResultsColumn
from learning.results.formulas import calculate, names_in
from learning.results.table import Results
from learning.results.units import Quantity, Unit, number_in, quantity, spelt, tidied, titled, unit_in, unit_of
from model.errors import Refusal
from model.language import amounts
from model.units import GRAVITIES, METRES, Units

GRAVITY = "g"
"""In a formula, unless a column has that symbol."""
_LARGEST = 1e30


@dataclass(frozen=True)
class ColumnValues:
    column: ResultsColumn
    numbers: Sequence[float | None]
    """One for each row."""
    unit: str
    """As it is shown."""
    given_unit: str | Unit
    problem: str = ""
    """Why its formula gives nothing."""

    @property
    def title(self) -> str:
        return titled(self.column.heading, self.unit)

    @property
    def powers(self) -> Unit:
        return unit_of(self.given_unit) if isinstance(self.given_unit, str) else self.given_unit

    @property
    def amounts(self) -> Quantity:
        return quantity(np.array(self.numbers, np.float64), self.powers)


def values_of(results: Results, units: Units) -> dict[str, ColumnValues]:
    """By symbol. A typed column keeps its own unit for every reader."""
    found: dict[str, ColumnValues] = {}
    for column in results.columns:
        numbers = [row.value(column.symbol) for row in results.rows]
        if column.is_of_model:
            shown, unit = [it and units.value(it, column.unit) for it in numbers], units.unit(column.unit)
            found[column.symbol] = ColumnValues(column, shown, unit and amounts.unit_of(unit), unit)
        elif column.role == "typed":
            found[column.symbol] = ColumnValues(column, numbers, column.unit, column.unit)
        else:
            found[column.symbol] = calculated(column, found, results, units)
    return found


def calculated(
    column: ResultsColumn, known: Mapping[str, ColumnValues], results: Results, units: Units
) -> ColumnValues:
    try:
        names = {symbol: it.amounts for symbol, it in known.items()}
        amount = calculate(column.formula, names if GRAVITY in names else names | {GRAVITY: _gravity(results, units)})
        unit = unit_of(column.unit) if column.unit else tidied(unit_in(amount))
        with np.errstate(all="ignore"):
            numbers = np.broadcast_to(number_in(amount, unit), len(results.rows))
    except Refusal as refusal:
        return ColumnValues(column, [None] * len(results.rows), "", "", str(refusal))
    return ColumnValues(column, finite(numbers), column.unit or spelt(unit), unit)


def finite(numbers: Iterable[float]) -> list[float | None]:
    """Rounded, so that 0.1 + 0.2 is a repeat of 0.3."""
    return [float(f"{it:.14g}") + 0.0 if abs(it) < _LARGEST else None for it in numbers]


def used_by(results: Results, column: ResultsColumn) -> set[str]:
    """The symbols in its own formula, which may have `GRAVITY` among them."""
    earlier = [it.symbol for it in results.columns[: results.columns.index(column)]]
    with suppress(Refusal):
        return names_in(column.formula, [*earlier, GRAVITY])
    return set()


def sources_of(results: Results, *columns: ResultsColumn) -> list[ResultsColumn]:
    """The columns, none of them calculated, that these come from."""
    wanted = {it.symbol for it in columns}
    for column in reversed(results.of_role("calculated")):
        if column.symbol in wanted:
            wanted |= used_by(results, column)
    return [it for it in results.columns if it.symbol in wanted and not it.formula]


def power_of(results: Results, column: ResultsColumn) -> tuple[ResultsColumn, Fraction] | None:
    """If it is nothing but a power of something that the model has: the column of that, and the power."""
    if column.name:
        return column, Fraction(1)
    used = [results.by_symbol.get(it) for it in used_by(results, column)]
    if len(used) != 1 or used[0] is None or (inner := power_of(results, used[0])) is None:
        return None
    tried = np.array([2.0, 0.3, 7.0])
    with suppress(Refusal, ValueError, OverflowError):
        found = calculate(column.formula, {used[0].symbol: quantity(tried, "m")})
        power = Fraction(math.log2(found.magnitude[0])).limit_denominator(4)
        if power and np.allclose(found.magnitude, tried ** float(power), 1e-9, 0) and set(unit_in(found)) == {"m"}:
            return inner[0], inner[1] * power
    return None


def _gravity(results: Results, units: Units) -> Quantity:
    if not results.needs_board:
        return quantity(METRES.value(GRAVITIES["Earth"], "px/s²"), "m/s²")
    numbers = [row.gravity and units.value(row.gravity, "px/s²") for row in results.rows]
    return quantity(np.array(numbers, np.float64), units.unit("px/s²"))
