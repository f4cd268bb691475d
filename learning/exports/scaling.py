"""Tables in metres. They are made in the model's units, which each column's name ends with."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Self

import numpy as np

from learning.exports.blocks import Block, Blocks
from learning.exports.tables import Cell, Table
from model.units import IN_SI, Units

_SPELLING = str.maketrans({"°": "deg", "/": "_per_", "²": "2", "·": "_"})


class AmountCell(float):
    """A cell whose unit differs from row to row."""

    unit: str

    @classmethod
    def of(cls, value: float, unit: str) -> Self:
        amount = cls(value)
        amount.unit = unit
        return amount


class SentenceCell(str):
    """A cell that holds a unit or one of chainlab's own sentences, and so no user's words."""


def column_name(name: str, unit: str) -> str:
    return f"{name}_{unit.translate(_SPELLING).removeprefix('1_')}" if unit else name


def in_units(tables: Iterable[Table], units: Units) -> Iterator[Table]:
    return (_in_si(table, units) if units.is_si and not table.has_users_headings else table for table in tables)


def _in_si(table: Table, units: Units) -> Table:
    own = [next((it for it in IN_SI if name.endswith(column_name("", it))), "") for name in table.columns]
    sizes = [10 ** units.places(unit) for unit in own]

    def converted(cell: Cell, size: int) -> Cell:
        if isinstance(cell, AmountCell):
            return units.value(float(cell), cell.unit)
        if isinstance(cell, SentenceCell):
            return units.restated(units.unit(cell))
        return _rounded(cell / size) if size > 1 and isinstance(cell, int | float) else cell

    def row(cells: Sequence[Cell]) -> list[Cell]:
        return list(map(converted, cells, sizes))

    def block(columns: Block) -> Block:
        return tuple(
            np.array([*map(_rounded, (it / size).tolist())]) if isinstance(it, np.ndarray) and size > 1 else it
            for it, size in zip(columns, sizes, strict=True)
        )

    rows = Blocks(map(block, table.rows.blocks)) if isinstance(table.rows, Blocks) else map(row, table.rows)
    names = (name.removesuffix(column_name("", unit)) for name, unit in zip(table.columns, own, strict=True))
    columns = [column_name(name, units.unit(unit)) for name, unit in zip(names, own, strict=True)]
    return replace(table, columns=columns, rows=rows)


def _rounded(number: float) -> float:
    """Or 14.3 px would be 0.14300000000000002 m."""
    return float(f"{number:.15g}")
