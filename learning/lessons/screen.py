"""What a step can show and put away, by the names that its file uses."""

from collections.abc import Mapping

from learning.lessons.lesson import LessonStep
from model.errors import Refusal
from model.geometry.board import HEIGHT, WIDTH
from model.language import amounts
from model.language.messages import Message

TOOLS = {
    "add": Message("Parts to add"),
    "select": Message("Select", context="tool"),
    "move": Message("Move", context="tool"),
    "rotate": Message("Rotate", context="tool"),
    "scale": Message("Scale", context="tool"),
    "transform": Message("Transform", context="tool"),
    "values": Message("Values", context="tool"),
    "gravity": Message("Gravity", context="tool"),
    "3d": Message("3D", context="tool"),
}
INSTRUMENTS = {
    "ruler": Message("Ruler", context="tool"),
    "protractor": Message("Protractor", context="tool"),
    "probe": Message("Probe", context="tool"),
    "timers": Message("Timers", context="tool"),
    "stopwatch": Message("Stopwatch", context="tool"),
    "velocity": Message("Velocity", context="tool"),
    "strobe": Message("Strobe", context="tool"),
    "forces": Message("Forces"),
    "masses": Message("Masses", context="tool"),
    "meters": Message("Newton meters", context="tool"),
}
TABS = {
    "measurements": Message("Measurements"),
    "parts": Message("Parts"),
    "compare": Message("Compare"),
    "results": Message("Results"),
    "energy": Message("Energy"),
    "what_if": Message("What if?"),
    "real_table": Message("Real table?"),
    "charts": Message("Charts"),
    "guidance": Message("Guidance"),
}
LISTS = {"tools": TOOLS, "instruments": INSTRUMENTS, "switched_on": INSTRUMENTS, "tabs": TABS}
SIDES = {"left": WIDTH, "top": HEIGHT, "right": WIDTH, "bottom": HEIGHT}
"""Of a frame, with the most that each can be."""
SMALLEST_FRAME = 60
_DRAGS = ("move", "rotate", "scale", "transform")
_COMES_WITH = {
    "moving": ("move", "transform"),
    "turning": ("rotate", "transform"),
    "sizing": ("scale", "transform"),
    "snap": ("add", *_DRAGS),
    "undo": ("add", *_DRAGS, "values", "gravity"),
    "measure": tuple(INSTRUMENTS),
}
"""What no step names. Each is there while any of these is."""


def shown(step: LessonStep, field: str) -> tuple[str, ...]:
    """Of one of `LISTS`, in the page's order. An instrument that is on can always be switched off."""
    named = getattr(step, field)
    return tuple(it for it in LISTS[field] if named is None or it in named or it in step.switched_on)


def put_away(step: LessonStep) -> list[str]:
    there = {name for field in LISTS for name in shown(step, field)}
    if step.is_table_only:
        return [*TOOLS, *INSTRUMENTS, *TABS, *_COMES_WITH, "board"]
    if step.table:  # It stands beside the board instead.
        there.discard("results")
    there |= {name for name, needs in _COMES_WITH.items() if there.intersection(needs)}
    return [name for name in (*TOOLS, *INSTRUMENTS, *TABS, *_COMES_WITH) if name not in there]


def check_frame(frame: Mapping[str, float]) -> None:
    if min(frame["right"] - frame["left"], frame["bottom"] - frame["top"]) < SMALLEST_FRAME:
        raise Refusal("A frame must be at least {size} wide and high.", size=amounts.exact(SMALLEST_FRAME, "px"))
