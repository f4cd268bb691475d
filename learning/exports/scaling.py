"""Tables for a reader. They are made in the model's units, which each column's name ends with, and hold phrases."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Self

import numpy as np

from learning.exports.blocks import Block, Blocks
from learning.exports.tables import Cell, Table
from model.language.reader import ENGLISH, Reader
from model.runs.run import Series
from model.units import IN_SI

_SPELLING = str.maketrans({"°": "deg", "/": "_per_", "²": "2", "³": "3", "·": "_"})


class AmountCell(float):
    """A cell whose unit differs from row to row."""

    unit: str

    @classmethod
    def of(cls, value: float, unit: str) -> Self:
        amount = cls(value)
        amount.unit = unit
        return amount


class UnitCell(str):
    """The unit of a row's `AmountCell`. It is the same in every language."""


def column_name(name: str, unit: str) -> str:
    return f"{name}_{unit.translate(_SPELLING).removeprefix('1_')}" if unit else name


def for_reader(tables: Iterable[Table], reader: Reader) -> Iterator[Table]:
    """Numbers follow the reader's units, and phrases their language too. Our own headings and codes have none."""
    return (table if reader == ENGLISH else _for_reader(table, reader) for table in tables)


def _for_reader(table: Table, reader: Reader) -> Table:
    units = reader.units
    # The longest first, since a force's unit ends as an acceleration's does.
    convertible = () if table.has_users_headings else sorted(IN_SI, key=len, reverse=True)
    own = [next((it for it in convertible if name.endswith(column_name("", it))), "") for name in table.columns]
    sizes = [10 ** units.places(unit) for unit in own]

    def converted(cell: Cell, size: int) -> Cell:
        if isinstance(cell, str):
            return units.unit(cell) if type(cell) is UnitCell else reader.say(cell)
        if isinstance(cell, AmountCell):
            return units.value(float(cell), cell.unit)
        return _rounded(cell / size) if size > 1 and cell is not None else cell

    def row(cells: Sequence[Cell]) -> list[Cell]:
        return list(map(converted, cells, sizes))

    def block(columns: Block) -> Block:
        return tuple(
            _divided(it, size) if isinstance(it, np.ndarray) else converted(it, size)
            for it, size in zip(columns, sizes, strict=True)
        )

    rows = Blocks(map(block, table.rows.blocks)) if isinstance(table.rows, Blocks) else map(row, table.rows)
    headings = map(reader.say, table.columns) if table.has_users_headings else table.columns
    names = (name.removesuffix(column_name("", unit)) for name, unit in zip(headings, own, strict=True))
    columns = [column_name(name, _unit_of(name, units.unit(unit))) for name, unit in zip(names, own, strict=True)]
    return replace(table, columns=columns, rows=rows)


def _unit_of(name: str, unit: str) -> str:
    """The unit of a momentum has another name for an impulse."""
    return "N·s" if unit == "kg·m/s" and name.startswith("impulse") else unit


def _divided(numbers: Series, size: int) -> Series:
    return np.array([*map(_rounded, (numbers / size).tolist())]) if size > 1 else numbers


def _rounded(number: float) -> float:
    """Or 14.3 px would be 0.14300000000000002 m."""
    return float(f"{number:.15g}")
