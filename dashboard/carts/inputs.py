"""Typing into the boxes beside the sliders."""

from collections.abc import Mapping
from typing import TypeVar

from learning.carts.lab import typed_inputs
from learning.carts.numbers import read_typed
from model.errors import Refusal
from model.fields import Declared
from model.units import LONGEST_TYPED

Mistyped = dict[str, dict[str, str]]
"""By input, the `text` in its box and `why` it is not in use."""
_Inputs = TypeVar("_Inputs", bound=Declared)


def entered(inputs: _Inputs, mistyped: Mistyped, typed: Mapping[str, str]) -> tuple[_Inputs, Mistyped]:
    """A wrong text leaves the last good value in use."""
    mistyped = {name: it for name, it in mistyped.items() if name not in typed}
    for name, text in typed.items():
        try:
            inputs = read_typed(type(inputs), typed_inputs(inputs) | {name: text})
        except Refusal as refusal:
            mistyped[name] = {"text": text[:LONGEST_TYPED], "why": str(refusal)}
    return inputs, mistyped
