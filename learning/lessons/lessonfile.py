"""The lesson file."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from functools import cache
from typing import Annotated, Any, Literal

import pydantic

import presets
from learning.lessons import screen
from learning.lessons.checking import finished
from learning.lessons.lesson import Lesson, LessonStep, Question
from learning.lessons.rules import rule_shape
from learning.lessons.tables import layout_shape
from learning.results.formulas import LONGEST_FORMULA
from learning.traces.trace import LONGEST_LABEL, text_shape
from model.carts import Carts
from model.designs import buildfile
from model.designs.design import MOST_PARTS
from model.designs.variables import field_path
from model.errors import Refusal
from model.fields import Choice, Quantity, Text, as_word
from model.formats import kinds
from model.formats.migrations import HEADING, Steps, migrate
from model.formats.schema import Schema, Shape, Words, as_object, list_of, record
from model.formats.wrong_values import whole_number_rule
from model.language.messages import Message, joined
from model.parts import PART_TYPES
from model.pausing import paced
from model.what_if.sweep import MOST_AXES, SweepAxis

FORMAT = kinds.LESSON
VERSION = 2
MIGRATIONS: Steps = {1: dict}
"""Version 2 only adds fields."""
LARGEST_FILE = 2_000_000
MOST_STEPS, MOST_QUESTIONS, MOST_RULES, MOST_CHOICES = 30, 10, 20, 6
MOST_MARKS, MOST_MINUTES, MOST_SENTENCES = 20, 600, 10
LONGEST = {
    "title": 120,
    "text": 4000,
    "note": 4000,
    "prompt": 120,
    "challenge": 300,
    "ask": 1000,
    "choice": LONGEST_LABEL,
    "unit": 12,
    "topic": 30,
    "own": LONGEST_FORMULA,
    "name": 20,
    "scheme": 1000,
    "sentence": 300,
}
WHENS = {"before": Message("Before a run"), "after": Message("After a run")}
ANSWER_KINDS = {"text": Message("Words"), "choice": Message("A choice"), "number": Message("A number")}
_TWO_ENDS = Message("it must be two numbers, the least first.")
_MOST_PATHS = 12 * MOST_PARTS


def _whole(low: int, high: int) -> Shape:
    within = pydantic.Field(strict=True, ge=low, le=high)
    return Annotated[int, within, Words(whole_number_rule(low, high))]


def _optional(shapes: dict[str, Shape], *needed: str) -> Shape:
    return record(shapes, optional=shapes.keys() - set(needed))


@cache
def _schema() -> Schema:
    text = {name: text_shape(name, longest) for name, longest in LONGEST.items()}
    path, number = Text(longest=120).shape, Quantity().shape
    words_or_number = Annotated[pydantic.JsonValue, Words(Message("it must be a number, or the words of a choice."))]
    marked = {"marks": _whole(0, MOST_MARKS), "scheme": text["scheme"]}
    question = {
        **marked,
        "ask": text["ask"],
        "when": Choice("after", shown=WHENS).shape,
        "kind": Choice("text", shown=ANSWER_KINDS).shape,
        "choices": list_of(text["choice"], Message("Choice"), most=MOST_CHOICES),
        "unit": text["unit"],
        "answer": words_or_number,
        "within": Annotated[float, pydantic.Field(ge=0), Words(Message("it must be a number that is 0 or more."))],
        "percent": Annotated[float, pydantic.Field(ge=0, le=100), Words(Message("it must be a number from 0 to 100."))],
        "own": text["own"],
        "name": text["name"],
        "reads": Annotated[dict[str, str], Words(Message("it must give a measure or a value for each name."))],
        "row": Annotated[pydantic.JsonValue, Words(Message('it must be the number of a row, or "mean".'))],
        "uncovers": bool,
    }
    answer = {
        "values": dict,
        "added": list_of(dict, Message("Part"), most=MOST_PARTS),
        "removed": list_of(path, Message("Id")),
    }
    axis = record({"path": path, "low": number, "high": number, "count": _whole(1, 10_000)})
    step = {
        **marked,
        **{name: text[name] for name in ("title", "text", "prompt", "challenge")},
        "design": Any,
        "carts": _optional(Carts.shapes()),
        **{name: list_of(path, Message("Name"), most=_MOST_PATHS) for name in ("may_change", "hidden")},
        "ranges": dict[str, Annotated[list[number], pydantic.Field(min_length=2, max_length=2), Words(_TWO_ENDS)]],  # type: ignore[valid-type]
        "kit": _optional(dict.fromkeys(PART_TYPES, _whole(0, MOST_PARTS))),
        **dict.fromkeys(("locked", "what_if", "section"), bool),
        "questions": list_of(_optional(question, "ask"), Message("Question"), most=MOST_QUESTIONS),
        "rules": list_of(rule_shape(), Message("Rule"), most=MOST_RULES),
        "answer": _optional(answer),
        "table": layout_shape(),
        "map": list_of(axis, Message("Axis"), most=MOST_AXES),
        "map_measure": path,
        **{
            name: list_of(Choice(next(iter(known)), shown=known).shape, Message("Name"), most=len(known))
            for name, known in screen.LISTS.items()
        },
        "frame": record({side: Quantity(bounds=(0, most)).shape for side, most in screen.SIDES.items()}),
    }
    lesson = {
        **HEADING,
        **{name: text[name] for name in ("title", "note")},
        "units": Literal["pixels", "metres"],
        "ages": list_of(_whole(3, 99), Message("Age"), most=2),
        "topics": list_of(text["topic"], Message("Topic"), most=8),
        "minutes": _whole(0, MOST_MINUTES),
        "aims": list_of(text["sentence"], Message("Aim"), most=MOST_SENTENCES),
        "mistakes": list_of(text["sentence"], Message("Mistake"), most=MOST_SENTENCES),
        "steps": list_of(_optional(step), Message("Step"), most=MOST_STEPS),
    }
    return Schema(_optional(lesson, "title", "steps"))


def loads(content: bytes | str) -> Lesson:
    """A lesson that can be taught, or a Refusal that names the step and the field."""
    kinds.refuse_other_kinds(content, FORMAT)
    if len(content) > LARGEST_FILE:
        raise Refusal("The file is over 2 MB, which is too large for a lesson.")
    return finished(from_data(buildfile.parse_json(content)), in_file=True)


def from_data(data: object) -> Lesson:
    """It may still have `problems`, as one that is being written does."""
    data = migrate(
        {"format": FORMAT, "version": VERSION} | as_object(data, Message("The file")), FORMAT, VERSION, MIGRATIONS
    )
    values = _tupled(_schema().read(data, Message("The lesson")))
    steps = []
    for number, step in enumerate(paced(values["steps"]), 1):
        with _within(Message("Step {number}", number=number)):
            steps.append(_step(_tupled(step)))
    return Lesson(steps=tuple(steps), **{name: it for name, it in values.items() if name not in (*HEADING, "steps")})


def dumps(lesson: Lesson) -> str:
    return json.dumps(to_data(lesson), indent=2, ensure_ascii=False) + "\n"


def to_data(lesson: Lesson) -> dict[str, Any]:
    """Without what is as usual."""

    def written(step: LessonStep) -> dict[str, Any]:
        data = _unusual(step, LessonStep(), "build", "carts", "questions")
        data |= {"carts": step.carts.values()} if step.carts else {"design": json.loads(step.build)["design"]}
        data |= {"map": [_unusual(axis, None) for axis in step.map]} if step.map else {}
        asked = [{"ask": it.ask, "when": it.when, "kind": it.kind} | _unusual(it, Question()) for it in step.questions]
        return data | ({"questions": asked} if asked else {})

    about = _unusual(lesson, Lesson("", ()), "steps")
    return {"format": FORMAT, "version": VERSION, "title": "", **about, "steps": list(map(written, lesson.steps))}


def _step(values: dict[str, Any]) -> LessonStep:
    if ("design" in values) == ("carts" in values):
        raise Refusal("it must have either a design or carts.")
    if "carts" in values:
        values["carts"] = Carts(**values["carts"])
    else:
        given = values.pop("design")
        starter = as_word(given, presets.NAMES)
        design = presets.load(starter) if starter else buildfile.from_file_data(given)
        values["build"] = buildfile.dumps(design, indent=None)
        if "may_change" in values:
            values["may_change"] = tuple(field_path(design, it) for it in values["may_change"])
    values["questions"] = tuple(Question(**_tupled({"kind": _kind_of(it)} | it)) for it in values.get("questions", ()))
    values["map"] = tuple(SweepAxis(**it) for it in values.get("map", ()))
    return LessonStep(**values)


def _kind_of(question: dict[str, Any]) -> str:
    is_number = type(question.get("answer")) in (int, float) or "own" in question or "reads" in question
    return "choice" if "choices" in question else "number" if is_number else "text"


def _tupled(values: dict[str, Any]) -> dict[str, Any]:
    return {name: tuple(it) if isinstance(it, list) and name != "design" else it for name, it in values.items()}


def _unusual(thing: Any, usual: object, *but: str) -> dict[str, Any]:
    values = ((it.name, getattr(thing, it.name)) for it in fields(thing) if it.name not in but)
    kept = ((name, it) for name, it in values if it != getattr(usual, name, None))
    return {name: list(it) if isinstance(it, tuple) else it for name, it in kept}


@contextmanager
def _within(owner: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(joined((owner, str(refusal)), ": ")) from None
