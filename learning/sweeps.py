"""A what-if map as a table."""

from collections.abc import Iterable

from learning.tables import Table
from model.fields import Quantity
from model.sweep import Cell, Sweep

_UNIT_SPELLING = str.maketrans({"°": "deg", "/": "_per_", "²": "2"})


def sweep_table(sweep: Sweep, cells: Iterable[Cell]) -> Table:
    """sweep.csv: a row for each cell."""
    varied = [_column(sweep, axis.path) for axis in sweep.axes]
    columns = (*varied, "outcome", "goal_time_s", "fallen", "closest_px", "time_limit_s", "problem")
    rows = (
        (*cell.values.values(), cell.outcome, cell.goal_time, cell.fallen, cell.closest, sweep.seconds, cell.problem)
        for cell in cells
    )
    return Table("sweep", columns, rows)


def _column(sweep: Sweep, path: str) -> str:
    field = sweep.design.locate(path)[1]
    unit = field.unit.translate(_UNIT_SPELLING).removeprefix("1_") if isinstance(field, Quantity) else ""
    return f"{path}_{unit}" if unit else path
