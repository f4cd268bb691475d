"""What each kind of part does, in a child's words, and what the model leaves out."""

from typing import NamedTuple


class Explanation(NamedTuple):
    text: str
    leaves_out: str


EXPLANATIONS: dict[str, Explanation] = {
    "ball": Explanation(
        "Gravity pulls the ball down. It keeps going sideways until something pushes it.",
        "This ball slides and never spins, and there is no air to slow it.",
    ),
    "ramp": Explanation(
        "A ramp turns a fall into a slide. On a steeper ramp the ball gains speed sooner.",
        "The ramp never bends or moves, and nothing holds it up.",
    ),
    "domino": Explanation(
        "A small push tips a tile past its balance point. Then gravity takes over, and it can push the next one.",
        "A tile only tips. It cannot slide or jump, and it passes through ramps, wheels and pendulums.",
    ),
    "wheel": Explanation(
        "A motor turns the wheel. When the ball touches it, the moving edge can speed the ball up or slow it down.",
        "The motor never tires or slows, and wheels do not turn each other. Grip is a setting, not a real material.",
    ),
    "pendulum": Explanation(
        "The bob swings fastest at the bottom. A longer cord takes more time for each swing.",
        "Only the bob can touch the ball. The cord is not solid and never goes slack.",
    ),
    "goal": Explanation(
        "The goal notices when the middle of the ball gets inside it.",
        "It is not a basket: it does not catch the ball or slow it.",
    ),
}
"""By `kind`."""

MODEL_LIMITS = (
    "This is a flat teaching model. The 3D view shows the same flat motion.",
    "Lengths are model pixels (px), which do not convert to metres.",
    "The ball slides without spinning, and there is no air.",
    "Tiles tip about their base and never slide. Of the parts, only tiles push each other.",
    "Motors keep their set speed whatever they meet.",
    "The same design always gives the same run. A real machine varies from try to try.",
)
