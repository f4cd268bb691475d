"""Typing into the lab's boxes, and remembering what they hold for a page in any language."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from dashboard.session.state import State
from learning.carts.numbers import read_input
from model.errors import Refusal
from model.fields import Declared
from model.language.reader import ENGLISH, Reader
from model.typed_numbers import LONGEST_TYPED, retyped

Mistyped = dict[str, dict[str, str]]
"""By input, the `text` in its box and `why` it is not in use."""
_Inputs = TypeVar("_Inputs", bound=Declared)


def entered(inputs: _Inputs, mistyped: Mistyped, typed: Mapping[str, str], typist: Reader) -> tuple[_Inputs, Mistyped]:
    """A wrong text leaves the last good value in use."""
    mistyped = {name: it for name, it in mistyped.items() if name not in typed}
    for name, text in typed.items():
        try:
            inputs = inputs.replace(**{name: read_input(type(inputs), name, text, typist)})
        except Refusal as refusal:
            mistyped[name] = {"text": text[:LONGEST_TYPED], "why": str(refusal)}
    return inputs, mistyped


def remember_mistyped(state: State, subject: str, kind: type[Declared]) -> None:
    """Only the text is stored. Why it is wrong is found again, for the next page's reader."""
    reader, fields = state.session.reader, kind.fields()

    def texts(mistyped: Mistyped, before: Reader, now: Reader) -> dict[str, str]:
        return {box: retyped(it["text"], getattr(fields[box], "unit", ""), before, now) for box, it in mistyped.items()}

    def stored(mistyped: Mistyped) -> Mistyped:
        return {box: {"text": text} for box, text in texts(mistyped, reader, ENGLISH).items()}

    _remember(state, subject, "mistyped", stored, lambda it: entered(kind(), {}, texts(it, ENGLISH, reader), reader)[1])


def remember_boxes(state: State, subject: str, name: str, unit_of: Callable[[str], str]) -> None:
    """A Param with the text of each box, as this page's reader types it. It is stored as if typed in English."""

    def carrying(before: Reader, now: Reader) -> Callable[[dict[str, str]], dict[str, str]]:
        return lambda boxes: {box: retyped(text, unit_of(box), before, now) for box, text in boxes.items()}

    _remember(state, subject, name, carrying(state.session.reader, ENGLISH), carrying(ENGLISH, state.session.reader))


def _remember(
    state: State, subject: str, name: str, stored: Callable[[Any], Any], restored: Callable[[Any], Any]
) -> None:
    """`State.remember`, for a dictionary that is stored in another form."""
    locker, note = state.session.locker, f"{subject}.{name}"
    setattr(state, name, restored(locker.note(note, {})))
    state.param.watch(lambda event: locker.set_note(note, stored(event.new)), name)
