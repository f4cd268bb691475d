"""Edits to a step, as pure functions. Each takes what a control on the page gives."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from learning.lessons import answers, rules, screen
from learning.lessons.lesson import LessonStep, Question
from learning.lessons.lessonfile import (
    LONGEST,
    MOST_CHOICES,
    MOST_MARKS,
    MOST_MINUTES,
    MOST_QUESTIONS,
    MOST_RULES,
    MOST_SENTENCES,
)
from learning.results.table import MOST_ROWS
from learning.traces.trace import checked_text
from model.designs import buildfile
from model.designs.design import CONDITIONS, MOST_PARTS, Design
from model.designs.variables import in_effect
from model.errors import Refusal
from model.language.messages import Message
from model.language.reader import Reader
from model.parts.ball import OWN_BALL
from model.typed_numbers import read_amount, read_answer
from model.units import PIXELS

NEW_RULES = {
    "goal": Message("Reach the goal, in a time if you like"),
    "measure": Message("Keep a measure in a range"),
    "touches": Message("Touch something"),
    "avoids": Message("Avoid something"),
    "value": Message("Keep a value in a range"),
    "most_changes": Message("Make only so many changes"),
    "all_tiles_fall": Message("Bring every tile down"),
    "comes_to_rest": Message("Come to rest"),
}
FREEDOMS = {
    "free": Message("Anything"),
    "locked": Message("Only what I free"),
    "rule": Message("Anything, but the challenge counts only what I free"),
}


def ages_in(text: str) -> tuple[int, ...]:
    """
    >>> ages_in("9 to 12"), ages_in("14"), ages_in("")
    ((9, 12), (14, 14), ())
    """
    found = sorted(int(it) for it in re.findall(r"\d{1,3}", text))
    if (text.strip() and not found) or len(found) > 2 or any(not 3 <= age <= 99 for age in found):
        raise Refusal("Type the ages as two numbers, such as 9 to 12.")
    return (found[0], found[-1]) if found else ()


def minutes_in(text: str) -> int:
    return _count(text.strip() or "0", MOST_MINUTES)


def sentences_in(text: str) -> tuple[str, ...]:
    lines = tuple(checked_text(it.strip(), "sentence", LONGEST["sentence"]) for it in text.splitlines() if it.strip())
    if len(lines) > MOST_SENTENCES:
        raise Refusal("Write at most {most} lines.", most=MOST_SENTENCES)
    return lines


def set_design(step: LessonStep, design: Design) -> LessonStep:
    return replace(step, build=buildfile.dumps(design, indent=None))


def set_text(step: LessonStep, name: str, text: str) -> LessonStep:
    changes: dict[str, Any] = {name: checked_text(text, name, LONGEST[name])}
    return replace(step, **changes)


def set_cart_value(step: LessonStep, name: str, reader: Reader, text: str) -> LessonStep:
    assert step.carts
    value = read_answer(text, getattr(step.carts.fields()[name], "unit", ""), reader)
    return replace(step, carts=step.carts.replace(**{name: value}))


def set_freedom(step: LessonStep, freedom: str) -> LessonStep:
    return replace(step, may_change=None if freedom == "free" else step.may_change or (), locked=freedom != "rule")


def allow_what_if(step: LessonStep, ticked: str) -> LessonStep:
    return replace(step, what_if=ticked == "true")


def set_section(step: LessonStep, ticked: str) -> LessonStep:
    return replace(step, section=ticked == "true")


def set_shown(step: LessonStep, field: str, name: str, ticked: str) -> LessonStep:
    """One of the step's tools, instruments or tabs. An instrument that is put away is off too."""
    known, now = screen.LISTS[field], screen.shown(step, field)
    names = tuple(it for it in known if (ticked == "true" if it == name else it in now))
    changes: dict[str, Any] = {field: None if field != "switched_on" and len(names) == len(known) else names}
    if field == "instruments":
        changes["switched_on"] = tuple(it for it in step.switched_on if it in names)
    return replace(step, **changes)


def set_all_shown(step: LessonStep, field: str, are_shown: bool) -> LessonStep:
    for name in screen.LISTS[field]:
        step = set_shown(step, field, name, "true" if are_shown else "false")
    return step


def set_frame(step: LessonStep, sides: str = "") -> LessonStep:
    """From what is in sight, as "left top right bottom". With none, or with the whole board, there is no frame."""
    if not sides:
        return replace(step, frame=None)
    if not re.fullmatch(r"-?[0-9]{1,6}( -?[0-9]{1,6}){3}", sides):
        raise Refusal("That view cannot be kept. Press Fit, and zoom in again.")
    frame = {
        side: min(max(int(it), 0), most) for (side, most), it in zip(screen.SIDES.items(), sides.split(), strict=True)
    }
    if list(frame.values()) == [0, 0, screen.SIDES["right"], screen.SIDES["bottom"]]:
        raise Refusal("The whole board is in sight. Zoom in on the part that matters first.")
    screen.check_frame(frame)
    return replace(step, frame=frame)


def toggle_locks(step: LessonStep, ids: Sequence[str]) -> LessonStep:
    """A part with anything free is locked whole, and a locked one is freed whole."""
    free = (*(it.id for it in step.design.things), *CONDITIONS) if step.may_change is None else step.may_change
    others = tuple(path for path in free if path not in ids and path.rpartition(".")[0] not in ids)
    return replace(step, may_change=others if others != free else (*free, *ids))


def set_value_state(step: LessonStep, path: str, state: str) -> LessonStep:
    """To `free`, `locked` or `hidden`."""
    hidden = tuple(it for it in step.hidden if it != path) + (path,) * (state == "hidden")
    target, free = path.rpartition(".")[0], step.may_change
    if free is None and state != "locked":
        return replace(step, hidden=hidden)
    if free is None:
        free = tuple(step.carts.fields()) if step.carts else (*(it.id for it in step.design.things), *CONDITIONS)
    if target and target in free:
        own = (f"{target}.{name}" for name in step.design.find(target).fields() if name != "id")
        free = (*(it for it in free if it != target), *(it for it in own if it not in hidden))
    return replace(step, may_change=tuple(it for it in free if it != path) + (path,) * (state == "free"), hidden=hidden)


def set_range(step: LessonStep, path: str, end: int, reader: Reader, text: str) -> LessonStep:
    """Until its other end is typed, that is the value on the board. An empty box takes the range away."""
    others = {name: it for name, it in step.ranges.items() if name != path}
    if not text.strip():
        return replace(step, ranges=others)
    field = step.design.locate(path)[1]
    ends = list(step.ranges.get(path) or [in_effect(step.design, path)] * 2)
    ends[end] = read_amount(text, getattr(field, "unit", ""), reader)
    field.checked(ends[end])
    return replace(step, ranges=others | {path: ends})


def set_kit(step: LessonStep, kind: str, text: str) -> LessonStep:
    count = _count(text or "0", MOST_PARTS)
    return replace(step, kit={name: it for name, it in {**step.kit, kind: count}.items() if it})


def add_rule(step: LessonStep, kind: str) -> LessonStep:
    if kind not in NEW_RULES:
        return step
    if len(step.rules) >= MOST_RULES:
        raise Refusal("A step has up to {most} rules.", most=MOST_RULES)
    movers, parts = list(rules.movers(step)), [it.id for it in step.design.parts]
    by = {} if OWN_BALL in movers or not movers else {"by": movers[0]}
    usual: dict[str, dict[str, Any]] = {
        "goal": {"measure": "goal_time"},
        "measure": {"measure": "fallen", "at_least": 1},
        "touches": {"touches": next(iter(parts), "floor"), **by},
        "avoids": {"avoids": "floor", **by},
        "value": {"value": next(iter(rules.amounts(step, "value"))), "at_least": 0},
        "most_changes": {"most_changes": 1},
    }
    return replace(step, rules=(*step.rules, usual.get(kind, {kind: True})))


def set_in_rule(step: LessonStep, place: int, field: str, reader: Reader, text: str) -> LessonStep:
    rule = dict(step.rules[place])
    if field in ("at_least", "at_most"):
        kind = rules.kind_of(rule)
        unit = rules.amounts(step, kind).get(rule[kind], rules.RuleAmount("", "")).unit
        rule.pop(field, None)
        if text.strip():
            rule[field] = read_amount(text, unit, reader)
            if not abs(rule[field]) <= 1e9:
                raise Refusal("That is too large a number.")
    elif field == "most_changes":
        rule[field] = _count(text, 1000)
    else:
        rule[field] = checked_text(text, field, 120)
    return replace(step, rules=_with(step.rules, place, rule))


def remove_rule(step: LessonStep, place: int) -> LessonStep:
    return replace(step, rules=_with(step.rules, place))


def add_question(step: LessonStep) -> LessonStep:
    if len(step.questions) >= MOST_QUESTIONS:
        raise Refusal("A step has up to {most} questions.", most=MOST_QUESTIONS)
    return replace(step, questions=(*step.questions, Question(when="after" if step.questions else "before")))


def set_in_question(step: LessonStep, place: int, field: str, reader: Reader, text: str) -> LessonStep:
    question, changes = step.questions[place], dict[str, Any]()
    typist = replace(reader, units=PIXELS)  # A bare number is in the unit that stands beside it.
    match field:
        case "when" if text in ("before", "after"):
            changes = {"when": text} | ({"own": "", "uncovers": False} if text == "before" else {})
        case "kind" if text in ("text", "choice", "number") and text != question.kind:
            changes = {"kind": text, "answer": None, "choices": (), "unit": "", "within": 0, "percent": 0}
            changes |= {"own": "", "reads": {}, "row": None, "name": ""}
        case "ask" | "unit":
            changes = {field: checked_text(text, "question" if field == "ask" else field, LONGEST[field])}
        case "choices":
            lines = tuple(
                checked_text(it.strip(), "choice", LONGEST["choice"]) for it in text.splitlines() if it.strip()
            )
            if len(lines) > MOST_CHOICES:
                raise Refusal("Give up to {most} choices, one on each line.", most=MOST_CHOICES)
            changes = {"choices": lines, "answer": question.answer if question.answer in lines else None}
        case "own" | "name":
            changes = {field: checked_text(text.strip().removeprefix("=").strip(), field, LONGEST[field])}
        case "row":
            changes = {"row": text if text == "mean" else _count(text or "0", MOST_ROWS) or None}
        case "uncovers":
            changes = {"uncovers": text == "true"}
        case "answer" if question.kind == "number" and text.strip().startswith("="):
            changes = {"answer": checked_text(text.strip()[1:].strip(), "answer", LONGEST["own"]) or None}
        case "answer" if question.kind == "number":
            changes = {"answer": read_answer(text, question.unit, typist) if text.strip() else None}
        case "answer":
            changes = {"answer": text if text in question.choices else None}
        case "within" if text.strip().endswith("%") and question.unit != "%":
            changes = {"within": 0, "percent": min(abs(read_answer(text, "%", typist)), 100)}
        case "within":
            changes = {"within": abs(read_answer(text or "0", question.unit, typist)), "percent": 0}
    return replace(step, questions=_with(step.questions, place, replace(question, **changes)))


def set_marks(step: LessonStep, place: int | None, text: str) -> LessonStep:
    """Of a question or, with no place, of the challenge."""
    return _marked(step, place, marks=_count(text.strip() or "0", MOST_MARKS))


def set_scheme(step: LessonStep, place: int | None, text: str) -> LessonStep:
    return _marked(step, place, scheme=checked_text(text, "scheme", LONGEST["scheme"]))


def _marked(step: LessonStep, place: int | None, **changes: Any) -> LessonStep:
    if place is None:
        return replace(step, **changes)
    return replace(step, questions=_with(step.questions, place, replace(step.questions[place], **changes)))


def set_reading(step: LessonStep, place: int, name: str, path: str) -> LessonStep:
    """What a name in a question's formulas stands for."""
    question = step.questions[place]
    reads = {own: it for own, it in {**question.reads, name: checked_text(path, "reads", 120)}.items() if it}
    return replace(step, questions=_with(step.questions, place, replace(question, reads=reads)))


def remove_question(step: LessonStep, place: int) -> LessonStep:
    return replace(step, questions=_with(step.questions, place))


def set_answer(step: LessonStep, start: Design, design: Design | None) -> LessonStep:
    return replace(step, answer=(answers.answer_of(start, design) or None) if design else None)


def _with(items: tuple[Any, ...], place: int, *new: Any) -> tuple[Any, ...]:
    return (*items[:place], *new, *items[place + 1 :])


def _count(text: str, most: int) -> int:
    if not (text.strip().isdecimal() and len(text) < 9 and int(text) <= most):
        raise Refusal("Type a whole number from 0 to {most}.", most=most)
    return int(text)
