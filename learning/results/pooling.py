"""Which tables go on one graph, and which column of each goes on its axes."""

from collections.abc import Mapping, Sequence

from learning.results.columns import ResultsColumn
from learning.results.table import Results
from learning.results.units import dimension_of, number_in
from learning.results.values import ColumnValues, calculated, finite, sources_of, values_of
from model.units import Units


def pooled_by(results: Results) -> list[str]:
    """What a lesson laid out, or else what the graph comes from. Typed centimetres go with typed metres."""
    columns = [it for it in results.columns if it.is_set and not it.formula] or sources_of(results, *results.plotted())
    typed = sorted(f"typed {dimension_of(it.unit)}" for it in columns if not it.is_of_model)
    return [*(it.kind for it in columns if it.is_of_model), *typed]


def numbers_like(
    results: Results, first: Mapping[str, ColumnValues], symbols: Sequence[str], units: Units
) -> list[Sequence[float | None]]:
    """Its numbers for these columns of another table, in their units. A formula that it lacks is worked out for it."""
    own = values_of(results, units)
    plotted = [it.symbol for it in sources_of(results, *results.plotted())]
    pairs = [(wanted, it) for wanted in first.values() for it in own.values() if _is_like(wanted, it)]
    pairs.sort(key=lambda pair: (_unlikeness(pair[0].column, pair[1].column), pair[1].column.symbol not in plotted))
    matched: dict[str, ColumnValues] = {}
    for wanted, it in pairs:
        if wanted.column.symbol not in matched and all(it is not other for other in matched.values()):
            matched[wanted.column.symbol] = it
    found: dict[str, ColumnValues] = {}
    for symbol, wanted in first.items():
        numbers: Sequence[float | None] = [None] * len(results.rows)
        match = matched.get(symbol) or (wanted.column.formula and calculated(wanted.column, found, results, units))
        if match and match.given_unit == wanted.given_unit:
            numbers = match.numbers
        elif match and not match.problem and dimension_of(match.powers) == dimension_of(wanted.powers):
            numbers = finite(number_in(match.amounts, wanted.powers))
        found[symbol] = ColumnValues(wanted.column, numbers, wanted.unit, wanted.given_unit)
    return [found[it].numbers for it in symbols]


def _is_like(wanted: ColumnValues, own: ColumnValues) -> bool:
    first, second = wanted.column, own.column
    if first.role != second.role:
        return False
    if first.is_of_model:
        return first.kind == second.kind
    is_named_alike = first.role == "typed" or first.heading.casefold() == second.heading.casefold()
    return is_named_alike and dimension_of(wanted.powers) == dimension_of(own.powers)


def _unlikeness(first: ResultsColumn, second: ResultsColumn) -> tuple[bool, ...]:
    return (
        first.name != second.name,
        first.heading.casefold() != second.heading.casefold(),
        first.symbol != second.symbol,
    )
