"""A record is declared as a class, for the reader and the type checker. NumPy and Numba get its dtype."""

from functools import cache
from typing import Annotated, Any, Final, get_args, get_origin, get_type_hints

import numpy as np

Array = Any
"""One that is passed between Python and the stepper."""
WORD: Final = np.dtype(np.uint64)
"""Packed designs, and a world's `memory`, are plain arrays of these. Each number in a record is one word long."""
NONE: Final = -1
"""In place of a number in a table, or of a value that is never negative."""


@cache
def dtype_of(kind: type) -> np.dtype[Any]:
    """A field is a float, an int, another record, or a table: `Annotated[TYPE, its items' type, its shape]`."""
    if kind in (float, int, np.int16):
        return np.dtype(np.int64 if kind is int else kind)
    fields: list[Any] = []
    for name, field in get_type_hints(kind, include_extras=True).items():
        item, *shape = get_args(field)[1:] if get_origin(field) is Annotated else (field,)
        fields.append((name, dtype_of(item), tuple(shape)))
    return np.dtype(fields, align=True)


def flattened(record: np.dtype[Any]) -> np.dtype[Any]:
    """The same bytes, with an inner record's fields named as in "surface.bounce"."""
    fields: list[Any] = []
    for name in record.names or ():
        inner = flattened(record[name]) if record[name].names else None
        fields += [(f"{name}.{it}", inner[it]) for it in inner.names or ()] if inner else [(name, record[name])]
    return np.dtype(fields)
