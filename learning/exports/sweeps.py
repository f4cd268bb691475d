"""A what-if map as a table."""

from collections.abc import Iterable

from learning.exports.scaling import column_name
from learning.exports.tables import Table
from model.fields import Quantity
from model.what_if.sweep import SURVEYED, Cell, Sweep


def sweep_table(sweep: Sweep, cells: Iterable[Cell]) -> Table:
    """sweep.csv: a row for each cell."""
    varied = [column_name(axis.path, _unit_at(sweep, axis.path)) for axis in sweep.axes]
    added = [name for name in sweep.measures if name not in SURVEYED]
    measured = [column_name(name, sweep.measures[name].unit) for name in added]
    columns = (*varied, "outcome", "goal_time_s", "fallen", "closest_px", "time_limit_s", "problem", *measured)
    rows = (
        (
            *cell.values.values(),
            *(cell.outcome, cell.goal_time, cell.fallen, cell.closest),
            *(cell.values.get("seconds", sweep.design.seconds), cell.problem),
            *(cell.measures[name] for name in added),
        )
        for cell in cells
    )
    return Table("sweep", columns, rows)


def _unit_at(sweep: Sweep, path: str) -> str:
    field = sweep.design.locate(path)[1]
    return field.unit if isinstance(field, Quantity) else ""
