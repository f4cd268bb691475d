"""What a pupil's table and graph give, with units, for checking an answer against their own work."""

from learning.results.analysis import analysis_of
from learning.results.fitting import Estimate
from learning.results.laws import law_on
from learning.results.table import Results
from learning.results.units import Quantity, quantity
from learning.results.values import values_of
from model.units import METRES


def quantities(results: Results) -> dict[str, Quantity]:
    """Whichever there are of `slope`, `intercept`, `factor`, `power` and the law's `constant`.

    They are the fit's, or else those of the pupil's own line.
    """
    analysis = analysis_of({"": results}, results.plot, METRES)
    graph, numbers = analysis.graph, {it.key: it.estimate.value for it in analysis.constants}
    if "slope" not in numbers and analysis.own_line:
        numbers |= analysis.own_line._asdict()
    units = {"slope": graph.slope_powers, "intercept": graph.up.powers}
    found = {name: quantity(number, units.get(name, "")) for name, number in numbers.items()}
    on_axes = law_on([results], results.plot) if "slope" in numbers else None
    if on_axes and (constant := on_axes.constant(graph, Estimate(numbers["slope"], 0), METRES)):
        found["constant"] = quantity(constant.value, METRES.unit(on_axes.law.unit))
    return found


def column(results: Results, symbol: str) -> list[Quantity | None]:
    """One for each row. It is None where the cell is empty or the row is left out."""
    values = values_of(results, METRES)[symbol]
    rows = zip(values.numbers, results.rows, strict=True)
    return [None if number is None or row.left_out else quantity(number, values.powers) for number, row in rows]
