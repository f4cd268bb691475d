"""The board's fixed geometry, in model pixels: x runs to the right and y down."""

from typing import Final

WIDTH: Final = 1000.0
HEIGHT: Final = 600.0
FLOOR: Final = 580.0
RAMP_THICKNESS: Final = 8.0

PADDLE_ARMS: Final = 6
PADDLE_ARM_THICKNESS: Final = 8.0
"""An arm is round at its tip, and the tip reaches exactly the wheel's radius. At phase 0 one points right."""
PADDLE_HUB_SHARE: Final = 0.3
"""The hub's radius as a share of the wheel's."""

BOUNDARIES: Final = {"floor": "Floor", "ceiling": "Ceiling", "left-wall": "Left wall", "right-wall": "Right wall"}
