"""The lessons that ship. Each starter is one."""

from functools import cache
from pathlib import Path

import presets
from learning.lessons import lessonfile
from learning.lessons.lesson import Lesson, LessonStep
from model.designs.buildfile import parse_json
from model.errors import Refusal, quote

_FOLDER = Path(presets.__file__).with_name("lessons")
PRACTICALS = ("timing-a-pendulum", "sliding-down-a-ramp", "rolling-down-a-ramp", "a-mass-on-a-spring", "two-buckets")
NAMES = ("puzzle-ladder", "mystery-planet", "crash-and-stick", *PRACTICALS, *presets.NAMES)


@cache
def load(name: str) -> Lesson:
    """The tests check these for problems, so that a page need not."""
    if name not in NAMES:
        raise Refusal(f"There is no lesson {quote(name)}. The lessons are {', '.join(NAMES)}.")
    return lessonfile.from_data(parse_json((_FOLDER / f"{name}.json").read_bytes()))


def practicals() -> dict[str, Lesson]:
    return {name: load(name) for name in PRACTICALS}


def starter_step(name: str) -> LessonStep | None:
    return load(name).steps[0] if name in presets.NAMES else None
