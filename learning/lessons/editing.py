"""Edits to a step, as pure functions. Each takes what a control on the page gives."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from learning.lessons import answers, rules
from learning.lessons.lesson import LessonStep, Question
from learning.lessons.lessonfile import LONGEST, MOST_CHOICES, MOST_QUESTIONS, MOST_RULES
from learning.traces.trace import checked_text
from model.designs import buildfile
from model.designs.design import MOST_PARTS, Design
from model.errors import Refusal
from model.parts.ball import OWN_BALL
from model.units import Units, read_number

NEW_RULES = {
    "goal": "Reach the goal, in a time if you like",
    "measure": "Keep a measure in a range",
    "touches": "Touch something",
    "avoids": "Avoid something",
    "value": "Keep a value in a range",
    "most_changes": "Make only so many changes",
    "all_tiles_fall": "Bring every tile down",
    "comes_to_rest": "Come to rest",
}
FREEDOMS = {
    "free": "Anything",
    "locked": "Only what I free",
    "rule": "Anything, but the challenge counts only what I free",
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


def set_design(step: LessonStep, design: Design) -> LessonStep:
    return replace(step, build=buildfile.dumps(design, indent=None))


def set_text(step: LessonStep, name: str, text: str) -> LessonStep:
    changes: dict[str, Any] = {name: checked_text(text, name, LONGEST[name])}
    return replace(step, **changes)


def set_cart_value(step: LessonStep, name: str, text: str) -> LessonStep:
    assert step.carts
    return replace(
        step, carts=step.carts.replace(**{name: read_number(text, getattr(step.carts.fields()[name], "unit", ""))})
    )


def set_freedom(step: LessonStep, freedom: str) -> LessonStep:
    return replace(step, may_change=None if freedom == "free" else step.may_change or (), locked=freedom != "rule")


def allow_what_if(step: LessonStep, ticked: str) -> LessonStep:
    return replace(step, what_if=ticked == "true")


def toggle_locks(step: LessonStep, ids: Sequence[str]) -> LessonStep:
    """A part with anything free is locked whole, and a locked one is freed whole."""
    free = (*(it.id for it in step.design.things), "gravity") if step.may_change is None else step.may_change
    others = tuple(path for path in free if path not in ids and path.rpartition(".")[0] not in ids)
    return replace(step, may_change=others if others != free else (*free, *ids))


def set_value_state(step: LessonStep, path: str, state: str) -> LessonStep:
    """To `free`, `locked` or `hidden`."""
    hidden = tuple(it for it in step.hidden if it != path) + (path,) * (state == "hidden")
    target, free = path.rpartition(".")[0], step.may_change
    if free is None and state != "locked":
        return replace(step, hidden=hidden)
    if free is None:
        free = tuple(step.carts.fields()) if step.carts else (*(it.id for it in step.design.things), "gravity")
    if target and target in free:
        own = (f"{target}.{name}" for name in step.design.find(target).fields() if name != "id")
        free = (*(it for it in free if it != target), *(it for it in own if it not in hidden))
    return replace(step, may_change=tuple(it for it in free if it != path) + (path,) * (state == "free"), hidden=hidden)


def set_kit(step: LessonStep, kind: str, text: str) -> LessonStep:
    count = _count(text or "0", MOST_PARTS)
    return replace(step, kit={name: it for name, it in {**step.kit, kind: count}.items() if it})


def add_rule(step: LessonStep, kind: str) -> LessonStep:
    if kind not in NEW_RULES:
        return step
    if len(step.rules) >= MOST_RULES:
        raise Refusal(f"A step has up to {MOST_RULES} rules.")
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


def set_in_rule(step: LessonStep, place: int, field: str, units: Units, text: str) -> LessonStep:
    rule = dict(step.rules[place])
    if field in ("at_least", "at_most"):
        kind = rules.kind_of(rule)
        unit = rules.amounts(step, kind).get(rule[kind], rules.RuleAmount("", "")).unit
        rule.pop(field, None)
        if text.strip():
            rule[field] = units.read(text, unit)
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
        raise Refusal(f"A step has up to {MOST_QUESTIONS} questions.")
    return replace(step, questions=(*step.questions, Question(when="after" if step.questions else "before")))


def set_in_question(step: LessonStep, place: int, field: str, text: str) -> LessonStep:
    question, changes = step.questions[place], dict[str, Any]()
    match field:
        case "when" if text in ("before", "after"):
            changes = {"when": text}
        case "kind" if text in ("text", "choice", "number") and text != question.kind:
            changes = {"kind": text, "answer": None, "choices": (), "unit": "", "within": 0}
        case "ask" | "unit":
            changes = {field: checked_text(text, "question" if field == "ask" else field, LONGEST[field])}
        case "choices":
            lines = tuple(
                checked_text(it.strip(), "choice", LONGEST["choice"]) for it in text.splitlines() if it.strip()
            )
            if len(lines) > MOST_CHOICES:
                raise Refusal(f"Give up to {MOST_CHOICES} choices, one on each line.")
            changes = {"choices": lines, "answer": question.answer if question.answer in lines else None}
        case "answer" if question.kind == "number":
            changes = {"answer": read_number(text, question.unit) if text.strip() else None}
        case "answer":
            changes = {"answer": text if text in question.choices else None}
        case "within":
            changes = {"within": abs(read_number(text or "0", question.unit))}
    return replace(step, questions=_with(step.questions, place, replace(question, **changes)))


def remove_question(step: LessonStep, place: int) -> LessonStep:
    return replace(step, questions=_with(step.questions, place))


def set_answer(step: LessonStep, start: Design, design: Design | None) -> LessonStep:
    return replace(step, answer=(answers.answer_of(start, design) or None) if design else None)


def _with(items: tuple[Any, ...], place: int, *new: Any) -> tuple[Any, ...]:
    return (*items[:place], *new, *items[place + 1 :])


def _count(text: str, most: int) -> int:
    if not (text.strip().isdecimal() and len(text) < 9 and int(text) <= most):
        raise Refusal(f"Type a whole number from 0 to {most}.")
    return int(text)
