"""A trace: a recorded run, with what a pupil said about it."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

import pydantic

from model.errors import Refusal, quote
from model.formats.schema import Shape
from model.runs.measures import measured
from model.runs.run import Run

LONGEST_LABEL = 80
LONGEST_PREDICTION = 500
LONGEST_CONCLUSION = 10_000
"""And of an answer."""


@dataclass(frozen=True, eq=False)
class Trace:
    run: Run
    label: str
    prediction: str = ""
    """What was expected, as it stood when Run was pressed."""
    experiment: str = ""
    """The starter whose question was being asked, if any."""

    measured_whole: Mapping[str, float | None] = field(default_factory=dict)
    """For a run with few samples a second, the measures as they were taken from all of them."""

    @property
    def measures(self) -> dict[str, float | None]:
        return {**measured(self.run), **self.measured_whole}

    def __post_init__(self) -> None:
        checked_text(self.label, "label", LONGEST_LABEL)
        checked_text(self.prediction, "prediction", LONGEST_PREDICTION)
        checked_text(self.experiment, "experiment", LONGEST_LABEL)


def checked_text(text: object, what: str, longest: int) -> str:
    """Text that a user typed, which may have several lines, or a Refusal."""
    if not isinstance(text, str):
        raise Refusal(f"The {what} is {quote(text)}; it must be text.", field=what)
    if len(text) > longest:
        raise Refusal(f"The {what} has {len(text)} characters; at most {longest} are allowed.", field=what)
    if any(unicodedata.category(letter) in ("Cc", "Cs") and letter not in "\t\r\n" for letter in text):
        raise Refusal(f"The {what} holds a character that cannot be shown. Type it again.", field=what)
    return text


def text_shape(what: str, longest: int) -> Shape:
    """Such text, in a file's schema."""
    return Annotated[str, pydantic.AfterValidator(lambda text: checked_text(text, what, longest))]
