"""Typing into the lab's boxes, and remembering what they hold for a page in any language."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from dashboard.session.state import State
from learning.carts.numbers import as_typed, read_input
from model.errors import Refusal
from model.fields import Declared
from model.language.reader import ENGLISH, Reader
from model.typed_numbers import LONGEST_TYPED, read_amount

Mistyped = dict[str, dict[str, str]]
"""By input, the `text` in its box and `why` it is not in use."""
_Inputs = TypeVar("_Inputs", bound=Declared)
_OTHER_MARK = str.maketrans(".,", ",.")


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
        return {box: carried(it["text"], getattr(fields[box], "unit", ""), before, now) for box, it in mistyped.items()}

    def stored(mistyped: Mistyped) -> Mistyped:
        return {box: {"text": text} for box, text in texts(mistyped, reader, ENGLISH).items()}

    _remember(state, subject, "mistyped", stored, lambda it: entered(kind(), {}, texts(it, ENGLISH, reader), reader)[1])


def remember_boxes(state: State, subject: str, name: str, unit_of: Callable[[str], str]) -> None:
    """A Param with the text of each box, as this page's reader types it. It is stored as if typed in English."""

    def carrying(before: Reader, now: Reader) -> Callable[[dict[str, str]], dict[str, str]]:
        return lambda boxes: {box: carried(text, unit_of(box), before, now) for box, text in boxes.items()}

    _remember(state, subject, name, carrying(state.session.reader, ENGLISH), carrying(ENGLISH, state.session.reader))


def carried(text: str, unit: str, before: Reader, now: Reader) -> str:
    """Text that means to one reader what this did to another, with its own digits and unit if it can keep them.

    >>> [carried(it, "kg", Reader("de", ","), ENGLISH) for it in ("1,125", "250 g", "1.125")]
    ['1.125', '250 g', '1,125']
    """

    def value_of(typed: str, typist: Reader) -> float | None:
        with suppress(Refusal):
            return read_amount(typed.strip().lstrip("±"), unit, typist)
        return None

    if (value := value_of(text, before)) is None:  # What was unclear stays unclear.
        return text if before.decimal_mark == now.decimal_mark else text.translate(_OTHER_MARK)
    same = text.replace(before.decimal_mark, now.decimal_mark)
    return same if value_of(same, now) == value else as_typed(value, now)


def _remember(
    state: State, subject: str, name: str, stored: Callable[[Any], Any], restored: Callable[[Any], Any]
) -> None:
    """`State.remember`, for a dictionary that is stored in another form."""
    locker, note = state.session.locker, f"{subject}.{name}"
    setattr(state, name, restored(locker.note(note, {})))
    state.param.watch(lambda event: locker.set_note(note, stored(event.new)), name)
