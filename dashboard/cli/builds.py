"""The BUILD argument, and the options about it, that several commands take."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

import presets
from dashboard.cli.output import refusals_about
from model.designs import buildfile
from model.designs.design import Design
from model.errors import Refusal
from model.fields import as_word

ThroughGoal = Annotated[bool | None, Parameter(negative="--no-through-goal")]


def open_build(build: str) -> Design:
    """The design in a file or, where there is no such file, the starter of that name."""
    if (starter := as_word(build, presets.NAMES)) and not Path(build).is_file():
        return presets.load(starter)
    try:
        with refusals_about(build):
            return buildfile.read(Path(build))
    except FileNotFoundError:
        starters = ", ".join(presets.NAMES)
        raise Refusal("{file} is neither a file nor a starter ({names}).", file=build, names=starters) from None
