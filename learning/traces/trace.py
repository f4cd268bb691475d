"""A trace: a recorded run, with what a pupil said about it."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

import pydantic

from model.errors import Refusal, quote
from model.formats.schema import Shape
from model.language.messages import Message
from model.runs.measures import measured, measures_of
from model.runs.run import Run

LONGEST_LABEL = 80
LONGEST_PREDICTION = 500
LONGEST_CONCLUSION = 10_000
"""And of an answer."""
_SUBJECTS = {
    "answer": Message("The answer", context="subject of a sentence"),
    "ask": Message("The question", context="subject of a sentence"),
    "author": Message("The author", context="subject of a sentence"),
    "challenge": Message("The challenge", context="subject of a sentence"),
    "choice": Message("The choice", context="subject of a sentence"),
    "comment": Message("The comment", context="subject of a sentence"),
    "conclusion": Message("The conclusion", context="subject of a sentence"),
    "energy column": Message("The energy column", context="subject of a sentence"),
    "experiment": Message("The experiment", context="subject of a sentence"),
    "prompt": Message("The prompt", context="subject of a sentence"),
    "id": Message("The id", context="subject of a sentence"),
    "label": Message("The label", context="subject of a sentence"),
    "mark": Message("The mark", context="subject of a sentence"),
    "model version": Message("The model version", context="subject of a sentence"),
    "name": Message("The name", context="subject of a sentence"),
    "note": Message("The note", context="subject of a sentence"),
    "prediction": Message("The prediction", context="subject of a sentence"),
    "question": Message("The question", context="subject of a sentence"),
    "scheme": Message("The mark scheme", context="subject of a sentence"),
    "sentence": Message("The line", context="subject of a sentence"),
    "text": Message("The text", context="subject of a sentence"),
    "title": Message("The title", context="subject of a sentence"),
    "topic": Message("The topic", context="subject of a sentence"),
    "unit": Message("The unit", context="subject of a sentence"),
}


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
        """A thinned trace has none that came after it was kept: its samples are too few to take them from."""
        if self.measured_whole:
            return {name: self.measured_whole.get(name) for name in measures_of(self.run.design)}
        return measured(self.run)

    def __post_init__(self) -> None:
        checked_text(self.label, "label", LONGEST_LABEL)
        checked_text(self.prediction, "prediction", LONGEST_PREDICTION)
        checked_text(self.experiment, "experiment", LONGEST_LABEL)


def checked_text(text: object, what: str, longest: int) -> str:
    """Text that a user typed, which may have several lines, or a Refusal whose `field` is `what`."""

    def refusal(sentence: Message, **slots: object) -> Refusal:
        subject = _SUBJECTS.get(what) or Message("The field {name}", name=quote(what))
        return Refusal(sentence.format(subject=subject, **slots), field=what)

    if not isinstance(text, str):
        raise refusal(Message("{subject} is {value}; it must be text."), value=quote(text))
    if len(text) > longest:
        too_long = Message("{subject} has {number} characters; at most {most} are allowed.")
        raise refusal(too_long, number=len(text), most=longest)
    if any(unicodedata.category(letter) in ("Cc", "Cs") and letter not in "\t\r\n" for letter in text):
        raise refusal(Message("{subject} holds a character that cannot be shown. Type it again."))
    return text


def text_shape(what: str, longest: int) -> Shape:
    """Such text, in a file's schema."""
    return Annotated[str, pydantic.AfterValidator(lambda text: checked_text(text, what, longest))]
