"""The starter machines, kept as ordinary build files beside this module."""

from functools import cache
from pathlib import Path

from model.designs import buildfile
from model.designs.design import Design
from model.errors import Refusal, quote

NAMES = (
    "marble-delivery",
    "pass-it-along",
    "motor-powered-delivery",
    "missing-link",
    "playground-swing",
    "glide-in-space",
    "newtons-cradle",
    "seesaw-catapult",
    "rolling-race",
    "loop-the-loop",
    "bucket-lift",
    "grand-machine",
)


@cache
def load(name: str) -> Design:
    if name not in NAMES:
        raise Refusal(f"There is no starter {quote(name)}. The starters are {', '.join(NAMES)}.")
    return buildfile.read(Path(__file__).with_name(f"{name}.json"))
