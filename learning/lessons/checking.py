"""What keeps a lesson from being taught: a name that its design lacks, an empty question, and the like."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from learning.lessons import hiding, prose, rules, screen, working
from learning.lessons.answers import answered
from learning.lessons.faults import LessonFault
from learning.lessons.lesson import Lesson, LessonStep, Question
from learning.lessons.locks import with_kit
from learning.lessons.tables import table_for
from model.errors import Refusal, quote, refuse_unknown
from model.language.messages import Message, joined
from model.pausing import paced
from model.simulate import starting
from model.what_if.sweep import Sweep

_ON_PAGE = {
    "text": Message("Text"),
    "scheme": Message("Mark scheme"),
    "design": Message("The board"),
    "may_change": Message("Locks"),
    "hidden": Message("Hidden values"),
    "ranges": Message("Hidden values"),
    "answer": Message("Your answer"),
    "table": Message("Results table"),
    "map": Message("Map"),
    "frame": Message("Frame"),
    "section": Message("Class machine"),
}


def problems(lesson: Lesson, *, in_file: bool = False) -> Iterator[str]:
    """In the words of the page, unless they are to name the fields of a file."""
    if not lesson.title.strip():
        yield Message("The lesson: title is empty. Give it one.") if in_file else Message("Give the lesson a title.")
    if not lesson.steps:
        yield Message("The lesson: steps is empty. It needs at least one.")
    if len(lesson.ages) == 1 or list(lesson.ages) != sorted(lesson.ages):
        yield Message("The lesson: ages must be two numbers, the youngest first.")
    if sum(step.section for step in lesson.steps) > 1:
        yield Message("Only one step of a lesson can be a section of the class machine.")
    for name, sentences in ((Message("Aims"), lesson.aims), (Message("Usual mistakes"), lesson.mistakes)):
        try:
            for sentence in sentences:
                prose.check(sentence, is_inline=True)
        except Refusal as refusal:
            yield joined((name, str(refusal)), ": ")
    for number, step in enumerate(paced(lesson.steps), 1):
        name = Message("Step {number}", number=number)
        yield from (joined((name, problem), ": ") for problem in problems_of(step, in_file=in_file))
        yield from (joined((name, problem), ": ") for problem in table_problems(lesson, number - 1, in_file=in_file))
        yield from (joined((name, problem), ": ") for problem in formula_problems(lesson, number - 1, in_file=in_file))


def formula_problems(lesson: Lesson, number: int, *, in_file: bool = False) -> Iterator[str]:
    """A question may use an earlier step's table and answers."""
    for place in range(len(lesson.steps[number].questions)):
        try:
            working.check(lesson, number, place)
        except Refusal as refusal:
            why = refusal.on_page if isinstance(refusal, LessonFault) and not in_file else str(refusal)
            yield joined((Message("Question {number}", number=place + 1), why), ": ")


def table_problems(lesson: Lesson, number: int, *, in_file: bool = False) -> Iterator[str]:
    """A step may go on with an earlier one's table."""
    if (step := lesson.steps[number]).table and "changes" not in step.table and not step.carts:
        try:
            table_for(lesson, number)
        except Refusal as refusal:
            yield joined(("table" if in_file else _ON_PAGE["table"], str(refusal)), ": ")


def problems_of(step: LessonStep, *, in_file: bool = False) -> Iterator[str]:
    for name, check in _checks(step):
        try:
            check()
        except Refusal as refusal:
            on_page = refusal.on_page if isinstance(refusal, LessonFault) else str(refusal)
            yield joined((name, str(refusal)) if in_file else (_ON_PAGE.get(name, name), on_page), ": ")


def tidied(step: LessonStep) -> LessonStep:
    """Without what was said of parts that have since been removed, or an answer that no longer fits."""
    if step.carts:
        return step

    def holds(check: Callable[[], object]) -> bool:
        with suppress(Refusal):
            check()
            return True
        return False

    free = step.may_change and tuple(it for it in step.may_change if holds(partial(_check_free, step, it)))
    step = replace(
        step, may_change=free, hidden=tuple(it for it in step.hidden if holds(partial(step.design.locate, it)))
    )
    step = replace(step, ranges={path: ends for path, ends in step.ranges.items() if path in step.hidden})
    unfit = {name for name, check in _extras(step) if not holds(check)}
    usual = {"map": (), "map_measure": ""} if "map" in unfit else {}
    return replace(step, **dict.fromkeys(unfit) | usual)  # type: ignore[arg-type]


def tidied_lesson(lesson: Lesson) -> Lesson:
    return replace(lesson, steps=tuple(map(tidied, paced(lesson.steps))))


def finished(lesson: Lesson, *, in_file: bool = False) -> Lesson:
    """The lesson, unless it has a problem."""
    if problem := next(problems(lesson, in_file=in_file), None):
        raise Refusal(problem)
    return lesson


def _checks(step: LessonStep) -> Iterator[tuple[str, Callable[[], object]]]:
    yield "text", partial(prose.check, step.text)
    yield "scheme", partial(prose.check, step.scheme, is_inline=True)
    for number, question in enumerate(step.questions, 1):
        yield Message("Question {number}", number=number), partial(_check_question, question)
    for path in step.may_change or ():
        yield "may_change", partial(_check_free, step, path)
    if step.carts:
        for name in ("kit", "hidden", "ranges", "rules", "answer", "table", "map", "frame", "section", *screen.LISTS):
            if getattr(step, name):
                yield name, partial(_refuse, Message("A cart step cannot have this."))
        return
    yield "design", partial(starting, step.design)
    if step.section and not (step.design.ball and step.design.goals):
        yield "section", partial(_refuse, Message("A section needs the ball to start from, and a goal to reach."))
    if step.frame:
        yield "frame", partial(screen.check_frame, step.frame)
    for path in step.hidden:
        yield "hidden", partial(hiding.check, step, path)
    for path in step.ranges:
        yield "ranges", partial(hiding.check_range, step, path)
    for number, rule in enumerate(step.rules, 1):
        yield Message("Rule {number}", number=number), partial(rules.check, rule, step)
    yield from _extras(step)


def _extras(step: LessonStep) -> Iterator[tuple[str, Callable[[], object]]]:
    if step.answer:
        yield "answer", partial(answered, step.design, step.answer)
    if step.table and "changes" in step.table:  # One with columns of its own is too much work to drop unasked.
        yield "table", partial(table_for, Lesson("", (step,)), 0)
    if step.map:
        yield "map", partial(Sweep, step.design, step.map, measures=[step.map_measure] if step.map_measure else [])


def _check_free(step: LessonStep, path: str) -> None:
    if step.carts:
        refuse_unknown([path], step.carts.fields(), Message("Carts"))
    elif path not in step.design.fields() and path not in (things := with_kit(step)):
        target, _, name = path.rpartition(".")
        owner = things.get(target) or step.design.find(target or path)
        refuse_unknown([name], [it for it in owner.fields() if it != "id"], owner.label)


def _check_question(question: Question) -> None:
    answer, choices = question.answer, question.choices
    if not question.ask.strip():
        raise LessonFault(Message("ask is empty. Type the question."), Message("Type the question, or remove it."))
    for text in (question.ask, question.scheme, *choices):
        prose.check(text, is_inline=True)
    if question.kind == "choice":
        if len(set(choices)) < max(len(choices), 2) or not all(map(str.strip, choices)):
            raise LessonFault(
                Message("choices must have at least two, all different and none empty."),
                Message("Give at least two different choices, one on each line."),
            )
        if answer is not None and answer not in choices:
            raise Refusal("answer is {typed}; it must be the words of one of the choices.", typed=quote(answer))
    elif choices:
        raise Refusal('It has choices, so its kind must be "choice".')
    elif question.kind == "number" and question.true_number is not None:
        if isinstance(answer, bool) or not isinstance(answer, int | float) or not abs(answer) < math.inf:
            raise Refusal("answer is {typed}; it must be a number.", typed=quote(answer))
    elif not isinstance(answer, str | None):
        raise Refusal("answer is {typed}; it must be text.", typed=quote(answer))


def _refuse(why: str) -> None:
    raise Refusal(why)
