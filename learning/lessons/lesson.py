"""A lesson is a list of steps. None of it is ever evaluated."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from model.carts import Carts
from model.designs import buildfile
from model.designs.design import Design
from model.errors import Refusal
from model.language import amounts
from model.language.messages import Message, joined
from model.language.reader import ENGLISH, Reader
from model.typed_numbers import is_same_unit, model_unit, read_amount, read_answer
from model.units import IN_SI, METRES, PIXELS
from model.what_if.sweep import SweepAxis

When = Literal["before", "after"]
Rule = Mapping[str, Any]
"""As in the file. rules.py says what each kind means."""


@dataclass(frozen=True)
class Question:
    ask: str = ""
    when: When = "after"
    kind: Literal["text", "choice", "number"] = "text"
    choices: tuple[str, ...] = ()
    unit: str = ""
    """As it was written. `answer`, `within` and every stored answer are in this, whoever typed them."""
    answer: float | str | None = None
    """The words of the choice; or the true number, or a formula for it."""
    within: float = 0
    percent: float = 0
    """Another way to give `within`. The wider counts."""
    own: str = ""
    """A formula of the pupil's own data, which is then checked in place of `answer`. See working.py."""
    reads: Mapping[str, str] = field(default_factory=dict)
    """By a name in its formulas, a measure or a value of the pupil's run."""
    row: int | Literal["mean"] | None = None
    """Which cell a column in `own` stands for. With none, any will do."""
    name: str = ""
    """What later formulas call the pupil's answer to it."""
    uncovers: bool = False
    """Whether the law is shown once it is finished. See hiding.py."""
    is_of_carts: bool = False
    """The cart lab has no pixels."""
    marks: int = 0
    scheme: str = ""
    """What earns the marks. For teachers only."""

    @property
    def is_checked(self) -> bool:
        """A prediction is never marked."""
        return (self.answer is not None or bool(self.own)) and self.when == "after" and self.kind != "text"

    @property
    def takes_tries(self) -> bool:
        """One that uncovers the law is given for good, even if it is not checked."""
        return self.is_checked or (self.uncovers and self.when == "after")

    @property
    def true_formula(self) -> str:
        return self.answer if self.kind == "number" and isinstance(self.answer, str) else ""

    @property
    def true_number(self) -> float | None:
        return self.answer if self.kind == "number" and not isinstance(self.answer, str) else None

    @property
    def has_formula(self) -> bool:
        return self.is_checked and bool(self.own or self.true_formula)

    @property
    def shown_unit(self) -> str:
        """The one in which a reader is asked."""
        return amounts.unit_of(self._model_unit) if self._model_unit else self.unit

    @property
    def stored_choices(self) -> list[str]:
        """As plain text, which a template leaves alone: what a control is to send for each."""
        return [str.__str__(choice) for choice in self.choices]

    def read(self, typed: str, reader: Reader) -> float:
        """A number as this reader typed it, in `unit`; or a Refusal."""
        if not (own := self._model_unit):
            return read_answer(typed, self.unit, replace(reader, units=PIXELS))
        return (PIXELS if is_same_unit(self.unit, own) else METRES).value(read_answer(typed, own, reader), own)

    def stored(self, typed: str, reader: Reader) -> str:
        """An answer as this reader typed it, in a form that means the same to everyone."""
        if self.kind != "number":
            return typed
        with suppress(Refusal):
            value = self.read(typed, reader)
            return typed if self.number_in(typed) == value else f"{value:.12g}"
        # Such as "1.125" in German, which must not become a number for someone else.
        return typed if self.number_in(typed) is None else f"“{typed}”"

    def number_in(self, stored: str) -> float | None:
        with suppress(Refusal):
            return read_answer(stored, self.unit, ENGLISH)
        return None

    def shown(self, stored: str) -> str:
        """A stored answer as a phrase: its choice, its number with the unit, or else the pupil's own words."""
        if self.kind == "number" and (value := self.number_in(stored)) is not None:
            return self.amount(value)
        return next((choice for choice in self.choices if choice == stored), stored)

    def amount(self, value: float) -> str:
        """A number in `unit`, as a phrase."""
        if own := self._model_unit:
            return amounts.exact(self._in_model(value), own)
        return joined((amounts.exact(value), self.unit), "" if self.unit in ("°", "%") else " ")

    def rounded(self, value: float) -> str:
        """The same, for one that was worked out."""
        return self.amount(float(f"{value:.4g}"))

    def for_reader(self, value: float, reader: Reader) -> float:
        """A number in `unit`, in `shown_unit`."""
        return reader.units.value(self._in_model(value), own) if (own := self._model_unit) else value

    def _in_model(self, value: float) -> float:
        return read_amount(f"{value:.12g} {self.unit}", self._model_unit, ENGLISH)

    @cached_property
    def _model_unit(self) -> str:
        """Empty unless `unit` is one that the page converts. Others, such as cm, were chosen, and "balls" may count."""
        own = model_unit(self.unit) or ""
        spellings = (IN_SI[own][0], *([] if own == "balls" else [own])) if own in IN_SI else ()
        return own if not self.is_of_carts and any(is_same_unit(self.unit, it) for it in spellings) else ""


_CART_PREDICTION = Question(Message("What will the carts do?"), "before")


@dataclass(frozen=True)
class LessonStep:
    build: str = ""
    """Its design as a build file; empty for a cart step."""
    carts: Carts | None = None
    title: str = ""
    text: str = ""
    prompt: str = ""
    """It asks for the prediction that goes with each run."""
    may_change: tuple[str, ...] | None = None
    """Paths of values, and ids of whole parts. None leaves everything free."""
    kit: Mapping[str, int] = field(default_factory=dict)
    locked: bool = True
    """If not, anything can be changed, and keeping to `may_change` and `kit` is only a rule of the challenge."""
    hidden: tuple[str, ...] = ()
    ranges: Mapping[str, Sequence[float]] = field(default_factory=dict)
    """By the path of a hidden value, the least and the most that a pupil may be given."""
    questions: tuple[Question, ...] = ()
    challenge: str = ""
    """All the rules in a sentence or two."""
    rules: tuple[Rule, ...] = ()
    answer: Mapping[str, Any] | None = None
    """See answers.py."""
    what_if: bool = False
    """Whether it is allowed before the prediction."""
    section: bool = False
    """Whether each pupil's board is a section of one machine for the whole class."""
    table: Mapping[str, Any] | None = None
    """See tables.py."""
    map: tuple[SweepAxis, ...] = ()
    map_measure: str = ""
    tools: tuple[str, ...] | None = None
    """Those that it shows, by their names in screen.py. None shows all, as it does for `instruments` and `tabs`."""
    instruments: tuple[str, ...] | None = None
    switched_on: tuple[str, ...] = ()
    """Instruments."""
    tabs: tuple[str, ...] | None = None
    frame: Mapping[str, float] | None = None
    """The `left`, `top`, `right` and `bottom` of the part of the board that matters."""
    marks: int = 0
    scheme: str = ""
    """These two are for the challenge, as a question's are for its answer."""

    @cached_property
    def design(self) -> Design:
        return buildfile.reopened(self.build)

    @cached_property
    def asked(self) -> tuple[Question, ...]:
        """A cart step always has a prediction."""
        if not self.carts:
            return self.questions
        own = tuple(replace(it, is_of_carts=True) for it in self.questions)
        return own if any(it.when == "before" for it in own) else (*own, _CART_PREDICTION)

    @property
    def is_table_only(self) -> bool:
        """A practical at a real bench: its board is empty and nothing can be added, so there is nothing to run."""
        return bool(self.table and self.tools is not None and "add" not in self.tools and not self.design.things)

    @property
    def has_locks(self) -> bool:
        return self.locked and self.may_change is not None

    def is_free(self, path: str) -> bool:
        """Whether `may_change` has a value of the starting design, such as `ramp-1.angle`."""
        if path in self.hidden:
            return False
        return self.may_change is None or path in self.may_change or path.rpartition(".")[0] in self.may_change


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: tuple[LessonStep, ...]
    units: str = ""
    """Empty leaves the choice to each pupil."""
    ages: tuple[int, ...] = ()
    """From and to, if given."""
    topics: tuple[str, ...] = ()
    note: str = ""
    """For teachers only, as `mistakes` are."""
    minutes: int = 0
    aims: tuple[str, ...] = ()
    mistakes: tuple[str, ...] = ()

    @property
    def section_step(self) -> int | None:
        """The place of the step on which sections of the class machine are built, if there is one."""
        return next((number for number, step in enumerate(self.steps) if step.section), None)


def step_on(design: Design, **values: Any) -> LessonStep:
    return LessonStep(buildfile.dumps(design, indent=None), **values)
