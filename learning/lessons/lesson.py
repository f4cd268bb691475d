"""A lesson is a list of steps. None of it is ever evaluated."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from model.carts import Carts
from model.designs import buildfile
from model.designs.design import Design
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
    answer: float | str | None = None
    """The number, or the words of the choice."""
    within: float = 0

    @property
    def is_checked(self) -> bool:
        """A prediction is never marked."""
        return self.answer is not None and self.when == "after" and self.kind != "text"


_CART_PREDICTION = Question("What will the carts do?", "before")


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
    questions: tuple[Question, ...] = ()
    challenge: str = ""
    """All the rules in a sentence or two."""
    rules: tuple[Rule, ...] = ()
    answer: Mapping[str, Any] | None = None
    """See answers.py."""
    what_if: bool = False
    """Whether it is allowed before the prediction."""
    table: Mapping[str, str] | None = None
    """What a results table `changes` and `measures`."""
    map: tuple[SweepAxis, ...] = ()
    map_measure: str = ""

    @cached_property
    def design(self) -> Design:
        return buildfile.reopened(self.build)

    @property
    def asked(self) -> tuple[Question, ...]:
        """A cart step always has a prediction."""
        predicts = any(question.when == "before" for question in self.questions)
        return self.questions if predicts or not self.carts else (*self.questions, _CART_PREDICTION)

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
    """For teachers only."""


def step_on(design: Design, **values: Any) -> LessonStep:
    return LessonStep(buildfile.dumps(design, indent=None), **values)
