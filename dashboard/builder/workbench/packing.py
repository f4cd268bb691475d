"""Data with arrays in it, as the bytes of one of the board's Params. builder/board/unpacking.js reads them."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from typing import Any

import numpy as np

from model.pausing import paced

_ALIGNMENT = 8
_BLOCK_SAMPLES = 60


@dataclass(frozen=True)
class Rows:
    """A long list of records with the same names. It travels as columns, with each text once, and arrives as a list."""

    rows: Sequence[Mapping[str, Any]]

    def columns(self) -> dict[str, object]:
        return {name: _column([row[name] for row in self.rows]) for name in (self.rows[0] if self.rows else ())}


def _column(values: list[Any]) -> dict[str, object]:
    if not any(isinstance(value, str) for value in values):
        return {"numbers": np.array(values, np.float64)}  # None becomes NaN, which arrives as null
    places = {text: place for place, text in enumerate(dict.fromkeys(values))}
    texts = json.dumps(list(places), ensure_ascii=False).encode()
    return {"texts": texts, "places": np.array([places[text] for text in values], np.uint32)}


def pack(data: object) -> bytes:
    """The arrays, then JSON that refers to them, then where that JSON begins."""
    buffer = bytearray()

    def plain(value: object) -> object:
        if isinstance(value, np.generic):
            return value.item()
        if isinstance(value, Rows):
            return {"$rows": value.columns()}
        if is_dataclass(value):
            return {field.name: getattr(value, field.name) for field in fields(value)}
        if isinstance(value, bytes):
            value = np.frombuffer(value, np.uint8)
        if not isinstance(value, np.ndarray):
            raise TypeError(f"{type(value).__name__} cannot be sent to the browser")
        reference = {"$array": [value.dtype.name, len(buffer), value.size]}
        buffer.extend(value.tobytes())
        buffer.extend(bytes(-len(buffer) % _ALIGNMENT))
        return reference

    text = json.dumps(data, default=plain, allow_nan=False, separators=(",", ":"))
    return b"".join((buffer, text.encode(), len(buffer).to_bytes(4, "little")))


def pack_run(played: Mapping[str, Any]) -> bytes:
    """A `playback`, in an order in which it can be played while it arrives.

    First a length, and all but the samples as `pack` makes it. Then blocks of time, each with some of every column.
    """
    head: dict[str, Any] = {**played, "block": _BLOCK_SAMPLES}
    sent: list[tuple[int, memoryview]] = []
    for kind in ("tracks", "angles", "travel", "cords"):
        head[kind] = []
        for entry in paced(played[kind]):
            columns = {name: it for name, it in entry.items() if isinstance(it, np.ndarray)}
            sent += ((entry["first"], it.data) for it in columns.values())
            head[kind].append(entry | {name: it[:1] for name, it in columns.items()} | {"count": len(sent[-1][1])})
    packed = pack(head)
    blocks = (
        b"".join(
            column[max(start - first, 0) : start + _BLOCK_SAMPLES - first]
            for first, column in sent
            if start - len(column) < first < start + _BLOCK_SAMPLES
        )
        for start in paced(range(0, len(played["t"]), _BLOCK_SAMPLES))
    )
    return b"".join((len(packed).to_bytes(_ALIGNMENT, "little"), packed, bytes(-len(packed) % _ALIGNMENT), *blocks))
