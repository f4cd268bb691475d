"""The starter machines, kept as ordinary build files beside this module."""

import json
from functools import cache
from pathlib import Path

from model.designs import buildfile
from model.designs.design import Design
from model.errors import Refusal, quote
from model.language.messages import Message
from translations import LESSON

NAMES = (
    "marble-delivery",
    "pass-it-along",
    "motor-powered-delivery",
    "missing-link",
    "playground-swing",
    "glide-in-space",
    "twinkle-twinkle",
    "newtons-cradle",
    "seesaw-catapult",
    "rolling-race",
    "loop-the-loop",
    "bucket-lift",
    "grand-machine",
    "hill-climb",
    "block-and-tackle",
    "gear-train",
    "balloon-ride",
    "grander-machine",
)


@cache
def load(name: str) -> Design:
    if name not in NAMES:
        raise Refusal(
            "There is no starter {typed}. The starters are {names}.", typed=quote(name), names=", ".join(NAMES)
        )
    return buildfile.read(Path(__file__).with_name(f"{name}.json"))


def title(name: str) -> str:
    """A starter's name for readers. Its design, like any other, holds only plain text."""
    return Message.of(load(name).name, LESSON, {})


def shown_name(design_name: str) -> str:
    """For readers: a design's name is translated while it is still that of a starter or of a shipped lesson."""
    return _given_names().get(design_name, design_name)


@cache
def part_names() -> frozenset[tuple[str, str]]:
    """The id and the name of each part that a starter names."""
    things = (thing for name in NAMES for thing in load(name).things)
    return frozenset((thing.id, thing.appearance.label) for thing in things if thing.appearance.label)


@cache
def _given_names() -> dict[str, str]:
    lessons = (json.loads(file.read_bytes())["title"] for file in Path(__file__).with_name("lessons").glob("*.json"))
    names = Design.fields()["name"].default, *map(title, NAMES), *(Message.of(it, LESSON, {}) for it in lessons)
    return {it: it for it in map(str, names)}
