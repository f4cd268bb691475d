"""Whether the step that is being written can be solved. It is looked at again after each edit that could matter."""

import asyncio
import time
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

import param

from dashboard.lessons.authoring.state import Writer
from dashboard.params import held
from dashboard.session.batches import in_batches
from dashboard.session.jobs import Jobs
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from learning.comparing.changes import changes
from learning.lessons import hiding, judging
from learning.lessons.answers import answered
from learning.lessons.checking import problems_of, tidied
from learning.lessons.lesson import LessonStep
from learning.lessons.rules import RuleVerdict
from learning.lessons.search import Search, Try
from model.designs.design import Design
from model.errors import Refusal
from model.fields import Choice, Quantity, Reference
from model.language import amounts
from model.language.messages import Message, joined, uncapitalised
from model.parts import Part

TRIES, MOST_SECONDS = 3000, 15.0
PAUSE_SECONDS = 0.4
_MOST_SHOWN = 3


class Found(NamedTuple):
    design: Design
    words: str


class Known(NamedTuple):
    is_met_at_start: bool
    own: list[RuleVerdict] | None
    """The rules that the writer's own answer breaks; None if there is no such answer."""
    search: Search


class Solving(State):
    writer = uses(Writer)

    wanted = param.Boolean()
    known: Known | None = held()
    searching = param.Boolean()
    tried = param.Integer(doc="Tries that were allowed.")
    hits = param.Integer()
    ends: dict[str, bool] = held({}, doc="By the hidden values at an end of their ranges, whether it was solved there.")
    found: list[Found] = held([], doc="The first few. No two have the same words, by which they are chosen.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._jobs = session.jobs.group()
        self._about: LessonStep | None = None

    @param.depends("wanted", "writer.lesson", "writer.number", watch=True)
    def _follow(self) -> None:
        step = self.writer.step
        if step and step.rules and self.wanted:
            step = replace(step, title="", text="", prompt="", challenge="", questions=(), what_if=False)
        else:
            step = None
        if step != self._about:
            self._about, self._jobs = step, self._jobs.renewed()
            self.param.update(known=None, searching=step is not None, tried=0, hits=0, found=[], ends={})
            if step:
                self.session.start(self._solve(step, self._jobs))

    async def _solve(self, written: LessonStep, jobs: Jobs) -> None:
        await asyncio.sleep(PAUSE_SECONDS)
        step, known = await jobs.do(_look_at, written)
        self.known, until = known, time.monotonic() + MOST_SECONDS
        start = hiding.masked(step.design, step)

        def count(tries: list[Try]) -> None:
            answers = [it.answer for it in tries if it.answer]
            found = list(self.found)
            for answer in takewhile(lambda _: len(found) < _MOST_SHOWN, answers):
                words = _in_words(start, answer)
                if all(words != it.words for it in found):
                    found.append(Found(answer, words))
            tried = self.tried + sum(it.allowed for it in tries)
            self.param.update(tried=tried, hits=self.hits + len(answers), found=found)

        if known and known.search.has_freedom and not known.is_met_at_start:
            await in_batches(jobs, TRIES, lambda it: known.search.tries(it) if time.monotonic() < until else [], count)
        for end in hiding.at_range_ends(step) if known and known.search.has_freedom else ():
            is_solved = await _can_be_solved(end, [it.design for it in self.found], jobs)
            jobs.check_wanted()
            self.ends = self.ends | {hiding.own_values(end): is_solved}
        jobs.check_wanted()
        self.searching = False


async def _can_be_solved(step: LessonStep, likely: list[Design], jobs: Jobs) -> bool:
    """It stops at the first answer."""
    search, until, hits = Search(step), time.monotonic() + MOST_SECONDS / 2, list[Try]()

    def tries(numbers: range) -> list[Try]:
        return [it for it in search.tries(numbers) if it.answer] if not hits and time.monotonic() < until else []

    if await jobs.do(lambda: any(judging.is_met(step, it) for it in likely)):
        return True
    await in_batches(jobs, TRIES, tries, hits.extend)
    return bool(hits)


def _look_at(written: LessonStep) -> tuple[LessonStep, Known | None]:
    step = tidied(written)
    if any(problems_of(step)):
        return step, None
    start, own = hiding.masked(step.design, step), None
    if written.answer:
        try:
            own = [it for it in judging.verdicts(step, answered(start, written.answer)) if not it.holds]
        except Refusal as refusal:
            own = [RuleVerdict(Message("It no longer fits the design."), False, str(refusal))]
    return step, Known(judging.is_met(step, start), own, Search(step))


def _in_words(start: Design, design: Design) -> str:
    said: list[str] = []
    for change in changes(start, design):
        added = [design.find(it.target) for it in change.differences if it.field == "part" and it.after]
        said += [_addition(design, part) for part in added] or [change.text]
    return joined(said[:5], "; ")


def _addition(design: Design, part: Part) -> str:
    """With its place, and whatever else is not as it comes."""
    values: list[tuple[str, str]] = []
    for name, field in part.fields().items():
        if (value := getattr(part, name)) != field.default or name in ("x", "y"):
            if isinstance(field, Quantity):
                values.append((field.label, amounts.setting(value, field.unit)))
            elif isinstance(field, Reference):
                values.append((field.label, design.label_of(value)))
            elif isinstance(field, Choice):
                values.append((field.label, uncapitalised(field.shown[value])))
    listed = joined((joined((uncapitalised(label), shown)) for label, shown in values), ", ")
    return joined((Message("{thing} added", thing=part.label), listed), ": ")
