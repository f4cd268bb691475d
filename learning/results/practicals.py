"""Set-ups for four common school practicals. Their questions name no law."""

from functools import cache
from typing import Any, NamedTuple

from model import buildfile
from model.design import Design
from model.units import GRAVITIES
from model.variables import variables_of

_RAMP = {"id": "ramp-1", "type": "ramp", "x": 420, "y": 290, "length": 800, "angle": 30}
_GATE = {"id": "gate-1", "type": "gate", "x": 775.41, "y": 474.41, "angle": -60}
"""Across the path of the ball's centre, just as it leaves the ramp."""
_BALL = {"x": 429, "y": 274.4115, "bounce": 0, "rolling_friction": 0}


class Practical(NamedTuple):
    name: str
    question: str
    changed: str
    measured: str
    design: Design


@cache
def practicals() -> dict[str, Practical]:
    def practical(name: str, question: str, changed: str, measured: str, **values: Any) -> Practical:
        design = buildfile.from_data({"name": name, "gravity": GRAVITIES["Earth"], "ball": None} | values)
        return Practical(name, question, changed, measured, design)

    def on_ramp(name: str, question: str, **ball: object) -> Practical:
        own: dict[str, Any] = {"ball": _BALL | ball, "parts": [_RAMP, _GATE], "seconds": 6}
        found = practical(name, question, "ball.release_height", "gate-1.speed", **own)
        return found._replace(design=variables_of(found.design)[found.changed].set_in(found.design, 100).design)

    bob = {"type": "pendulum", "x": 500, "y": 40, "length": 100, "angle": 8, "damping": 0}
    spring = {"type": "spring", "x": 250, "y": 400, "direction": 0, "length": 300, "width": 120, "squeeze": 120}
    buckets = {"type": "pulley", "x": 500, "y": 80, "left": 300, "right": 250, "left_mass": 1.9, "right_mass": 2.1}
    return {
        "pendulum": practical(
            "Timing a pendulum",
            "How does the time of a swing depend on the length?",
            *("pendulum-1.length", "pendulum-1.period"),
            parts=[bob],
            seconds=10,
        ),
        "sliding": on_ramp("Sliding down a ramp", "How does the speed depend on the height?", friction=0),
        "rolling": on_ramp("Rolling down a ramp", "Is a rolling ball as fast?", friction=0.8, rolling="solid"),
        "spring": practical(
            "A mass on a spring",
            "How does the time of a wobble depend on the mass?",
            *("spring-1.mass", "spring-1.period"),
            parts=[spring | {"stiffness": 40, "mass": 1, "damping": 0}],
            seconds=10,
        ),
        "buckets": practical(
            "Two buckets",
            "How does the acceleration depend on the difference in mass?",
            *("pulley-1.mass_difference", "pulley-1.acceleration"),
            parts=[buckets | {"damping": 0}],
            seconds=10,
        ),
    }
