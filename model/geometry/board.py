"""The board's fixed geometry, in model pixels: x runs to the right and y down."""

from typing import Final

from model.language.messages import Message

WIDTH: Final = 1000.0
HEIGHT: Final = 600.0
FLOOR: Final = 580.0
RAMP_THICKNESS: Final = 8.0
"""Also that of a curve, a lever, a spring's plate and a paddle's arm."""

BOUNDARIES: Final = {
    "floor": Message("Floor"),
    "ceiling": Message("Ceiling"),
    "left-wall": Message("Left wall"),
    "right-wall": Message("Right wall"),
}
