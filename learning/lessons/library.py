"""The lessons that ship. Each starter is one."""

from functools import cache, partial
from pathlib import Path

import presets
from learning.lessons import lessonfile
from learning.lessons.lesson import Lesson, LessonStep
from learning.lessons.texts import lesson_text, with_texts
from model.designs.buildfile import parse_json
from model.errors import Refusal, quote

_FOLDER = Path(presets.__file__).with_name("lessons")
PRACTICALS = (
    "timing-a-pendulum",
    "sliding-down-a-ramp",
    "rolling-down-a-ramp",
    "a-mass-on-a-spring",
    "two-buckets",
    "pushing-a-trolley",
    "stretching-a-spring",
    "balancing-a-beam",
    "static-and-sliding-friction",
    "terminal-velocity",
    "free-body-diagrams",
    "projectile-range",
)
_PROJECTS = ("puzzle-ladder", "class-machine", "simple-machines", "mystery-planet", "crash-and-stick")
NAMES = (*_PROJECTS, *PRACTICALS, *presets.NAMES)


@cache
def load(name: str) -> Lesson:
    """The tests check these for problems, so that a page need not."""
    if name not in NAMES:
        raise Refusal("There is no lesson {typed}. The lessons are {names}.", typed=quote(name), names=", ".join(NAMES))
    lesson = lessonfile.from_data(parse_json((_FOLDER / f"{name}.json").read_bytes()))
    return with_texts(lesson, partial(lesson_text, is_shipped=True))


def for_readers(copy: Lesson, shipped: str | None) -> Lesson:
    """A lesson that was read from a file or the database, with its texts as phrases.

    `shipped` names the lesson that it is a fixed copy of, and is None for a teacher's own lesson or question.
    """
    known = _texts_of(shipped) if shipped in NAMES else {}
    return with_texts(copy, lambda text: known.get(text) or lesson_text(text))


@cache
def _texts_of(name: str) -> dict[str, str]:
    """Also by the same words without their marks, as a release stored them."""
    known: dict[str, str] = {}

    def note(text: str) -> str:
        known[text] = known[text.replace("{", "").replace("}", "")] = text
        return text

    with_texts(load(name), note)
    return known


def practicals() -> dict[str, Lesson]:
    return {name: load(name) for name in PRACTICALS}


def starter_step(name: str) -> LessonStep | None:
    return load(name).steps[0] if name in presets.NAMES else None
