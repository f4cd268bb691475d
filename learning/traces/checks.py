"""Checks on the plain data of a trace file."""

from collections.abc import Iterable
from typing import Any

from model import buildfile
from model.errors import Refusal, quote
from model.fields import refuse_unknown

LARGEST_NUMBER = 1e15


def as_record(data: object, keys: Iterable[str], what: str) -> dict[str, Any]:
    record, known = buildfile.as_object(data, what), list(keys)
    refuse_unknown(record, known, what)
    for key in known:
        if key not in record:
            raise Refusal(f"{what} has no {quote(key)}.")
    return record


def as_list(data: object, what: str) -> list[Any]:
    if not isinstance(data, list):
        raise Refusal(f"{what} is {quote(data)}; it must be a list in square brackets.")
    return data


def as_number(value: object, what: str) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < LARGEST_NUMBER:
        raise Refusal(f"{what} is {quote(value)}; it must be a number of ordinary size.")
    return float(value)
