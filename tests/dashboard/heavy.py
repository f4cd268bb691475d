"""A legal build that takes seconds to run."""

from model.designs.design import MOST_PARTS, Design
from model.parts import Pendulum


def _pendulum(n):
    place = {"x": 240 + 26 * (n % 20), "y": 20 + 26 * (n // 20)}
    return Pendulum(id=f"p{n}", length=200, radius=12, angle=70 - n % 7 * 23, damping=0, bounce=1, **place)


SLOWEST = Design(ball=None, gravity=2000, seconds=120, parts=[_pendulum(n) for n in range(MOST_PARTS)])
"""Every part keeps colliding with its neighbours."""
