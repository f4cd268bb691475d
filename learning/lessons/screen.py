"""What a step can show and put away, by the names that its file uses."""

from collections.abc import Mapping

from model.errors import Refusal
from model.geometry.board import HEIGHT, WIDTH
from model.language import amounts
from model.language.messages import Message

TOOLS = {
    "add": Message("Add", context="tool"),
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


def check_frame(frame: Mapping[str, float]) -> None:
    if min(frame["right"] - frame["left"], frame["bottom"] - frame["top"]) < SMALLEST_FRAME:
        raise Refusal("It must be at least {size} wide and high.", size=amounts.exact(SMALLEST_FRAME, "px"))
