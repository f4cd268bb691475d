"""Small designs whose runs can be worked out by hand."""

from learning.trace import Trace
from model.board import FLOOR
from model.design import Design
from model.parts import Ball, Domino, Goal, Pendulum, Ramp, Wheel
from model.simulate import simulate

AWKWARD_LABELS = ["=1+1", "-5 degrees", "<b>x</b>", 'Zoë, "B"', "斜坡实验"]


def glide(*parts, speed=100, direction=0):
    """A ball crossing empty space from (100, 300)."""
    return Design(gravity=0, ball=Ball(x=100, y=300, speed=speed, direction=direction), parts=parts)


def row(*places, lean=20):
    """Tiles 12 wide and 70 high on the floor. The first starts past its balance point; the ball lies far away."""
    tiles = [Domino(id=f"domino-{n}", x=x, y=FLOOR, lean=lean if n == 1 else 0) for n, x in enumerate(places, 1)]
    return Design(ball=Ball(x=20, y=FLOOR - 14), parts=tiles)


def everything():
    parts = [
        Ramp(id="ramp-1", x=200, y=180, length=260),
        Wheel(id="wheel-1", x=420, y=360),
        Pendulum(id="pendulum-1", x=700, y=40),
        Domino(id="domino-1", x=100, y=FLOOR, lean=20),
        Goal(id="goal-1", x=800, y=530),
    ]
    return Design(name="Everything", ball=Ball(x=120, y=60), parts=parts)


def trace(design, label="Run", prediction="", **options):
    return Trace(simulate(design, **{"seconds": 4} | options), label, prediction)
