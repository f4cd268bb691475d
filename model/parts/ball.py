from functools import cached_property

from model.fields import Choice, Text, declare
from model.geometry.board import FLOOR
from model.geometry.bodies import CUBIC_PX, Body, Motion, sphere
from model.geometry.handles import Dial, Handles, Launch, centred, radius_grips
from model.geometry.pieces import Look, Piece, disc, offset
from model.language.messages import Message, Plural
from model.parts.palette import LOOSE, PaletteEntry
from model.parts.part import (
    LONGEST_ID,
    Moving,
    bounce_field,
    friction_field,
    mass_field,
    quantity,
    static_friction_field,
    turn,
)
from model.units import EARTH_AIR

OWN_BALL = "ball"
"""The id of a design's own ball."""
INERTIA_SHARES = {"none": 0.0, "solid": 2 / 5, "disc": 1 / 2, "hollow": 2 / 3, "hoop": 1.0}
"""k in I = k m r²."""
_ROLLING = {
    "none": Message("none", context="how a ball rolls"),
    "solid": Message("solid", context="how a ball rolls"),
    "disc": Message("disc", context="how a ball rolls"),
    "hollow": Message("hollow", context="how a ball rolls"),
    "hoop": Message("hoop", context="how a ball rolls"),
}
_SKIN = Look("ball", "sphere", layer=4, material="glass")
_KNOT = Look("ball", "point", depth=8, layer=4)
_MARK = Look("mark", layer=5)


class Ball(Moving):
    """A ball. x, y is its centre."""

    kind = "ball"
    noun = Message("Ball")
    counted = Plural("{count} ball", "{count} balls")
    about = Message("Gravity pulls the ball down. It keeps going sideways until something pushes it.")
    leaves_out = Message("It spins only if you set Rolling or pin it. Air slows it only if you turn the air on.")
    palette = (
        PaletteEntry(noun, LOOSE),
        PaletteEntry(Message("Balloon"), LOOSE, {"radius": 30, "mass": 0.05}, is_name=True),
    )
    measures = ("top_speed", "top_height")
    rare_measures = ("acceleration", "distance", "range", "flight_time")
    rare = ("rolling_friction", "spin", "static_friction")
    tracked = 3
    wheel_friction = 1.0
    elevation = "launch_angle"

    id: str = declare(
        Text, OWN_BALL, longest=LONGEST_ID, label=Message("Id"), doc=Message("The part's name in logs and files.")
    )
    radius: float = quantity(14, 6, 40, "px", Message("Radius"), Message("Half the ball's width."))
    speed: float = quantity(0, 0, 1500, "px/s", Message("Launch speed"), Message("How fast the ball starts."), step=10)
    direction: float = turn(0, Message("Launch direction"), Message("0 is right, 90 is down."))
    bounce: float = bounce_field(0.35)
    friction: float = friction_field(0.03)
    mass: float = mass_field(1, Message("1 is an ordinary ball, whatever its size."))
    rolling: str = declare(
        Choice,
        "none",
        shown=_ROLLING,
        label=Message("Rolling"),
        doc=Message("None slides. The others spin as they go."),
    )
    rolling_friction: float = quantity(
        0.01, 0, 0.2, "", Message("Rolling friction"), Message("How much rolling slows it."), step=0.01
    )
    spin: float = quantity(
        0,
        -200,
        200,
        "rad/s",
        Message("Launch spin"),
        Message("Positive is clockwise. Only a ball that rolls can spin."),
    )
    static_friction: float | None = static_friction_field()

    @cached_property
    def able_to_turn(self) -> "Ball":
        return self.replace(rolling="disc", rolling_friction=0) if self.rolling == "none" else self

    def pieces(self) -> list[Piece]:
        """A solid ball has a stripe, a hollow one a pale middle too, a disc a cross, and a hoop a rim and spokes.

        A plain one that would float in Earth's air has a balloon's knot.
        """
        radius, across = self.radius, 2 * self.radius
        if self.rolling == "hoop":
            inside = disc(_MARK._replace(form="drum", depth=22), radius * 0.76)
            spoke = _SKIN._replace(form="slab", depth=24, layer=6)
            marks = [inside, *(Piece(spoke, 0, 0, radius * 1.7, radius * 0.14, turn) for turn in (0, 90))]
            return [disc(_SKIN._replace(form="drum", depth=20), radius), *(it._replace(solid=False) for it in marks)]
        if self.rolling == "disc":
            bar = _MARK._replace(depth=50)
            cross = (Piece(bar, 0, 0, radius * 1.6, radius * 0.16, turn, solid=False) for turn in (0, 90))
            # As a wheel, it must stand out from the block or lever that it is pinned to.
            return [disc(_SKIN._replace(form="drum", depth=48), radius), *cross]
        band = _MARK._replace(form="sphere", depth=across + 3)
        stripe = Piece(band, 0, 0, radius * 1.7, radius * 0.26, rounding=radius * 0.13, solid=False)
        middle = disc(_MARK._replace(form="drum", depth=across + 1), radius * 0.55)._replace(solid=False)
        lift = EARTH_AIR * sphere(1).volume * radius * radius * radius * CUBIC_PX - self.mass
        knot = Piece(_KNOT, 0, radius + 1, 9, 10, -90, solid=False, only_if=lift, backdrop=True)
        return [disc(_SKIN, radius), *{"none": [knot], "solid": [stripe], "hollow": [stripe, middle]}[self.rolling]]

    def base(self) -> float:
        return self.radius

    def seat(self) -> float:
        return self.radius

    def body(self) -> Body:
        inertia = INERTIA_SHARES[self.rolling] * self.mass * self.radius**2
        return Body(
            Motion.FREE,
            self.mass,
            inertia,
            datum=FLOOR - self.radius,
            velocity=offset((0, 0), self.direction, self.speed),
            spin=self.spin if inertia else 0.0,
            bounce=self.bounce,
            friction=self.friction,
            static_friction=self.static_friction,
            rolling_resistance=self.rolling_friction * self.radius if inertia else 0.0,
            scores=True,
            bulk=sphere(self.radius),
        )

    def handles(self) -> Handles:
        aim = Dial("direction", offset((0, 0), self.direction, self.radius), self.direction, aims=True)
        box = centred(2 * self.radius, 2 * self.radius)
        launch = Launch(self.direction, self.speed, self.radius)
        return Handles(box, radius_grips(self.radius), (aim,), label=(0, -self.radius), launch=launch)

    def misplaced(self, across: float, down: float, tilt: float) -> dict[str, float]:
        return {}
