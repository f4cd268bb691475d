"""Rows that are held as columns of numbers. A table of samples is written several times as fast that way."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import repeat

import numpy as np
from pydantic_core import to_json

from model.runs.run import Series

Cell = str | float | int | bool | None
Block = tuple[Cell | Series, ...]
"""For each column, its numbers or the one cell that every row has. At least one has numbers."""


@dataclass(frozen=True)
class Blocks:
    """It can also be read row by row."""

    blocks: Iterable[Block]

    def __iter__(self) -> Iterator[tuple[Cell, ...]]:
        for block in self.blocks:
            yield from zip(*(it.tolist() if isinstance(it, np.ndarray) else repeat(it) for it in block), strict=False)


def spelt_number(number: float) -> str:
    """Of a finite one. Adding zero turns -0 into 0."""
    return repr(float(number) + 0.0).removesuffix(".0")


def spelt_numbers(numbers: Series, point: str) -> list[str]:
    """Each as `spelt_number` has it, or empty if it is not finite.

    >>> spelt_numbers(np.array([-0.0, 20.0, 0.05, 1.5e-7, np.nan]), ",")
    ['0', '20', '0,05', '1,5e-07', '']
    """
    sizes = np.abs(numbers)
    # The JSON writer finds the same shortest digits far sooner, but has its own way with exponents.
    is_plain = (numbers == 0) | ((sizes >= 1e-4) & (sizes < 1e15))
    text = to_json((np.where(is_plain, numbers, 0.0) + 0.0).tolist()).decode()
    cells = f"{text[1:-1]},".replace(".0,", ",").replace(",", " ").replace(".", point).split()
    places = np.flatnonzero(~is_plain)
    for place, number, is_finite in zip(
        places.tolist(), numbers[places].tolist(), np.isfinite(numbers[places]).tolist(), strict=True
    ):
        cells[place] = spelt_number(number).replace(".", point) if is_finite else ""
    return cells
