"""Opening a stored file of any released version, by a chain of steps that each lead to the next version."""

from collections.abc import Callable, Mapping
from typing import Any

from model.errors import Refusal, quote
from model.formats.schema import as_object

Steps = Mapping[int, Callable[[dict[str, Any]], dict[str, Any]]]
"""By the version that each step reads. A step gets unchecked data, and must leave what is wrong for the reader."""
HEADING = {"format": str, "version": float}
"""The fields that every format's schema begins with. `migrate` has checked their values."""


def migrate(stored: object, name: str, version: int, steps: Steps, what: str = "The file") -> dict[str, Any]:
    """The data in the current version, or a Refusal if it is of another format or of a version with no way here.

    >>> migrate({"format": "note", "version": 1}, "note", 2, {1: lambda old: old | {"text": ""}})
    {'format': 'note', 'version': 2, 'text': ''}
    """
    data = as_object(stored, what)
    if data.get("format") != name:
        raise Refusal(f"{what}: format is {quote(data.get('format'))}; it must be {quote(name)}.")
    found, oldest = data.get("version"), min(steps, default=version)
    if isinstance(found, bool) or not isinstance(found, int | float) or found not in range(oldest, version + 1):
        allowed = f"a whole number from {oldest} to {version}" if steps else f"the number {version}"
        hint = " It comes from a newer chainlab." if isinstance(found, int | float) and found > version else ""
        raise Refusal(f"{what}: version is {quote(found)}; it must be {allowed}.{hint}")
    for number in range(int(found), version):
        data = steps[number](data) | {"version": number + 1}
    return data
