"""Small designs whose runs can be worked out by hand."""

from learning.traces.trace import Trace
from model.designs.design import Design
from model.geometry.board import FLOOR
from model.parts import (
    Ball,
    Block,
    Coil,
    Curve,
    Domino,
    Fan,
    Gate,
    Gear,
    Glue,
    Goal,
    Lever,
    Pendulum,
    Pin,
    Pulley,
    Push,
    Ramp,
    Rope,
    Sheave,
    Spring,
    Wheel,
)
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


def every_kind():
    """It has no ball of its own. One drops through a gate onto a lever, and the gate lets a spring and a bob go."""
    parts = [
        Ball(id="ball-1", x=180, y=100, rolling="hollow", friction=0.4),
        Gate(id="gate-1", x=180, y=200, angle=0),
        Lever(id="lever-1", x=280, y=480, length=260),
        Block(id="block-1", x=380, y=461, width=30, height=30, mass=0.2),
        Spring(id="spring-1", x=500, y=FLOOR, squeeze=30, waits_for="gate-1"),
        Pendulum(id="pendulum-1", x=700, y=330, length=200, angle=-50, waits_for="gate-1"),
        *(Domino(id=f"domino-{n}", x=700 + 45 * n, y=FLOOR) for n in (1, 2, 3)),
        Domino(id="domino-4", x=330, y=130),
        Pulley(id="pulley-1", x=870, y=70, right_mass=1.2),
        Curve(id="curve-1", x=500, y=120, radius=100, start=20, sweep=140),
        Ball(id="ball-2", x=430, y=120),
        Ramp(id="ramp-1", x=330, y=290, length=140),
        Wheel(id="wheel-1", x=680, y=80, mode="paddle"),
        Wheel(id="wheel-2", x=690, y=220, radius=35),
        Goal(id="goal-1", x=45, y=540, wants="ball-1"),
    ]
    return Design(name="Every kind", ball=None, parts=parts, seconds=5, through_goal=True)


def joined():
    """A driven car with a load glued on tows a hanging block. A ball hangs on a coil, and two gears mesh."""
    wheel = {"y": FLOOR - 20, "radius": 20, "friction": 1}
    parts = [
        Block(id="block-1", x=300, y=FLOOR - 35, width=140, height=30),
        Ball(id="ball-2", x=250, **wheel),
        Ball(id="ball-3", x=350, **wheel),
        Pin(id="pin-1", x=250, y=FLOOR - 20, a="ball-2", b="block-1", speed=-5, torque=20_000),
        Pin(id="pin-2", x=350, y=FLOOR - 20, a="ball-3", b="block-1"),
        Block(id="block-2", x=300, y=FLOOR - 60, width=30, height=30),
        Glue(id="glue-1", x=300, y=FLOOR - 48, a="block-2", b="block-1"),
        Push(id="push-1", x=230, y=FLOOR - 35, on="block-1", force=100),
        Block(id="block-3", x=700, y=320, mass=0.5),
        Sheave(id="sheave-1", x=600, y=100),
        Sheave(id="sheave-2", x=700, y=100),
        Rope(id="rope-1", x=370, y=FLOOR - 35, a="block-1", x2=700, y2=300, b="block-3", over=["sheave-1", "sheave-2"]),
        Ball(id="ball-4", x=800, y=200),
        Coil(id="coil-1", x=800, y=50, x2=800, y2=200, b="ball-4"),
        Gear(id="gear-1", x=150, y=150, speed=2, torque=10_000),
        Gear(id="gear-2", x=250, y=150),
        Fan(id="fan-1", x=880, y=200, direction=180, length=120),
        Ramp(id="ramp-1", x=150, y=330),
    ]
    return Design(name="Joined", ball=None, parts=parts, air=1.2, seconds=1)


def trace(design, label="Run", prediction="", **options):
    return Trace(simulate(design, **{"seconds": 4} | options), label, prediction)
