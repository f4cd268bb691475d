"""Opening a stored file of any released version, by a chain of steps that each lead to the next version."""

from collections.abc import Callable, Mapping
from typing import Any

from model.errors import Refusal, quote
from model.formats.schema import as_object
from model.formats.wrong_values import THE_FILE, whole_number_rule, wrong_value
from model.language.messages import Message, joined

Steps = Mapping[int, Callable[[dict[str, Any]], dict[str, Any]]]
"""By the version that each step reads. A step gets unchecked data, and must leave what is wrong for the reader."""
HEADING = {"format": str, "version": float}
"""The fields that every format's schema begins with. `migrate` has checked their values."""


def migrate(stored: object, name: str, version: int, steps: Steps, what: str = THE_FILE) -> dict[str, Any]:
    """The data in the current version, or a Refusal if it is of another format or of a version with no way here.

    >>> migrate({"format": "note", "version": 1}, "note", 2, {1: lambda old: old | {"text": ""}})
    {'format': 'note', 'version': 2, 'text': ''}
    """
    data = as_object(stored, what)
    if data.get("format") != name:
        rule = Message("it must be {value}.", value=quote(name))
        raise Refusal(joined((what, wrong_value("format", quote(data.get("format")), rule)), ": "))
    found, oldest = data.get("version"), min(steps, default=version)
    if isinstance(found, bool) or not isinstance(found, int | float) or found not in range(oldest, version + 1):
        only = Message("it must be the number {number}.", number=version)
        problem = wrong_value("version", quote(found), whole_number_rule(oldest, version) if steps else only)
        hint = Message("It comes from a newer chainlab.") if isinstance(found, int | float) and found > version else ""
        raise Refusal(joined((joined((what, problem), ": "), hint)))
    for number in range(int(found), version):
        data = steps[number](data) | {"version": number + 1}
    return data
